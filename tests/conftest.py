import os

import pytest
from hypothesis import HealthCheck, settings

from .graphs import HOSTS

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
