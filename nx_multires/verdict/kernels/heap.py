"""A queue of nodes whose priorities can rise."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...kernels.arrays import NONE, Floats, Indices, Int
from ...kernels.compiler import inline, step


class Heap(NamedTuple):
    """A binary heap with the highest priority on top. Each array has room for every node."""

    nodes: Indices
    priorities: Floats
    slot: Indices  # of each node, or NONE
    length: NDArray[np.int64]


@inline
def put(heap: Heap, slot: Int, node: Int, priority: float) -> None:
    """Write a node into a slot."""
    heap.nodes[slot], heap.priorities[slot], heap.slot[node] = node, priority, slot


@inline
def raise_to(heap: Heap, node: Int, priority: float) -> None:
    """Add a node, or raise its priority."""
    slot = np.int64(heap.slot[node])
    if slot == NONE:
        slot = heap.length[0]
        heap.length[0] += 1
    while slot > 0:
        above = np.uint32((slot - 1) >> 1)
        if heap.priorities[above] >= priority:
            break
        put(heap, np.uint32(slot), heap.nodes[above], heap.priorities[above])
        slot = np.int64(above)
    put(heap, np.uint32(slot), node, priority)


@step
def pop(heap: Heap) -> Int:
    """Remove and return the node with the highest priority."""
    top = heap.nodes[0]
    heap.length[0] -= 1
    length, slot = heap.length[0], 0
    node, priority = heap.nodes[length], heap.priorities[length]
    while 2 * slot + 1 < length:
        below = 2 * slot + 1
        below += below + 1 < length and heap.priorities[below + 1] > heap.priorities[below]
        if heap.priorities[below] <= priority:
            break
        put(heap, slot, heap.nodes[below], heap.priorities[below])
        slot = below
    put(heap, slot, node, priority)
    heap.slot[top] = NONE
    return top


@step
def clear(heap: Heap) -> None:
    """Remove every node."""
    for node in heap.nodes[: heap.length[0]]:
        heap.slot[node] = NONE
    heap.length[0] = 0
