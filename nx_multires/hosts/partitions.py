"""Partitions and sets of nodes, in the forms that users pass them."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernels.arrays import Indices
from ..model.labels import renumbered
from .host import Host


def read_partition(host: Host, partition: Any, name: str) -> tuple[Indices, list[Any]]:
    """Return gap-free labels, and what the user calls each community.

    A community of a list of sets is called by its position; any other by its label.
    """
    partition = getattr(partition, "membership", partition)
    if _is_mapping(host, partition):
        nodes, labels = (
            [node for node, _ in partition.items()],
            [label for _, label in partition.items()],
        )
        return _by_node(host, nodes, labels, name)
    if isinstance(partition, str | bytes) or not isinstance(partition, Iterable):
        raise TypeError(
            f"{name} must be a list of sets of nodes, a label for each node, or a mapping from "
            f"node to label, not {type(partition).__name__}"
        )
    items: Any = partition
    if not (isinstance(items, np.ndarray) and items.ndim == 1 and items.dtype.kind in "biu"):
        items = list(items)
        kinds = set(map(type, items))
        if all(issubclass(kind, Iterable) and not issubclass(kind, str | bytes) for kind in kinds):
            members = [list(community) for community in items]
            positions = np.repeat(np.arange(len(members)), [len(nodes) for nodes in members])
            return _by_node(host, [node for nodes in members for node in nodes], positions, name)
    if len(items) != len(host.nodes):
        raise ValueError(
            f"{name} has {len(items)} labels, but the graph has {len(host.nodes)} nodes"
        )
    return _numbered(items, name)


def read_nodes(host: Host, nodes: Any, name: str) -> NDArray[np.bool_]:
    """Return a mask from a collection of nodes, or from one boolean for each node."""
    if isinstance(nodes, str | bytes) or not isinstance(nodes, Iterable):
        raise TypeError(f"{name} must be a collection of nodes, not {nodes!r}")
    items = list(nodes)
    if len(items) == len(host.nodes) and set(map(type, items)) <= {bool, np.bool_}:
        return np.array(items, bool)
    mask = np.zeros(len(host.nodes), bool)
    mask[_positions(host, items, name)] = True
    return mask


def _is_mapping(host: Host, partition: Any) -> bool:
    """Whether it maps nodes to labels. A pandas Series with another index is a sequence."""
    if isinstance(partition, Mapping):
        return True
    return hasattr(partition, "items") and all(node in host.index for node, _ in partition.items())


def _positions(host: Host, nodes: list[Hashable], name: str) -> NDArray[np.int64]:
    try:
        return np.fromiter(map(host.index.__getitem__, nodes), np.int64, len(nodes))
    except KeyError as error:
        raise ValueError(
            f"{name} names {error.args[0]!r}, which is not a node of the graph"
        ) from None


def _by_node(
    host: Host, nodes: list[Hashable], labels: Any, name: str
) -> tuple[Indices, list[Any]]:
    positions = _positions(host, nodes, name)
    times = np.bincount(positions, minlength=len(host.nodes))
    for fault, wrong in (("repeats", times > 1), ("misses", times == 0)):
        if wrong.any():
            raise ValueError(
                f"{name} {fault} node {host.nodes[int(wrong.argmax())]!r}; "
                "a partition holds every node exactly once"
            )
    numbers, called = _numbered(labels, name)
    ordered = np.empty_like(numbers)
    ordered[positions] = numbers
    return ordered, called


def _numbered(labels: Any, name: str) -> tuple[Indices, list[Any]]:
    if isinstance(labels, np.ndarray):
        return renumbered(labels), np.unique(labels).tolist()
    number = {label: at for at, label in enumerate(dict.fromkeys(labels))}
    for label in number:
        same = label == label  # NaN, NaT and pandas' NA do not equal themselves.
        if label is None or not (same is True or same is np.True_):
            raise ValueError(f"{name} misses a node: {label!r} is not a community's label")
    return np.fromiter(map(number.__getitem__, labels), np.uint32, len(labels)), list(number)
