"""The real levels of one connected network.

Each level must add real boundaries to the coarser one before it, and must join the communities of
the finer one after it for a better reason than chance. So none borrows another's evidence.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ..execution.runner import Runner
from ..kernels.arrays import Floats, Indices
from ..sweeps.envelope import Envelope, middle
from .candidates import Landscape
from .evidence import Evidence
from .nesting import Nesting
from .support import LEAST_STABILITY, confidence, run_counts, stability_alone
from .tasks import agreements, weigh_split

UNBORROWED = 0.1  # the p-value of the boundaries that a level adds to one found after it
LONG = 6.0  # a range that lasts this long has its variants tried even if its own partition fails
CLEAREST = 10.0  # levels that last for this factor or more are equally clear


class Finding(NamedTuple):
    """A persistent range, and the verdict on it."""

    labels: Indices
    low: float
    high: float
    value: float
    persistence: float
    score: float
    p_value: float
    valleys: bool  # as in `Evidence`
    reason: str | None  # why it is no scale
    stability: Callable[[], float]  # These two are dear, and often not asked for.
    confidence: Callable[[], Floats]


class Ladder:
    """Judges the candidates of one of a runner's methods. Its state is by piece of the envelope.

    ``rank`` is the number of components that are as large as this one, and had the same chances.
    """

    def __init__(
        self, runner: Runner, subject: str, envelope: Envelope, alpha: float, rank: int
    ) -> None:
        self._runner, self._subject, self._alpha = runner, subject, alpha
        self._envelope, self._landscape = envelope, Landscape(envelope)
        self._candidates = {found.piece: found for found in self._landscape.candidates()}
        # The stronger a candidate, the larger its share of alpha.
        self._looks = {
            piece: 2 * rank * place * (1 if piece == found.piece else 1 + len(found.variants))
            for place, found in enumerate(self._candidates.values(), 1)
            for piece in (found.piece, *found.variants)
        }
        self._nesting = Nesting(runner, subject, self._landscape, alpha)
        self._levels = self._nesting.levels
        self._evidence: dict[int, Evidence] = {}
        self._weighed_within: dict[int, int | None] = {}
        self._stability: dict[int, float] = {}
        self._reasons: dict[int, str] = {}

    def findings(self) -> list[Finding]:
        """Return the levels from coarse to fine, and then the rejected candidates."""
        self._climb(list(self._candidates))
        # A weak level may show only within a coarser one that came after it.
        failed = [piece for piece in self._candidates if piece not in self._levels]
        self._climb(list(filter(self._is_stale, failed)))
        self._recheck()
        landscape, levels = self._landscape, self._levels
        found = [self._finding(level, landscape.span(level, levels)) for level in levels]
        return found + [
            self._finding(piece, candidate.pieces)
            for piece, candidate in self._candidates.items()
            if not any(level in candidate.pieces for level in levels)
        ]

    def _climb(self, pieces: list[int]) -> None:
        """Try pieces in turn, each within the level before it, and after each its variants."""
        while pieces:
            piece, *pieces = pieces
            if self._is_stale(piece):
                # The strongest candidate and any variant often pass, which would outdate the rest.
                promising = not self._evidence or piece not in self._candidates
                self._weigh([piece, *([] if promising else filter(self._is_stale, pieces))])
            if reason := self._objection(piece) or self._instability(piece):
                self._reasons[piece] = reason
            else:
                self._add(piece)
            candidate = self._candidates.get(piece)
            if candidate and (
                not reason or self._landscape.width(candidate.pieces) >= math.log(LONG)
            ):
                pieces = [
                    other for other in candidate.variants if other not in self._levels
                ] + pieces

    def _add(self, piece: int) -> None:
        dropped = self._nesting.add(piece, valleys=bool(self._evidence[piece].valleys))
        for level, finer in dropped.items():
            self._reasons[level] = (
                f"it joins the {self._landscape.counts[finer]} communities of a finer scale "
                "no more clearly than chance would"
            )

    def _recheck(self) -> None:
        """Drop the levels that add nothing real to a coarser one that came after them."""
        for level in self._levels[1:]:
            if self._is_stale(level):
                passed = self._evidence[level]
                self._weigh([level])
                if not (reason := self._objection(level)):
                    continue
                # It has passed once, so its new boundaries need only not be borrowed.
                added = self._evidence[level]
                if added.random <= self._alpha and added.continuum <= UNBORROWED:
                    self._evidence[level] = passed
                else:
                    self._levels.remove(level)
                    self._reasons[level] = reason

    def _is_stale(self, piece: int) -> bool:
        """Whether a piece has yet to be weighed within the level that now comes before it."""
        return self._weighed_within.get(piece, -1) != self._nesting.coarser(piece)

    def _weigh(self, pieces: list[int]) -> None:
        """Test the boundaries of some pieces, side by side."""
        partitions = self._landscape.partitions
        jobs = [
            (partitions[piece], self._nesting.parents(piece), self._lifetime(piece))
            for piece in pieces
        ]
        results = self._runner.map("boundaries", self._subject, weigh_split, jobs)
        for piece, result in zip(pieces, results, strict=True):
            self._evidence[piece] = Evidence(*result.numbers.tolist())
            self._weighed_within[piece] = self._nesting.coarser(piece)

    def _lifetime(self, piece: int) -> float:
        """Return a candidate's persistence as it is tested, and 0 for any other piece.

        Its range is the best of many, and the piece that stands for it may lie off its centre. So
        this is midway between the range and the piece's own.
        """
        if piece not in self._candidates:
            return 0.0
        own = self._landscape.width(self._landscape.span(piece))
        best = max(own, self._landscape.width(self._candidates[piece].pieces))
        return math.exp((own + best) / 2)

    def _objection(self, piece: int) -> str | None:
        evidence = self._evidence[piece]
        if (p_value := evidence.p_value(self._looks[piece])) <= self._alpha:
            return None
        null = "a random graph's" if evidence.random > self._alpha else "chance gaps in a continuum"
        boundaries = "its boundaries"
        if (coarser := self._nesting.coarser(piece)) is not None:
            boundaries = (
                f"the boundaries that it adds to {self._landscape.counts[coarser]} communities"
            )
        return f"{boundaries} are no clearer than {null} (p = {p_value:.2g})"

    def _instability(self, piece: int) -> str | None:
        if sum(level > piece for level in self._levels) == 1 and self._nesting.is_bunch(piece):
            return None  # It is sure to be dropped, and runs are dear.
        labels, value = self._landscape.partitions[piece], self._value(piece)
        jobs = [(value, labels, runs) for runs in run_counts(self._envelope.method)]
        results = self._runner.map("stability", self._subject, agreements, jobs)
        stability = self._stability[piece] = float(np.mean([result.numbers for result in results]))
        if stability >= LEAST_STABILITY:
            return None
        return f"independent runs disagree (stability {stability:.2f}, below {LEAST_STABILITY})"

    def _value(self, piece: int) -> float:
        return middle(self._envelope.method, *self._envelope.breakpoints[piece : piece + 2])

    def _finding(self, piece: int, pieces: range) -> Finding:
        envelope, method, value = self._envelope, self._envelope.method, self._value(piece)
        low, high = envelope.breakpoints[pieces.start], envelope.breakpoints[pieces.stop]
        labels = self._landscape.partitions[piece]
        stability: Callable[[], float]
        if piece in self._stability:
            stability = partial(float, self._stability[piece])
        else:
            stability = partial(stability_alone, method, value, labels, self._runner.seed)
        return Finding(
            labels,
            low,
            high,
            value,
            persistence=method.ratio(low, high),
            score=min(self._landscape.width(pieces) / math.log(CLEAREST), 1.0),
            p_value=self._evidence[piece].p_value(self._looks[piece]),
            valleys=bool(self._evidence[piece].valleys),
            reason=None if piece in self._levels else self._reasons[piece],
            stability=stability,
            confidence=partial(confidence, envelope, labels, low, high),
        )
