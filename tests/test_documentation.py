"""The code that users are shown must run, from any folder."""

import re

import pytest

from .processes import ROOT, python


def code_in(page):
    return "\n".join(re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.M | re.S))


PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if code_in(page)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_code_on_a_page_runs(page, tmp_path):
    assert python(f"{code_in(page)}\nprint('end')", cwd=tmp_path).endswith("end")


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.py")), ids=lambda path: path.name)
def test_an_example_runs_and_draws_what_it_says(path, tmp_path):
    script = "import runpy, sys; runpy.run_path(sys.argv[1], run_name='__main__')"
    assert python(script, str(path), cwd=tmp_path)
    promised = set(re.findall(r"\w+\.png", path.read_text("utf-8")))
    assert {picture.name for picture in tmp_path.glob("*.png")} == promised
