"""CoreLife: Core War in two dimensions, with Conway's Life on the battlefield.

>>> import corelife
>>> mine = corelife.Warrior("rand (0,0) ^(p) -> E | move (0,0) @(^p) -> W | p: data")
>>> outcome = corelife.battle([mine, corelife.built_in("dwarf")], seed=1, ticks=2000)
>>> corelife.score([mine], corelife.built_ins(), rounds=2, seed=1).shape[0]
1

`Settings` lists the keywords that battles take. A seed that is left out is chosen at random, and the result has it.
"""

from _corelife import native as _native
from corelife._arguments import Settings
from corelife._battle import Battle, Outcome, Status, battle, battles
from corelife._breeding import cross, mutate, random_warrior, style
from corelife._census import FoundObject, Methuselah, ObjectCount, PatternCensus, Soups, SoupSearch
from corelife._diagnostics import AssemblyError, Diagnostic, Location
from corelife._life import Analysis, Pattern, search_soups
from corelife._links import open_link
from corelife._losses import CauseCount, CellCount, Losses, SourceCell, Why, why_it_loses
from corelife._picture import Picture
from corelife._results import Table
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
    "Losses",
    "Methuselah",
    "ObjectCount",
    "Outcome",
    "Pairing",
    "Pattern",
    "PatternCensus",
    "Picture",
    "Player",
    "Scores",
    "Settings",
    "SoupSearch",
    "Soups",
    "SourceCell",
    "Standing",
    "Status",
    "Table",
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
