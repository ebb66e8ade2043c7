"""Pictures take the command's flags as keywords."""

from pathlib import Path

import pytest
from helpers import command, named

import corelife

LOOK = {"crop": (2, 3, 12, 9), "scale": 5, "light": True, "field_only": True}
FLAGS = ["--crop", "2,3,12x9", "--scale", 5, "--light", "--field-only", "--png", "end.png", "--gif", "all.gif"]


def drawn(*arguments):
    command(*arguments, *FLAGS)
    return Path("end.png").read_bytes(), Path("all.gif").read_bytes()


def test_a_battle_a_pattern_and_a_town_are_drawn_as_the_command_draws_them():
    battle = corelife.Battle(named("paper"), seed=1, ticks=30, origins=[(4, 4)]).step(30)
    assert (battle.png(**LOOK), battle.gif(**LOOK)) == drawn("battle", "paper", "--seed=1", "--ticks=30", "--at=4,4")
    glider = corelife.Pattern.classic("glider")
    assert (glider.advance(20).png(**LOOK), glider.gif(20, **LOOK)) == drawn("life", "glider", "-g", 20)
    town = corelife.Town(seed=1).step(10**6)
    assert (town.png(**LOOK), town.gif(**LOOK)) == drawn("segregate", "--seed=1")


@pytest.mark.parametrize(
    ("look", "error", "message"),
    [
        ({"crop": (0, 0, 41, 1)}, ValueError, "within the 40 × 40 squares"),
        ({"crop": (0, 0, 0, 1)}, ValueError, "the crop's size"),
        ({"crop": (1, 2)}, TypeError, "the left, top, width and height"),
        ({"scale": 0}, ValueError, "scale must be from 1 to 4096"),
        ({"scale": 200}, ValueError, "8000 × 8000 pixels"),
        ({"light": "yes"}, TypeError, "light must be True or False"),
        ({"feild_only": True}, TypeError, "did you mean 'field_only'"),
    ],
)
def test_a_bad_look_is_named(look, error, message):
    with pytest.raises(error, match=message):
        corelife.Town(seed=1).png(**look)
