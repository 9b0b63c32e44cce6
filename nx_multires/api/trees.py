"""Each community at its own scale."""

from concurrent.futures import Executor
from typing import Any, Unpack, overload

from .. import checks
from ..execution.archive import PathLike
from ..execution.runner import RunOptions
from ..execution.seeds import Seed
from ..hosts.layers import Multiplex, Multislice, refuse_layers
from ..model.methods import ReichardtBornholdt
from ..model.network import Network
from ..results.scored_graph import ScoredGraph
from ..results.tree import CommunityTree
from ..sweeps.components import Components
from ..sweeps.stages import PLANS
from ..tree.growth import grow
from ..tree.splitting import SCHEDULES, Rules
from ..verdict.boundaries import LEAST_SIZE
from .options import checked_alpha, runner_for
from .signatures import (
    Clustering,
    EffortName,
    Graph,
    IgraphGraph,
    LabelArray,
    Matrix,
    NetworkXGraph,
    Sets,
    TreeKeywords,
)

__all__ = ["community_tree", "multiscale_communities"]


@overload
def multiscale_communities(G: NetworkXGraph, **options: Unpack[TreeKeywords]) -> Sets: ...
@overload
def multiscale_communities(G: IgraphGraph, **options: Unpack[TreeKeywords]) -> Clustering: ...
@overload
def multiscale_communities(G: Matrix, **options: Unpack[TreeKeywords]) -> LabelArray: ...
def multiscale_communities(
    G: Graph,
    *,
    alpha: float = 0.05,
    min_size: int | None = None,
    weight: Any = "weight",
    effort: EffortName = "default",
    seed: Seed = None,
    n_jobs: int | None = None,
    executor: Executor | None = None,
    checkpoint: PathLike | None = None,
    progress: bool | None = None,
) -> Any:
    """Find each community at its own scale, with no resolution to choose.

    The graph is split, and so is each part, for as long as the boundaries pass the test of
    :func:`find_scales`: as a whole split, or community by community. So a group of ten nodes
    can stand beside one of thousands. A graph without communities is one community.

    Parameters
    ----------
    alpha : float
        Bounds the chance of a false split in a part that has none.
    min_size : int, optional
        The fewest nodes in a community; 3 by default. A smaller component stays on its own.
    G, weight, effort, seed, n_jobs, executor, checkpoint, progress
        As in :func:`sweep`.

    Returns
    -------
    list of set, igraph.VertexClustering, or integer array
        The host's own kind of partition: the leaves of :func:`community_tree`.

    Examples
    --------
    >>> import networkx as nx
    >>> import nx_multires as mr
    >>> G = nx.random_partition_graph([300, 100, 25], 0.5, 0.005, seed=0)
    >>> [len(community) for community in mr.multiscale_communities(G, seed=0)]
    [300, 100, 25]
    """
    options = RunOptions(seed, n_jobs, executor, checkpoint, progress)
    return _tree(G, weight, alpha, min_size, effort, options, groups=False).communities


@overload
def community_tree(G: NetworkXGraph, **options: Unpack[TreeKeywords]) -> CommunityTree[Sets]: ...
@overload
def community_tree(
    G: IgraphGraph, **options: Unpack[TreeKeywords]
) -> CommunityTree[Clustering]: ...
@overload
def community_tree(G: Matrix, **options: Unpack[TreeKeywords]) -> CommunityTree[LabelArray]: ...
def community_tree(
    G: Graph,
    *,
    alpha: float = 0.05,
    min_size: int | None = None,
    weight: Any = "weight",
    effort: EffortName = "default",
    seed: Seed = None,
    n_jobs: int | None = None,
    executor: Executor | None = None,
    checkpoint: PathLike | None = None,
    progress: bool | None = None,
) -> CommunityTree[Any]:
    """Find the communities of :func:`multiscale_communities`, and the real groups above them.

    The parameters are the same.

    Returns
    -------
    CommunityTree

    Examples
    --------
    >>> import nx_multires as mr
    >>> G = mr.generators.nested_partition_graph((4, 4), 16, (1, 4, 13), seed=0)
    >>> tree = mr.community_tree(G, seed=0)
    >>> [tree.level(d).n_communities for d in range(1, tree.depth + 1)]
    [4, 16]
    """
    options = RunOptions(seed, n_jobs, executor, checkpoint, progress)
    return _tree(G, weight, alpha, min_size, effort, options, groups=True)


def _tree(
    G: Graph,
    weight: Any,
    alpha: float,
    min_size: int | None,
    effort: str,
    options: RunOptions,
    *,
    groups: bool,
) -> CommunityTree[Any]:
    least = max(checks.count("min_size", LEAST_SIZE if min_size is None else min_size), LEAST_SIZE)
    rules = Rules(checked_alpha(alpha), least, checks.choice("effort", effort, SCHEDULES))
    refuse_layers(G, "a tree of communities", "use find_scales", Multislice)
    graph = ScoredGraph.of(G, weight, "rb")
    method = graph.method
    if isinstance(G, Multiplex):
        # The tests of a split see the sum of the layers, so its search does too.
        method = ReichardtBornholdt(Network(*method.network.matrix), "configuration")
    split = Components(method)
    with runner_for(split.payload, None, effort, options) as runner:
        tree = grow(runner, split.judged, rules, PLANS[effort], groups=groups)
    return CommunityTree(graph, tree)
