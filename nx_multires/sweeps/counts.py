"""A partition with a given number of communities, at a resolution that has about that many."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..execution.seeds import derive
from ..execution.tasks import Context
from ..execution.workers import Workers
from ..kernels.arrays import Indices, Mask
from ..model.constraints import Constraints
from ..model.labels import components, gap_free
from ..model.methods import Method
from ..search.driver import search
from ..search.problem import Problem
from ..search.schedules import POLISH, REHEAT, Effort
from .envelope import Envelope, Summarised, middle
from .stages import PLANS
from .tasks import MOST_PROBES, PROBE_STEP, annealer_for, representable, summarised

MOST_SEARCHES = 10  # between two partitions with too few communities and too many
NUDGES = (1.0, 1.1, 1.5, 3.0, 20.0)  # times the zoom, until the limit on the count binds


class Counted(NamedTuple):
    """A partition, and the γ or r at which it was found."""

    labels: Indices
    value: float


def with_count(method: Method, k: int, effort: Effort, seed: int, workers: Workers) -> Counted:
    """Return exactly ``k`` communities. Tiny components count only if too little else can."""
    parts = components(method.scored.links)
    sizes = np.bincount(parts).take(parts)
    choices = (sizes > 1) & (sizes**2 >= sizes.max()), sizes > 1
    counted = next((nodes for nodes in choices if np.count_nonzero(nodes) >= k), sizes > 0)
    context = Context(method, derive(seed, "count"), workers.signal)
    fewest = _count(parts, counted)
    ((labels, found_at),) = workers.map(lambda _: _nearest(context, k, counted, fewest), [None])
    # The others start in the smallest community. An isolated node would never leave its own.
    smallest = labels[counted][np.bincount(labels).take(labels[counted]).argmin()]
    start = gap_free(np.where(counted, labels, smallest))

    for nudge in NUDGES:
        value = method.value(nudge * method.zoom(found_at))
        problem = Problem.of(method, value)
        labels = search(problem, Constraints(start, max_communities=k), effort, seed, workers)
        if _count(labels, counted | (sizes > 1)) == k:
            return Counted(labels, value)
        if start.max() + 1 == k:  # A better partition has fewer, but this one was the best so far.
            return Counted(start, found_at)
    return Counted(_peeled(problem, labels, k), value)


def _count(labels: Indices, nodes: Mask) -> int:
    return int(np.count_nonzero(np.bincount(labels[nodes])))


def _nearest(context: Context[Method], k: int, counted: Mask, fewest: int) -> Counted:
    """Return the widest piece with ``k`` communities, or else the first with more, at its start."""
    method, annealer = context.subject, annealer_for(context)
    restarts = PLANS["default"].restarts.on(method.scored.links)

    def searched(value: float, rivals: Sequence[Summarised] = ()) -> list[Summarised]:
        problem = Problem.of(method, value)
        found = [annealer.run(problem, POLISH), *annealer.restarts(problem, 3 * restarts)]
        for rival in rivals:
            found[0] = annealer.combined(problem, POLISH, rival.labels, found[0])
        found[0] = annealer.run(problem, REHEAT, found[0]) if rivals else found[0]
        return summarised(method, problem, found)

    found, low, high = searched(representable(method, 1.0)), 1.0, 1.0
    for _ in range(MOST_PROBES // 2):
        counts = np.array([_count(partition.labels, counted) for partition in found])
        if counts.max() <= k and counts.max() < np.count_nonzero(counted):
            found += searched(representable(method, high := high * PROBE_STEP))
        elif counts.min() >= k and counts.min() > fewest:
            found += searched(representable(method, low := low / PROBE_STEP))
        else:
            break
    envelope = Envelope(method, method.value(low / 2), method.value(high * 2))
    envelope.add(found)

    done: set[float] = set()
    while True:
        counts = np.array([_count(piece.labels, counted) for piece in envelope.pieces])
        widths, ends = envelope.log_widths() * (counts == k), envelope.breakpoints
        at = int(widths.argmax() if widths.any() else (counts >= min(k, counts.max())).argmax())
        # A piece with the count must prove both its ends. One with more may hide it at its start.
        places = (at, at + 1) if widths.any() else (at,)
        place = next((p for p in places if 0 < p < len(counts) and ends[p] not in done), None)
        if place is None or len(done) >= MOST_SEARCHES:
            value = middle(method, ends[at], ends[at + 1])
            just_above = method.value(NUDGES[1] * method.zoom(ends[at]))
            return Counted(
                envelope.pieces[at].labels, value if widths.any() else min(value, just_above)
            )
        done.add(ends[place])
        envelope.add(searched(ends[place], envelope.pieces[place - 1 : place + 1]))


def _peeled(problem: Problem, labels: Indices, k: int) -> Indices:
    """Make up the count where no resolution parts enough: the loosest nodes go alone."""
    loosest = problem.loosest_first(labels)
    firmest = np.zeros(int(labels.max()) + 1, int)
    firmest[labels[loosest]] = loosest
    leaving = loosest[firmest[labels[loosest]] != loosest][: k - len(firmest)]
    result = labels.copy()
    result[leaving] = len(firmest) + np.arange(len(leaving))
    return result
