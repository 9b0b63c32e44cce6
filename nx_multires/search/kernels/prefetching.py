"""Hiding the latency of memory on levels that outgrow the processor's cache."""

from ...kernels.arrays import Floats, Indices
from ...kernels.compiler import prefetch, step

LARGE_LEVEL = 2**17  # nodes


@step
def look_ahead(
    indptr: Indices,
    indices: Indices,
    labels: Indices,
    link: Floats,
    community_mass: Floats,
    coming: Indices,
) -> None:
    """Start to load what visits to the coming nodes will need, each a stage ahead of the last."""
    if len(coming) < 4:
        return
    prefetch(indptr, coming[3])
    prefetch(indices, indptr[coming[2]])
    for entry in range(indptr[coming[1]], indptr[coming[1] + 1]):
        prefetch(labels, indices[entry])
    for entry in range(indptr[coming[0]], indptr[coming[0] + 1]):
        prefetch(link, labels[indices[entry]])
        prefetch(community_mass, labels[indices[entry]])
