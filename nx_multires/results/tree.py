"""The result of the search for each community at its own scale."""

from typing import Any

import numpy as np

from .. import checks
from ..execution import archive
from ..extras import require
from ..model.labels import gap_free, renumbered
from ..tree.growth import Tree
from . import files, plots
from .dendrogram import draw_tree
from .levels import Levels
from .partition import Native, Partition
from .scored_graph import ScoredGraph

SHOWN = 12  # sizes in a line of a repr


class CommunityTree(Levels, Partition[Native]):
    """Nested communities, whose leaves have no real split; see :func:`community_tree`.

    ``communities``, ``membership`` and ``n_communities`` are those of the leaves.

    Attributes
    ----------
    depth : int
        Of the deepest leaf. It is 0 for a graph without communities.
    """

    def __init__(self, graph: ScoredGraph, tree: Tree) -> None:
        super().__init__(graph, gap_free(tree.leaves), 1.0)
        self._tree, parents = tree, tree.parent.tolist()
        depths, sizes = [0], np.bincount(tree.leaves, minlength=len(parents)).tolist()
        for parent in parents[1:]:
            depths.append(depths[parent] + 1)
        for community in reversed(range(1, len(parents))):
            sizes[parents[community]] += sizes[community]
        self._depths, self._sizes, self.depth = np.array(depths), np.array(sizes), max(depths)

    def level(self, d: int) -> Partition[Native]:
        """Return the partition at a depth, from 1. A leaf above that depth stays whole."""
        d, ancestor = checks.count("d", d, least=0), np.arange(len(self._depths))
        for _ in range(d, self.depth):
            ancestor = np.where(self._depths[ancestor] > d, self._tree.parent[ancestor], ancestor)
        return Partition(self._graph, renumbered(ancestor.take(self._tree.leaves)), 1.0)

    def _levels(self) -> list[Partition[Any]]:
        return [self.level(d) for d in range(1, self.depth + 1)]

    def save(self, path: archive.PathLike) -> None:
        """Write the tree to one file, which holds no pickle."""
        arrays = {"parent": self._tree.parent, "p_values": self._tree.p_values}
        leaves = archive.narrowed(self._tree.leaves[None])
        files.save(path, "tree", self._graph, {}, arrays, {"leaves": leaves})

    @classmethod
    def load(cls, path: archive.PathLike, G: Any, *, weight: Any = ...) -> "CommunityTree[Any]":
        """Read the saved tree of ``G``, as :meth:`Profile.load` reads a profile."""
        saved = files.SavedResult(path, "tree", G, weight)
        with archive.parsing(path, "tree"):
            parent, p_values = saved.arrays["parent"], saved.arrays["p_values"].astype(float)
            (leaves,), count = saved.by_node("leaves", 1), len(parent)
            archive.check_labels(leaves, count)
            archive.check_labels(parent[1:], count)
            if (parent >= np.arange(count)).any() or not parent.shape == p_values.shape == (count,):
                raise ValueError("the communities do not form a tree")
            return cls(
                saved.graph, Tree(parent=parent, p_values=p_values, leaves=leaves.astype(np.uint32))
            )

    def to_pandas(self) -> Any:
        """Return a table with a row for each community, from the root, whose ``parent`` is -1.

        ``p_value`` is that of the split that made the community. ``leaf`` is its number in
        ``membership``, or -1 if it has children.
        """
        leaf = np.full(len(self._depths), -1)
        leaf[self._tree.leaves] = self._graph.numbered(self._labels)
        columns = {"parent": self._tree.parent, "depth": self._depths, "size": self._sizes}
        table = require("pandas").DataFrame(
            columns | {"p_value": self._tree.p_values, "leaf": leaf}
        )
        return table.rename_axis("community")

    def plot(self, ax: Any = None) -> Any:
        """Draw the tree, with each community's area by its size, and return the Matplotlib axes."""
        ax = plots.axes(ax, (8.0, 1.8 + 0.9 * self.depth))
        return draw_tree(self._tree.parent, self._depths, self._sizes, ax)

    def __repr__(self) -> str:
        if not self.depth:
            return "One community: no split is clearer than chance."
        lines = [f"{self.n_communities} communities, in a tree of depth {self.depth}"]
        for d in range(1, self.depth + 1):
            sizes = np.bincount(self.level(d).membership).tolist()
            listed = ", ".join(map(str, sizes[:SHOWN])) + f", ... {sizes[-1]}" * (
                len(sizes) > SHOWN
            )
            lines.append(f"depth {d}: {len(sizes)} of sizes {listed}")
        return "\n".join(lines)
