"""The objectives from their formulas, on dense matrices, and exhaustive search."""

from functools import cache

import numpy as np
from scipy.linalg import block_diag


def _configuration(layer):
    return np.outer(layer.sum(axis=1), layer.sum(axis=0)) / (layer.sum() or 1)


def rb_matrix(W, resolution, null_model="configuration", sides=None, sizes=None):
    """The matrix whose sum over pairs in the same community is the quality."""
    n, total = len(W), np.abs(W).sum()
    if total == 0:
        return np.zeros_like(W)
    if null_model == "asymmetric":
        positive, negative = (
            part - resolution * _configuration(part)
            for part in (np.maximum(W, 0), np.maximum(-W, 0))
        )
        return positive / (np.maximum(W, 0).sum() or 1) - negative / total
    if null_model == "configuration":
        null = _configuration(np.maximum(W, 0)) - _configuration(np.maximum(-W, 0))
    elif null_model == "bipartite":
        null = 2 * _configuration(W) * np.not_equal.outer(sides, sides)
    else:
        sizes = np.ones(n) if sizes is None else np.array(sizes, float)
        pairs = np.outer(sizes, sizes) - np.diag(sizes)
        null = pairs * (1 if null_model == "constant" else W.sum() / (pairs.sum() or 1))
    return (W - resolution * null) / total


def afg_matrix(W, resistance):
    positive, negative = np.maximum(W, 0) + resistance * np.eye(len(W)), np.maximum(-W, 0)
    gain = positive - negative - _configuration(positive) + _configuration(negative)
    return gain / (positive.sum() + negative.sum() or 1)


def quality(matrix, labels):
    return matrix[np.equal.outer(labels, labels)].sum()


@cache
def partitions(n):
    """Every partition of n nodes, a row each."""
    rows = [[0]]
    for _ in range(n - 1):
        rows = [[*row, label] for row in rows for label in range(max(row) + 2)]
    return np.array(rows)


@cache
def _together(n):
    rows = partitions(n)
    return (rows[:, :, None] == rows[:, None, :]).astype(float)


def optimum(matrix, max_communities=None, initial=None, fixed=(), sizes=None, least=0, most=np.inf):
    """The best quality that the constraints allow, or -inf if they allow nothing."""
    n, fixed = len(matrix), list(fixed)
    allowed = partitions(n).max(axis=1) < (max_communities or n)
    own = _together(n) @ (np.ones(n) if sizes is None else np.array(sizes, float))
    allowed &= ((own >= least) & (own <= most)).all(axis=1)
    if fixed:
        held = np.asarray(initial)[fixed]
        allowed &= (_together(n)[:, fixed][:, :, fixed] == np.equal.outer(held, held)).all(
            axis=(1, 2)
        )
    return np.einsum("pij,ij->p", _together(n), matrix)[allowed].max(initial=-np.inf)


def _layer_gain(W, *objective):
    return rb_matrix(W, *objective) * np.abs(W).sum()


def multiplex_matrix(layers, members, n, weights, *objective):
    """``members`` has the nodes of each layer."""
    gain = np.zeros((n, n))
    for W, nodes, weight in zip(layers, members, weights, strict=True):
        gain[np.ix_(nodes, nodes)] += weight * _layer_gain(W, *objective)
    return gain / (np.abs(weights) @ [np.abs(W).sum() for W in layers] or 1)


def multislice_matrix(layers, members, omega, *objective):
    """Over the copies, layer by layer. ``omega`` is a matrix with a zero diagonal."""
    node = np.concatenate(members)
    layer = np.repeat(np.arange(len(members)), [len(nodes) for nodes in members])
    ties = omega[np.ix_(layer, layer)] * np.equal.outer(node, node)
    gain = block_diag(*(_layer_gain(W, *objective) for W in layers)) + ties
    return gain / (sum(np.abs(W).sum() for W in layers) + ties.sum() or 1)
