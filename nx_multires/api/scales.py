"""Which resolutions are real."""

from collections.abc import Iterator
from concurrent.futures import Executor
from typing import Any, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from .. import checks
from ..execution.archive import PathLike
from ..execution.runner import RunOptions
from ..execution.seeds import Seed
from ..kernels.arrays import Indices
from ..model.labels import components, gap_free
from ..results.profile import Profile
from ..results.scales import Scale, Scales
from ..results.scored_graph import ScoredGraph
from ..sweeps.envelope import Envelope
from ..sweeps.stages import PLANS, explore
from ..verdict.judgement import Accepted, judge
from ..verdict.persistence import locate
from .options import WHOLE, checked_bounds, runner_for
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

BULK = "bulk"  # the name of the method on the graph without its tiny components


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
    agree, and the quality beats that of rewired graphs. One community, the bare components
    and near singletons are never scales. Isolated nodes and tiny components take no part in
    the verdict, and stay communities of their own.

    Parameters
    ----------
    alpha : float
        The largest p-value that a scale may have, between 0 and 1.
    G, method, bounds, weight, null_model, sides
        As in :func:`sweep`.
    effort, seed, n_jobs, executor, checkpoint, progress
        As in :func:`sweep`. They cover the runs on null graphs too.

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
    if not 0 < checks.finite("alpha", alpha) < 1:
        raise ValueError(f"alpha must lie between 0 and 1, not {alpha}")
    graph = ScoredGraph.of(G, weight, method, null_model, sides)
    whole, network = graph.method, graph.method.network
    bounds, plan = checked_bounds(whole, bounds), checks.choice("effort", effort, PLANS)
    parts = components(network.links)
    sizes = np.bincount(parts)
    bulk = (sizes**2 >= sizes.max(initial=0))[parts]
    methods = (
        {WHOLE: whole} if bulk.all() else {WHOLE: whole, BULK: whole.on(network.subnetwork(bulk))}
    )

    options = RunOptions(seed, n_jobs, executor, checkpoint, progress)
    with runner_for(methods, bounds, effort, options) as runner:
        envelope = explore(runner, WHOLE, bounds, plan)
        subject, judged = WHOLE, envelope
        if BULK in methods:
            subject, judged = BULK, explore(runner, BULK, None, plan)
        accepted, reason = judge(runner, subject, judged, alpha)
    scales = list(_placed(graph, envelope, judged, accepted, parts, bulk))
    if accepted and not scales:
        reason = "the graph's scales lie outside the range swept"
    return Scales(
        scales,
        Profile(graph, envelope.breakpoints, [found.labels for found in envelope.pieces]),
        reason,
    )


def _placed(
    graph: ScoredGraph,
    envelope: Envelope,
    judged: Envelope,
    accepted: list[Accepted],
    parts: Indices,
    bulk: NDArray[np.bool_],
) -> Iterator[Scale[Any]]:
    """Extend the scales of the bulk to the whole graph, and find them in its sweep.

    Their persistence stays that in the sweep that was judged, which tiny components cannot alter.
    """
    partitions = [scale.candidate.labels for scale in accepted]
    places = locate(partitions, envelope, bulk)
    judged_places = places if judged is envelope else locate(partitions, judged, slice(None))
    for scale, place, judged_place in zip(accepted, places, judged_places, strict=True):
        if place and judged_place:
            labels, confidence = parts + np.uint32(len(parts)), np.ones(len(parts))
            labels[bulk], confidence[bulk] = scale.candidate.labels, scale.confidence
            place = place._replace(persistence=judged_place.persistence)
            yield Scale(graph, gap_free(labels), place, scale.stability, scale.p_value, confidence)
