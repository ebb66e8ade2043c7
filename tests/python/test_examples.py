"""The manual's page and the examples run, and a type checker accepts the page."""

import doctest
import re
import runpy
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest
from helpers import ROOT, named

import corelife

EXAMPLES = ROOT / "arena/python/examples"


def listings(page):
    return "\n".join(re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE))


@pytest.mark.parametrize("page", ["docs/python.md", "arena/python/README.md"])
def test_the_manual_runs(page):
    Path("page.py").write_text(listings(page))
    done = subprocess.run([sys.executable, "page.py"], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout


def test_the_package_docstring_runs():
    assert doctest.testmod(corelife).failed == 0


def test_a_type_checker_sees_the_installed_types():
    program = "import corelife\nimp = corelife.built_in('imp')\nreveal_type(corelife.battle([imp], ticks='9').winners)"
    report = subprocess.run([sys.executable, "-m", "mypy", "-c", program], capture_output=True, text=True).stdout
    assert 'Argument "ticks" to "battle" has incompatible type "str"' in report
    assert re.search(r'Revealed type is "(builtins\.)?list\[(builtins\.)?int\]"', report)
    assert "Found 1 error" in report


def test_the_notebook_draws_a_warrior_a_table_a_plot_and_a_battle():
    notebook = nbclient.execute(nbformat.read(EXAMPLES / "vary_a_constant.ipynb", 4), timeout=120)
    shown = [
        set(output.get("data", ())) - {"text/plain"} for cell in notebook.cells for output in cell.get("outputs", ())
    ]
    assert [kinds for kinds in shown if kinds] == [{"image/svg+xml"}, {"text/html"}, {"image/png"}, {"image/png"}]


def test_the_red_queen_runs_with_no_model():
    arguments = [sys.executable, EXAMPLES / "red_queen.py", "--eras=2", "--steps=2", "--rounds=3"]
    printed = subprocess.check_output(arguments, timeout=120)
    assert b"Era 2: a " in printed
    assert f"{len(corelife.built_ins()) - 1} held-out built-ins".encode() in printed


def test_the_red_queen_fights_melees_and_tells_behaviours_apart():
    example = runpy.run_path(EXAMPLES / "red_queen.py")
    dwarf, imp, *others = named("dwarf", "imp", "gardener", "harrow")
    assert len({example["niche_of"](warrior, [imp], 1) for warrior in [dwarf, *others]}) == 3
    terms = {"eras": 3, "steps": 0, "brood": 1, "rounds": 1, "melee": 3, "seed": 1}
    eras = list(example["red_queen"](None, dwarf, [imp], **terms))
    # In a melee of three, each battle is a result against two.
    results = [(era.earlier.wins + era.earlier.ties + era.earlier.losses).sum() for era in eras]
    assert results == [5, 5 * 2 * 2, 5 * 3 * 2]
    assert [era.held_out.opponents for era in eras] == [["Imp"]] * 3


def test_the_red_queen_hands_a_mistake_back_and_crowns_the_correction():
    def propose(prompt):
        answer = corelife.built_in("champion").source if "unknown-mnemonic" in prompt else "mvoe\n"
        return f"Try this:\n```cl\n{answer}```\nGood luck!"

    loop = runpy.run_path(EXAMPLES / "red_queen.py")["red_queen"]
    [era] = loop(propose, *named("dwarf"), named("imp"), eras=1, steps=1, brood=1, rounds=4, melee=4, seed=1)
    assert (era.champion.name, era.earlier.overall[0] > 200) == ("Champion", True)
