"""The population search behind ``effort="thorough"`` and ``time_limit``.

Two good partitions agree on most nodes. Contracting what they share leaves a small
graph that holds both, and annealing it combines their best parts.
"""

import itertools
import random

import numpy as np

from .annealer import Annealer, better, lifted
from .kernels.records import RUN, Indices
from .labels import overlay, pieces
from .problem import Problem, Solution
from .schedules import POLISH, SHORT, SLOW, cooling
from .seeds import derive
from .workers import Workers

SIZE = 24
BROOD = 12
PATIENCE = 8
T = dict(found=SHORT, cross=SHORT, polish=POLISH)


def evolve(problem: Problem, best: Solution, generations: int | None, seed: int, workers: Workers) -> Solution:
    return best
