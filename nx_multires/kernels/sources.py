"""Digests of the package's own source, which tell one version's stored work from another's."""

import hashlib
from functools import cache
from pathlib import Path

from .. import __version__

PACKAGE = Path(__file__).parents[1]


@cache
def source_digest(pattern: str) -> str:
    """Return a digest of the release and of the source files that match a pattern."""
    digest = hashlib.sha256(__version__.encode())
    for path in sorted(PACKAGE.glob(pattern)):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
