"""The test of a split of coupled layers.

Coupling makes a node's copies cohere whatever the edges say, so copies are not independent
observations. A *stay* is: the copies of one node that are tied together in one community. The
edges of all layers are summed between stays, and that network is tested like any other. The split
must also be surprising within the layers, or it may only tell one time from another.
"""

import numpy as np
from scipy.special import gammaln, xlogy

from ..kernels.arrays import Flags, Indices
from ..model.labels import lifted, majority, pair_keys, renumbered
from ..model.layered_potts import MultislicePotts
from ..model.layers import merged
from .boundaries import Boundaries
from .evidence import random_p_value


def over_stays(
    method: MultislicePotts, labels: Indices, parents: Indices, signal: Flags
) -> tuple[Boundaries, float]:
    """Return the boundaries between stays, and the p-value against random layers."""
    network, stays = method.network, method.stays(labels)
    parents = majority(labels, parents).take(labels)
    layer = network.copies.layer
    by_layer = Boundaries(
        network, renumbered(pair_keys(layer, labels)), renumbered(pair_keys(layer, parents)), signal
    )
    which = by_layer.split_off
    entropy = by_layer.entropy[which].sum()
    # A label is needed only for each stay, once the stays are known.
    count, chains = int(stays.max()) + 1, method.finest
    if network.coupling.ordered:
        joints, breaks = network.n - chains, count - chains
        stays_cost = gammaln(joints + 1) - gammaln(breaks + 1) - gammaln(joints - breaks + 1)
    else:
        whole, parts = np.bincount(method.chains), np.bincount(stays)
        stays_cost = xlogy(whole, whole).sum() - xlogy(parts, parts).sum()
    entropy = min(entropy, entropy * count / network.n + stays_cost)
    summed = merged(network, stays, count)
    boundaries = Boundaries(
        summed,
        lifted(labels, stays),
        lifted(renumbered(pair_keys(parents, method.eras)), stays),
        signal,
    )
    return boundaries, float(random_p_value(by_layer.surprise[0][which].sum(), entropy))
