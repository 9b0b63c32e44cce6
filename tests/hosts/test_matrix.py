import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import nx_multires as mr
from nx_multires.hosts.adapters import host_of

from ..graphs import bow, pattern, random_matrix

FORMATS = ["csr", "csc", "coo", "lil", "dok", "dia", "bsr"]


@pytest.mark.parametrize("dtype", [np.uint8, np.int64, np.float32, float])
@pytest.mark.parametrize("family", [sparse.coo_array, sparse.coo_matrix])
@pytest.mark.parametrize("layout", FORMATS)
def test_every_sparse_format(layout, family, dtype):
    W = family(bow(20, 200).dense().astype(dtype)).asformat(layout)
    found = mr.rb_communities(W)
    assert found.dtype.kind == "i"
    assert (pattern(found), mr.rb_quality(W, found)) == ("001122", pytest.approx(5 / 32))


@pytest.mark.parametrize("layout", ["csr", "csc", "coo"])
def test_duplicates_disorder_and_explicit_zeros(layout):
    rows = [
        [(column, w) for column, w in enumerate(row) for _ in range(2)][::-1]
        for row in bow(20, 200).dense()
    ]
    columns, values = np.array(rows).reshape(-1, 2).T
    parts = values.astype(np.uint8), columns.astype(np.int64), np.arange(7) * 12
    W = sparse.csr_array(parts)
    W = {"csr": W, "csc": sparse.csc_array(parts), "coo": W.tocoo()}[layout]
    W.data.flags.writeable = False
    before = pickle.dumps(W)
    assert mr.rb_quality(W, mr.rb_communities(W)) == pytest.approx(5 / 32)
    assert mr.rb_quality(W, mr.rb_communities(W, None), None) == pytest.approx(5 / 14)
    assert pickle.dumps(W) == before


@pytest.mark.parametrize("layout", ["csr", "csc", "coo"])
def test_conversion_in_slices_changes_nothing(layout, monkeypatch):
    W = sparse.triu(random_matrix(200, 900, 0)).asformat(layout)
    whole = [mr.rb_communities(G, seed=0).tolist() for G in (W, W + W.T)]
    monkeypatch.setattr("nx_multires.model.rows.SLICE", 100)
    monkeypatch.setattr("nx_multires.model.canonical.SLICE", 100)
    assert [mr.rb_communities(G, seed=0).tolist() for G in (W, W + W.T)] == whole


def test_dense_forms():
    W = bow(1, 10).dense()
    table = pd.DataFrame(W, index=list("abcdef"), columns=list("abcdef"))
    forms = [
        W.astype(object),
        np.asfortranarray(W),
        W.astype(">f4"),
        sparse.csr_matrix(W).todense(),
        np.ma.masked_invalid(np.where(W, W, np.nan)),
        table,
        table[list("fedabc")],
    ]
    assert [pattern(mr.rb_communities(form)) for form in forms] == ["001122"] * len(forms)
    assert pattern(mr.rb_communities(W > 0)) == "000111"


def test_rounding_does_not_make_a_correlation_matrix_directed():
    W = np.corrcoef(np.random.default_rng(0).normal(size=(30, 50)))
    W[0, 1] *= 1 + 1e-15
    assert not host_of(W, "weight").network.directed
    clean = mr.sweep((W + W.T) / 2, seed=0)
    assert [p.low for p in mr.sweep(W, seed=0).plateaus] == [p.low for p in clean.plateaus]


@pytest.mark.parametrize(
    ("layout", "array", "position", "value"),
    [
        *[
            (layout, "indices", 1, value)
            for layout in ("csr", "csc", "bsr")
            for value in (-1, 6, 10**9)
        ],
        *[
            (layout, "indptr", *fault)
            for layout in ("csr", "csc")
            for fault in ((2, 10**9), (2, -5), (-1, 99), (-1, 0), (0, 1))
        ],
        ("coo", "row", 0, 77),
        ("coo", "col", 0, -1),
        ("lil", "rows", 0, [1, 99]),
        ("lil", "rows", 0, [1, 2, 3, 4]),
    ],
)
def test_a_malformed_matrix_never_reaches_a_loop(layout, array, position, value):
    W = bow().sparse().asformat(layout)
    getattr(W, array)[position] = value
    with pytest.raises(ValueError, match="malformed"):
        mr.rb_communities(W)


@pytest.mark.parametrize(
    ("G", "error", "message"),
    [
        (np.ones((2, 3)), ValueError, r"square, not of shape \(2, 3\)"),
        (np.ones(4), ValueError, "square"),
        (sparse.csr_array((2, 3)), ValueError, "square"),
        (np.array([[0, 1j], [1, 0]]), TypeError, r"edge \(0, 1\)"),
        (np.array([["0", "1"], ["1", "0"]]), TypeError, "real number"),
        ([(0, 1), (1, 2)], TypeError, "G must be a NetworkX graph.*not list"),
        (sparse.coo_array((2**31, 2**31)), ValueError, "limit is 2,147,483,646"),
        (np.broadcast_to(1.0, (10**5, 10**5)), ValueError, "limit is 32,767"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_refusals(G, error, message):
    with pytest.raises(error, match=message):
        mr.rb_communities(G)
