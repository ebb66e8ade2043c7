"""CoreLife: Core War in two dimensions, with Conway's Life on the battlefield.

Make a `Warrior` from source, and `score` it against the built-in warriors:

>>> import corelife
>>> mine = corelife.Warrior("rand (0,0) ^(p) -> E | move (0,0) @(^p) -> W | p: data")
>>> scores = corelife.score(mine, rounds=2, seed=1)
>>> outcome = corelife.battle([mine, corelife.built_in("dwarf")], seed=1)
>>> outcome.warriors[outcome.winners[0]].name
'Dwarf'

Then, to                        call
    watch one battle            Battle: step it, read its arrays, draw it with png or gif
    measure many                battles, with totals=True or record_every=N
    rank warriors               tournament
    improve one                 why_it_loses, compare, tune
    write your own search       mutate, cross, random_warrior, style
    run Life or segregation     Pattern, search_soups, Town

Each has its own help, as in `help(corelife.score)`. `Settings` lists the keywords that battles take. A seed that is
left out is chosen at random, and the result has it.
"""

from _corelife import native as _native
from corelife._arguments import Settings
from corelife._battle import Battle, Outcome, Status, battle
from corelife._breeding import cross, mutate, random_warrior, style
from corelife._census import FoundObject, Methuselah, ObjectCount, PatternCensus, Soups, SoupSearch
from corelife._diagnostics import AssemblyError, Diagnostic, Location
from corelife._life import Analysis, Pattern, search_soups
from corelife._links import open_link
from corelife._losses import CauseCount, CellCount, Losses, SourceCell, Why, why_it_loses
from corelife._picture import Look, Picture
from corelife._results import Table
from corelife._rounds import Rounds, Series, Totals, battles
from corelife._scores import Gain, Scores, compare, score
from corelife._tournament import Pairing, Player, Standing, Tournament, tournament
from corelife._town import Census, Town, TownReport
from corelife._tuning import Tuned, tune
from corelife._warrior import Warrior, built_in, built_ins, presets

__version__: str = _native.VERSION

__all__ = [
    "Analysis",
    "AssemblyError",
    "Battle",
    "CauseCount",
    "CellCount",
    "Census",
    "Diagnostic",
    "FoundObject",
    "Gain",
    "Location",
    "Look",
    "Losses",
    "Methuselah",
    "ObjectCount",
    "Outcome",
    "Pairing",
    "Pattern",
    "PatternCensus",
    "Picture",
    "Player",
    "Rounds",
    "Scores",
    "Series",
    "Settings",
    "SoupSearch",
    "Soups",
    "SourceCell",
    "Standing",
    "Status",
    "Table",
    "Totals",
    "Tournament",
    "Town",
    "TownReport",
    "Tuned",
    "Warrior",
    "Why",
    "battle",
    "battles",
    "built_in",
    "built_ins",
    "compare",
    "cross",
    "mutate",
    "open_link",
    "presets",
    "random_warrior",
    "score",
    "search_soups",
    "style",
    "tournament",
    "tune",
    "why_it_loses",
]

# Pickles and tracebacks then name no private module, so those are free to move.
for _name in __all__:
    globals()[_name].__module__ = __name__
