"""A Red Queen loop, after the idea of Sakana AI's Digital Red Queen: each champion must beat all those before it.

A proposer is any function from a prompt to source. To use a language model, write one that calls it:

    python red_queen.py --proposer my_module:ask

With none, the evolver's mutations stand in for a model, so that this runs anywhere.
"""

import argparse
import pkgutil
import random
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import corelife

Proposer = Callable[[str], str]

TRIES_TO_ASSEMBLE = 3
# A model does much better if docs/rules.md and docs/language.md come before this.
PROMPT = """\
CoreLife is Core War in two dimensions. A warrior is a grid of cells, written in rows with `|` between cells.
Arrows such as `-> E` say where a thread goes next, and a thread that runs `data` dies.

This warrior scores {score:.0f} of 300 against the champions so far. {losses}

```cl
{source}
```

Write a better one. Answer with its whole source, in one code block.
"""


class Elite(NamedTuple):
    """The best warrior so far of some style."""

    score: float
    warrior: corelife.Warrior


def code_in(text: str) -> str:
    """Return the first code block, or all the text if it has none."""
    block = re.search(r"^```\w*\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    return block[1] if block else text


def mutating_proposer() -> Proposer:
    """Return a proposer that answers with a mutant of the warrior in the prompt."""
    chance = random.Random(0)

    def propose(prompt: str) -> str:
        return corelife.mutate(corelife.Warrior(code_in(prompt)), seed=chance.getrandbits(32)).source

    return propose


def ask(propose: Proposer, prompt: str) -> corelife.Warrior | None:
    """Return the proposer's warrior. Its mistakes are handed back to it, a few times."""
    for _ in range(TRIES_TO_ASSEMBLE):
        try:
            return corelife.Warrior(code_in(propose(prompt)))
        except corelife.AssemblyError as error:
            prompt += f"\nYour answer was:\n\n```cl\n{error.source}\n```\n\n{error}\n\nCorrect it.\n"
    return None


def prompt_for(elite: Elite, champions: list[corelife.Warrior], seed: int) -> str:
    """Describe a warrior, and why it loses."""
    causes = corelife.why_it_loses(elite.warrior, champions, rounds=4, seed=seed).causes
    losses = f"The commonest cause of its losses is `{causes[0].cause}`." if causes else ""
    return PROMPT.format(score=elite.score, losses=losses, source=elite.warrior.source.strip())


def red_queen(
    propose: Proposer, first: corelife.Warrior, *, eras: int, steps: int, brood: int, rounds: int, seed: int
) -> Iterator[Elite]:
    """Yield the champion of each era. Within an era, MAP-Elites keeps the best warrior of each style."""
    champions = [first]
    chance = random.Random(seed)
    for _ in range(eras):
        archive: dict[str, Elite] = {}
        candidates = champions[-1:]
        era_seed = chance.getrandbits(32)
        for step in range(steps + 1):
            if step > 0:
                parents = chance.choices(list(archive.values()), k=brood)
                answers = (ask(propose, prompt_for(parent, champions, era_seed)) for parent in parents)
                candidates = [warrior for warrior in answers if warrior is not None]
            scores = corelife.score(candidates, champions, rounds=rounds, seed=era_seed)
            for warrior, score in zip(candidates, scores.overall, strict=True):
                style = corelife.style(warrior)
                if style not in archive or score > archive[style].score:
                    archive[style] = Elite(score, warrior)
        best = max(archive.values(), key=lambda elite: elite.score).warrior
        # The best of many noisy scores flatters, so the one that is told comes from other seeds.
        yield Elite(corelife.score(best, champions, rounds=5 * rounds, seed=era_seed + rounds).overall[0], best)
        champions.append(best)


def main() -> None:
    """Run the loop, and print each champion."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--proposer", type=pkgutil.resolve_name, metavar="MODULE:FUNCTION")
    for name, default in {"eras": 3, "steps": 5, "brood": 8, "rounds": 10, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default, help=f"default: {default}")
    options = vars(parser.parse_args())
    propose = options.pop("proposer") or mutating_proposer()
    for era, (score, champion) in enumerate(red_queen(propose, corelife.built_in("dwarf"), **options), 1):
        print(f"Era {era}: a {corelife.style(champion)} scores {score:.0f} against the champions before it.\n")
        print(champion.source)


if __name__ == "__main__":
    main()
