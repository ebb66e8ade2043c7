"""`segregate --relocate random`, beside Mesa's own example of Schelling's model."""

from statistics import mean

import pytest
from command import printed
from mesa.examples.basic.schelling.model import Schelling

SIDE = 30
SEEDS = 8
MOST_MOVES = 25 * SIDE**2


def mesa_run(threshold: float, seed: int) -> tuple[float, int]:
    """Return the mean likeness at the end, and the moves that it took."""
    model = Schelling(height=SIDE, width=SIDE, density=0.9, homophily=threshold, seed=seed)
    moves = 0
    while model.running and moves < MOST_MOVES:
        moves += len(model.agents) - model.happy
        model.step()
    alike = [[other.type == agent.type for other in agent.cell.neighborhood.agents] for agent in model.agents]
    return mean(mean(each or [0]) for each in alike), moves


@pytest.mark.parametrize("threshold", [0.3, 0.5, 0.7, 0.8])
def test_the_random_rule_ends_where_and_when_mesa_does(threshold: float) -> None:
    theirs = [mesa_run(threshold, seed) for seed in range(SEEDS)]
    flags = ["--size", SIDE, "--max-moves", MOST_MOVES, "--seed", 1, "--seeds", 100]
    ours = printed("segregate", "--relocate", "random", "--sweep", threshold, *flags)
    assert mean(run["likeness"] for run in ours) == pytest.approx(mean(run[0] for run in theirs), abs=0.02)
    assert mean(run["moves"] for run in ours) == pytest.approx(mean(run[1] for run in theirs), rel=0.25)
