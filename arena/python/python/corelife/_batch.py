"""The arguments that every batch of battles takes."""

from collections.abc import Callable

from _corelife import native
from corelife import _arguments as check

Progress = Callable[[int, int], object]


class Batch:
    """The terms of a batch and how it is run, as the extension module reads them."""

    def __init__(
        self,
        settings: native.Settings,
        rounds: int,
        seed: int | None,
        jobs: int | None,
        progress: Progress | None,
        melee: int = 2,
    ) -> None:
        if progress is not None and not callable(progress):
            raise check.wrong_type("progress", "a function of (done, total)", progress)
        self.settings = settings
        self.rounds = check.whole("rounds", rounds, 1, check.MOST_32)
        self.melee = check.whole("melee", melee, 2, 8)
        self.seed = check.seed_or_new(seed)
        self.jobs = check.whole_or_none("jobs", jobs, 1, check.MOST_JOBS)
        self.progress = progress
        self.report: Callable[[int], object] | None = None

    def expect(self, pairings: int) -> None:
        """Have progress reported against the rounds of this many pairs."""
        self.expect_battles(pairings * self.rounds)

    def expect_battles(self, battles: int, earlier: int = 0) -> None:
        """Have progress reported against this many battles, of which some were fought earlier."""
        if (progress := self.progress) is not None:
            self.report = lambda done: progress(earlier + done, battles)
