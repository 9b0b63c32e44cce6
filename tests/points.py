"""Graphs made from points and from time series, as their users make them."""

import numpy as np
from scipy import sparse
from sklearn.neighbors import NearestNeighbors


def _nearest(points, k):
    return NearestNeighbors(n_neighbors=k).fit(points).kneighbors()


def _rows(neighbours, weights):
    n, k = neighbours.shape
    return sparse.csr_array((weights.ravel(), neighbours.ravel(), np.arange(n + 1) * k), (n, n))


def directed(points, k=15):
    """An arc to each of a point's nearest neighbours."""
    _, neighbours = _nearest(points, k)
    return _rows(neighbours, np.ones(neighbours.shape))


def plain(points, k=15):
    """An edge where either point is among the other's nearest."""
    arcs = directed(points, k)
    return arcs.maximum(arcs.T)


def umap(points, k=15):
    """UMAP's weights, which scanpy uses. A point counts as its own first neighbour."""
    distances, neighbours = _nearest(points, k - 1)
    beyond = distances - distances[:, :1]
    low, high = np.zeros((len(points), 1)), 100 * beyond[:, -1:] + 1e-12
    for _ in range(40):
        width = (low + high) / 2
        wide = np.exp(-beyond / width).sum(axis=1, keepdims=True) > np.log2(k)
        low, high = np.where(wide, low, width), np.where(wide, width, high)
    arcs = _rows(neighbours, np.exp(-beyond / width))
    return arcs + arcs.T - arcs * arcs.T


def shared(points, k=20):
    """The Jaccard index of two neighbourhoods where it is 1/15 or more, as in Seurat."""
    members = directed(points, k - 1) + sparse.eye_array(len(points))
    common = sparse.triu(members @ members.T, 1, format="csr")
    common.data /= 2 * k - common.data
    common.data[common.data < 1 / 15] = 0
    return common + common.T


def gaussian_kernel(points, k=15):
    """Weights that fall with distance, on the scale of each point's own neighbourhood."""
    distances, neighbours = _nearest(points, k)
    arcs = _rows(neighbours, np.exp(-((distances / distances[:, -1:]) ** 2)))
    return (arcs + arcs.T) / 2


def correlations(series):
    """The correlations of the rows, without the diagonal."""
    matrix = np.corrcoef(series)
    np.fill_diagonal(matrix, 0)
    return matrix


def components(points, count):
    """The leading principal components."""
    centred = points - points.mean(axis=0)
    return centred @ np.linalg.eigh(centred.T @ centred)[1][:, -count:]
