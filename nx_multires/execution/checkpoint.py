"""The finished tasks of a long call, kept on disk so that it can resume."""

import hashlib
import os
import time
from typing import Any, NamedTuple

from . import archive
from .seeds import Seed, root_seed
from .tasks import TaskResult

WORK_PER_WRITE = 10  # wait this many times the length of a write before the next


class Description(NamedTuple):
    """Which call a checkpoint is for."""

    identity: dict[str, Any]  # of its graph
    settings: dict[str, Any]


class Checkpoint:
    """Tasks are deterministic, so a rerun that finds their results here ends the same."""

    def __init__(self, path: archive.PathLike, description: Description, seed: Seed) -> None:
        identity, settings = description
        self._path, self._next_write, self._unsaved = path, 0.0, True
        self.results: dict[str, TaskResult] = {}
        self.seed = root_seed(seed)
        if os.path.exists(path) and os.path.getsize(path):
            self._resume(
                identity, settings if seed is None else {**settings, "seed": hex(self.seed)}
            )
        self._header: dict[str, Any] = {
            "graph": identity,
            "settings": {**settings, "seed": hex(self.seed)},
        }
        self.flush()  # A path that cannot be written fails before the work, not after.

    def _resume(self, identity: dict[str, Any], settings: dict[str, Any]) -> None:
        header, arrays = archive.read(self._path, "checkpoint")
        with archive.parsing(self._path, "checkpoint"):
            stored_identity = archive.stored_identity(header)
            stored_settings = {name: header["settings"][name] for name in settings}
            self.seed = int(header["settings"]["seed"], 16)
            for key in {name.rpartition(".")[0] for name in arrays}:
                self.results[key] = TaskResult(arrays[f"{key}.labels"], arrays[f"{key}.numbers"])
                archive.check_labels(self.results[key].labels, stored_identity["nodes"])
            # A file without a digest is from other code, so none of its results will be used.
            if header.get("digest") not in (None, _digest(arrays)):
                raise ValueError("the results are not those that were written")
        archive.check_identity(self._path, stored_identity, identity)
        for name, value in settings.items():
            if stored_settings[name] != value:
                raise ValueError(
                    f"{self._path} is the checkpoint of a call with another {name}; "
                    "repeat that call, or choose another path"
                )
        self._unsaved = False

    def record(self, key: str, result: TaskResult) -> None:
        """Keep a task's result."""
        self.results[key], self._unsaved = result, True
        if time.monotonic() >= self._next_write:
            began = time.monotonic()
            self.flush()
            self._next_write = began + WORK_PER_WRITE * (time.monotonic() - began)

    def flush(self) -> None:
        """Write whatever is not yet on disk."""
        if self._unsaved:
            arrays = {
                f"{key}.{field}": array
                for key, result in self.results.items()
                for field, array in result._asdict().items()
            }
            archive.write(
                self._path, "checkpoint", self._header | {"digest": _digest(arrays)}, arrays
            )
            self._unsaved = False


def _digest(arrays: archive.Arrays) -> str:
    digest = hashlib.sha256()
    for name, array in sorted(arrays.items()):
        digest.update(f"{name} {array.dtype.str} {array.shape}".encode())
        digest.update(array.tobytes())
    return digest.hexdigest()
