"""Which resolutions are real."""

from concurrent.futures import Executor
from typing import Any, Unpack, overload

from .. import checks
from ..execution.archive import PathLike
from ..execution.runner import RunOptions
from ..execution.seeds import Seed
from ..results.profile import Profile
from ..results.scales import Scales
from ..results.scored_graph import ScoredGraph
from ..sweeps.components import Components
from ..sweeps.stages import PLANS, narrowed_to
from ..verdict.components import judge
from .options import checked_alpha, checked_bounds, runner_for
from .signatures import (
    Clustering,
    EffortName,
    Graph,
    IgraphGraph,
    LabelArray,
    Matrix,
    MethodName,
    NetworkXGraph,
    NullModelName,
    ScaleKeywords,
    Sets,
)

__all__ = ["find_scales"]


@overload
def find_scales(
    G: NetworkXGraph, method: MethodName = ..., **options: Unpack[ScaleKeywords]
) -> Scales[Sets]: ...
@overload
def find_scales(
    G: IgraphGraph, method: MethodName = ..., **options: Unpack[ScaleKeywords]
) -> Scales[Clustering]: ...
@overload
def find_scales(
    G: Matrix, method: MethodName = ..., **options: Unpack[ScaleKeywords]
) -> Scales[LabelArray]: ...
def find_scales(
    G: Graph,
    method: MethodName = "rb",
    *,
    alpha: float = 0.05,
    bounds: tuple[float, float] | None = None,
    weight: Any = "weight",
    null_model: NullModelName = "configuration",
    sides: Any = None,
    effort: EffortName = "default",
    seed: Seed = None,
    n_jobs: int | None = None,
    executor: Executor | None = None,
    checkpoint: PathLike | None = None,
    progress: bool | None = None,
) -> Scales[Any]:
    """Find the resolutions at which the graph has real communities.

    A scale is a range of a :func:`sweep` in which the partition persists, independent runs
    agree, and the boundaries are clearer than those of a random graph or of a continuum with the
    graph's own local structure. Each component is judged alone, and the components themselves
    can be a scale.

    Parameters
    ----------
    alpha : float
        The largest p-value that a scale may have, between 0 and 1.
    bounds : (float, float), optional
        Selects among the scales of the full range, which is always swept.
    G, method, weight, null_model, sides
        As in :func:`sweep`.
    effort, seed, n_jobs, executor, checkpoint, progress
        As in :func:`sweep`.

    Returns
    -------
    Scales
        From coarse to fine, and empty if the graph has none.

    Examples
    --------
    >>> import networkx as nx
    >>> import nx_multires as mr
    >>> G = mr.generators.nested_partition_graph((4, 4), 16, (1, 4, 13), seed=0)
    >>> [scale.n_communities for scale in mr.find_scales(G, seed=0)]
    [4, 16]
    >>> mr.find_scales(nx.gnm_random_graph(150, 750, seed=0), seed=0).best is None
    True
    """
    alpha = checked_alpha(alpha)
    graph = ScoredGraph.of(G, weight, method, null_model, sides)
    bounds, plan = checked_bounds(graph.method, bounds), checks.choice("effort", effort, PLANS)
    split = Components(graph.method)
    options = RunOptions(seed, n_jobs, executor, checkpoint, progress)
    with runner_for(split.payload, bounds, effort, options) as runner:
        envelope, own = split.sweeps(runner, plan)
        verdict = judge(runner, split, envelope, own, alpha)
        if bounds is not None:
            envelope = narrowed_to(runner, envelope, bounds, plan)
    profile: Profile[Any] = Profile(
        graph, envelope.breakpoints, [piece.labels for piece in envelope.pieces]
    )
    return Scales.of(verdict, profile, bounds)
