"""What a user's type checker sees."""

import pytest

from .processes import ROOT

api = pytest.importorskip("mypy.api")

PROGRAM = """
from typing import Any, assert_type
import numpy as np
from numpy.typing import NDArray
import nx_multires as mr

class Graph:
    def adjacency(self) -> None: ...

assert_type(mr.rb_communities(Graph(), resolution=2, seed=0), list[set[Any]])
assert_type(mr.afg_communities(np.eye(2), effort="fast"), NDArray[np.int64])
assert_type(mr.sweep(Graph(), "afg").at(1).communities, list[set[Any]])
assert_type(mr.find_scales(np.eye(2), alpha=0.1)[0].communities, NDArray[np.int64])
mr.rb_communities(Graph(), effort="high")  # type: ignore[call-overload]
mr.sweep(Graph(), "leiden")  # type: ignore[call-overload]
"""


def test_results_follow_the_host_and_options_are_literal(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    (tmp_path / "program.py").write_text(PROGRAM)
    report, _, status = api.run([str(tmp_path / "program.py")])
    assert status == 0, report
