"""Every resolution in one call."""

from concurrent.futures import Executor
from typing import Any

from ..core import checks
from ..core.methods import Method
from ..core.seeds import Seed
from ..hosts.reading import Reading
from .archive import PathLike
from .planning import PLANS, explore
from .profile import Profile
from .runner import WHOLE, Runner

__all__ = ["sweep"]


def sweep(
    G: Any,
    method: str = "rb",
    *,
    bounds: tuple[float, float] | None = None,
    weight: Any = "weight",
    null_model: str = "configuration",
    effort: str = "default",
    seed: Seed = None,
    n_jobs: int | None = None,
    executor: Executor | None = None,
    checkpoint: PathLike | None = None,
    progress: bool | None = None,
) -> Profile:
    """Find the best partition at every resolution.

    A partition's quality is a known curve in γ or r. Every partition found therefore
    competes at every resolution, and the bounds of the plateaus are exact crossings.

    Parameters
    ----------
    G, weight, null_model, effort, seed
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
    reading = Reading.of(G, weight, method, null_model)
    bounds, plan = checked_bounds(reading.method, bounds), checks.choice("effort", effort, PLANS)
    methods, options = {WHOLE: reading.method}, settings(reading.method, bounds, effort)
    with Runner(methods, options, seed, n_jobs, executor, checkpoint, progress) as runner:
        envelope = explore(runner, WHOLE, bounds, plan)
    return Profile(reading, envelope.edges, [found.labels for found in envelope.pieces])


def checked_bounds(method: Method, bounds: Any) -> tuple[float, float] | None:
    """Return a user's bounds as two floats."""
    if bounds is None:
        return None
    try:
        low, high = bounds
    except (TypeError, ValueError):
        raise ValueError(f"bounds must be a pair (low, high), not {bounds!r}") from None
    low, high = method.checked(low), method.checked(high)
    if low >= high:
        raise ValueError(f"bounds must rise from low to high, not {bounds!r}")
    return low, high


def settings(method: Method, bounds: tuple[float, float] | None, effort: str) -> dict[str, Any]:
    """Return the options that a checkpoint must share with the call that resumes it."""
    return {
        "method": method.name,
        "null_model": method.null_model,
        "bounds": bounds and list(bounds),
        "effort": effort,
    }
