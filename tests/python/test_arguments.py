"""A bad argument raises an ordinary exception that names it."""

import inspect
import re
from pathlib import Path

import numpy as np
import pytest
from helpers import BOMBER, named

import corelife
from corelife import Battle, Pattern, Town, Warrior

IMP, DWARF = named("imp", "dwarf")
TUNABLE = Warrior(BOMBER)
GLIDER = Pattern.classic("glider")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda: corelife.battle([IMP], tick=5),
            TypeError,
            "unexpected keyword argument 'tick'; did you mean 'ticks'?",
        ),
        (
            lambda: corelife.battle([IMP], ticks=-1),
            ValueError,
            "ticks must be a whole number from 1 to 4294967295, not -1",
        ),
        (lambda: corelife.battle([IMP], ticks=1e3), TypeError, "ticks must be a whole number"),
        (lambda: corelife.battle([IMP], life="no"), TypeError, "life must be True or False, not 'no'"),
        (
            lambda: corelife.battle([IMP], size=(8, 70000)),
            ValueError,
            "size must be a width and a height, each from 16",
        ),
        (lambda: corelife.battle([IMP, "dwarf"]), TypeError, "warriors[1] must be a Warrior, as from Warrior(source)"),
        (lambda: corelife.battle([]), ValueError, "the number of warriors must be from 1 to 8, not 0"),
        (lambda: corelife.battle([IMP], seed=-1), ValueError, "seed must be from 0 to"),
        (lambda: corelife.battle([IMP], origins=[(100, 0)]), ValueError, "is off the 100x100 field"),
        (lambda: corelife.score([IMP], []), ValueError, "opponents is empty"),
        (lambda: corelife.score([IMP], size=(16, 16)), ValueError, "found no room for 2 warriors"),
        (lambda: corelife.tournament([IMP]), ValueError, "a tournament takes from 2 to 5000 warriors, not 1"),
        (lambda: corelife.tune(IMP), ValueError, "cannot tune Imp: it has no constant to tune"),
        (lambda: corelife.built_in("dwarfe"), ValueError, "no built-in is called 'dwarfe'; did you mean 'dwarf'?"),
        (lambda: TUNABLE.with_constants(STEPS=1), ValueError, "is called 'STEPS'; did you mean 'STEP'?"),
        (lambda: Warrior(Path("a.cl")), TypeError, "from_file opens a path"),
        (lambda: Warrior.from_file("none.cl"), FileNotFoundError, "none.cl"),
        (lambda: corelife.open_link("https://example.org/#battle.1.AAAA"), ValueError, "cut short"),
        (lambda: Pattern.classic("glider", size=(2, 2)), ValueError, "does not fit"),
        (lambda: Pattern.from_points([(2**62, 0)]), ValueError, "a coordinate must be from"),
        (lambda: GLIDER.advance(2**70), OverflowError, "reaches past coordinate"),
        (lambda: Pattern.classic("gosper-gun").advance(2**40).to_array(), ValueError, "give a smaller window"),
        (lambda: Pattern.classic("gosper-gun").advance(2**40).to_points(), ValueError, "the limit of 1 GiB"),
        (lambda: Pattern.soup((4000, 4000), seed=1).advance(9, memory=2**20), MemoryError, "memory limit"),
        (lambda: GLIDER.save("glider.txt"), ValueError, "there are .rle"),
        (lambda: Town(shares=[0.5, 0.2]), ValueError, "the shares must add up to 1"),
    ],
)
def test_the_message_names_the_cause(call, error, message):
    with pytest.raises(error, match=re.escape(message)):
        call()


ODD = [
    *(None, True, -1, 0, 1, 2**200, -(2**63), 0.5, float("nan"), float("inf"), 1j, object(), print),
    *("", "x", "\0", "\ud800", "a\n.start b", b"\xff", Path("none/none")),
    *([], [None], [[]], [IMP] * 9, (0, 0), (1, 2, 3), (-1, 2**70), [(2**62 - 1, 0), (1 - 2**62, 0)], {1: 2}, {"é": 1}),
    *(np.zeros((2, 2, 2)), np.array([1.5, 2]), np.uint8(3), IMP),
]
QUICK = {"rounds": 1, "ticks": 3}
BATTLE = Battle([IMP, DWARF], ticks=3, size=(32, 16))
TOWN = Town(size=(4, 4))
CALLS = {
    Warrior: {"source": BOMBER},
    Warrior.from_file: {"path": "bomber.cl"},
    TUNABLE.with_constants: {"STEP": 1},
    corelife.built_in: {"name": "imp"},
    corelife.battle: {"warriors": [IMP], "ticks": 3},
    corelife.battles: {"warriors": [IMP], **QUICK},
    Battle: {"warriors": [IMP]},
    BATTLE.step: {},
    BATTLE.link: {},
    BATTLE.png().save: {"path": "a.png"},
    corelife.score: {"candidates": [IMP], "opponents": [DWARF], **QUICK},
    corelife.compare: {"old": IMP, "new": DWARF, "opponents": [DWARF], **QUICK},
    corelife.why_it_loses: {"warrior": IMP, "opponents": [DWARF], **QUICK},
    corelife.tournament: {"warriors": [IMP, DWARF], **QUICK},
    corelife.tune: {"warrior": TUNABLE, "opponents": [DWARF], "battles": 1, "seconds": 0.01, **QUICK},
    corelife.style: {"warrior": IMP},
    corelife.mutate: {"warrior": IMP},
    corelife.cross: {"warrior": IMP, "mate": DWARF},
    corelife.random_warrior: {},
    corelife.open_link: {"link": GLIDER.link()},
    Pattern: {"source": "o!"},
    Pattern.from_file: {"path": "dot.rle"},
    Pattern.classic: {"name": "glider"},
    Pattern.from_array: {"array": [[1, 1]]},
    Pattern.from_points: {"points": [(0, 0)]},
    Pattern.soup: {},
    GLIDER.advance: {},
    GLIDER.analyse: {},
    GLIDER.to_array: {},
    GLIDER.to_text: {},
    GLIDER.save: {"path": "a.rle"},
    GLIDER.gif: {"generations": 1},
    GLIDER.link: {},
    GLIDER.census: {},
    corelife.search_soups: {"soups": 1},
    Town: {},
    Town.from_array: {"array": [[0, 1], [1, -1]]},
    TOWN.link: {},
    TOWN.step: {},
}


@pytest.mark.parametrize("function", CALLS, ids=lambda function: function.__qualname__)
@pytest.mark.usefixtures("bomber")
def test_no_odd_value_panics(function):
    Path("dot.rle").write_text("o!")
    function(**CALLS[function])
    names = {*inspect.signature(function).parameters, *CALLS[function]}
    names |= set(corelife.Settings.__annotations__) if "settings" in names else set()
    refusals = 0
    for name, value in ((name, value) for name in sorted(names) for value in ODD):
        # Text would be an address to connect to.
        if name == "client" and isinstance(value, str):
            continue
        try:
            function(**CALLS[function] | {name: value})
        except (TypeError, ValueError, OSError, OverflowError):
            refusals += 1
    assert refusals > 0


def test_every_public_function_is_tried():
    functions = {getattr(corelife, name) for name in corelife.__all__ if name.islower()}
    assert functions - set(CALLS) == {corelife.built_ins, corelife.presets}
