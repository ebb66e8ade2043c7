"""Life and Schelling's model."""

import pickle
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from helpers import as_json, command, printed

import corelife
from corelife import Pattern, Town


@pytest.mark.parametrize("engine", [None, "dense", "change-list"])
def test_arrays_on_a_torus_follow_the_rule(engine):
    squares = np.random.default_rng(1).random((21, 34)) < 0.4
    pattern = Pattern.from_array(squares, rule="B36/S23", size=(34, 21))
    for _ in range(100):
        around = sum(np.roll(squares, (y, x), (0, 1)).astype(int) for y in (-1, 0, 1) for x in (-1, 0, 1)) - squares
        squares = np.where(squares, np.isin(around, (2, 3)), np.isin(around, (3, 6)))
    assert squares.any()
    assert np.array_equal(pattern.advance(100, engine=engine).to_array(), squares)


def test_arrays_and_points_keep_their_places():
    glider = Pattern.from_array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], at=(10, -5))
    assert glider.to_points().tolist() == [[11, -5], [12, -4], [10, -3], [11, -3], [12, -3]]
    assert glider.advance(4 << 50) == Pattern.from_points(glider.to_points() + (1 << 50))
    assert glider.bounds == (10, -5, 3, 3)
    assert glider.to_array((11, -6, 3, 2)).tolist() == [[False] * 3, [True, False, False]]
    assert Pattern.from_points([]).to_array().shape == (0, 0)
    assert Pattern.from_points([(5, 0)], size=(8, 8)).to_array().sum() == 1


def test_runs_soups_and_analyses_are_the_commands():
    assert (
        Pattern.classic("gosper-gun").advance(10**15).population
        == (printed("life", "gosper-gun", "-g", "1e15")["population"])
    )
    soup = Pattern.soup(density=0.25, seed=7, rule="HighLife:P40,30")
    flags = ["--soup", "--density", 0.25, "--seed", 7, "--rule", "HighLife:P40,30", "-g", 20]
    command("life", *flags, "-o", "end.rle", "--png", "end.png", "--gif", "run.gif")
    assert soup.advance(20).to_text() == Path("end.rle").read_text()
    assert soup.advance(20).png() == Path("end.png").read_bytes()
    assert soup.gif(20) == Path("run.gif").read_bytes()
    for name in ("copperhead", "acorn"):
        analysis = as_json(Pattern.classic(name).analyse(500))
        assert analysis.items() <= printed("life", name, "--analyse", "-g", 500).items()


@pytest.mark.parametrize("name", ["a.rle", "a.lif", "a.MC", "a.rle.gz"])
def test_files_and_links_keep_a_pattern(name):
    pattern = Pattern.from_points([(-3, 2), (40, 7)])
    pattern.save(name)
    assert Pattern.from_file(name) == corelife.open_link(pattern.link()) == pattern


def test_what_a_format_leaves_out_is_a_warning():
    with pytest.warns(UserWarning, match="does not keep the position and generation") as caught:
        Pattern.classic("glider").advance(8).to_text("cells")
    assert caught[0].filename == __file__


def test_a_town_is_the_commands():
    flags = ["--size", "30x20", "--empty", "15%", "--shares", "1/3,2/3", "--threshold", 0.6, "--seed", 2]
    town = Town(size=(30, 20), empty="15%", shares=[1 / 3, Fraction(2, 3)], threshold=0.2 + 0.4, seed=2)
    assert (town.step(10).report.moves, town.report.stopped, town.is_over) == (10, None, False)
    report = town.report
    early = town.png()
    assert town.groups.shape == (20, 30)
    assert [(town.groups == group).sum() for group in (0, 1)] == [group.agents for group in report.groups]
    assert np.nanmean(town.likeness) == pytest.approx(report.likeness)
    assert np.array_equal(town.unhappy, town.likeness < 0.6)

    assert as_json(town.run()) == printed("segregate", *flags, "--png", "end.png", "--gif", "run.gif")
    assert early != town.png() == Path("end.png").read_bytes()
    assert town.gif() == Path("run.gif").read_bytes()


def test_a_census_and_a_search_are_the_commands():
    census = Pattern.classic("r-pentomino").census()
    assert (census.settled_at, census.objects[0]) == (1103, corelife.ObjectCount("xs4_33", "block", 8))
    assert as_json(census).items() <= printed("life", "r-pentomino", "--census").items()
    assert Pattern.classic("gosper-gun").census().ending == "growing"
    assert Pattern("xq4_153") == Pattern.classic("xq4_153") == Pattern("3o$2bo$bo!")

    reports = []
    search = corelife.search_soups(50, seed=2, rule="HighLife", progress=lambda *report: reports.append(report))
    assert as_json(search).items() <= printed("life", "--search", 50, "--seed", 2, "--rule", "HighLife").items()
    assert reports[-1] == (50, 50)
    longest = search.longest_lived[0]
    assert Pattern.soup(search.soup, seed=longest.seed, rule="HighLife").census().settled_at == longest.settled_at
    assert pickle.loads(pickle.dumps(search)) == search
    assert list(search.to_pandas().columns) == ["apgcode", "name", "count", "seed"]


def test_a_further_pattern_is_a_warning_and_can_be_chosen():
    with pytest.warns(UserWarning, match="there are 2 patterns.*index=1"):
        assert Pattern("3o!\n2o$2o!").population == 3
    assert Pattern("3o!\n2o$2o!", index=1).population == 4


def test_a_town_from_an_array_is_the_commands_and_keeps_through_links_and_pickles():
    squares = np.random.default_rng(1).integers(-1, 3, (12, 17))
    town = Town.from_array(squares, threshold=[0.3, "1/2", 0.6], relocate="random", torus=True, seed=4)
    assert np.array_equal(town.groups, squares)
    np.savetxt("town.txt", squares)
    expected = printed(
        "segregate", "town.txt", "--threshold", "0.3,0.5,0.6", "--relocate", "random", "--torus", "--seed", 4
    )
    town.step(20)
    for same in (corelife.open_link(town.link()), pickle.loads(pickle.dumps(town)), town):
        assert as_json(same.run()) == expected
    with pytest.raises(ValueError, match="row 2, column 1"):
        Town.from_array([[0, 1], [0.5, -1]])
    with pytest.warns(UserWarning, match="no square is empty"):
        Town.from_array([[0, 1], [2, 1]])
