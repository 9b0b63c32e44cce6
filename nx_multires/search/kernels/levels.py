"""The stack of levels that a cycle builds."""

import numpy as np

from ...kernels.arrays import Indices, Int
from ...kernels.compiler import inline, part_of, step
from .records import Level, Masses, Potts, Scene, Stack
from .totals import rows_of


@inline
def level_at(finest: Level, stack: Stack, depth: Int) -> tuple[Level, Indices, Indices]:
    """Return a level, its labels and its groups."""
    first, last = stack.node_start[depth], stack.node_start[depth + 1] - 1
    links, rows, room = stack.link_start[depth], stack.row_start[depth], stack.levels
    masses = Masses(
        room.masses.values[rows:],
        part_of(room.masses.first, first, last + 1)[0],
        part_of(room.masses.place, rows, len(room.masses.values))[0],
    )
    level = Level(
        room.indptr[first : last + 1],
        room.indices[links:],
        room.weights[links:],
        masses,
        room.heat[first:last],
        room.pinned[first:last],
        part_of(room.size, first, last)[0],
    )
    return level if depth else finest, stack.labels[first:last], stack.groups[first:last]


@inline
def scene_at(finest: Level, potts: Potts, stack: Stack, depth: Int, above: Int) -> Scene:
    """Return what the jobs on a level work on. ``coarse`` lies ``above`` it, by 0 or 1."""
    level, labels, groups = level_at(finest, stack, depth)
    return Scene(level, potts, labels, groups, level_at(finest, stack, depth + above)[0])


@inline
def row_count(level: Level) -> Int:
    """Return the number of a level's rows of masses."""
    return np.int64(rows_of(level.masses.first, len(level.heat) - 1)[1])


@inline
def has_room(stack: Stack, depth: Int, level: Level, n_groups: Int) -> bool:
    """Whether the level above the one at ``depth`` is sure to fit."""
    return bool(
        depth + 2 < len(stack.node_start)
        and stack.node_start[depth + 1] + n_groups < len(stack.labels)
        and stack.link_start[depth + 1] + level.indptr[len(level.heat)] < len(stack.levels.indices)
        and stack.row_start[depth + 1] + row_count(level) <= len(stack.levels.masses.values)
    )


@step
def hand_down(stack: Stack, depth: Int) -> None:
    """Give each node below ``depth`` the label and the group of the node that holds it."""
    above = stack.node_start[depth]
    for node in range(stack.node_start[depth - 1], above - 1):
        holder = above + stack.groups[node]
        stack.labels[node] = stack.labels[holder]
        stack.groups[node] = stack.groups[holder]
