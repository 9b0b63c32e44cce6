"""The invariants of the compiled steps."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numba import njit

from nx_multires.model.labels import adjusted_rand, gap_free, singletons
from nx_multires.results.scored_graph import ScoredGraph
from nx_multires.search import memory
from nx_multires.search.annealer import Annealer
from nx_multires.search.kernels.phases import load, visit_nodes
from nx_multires.search.kernels.records import Potts, Scene
from nx_multires.search.problem import Problem
from nx_multires.search.schedules import SHORT

from .. import oracles, strategies
from ..graphs import rand_index, random_matrix


def set_up(graph, method="rb", value=1.0, null_model="configuration"):
    model = ScoredGraph.of(graph, "weight", method, null_model).method
    problem = Problem.of(model, value)
    return model, problem, Annealer(problem, 0, np.zeros(1, np.uint8))


@njit
def offer_one_move(graph, potts, spins, labels, node):
    """Quench one node. Return the bound on its margin before, and its margin after."""
    scene = Scene(graph, potts, labels, labels, graph)
    load(scene, spins, None)
    bound = spins.margin[node]
    for other in range(len(labels)):
        spins.order[other], spins.margin[other] = other, -np.inf if other == node else np.inf
    visit_nodes(scene, spins, None, 0.0)
    return bound, spins.margin[node]


@given(strategies.cases(), st.data())
def test_predicted_gains_are_the_recomputed_changes(case, data):
    model, problem, annealer = set_up(case.graph(), case.method, case.value, case.null_model)
    n, weight = problem.n, model.total(case.value)
    labels = np.array(data.draw(strategies.labels(n)), np.uint32)
    node = data.draw(st.integers(0, n - 1))

    def quality_in(label):
        moved = np.where(np.arange(n) == node, label, labels)
        return oracles.quality(case.matrix(), moved) * weight / 2

    options = {label: quality_in(label) for label in {*np.delete(labels, node).tolist(), n}}
    own = options.pop(labels[node], None)
    own = options.pop(n) if own is None else own
    potts = Potts(
        problem.coupling, n, problem.distant, problem.limits, 1e-11, np.zeros(1, np.uint8)
    )
    bound, margin = offer_one_move(problem.level, potts, annealer._spins, labels, node)
    if weight and options:
        best, second = sorted([own, *options.values()])[:-3:-1]
        assert quality_in(labels[node]) == pytest.approx(best, abs=1e-9)
        assert bound <= own - max(options.values()) + 1e-9
        # The margin is the lead over another real option, and no less than that over the best.
        leads = [best - other for other in [own, *options.values()]]
        assert margin == np.inf or any(margin == pytest.approx(lead, abs=1e-9) for lead in leads)
        assert margin >= best - second - 1e-9 or problem.distant


@given(strategies.cases(), st.data())
def test_contraction_keeps_quality(case, data):
    model, problem, annealer = set_up(case.graph(), case.method, case.value, case.null_model)
    groups = gap_free(np.array(data.draw(strategies.labels(problem.n)), np.uint32))
    coarse = annealer.contracted(problem, groups)
    labels = np.array(data.draw(strategies.labels(coarse.n)), np.uint32)
    predicted = coarse.scored(labels).score - coarse.scored(singletons(coarse.n)).score
    change = oracles.quality(case.matrix(), labels[groups]) - oracles.quality(case.matrix(), groups)
    if model.total(case.value):
        assert predicted == pytest.approx(change * model.total(case.value), abs=1e-9)


def test_a_full_stack_still_gives_a_good_partition():
    model, problem, annealer = set_up(random_matrix(3000, 30_000, 0, groups=6, mixing=0.3))
    roomy = model.quality(model.summary(annealer.run(problem, SHORT)), 1)
    annealer._stack = annealer._stack._replace(node_start=np.zeros(3, np.int64))
    assert model.quality(model.summary(annealer.run(problem, SHORT)), 1) == pytest.approx(
        roomy, abs=1e-3
    )


@given(strategies.cases(), strategies.seeds)
def test_memory_of_the_exact_size_gives_the_same_answer(case, seed):
    """Small levels share memory that is too large, where a check of bounds would miss a fault."""
    roomy = case.communities(seed=seed)
    with patch.object(memory, "SMALL", memory.SMALL._replace(nodes=0)):
        assert np.array_equal(case.communities(seed=seed), roomy)


def test_the_adjusted_rand_index_is_igraphs():
    rng = np.random.default_rng(0)
    for count in (2, 10, 300):
        first = rng.integers(count, size=1000, dtype=np.uint32)
        second = np.where(rng.random(1000) < 0.7, first, first[::-1])
        assert adjusted_rand(first, second) == pytest.approx(rand_index(first, second))
