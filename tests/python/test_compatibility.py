"""What has been released stays: the public items, and pickles."""

import dataclasses
import importlib.metadata
import inspect
import pickle
import pickletools
import typing

import numpy as np
import pytest
from helpers import BOMBER, ROOT, command, named

import corelife

FORMATS = ROOT / "tests/formats"


def public_items():
    for name in corelife.__all__:
        item = getattr(corelife, name)
        yield name, item
        for base in getattr(item, "__mro__", ()):
            if base.__module__.startswith("corelife"):
                members = {key: getattr(item, key) for key in vars(base) if not key.startswith("_")}
                yield from ((f"{name}.{key}", member) for key, member in members.items())


def described(name, item):
    if dataclasses.is_dataclass(item) or typing.is_typeddict(item):
        fields = item.__annotations__ if typing.is_typeddict(item) else item.__dataclass_fields__
        return f"{name}: {' '.join(fields)}"
    function = vars(item).get("__init__") if inspect.isclass(item) else item
    if not callable(function):
        return name
    bare = [it.replace(annotation=it.empty) for it in inspect.signature(function).parameters.values()]
    return f"{name}{inspect.Signature([parameter for parameter in bare if parameter.name != 'self'])}"


def record():
    return "".join(sorted({f"{described(name, item)}\n" for name, item in public_items()}))


def test_every_public_item_is_on_record_and_none_has_gone():
    assert record() == (FORMATS / "python-items.txt").read_text(), "the record may only grow"


def test_every_public_item_has_a_docstring():
    assert [name for name, item in public_items() if item is not None and not item.__doc__] == []


def test_the_version_is_the_commands():
    assert command("--version").stdout.split() == ["corelife", corelife.__version__]
    assert importlib.metadata.version("corelife") == corelife.__version__


def one_of_each():
    """What `python-v1.pickle` holds. It has every class that holds data."""
    bomber = corelife.Warrior(BOMBER, name="Bomber", constants={"STEP": 9}, size=(64, 64))
    dwarf = corelife.built_in("dwarf")
    terms = {"rounds": 4, "seed": 1, "size": (40, 40)}
    battle = corelife.Battle([bomber, dwarf], seed=2, origins=[(0, 0), (20, 20)], size=(40, 40)).step(20)
    with pytest.raises(corelife.AssemblyError) as raised:
        corelife.Warrior("a: nop | a: nop")
    return {
        "warriors": [bomber, dwarf],
        "patterns": [corelife.Pattern.classic("glider").advance(2**40), corelife.Pattern.soup(seed=1, size=(9, 6))],
        "results": [
            corelife.battle([bomber, dwarf], seed=1),
            battle.why(),
            corelife.compare(bomber, dwarf, named("imp"), **terms),
            corelife.why_it_loses(bomber, named("dwarf"), **terms),
            corelife.tournament([bomber, dwarf], **terms),
            corelife.Pattern.classic("glider").analyse(),
            corelife.Town(seed=1).run(),
        ],
        "battle": battle,
        "town": corelife.Town(size=(9, 7), threshold="1/2", seed=1).step(5),
        "scores": corelife.score([bomber], named("imp", "dwarf"), **terms),
        "tuned": corelife.tune(corelife.Warrior(BOMBER), dwarf, battles=100, **terms),
        "error": raised.value.with_traceback(None),
    }


def plain(result, left_out):
    return dataclasses.asdict(result, dict_factory=lambda fields: {k: v for k, v in fields if k not in left_out})


@pytest.mark.parametrize("sample", [None, "python-v1.pickle"])
def test_pickles_open_whole(sample):
    made = one_of_each()
    opened = pickle.loads((FORMATS / sample).read_bytes() if sample else pickle.dumps(made))
    for name in ("warriors", "patterns"):
        assert opened[name] == made[name]
    # Explanations are for people, and what `tune` finds may change.
    # Release 0.2 had no places, and other intervals.
    newer = {"place", "interval", "is_real", "settings"} if sample else set()
    assert [plain(it, newer) for it in opened["results"] if type(it) is not list] == [
        plain(it, newer) for it in made["results"] if type(it) is not list
    ]
    assert (np.diff(opened["scores"].overall_intervals) > 0).all()
    assert [why and why.cause for why in opened["results"][1]] == [why and why.cause for why in made["results"][1]]
    assert opened["tuned"].warrior.constants == opened["tuned"].constants
    assert opened["warriors"][0].fingerprint == made["warriors"][0].fingerprint
    assert (opened["patterns"][0].generation, opened["patterns"][0].name) == (2**40, "Glider")
    assert (opened["battle"].ticks, opened["battle"].run()) == (20, made["battle"].run())
    assert np.array_equal(opened["town"].groups, made["town"].groups)
    assert opened["scores"].to_pandas(long=True).equals(made["scores"].to_pandas(long=True))
    assert opened["error"].diagnostics[0].related[0].column == 1
    assert "does not assemble" in str(opened["error"])


def test_a_pickle_names_no_private_module_and_no_other_package():
    words = {str(argument) for _, argument, _ in pickletools.genops(pickle.dumps(one_of_each()))}
    assert "corelife" in words
    assert [word for word in words if word.startswith(("corelife.", "_corelife", "numpy"))] == []


def test_a_pickle_from_a_newer_release_is_refused():
    pickled = pickle.dumps(corelife.built_in("imp"), protocol=0)
    with pytest.raises(ValueError, match="made by a newer CoreLife: it has version 2"):
        pickle.loads(pickled.replace(b"(I1\n", b"(I2\n", 1))
