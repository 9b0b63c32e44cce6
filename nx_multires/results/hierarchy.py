"""How communities split from one scale to the next."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..extras import require

LABELLED_SHARE = 0.035  # a community with this share of the nodes has room for its number
MOST_DRAWN = 50  # communities in a row; more would be solid ink
FAINTEST_SHARE = 0.05  # an edge that brings less of its community is not drawn


def community_graph(memberships: Sequence[NDArray[np.int64]]) -> Any:
    """Return the graph whose edges join overlapping communities of successive partitions."""
    import networkx as nx

    graph = nx.DiGraph()
    for scale, membership in enumerate(memberships):
        for community, size in enumerate(np.bincount(membership).tolist()):
            graph.add_node((scale, community), scale=scale, size=size)
    for scale, (coarse, fine) in enumerate(pairwise(memberships)):
        keys, shared = np.unique(coarse * len(fine) + fine, return_counts=True)
        for key, weight in zip(keys.tolist(), shared.tolist(), strict=True):
            parent, child = divmod(key, len(fine))
            graph.add_edge((scale, parent), (scale + 1, child), weight=weight)
    return graph


def _layout(graph: Any, depth: int) -> tuple[dict[Any, float], dict[Any, int]]:
    """Return each community's position from 0 to 1, below its main parent, and its root."""
    size, x, root = dict(graph.nodes(data="size")), dict[Any, float](), dict[Any, int]()
    for scale in range(depth):
        parent = {
            node: max(graph.pred[node], key=lambda up: graph[up][node]["weight"], default=node)
            for node, level in graph.nodes(data="scale")
            if level == scale
        }
        row = sorted(parent, key=lambda node: (x.get(parent[node], 1), node))
        sizes = np.sqrt([size[node] for node in row])  # Each gets room by its disc's width.
        x.update(zip(row, (sizes.cumsum() - sizes / 2) / sizes.sum(), strict=True))
        root.update({node: root.get(parent[node], node[1]) for node in row})
    return x, root


def draw(graph: Any, names: list[str], ax: Any) -> Any:
    """Draw a row of discs for each scale. Area shows size, and colour the coarsest community."""
    ax.set(xticks=[], yticks=range(len(names)), yticklabels=names, xlim=(-0.03, 1.03))
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    if not names:
        ax.text(0.5, 0.5, "no scale", ha="center", va="center", transform=ax.transAxes)
        return ax
    total = sum(size for node, size in graph.nodes(data="size") if node[0] == 0)
    graph = graph.subgraph(node for node in graph if node[1] < MOST_DRAWN).copy()
    x, root = _layout(graph, len(names))
    share = {node: size / total for node, size in graph.nodes(data="size")}
    colours = require("matplotlib").color_sequences["tab10"]
    colour = {node: colours[root[node] % len(colours)] for node in graph}

    edges = [(up, down, weight / total) for up, down, weight in graph.edges(data="weight")]
    edges = [(up, down, flow) for up, down, flow in edges if flow >= FAINTEST_SHARE * share[down]]
    lines = require("matplotlib.collections").LineCollection(
        [[(x[up], up[0]), (x[down], down[0])] for up, down, _ in edges],
        colors=[(*colour[up], 0.7 * flow / share[down]) for up, down, flow in edges],
        linewidths=[0.3 + 10 * flow**0.5 for *_, flow in edges],
        zorder=1,
    )
    ax.add_collection(lines)
    nodes = list(graph)
    areas = [2 + 3500 * share[node] for node in nodes]
    ax.scatter(
        [x[node] for node in nodes],
        [node[0] for node in nodes],
        areas,
        color=[colour[node] for node in nodes],
        edgecolors="white",
        linewidths=[min(0.6, area / 60) for area in areas],
        zorder=2,
        clip_on=False,
    )
    for node in nodes:
        if share[node] >= LABELLED_SHARE:
            ax.text(x[node], node[0], node[1], color="white", fontsize=7, ha="center", va="center")
    ax.set_ylim(len(names) - 0.6, -0.5)
    return ax
