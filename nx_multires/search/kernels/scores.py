"""The scores of whole partitions."""

from ...kernels.arrays import Floats, Indices
from ...kernels.compiler import kernel
from ...model.kernels.partitions import internal_weight


@kernel
def score_runs(
    indptr: Indices,
    indices: Indices,
    weights: Floats,
    mass: Floats,
    coupling: Floats,
    runs: Indices,
    community_mass: Floats,
    scores: Floats,
) -> None:
    """Write the score of each row of ``runs``. ``community_mass`` holds a zero for each node."""
    for run, labels in enumerate(runs):
        score = internal_weight(indptr, indices, weights, labels)
        for channel in range(len(coupling)):
            for node, label in enumerate(labels):
                community_mass[label] += mass[node, channel]
            squares = 0.0
            for label in labels:  # by first node, so that renumbering changes no rounding
                squares += community_mass[label] * community_mass[label]
                community_mass[label] = 0.0
            score -= coupling[channel] * squares
        scores[run] = score
