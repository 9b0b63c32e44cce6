"""The communities that have no real split: found by splitting parts until none splits."""

import math
from typing import NamedTuple

import numpy as np

from ..execution.archive import narrowed
from ..execution.runner import Runner
from ..execution.seeds import derive
from ..execution.tasks import Context, TaskResult
from ..kernels.arrays import Floats, Indices, Integers
from ..model.labels import components, majority, members_of
from ..model.methods import Method
from ..sweeps.components import Component
from ..sweeps.stages import WHOLE, Plan, survey
from ..verdict.ladder import Ladder
from .placement import placed
from .splitting import Rules, split

TOP_SHARE = 0.25  # a component with less of the nodes is one of many, like any other part
SWEEP_LOOKS = 2  # a sweep is a component's second chance
TASK_NODES = 2_000  # small parts are bundled, so that a task outweighs the cost of starting it


class Part(NamedTuple):
    """Some nodes in rising order, and the p-value of the split that made them a community."""

    nodes: Integers
    p_value: float  # NaN for a component

    def children(self, labels: Indices, p_values: Floats) -> list["Part"]:
        """Return the parts that a split makes."""
        members = members_of(labels)
        return [
            Part(self.nodes[nodes], p_value)
            for nodes, p_value in zip(members, p_values, strict=True)
        ]


def find_leaves(
    runner: Runner, judged: list[Component], rules: Rules, plan: Plan
) -> tuple[Indices, Floats]:
    """Return the leaves, with each node moved to the one that it fits, and their p-values."""
    network = runner.payload[WHOLE].network
    tops = [Part(nodes, math.nan) for nodes in members_of(components(network.links))]
    leaves, parts = _generation(runner, tops, rules, 1)
    by_first_node = {int(component.nodes[0]): component for component in judged}
    unsplit, leaves = leaves, []
    for part in unsplit:
        component = (
            by_first_node.get(int(part.nodes[0]))
            if len(part.nodes) >= TOP_SHARE * network.n
            else None
        )
        if component and (children := _finest_scale(runner, component, rules, plan)):
            parts += children
        else:
            leaves.append(part)
    generation = 1
    while parts:
        generation += 1
        finished, parts = _generation(runner, parts, rules, generation)
        leaves += finished
    labels = np.empty(network.n, np.uint32)
    for number, leaf in enumerate(leaves):
        labels[leaf.nodes] = number
    final = placed(network, labels, rules.min_size)
    return final, np.array([leaf.p_value for leaf in leaves]).take(majority(final, labels))


def _generation(
    runner: Runner, parts: list[Part], rules: Rules, number: int
) -> tuple[list[Part], list[Part]]:
    """Try to split some parts. Return those that stay whole, and the children of the others."""
    whole = [part for part in parts if len(part.nodes) < 2 * rules.min_size]
    bundles: list[list[Part]] = []
    room = 0
    for part in sorted(parts, key=lambda part: -len(part.nodes))[: len(parts) - len(whole)]:
        if room <= 0:
            bundles.append([])
            room = TASK_NODES
        bundles[-1].append(part)
        room -= len(part.nodes)
    jobs = [
        (
            *rules,
            number == 1,
            np.concatenate([part.nodes for part in bundle]),
            np.array([len(part.nodes) for part in bundle]),
        )
        for bundle in bundles
    ]
    children = []
    for bundle, result in zip(
        bundles, runner.map(f"generation {number}", WHOLE, split_parts, jobs), strict=True
    ):
        first = 0
        for part in bundle:
            own = slice(first, first + len(part.nodes))
            first = own.stop
            if (labels := result.labels[own]).any():
                children += part.children(labels, result.numbers[own][: int(labels.max()) + 1])
            else:
                whole.append(part)
    return whole, children


def split_parts(
    context: Context[Method],
    alpha: float,
    min_size: int,
    schedule: Floats,
    top: bool,
    nodes: Integers,
    sizes: Integers,
) -> TaskResult:
    """Split some parts, whose nodes lie end to end. So do their children's p-values, padded."""
    method, rules = context.subject, Rules(alpha, min_size, schedule)
    bundle = method.network if sizes[0] == method.network.n else method.network.subnetwork(nodes)
    labels, p_values = np.empty(len(nodes), np.uint32), np.zeros(len(nodes))
    for number, (end, size) in enumerate(zip(sizes.cumsum(), sizes, strict=True)):
        own = slice(end - size, end)
        network = bundle if len(sizes) == 1 else bundle.subnetwork(own)
        found = split(
            context._replace(subject=method.on(network), seed=derive(context.seed, number)),
            rules,
            top=top and size >= TOP_SHARE * method.network.n,
        )
        labels[own], p_values[own][: len(found.p_values)] = found
    return TaskResult(narrowed(labels), p_values)


def _finest_scale(runner: Runner, component: Component, rules: Rules, plan: Plan) -> list[Part]:
    """Split a component by a sweep, which alone shows how long a partition lasts."""
    envelope = survey(runner, component.subject, plan)
    findings = Ladder(runner, component.subject, envelope, rules.alpha, SWEEP_LOOKS).findings()
    for scale in reversed([finding for finding in findings if finding.reason is None]):
        labels = placed(component.method.network, scale.labels, rules.min_size)
        if labels.any():
            return Part(component.nodes, math.nan).children(
                labels, np.full(int(labels.max()) + 1, scale.p_value)
            )
    return []
