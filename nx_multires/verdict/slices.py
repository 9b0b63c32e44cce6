"""The test of a split of coupled layers.

Coupling makes a node's copies cohere whatever the edges say, so copies are not independent
observations. A *stay* is: the copies of one node that are tied together in one community. The
edges of all layers are summed between stays, and that network is tested like any other. The split
must also be surprising within the layers, or it may only tell one time from another.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import gammaln, xlogy

from ..kernels.arrays import Flags, Indices
from ..model.labels import gap_free, majority, pair_keys, renumbered
from ..model.layered_potts import MultislicePotts
from ..model.layers import merged
from .boundaries import Boundaries
from .evidence import Evidence, random_p_value

LOCAL = 0.1  # the bundling from which the layers have a local structure of their own


def sliced_evidence(
    method: MultislicePotts,
    labels: Indices,
    parents: Indices,
    weigh: Callable[[Boundaries], Evidence],
    signal: Flags,
) -> Evidence:
    """Weigh a partition of copies within its parents, given the test of a plain network."""
    network, stays = method.network, method.stays(labels)
    layer, parents = network.copies.layer, majority(labels, parents).take(labels)
    by_layer = Boundaries(
        network, renumbered(pair_keys(layer, labels)), renumbered(pair_keys(layer, parents)), signal
    )
    which, count = by_layer.split_off, int(stays.max()) + 1
    entropy = by_layer.entropy[which].sum()
    # Once the stays are known, only they need labels.
    entropy = min(entropy, entropy * count / network.n + _entropy_of_stays(method, stays))
    within_layers = float(random_p_value(by_layer.surprise[0][which].sum(), entropy))

    eras = renumbered(pair_keys(parents, method.eras))

    def summed_over(groups: Indices) -> Evidence:
        own, above = (gap_free(majority(groups, keys)) for keys in (labels, eras))
        return weigh(Boundaries(merged(network, groups, len(own)), own, above, signal))

    found = summed_over(stays)
    # A node that glides across a boundary has a firm stay on each side, which hides the slope.
    # Then the boundary must also show in the single layers, or between the nodes' usual homes.
    if found.continuum < 1 and count > method.finest and by_layer.bundling(which) > LOCAL:
        unhidden = min(weigh(by_layer).continuum, summed_over(method.chains).continuum)
        found = found._replace(continuum=max(found.continuum, unhidden))
    return found._replace(random=max(found.random, within_layers))


def _entropy_of_stays(method: MultislicePotts, stays: Indices) -> float:
    """Return the logarithm of the number of ways to cut the nodes' copies into such stays."""
    whole, parts = np.bincount(method.chains), np.bincount(stays)
    if not method.network.coupling.ordered:
        return float(xlogy(whole, whole).sum() - xlogy(parts, parts).sum())
    joints, breaks = len(stays) - len(whole), len(parts) - len(whole)
    return float(gammaln(joints + 1) - gammaln(breaks + 1) - gammaln(joints - breaks + 1))
