"""Partitions, in the forms that users pass them."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ..kernels.arrays import Indices, Integers
from ..model.labels import renumbered
from .host import Host
from .nodes import (
    is_by_name,
    is_collection,
    is_missing,
    is_series,
    node_order,
    positions,
    read_values,
)


def read_partition(host: Host, partition: Any, name: str) -> tuple[Indices, list[Any]]:
    """Return gap-free labels, and what the user calls each community.

    A community of a list of sets is called by its position; any other by its label.
    """
    items = unwrapped(host.flattened(partition), name)
    if isinstance(items, np.ndarray) and items.shape == (len(host.nodes),):
        return _numbered(items, name)
    if not is_by_name(host, items) and all(map(is_collection, set(map(type, items)))):
        places, labels = _members(host, items, name)
        return _numbered(labels[node_order(host, places, name)], name)
    return _numbered(read_values(host, items, name, "labels"), name)


def unwrapped(partition: Any, name: str) -> Any:
    """Return a mapping, a Series, an array of labels or a list."""
    if isinstance(partition, Mapping) or is_series(partition):
        return partition
    partition = getattr(partition, "membership", partition)
    if isinstance(partition, str | bytes) or not isinstance(partition, Iterable):
        raise TypeError(
            f"{name} must be a list of sets of nodes, a label for each node, or a mapping from "
            f"node to label, not {type(partition).__name__}"
        )
    if isinstance(partition, np.ndarray) and partition.dtype.kind in "biu" and partition.ndim == 1:
        return partition
    return list(partition)


def _members(host: Host, communities: Any, name: str) -> tuple[Integers, Integers]:
    """Return the position of every member of some communities, and its community's number."""
    members = [list(community) for community in communities]
    labels = np.repeat(np.arange(len(members)), [len(nodes) for nodes in members])
    return positions(host, [node for nodes in members for node in nodes], name), labels


def _numbered(labels: Any, name: str) -> tuple[Indices, list[Any]]:
    if isinstance(labels, np.ndarray):
        return renumbered(labels), np.unique(labels).tolist()
    number = {label: at for at, label in enumerate(dict.fromkeys(labels))}
    for label in filter(is_missing, number):
        raise ValueError(f"{name} misses a node: {label!r} is not a community's label")
    return np.fromiter(map(number.__getitem__, labels), np.uint32, len(labels)), list(number)
