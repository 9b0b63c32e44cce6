"""Levels that each join the next one's communities for a better reason than chance."""

import math
from bisect import bisect_left, bisect_right, insort

import numpy as np

from ..execution.runner import Runner
from ..kernels.arrays import Indices
from .candidates import Landscape
from .tasks import weigh_grouping

GROUPING_LOOKS = 5  # a coarser level is the best of about this many ways to join communities
LASTING = 7.0  # the persistence from which heavier joins are enough for a coarser level
LEAST_JOINED = 0.4  # the share of the nodes that a level must regroup across valleys


class Nesting:
    """``levels`` holds pieces of a landscape, from coarse to fine."""

    def __init__(self, runner: Runner, subject: str, landscape: Landscape, alpha: float) -> None:
        self._runner, self._subject, self._landscape, self._alpha = (
            runner,
            subject,
            landscape,
            alpha,
        )
        self.levels: list[int] = []
        self._valleys: dict[int, bool] = {}
        self._known: dict[tuple[int | None, int, int], bool] = {}

    def coarser(self, piece: int) -> int | None:
        """Return the level before a piece, if there is one."""
        before = bisect_left(self.levels, piece)
        return self.levels[before - 1] if before else None

    def parents(self, piece: int) -> Indices:
        """Return the partition before a piece."""
        partitions, coarser = self._landscape.partitions, self.coarser(piece)
        return np.zeros_like(partitions[0]) if coarser is None else partitions[coarser]

    def add(self, piece: int, *, valleys: bool) -> dict[int, int]:
        """Add a level. Drop and return the chance bunches, each with the level that it bunches."""
        insort(self.levels, piece)
        self._valleys[piece], dropped = valleys, {}
        for position in reversed(range(len(self.levels) - 1)):
            level, finer = self.levels[position : position + 2]
            if self.is_bunch(level):
                dropped[self.levels.pop(position)] = finer
        return dropped

    def is_bunch(self, piece: int) -> bool:
        """Whether a piece joins the communities of the level after it no better than chance."""
        after = bisect_right(self.levels, piece)
        if after == len(self.levels):
            return False
        key = self.coarser(piece), piece, self.levels[after]
        if key not in self._known:
            self._known[key] = self._groups(piece, self.levels[after])
        return not self._known[key]

    def _groups(self, level: int, finer: int) -> bool:
        landscape = self._landscape
        job = landscape.partitions[level], landscape.partitions[finer], self.parents(level)
        (result,) = self._runner.map("grouping", self._subject, weigh_grouping, [job])
        p_value, heavier, share = result.numbers.tolist()
        lasts = heavier and landscape.width(landscape.span(level, [finer])) >= math.log(LASTING)
        if self._valleys[finer]:
            # The weight across a valley falls exponentially with its width, so some clusters of a
            # cloud are always far closer than others. That alone makes no level.
            return bool(lasts and share >= LEAST_JOINED)
        return bool(lasts or p_value <= self._alpha / GROUPING_LOOKS)
