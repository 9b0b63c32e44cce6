"""A weighted social network that grows its own communities."""

import math

import networkx as nx
import numpy as np

from .. import checks
from ..execution.seeds import Seed, derive, root_seed
from ..model.network import check_size
from .kernels.social import Ties, social_step


def weighted_social_graph(
    n: int = 1000,
    *,
    delta: float = 1.0,
    p_triangle: float = 0.02,
    p_random: float = 5e-4,
    p_delete: float = 1e-3,
    steps: int = 3000,
    seed: Seed = None,
) -> nx.Graph:
    """Return a weighted social network in which communities emerge, with none planted.

    In each step, every node in turn

    1. walks to a friend, and on to a friend of that friend, choosing links by weight. Both
       links gain ``delta``. So does the link that closes the triangle, or if there is none,
       it is created with probability ``p_triangle``;
    2. links to a random node, if it has no link or with probability ``p_random``;
    3. loses all its links with probability ``p_delete``.

    New links weigh 1. The defaults give a mean degree near 6. A larger ``delta`` gives
    tighter communities.

    References
    ----------
    J. M. Kumpula, J.-P. Onnela, J. Saramäki, K. Kaski and J. Kertész,
    Phys. Rev. Lett. 99, 228701 (2007).

    Examples
    --------
    >>> import nx_multires as mr
    >>> G = mr.generators.weighted_social_graph(200, seed=0)
    >>> len(G), min(weight for *_, weight in G.edges(data="weight")) >= 1
    (200, True)
    """
    n = checks.count("n", n, least=2)
    check_size(n, 0)
    rates = (
        checks.within("p_triangle", p_triangle, 0, 1),
        checks.within("p_random", p_random, 0, 1),
        checks.within("p_delete", p_delete, 0, 1),
        checks.within("delta", delta, 0, math.inf),
    )
    random = np.array([derive(root_seed(seed))], np.uint64)
    ties = Ties(np.zeros((n, 8), np.int64), np.zeros((n, 8)), np.zeros(n, np.int64))
    for _ in range(checks.count("steps", steps, least=0)):
        node = 0
        while node < n:
            node = social_step(ties, node, *rates, random)
            if ties.degree.max() + 2 > ties.contacts.shape[1]:
                ties = Ties(np.tile(ties.contacts, 2), np.tile(ties.weights, 2), ties.degree)
    graph = nx.empty_graph(n)
    rows, places = np.nonzero(np.arange(ties.contacts.shape[1]) < ties.degree[:, None])
    links = rows, ties.contacts[rows, places], ties.weights[rows, places]
    graph.add_weighted_edges_from(zip(*(column.tolist() for column in links), strict=True))
    return graph
