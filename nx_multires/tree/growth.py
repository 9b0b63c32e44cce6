"""The whole tree: its leaves first, and then the levels above them."""

import math
from typing import NamedTuple

import numpy as np

from ..execution.runner import Runner
from ..execution.tasks import Context, TaskResult
from ..kernels.arrays import Floats, Indices, Integers
from ..model.labels import components, gap_free, largest_first, renumbered
from ..model.methods import Method
from ..sweeps.components import Component
from ..sweeps.stages import WHOLE, Plan
from ..verdict.boundaries import Boundaries
from ..verdict.components import components_p_value
from ..verdict.evidence import single_p_values
from ..verdict.tasks import NO_LABELS
from .groups import levels_above
from .leaves import find_leaves
from .splitting import Rules, may_stand_alone


class Tree(NamedTuple):
    """Communities by number. The root is 0, and a parent comes before its children."""

    parent: Integers  # -1 for the root
    p_values: Floats
    leaves: Indices  # by node


def grow(
    runner: Runner, judged: list[Component], rules: Rules, plan: Plan, *, groups: bool
) -> Tree:
    """Return the tree of a runner's whole network, or without ``groups`` only its leaves."""
    network = runner.payload[WHOLE].network
    if network.n == 0:
        return _nested([], np.empty(0))
    parts = components(network.links)
    leaves, p_values = find_leaves(runner, judged, rules, plan)
    together = components_p_value(runner, parts)
    together = 1.0 if together is None else together
    apart = together
    if parts.any():
        (alone,) = runner.map(
            "components alone", WHOLE, weigh_components, [(parts, rules.min_size)]
        )
        apart = min(together, float(alone.numbers[0]))
    real = p_values[p_values <= rules.alpha]
    if apart > rules.alpha and not len(real):
        return _nested([], np.full(network.n, np.nan))
    # Where anything parts, so do components: nothing joins them.
    p_values[np.isnan(p_values)] = apart if apart <= rules.alpha else real.max()

    levels = [parts] if together <= rules.alpha else []
    above = [
        (
            component.nodes,
            levels_above(runner, component, gap_free(leaves[component.nodes]), rules.alpha),
        )
        for component in judged
        if groups
    ]
    for depth in range(max((len(own) for _, own in above), default=0)):
        keys = leaves.astype(np.int64) + network.n  # Beyond a component's levels, its leaves.
        for nodes, own in above:
            if depth < len(own):
                keys[nodes] = nodes[own[depth]]  # The component's nodes serve as unused numbers.
        levels.append(renumbered(keys))
    return _nested([*levels, leaves], p_values.take(leaves))


def weigh_components(context: Context[Method], parts: Indices, min_size: int) -> TaskResult:
    """Return the least p-value of a component against the rest."""
    boundaries = Boundaries(context.subject.network, parts, np.zeros_like(parts), context.signal)
    p_values = single_p_values(
        boundaries, may_stand_alone(boundaries, boundaries.split_off, min_size), 2, math.inf
    )
    return TaskResult(NO_LABELS, np.array([p_values.min(initial=1)]))


def _nested(levels: list[Indices], p_by_node: Floats) -> Tree:
    """Number the communities of nested levels, each once, the largest first among siblings.

    A group's boundary is made of its leaves', so it takes the largest of their p-values.
    """
    parent, p_values, current = [-1], [math.nan], np.zeros(len(p_by_node), np.uint32)
    for level in levels:
        labels = largest_first(level)
        own_parent, own_p = np.zeros(labels.max() + 1, np.uint32), np.zeros(labels.max() + 1)
        own_parent[labels] = current
        np.maximum.at(own_p, labels, p_by_node)
        new = np.flatnonzero(np.bincount(own_parent).take(own_parent) > 1)
        numbers = own_parent.copy()
        numbers[new] = len(parent) + np.arange(len(new))
        parent, p_values = parent + own_parent[new].tolist(), p_values + own_p[new].tolist()
        current = numbers.take(labels)
    return Tree(np.array(parent), np.array(p_values), current)
