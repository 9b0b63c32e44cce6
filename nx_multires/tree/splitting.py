"""The search for one real split of a connected part."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..execution.seeds import derive
from ..execution.tasks import Context
from ..kernels.arrays import NONE, Floats, Indices
from ..model.labels import adjusted_rand, majority, members_of, pieces, singletons
from ..model.methods import Method
from ..model.network import Network
from ..search.problem import Problem
from ..search.schedules import QUICK, SLOW, cooling
from ..sweeps.tasks import annealer_for
from ..verdict.boundaries import Boundaries, ratio
from ..verdict.candidates import LEAST_SPLIT
from ..verdict.evidence import (
    SMALL_GRAPH,
    TORN_RATE,
    Evidence,
    background_of,
    is_shard,
    plausible,
    single_p_values,
    split_evidence,
)
from .placement import placed

FINEST_SIZE = 25  # the search starts from communities of about this many nodes
FAST_STEP, STEP = 4.0, 2.5  # between resolutions: down to `USUAL`, and from there on
USUAL = (
    6.0,
    2.4,
    1.0,
    0.6,
)  # Just below 1, a large random group holds and small ones part from it.
MOST_STEPS = 30
AGREEMENT = 0.7  # the adjusted Rand index that an independent search must reach
LEAST_ALONE = 8  # nodes in a community that is split off alone
ALWAYS_TRIED = 30  # communities in a partition that are all tried alone
TIGHT = 0.6  # of a larger number, those that leak this much less than most

SCHEDULES = {"fast": QUICK, "default": cooling(0.5, 0.3, 3, [1]), "thorough": SLOW}


class Rules(NamedTuple):
    """What the user asks of every split."""

    alpha: float
    min_size: int
    schedule: Floats


class Split(NamedTuple):
    """The children of a part. One child means that it has none."""

    labels: Indices
    p_values: Floats  # by child


def split(context: Context[Method], rules: Rules, *, top: bool) -> Split:
    """Split a part as a whole, or else community by community. A ``top`` part is a component."""
    network = context.subject.network
    whole = np.zeros(network.n, np.uint32)
    measured = (
        (value, Boundaries(network, labels, whole, context.signal, context.workers))
        for value, labels in _partitions(context, rules.schedule)
    )
    partitions = {value: boundaries for value, boundaries in measured if len(boundaries.split_off)}
    return (
        _as_a_whole(context, partitions, rules, top)
        or _one_by_one(network, list(partitions.values()), rules)
        or Split(whole, np.ones(1))
    )


def _resolutions(n: int) -> Iterator[float]:
    value = n / FINEST_SIZE
    while value > USUAL[0] * FAST_STEP**0.5:
        yield value
        value /= FAST_STEP
    yield from USUAL
    for step in range(1, MOST_STEPS):
        yield USUAL[-1] / STEP**step


def _partitions(context: Context[Method], schedule: Floats) -> Iterator[tuple[float, Indices]]:
    """Yield distinct partitions from fine to coarse. Each search starts from the last one's."""
    annealer, labels, unchanged = annealer_for(context, helped=True), None, 0
    for value in _resolutions(context.subject.network.n):
        problem, before = Problem.of(context.subject, value), labels
        labels = problem.finished(
            annealer.run(problem, schedule if value <= USUAL[0] else QUICK, before)
        )
        unchanged = unchanged + 1 if before is not None and (labels == before).all() else 0
        if not labels.any() or (problem.distant and value < USUAL[-1] and unchanged):
            return
        if not unchanged:
            yield value, labels


