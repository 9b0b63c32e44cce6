"""A tree of communities, drawn."""

from typing import Any

import numpy as np

from ..extras import require
from ..kernels.arrays import Integers
from ..verdict.boundaries import LEAST_SIZE

MOST_LEAVES = 60  # that have room for their sizes


def draw_tree(parent: Integers, depth: Integers, size: Integers, ax: Any) -> Any:
    """Draw the leaves evenly spaced, so that small ones show. Of very many, only the largest."""
    children: list[list[int]] = [[] for _ in parent]
    all_leaves = np.setdiff1d(np.arange(len(parent)), parent)
    largest = all_leaves[np.argsort(-size[all_leaves], kind="stable")[:MOST_LEAVES]]
    drawn = set(largest[size[largest] >= LEAST_SIZE].tolist())
    for community in reversed(range(1, len(parent))):
        if community in drawn or children[community]:
            children[parent[community]].insert(0, community)
    order, stack = [], [0]
    while stack:
        order.append(stack.pop())
        stack += reversed(children[order[-1]])
    leaves = [community for community in order if not children[community]]
    x, branch = np.zeros(len(parent)), np.zeros(len(parent), int)
    x[leaves], branch[children[0]] = np.arange(len(leaves)), np.arange(len(children[0]))
    for community in reversed(order):
        if below := children[community]:
            x[community] = (x[below[0]] + x[below[-1]]) / 2
    for community in order:
        if community:
            branch[children[community]] = branch[community]

    elbows = [
        [
            (x[parent[c]], depth[c] - 1),
            (x[parent[c]], depth[c] - 0.5),
            (x[c], depth[c] - 0.5),
            (x[c], depth[c]),
        ]
        for c in order[1:]
    ]
    ax.add_collection(
        require("matplotlib.collections").LineCollection(
            elbows, colors="0.6", linewidths=0.8, zorder=1
        )
    )
    colours = ["0.4", *(f"C{branch[community] % 10}" for community in order[1:])]
    areas = 6 + 500 * size[order] / max(size[0], 1)
    ax.scatter(x[order], depth[order], areas, colours, linewidths=0, zorder=2, clip_on=False)
    ax.set_xticks(x[leaves], size[leaves], rotation=90 * (len(leaves) > 20), fontsize=8)
    label = "nodes in each leaf"
    if hidden := len(all_leaves) - len(leaves):
        label += f"; {hidden:,} smaller leaves are not drawn"
    ax.set(
        xlabel=label, ylabel="depth", yticks=range(depth.max() + 1), ylim=(depth.max() + 0.3, -0.3)
    )
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    return ax
