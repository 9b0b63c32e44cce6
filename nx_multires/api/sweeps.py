"""Every resolution in one call."""

from concurrent.futures import Executor
from typing import Any, Unpack, overload

from .. import checks
from ..execution.archive import PathLike
from ..execution.runner import RunOptions
from ..execution.seeds import Seed
from ..results.profile import Profile
from ..results.scored_graph import ScoredGraph
from ..sweeps.stages import PLANS, WHOLE, explore
from .options import checked_bounds, runner_for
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
    Sets,
    SweepKeywords,
)

__all__ = ["sweep"]


@overload
def sweep(
    G: NetworkXGraph, method: MethodName = ..., **options: Unpack[SweepKeywords]
) -> Profile[Sets]: ...
@overload
def sweep(
    G: IgraphGraph, method: MethodName = ..., **options: Unpack[SweepKeywords]
) -> Profile[Clustering]: ...
@overload
def sweep(
    G: Matrix, method: MethodName = ..., **options: Unpack[SweepKeywords]
) -> Profile[LabelArray]: ...
def sweep(
    G: Graph,
    method: MethodName = "rb",
    *,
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
) -> Profile[Any]:
    """Find the best partition at every resolution.

    A partition's quality is a known curve in γ or r. Every partition found therefore
    competes at every resolution, and the bounds of the plateaus are exact crossings.

    Parameters
    ----------
    G, weight, null_model, sides, effort, seed
        As in :func:`rb_communities`. AFG has only the configuration null model.
    method : {"rb", "afg"}
    bounds : (float, float), optional
        The lowest and highest γ or r. None finds the range from the coarsest split to
        near singletons.
    n_jobs : int, optional
        Threads. None or -1 uses the cores that this process may use, where that pays.
    executor : concurrent.futures.Executor, optional
        Runs the tasks instead of our threads; for Dask, ``client.get_executor()``. The
        answer is the same.
    checkpoint : path, optional
        A file that keeps finished work. The same call resumes from it, to the same answer.
        With ``seed=None`` it resumes with the seed that it began with.
    progress : bool, optional
        Whether to show a bar. None shows one on long work in a terminal or a notebook.

    Returns
    -------
    Profile

    Examples
    --------
    >>> import networkx as nx
    >>> import nx_multires as mr
    >>> profile = mr.sweep(nx.karate_club_graph(), weight=None, seed=0)
    >>> profile.with_count(2)
    <Plateau: 2 communities for γ from 0.2564 to 0.629>
    >>> profile.at(1).n_communities
    4
    """
    graph = ScoredGraph.of(G, weight, method, null_model, sides)
    bounds, plan = checked_bounds(graph.method, bounds), checks.choice("effort", effort, PLANS)
    options = RunOptions(seed, n_jobs, executor, checkpoint, progress)
    with runner_for({WHOLE: graph.method}, bounds, effort, options) as runner:
        envelope = explore(runner, WHOLE, bounds, plan)
    return Profile(graph, envelope.breakpoints, [piece.labels for piece in envelope.pieces])
