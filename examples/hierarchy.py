"""The three scales of a planted hierarchy, drawn into scales.png. Needs the extra ``plot``."""

import matplotlib.pyplot as plt

import nx_multires as mr

# Three groups, each of four subgroups, each of four cells of 24 nodes.
G = mr.generators.nested_partition_graph((3, 4, 4), 24, degrees=(1, 3, 5, 12), seed=0)
scales = mr.find_scales(G, seed=0)
print(scales)
print("The first community splits into", dict(scales.hierarchy()[0, 0]))

figure, (left, right) = plt.subplots(1, 2, figsize=(11, 3.3), layout="constrained")
scales.plot(left)
scales.plot_hierarchy(right)
figure.savefig("scales.png", dpi=90)
