"""The tasks that put a candidate scale to the test."""

import numpy as np

from ..core.kernels.records import Indices
from ..core.labels import gap_free
from ..core.schedules import QUICK, SLOW
from ..core.seeds import derive
from .archive import narrowed
from .nulls import Rewirer
from .tasks import Bench, Harvest


def repeats(bench: Bench, value: float, runs: int) -> Harvest:
    """Return the partitions of independent runs from scratch, on the default schedule."""
    annealer, problem = bench.annealer(), bench.problem(value)
    labels = [gap_free(problem.connected(annealer.run(problem, SLOW))) for _ in range(runs)]
    return Harvest(narrowed(np.array(labels)), np.empty(0))


def real_quality(bench: Bench, value: float) -> Harvest:
    """Return the quality that one short search reaches."""
    labels = bench.annealer().run(bench.problem(value), QUICK)
    quality = bench.method.quality(bench.method.summary(labels), value)
    return Harvest(np.empty(0, np.uint8), np.array([quality]))


def null_qualities(
    bench: Bench, value: float, graphs: int, coarser: Indices, finer: Indices
) -> Harvest:
    """Return the quality that the very same search reaches on each of some null graphs."""
    rewirer, qualities = Rewirer(bench.method.network, coarser, finer), []
    for number in range(graphs):
        null = bench.method.on(rewirer.draw(derive(bench.seed, "rewiring", number), bench.signal))
        qualities.append(
            real_quality(Bench(null, derive(bench.seed, number), bench.signal), value).numbers
        )
    return Harvest(np.empty(0, np.uint8), np.concatenate(qualities))
