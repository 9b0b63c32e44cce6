"""Communities through time, drawn into layers.png. Needs the extra ``plot``."""

import matplotlib.pyplot as plt
import numpy as np

import nx_multires as mr

# 150 people in three groups. A third of the first group joins the second on day 10, and the third
# group splits on day 20. One day's contacts are too few to show the groups.
truth = np.tile(np.repeat([0, 1, 2], [60, 30, 60]), (30, 1))
truth[10:, 40:60], truth[20:, 120:] = 1, 3
rng, days = np.random.default_rng(0), []
for group in truth:
    chance = np.where(np.equal.outer(group, group), 0.11, 0.02)
    met = np.triu(rng.random(chance.shape) < chance, 1)
    days.append(met | met.T)

alone = [mr.rb_communities(day, seed=0) for day in days]
coupled = mr.rb_communities(mr.Multislice(days, coupling=1), seed=0)  # days by people
print("Changes of community:", np.count_nonzero(np.diff(coupled, axis=0)))
print(mr.find_scales(mr.Multislice(days, coupling=1), seed=0))

figure, axes = plt.subplots(1, 3, figsize=(11, 3.3), sharey=True, layout="constrained")
pictures = {"planted": truth, "each day alone": alone, "coupled, ω = 1": coupled}
for ax, (title, labels) in zip(axes, pictures.items(), strict=True):
    ax.imshow(np.transpose(labels), "tab10", aspect="auto", interpolation="none", vmin=0, vmax=10)
    ax.set(title=title, xlabel="day")
axes[0].set_ylabel("person")
figure.savefig("layers.png", dpi=90)
