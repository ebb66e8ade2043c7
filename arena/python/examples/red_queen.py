"""A Red Queen loop, after the idea of Sakana AI's Digital Red Queen: each champion must beat all those before it.

Candidates fight melees against the earlier champions. MAP-Elites keeps the best for each kind of behaviour, which is
read from the totals of such battles. Each champion is then scored against built-in warriors that the search never met.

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
# How many digits, in base 4, each of some totals has.
Niche = tuple[int, ...]

TRIES_TO_ASSEMBLE = 3
ROUNDS_FOR_A_NICHE = 4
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
    """The best warrior so far of some niche."""

    score: float
    warrior: corelife.Warrior


class Era(NamedTuple):
    """A champion, with its scores on seeds that the search never used."""

    champion: corelife.Warrior
    niches: int
    earlier: corelife.Scores
    held_out: corelife.Scores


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


def niche_of(warrior: corelife.Warrior, rivals: list[corelife.Warrior], seed: int) -> Niche:
    """Bin a warrior by the threads that it starts, the squares that it writes to and the Life that it breeds."""
    totals = corelife.battles([warrior, *rivals], rounds=ROUNDS_FOR_A_NICHE, seed=seed, totals=True).totals
    figures = (totals.threads_started, totals.squares_written, totals.births)
    return tuple((int(figure[:, 0].mean()).bit_length() + 1) // 2 for figure in figures)


def red_queen(
    propose: Proposer,
    first: corelife.Warrior,
    held_out: list[corelife.Warrior],
    *,
    eras: int,
    steps: int,
    brood: int,
    rounds: int,
    melee: int,
    seed: int,
) -> Iterator[Era]:
    """Yield each era. A melee has at most `melee` warriors, and fewer until there are enough champions."""
    champions = [first]
    chance = random.Random(seed)
    # One seed for all the eras makes their held-out scores easier to compare.
    held_out_seed = chance.getrandbits(32)
    for _ in range(eras):
        archive: dict[Niche, Elite] = {}
        candidates = champions[-1:]
        seats = min(melee, 1 + len(champions))
        era_seed = chance.getrandbits(32)
        for step in range(steps + 1):
            if step > 0:
                parents = chance.choices(list(archive.values()), k=brood)
                answers = (ask(propose, prompt_for(parent, champions, era_seed)) for parent in parents)
                candidates = [warrior for warrior in answers if warrior is not None]
            scores = corelife.score(candidates, champions, melee=seats, rounds=rounds, seed=era_seed)
            for warrior, score in zip(candidates, scores.overall, strict=True):
                niche = niche_of(warrior, champions[1 - seats :], era_seed)
                if niche not in archive or score > archive[niche].score:
                    archive[niche] = Elite(score, warrior)
        best = max(archive.values(), key=lambda elite: elite.score).warrior
        # The best of many noisy scores flatters, so the one that is told comes from other seeds.
        earlier = corelife.score(best, champions, melee=seats, rounds=5 * rounds, seed=scores.next_seed)
        yield Era(best, len(archive), earlier, corelife.score(best, held_out, rounds=rounds, seed=held_out_seed))
        champions.append(best)


def in_words(scores: corelife.Scores) -> str:
    """Return one warrior's score and its interval."""
    low, high = scores.overall_intervals[0]
    return f"{scores.overall[0]:.0f} ({low:.0f} to {high:.0f})"


def main() -> None:
    """Run the loop, and print each champion."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--proposer", type=pkgutil.resolve_name, metavar="MODULE:FUNCTION")
    for name, default in {"eras": 4, "steps": 5, "brood": 8, "rounds": 10, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default, help=f"default: {default}")
    parser.add_argument("--melee", type=int, choices=range(2, 9), default=4, help="warriors in a battle; default: 4")
    options = vars(parser.parse_args())
    propose = options.pop("proposer") or mutating_proposer()
    first = corelife.built_in("dwarf")
    held_out = [warrior for warrior in corelife.built_ins() if warrior != first]
    for number, era in enumerate(red_queen(propose, first, held_out, **options), 1):
        print(f"Era {number}: a {corelife.style(era.champion)} is the best of {era.niches} niches.")
        print(f"It scores {in_words(era.earlier)} against the champions before it,", end=" ")
        print(f"and {in_words(era.held_out)} in duels with {len(held_out)} held-out built-ins.\n")
        print(era.champion.source)


if __name__ == "__main__":
    main()
