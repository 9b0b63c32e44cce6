"""Nodes are matched by name wherever they have one, and never silently by position."""

import io

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import xarray as xr
from hypothesis import given
from hypothesis import strategies as st

import nx_multires as mr

from .. import strategies
from ..graphs import bow, labels_of, pattern

ORDER = [3, 0, 4, 1, 5, 2]
HALVES = [{0, 1, 2}, {3, 4, 5}]
RIGHT = pytest.approx(5 / 14)


@pytest.fixture
def table():
    return nx.to_pandas_adjacency(bow().networkx(), nodelist=ORDER)


def lettered(names="abcdef"):
    return pd.DataFrame(bow().dense(), index=list(names), columns=list(names))


def test_a_tables_index_names_its_nodes(table):
    assert mr.rb_quality(table, HALVES) == RIGHT
    assert mr.rb_quality(table, pd.Series([0, 0, 0, 1, 1, 1])) == RIGHT
    assert pattern(mr.rb_communities(table)) == "010101"
    assert mr.rb_quality(table, mr.rb_communities(table)) == RIGHT


def test_a_table_from_a_csv_file(table):
    for written in (table, table[[5, 4, 3, 2, 1, 0]], table.sort_index().sort_index(axis=1)):
        assert (
            mr.rb_quality(pd.read_csv(io.StringIO(written.to_csv()), index_col=0), HALVES) == RIGHT
        )
    with pytest.raises(ValueError, match=r"row 0 and no such column.*'3'"):
        mr.rb_communities(pd.read_csv(io.StringIO(table.to_csv(index=False))))


@pytest.mark.parametrize("axis", ["index", "columns"])
def test_a_table_with_names_on_one_axis(axis):
    table = pd.DataFrame(bow().dense(), **{axis: list("abcdef")})
    assert mr.rb_quality(table, pd.Series([0, 1] * 3, index=list("adbecf"))) == RIGHT


def test_a_crosstab_that_happens_to_be_square():
    with pytest.raises(ValueError, match="row 'a' and no such column"):
        mr.rb_communities(pd.crosstab(pd.Series(list("abc")), pd.Series(list("bcd"))))
    with pytest.raises(ValueError, match="row 0 and no such column"):
        mr.rb_communities(pd.crosstab(pd.Series([0, 1, 2]), pd.Series(list("xyz"))))


def test_repeated_names_serve_only_in_order():
    table = lettered("aabcde")
    labels = pd.Series([0, 0, 0, 1, 1, 1], index=table.index)
    assert mr.rb_quality(table, labels) == RIGHT
    with pytest.raises(ValueError, match="'a', which several nodes are called"):
        mr.rb_quality(table, labels[::-1])
    with pytest.raises(ValueError, match="repeats the label 'a'"):
        mr.rb_communities(table.iloc[:, ::-1])


def test_one_wrong_name():
    with pytest.raises(ValueError, match="'E', which is not a node"):
        mr.rb_quality(lettered(), pd.Series([0, 1] * 3, index=list("adbEcf")))


def test_names_that_are_also_attributes():
    names = ["filled", "membership", "items", "keys", "index", "values"]
    labels = pd.Series([0, 0, 0, 1, 1, 1], index=names)[::-1]
    for G in (lettered(names), nx.from_pandas_adjacency(lettered(names))):
        assert mr.rb_quality(G, labels) == RIGHT


def test_a_missing_entry_names_its_edge():
    table = lettered().astype("Float64")
    assert pattern(mr.rb_communities(table)) == "000111"
    table.loc["c", "d"] = pd.NA
    with pytest.raises((TypeError, ValueError), match=r"edge \('c', 'd'\)"):
        mr.rb_communities(table)


def test_xarray(table):
    assert pattern(mr.rb_communities(xr.DataArray(bow().dense()))) == "000111"
    assert mr.rb_quality(xr.DataArray(table[[5, 4, 3, 2, 1, 0]]), HALVES) == RIGHT


ENDS = [1, 0, 0, 0, 0, 1]


@pytest.mark.parametrize(
    "fixed",
    [
        [0, 5],
        ENDS,
        np.array(ENDS, float),
        np.array(ENDS, bool),
        {0: True, 5: True, 2: False},
        dict(enumerate(ENDS)),
        pd.Series(ENDS)[ORDER],
        pd.Series(ENDS, dtype=bool)[ORDER],
        pd.Series(ENDS, dtype="boolean")[[5, 0, 1]],
        pd.Series(ENDS, index=list("uvwxyz")),
        pd.Series([5, 0]),
        nx.path_graph([0, 5]).nodes,
    ],
    ids=lambda fixed: type(fixed).__name__,
)
def test_every_form_of_fixed(host, fixed):
    initial = pd.Series([0, 1, 1, 1, 1, 0])[ORDER]
    found = mr.rb_communities(host(bow()), initial=initial, fixed=fixed, seed=0)
    held = mr.rb_communities(bow().sparse(), initial=[0, 1, 1, 1, 1, 0], fixed={0, 5}, seed=0)
    assert labels_of(found) == held.tolist()
    assert held[0] == held[5]


def test_nothing_marked_is_nothing_held(host):
    unmarked = dict.fromkeys(range(6), False)
    assert pattern(mr.rb_communities(host(bow()), initial=[0, 1] * 3, fixed=unmarked)) == "000111"


@pytest.mark.parametrize(
    ("fixed", "message"),
    [
        ([True, False], "2 marks, but the graph has 6 nodes"),
        ({0: 0, 5: 1}, "True or False"),
        (pd.Series([True, None] * 3, dtype="boolean"), "True or False"),
    ],
)
def test_marks_that_could_be_misread(fixed, message):
    with pytest.raises(ValueError, match=message):
        mr.rb_communities(bow().sparse(), initial=[0] * 6, fixed=fixed)


def test_igraphs_own_vertices():
    g = bow().igraph()
    found = mr.rb_communities(g, initial=[g.vs[:2], g.vs[2:]], fixed=g.vs.select([0, 2]), seed=0)
    assert pattern(found) == "001222"


@given(strategies.graphs(), st.data())
def test_shuffling_a_table_series_or_mapping_changes_nothing(edges, data):
    names = data.draw(st.sampled_from([list(range(edges.n)), list("abcdefgh"[: edges.n])]))
    table = pd.DataFrame(edges.dense(), index=names, columns=names)
    labels = pd.Series(data.draw(strategies.labels(edges.n)), index=names)
    marks = pd.Series(data.draw(strategies.labels(edges.n)), index=names) == 0
    rows, columns, one, other = (data.draw(st.permutations(names)) for _ in range(4))
    form = data.draw(st.sampled_from([pd.Series, dict]))

    quality = mr.rb_quality(edges.dense(), labels.tolist())
    assert mr.rb_quality(table.loc[rows, columns], form(labels[one])) == pytest.approx(quality)
    found = mr.rb_communities(
        table[columns], initial=form(labels[one]), fixed=form(marks[other]), seed=0
    )
    plain = mr.rb_communities(edges.dense(), initial=labels.tolist(), fixed=marks.tolist(), seed=0)
    assert found.tolist() == plain.tolist()
