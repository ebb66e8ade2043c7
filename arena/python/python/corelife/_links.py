"""Links that hold a whole battle, pattern or town."""

from _corelife import native
from corelife import _arguments as check
from corelife._battle import Battle
from corelife._life import Pattern
from corelife._town import Town
from corelife._warrior import Warrior


def open_link(link: str) -> Battle | Pattern | Town:
    """Return the battle, at the link's tick, or the pattern or the town that a link holds. Nothing is fetched."""
    held = native.open_link(check.text("link", link))
    if isinstance(held, native.Pattern):
        return Pattern._of(held)
    if isinstance(held, native.Town):
        return Town._of(held)
    sources, settings, seed, tick = held
    warriors = [Warrior._of(text, origin, None, settings) for text, origin in sources]
    return Battle(warriors, seed=seed, origins=settings.origins(), **settings.keywords()).step(tick)
