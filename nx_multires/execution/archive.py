"""The one file format, for saved profiles and for checkpoints."""

import json
import os
import secrets
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import checks
from ..kernels.arrays import Integers

VERSION = 1

PathLike: TypeAlias = str | os.PathLike[str]
Arrays: TypeAlias = dict[str, NDArray[Any]]


def write(path: PathLike, kind: str, header: dict[str, Any], arrays: Arrays) -> None:
    """Write a file whole or not at all: an earlier one survives a kill or a full disk."""
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(f"cannot write {path}: there is no folder {target.parent}")
    if target.is_dir():
        raise IsADirectoryError(f"cannot write {path}: it is a folder")
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.tmp")
    text = json.dumps({"format": f"nx-multires {kind}", "version": VERSION, **header})
    try:
        with open(draft, "xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            members: dict[str, Any] = {"header": np.frombuffer(text.encode(), np.uint8), **arrays}
            np.savez(file, **members)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def read(path: PathLike, kind: str) -> tuple[dict[str, Any], Arrays]:
    """Return the header and the arrays of a file of this kind."""
    with open(path, "rb") as file:
        try:
            if member := zipfile.ZipFile(file).testzip():
                raise ValueError(f"{member} fails its checksum")
            file.seek(0)
            arrays = dict(np.load(file, allow_pickle=False))
            header = json.loads(arrays.pop("header").tobytes())
            found, version = header["format"], int(header["version"])
        except Exception as error:  # Damage surfaces as almost any kind of error.
            raise damaged(path, kind, error) from error
    if version > VERSION:
        raise ValueError(
            f"{path} has format version {version}, newer than version {VERSION}, which this "
            "release reads; upgrade nx-multires"
        )
    if found != f"nx-multires {kind}":
        raise ValueError(f"{path} holds an {found}, not a {kind}")
    return header, arrays


def damaged(path: PathLike, kind: str, cause: object) -> ValueError:
    """Return the error for a file that cannot be read."""
    return ValueError(f"{path} is damaged, or is not an nx-multires {kind}: {cause}")


@contextmanager
def parsing(path: PathLike, kind: str) -> Iterator[None]:
    """Report whatever is missing from a file's contents, or does not fit, as damage."""
    try:
        yield
    except (LookupError, TypeError, ValueError) as error:
        raise damaged(path, kind, repr(error)) from error


def stored_identity(header: dict[str, Any]) -> dict[str, Any]:
    """Return the part of a header that says which graph it is for."""
    identity = header["graph"]
    checks.count("nodes", identity["nodes"], least=0)
    return {key: identity[key] for key in ("nodes", "edges", "weights")}


def check_labels(labels: Integers, nodes: int) -> None:
    """Refuse labels that a kernel could not use as indices."""
    if labels.size and (labels.dtype.kind not in "iu" or labels.min() < 0 or labels.max() >= nodes):
        raise ValueError("the labels are out of range")


def check_identity(path: PathLike, stored: dict[str, Any], current: dict[str, Any]) -> None:
    """Refuse a file that was made for another graph."""
    if stored["nodes"] != current["nodes"]:
        raise ValueError(
            f"{path} was made for another graph, with {stored['nodes']} nodes, "
            f"not {current['nodes']}"
        )
    if stored["edges"] != current["edges"]:
        raise ValueError(f"{path} was made for another graph: the edges or the node order differ")
    if stored["weights"] != current["weights"]:
        raise ValueError(f"{path} was made for this graph with other weights")


def narrowed(labels: Integers) -> Integers:
    """Return labels in the smallest unsigned type that holds them."""
    return labels.astype(np.min_scalar_type(labels.max(initial=0)), copy=False)
