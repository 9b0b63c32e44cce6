"""Cell types from 0.5% to 50% of the cells, drawn into tree.png.

Needs the extras ``plot``, ``pandas`` and ``sklearn``.
"""

import matplotlib.pyplot as plt
import numpy as np
from sklearn.neighbors import kneighbors_graph

import nx_multires as mr

rng = np.random.default_rng(0)
sizes = [3000, 1500, 800, 400, 150, 80, 40, 30]
cell_type = np.repeat(np.arange(len(sizes)), sizes)
cells = rng.normal(rng.normal(0, 3.5, (len(sizes), 6))[cell_type])
graph = kneighbors_graph(cells, 15)

tree = mr.community_tree(graph, seed=0)
print(tree, tree.to_pandas(), sep="\n")

figure, axes = plt.subplots(1, 3, figsize=(11, 3.3), layout="constrained")
partitions = {"modularity": mr.rb_communities(graph, seed=0), "multiscale": tree.membership}
for ax, (name, labels) in zip(axes, partitions.items(), strict=False):
    shares = np.zeros((len(sizes), labels.max() + 1))
    np.add.at(shares, (cell_type, labels), 1 / np.take(sizes, cell_type))
    ax.imshow(shares, cmap="Blues", aspect="auto", vmin=0, vmax=1)
    ax.set(title=name, xlabel="community", ylabel="cells of the true type")
    ax.set(xticks=range(0, labels.max() + 1, 2), yticks=range(len(sizes)), yticklabels=sizes)
tree.plot(axes[2])
figure.savefig("tree.png", dpi=90)
