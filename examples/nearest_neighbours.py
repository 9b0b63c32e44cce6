"""Cell types from a nearest-neighbour matrix, such as scanpy's ``adata.obsp["connectivities"]``."""

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

import nx_multires as mr

# Simulated cells in 20 dimensions: three lineages, each with three types of unequal size.
rng = np.random.default_rng(0)
centres = np.repeat(rng.normal(0, 1.2, (3, 20)), 3, axis=0) + rng.normal(0, 0.8, (9, 20))
cell_type = np.repeat(np.arange(9), rng.integers(100, 400, 9))
cells = rng.normal(centres[cell_type])

n, k = len(cells), 15
neighbours = KDTree(cells).query(cells, k + 1)[1][:, 1:]
nearest = sparse.csr_array((np.ones(n * k), neighbours.ravel(), np.arange(n + 1) * k), (n, n))
connectivities = nearest.maximum(nearest.T)

scales = mr.find_scales(connectivities, seed=0)
print(scales)
for scale in scales:
    print(f"\nCells by cluster (rows) and true type, at γ = {scale.value:.2g}")
    print(sparse.coo_array((np.ones(n, int), (scale.membership, cell_type))).toarray())
print("\nAsked for nine clusters:", np.bincount(mr.k_communities(connectivities, 9, seed=0)))
