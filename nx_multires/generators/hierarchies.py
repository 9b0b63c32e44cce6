"""Graphs with planted levels."""

import math
from collections.abc import Sequence
from itertools import combinations

import networkx as nx
import numpy as np

from .. import checks
from ..execution.seeds import Seed, derive, root_seed
from ..model.network import check_size

MAX_LEVELS = 10


def _planted(n: int, sizes: Sequence[int]) -> nx.Graph:
    """Return ``n`` nodes in consecutive groups of each size, with no edges."""
    graph, names = nx.Graph(), [f"level_{level}" for level in range(len(sizes))]
    graph.add_nodes_from(
        (node, {name: node // size for name, size in zip(names, sizes, strict=True)})
        for node in range(n)
    )
    return graph


def hierarchical_scale_free_graph(levels: int = 3) -> nx.Graph:
    """Return the Ravasz–Barabási hierarchical graph of ``5 ** levels`` nodes.

    Level 1 is a clique of five nodes, whose first node is its centre. Each further level
    adds four copies of the graph so far, and links node 0 to every node of those copies
    that is not the centre of a clique. Three levels give 125 nodes and 410 edges.

    Parameters
    ----------
    levels : int
        From 1 to 10.

    References
    ----------
    E. Ravasz and A.-L. Barabási, Phys. Rev. E 67, 026112 (2003).

    Examples
    --------
    >>> import nx_multires as mr
    >>> G = mr.generators.hierarchical_scale_free_graph()
    >>> len(G), G.number_of_edges(), G.nodes[124]
    (125, 410, {'level_0': 4, 'level_1': 24})
    """
    if (levels := checks.count("levels", levels)) > MAX_LEVELS:
        raise ValueError(f"levels must be at most {MAX_LEVELS}, not {levels}")
    edges = list(combinations(range(5), 2))
    for size in (5**level for level in range(1, levels)):
        edges = [(u + shift, v + shift) for shift in range(0, 5 * size, size) for u, v in edges]
        edges += [(0, node) for node in range(size, 5 * size) if node % 5]
    graph = _planted(5**levels, [5**level for level in range(levels - 1, 0, -1)])
    graph.add_edges_from(edges)
    return graph


def nested_partition_graph(
    branching: Sequence[int] = (4, 4),
    group_size: int = 16,
    degrees: Sequence[float] = (1, 4, 13),
    *,
    seed: Seed = None,
) -> nx.Graph:
    """Return a random graph of groups within groups.

    Every pair of nodes is linked independently, with a probability set by the smallest group
    that holds both. The defaults are those of the benchmark H13-4.

    Parameters
    ----------
    branching : sequence of int
        How many groups the graph splits into, how many each of those splits into, and so on.
    group_size : int
        The nodes in each of the finest groups.
    degrees : sequence of float
        One more than ``branching``, from coarse to fine: a node's mean number of links to
        other top-level groups, then to other subgroups of its own group, and last within
        its finest group.
    seed : int, random.Random, RandomState or Generator, optional

    Examples
    --------
    >>> import nx_multires as mr
    >>> G = mr.generators.nested_partition_graph((2, 3), 10, (0.5, 2, 6), seed=0)
    >>> len(G), G.nodes[59]
    (60, {'level_0': 1, 'level_1': 5})
    """
    factors = [checks.count("branching", factor, least=2) for factor in branching]
    factors.append(checks.count("group_size", group_size, least=2))
    if len(degrees) != len(factors):
        raise ValueError(
            f"degrees needs {len(factors)} values, one more than branching, not {len(degrees)}"
        )
    sizes = [math.prod(factors[level:]) for level in range(len(factors) + 1)]
    for degree, outer, inner in zip(degrees, sizes, sizes[1:], strict=False):
        checks.within("each of degrees", degree, 0, outer - inner)
    n, rng = sizes[0], np.random.default_rng(derive(root_seed(seed)))
    check_size(n, int(n * sum(degrees) / 2))
    graph = _planted(n, sizes[1:-1])
    for degree, outer, inner in zip(degrees, sizes, sizes[1:], strict=False):
        partners = outer - inner  # in the same group, but not the same subgroup
        ordered_pairs = rng.choice(
            n * partners, rng.binomial(n * partners, degree / partners), replace=False
        )
        u, offset = np.divmod(ordered_pairs, partners)
        v = u - u % outer + (u - u % inner + inner + offset) % outer
        graph.add_edges_from(zip(u[u < v].tolist(), v[u < v].tolist(), strict=True))
    return graph
