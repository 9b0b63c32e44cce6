"""The ranges of a sweep in which the partition stays nearly the same."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..kernels.arrays import Floats, Indices
from ..model.labels import adjusted_rand, components, largest_parts
from ..sweeps.envelope import Envelope, middle

ALIKE = 0.8  # the adjusted Rand index from which two partitions show one scale
# A scale must span this factor in the zoom, or this share of all that is not trivial. In a
# dense graph with little contrast, everything happens within a small factor.
LEAST_PERSISTENCE, LEAST_SHARE = 1.3, 0.25
HARDLY_SEEN = 0.9  # the index from which two partitions differ in small communities only
LEAST_SPLIT = 0.05  # the share of nodes that must lie outside their component's largest community
LEAST_SIZE = 3  # nodes in smaller communities are strays
NEARBY = 0.5  # in the log of the zoom: how far a partition should be like its neighbours
STRAY_PENALTY = 2  # for a partition that would stand for a range, times its share of strays


class Candidate(NamedTuple):
    """The partition that stands for a persistent range, and a γ or r at which it is the best."""

    labels: Indices
    value: float


def _run_around(anchor: int, length: int, belongs: Callable[[int], bool]) -> range:
    """Return the unbroken run of pieces around one that belong with it."""
    first = last = anchor
    while first > 0 and belongs(first - 1):
        first -= 1
    while last + 1 < length and belongs(last + 1):
        last += 1
    return range(first, last + 1)


def _shares(labels: Indices, parts: Indices) -> tuple[float, float]:
    """Return the share of nodes split off from their component ``parts``, and that of strays."""
    size = np.bincount(labels).take(labels)
    return 1 - largest_parts(parts, size).sum() / len(labels), float(np.mean(size < LEAST_SIZE))


def candidates(envelope: Envelope) -> Iterator[Candidate]:
    """Yield persistent ranges that are not trivial and do not overlap, the strongest first."""
    method, breakpoints = envelope.method, envelope.breakpoints
    partitions = [found.labels for found in envelope.pieces]
    widths = envelope.log_widths()
    parts = components(method.network.links)
    split, strays = np.array([_shares(labels, parts) for labels in partitions]).T
    free = (split >= LEAST_SPLIT) & (strays <= 0.5)
    least_width = min(math.log(LEAST_PERSISTENCE), LEAST_SHARE * widths[free].sum())

    @cache
    def likeness(one: int, other: int) -> float:
        return (
            likeness(other, one)
            if one > other
            else adjusted_rand(partitions[one], partitions[other])
        )

    def span(anchor: int) -> range:
        return _run_around(
            anchor, len(free), lambda piece: free[piece] and likeness(anchor, piece) >= ALIKE
        )

    def strength(anchor: int) -> float:
        # A piece at the threshold counts half as much as an equal one.
        return float(
            sum(widths[piece] * (likeness(anchor, piece) - 2 * ALIKE + 1) for piece in span(anchor))
        )

    def representative(pieces: list[int]) -> int:
        table = [[likeness(one, other) for other in pieces] for one in pieces]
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
            if likeness(central, piece) >= HARDLY_SEEN
            and widths[piece] >= math.log(LEAST_PERSISTENCE)
        ]
        return max([central, *lasting], key=lambda piece: (-strays[piece], partitions[piece].max()))

    for anchor in sorted(np.flatnonzero(free).tolist(), key=strength, reverse=True):
        if not free[anchor]:
            continue
        pieces = list(span(anchor))
        free[pieces] = False
        if widths[pieces].sum() >= least_width:
            chosen = representative(pieces)
            yield Candidate(partitions[chosen], middle(method, *breakpoints[chosen : chosen + 2]))


class Place(NamedTuple):
    """Where a sweep shows a scale."""

    low: float
    high: float
    value: float
    persistence: float


def locate(
    scales: Sequence[Indices], envelope: Envelope, nodes: NDArray[np.bool_] | slice
) -> list[Place | None]:
    """Return the range that shows each partition of some nodes better than the others, if any."""
    breakpoints, widths = envelope.breakpoints, envelope.log_widths()
    partitions = (found.labels[nodes] for found in envelope.pieces)
    table = np.array([[adjusted_rand(scale, labels) for scale in scales] for labels in partitions])

    def place(likeness: Floats) -> Place | None:
        shows = (likeness >= ALIKE) & (likeness == table.max(axis=1))
        anchor = int(likeness.argmax())
        if not shows[anchor]:
            return None
        run = _run_around(anchor, len(shows), shows.item)
        same = _run_around(anchor, len(shows), (likeness == likeness[anchor]).item)
        value = middle(envelope.method, breakpoints[same.start], breakpoints[same.stop])
        return Place(
            breakpoints[run.start], breakpoints[run.stop], value, math.exp(widths[run].sum())
        )

    return list(map(place, table.T))
