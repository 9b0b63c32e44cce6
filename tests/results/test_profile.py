import pickle
import sys

import pytest
from matplotlib.figure import Figure

import nx_multires as mr

from ..graphs import bow, karate, pattern


@pytest.fixture
def profile():
    return mr.sweep(karate().networkx(), bounds=(0.1, 4.9), seed=0)


def test_at(profile):
    first, second, *_, last = profile.plateaus
    assert [profile.at(value) for value in (0.1, first.high, 4.9)] == [first, second, last]
    with pytest.raises(ValueError, match=r"outside the range swept, 0\.1 to 4\.9"):
        profile.at(5)


def test_with_count(profile):
    assert profile.with_count(4).low == pytest.approx(104 / 121)  # the wider of two
    with pytest.raises(LookupError, match="nearest counts are 10 and 12"):
        profile.with_count(11)


def test_native_partitions_are_built_on_request_and_ignore_later_edits():
    G = bow().networkx()
    plateau = mr.sweep(G, seed=0).at(1)
    assert "communities" not in vars(plateau)
    G.clear()
    plateau.membership[:] = 0
    assert plateau.communities == [{0, 1, 2}, {3, 4, 5}]


def test_repr_table_and_pickle(profile):
    assert len(repr(profile).splitlines()) == 10
    assert "18 plateaus for γ from 0.1 to 4.9" in repr(profile)
    table = profile.to_pandas()
    assert table["n_communities"].tolist() == [p.n_communities for p in profile.plateaus]
    assert pattern(pickle.loads(pickle.dumps(profile)).at(1).communities) == pattern(profile.at(1))


@pytest.mark.parametrize(
    ("method", "bounds", "neutral"),
    [("rb", None, 1), ("rb", (0, 3), 1), ("afg", None, 0), ("afg", (1, 2), 0)],
)
def test_plot(method, bounds, neutral):
    profile, ax = mr.sweep(karate().sparse(), method, bounds=bounds, seed=0), Figure().subplots()
    assert profile.plot(ax) is ax
    ax.figure.draw_without_rendering()
    steps, mark = ax.lines
    assert list(steps.get_xdata()[:-1]) == [p.low for p in profile.plateaus]
    assert list(steps.get_ydata()[:-1]) == [p.n_communities for p in profile.plateaus]
    assert mark.get_xdata()[0] == neutral
    assert ax.get_xlim() == (profile.plateaus[0].low, profile.plateaus[-1].high)


@pytest.mark.parametrize(
    ("module", "method"), [("pandas", "to_pandas"), ("matplotlib.pyplot", "plot")]
)
def test_a_missing_extra_gives_the_install_command(profile, monkeypatch, module, method):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=f"pip install {module.partition('.')[0]}"):
        getattr(profile, method)()
