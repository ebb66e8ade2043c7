"""Times CoreLife and its peers in one run. `tests/bench/run` sets everything up and calls this."""

import argparse

import battles
import editing
import hill
import life
import limits

SECTIONS = {
    "instructions": battles.instructions,
    "battles": battles.with_life,
    "tournament": battles.tournament,
    "soup": life.soup,
    "unbounded": life.unbounded,
    "rules": life.rules,
    "ages": life.ages,
    "segregation": life.segregation,
    "growth": battles.growth,
    "lsp": editing.language_server,
    "bookkeeping": hill.bookkeeping,
    "serving": hill.serving,
    "limits": limits.past_limits,
    "tenfold": limits.tenfold,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)")
    chosen = parser.parse_args().sections or SECTIONS
    if unknown := [name for name in chosen if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}; choose from {', '.join(SECTIONS)}")
    for name in chosen:
        SECTIONS[name]()
