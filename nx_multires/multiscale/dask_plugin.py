"""Keeps a graph on the workers of a Dask cluster for the length of one call."""

from typing import Any

from distributed import WorkerPlugin

from ..core.methods import Method
from .remote import INSTALLED, unpacked


class GraphPlugin(WorkerPlugin):  # type: ignore[misc]
    """The scheduler holds a plugin, so unlike scattered data it outlives any worker."""

    def __init__(self, token: str, methods: dict[str, Method]) -> None:
        self.token, self.methods = token, methods

    def setup(self, worker: Any) -> None:
        """Install the graph."""
        INSTALLED[self.token] = unpacked(self.methods)

    def teardown(self, worker: Any) -> None:
        """Free it."""
        INSTALLED.pop(self.token, None)
