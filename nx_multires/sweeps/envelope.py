"""The best partitions found so far, and the exact range in which each is the best."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..kernels.arrays import Floats, Indices
from ..model.methods import Method
from .kernels.envelope import upper_envelope


class Summarised(NamedTuple):
    """A partition, with the sums that give its quality everywhere."""

    labels: Indices
    summary: Floats


class Envelope:
    """``pieces[i]`` is the best partition between breakpoints ``i`` and ``i + 1``."""

    def __init__(self, method: Method, low: float, high: float) -> None:
        self.method = method
        self.breakpoints: list[float] = [low, high]
        self.pieces: list[Summarised] = []

    def add(self, partitions: Iterable[Summarised]) -> None:
        """Let partitions compete over the whole range, and keep those that win somewhere."""
        rivals = [*self.pieces, *partitions]
        curves = np.stack(
            self.method.curve(np.array([piece.summary for piece in rivals]).T), axis=1
        )
        room = (2, 4 * len(rivals))
        owners, ends = np.empty(room, np.uint32), np.empty(room)
        low, high = self.breakpoints[0], self.breakpoints[-1]
        count = upper_envelope(curves, self.method.zoom(low), self.method.zoom(high), owners, ends)
        row = (len(rivals) - 1) % 2
        self.pieces = [rivals[owner] for owner in owners[row, :count].tolist()]
        self.breakpoints = [low, *self.method.value(ends[row, : count - 1]).tolist(), high]

    def log_widths(self) -> Floats:
        """Return each piece's width in the logarithm of the zoom; one from 0 counts as 1.

        Negative weights keep communities apart even at zoom 0, so their share adds to it.
        Otherwise the partition at the bottom of the range would seem to last for ever.
        """
        network = self.method.network
        zooms = self.method.zoom(np.array(self.breakpoints))
        zooms += network.negative.total / network.total if network.signed else 0
        zooms[0] = zooms[0] or zooms[1] / math.e
        return np.diff(np.log(zooms))

    def at(self, value: float) -> Summarised:
        """Return the best partition at a γ or r."""
        return self.pieces[piece_at(self.breakpoints, value)]


def piece_at(breakpoints: list[float], value: float) -> int:
    """Return the piece that holds a value. A breakpoint belongs to the piece above it."""
    return bisect_right(breakpoints, value, 1, len(breakpoints) - 1) - 1


def middle(method: Method, low: float, high: float) -> float:
    """Return the γ or r midway between two others, on a log scale of the zoom."""
    bottom, top = method.zoom(low), method.zoom(high)
    return float(method.value(math.sqrt(bottom) * math.sqrt(top) if bottom else top / 2))
