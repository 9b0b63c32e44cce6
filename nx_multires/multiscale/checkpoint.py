"""The finished tasks of a long call, kept on disk so that it can resume."""

import os
import time
from typing import Any

from ..core.network import Network
from ..core.seeds import Seed, root_seed
from . import archive
from .tasks import Harvest

WORK_PER_WRITE = 10  # wait this many times the length of a write before the next


class Checkpoint:
    """Tasks are deterministic, so a rerun that finds their results here ends the same."""

    def __init__(
        self, path: archive.PathLike, network: Network, settings: dict[str, Any], seed: Seed
    ) -> None:
        self._path, self._next_write, self._unsaved = path, 0.0, True
        self.results: dict[str, Harvest] = {}
        self.seed = root_seed(seed)
        if os.path.exists(path) and os.path.getsize(path):
            self._resume(
                network, settings if seed is None else {**settings, "seed": hex(self.seed)}
            )
        self._header = {
            "graph": archive.identity(network),
            "settings": {**settings, "seed": hex(self.seed)},
        }
        self.flush()  # A path that cannot be written fails before the work, not after.

    def _resume(self, network: Network, settings: dict[str, Any]) -> None:
        header, arrays = archive.read(self._path, "checkpoint")
        archive.check_identity(self._path, header["graph"], network)
        for name, value in settings.items():
            if header["settings"][name] != value:
                raise ValueError(
                    f"{self._path} is the checkpoint of a call with another {name}; "
                    "repeat that call, or choose another path"
                )
        self.seed, self._unsaved = int(header["settings"]["seed"], 16), False
        for key in {name.rpartition(".")[0] for name in arrays}:
            self.results[key] = Harvest(arrays[f"{key}.labels"], arrays[f"{key}.numbers"])

    def record(self, key: str, harvest: Harvest) -> None:
        """Keep a task's result."""
        self.results[key], self._unsaved = harvest, True
        if time.monotonic() >= self._next_write:
            began = time.monotonic()
            self.flush()
            self._next_write = began + WORK_PER_WRITE * (time.monotonic() - began)

    def flush(self) -> None:
        """Write whatever is not yet on disk."""
        if self._unsaved:
            arrays = {
                f"{key}.{field}": array
                for key, harvest in self.results.items()
                for field, array in harvest._asdict().items()
            }
            archive.write(self._path, "checkpoint", self._header, arrays)
            self._unsaved = False
