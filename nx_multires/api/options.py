"""Users' options, checked and gathered into records."""

import math
import time
from collections.abc import Callable
from typing import Any, NamedTuple, Self

from .. import checks
from ..execution.checkpoint import Description
from ..execution.runner import Runner, RunOptions
from ..execution.seeds import Seed
from ..hosts.host import Host
from ..hosts.layered import MultisliceHost
from ..hosts.nodes import read_nodes, read_sizes
from ..hosts.partitions import read_partition
from ..model.constraints import Constraints
from ..model.methods import Method
from ..search.schedules import EFFORTS, Effort, cycle_cost
from ..sweeps.stages import WHOLE

UNCONSTRAINED = Constraints()


class SearchOptions(NamedTuple):
    """How to run one search."""

    effort: Effort
    deadline: float | None
    seed: Seed
    n_jobs: int | None

    @classmethod
    def of(cls, effort: str, time_limit: float | None, seed: Seed, n_jobs: int | None) -> Self:
        """Check the options, and start the clock."""
        deadline = None
        if time_limit is not None:
            deadline = time.monotonic() + checks.positive("time_limit", time_limit)
        return cls(checks.choice("effort", effort, EFFORTS), deadline, seed, n_jobs)


class Given(NamedTuple):
    """The constraints as the user gave them."""

    initial: Any
    fixed: Any
    max_communities: Any
    min_size: Any
    max_size: Any
    node_size: Any


def read_constraints(host: Host, given: Given) -> Constraints:
    """Return a user's constraints, with the nodes by position."""
    if all(value is None for value in given):
        return UNCONSTRAINED
    readers: dict[str, Callable[[str, Any], Any]] = {
        "initial": lambda name, value: read_partition(host, value, name)[0],
        "fixed": lambda name, value: read_nodes(host, value, name),
        "max_communities": checks.count,
        "min_size": lambda name, value: checks.within(name, value, 0, math.inf),
        "max_size": checks.positive,
        "node_size": lambda _, value: read_sizes(host, value),
    }
    for name in "min_size", "max_size", "node_size":
        if isinstance(host, MultisliceHost) and getattr(given, name) is not None:
            raise ValueError(f"{name} is not defined for a Multislice, whose sizes vary by layer")
    constraints = Constraints(
        **{
            name: readers[name](name, value)
            for name, value in given._asdict().items()
            if value is not None
        }
    )
    constraints.check(host.nodes)
    return constraints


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


def runner_for(
    methods: dict[str, Method],
    bounds: tuple[float, float] | None,
    effort: str,
    options: RunOptions,
) -> Runner:
    """Return the runner of a long call, whose tasks work on these methods."""
    whole = methods[WHOLE]
    settings = {
        "method": whole.name,
        "null_model": whole.null_model,
        "bounds": bounds and list(bounds),
        "effort": effort,
    }
    cost = cycle_cost(whole.network.links)
    return Runner(methods, cost, lambda: Description(whole.network.identity(), settings), options)


def checked_alpha(alpha: Any) -> float:
    """Return a user's significance level."""
    if not 0 < checks.finite("alpha", alpha) < 1:
        raise ValueError(f"alpha must lie between 0 and 1, not {alpha}")
    return float(alpha)
