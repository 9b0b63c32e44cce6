"""An earlier partition, of a graph that has since gained or lost nodes."""

from collections.abc import Hashable, Mapping
from itertools import count
from numbers import Integral
from typing import Any

import numpy as np

from ..kernels.arrays import Indices
from ..model.labels import largest_first, pair_keys, renumbered
from .host import SHARED, Host, positions_by_name
from .igraph import vertex_names
from .nodes import is_collection, is_missing, is_series, listed
from .partitions import unwrapped


class Previous:
    """``labels`` has the earlier communities, and each new node alone."""

    def __init__(self, host: Host, previous: Any) -> None:
        nodes, labels = _pairs(host, previous)
        for label in filter(is_missing, set(labels)):
            raise ValueError(f"previous has {label!r}, which is not a community's label")
        for node, at in positions_by_name(nodes).items():
            if at == SHARED:
                raise ValueError(f"previous repeats node {node!r}")
        self._used = list(dict.fromkeys(labels))
        # The result names the nodes as the earlier partition did.
        by_name = not set(nodes).isdisjoint(host.names) or not nodes
        self._keys = host.names if by_name else host.nodes
        if len(set(self._keys)) < len(self._keys):
            raise ValueError("the graph's nodes must have different names")
        number = {label: at for at, label in enumerate(self._used)}
        earlier = dict(zip(nodes, map(number.__getitem__, labels), strict=True))
        self._earlier = np.array([earlier.get(key, -1) for key in self._keys], np.int64)
        if nodes and len(self._keys) and self._earlier.max() < 0:
            raise ValueError(f"previous names no node of the graph; its first is {nodes[0]!r}")
        alone = len(self._used) + np.arange(len(self._keys))
        self.labels = renumbered(np.where(self._earlier < 0, alone, self._earlier))

    def carried_to(self, labels: Indices) -> dict[Hashable, Hashable]:
        """Return each node's label. A community takes that of the one it mostly was, or holds."""
        old = self._earlier >= 0
        membership, earlier = largest_first(labels), self._earlier[old].astype(np.uint32)
        keys, shared = np.unique(
            pair_keys(membership[old].astype(np.uint32), earlier), return_counts=True
        )
        now, then = keys >> 32, keys & 0xFFFFFFFF
        goes_on = 2 * shared >= np.minimum(
            np.bincount(membership[old])[now], np.bincount(earlier)[then]
        )
        called: dict[int, Hashable] = {}
        taken = set()
        for pair in np.argsort(-shared, kind="stable").tolist():
            if goes_on[pair] and now[pair] not in called and then[pair] not in taken:
                called[int(now[pair])] = self._used[then[pair]]
                taken.add(then[pair])
        used = set(self._used)
        numbers: list[Any] = [label for label in used if isinstance(label, Integral)]
        first = int(max(numbers, default=-1)) + 1
        unused = (number for number in count(first) if number not in used)
        for community in range(int(membership.max(initial=-1)) + 1):
            if community not in called:
                called[community] = next(unused)
        return dict(zip(self._keys, map(called.__getitem__, membership.tolist()), strict=True))


def _pairs(host: Host, previous: Any) -> tuple[list[Hashable], list[Hashable]]:
    """Return the nodes that a partition names, and their labels."""
    items = unwrapped(host.flattened(previous), "previous")
    known = set(host.names) | set(host.nodes)
    if isinstance(items, Mapping) or (is_series(items) and not known.isdisjoint(items.index)):
        return host.keys(items.keys()), listed(items)
    labels = items.tolist() if hasattr(items, "tolist") else items
    if all(map(is_collection, set(map(type, labels)))):
        members = [host.keys(community) for community in labels]
        return [node for nodes in members for node in nodes], [
            at for at, nodes in enumerate(members) for _ in nodes
        ]
    if hasattr(type(previous), "graph") and not isinstance(
        names := vertex_names(previous.graph), range
    ):
        return list(names[: len(labels)]), labels  # a clustering of igraph's
    if len(labels) == len(host.nodes):
        return list(host.names), labels
    if list(host.nodes) != list(range(len(host.nodes))):
        raise ValueError(
            f"previous has {len(labels)} labels, but the graph has {len(host.nodes)} nodes; "
            "pass a mapping from node to label"
        )
    return list(range(len(labels))), labels
