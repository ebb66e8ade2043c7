"""Assembling, diagnostics, and the evolver's styles and variation."""

import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import BOMBER, as_json, command, named, printed

import corelife


def test_a_mistake_has_the_commands_diagnostics_as_data_and_as_text():
    Path("bad.cl").write_text("é: nop\na: mvoe ^(0,0) ^(1,0) -> E | a: data")
    with pytest.raises(corelife.AssemblyError) as raised:
        corelife.Warrior.from_file("bad.cl")
    expected = json.loads(command("asm", "bad.cl", "--json", check=False).stdout)["diagnostics"]
    assert len(expected) > 1
    assert [as_json(one) for one in raised.value.diagnostics] == expected
    headline, report = str(raised.value).split("\n", 1)
    assert headline.startswith("bad.cl does not assemble")
    assert report in command("asm", "bad.cl", check=False).stderr
    assert list(raised.value.diagnostics.to_pandas()["code"]) == [one["code"] for one in expected]


def test_a_warrior_has_what_asm_prints():
    Path("doubted.cl").write_text(".author Ann\n.strategy Waits.\nunused: nop -> E | nop")
    warrior = corelife.Warrior.from_file(Path("doubted.cl"))
    expected = printed("asm", "doubted.cl")
    assert (warrior.name, warrior.author, warrior.strategy) == ("doubted", "Ann", "Waits.")
    assert warrior.load_form == expected["load_form"]
    assert [as_json(one) for one in warrior.warnings] == expected["diagnostics"] != []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_source_as_windows_saves_it_is_like_a_clean_one(encoding):
    saved = BOMBER.replace("\n", "\r\n")
    assert corelife.Warrior(saved.encode(encoding)) == corelife.Warrior("\ufeff" + saved) == corelife.Warrior(BOMBER)


def test_constants_are_replaced_in_a_copy(bomber):
    changed = bomber.with_constants(step=3).with_constants(STEP=np.int64(99))
    assert (bomber.constants, bomber.ranges, changed.constants) == ({"STEP": 7}, {"STEP": range(1, 41)}, {"STEP": 99})
    assert corelife.Warrior(changed.source).fingerprint == changed.fingerprint != bomber.fingerprint
    assert corelife.Warrior(".const AT (1,2)\nnop (AT)", constants={"AT": (3, -4)}).constants == {"AT": (3, -4)}
    assert len({bomber, changed, bomber.with_constants(STEP=7)}) == 2


def test_a_warrior_that_asserts_a_setting_fights_only_under_it():
    narrow = corelife.Warrior(".assert WIDTH == 64\njmp ^(0,0)", size=(64, 64))
    assert corelife.battle(narrow, size=(64, 32), ticks=5).ticks == 5
    with pytest.raises(corelife.AssemblyError, match="WIDTH"):
        corelife.battle(narrow)


def test_the_built_ins_are_the_commands():
    assert corelife.built_in("Dwarf").source == command("warriors", "dwarf").stdout
    assert len(corelife.built_ins()) == len(printed("tournament", "--built-ins", "-r", 1, "--ticks", 1)["warriors"])


def test_styles_say_what_a_warrior_does():
    styles = [corelife.style(warrior) for warrior in named("dwarf", "imp")]
    assert styles[0] == "lone-bombs"
    assert styles[1].endswith("-roams")
    assert [corelife.style(it) for it in named("harrow", "paper")] == [
        "swarm-bombs-roams",
        "swarm-bombs-roams-replicates",
    ]


@pytest.mark.parametrize(
    "breed",
    [
        corelife.random_warrior,
        lambda **more: corelife.mutate(*named("dwarf"), **more),
        lambda **more: corelife.cross(*named("dwarf", "fortress"), **more),
    ],
)
def test_bred_warriors_are_new_alive_and_decided_by_their_seed(breed):
    children = [breed(seed=seed, name="child") for seed in range(30)]
    assert children == [breed(seed=seed, name="child") for seed in range(30)]
    programs = {child.fingerprint for child in children}
    assert len(programs) > 10
    assert programs.isdisjoint(parent.fingerprint for parent in named("dwarf", "fortress"))
    for child in children:
        assert corelife.battle(child, seed=0, origins=[(0, 0)], ticks=256, wild=0).winners == [0]


def test_a_picture_has_each_cell_and_arrow_and_a_name_stays_text():
    drawn = ElementTree.fromstring(corelife.Warrior(BOMBER, name="<script>&")._repr_svg_())
    texts = [element.text for element in drawn.iterfind("{*}text") if element.text]
    assert texts == ["<script>&", "aim", "add (7,1) ^(2,0)", "move (0,0) @(^1,0)", "p", "data (50,2)"]
    assert len(drawn.findall("{*}path")) == 2
