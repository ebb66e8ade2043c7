"""Times CoreLife and its peers in one run. `tests/bench/run` sets everything up and calls this."""

import argparse
from pathlib import Path

import battles
import editing
import hill
import league
import life
import limits
import python
import search

SECTIONS = {
    "league": league.league,
    "melees": league.melees,
    "records": league.records,
    "score": league.score,
    "instructions": battles.instructions,
    "tournament": battles.tournament,
    "soup": life.soup,
    "unbounded": life.unbounded,
    "rules": life.rules,
    "soups": life.soup_search,
    "ages": life.ages,
    "segregation": life.segregation,
    "growth": battles.growth,
    "lsp": editing.language_server,
    "bookkeeping": hill.bookkeeping,
    "serving": hill.serving,
    "tune": search.tune,
    "evolve": search.evolve,
    "python": python.overhead,
    "limits": limits.past_limits,
    "tenfold": limits.tenfold,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--baseline", type=Path, help="the last release's `corelife`, to save building it")
    options = parser.parse_args()
    battles.OPTIONS.baseline = options.baseline and options.baseline.resolve()
    chosen = options.sections or SECTIONS
    if unknown := [name for name in chosen if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}; choose from {', '.join(SECTIONS)}")
    for name in chosen:
        SECTIONS[name]()
