"""Which persistent ranges are real: independent runs must agree, and a null must lose."""

import math
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..execution.runner import Runner
from ..kernels.arrays import Floats, Indices
from ..model.labels import adjusted_rand, singletons
from ..model.methods import Method
from ..search.schedules import cycle_cost
from ..sweeps.envelope import Envelope
from .confidence import confidence
from .persistence import Candidate, candidates
from .tasks import null_qualities, real_quality, repeats

LEAST_STABILITY = 0.8
MOST_CANDIDATES = 12
TASKS = 4  # among which each kind of trial is shared out
TEST_SPACING = 0.1  # of the grid at which a test may be made, in the logarithm of the zoom
SMALL_COST = 100_000  # graphs up to this cycle cost get more trials


class Accepted(NamedTuple):
    """A scale, with the evidence for it."""

    candidate: Candidate
    stability: float
    p_value: float
    confidence: Floats


def judge(
    runner: Runner, subject: str, envelope: Envelope, alpha: float
) -> tuple[list[Accepted], str]:
    """Return the real scales, the strongest first, and the reason to give if there are none.

    Candidates are tried from the strongest down. The null for each keeps the nearest scales
    accepted so far, so that a scale must add to them and cannot borrow their significance.
    """
    links = envelope.method.network.links
    if len(links.indices) == 0:
        return [], "no edge joins two nodes"
    runs, graphs = (4, 6) if cycle_cost(links) <= SMALL_COST else (2, 3)
    accepted: list[Accepted] = []
    stabilities, p_values = [], []
    for number, candidate in enumerate(islice(candidates(envelope), MOST_CANDIDATES), 1):
        results = runner.map(
            f"repeats {number}", subject, repeats, [(candidate.value, runs)] * TASKS
        )
        others = [labels.astype(np.uint32) for result in results for labels in result.labels]
        stabilities.append(
            float(np.mean([adjusted_rand(candidate.labels, labels) for labels in others]))
        )
        if stabilities[-1] < LEAST_STABILITY:
            continue
        kept = _nearest(candidate, [scale.candidate for scale in accepted])
        p_values.append(_p_value(runner, subject, number, envelope, candidate.value, graphs, kept))
        if p_values[-1] <= alpha:
            firmness = confidence(envelope.method, candidate.value, candidate.labels, others)
            accepted.append(Accepted(candidate, stabilities[-1], p_values[-1], firmness))
    if p_values:
        reason = (
            "no persistent partition beats rewired graphs with the same degrees "
            f"(the smallest p-value is {min(p_values):.2g}, and alpha is {alpha:g})"
        )
    elif stabilities:
        reason = (
            "independent runs disagree wherever the partition persists "
            f"(the highest stability is {max(stabilities):.2f}, and {LEAST_STABILITY} is needed)"
        )
    else:
        reason = "no partition persists between the connected components and near singletons"
    return accepted, reason


def _nearest(candidate: Candidate, known: list[Candidate]) -> list[Indices]:
    """Return the next coarser and the next finer partition: a known one, or else a trivial one."""
    n, ordered = len(candidate.labels), sorted(known, key=lambda scale: scale.value)
    position = sum(scale.value < candidate.value for scale in known)
    ladder = [np.zeros(n, np.uint32), *(scale.labels for scale in ordered), singletons(n)]
    return ladder[position : position + 2]


def _p_value(
    runner: Runner,
    subject: str,
    number: int,
    envelope: Envelope,
    value: float,
    graphs: int,
    kept: list[Indices],
) -> float:
    """Test the graph against its nulls at the grid point nearest to a value.

    The p-value is multiplied by the number of grid points in the range swept, since the
    sweep chose among them all.
    """
    method = envelope.method
    choices = 1 + float(envelope.log_widths().sum()) / TEST_SPACING
    value = method.value(
        math.exp(round(math.log(method.zoom(value)) / TEST_SPACING) * TEST_SPACING)
    )
    (real,) = runner.map(f"test {number}", subject, real_quality, [(value,)])
    nulls = runner.map(f"nulls {number}", subject, null_qualities, [(value, graphs, *kept)] * TASKS)
    sample = np.concatenate([null.numbers for null in nulls])
    return min(1.0, choices * tail_probability(method, value, real.numbers[0], sample))


def tail_probability(method: Method, value: float, observed: float, sample: Floats) -> float:
    """Return the chance that one more null quality, if they are normal, is as high as observed."""
    from scipy.special import stdtr

    # Quality moves in steps of about one link, so no smaller spread can be trusted.
    grain = method.network.mean_link.mean() / method.total(value)
    spread = math.hypot(sample.std(ddof=1), grain) * math.sqrt(1 + 1 / len(sample))
    return float(stdtr(len(sample) - 1, (sample.mean() - observed) / spread))
