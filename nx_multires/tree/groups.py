"""The real levels above the leaves of one component."""

import math

import numpy as np

from ..execution.runner import Runner
from ..execution.tasks import Context, TaskResult
from ..kernels.arrays import Indices
from ..model.labels import gap_free, majority, singletons
from ..model.limits import merge_values
from ..model.methods import Method
from ..search.problem import Problem
from ..search.schedules import SHORT
from ..sweeps.components import Component
from ..sweeps.envelope import Envelope, Summarised
from ..sweeps.tasks import annealer_for, unpacked, winners
from ..verdict.candidates import Landscape
from ..verdict.evidence import Evidence
from ..verdict.nesting import Nesting
from ..verdict.tasks import weigh_split

STEP = 1.3  # between the resolutions at which leaves are grouped
MOST_STEPS = 60


def levels_above(
    runner: Runner, component: Component, leaves: Indices, alpha: float
) -> list[Indices]:
    """Return nested partitions of a component from coarse to fine, short of the leaves."""
    method, subject = component.method, component.subject
    top = 2 * float(merge_values(method, leaves)[2].max(initial=0)) if leaves.max() > 1 else 0
    if not 0 < top < math.inf:
        return []
    (found,) = runner.map("groups", subject, group_leaves, [(leaves, top)])
    (weighed,) = runner.map("leaves", subject, weigh_split, [(leaves, np.zeros_like(leaves), 0.0)])
    envelope = Envelope(method, top / STEP**MOST_STEPS, top)
    envelope.add(unpacked(found))
    landscape, valleys = Landscape(envelope), bool(Evidence(*weighed.numbers.tolist()).valleys)
    nesting, last = Nesting(runner, subject, landscape, alpha), len(envelope.pieces) - 1
    nesting.add(last, valleys=valleys)
    for candidate in landscape.candidates():
        for piece in candidate.piece, *candidate.variants:
            if piece != last:
                nesting.add(piece, valleys=valleys)
    levels = [leaves]
    for piece in reversed(nesting.levels[:-1]):
        levels.insert(0, gap_free(majority(levels[0], landscape.partitions[piece]).take(levels[0])))
    return levels[:-1]


def group_leaves(context: Context[Method], leaves: Indices, top: float) -> TaskResult:
    """Return the best partitions that keep the leaves whole, from a resolution downwards."""
    method, annealer = context.subject, annealer_for(context)
    problem = annealer.contracted(Problem.of(method, 1.0), leaves)
    found, groups = {}, singletons(problem.n)
    for step in range(MOST_STEPS):
        scaled = problem.scaled(top / STEP**step)
        if step:
            groups = gap_free(
                scaled.best([annealer.run(scaled, SHORT, start) for start in (groups, None)])
            )
        found[groups.tobytes()] = groups
        if not groups.any():
            break
    partitions = [groups.take(leaves) for groups in found.values()]
    bounds = np.array([top / STEP**MOST_STEPS, top])
    return winners(
        context, bounds, [Summarised(labels, method.summary(labels)) for labels in partitions]
    )
