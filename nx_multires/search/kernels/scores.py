"""The scores of whole partitions."""

import numpy as np

from ...kernels.arrays import Floats, Indices
from ...kernels.compiler import kernel
from ...model.kernels.partitions import internal_weight
from .gains import repulsion
from .records import Masses, Totals
from .totals import weigh


@kernel
def score_runs(
    indptr: Indices,
    indices: Indices,
    weights: Floats,
    masses: Masses,
    coupling: Floats,
    totals: Totals,
    runs: Indices,
    scores: Floats,
) -> None:
    """Write the score of each row of ``runs``. Renumbering one changes not even the rounding."""
    for run in range(len(runs)):
        labels = runs[run]  # Unlike iteration, indexing keeps the type that `weigh` has elsewhere.
        weigh(masses, totals, labels)
        expected = 0.0
        for node, label in enumerate(labels):
            expected += repulsion(masses, np.uint32(node), coupling, totals, label)
        scores[run] = internal_weight(indptr, indices, weights, labels) - expected
