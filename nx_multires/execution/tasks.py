"""The unit of work that threads, executors and checkpoints share."""

import hashlib
from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np

from ..kernels.arrays import Flags, Floats, Integers
from ..kernels.sources import source_digest
from .workers import Workers

# What tasks work on, by name. It is sent to each worker once, and never looked into here.
Payload: TypeAlias = Mapping[str, Any]
Subject = TypeVar("Subject")


class TaskResult(NamedTuple):
    """What a task returns, and a checkpoint stores."""

    labels: Integers
    numbers: Floats


class Context(NamedTuple, Generic[Subject]):
    """What a task is given besides its own arguments."""

    subject: Subject
    seed: int
    signal: Flags
    workers: Workers | None = None  # whose idle threads can help


class Task(NamedTuple):
    """A call of ``function(context, *arguments)``, whose arguments are arrays and numbers."""

    function: Callable[..., TaskResult]
    subject: str  # its name in the payload
    seed: int
    arguments: tuple[Any, ...]

    def run(self, payload: Payload, signal: Flags, workers: Workers | None = None) -> TaskResult:
        """Do the work. Far from the caller's workers it is done in the same way, but alone."""
        context = Context(payload[self.subject], self.seed, signal, workers or Workers(1, 0))
        return self.function(context, *self.arguments)

    def key(self) -> str:
        """Return a name that depends on everything the result depends on, our code included."""
        name = f"{source_digest('**/*.py')} {self.function.__name__} {self.subject} {self.seed}"
        digest = hashlib.sha256(name.encode())
        for argument in self.arguments:
            digest.update(np.ascontiguousarray(argument).tobytes())
        return digest.hexdigest()[:24]