def _as_a_whole(
    context: Context[Method], partitions: dict[float, Boundaries], rules: Rules, top: bool
) -> Split | None:
    """Return the finest partition that passes, also within the last coarser one that did."""
    network, passing = context.subject.network, list[tuple[float, Evidence, float]]()
    # The nearer to ordinary modularity, the larger a partition's share of alpha.
    places = sorted(partitions, key=lambda value: abs(math.log(value)))
    for value in sorted(partitions):
        boundaries, looks = partitions[value], 3 * (1 + places.index(value))
        if boundaries.size.max() > (1 - LEAST_SPLIT) * network.n:
            continue  # The few that part are the best of many, and must pass alone.
        evidence = split_evidence(boundaries, top=top)
        if evidence.p_value(looks) > rules.alpha:
            continue
        if passing:
            coarser = partitions[passing[-1][0]].labels
            within = Boundaries(
                network, boundaries.labels, coarser, context.signal, context.workers
            )
            if split_evidence(within).p_value(looks) > rules.alpha:
                continue
        passing.append((value, evidence, evidence.p_value(looks)))
    for value, evidence, p_value in reversed(passing):
        boundaries = partitions[value]
        if evidence.valleys or _found_again(context, rules, value, boundaries.labels):
            if top and network.n <= SMALL_GRAPH:  # No part of so small a graph could pass alone.
                labels = placed(network, boundaries.labels, rules.min_size)
            else:
                labels = _without_doubtful(network, boundaries, rules.min_size)
            if labels.any():
                return Split(labels, np.full(int(labels.max()) + 1, p_value))
    return None


def _found_again(context: Context[Method], rules: Rules, value: float, labels: Indices) -> bool:
    """Whether an independent search, also from a finer start, agrees with a partition."""
    annealer = annealer_for(context._replace(seed=derive(context.seed, "again")), helped=True)
    finer = annealer.run(Problem.of(context.subject, STEP * value), QUICK)
    again = annealer.run(Problem.of(context.subject, value), rules.schedule, finer)
    return adjusted_rand(labels, again) >= AGREEMENT


def _without_doubtful(network: Network, boundaries: Boundaries, min_size: int) -> Indices:
    """Run together the communities that look like pieces of a larger one, for a later split."""
    labels, which = boundaries.labels, boundaries.split_off
    kept = which[plausible(boundaries, which)]
    lumped = pieces(network.links, np.where(np.isin(labels, kept), labels, NONE))
    scrap = is_shard(boundaries)
    scrap[kept] = False
    # A lump of one shard is a scrap, which dissolves.
    alone = np.bincount(lumped).take(lumped) <= boundaries.size.take(labels)
    result = placed(
        network,
        np.where(alone & scrap[labels], network.n + singletons(network.n), lumped),
        min_size,
    )
    return result if result.any() else placed(network, labels, min_size)


def _one_by_one(network: Network, partitions: list[Boundaries], rules: Rules) -> Split | None:
    """Return the communities that pass alone, the clearest first, and the pieces of the rest."""
    passing, background = [], max(map(background_of, partitions), default=0)
    for boundaries in partitions:
        which = may_stand_alone(boundaries, _promising(boundaries), rules.min_size)
        p_values = single_p_values(boundaries, which, 2 * len(partitions), background)
        if (p_values <= rules.alpha).any():
            members = members_of(boundaries.labels)
            passing += [
                (p_value, members[community])
                for community, p_value in zip(which, p_values, strict=True)
                if p_value <= rules.alpha
            ]
    labels, found = np.zeros(network.n, np.uint32), [0.0]
    for p_value, nodes in sorted(passing, key=lambda entry: entry[0]):
        if not labels[nodes].any():
            labels[nodes] = len(found)
            found.append(p_value)
    if not found[1:]:
        return None
    found[0] = max(found)  # for the rest
    children = placed(network, pieces(network.links, labels), rules.min_size)
    return Split(children, np.array(found).take(majority(children, labels)))


def may_stand_alone(boundaries: Boundaries, which: Indices, min_size: int) -> Indices:
    """Return those of some communities whose size lets them be split off alone."""
    sizes = boundaries.size[which]
    return which[(sizes >= max(min_size, LEAST_ALONE)) & (sizes <= len(boundaries.labels) / 2)]


def _promising(boundaries: Boundaries) -> Indices:
    """Spare the test for the many pieces of a continuum, whose cuts grow alike with their size."""
    which = boundaries.split_off
    if len(which) <= ALWAYS_TRIED:
        return which
    surface = ratio(boundaries.cut, boundaries.volume**0.75)[which]
    firm = boundaries.torn[which] <= TORN_RATE / 2 * boundaries.leak[which]
    return which[firm | (surface <= TIGHT * np.quantile(surface, 0.8))]
