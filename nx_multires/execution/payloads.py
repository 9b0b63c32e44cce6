"""The payloads that a worker's process holds."""

import os
import socket

import numpy as np

from ..kernels.arrays import RUN, Flags
from .tasks import Payload, Task, TaskResult

# Those of the calls that are running, by token, each with the signal for its tasks.
INSTALLED: dict[str, tuple[Payload, Flags]] = {}
# The last one that came with a task.
_DELIVERED: dict[str, tuple[Payload, Flags]] = {}


def unstoppable(payload: Payload) -> tuple[Payload, Flags]:
    """Return a payload with a signal that lets its tasks run to the end."""
    return payload, np.full(1, RUN, np.uint8)


def run_remotely(token: str, task: Task, payload: Payload | None) -> TaskResult | str:
    """Run a task, or return this worker's name if it lacks the payload."""
    held = INSTALLED.get(token) or _DELIVERED.get(token)
    if held is None and payload is not None:
        _DELIVERED.clear()
        held = _DELIVERED[token] = unstoppable(payload)
    return f"{socket.gethostname()}:{os.getpid()}" if held is None else task.run(*held)
