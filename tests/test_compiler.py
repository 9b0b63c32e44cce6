"""No stale kernel may load, and loading one leaves no trace."""

import ast
import os
import shutil
from importlib.util import resolve_name

from .processes import ROOT, python

PACKAGE = ROOT / "nx_multires"


def test_a_change_to_a_callee_in_another_file_is_seen(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "nx_multires", ignore=shutil.ignore_patterns("__pycache__"))
    script = """
        import nx_multires as mr
        from nx_multires.generators.kernels.social import social_step
        G = mr.generators.weighted_social_graph(30, steps=20, seed=0)
        print(sum(social_step.stats.cache_hits.values()), hash(tuple(G.edges)))
    """
    first, again = (python(script, cwd=tmp_path).split() for _ in range(2))
    assert (first[0], again) == ("0", ["1", first[1]])

    callee = tmp_path / "nx_multires/kernels/randomness.py"
    before = callee.stat()
    callee.write_text(callee.read_text().replace("1442695040888963407", "12345"))
    os.utime(callee, ns=(before.st_atime_ns, before.st_mtime_ns))
    hits, edges = python(script, cwd=tmp_path).split()
    assert hits == "0"
    assert edges != first[1]


def test_kernels_depend_only_on_the_files_that_name_their_cache():
    for path in PACKAGE.rglob("*.py"):
        package = ".".join(path.relative_to(ROOT).parent.parts)
        imported = [
            resolve_name("." * node.level + (node.module or ""), package)
            for node in ast.walk(ast.parse(path.read_text("utf-8")))
            if isinstance(node, ast.ImportFrom) and node.level
        ]
        if path.parent.name != "kernels":
            assert "nx_multires.kernels.compiler" not in imported, path
        elif path.name != "sources.py":
            assert all(".kernels." in module for module in imported), path


def test_loading_a_kernel_leaves_the_garbage_collector_as_it_was():
    script = """
        import gc, numpy as np, nx_multires as mr
        mr.rb_quality(1 - np.eye(3), [0, 0, 1])
        print(gc.isenabled())
        gc.disable()
        mr.rb_communities(1 - np.eye(3))
        print(gc.isenabled())
    """
    assert python(script).split() == ["True", "False"]
