"""Battles and batches give what the command gives."""

import copy
import json
from pathlib import Path

import numpy as np
import pytest
from helpers import FLAGS, SETTINGS, as_json, command, named, printed

import corelife

OPPONENTS = ["dwarf", "gardener", "paper"]


def test_the_typed_settings_are_those_of_the_json():
    settings = corelife.Battle(named("imp")).settings
    assert json.loads(json.dumps(settings)) == printed("score", "imp", "--against", "imp", "-r", 1)["settings"]
    assert list(corelife.Settings.__annotations__) == [*settings, "preset"]


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({}, []),
        (SETTINGS, FLAGS),
        (
            {"life": False, "origins": [(1, 2), (50, 60), (20, 80)]},
            ["--no-life", "--at=1,2", "--at=50,60", "--at=20,80"],
        ),
    ],
)
def test_rounds_are_the_commands(bomber, keywords, flags):
    warriors = [bomber, *named("gardener", "dwarf")]
    first = 2**64 - 2
    lines = command("battle", "bomber.cl", "gardener", "dwarf", "--seed", first, "-r", 4, "--json", *flags).stdout
    outcomes = corelife.battles(warriors, rounds=4, seed=first, **keywords)
    assert [as_json(outcome) for outcome in outcomes] == list(map(json.loads, lines.splitlines()))
    assert corelife.battle(warriors, seed=first, **keywords) == outcomes[0]
    assert corelife.Battle(warriors, seed=0, **keywords).step(7).run() == outcomes[2]
    table = outcomes.to_pandas()
    assert list(table["name"]) == ["bomber", "Gardener", "Dwarf"] * 4
    assert [list(np.flatnonzero(points)) for points in table["points"].to_numpy().reshape(4, 3)] == [
        outcome.winners for outcome in outcomes
    ]


def test_a_chosen_seed_is_told_and_repeats_the_battle():
    outcomes = [corelife.battle(named("dwarf", "imp")) for _ in range(3)]
    assert len({outcome.seed for outcome in outcomes}) > 1
    assert corelife.battle(named("dwarf", "imp"), seed=outcomes[0].seed) == outcomes[0]


def test_the_arrays_are_the_field():
    names = ["fortress", "gardener"]
    battle = corelife.Battle(named(*names), seed=3, size=(90, 50), ticks=200)
    assert battle.outcome is None
    battle.run()
    dump = printed("battle", *names, "--seed", 3, "--size", "90x50", "--ticks", 200, "--dump")
    assert battle.cells == {tuple(cell["at"]): cell["cell"] for cell in dump["cells"]}
    assert {(x, y) for y, x in np.argwhere(battle.code)} == {
        at for at, cell in battle.cells.items() if not cell.startswith("data")
    }
    assert battle.owners.shape == (50, 90)
    assert battle.life.sum() == battle.population == dump["population"] > 0
    assert (battle.life_owners == 1).any()
    assert battle.life[battle.life_owners >= 0].all()
    assert (battle.owners[battle.shields] == 0).any()
    for number, status in enumerate(dump["warriors"]):
        assert (battle.owners == number).sum() == status["area"]
        assert (battle.threads == number).sum() == status["threads"]
        assert all(battle.threads[y, x] == number for x, y in battle.thread_squares[number])


def test_a_copy_goes_on_by_itself():
    battle = corelife.Battle(named("paper", "gardener"), seed=1).step(50)
    other = copy.copy(battle).step(25)
    assert (battle.ticks, other.ticks) == (50, 75)
    assert battle.run() == other.run()


def test_causes_pictures_and_links_are_the_commands(bomber):
    arguments = ["bomber.cl", "gardener", "--seed", 2, *FLAGS]
    battle = corelife.Battle([bomber, *named("gardener")], seed=2, **SETTINGS)
    assert battle.link() == command("share", *arguments).stdout.strip()
    opened = corelife.open_link(battle.step(30).link("https://example.org/"))
    assert (opened.ticks, opened.settings, opened.cells) == (30, battle.settings, battle.cells)

    expected = printed("battle", *arguments, "--why", "--png", "end.png", "--gif", "all.gif")["why"]
    assert [why and as_json(why) for why in battle.why()] == expected != [None, None]
    assert battle.gif() == Path("all.gif").read_bytes()
    assert battle.ticks == 30
    assert battle.png() != Path("end.png").read_bytes()
    battle.run()
    assert battle.png() == battle._repr_png_() == Path("end.png").read_bytes()


def test_scores_gains_and_losses_are_the_commands(bomber):
    flags = ["--against", *OPPONENTS, "imp", "-r", 12, "--seed", 5, *FLAGS]
    cards = printed("score", "bomber.cl", "imp", *flags)["warriors"]
    pair = [bomber, *named("imp")]
    opponents = named(*OPPONENTS, "imp")
    terms = {"rounds": 12, "seed": 5, **SETTINGS}

    scores = corelife.score(pair, opponents, **terms)
    arrays = {"score": scores, "wins": scores.wins, "ties": scores.ties, "losses": scores.losses}
    for name, array in (arrays | {"interval": scores.intervals}).items():
        assert array.tolist() == [[matchup[name] for matchup in card["opponents"]] for card in cards]
    assert scores.overall.tolist() == [card["score"] for card in cards]
    assert scores.overall_intervals.tolist() == [card["interval"] for card in cards]
    assert as_json(corelife.compare(*pair, opponents, **terms), "seed") == cards[1]["gain"]
    assert as_json(corelife.why_it_loses(bomber, opponents, **terms), "seed") == cards[0]["why"]


