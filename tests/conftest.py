import hashlib
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from .graphs import HOSTS

# Numba does not notice that a cached kernel's callee has changed in another file.
kernels = sorted((Path(__file__).parents[1] / "nx_multires/core/kernels").glob("*.py"))
key = b"".join(path.read_bytes() for path in kernels) + os.getenv("NUMBA_BOUNDSCHECK", "").encode()
os.environ["NUMBA_CACHE_DIR"] = str(
    Path(tempfile.gettempdir(), f"nx-multires-{hashlib.sha256(key).hexdigest()[:12]}")
)
os.environ["MPLBACKEND"] = "agg"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(params=HOSTS, ids=lambda build: build.__name__)
def host(request):
    """Turns `Edges` into each host's graph."""
    return request.param
