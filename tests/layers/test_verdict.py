"""Coupling is no evidence, and layers that are too weak alone add up."""

import numpy as np
import pytest

import nx_multires as mr

from .. import planted, points
from ..graphs import rand_index


@pytest.mark.parametrize("ordered", [True, False])
@pytest.mark.parametrize("omega", [0, 0.3, 1, 30])
def test_noise_has_no_scale_at_any_coupling(omega, ordered):
    graphs, _ = planted.drifting(100, 16, np.random.default_rng(0), groups=1)
    for layers in graphs, graphs[:1] * 16:
        assert not mr.find_scales(mr.Multislice(layers, omega, ordered), effort="fast", seed=0)


def test_a_wandering_cloud_has_no_scale():
    steps = np.random.default_rng(0).normal(size=(10, 300, 3))
    graphs = [points.plain(steps[0] + 0.2 * step) for step in steps[1:].cumsum(axis=0)]
    assert not mr.find_scales(mr.Multislice(graphs), seed=0)
    assert not mr.find_scales(mr.Multiplex(graphs), seed=0)


def test_groups_that_no_layer_shows():
    rng = np.random.default_rng(0)
    graphs, truth = planted.drifting(200, 30, rng, inside=3.5, outside=4.5, drift=0.01)
    assert rand_index(truth[0], mr.rb_communities(graphs[0], seed=0)) < 0.5
    best = mr.find_scales(mr.Multislice(graphs, 2), seed=0).best
    assert rand_index(truth.ravel(), best.membership.ravel()) > 0.9
