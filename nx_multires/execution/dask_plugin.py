"""Keeps a payload on the workers of a Dask cluster for the length of one call."""

from typing import Any

from distributed import WorkerPlugin

from .payloads import INSTALLED, unstoppable
from .tasks import Payload


class PayloadPlugin(WorkerPlugin):  # type: ignore[misc]
    """The scheduler holds a plugin, so unlike scattered data it outlives any worker."""

    def __init__(self, token: str, payload: Payload) -> None:
        self.token, self.payload = token, payload

    def setup(self, worker: Any) -> None:
        """Install the payload."""
        INSTALLED[self.token] = unstoppable(self.payload)

    def teardown(self, worker: Any) -> None:
        """Free it."""
        INSTALLED.pop(self.token, None)
