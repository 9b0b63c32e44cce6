"""What every saved result holds: how its graph was read, and partitions of it."""

from typing import Any

import numpy as np

from .. import checks
from ..execution import archive
from ..execution.archive import Arrays, PathLike
from ..kernels.arrays import Indices
from ..model.methods import METHODS
from ..model.null_models import NULL_MODELS
from .scored_graph import ScoredGraph


def save(
    path: PathLike, kind: str, graph: ScoredGraph, header: dict[str, Any], arrays: Arrays
) -> None:
    """Write a result, with what it takes to read its graph again and to recognise it."""
    host, method = graph
    header = {
        "method": method.name,
        "null_model": method.null_model,
        "graph": method.network.identity(),
        **header,
    }
    arrays = dict(arrays)
    if isinstance(host.weight, np.ndarray):
        arrays["weight"] = host.weight
    elif isinstance(host.weight, str | int | None):
        header["weight"] = host.weight
    if method.network.sides is not None:
        arrays["sides"] = method.network.sides
    archive.write(path, kind, header, arrays)


class SavedResult:
    """A file that has been opened, with its graph read as it was when the file was made."""

    def __init__(self, path: PathLike, kind: str, G: Any, weight: Any) -> None:
        self._path = path
        self.header, self.arrays = archive.read(path, kind)
        with archive.parsing(path, kind):
            self._identity = archive.stored_identity(self.header)
            checks.choice("method", self.header["method"], METHODS)
            checks.choice("null_model", self.header["null_model"], NULL_MODELS)
        if weight is not ...:
            self.graph = self._graph(G, weight)
            return
        try:
            self.graph = self._graph(
                G, self.arrays.get("weight", self.header.get("weight", "weight"))
            )
        except (TypeError, ValueError) as refusal:
            try:  # Another host may hold the same weights in its usual place.
                self.graph = self._graph(G, "weight")
            except (TypeError, ValueError):
                raise refusal from None

    def _graph(self, G: Any, weight: Any) -> ScoredGraph:
        header, sides = self.header, self.arrays.get("sides")
        try:
            graph = ScoredGraph.of(G, weight, header["method"], header["null_model"], sides)
        except ValueError as error:
            raise ValueError(
                f"{self._path} was made for another graph or other weights: {error}"
            ) from error
        archive.check_identity(self._path, self._identity, graph.method.network.identity())
        return graph

    def partitions(self, name: str, count: int) -> list[Indices]:
        """Return the rows of an array of ``count`` gap-free partitions."""
        labels, nodes = self.arrays[name], self.graph.method.network.n
        if labels.shape != (count, nodes):
            raise ValueError(f"{name} has the shape {labels.shape}, not {(count, nodes)}")
        archive.check_labels(labels, nodes)
        rows = list(labels.astype(np.uint32))
        if not all(np.bincount(row).all() for row in rows):
            raise ValueError(f"{name} skips a community")
        return rows
