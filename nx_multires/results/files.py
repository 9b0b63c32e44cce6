"""What every saved result holds: how its graph was read, and values for the graph's nodes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import checks
from ..execution import archive
from ..execution.archive import Arrays, PathLike
from ..hosts.adapters import host_of
from ..hosts.host import Host
from ..kernels.arrays import Indices, Integers
from ..model.methods import METHODS
from ..model.null_models import NULL_MODELS
from .scored_graph import ScoredGraph
from .stored_names import as_text, order_of


def save(
    path: PathLike,
    kind: str,
    graph: ScoredGraph,
    header: dict[str, Any],
    arrays: Arrays,
    by_node: Arrays,
) -> None:
    """Write a result, with what it takes to read its graph again and to recognise it.

    The last axis of the arrays in ``by_node`` runs over the nodes.
    """
    host, method, order = graph
    header = {
        "method": method.name,
        "null_model": method.null_model,
        "graph": graph.identity(),
        **header,
    }
    if not isinstance(host.names, range) and (names := as_text(host.names)):
        header["names"] = names if order is None else [names[node] for node in order.tolist()]
    if method.network.sides is not None:
        by_node = by_node | {"sides": method.network.sides}
    arrays = arrays | {
        name: values if order is None else values[..., order] for name, values in by_node.items()
    }
    if isinstance(host.weight, np.ndarray):
        arrays["weight"] = host.weight
    elif isinstance(host.weight, str | int | None):
        header["weight"] = host.weight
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
            self._names = list(map(str, self.header.get("names", [])))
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
        """Match the nodes by name or by position, whichever gives the stored edges."""
        try:
            host = host_of(G, weight)
        except ValueError as error:
            raise self._mismatch(error) from error
        stored = self._names or list(map(str, range(len(host.nodes))))
        if (order := order_of(stored, host.names)) is None:
            return self._matched(host, None)
        # A symmetric graph can fit both ways. Names come first if both sides have them.
        named = self._names and not isinstance(host.names, range)
        try:
            return self._matched(host, order if named else None)
        except ValueError as refusal:
            try:
                return self._matched(host, None if named else order)
            except ValueError:
                raise refusal from None

    def _matched(self, host: Host, order: Integers | None) -> ScoredGraph:
        header, sides = self.header, self.arrays.get("sides")
        try:
            sides = sides if sides is None else _in_order(sides, order)
            graph = ScoredGraph.on(host, header["method"], header["null_model"], sides)
        except (IndexError, ValueError) as error:
            raise self._mismatch(error) from error
        graph = graph._replace(order=order)
        archive.check_identity(self._path, self._identity, graph.identity())
        return graph

    def _mismatch(self, cause: Exception) -> ValueError:
        return ValueError(f"{self._path} was made for another graph or other weights: {cause}")

    def by_node(self, name: str, count: int) -> NDArray[Any]:
        """Return an array of ``count`` rows, with its columns in the graph's node order."""
        values, shape = self.arrays[name], (count, self.graph.method.network.n)
        if values.shape != shape:
            raise ValueError(f"{name} has the shape {values.shape}, not {shape}")
        return _in_order(values, self.graph.order)

    def partitions(self, name: str, count: int) -> list[Indices]:
        """Return the rows of an array of ``count`` gap-free partitions."""
        labels = self.by_node(name, count)
        archive.check_labels(labels, labels.shape[1])
        rows = list(labels.astype(np.uint32, order="C"))
        if not all(np.bincount(row).all() for row in rows):
            raise ValueError(f"{name} skips a community")
        return rows


def _in_order(stored: NDArray[Any], order: Integers | None) -> NDArray[Any]:
    return stored if order is None else stored[..., np.argsort(order)]
