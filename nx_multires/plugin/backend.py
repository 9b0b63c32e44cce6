"""The NetworkX backend ``multires``."""

import inspect
from collections.abc import Hashable, Iterable
from typing import Any

import nx_multires

NULL_MODELS = {"modularity": "configuration", "cpm": "constant"}

# Upstream tests that pin what a heuristic happens to do, where the optimum does otherwise.
_KARATE = "pins Louvain's split of the karate club (0.4188); the optimum is 0.4198"
_ORDER = "pins the order of the communities; ours are largest first"
EXPECTED_FAILURES = {
    "test_louvain.py": {
        "test_karate_club_partition": _KARATE,
        "test_none_weight_param": _KARATE,
        "test_undirected_selfloops": _KARATE,
        "test_directed_partition": _ORDER,
        "test_multigraph": "its graphs differ in one weight (10 and 13), and so do their optima",
        "test_petersen": "pins one of several partitions with the same modularity",
    },
    "test_leiden.py": {
        "test_expected_stable_across_code_changes_cpm": "pins a partition of lower quality",
        "test_undirected_selfloops[cpm]": "expects loops to move CPM's optimum, which they cannot",
        "test_directed_selfloops": _ORDER,
    },
}


def louvain_communities(
    G: Any,
    weight: Any = "weight",
    resolution: float = 1,
    threshold: float = 1e-07,
    max_level: int | None = None,
    seed: Any = None,
    **options: Any,
) -> list[set[Hashable]]:
    """Maximise Louvain's objective with the annealer."""
    return _communities(G, weight, resolution, seed, "configuration", options)


def leiden_communities(
    G: Any,
    weight: Any = "weight",
    resolution: float = 1,
    max_level: int | None = None,
    seed: Any = None,
    *,
    metric: str | None = None,
    theta: float = 0.01,
    **options: Any,
) -> list[set[Hashable]]:
    """Maximise the objective that the installed NetworkX gives Leiden."""
    import networkx as nx

    if metric is None:  # It was modularity until NetworkX 3.7 added the choice.
        choice = inspect.signature(nx.community.leiden_communities).parameters.get("metric")
        metric = choice.default if choice else "modularity"
    if metric not in NULL_MODELS:
        raise nx.NetworkXError(f"metric must be 'cpm' or 'modularity', not {metric!r}")
    return _communities(G, weight, resolution, seed, NULL_MODELS[metric], options)


def _communities(
    G: Any, weight: Any, resolution: float, seed: Any, null_model: Any, options: dict[str, Any]
) -> list[set[Hashable]]:
    # NetworkX has just cached G as its own conversion, and would warn on the next call.
    caches = getattr(G, "__networkx_cache__", None) or {}
    caches.get("backends", {}).pop("multires", None)
    try:
        keywords = {"seed": seed, "null_model": null_model, **options}
        found: list[set[Hashable]] = nx_multires.rb_communities(G, weight, resolution, **keywords)
        return found
    except (TypeError, ValueError) as refusal:
        import networkx as nx

        if options or "multires" not in nx.config.backend_priority.algos:
            raise
        # The program was written for NetworkX, which accepts more, and runs what we decline.
        raise NotImplementedError(str(refusal)) from refusal


def can_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    """Decline a call that asks for one of the levels of Louvain or Leiden."""
    position = 4 if name == "louvain_communities" else 3
    max_level = args[position] if len(args) > position else kwargs.get("max_level")
    return True if max_level is None else "the annealer has no such levels to stop at"


def convert_from_nx(graph: Any, *args: Any, **kwargs: Any) -> Any:
    """Keep the graph as it is: each call reads it anew, so no copy can go stale."""
    return graph


convert_to_nx = convert_from_nx


def on_start_tests(items: Iterable[Any]) -> None:
    """Mark the expected failures in NetworkX's own tests."""
    import pytest

    for item in items:
        known = EXPECTED_FAILURES.get(item.path.name, {})
        if reason := known.get(item.name) or known.get(item.originalname):
            item.add_marker(pytest.mark.xfail(reason=reason, raises=AssertionError))
