"""Our apgcodes, beside those of python-lifelib, which Catagolue is built on. It compiles itself with g++."""

from collections import Counter
from functools import cache
from typing import Any

import lifelib
import pytest
from command import output, printed


@pytest.fixture(scope="module")
def tree() -> Any:
    return lifelib.load_rules("b3s23").lifetree(n_layers=1)


@cache
def objects(*pattern: object) -> Counter[str]:
    (census,) = printed("life", *pattern, "--census")
    return Counter({each["apgcode"]: each["count"] for each in census["objects"]})


def test_each_object_of_a_search_has_the_same_apgcode_and_cells(tree: Any) -> None:
    (search,) = printed("life", "--search", 10_000, "--seed", 1)
    assert len(search["objects"]) > 35
    for found in search["objects"]:
        assert tree.pattern(found["apgcode"]).apgcode == found["apgcode"]
        assert tree.pattern(output("life", found["apgcode"], "-o", "-")).apgcode == found["apgcode"]


def test_each_classic_that_repeats_has_the_same_apgcode(tree: Any) -> None:
    (library,) = printed("life", "--list")
    kinds = ("still life", "oscillator", "spaceship")
    names = [each["name"] for each in library["patterns"] if each["description"].startswith(kinds)]
    assert len(names) > 20
    for name in names:
        assert objects(name) == {tree.pattern(output("life", name, "-o", "-")).apgcode: 1}, name


def test_soups_leave_the_same_objects(tree: Any) -> None:
    """lifelib gives one code to objects that lie close together, so ours for each of its codes must add up."""
    clusters: Counter[str] = Counter()
    for seed in range(100):
        soup = ("--soup", "16x16", "--seed", seed)
        ash = tree.pattern(output("life", *soup, "-o", "-"))[40_000]
        swept = sum((ash[generation] for generation in range(1, 15)), ash)
        codes = [(part & ash).apgcode for part in swept.components(halo="5o$5o$5o$5o$5o!")]
        assert sum((objects(code) for code in codes), Counter()) == objects(*soup), seed
        clusters.update(codes)
    whole = sum(count for code, count in clusters.items() if objects(code) == {code: 1})
    assert whole > 0.9 * clusters.total()
