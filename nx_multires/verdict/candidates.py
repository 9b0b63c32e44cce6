"""The ranges of a sweep in which the partition stays nearly the same."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ..model.labels import adjusted_rand, gap_free
from ..sweeps.envelope import Envelope
from .boundaries import LEAST_SIZE

ALIKE = 0.8  # the adjusted Rand index from which two partitions share a range
# A range must span this factor in the zoom, or this share of all that is not trivial. In a
# dense graph with little contrast, everything happens within a small factor.
LEAST_PERSISTENCE, LEAST_SHARE = 1.3, 0.25
HARDLY_SEEN = 0.9  # the index from which two partitions differ in small communities only
LEAST_SPLIT = 0.05  # the share of nodes outside the largest community that makes a split clear
NEARBY = 0.5  # in the log of the zoom: how far a partition should be like its neighbours
STRAY_PENALTY = 2  # for a partition that would stand for a range, times its share of strays
MOST_COMPARED = 20_000  # nodes on which partitions are compared


class Candidate(NamedTuple):
    """A persistent range, by the positions of the envelope's pieces."""

    piece: int  # the one that stands for it
    pieces: range
    variants: list[int]  # other pieces in it that last, and differ in the number of communities


def run_around(anchor: int, length: int, belongs: Callable[[int], bool]) -> range:
    """Return the unbroken run of pieces around one that belong with it."""
    first = last = anchor
    while first > 0 and belongs(first - 1):
        first -= 1
    while last + 1 < length and belongs(last + 1):
        last += 1
    return range(first, last + 1)


class Landscape:
    """The envelope of a connected network, with how alike its pieces are."""

    def __init__(self, envelope: Envelope) -> None:
        self.envelope, self.widths = envelope, envelope.log_widths()
        self.partitions = [piece.labels for piece in envelope.pieces]
        n = envelope.method.network.n
        self._compared, self._likeness = self.partitions, dict[tuple[int, int], float]()
        if n > MOST_COMPARED:
            nodes = np.sort(np.random.default_rng(0).choice(n, MOST_COMPARED, replace=False))
            self._compared = [gap_free(labels[nodes]) for labels in self.partitions]
        sizes = list(map(np.bincount, self.partitions))
        self.counts = np.array([np.count_nonzero(size >= LEAST_SIZE) for size in sizes])
        self._strays = np.array([size[size < LEAST_SIZE].sum() / n for size in sizes])
        self._split = np.array([1 - size.max() / n for size in sizes])

    def likeness(self, one: int, other: int) -> float:
        """Return the adjusted Rand index of two pieces."""
        pair = min(one, other), max(one, other)
        if pair not in self._likeness:
            self._likeness[pair] = adjusted_rand(self._compared[one], self._compared[other])
        return self._likeness[pair]

    def span(self, piece: int, rivals: Sequence[int] = ()) -> range:
        """Return the pieces around one that are like it, and no more like any of its rivals."""

        def belongs(other: int) -> bool:
            least = max([ALIKE, *(self.likeness(rival, other) for rival in rivals)])
            return self.likeness(piece, other) >= least

        return run_around(piece, len(self.partitions), belongs)

    def width(self, pieces: Sequence[int]) -> float:
        """Return the width of some pieces, in the logarithm of the zoom."""
        return float(self.widths[pieces].sum())

    def candidates(self) -> Iterator[Candidate]:
        """Yield persistent ranges that are not trivial and do not overlap, the strongest first."""
        free = (self._split >= LEAST_SPLIT) & (self.counts > 1) & (self._strays <= 0.5)
        least_width = min(math.log(LEAST_PERSISTENCE), LEAST_SHARE * self.widths[free].sum())

        def span(anchor: int) -> range:
            return run_around(
                anchor,
                len(free),
                lambda piece: free[piece] and self.likeness(anchor, piece) >= ALIKE,
            )

        def strength(anchor: int) -> float:
            # A piece at the threshold counts half as much as an equal one.
            return sum(
                self.widths[piece] * (self.likeness(anchor, piece) - 2 * ALIKE + 1)
                for piece in span(anchor)
            )

        for anchor in sorted(np.flatnonzero(free).tolist(), key=strength, reverse=True):
            if not free[anchor]:
                continue
            pieces = span(anchor)
            free[pieces] = False
            if self.width(pieces) >= least_width:
                chosen = self._representative(pieces)
                yield Candidate(chosen, pieces, self._variants(pieces, chosen))

    def _representative(self, pieces: range) -> int:
        widths, strays = self.widths, self._strays
        table = [[self.likeness(one, other) for other in pieces] for one in pieces]
        positions = (widths.cumsum() - widths / 2)[pieces]
        near = widths[pieces] * np.exp(-0.5 * ((positions[:, None] - positions) / NEARBY) ** 2)
        # A piece at an end of the range has fewer neighbours to speak for it.
        support = np.maximum(near.sum(axis=1), NEARBY * math.sqrt(2 * math.pi))
        steady = (near * np.subtract(table, HARDLY_SEEN)).sum(axis=1) / support
        central = pieces[(steady - STRAY_PENALTY * strays[pieces]).argmax()]
        # The index hardly sees a small community split. If the split lasts unchanged, the
        # merge was the resolution limit at work.
        lasting = [
            piece
            for piece in pieces
            if self.likeness(central, piece) >= HARDLY_SEEN
            and widths[piece] >= math.log(LEAST_PERSISTENCE)
        ]
        return max([central, *lasting], key=lambda piece: (-strays[piece], self.counts[piece]))

    def _variants(self, pieces: range, chosen: int) -> list[int]:
        """Return the widest piece of each lasting run with another number of communities."""
        runs = (list(run) for _, run in groupby(pieces, self.counts.__getitem__))
        return [
            max(run, key=self.widths.__getitem__)
            for run in runs
            if self.counts[run[0]] != self.counts[chosen]
            and self.width(run) >= math.log(LEAST_PERSISTENCE)
        ]
