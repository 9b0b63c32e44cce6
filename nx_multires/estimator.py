"""A scikit-learn estimator."""

from typing import Any, Self

from . import checks
from .api.communities import rb_communities
from .api.signatures import EffortName
from .api.trees import multiscale_communities
from .extras import require

require("sklearn")
from sklearn.base import BaseEstimator, ClusterMixin  # noqa: E402
from sklearn.neighbors import kneighbors_graph  # noqa: E402
from sklearn.utils import check_random_state  # noqa: E402
from sklearn.utils.validation import validate_data  # noqa: E402

IS_PRECOMPUTED = {"nearest_neighbors": False, "precomputed": True}


class MultiresClustering(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Cluster points by the communities of their nearest-neighbour graph.

    Parameters
    ----------
    resolution : float, optional
        γ for :func:`rb_communities`. None finds each cluster at its own scale, with
        :func:`multiscale_communities`, and leaves a cloud without clusters whole.
    n_neighbors : int
        Two points are joined if either is among the other's nearest.
    affinity : {"nearest_neighbors", "precomputed"}
        With ``"precomputed"``, ``X`` is a square matrix of weights, not of distances.
    metric : str or callable
        For scikit-learn's neighbour search.
    alpha, min_size, effort, n_jobs
        As in :func:`multiscale_communities`.
    random_state : int or RandomState, optional

    Attributes
    ----------
    labels_ : integer array
        Each point's cluster; 0 is the largest.
    n_clusters_ : int
    affinity_matrix_ : matrix
        The graph, for any other call of this package.

    Examples
    --------
    >>> from sklearn.datasets import make_blobs
    >>> import nx_multires as mr
    >>> X, _ = make_blobs([600, 200, 40], 10, random_state=0)
    >>> mr.MultiresClustering(random_state=0).fit(X).n_clusters_
    3
    """

    def __init__(
        self,
        resolution: float | None = None,
        *,
        n_neighbors: int = 15,
        affinity: str = "nearest_neighbors",
        metric: Any = "minkowski",
        alpha: float = 0.05,
        min_size: int | None = None,
        effort: EffortName = "default",
        random_state: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self.resolution, self.n_neighbors, self.affinity = resolution, n_neighbors, affinity
        self.metric, self.alpha, self.min_size, self.effort = metric, alpha, min_size, effort
        self.random_state, self.n_jobs = random_state, n_jobs

    def fit(self, X: Any, y: Any = None) -> Self:
        """Find the clusters of the rows of ``X``. ``y`` is ignored."""
        precomputed = checks.choice("affinity", self.affinity, IS_PRECOMPUTED)
        graph = validate_data(self, X, accept_sparse="csr", ensure_min_samples=2 - precomputed)
        if not precomputed:
            count = min(checks.count("n_neighbors", self.n_neighbors), graph.shape[0] - 1)
            arcs = kneighbors_graph(graph, count, metric=self.metric, n_jobs=self.n_jobs)
            graph = arcs.maximum(arcs.T)
        options: dict[str, Any] = {
            "min_size": self.min_size,
            "effort": self.effort,
            "seed": check_random_state(self.random_state),
            "n_jobs": self.n_jobs,
        }
        labels: Any
        if self.resolution is None:
            labels = multiscale_communities(graph, alpha=self.alpha, **options)
        else:
            labels = rb_communities(graph, resolution=self.resolution, **options)
        self.labels_, self.n_clusters_, self.affinity_matrix_ = labels, int(labels.max()) + 1, graph
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse, tags.input_tags.pairwise = True, self.affinity == "precomputed"
        return tags
