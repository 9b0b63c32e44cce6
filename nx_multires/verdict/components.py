"""The verdict on a whole network. Each component is judged alone, and the results are joined."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ..execution.runner import Runner
from ..kernels.arrays import Floats, Indices, Integers
from ..model.labels import adjusted_rand, gap_free, majority, renumbered
from ..model.methods import Method
from ..sweeps.components import Component, Components
from ..sweeps.envelope import Envelope, middle
from ..sweeps.stages import WHOLE
from ..sweeps.tasks import PROBE_STEP
from .boundaries import LEAST_SIZE
from .candidates import ALIKE, LEAST_SPLIT, run_around
from .evidence import Evidence
from .ladder import Finding, Ladder
from .tasks import weigh_split

CLEAR = 4.0  # the persistence from which a finer scale can stand in for the components
LEAST_COUNTED = 5  # nodes in a component that speaks for the components as a level


class Verdict(NamedTuple):
    """The scales from coarse to fine, and the candidates that failed, the strongest first."""

    scales: list[Finding]
    candidates: list[Finding]

    def within(self, method: Method, low: float, high: float) -> "Verdict":
        """Keep the findings whose ranges meet some bounds, cut to them."""

        def cut(finding: Finding) -> Finding:
            ends = max(finding.low, low), min(finding.high, high)
            value = finding.value if low < finding.value < high else middle(method, *ends)
            return finding._replace(low=ends[0], high=ends[1], value=value)

        scales, candidates = (
            [cut(finding) for finding in findings if finding.low < high and low < finding.high]
            for findings in self
        )
        return Verdict(scales, candidates)


def judge(
    runner: Runner, split: Components, whole: Envelope, own: list[Envelope], alpha: float
) -> Verdict:
    """Return the verdict, given the sweeps of a network and of its judged components."""
    method, parts, judged = split.method, split.labels, split.judged
    levels: list[tuple[Component, Finding]] = []
    rejected: list[Finding] = []
    unsplit_until = []
    for rank, (component, envelope) in enumerate(zip(judged, own, strict=True), 1):
        alone = component.subject == WHOLE
        unsplit_until.append(_unsplit_until(method, envelope))
        for finding in Ladder(runner, component.subject, envelope, alpha, rank).findings():
            finding = finding if alone else _in_whole(method, component.method, finding)
            if finding.reason is None:
                levels.append((component, finding))
            elif rank == 1 or len(component.nodes) >= LEAST_SPLIT * len(parts):
                rejected.append(_joined(parts, [(component, finding)], [finding]))
    scales = list(_scales(parts, levels))
    if parts.any() and not (method.separable or method.network.signed):
        scales = [_shown(whole, scale, judged) for scale in scales]
    bare = _bare_components(
        runner, whole, parts, min(unsplit_until, default=whole.breakpoints[-1]), alpha
    )
    if bare and not bare.reason and scales and _merely_touch(parts, scales[0]):
        bare = bare._replace(reason="they differ from a finer scale only in which clusters touch")
    if bare:
        (rejected if bare.reason else scales).insert(0, bare)
    return Verdict(scales, sorted(rejected, key=lambda finding: -finding.score))


def _unsplit_until(method: Method, envelope: Envelope) -> float:
    """Return the γ or r of the whole at which a component first splits clearly."""
    for piece, low in zip(envelope.pieces, envelope.breakpoints, strict=False):
        if np.bincount(piece.labels).max() <= (1 - LEAST_SPLIT) * len(piece.labels):
            return method.matching(envelope.method, low)
    return method.matching(envelope.method, envelope.breakpoints[-1])


def _in_whole(method: Method, part: Method, finding: Finding) -> Finding:
    low, high, value = (
        method.matching(part, end) for end in (finding.low, finding.high, finding.value)
    )
    return finding._replace(low=low, high=high, value=value)


def _shown(whole: Envelope, scale: Finding, judged: list[Component]) -> Finding:
    """Move a scale to the range in which the whole sweep shows it, if there is one."""
    nodes = np.concatenate([part.nodes for part in judged if np.ptp(scale.labels[part.nodes])])
    labels, ends = scale.labels[nodes], whole.breakpoints
    likeness = np.array([adjusted_rand(labels, piece.labels[nodes]) for piece in whole.pieces])
    best = int(likeness.argmax())
    if likeness[best] < ALIKE:
        return scale
    alike, same = (
        run_around(best, len(likeness), (likeness >= least).item)
        for least in (ALIKE, likeness[best])
    )
    value = middle(whole.method, ends[same.start], ends[same.stop])
    return scale._replace(low=ends[alike.start], high=ends[alike.stop], value=value)


def _scales(parts: Indices, levels: list[tuple[Component, Finding]]) -> Iterator[Finding]:
    """Make one scale of the levels whose ranges overlap. Other components stay as they were."""
    latest: dict[str, tuple[Component, Finding]] = {}
    waiting = sorted(levels, key=lambda level: level[1].high)
    while waiting:
        end, entering, later = waiting[0][1].high, dict[str, tuple[Component, Finding]](), []
        for component, finding in waiting:
            if not entering or (finding.low < end and component.subject not in entering):
                entering[component.subject] = component, finding
            else:
                later.append((component, finding))
        latest, waiting = latest | entering, later
        by_size = sorted(entering.values(), key=lambda level: -len(level[0].nodes))
        yield _joined(parts, list(latest.values()), [finding for _, finding in by_size])


def _joined(parts: Indices, splits: list[tuple[Component, Finding]], new: list[Finding]) -> Finding:
    """Split some components, and describe the result by the first of its new findings."""
    labels = parts.astype(np.int64) << 32
    for component, finding in splits:
        labels[component.nodes] += finding.labels
    low, high = max(finding.low for finding in new), min(finding.high for finding in new)
    value = new[0].value if low <= new[0].value <= high else (low + high) / 2
    confidences = [(component.nodes, finding.confidence) for component, finding in splits]
    return new[0]._replace(
        labels=renumbered(labels),
        low=low,
        high=high,
        value=value,
        confidence=partial(_confidence, len(parts), confidences),
    )


def _confidence(n: int, splits: list[tuple[Integers, Callable[[], Floats]]]) -> Floats:
    result = np.ones(n)
    for nodes, confidence in splits:
        result[nodes] = confidence()
    return result


def components_p_value(runner: Runner, parts: Indices) -> float | None:
    """Return the p-value of the components as a level, if enough lies outside the largest."""
    sizes = np.bincount(parts)
    counted = sizes[sizes >= LEAST_COUNTED]
    if len(counted) < 2 or counted.max() > (1 - LEAST_SPLIT) * counted.sum():
        return None
    # The small ones are left out, each as its own parent.
    parents = gap_free(np.where((sizes >= LEAST_COUNTED)[parts], 0, parts + 1).astype(np.uint32))
    (result,) = runner.map("components", WHOLE, weigh_split, [(parts, parents, 0.0)])
    return Evidence(*result.numbers.tolist()).p_value(4)


def _bare_components(
    runner: Runner, whole: Envelope, parts: Indices, high: float, alpha: float
) -> Finding | None:
    """Judge the components themselves as a level."""
    method, p_value = whole.method, components_p_value(runner, parts)
    if p_value is None:
        return None
    low = min(whole.breakpoints[0], method.value(method.zoom(high) / PROBE_STEP))
    reason = (
        f"chance could have parted the components (p = {p_value:.2g})" if p_value > alpha else None
    )
    return Finding(
        parts,
        low,
        high,
        middle(method, low, high),
        persistence=method.ratio(low, high),
        score=1.0,
        p_value=p_value,
        valleys=True,
        reason=reason,
        stability=partial(float, 1),
        confidence=partial(np.ones, len(parts)),
    )


def _merely_touch(parts: Indices, finer: Finding) -> bool:
    """Whether a clear scale leaves some components whole, and parts others across valleys."""
    real = np.bincount(finer.labels) >= LEAST_SIZE
    held = np.bincount(majority(finer.labels, parts), real)
    counted = np.bincount(parts) >= LEAST_COUNTED
    return finer.valleys and finer.persistence >= CLEAR and bool((held[counted] == 1).any())
