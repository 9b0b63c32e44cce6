"""Nodes, and a value for each node, in the forms that users pass them."""

import math
import sys
from collections.abc import Iterable, Mapping, Set
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import checks
from ..kernels.arrays import Floats, Mask
from .host import SHARED, Host


def is_series(values: Any) -> bool:
    """Whether this is a pandas Series."""
    return isinstance(values, getattr(sys.modules.get("pandas"), "Series", ()))


def is_collection(kind: type) -> bool:
    """Whether objects of this type hold items."""
    # igraph's VertexSeq can be indexed, and does not declare itself iterable.
    listable = issubclass(kind, Iterable) or hasattr(kind, "select")
    return listable and not issubclass(kind, str | bytes)


def positions(host: Host, nodes: Iterable[Any], name: str) -> NDArray[np.int64]:
    """Return where some nodes are. ``name`` is the argument that holds them."""
    keys = host.keys(nodes)
    try:
        found = np.fromiter(map(host.index.__getitem__, keys), np.int64, len(keys))
    except KeyError as error:
        raise ValueError(
            f"{name} names {error.args[0]!r}, which is not a node of the graph"
        ) from None
    except TypeError as error:
        raise TypeError(f"{name} holds something that cannot be a node: {error}") from None
    if (shared := found == SHARED).any():
        raise ValueError(
            f"{name} names {keys[shared.argmax()]!r}, which several nodes are called; "
            "make the names unique, or pass a value for each node in order"
        )
    return found


def is_by_name(host: Host, values: Any) -> bool:
    """Whether these are a mapping, or a Series with a node among its labels."""
    if is_series(values):
        return any(label in host.index for label in values.index)
    return isinstance(values, Mapping)


def named_positions(host: Host, values: Any, name: str) -> NDArray[np.int64] | None:
    """Return where the keys of a mapping or a Series are, or None to read it by position."""
    if not is_by_name(host, values):
        return None
    keys = list(values.keys())
    return None if keys == list(host.nodes) else positions(host, keys, name)


def listed(values: Any) -> list[Any]:
    """Return the values of a mapping, or the items of anything else."""
    return list(values.values() if isinstance(values, Mapping) else values)


def node_order(host: Host, places: NDArray[np.int64], name: str) -> NDArray[np.int64]:
    """Return the order that sorts some positions, which must hold every node once."""
    times = np.bincount(places, minlength=len(host.nodes))
    for fault, wrong in (("repeats", times > 1), ("misses", times == 0)):
        if wrong.any():
            raise ValueError(
                f"{name} {fault} node {host.nodes[int(wrong.argmax())]!r}; "
                "it must hold every node exactly once"
            )
    order = np.empty_like(places)
    order[places] = np.arange(len(places))
    return order


def read_values(host: Host, values: Any, name: str, noun: str = "values") -> list[Any]:
    """Return a value for each node in order, from an attribute's name or from the values."""
    if isinstance(values, str):
        found = host.attribute(values)
        if found and all(value is None for value in found):
            raise ValueError(f"{name} names the attribute {values!r}, which no node has")
        return found
    if isinstance(values, Set) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must hold a value for each node, not {type(values).__name__}")
    places, items = named_positions(host, values, name), listed(values)
    if places is not None:
        return [items[item] for item in node_order(host, places, name).tolist()]
    if len(items) != len(host.nodes):
        raise ValueError(
            f"{name} has {len(items)} {noun}, but the graph has {len(host.nodes)} nodes"
        )
    return items


def is_missing(value: Any) -> bool:
    """Whether a value is None, or NaN, NaT or pandas' NA, which do not equal themselves."""
    same = value == value
    return value is None or not (same is True or same is np.True_)


def read_nodes(host: Host, nodes: Any, name: str) -> Mask:
    """Return a mask from a collection of nodes, or from marks that are true or false."""
    if not is_collection(type(nodes)):
        raise TypeError(f"{name} must be a collection of nodes, not {nodes!r}")
    if isinstance(nodes, Set):  # NetworkX's views of nodes are mappings too.
        nodes = list(nodes)
    elif isinstance(nodes, np.ndarray):
        nodes = host.flattened(nodes)
    items, mask = listed(nodes), np.zeros(len(host.nodes), bool)
    truths = [isinstance(item, bool | np.bool_) for item in items]
    bits = all(isinstance(item, Real) and float(item) in (0, 1) for item in items)
    keyed = isinstance(nodes, Mapping)
    if items and (all(truths) or (bits and len(items) == len(mask) and (keyed or len(mask) > 2))):
        places = named_positions(host, nodes, name)
        if places is None:
            return np.array(read_values(host, items, name, "marks"), bool)
        mask[places[np.array(items, bool)]] = True
    elif any(truths) or (keyed and bits and not all(items)):
        raise ValueError(f"{name} must be a collection of nodes, or mark each True or False")
    else:
        mask[positions(host, nodes if keyed else items, name)] = True
    return mask


def read_sizes(host: Host, sizes: Any) -> Floats:
    """Return each node's size. One that lacks the attribute has size 1."""
    values = read_values(host, sizes, "node_size")
    if isinstance(sizes, str):
        values = [1 if value is None else value for value in values]
    array = np.asarray(values)
    if array.ndim == 1 and array.dtype.kind in "biuf" and ((array >= 0) & np.isfinite(array)).all():
        return array.astype(float)
    pairs = zip(host.nodes, values, strict=True)
    return np.array(
        [checks.within(f"the size of node {node!r}", value, 0, math.inf) for node, value in pairs]
    )
