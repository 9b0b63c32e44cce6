"""The types in the public signatures.

The hosts ship no types, so their graphs are told apart by what they can do.
"""

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from ..execution.archive import PathLike
from ..execution.seeds import Seed

if TYPE_CHECKING:
    from igraph import VertexClustering


class NetworkXGraph(Protocol):
    """A NetworkX graph of any class, or a view."""

    def adjacency(self) -> Any: ...


class IgraphGraph(Protocol):
    """An ``igraph.Graph``."""

    def vcount(self) -> int: ...


class Matrix(Protocol):
    """A SciPy or NumPy matrix, or a table."""

    @property
    def shape(self) -> Any: ...


Graph: TypeAlias = NetworkXGraph | IgraphGraph | Matrix
Sets: TypeAlias = list[set[Any]]
Clustering: TypeAlias = "VertexClustering"
LabelArray: TypeAlias = NDArray[np.int64]

MethodName: TypeAlias = Literal["rb", "afg"]
NullModelName: TypeAlias = Literal[
    "configuration", "erdos_renyi", "constant", "bipartite", "asymmetric"
]
EffortName: TypeAlias = Literal["fast", "default", "thorough"]


class SearchKeywords(TypedDict, total=False):
    """The keywords of `afg_communities`."""

    effort: EffortName
    time_limit: float | None
    seed: Seed
    initial: Any
    fixed: Iterable[Any] | None
    max_communities: int | None
    min_size: float | None
    max_size: float | None
    node_size: Any
    n_jobs: int | None


class NullKeywords(TypedDict, total=False):
    """The keywords that choose a null model."""

    null_model: NullModelName
    sides: Any


class RBKeywords(SearchKeywords, NullKeywords, total=False):
    """The keywords of `rb_communities`."""


class CountKeywords(NullKeywords, total=False):
    """The keywords of `k_communities`."""

    weight: Any
    effort: EffortName
    seed: Seed
    n_jobs: int | None


class RunKeywords(TypedDict, total=False):
    """The keywords of every long call."""

    weight: Any
    effort: EffortName
    seed: Seed
    n_jobs: int | None
    executor: Executor | None
    checkpoint: PathLike | None
    progress: bool | None


class SweepKeywords(RunKeywords, NullKeywords, total=False):
    """The keywords of `sweep`."""

    bounds: tuple[float, float] | None


class ScaleKeywords(SweepKeywords, total=False):
    """The keywords of `find_scales`."""

    alpha: float


class TreeKeywords(RunKeywords, total=False):
    """The keywords of `community_tree` and `multiscale_communities`."""

    alpha: float
    min_size: int | None