def test_scores_are_an_array_whose_names_never_mislead():
    scores = corelife.score(iter(named("imp", "imp", "paper")), named("dwarf", "imp"), rounds=3, seed=1)
    assert isinstance(scores, np.ndarray)
    assert scores.to_pandas().loc["Paper", "Dwarf"] == scores[2, 0]
    row = scores.to_pandas(long=True).iloc[2]
    assert (row["name"], row["opponent"], row["wins"]) == ("Imp #2", "Dwarf", scores.wins[1, 0])
    assert {type(it) for it in (scores[::-1], scores + 1, scores.mean(axis=1))} == {np.ndarray}
    assert isinstance(scores.max(), float)
    assert not hasattr(np.sort(scores), "wins")
    assert copy.deepcopy(scores).candidates == ["Imp", "Imp #2", "Paper"]
    assert corelife.score([], named("imp")).overall.shape == (0,)


def test_a_large_array_has_its_rows_in_order():
    warriors = [corelife.Warrior("nop"), *named("imp", "imp")]
    scores = corelife.score(warriors * 50, named("imp") * 120, rounds=1, seed=1, ticks=2, size=(32, 16), life=False)
    assert np.array_equal(scores, np.tile([[0], [100], [100]], (50, 120)))


def test_a_tournament_is_the_commands(bomber):
    results = corelife.tournament([bomber, *named(*OPPONENTS, "dwarf")], rounds=5, seed=9, **SETTINGS)
    assert as_json(results) == printed("tournament", "bomber.cl", *OPPONENTS, "dwarf", "-r", 5, "--seed", 9, *FLAGS)
    assert list(results.to_pandas()) == ["rank", "name", "score", "wins", "ties", "losses", "low", "high"]
    assert len(results.pairs.to_pandas()) == 10


def test_tuning_is_the_commands(bomber):
    flags = ["--against", "dwarf", "--battles", 600, "-r", 50, "--seed", 4, "-o", "tuned.cl", *FLAGS]
    tuned = corelife.tune(bomber, named("dwarf"), battles=600, rounds=50, seed=4, **SETTINGS)
    assert as_json(tuned, "warrior", "interrupted") | {"gain": as_json(tuned.gain, "seed")} == printed(
        "tune", "bomber.cl", *flags
    )
    assert (tuned.warrior.name, tuned.warrior.source) == ("bomber", Path("tuned.cl").read_text())
    assert tuned.to_pandas()["STEP"][0] == tuned.warrior.constants["STEP"]


def test_tuning_ends_when_its_time_is_up():
    reports = []
    tuned = corelife.tune(*named("harrow", "paper"), seconds=0.2, rounds=1, progress=lambda *both: reports.append(both))
    assert reports[-1][0] == reports[-1][1] >= tuned.battles
    assert all(done < total for done, total in reports[:-1])


def test_presets_are_the_commands_and_a_warrior_is_scored_in_its_own():
    listed = printed("presets")["presets"]
    assert json.loads(json.dumps(corelife.presets())) == {preset["name"]: preset["settings"] for preset in listed}
    Path("mine.cl").write_text(".preset nano\n.assert MAX_CELLS == 6\nmove ^(0,0) ^(1,0) -> E")
    scores = corelife.score(corelife.Warrior.from_file("mine.cl"), rounds=4, seed=1)
    assert scores.overall[0] == printed("score", "mine.cl", "-r", 4, "--seed", 1)["warriors"][0]["score"]
    assert scores.opponents == [warrior.name for warrior in corelife.built_ins("nano")]
    assert corelife.Battle(named("imp"), preset="near", reach=None).settings["reach"] is None
    with pytest.raises(corelife.AssemblyError, match="the limit is 6"):
        corelife.battle(named("champion"), preset="nano")
    with pytest.raises(ValueError, match="preset must be one of standard, tiny"):
        corelife.battle(named("imp"), preset="huge")


def test_melees_are_the_commands():
    terms = {"rounds": 6, "seed": 2, "melee": 3, **SETTINGS}
    flags = ["-r", 6, "--seed", 2, "--melee", 3, *FLAGS]
    [card] = printed("score", "imp", "--against", *OPPONENTS, *flags)["warriors"]
    scores = corelife.score(named("imp"), named(*OPPONENTS), **terms)
    assert scores.intervals[0].tolist() == [matchup["interval"] for matchup in card["opponents"]]
    assert (scores.overall[0], scores.overall_intervals[0].tolist()) == (card["score"], card["interval"])
    results = corelife.tournament(named("imp", *OPPONENTS), **terms)
    assert as_json(results) == printed("tournament", "imp", *OPPONENTS, *flags)
