"""The totals and series of `battles` are the command's."""

import csv
import json
import pickle

import numpy as np
import pytest
from helpers import FLAGS, ROOT, SETTINGS, command, named

import corelife

NAMES = ["dwarf", "gardener", "paper"]


@pytest.fixture
def rounds():
    return corelife.battles(named(*NAMES), rounds=6, seed=2, totals=True, record_every=25, **SETTINGS)


def lines(*flags):
    return command("battle", *NAMES, "--rounds", 6, "--seed", 2, *FLAGS, *flags).stdout.splitlines()


def test_the_arrays_hold_the_commands_json(rounds):
    expected = [json.loads(line) for line in lines("--record-every", 25, "--json")]
    for name in expected[0]["warriors"][0]["totals"]:
        figures = [[warrior["totals"][name] for warrior in each["warriors"]] for each in expected]
        assert getattr(rounds.totals, name).tolist() == figures
    series = rounds.series
    assert not series.reached.all()
    for place, (reached, each) in enumerate(zip(series.reached, expected, strict=True)):
        assert series.tick[reached].tolist() == each["series"]["tick"]
        for name in ("area", "threads"):
            assert getattr(series, name)[place, reached].tolist() == each["series"][name]
            assert (getattr(series, name)[place, ~reached] == [warrior[name] for warrior in each["warriors"]]).all()


def test_the_tables_hold_the_commands_csv(rounds):
    for result, flags in ((rounds.totals, ["--totals"]), (rounds.series, ["--record-every", 25])):
        frame = result.to_pandas()
        expected = list(csv.DictReader(lines("--csv", *flags)))
        assert frame.to_numpy().tolist() == [[int(row[column]) for column in frame] for row in expected]
        assert corelife.Table([result]).to_pandas().to_numpy().tolist() == frame.to_numpy().tolist()


def test_nothing_is_recorded_unasked_and_recording_changes_no_outcome(rounds):
    plain = corelife.battles(named(*NAMES), rounds=6, seed=2, **SETTINGS)
    assert plain == rounds
    with pytest.raises(AttributeError, match="give battles totals=True"):
        _ = plain.totals
    with pytest.raises(AttributeError, match="give battles record_every=N"):
        _ = plain.series
    with pytest.raises(ValueError, match="record every 10 ticks or more"):
        corelife.battles(named("imp"), ticks=10**6, record_every=9)


def test_a_pickle_keeps_the_arrays_and_needs_no_numpy(rounds):
    pickled = pickle.dumps(rounds)
    opened = pickle.loads(pickled)
    assert (opened, opened.totals, opened.series) == (rounds, rounds.totals, rounds.series)
    assert (opened.series.area.dtype, b"numpy" in pickled) == (np.int32, False)
    assert opened.totals != corelife.battles(named(*NAMES), rounds=6, seed=3, totals=True, **SETTINGS).totals


def test_the_sample_pickle_opens_whole():
    opened = pickle.loads((ROOT / "tests/formats/python-v1-rounds.pickle").read_bytes())
    made = corelife.battles(named("dwarf", "paper"), rounds=2, seed=1, ticks=60, totals=True, record_every=20)
    assert (opened, opened.totals, opened.series) == (made, made.totals, made.series)
