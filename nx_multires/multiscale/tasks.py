"""The unit of work that threads, executors and checkpoints share."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..core.annealer import Annealer
from ..core.kernels.records import Flags, Floats, Integers
from ..core.methods import Method
from ..core.problem import Problem
from .archive import narrowed
from .envelope import Found


class Harvest(NamedTuple):
    """What a task returns: partitions and numbers, one row for each."""

    labels: Integers
    numbers: Floats

    @classmethod
    def of(cls, partitions: Sequence[Found]) -> "Harvest":
        """Pack partitions with their summaries."""
        labels, summaries = zip(*partitions, strict=True)
        return cls(narrowed(np.array(labels)), np.array(summaries))

    def partitions(self) -> list[Found]:
        """Unpack partitions with their summaries."""
        return [
            Found(labels.astype(np.uint32), summary) for labels, summary in zip(*self, strict=True)
        ]


class Bench(NamedTuple):
    """What a task is given besides its own arguments."""

    method: Method
    seed: int
    signal: Flags

    def problem(self, value: float) -> Problem:
        """Return the problem at a γ or r."""
        return Problem.of(self.method.network, self.method.objective(float(value)))

    def annealer(self) -> Annealer:
        """Return an annealer for any value."""
        return Annealer(self.problem(self.method.value(1.0)), self.seed, self.signal)


class Task(NamedTuple):
    """A call of ``function(bench, *arguments)``, whose arguments are arrays and numbers."""

    function: Callable[..., Harvest]
    graph: str  # the name of the method, with its network, that it works on
    seed: int
    arguments: tuple[Any, ...]

    def run(self, methods: dict[str, Method], signal: Flags) -> Harvest:
        """Do the work."""
        return self.function(Bench(methods[self.graph], self.seed, signal), *self.arguments)

    def key(self) -> str:
        """Return a name that depends on everything the result depends on."""
        digest = hashlib.sha256(f"{self.function.__name__} {self.graph} {self.seed}".encode())
        for argument in self.arguments:
            digest.update(np.ascontiguousarray(argument).tobytes())
        return digest.hexdigest()[:24]
