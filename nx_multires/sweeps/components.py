"""Sweeps of a network's components, each alone, and of the whole that they make."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..execution.runner import Runner
from ..kernels.arrays import Integers
from ..model.labels import components, gap_free, members_of, singletons
from ..model.layers import Sliced
from ..model.methods import Method
from .envelope import Envelope, Summarised, middle, piece_at
from .stages import WHOLE, Plan, survey

LEAST_JUDGED = 6  # nodes in a component that is swept alone
ALWAYS_JUDGED = 100  # below this, it also needs the square root of the largest one's nodes
SMALL = "small components"  # in a payload, the name of all the others together
MOST_SHOWN = 200  # breakpoints of the lesser components that the whole shows


class Component(NamedTuple):
    """Some nodes with no link to the others, and the method on them alone."""

    subject: str
    nodes: Integers
    method: Method


class Components:
    """``judged`` holds the components that are large enough for a verdict, the largest first."""

    def __init__(self, method: Method) -> None:
        network = method.network
        self.method, self.labels = method, np.zeros(network.n, np.uint32)
        if not isinstance(network, Sliced):  # Layers that part are no communities.
            self.labels = components(network.links)
        sizes = np.bincount(self.labels)
        self.judged, self._small = (
            [Component(WHOLE, np.arange(network.n), method)],
            list[Component](),
        )
        if len(sizes) == 1:
            return
        least = max(LEAST_JUDGED, min(math.sqrt(sizes.max(initial=0)), ALWAYS_JUDGED))
        large = np.flatnonzero(sizes >= least)
        members = members_of(self.labels) if len(large) else []
        self.judged = [
            self._component(f"component {number}", members[number])
            for number in large[np.argsort(-sizes[large], kind="stable")].tolist()
        ]
        small = np.flatnonzero(((sizes < least) & (sizes > 1)).take(self.labels))
        self._small = [self._component(SMALL, small)] if len(small) else []

    def _component(self, subject: str, nodes: Integers) -> Component:
        return Component(subject, nodes, self.method.on(self.method.network.subnetwork(nodes)))

    @property
    def payload(self) -> dict[str, Method]:
        """The methods that `sweeps` gives tasks on."""
        return {WHOLE: self.method} | {
            part.subject: part.method for part in self.judged + self._small
        }

    def sweeps(self, runner: Runner, plan: Plan) -> tuple[Envelope, list[Envelope]]:
        """Return the envelopes of the whole, and of each judged component."""
        own = [survey(runner, component.subject, plan) for component in self.judged]
        if own and own[0].method is self.method:
            return own[0], own
        if not (own and self.method.separable):
            return survey(runner, WHOLE, plan), own
        small = [survey(runner, component.subject, plan) for component in self._small]
        return self._joined(self.judged + self._small, own + small), own

    def _joined(self, parts: list[Component], envelopes: list[Envelope]) -> Envelope:
        """Put the components' best partitions side by side, which spares a sweep of the whole."""
        method = self.method
        ends = [
            [method.matching(part.method, value) for value in envelope.breakpoints]
            for part, envelope in zip(parts, envelopes, strict=True)
        ]
        lesser = np.quantile(
            np.concatenate(ends[1:] or ends), np.linspace(0, 1, MOST_SHOWN), method="nearest"
        )
        values = np.unique(np.append(ends[0], lesser)).tolist()
        partitions = []
        for value in (middle(method, *pair) for pair in pairwise(values)):
            labels = singletons(method.network.n)
            for part, envelope, own in zip(parts, envelopes, ends, strict=True):
                labels[part.nodes] = part.nodes[envelope.pieces[piece_at(own, value)].labels]
            labels = gap_free(labels)
            partitions.append(Summarised(labels, method.summary(labels)))
        whole = Envelope(method, values[0], values[-1])
        whole.add(partitions)
        return whole
