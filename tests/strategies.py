"""Small graphs with loops, parallel edges, isolated nodes, direction and signs."""

from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

import nx_multires as mr

from . import oracles
from .graphs import Edges

POSITIVE = [1, 1, 1, 2, 3, 0.5, 0.0625, 40]
RESOLUTIONS = st.sampled_from([0, 0.2, 0.5, 0.9, 1, 1.3, 2, 3.5, 8])
ZOOMS = st.sampled_from([0.02, 0.1, 0.3, 0.6, 1, 1.5, 3, 8])
seeds = st.integers(0, 2**32)


@st.composite
def graphs(draw, directed=None, signed=None, sides=None, n=None):
    n = len(sides) if sides else n or draw(st.sampled_from([1, 2, 3, 4, 5, 6, 7, 7, 8, 8, 8]))
    signed = draw(st.booleans()) if signed is None else signed
    possible = [(u, v) for u in range(n) for v in range(n) if not sides or sides[u] != sides[v]]
    m = draw(st.integers(0, 3 * n))
    pairs = draw(st.lists(st.sampled_from(possible), min_size=m, max_size=m))
    values = draw(st.sampled_from([[1], POSITIVE])) + [-1, -1, -3, -0.25] * signed
    weights = draw(st.lists(st.sampled_from(values), min_size=m, max_size=m))
    return Edges(n, pairs, weights, draw(st.booleans()) if directed is None else directed)


def labels(n):
    return st.lists(st.integers(0, n - 1), min_size=n, max_size=n)


class Case(NamedTuple):
    """A graph with one objective."""

    edges: Edges
    method: str
    value: float
    null_model: str = "configuration"
    sides: list | None = None

    def graph(self):
        graph = self.edges.igraph()
        if self.sides:
            graph.vs["type"] = self.sides
        return graph

    def matrix(self, value=None, sizes=None):
        W, value = self.edges.dense(), self.value if value is None else value
        if self.method == "afg":
            return oracles.afg_matrix(W, value)
        return oracles.rb_matrix(W, value, self.null_model, self.sides, sizes)

    def _call(self, name, *args, **options):
        options |= {"null_model": self.null_model} if self.method == "rb" else {}
        return getattr(mr, f"{self.method}_{name}")(
            self.graph(), *args, "weight", self.value, **options
        )

    def communities(self, **options):
        return self._call("communities", **options).membership

    def quality(self, communities):
        return self._call("quality", communities)


@st.composite
def cases(draw):
    kind = draw(
        st.sampled_from(
            ["configuration", "erdos_renyi", "constant", "bipartite", "asymmetric", "afg", "afg"]
        )
    )
    if kind == "bipartite":
        sides = [False, True, *draw(st.lists(st.booleans(), max_size=6))]
        return Case(draw(graphs(False, False, sides)), "rb", draw(RESOLUTIONS), kind, sides)
    edges = draw(graphs())
    if kind != "afg":
        return Case(edges, "rb", draw(RESOLUTIONS), kind)
    mean, zoom = np.maximum(edges.dense(), 0).sum() / edges.n, draw(ZOOMS)
    return Case(edges, "afg", mean * (zoom - 1) if mean else zoom)
