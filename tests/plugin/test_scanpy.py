import numpy as np
import pytest
import scanpy as sc

import nx_multires as mr

from ..graphs import rand_index


@pytest.fixture(scope="module")
def original():
    return sc.datasets.pbmc68k_reduced()


@pytest.fixture
def adata(original):
    return original.copy()


def codes(column):
    return column.cat.codes.to_numpy(int)


def test_it_follows_scanpys_leiden(adata, tmp_path):
    assert mr.tl.communities(adata, 3, max_size=60) is None
    found = mr.rb_communities(adata.obsp["connectivities"], resolution=3, max_size=60, seed=0)
    assert codes(adata.obs.multires).tolist() == found.tolist()
    assert list(adata.obs.multires.cat.categories) == list(map(str, range(found.max() + 1)))
    assert adata.uns["multires"]["params"] == {"resolution": 3, "random_state": 0, "max_size": 60}
    mr.tl.communities(adata, key_added="own", random_state=None)
    mr.tl.scales(adata, key_added="scale")
    adata.write_h5ad(tmp_path / "cells.h5ad")
    assert sc.read_h5ad(tmp_path / "cells.h5ad").obs.equals(adata.obs)
    sc.pl.umap(adata, color="own", show=False)


def test_a_copy_leaves_the_original(adata):
    for tool in mr.tl.communities, mr.tl.scales:
        assert "multires" in tool(adata, copy=True).obs
    assert "multires" not in {*adata.obs, *adata.uns}


def test_restrict_to(adata):
    mr.tl.communities(adata, 1)
    before = adata.obs.multires.copy()
    mr.tl.communities(adata, 3, restrict_to=("multires", ["1", "2"]), initial="bulk_labels")
    after, chosen = adata.obs.multires_R, before.isin(["1", "2"])
    assert adata.obs.multires.equals(before)
    assert after[~chosen].tolist() == before[~chosen].tolist()
    assert after[chosen].str.startswith("1-2,").all()
    assert list(after.cat.categories[:3]) == ["0", "1-2,0", "1-2,1"]


def test_scales_and_their_absence(adata, tmp_path):
    mr.tl.scales(adata)
    (row,) = adata.uns["multires"]["scales"].query("best").itertuples()
    assert adata.obs[f"multires_{row.n_communities}"].equals(adata.obs.multires)
    adata.obsm["noise"] = np.random.default_rng(0).normal(size=(700, 10))
    sc.pp.neighbors(adata, use_rep="noise", key_added="noise", transformer="sklearn")
    mr.tl.scales(adata, neighbors_key="noise")
    assert (set(adata.obs.multires), row.key in adata.obs) == ({"0"}, False)
    assert "no clearer" in adata.uns["multires"]["reason"]
    adata.write_h5ad(tmp_path / "cells.h5ad")


def test_several_graphs_and_fixed_cells(adata):
    graph = adata.obsp["connectivities"]
    adata.obsp["other"] = graph @ graph
    mr.tl.communities(adata, 1, obsp=["connectivities", "other"], layer_weights=[1, 0.1])
    found = mr.rb_communities(mr.Multiplex([graph, graph @ graph], [1, 0.1]), seed=0)
    assert codes(adata.obs.multires).tolist() == found.tolist()
    known = adata.obs.bulk_labels
    mr.tl.communities(adata, 1, initial=known[::-1], fixed=list(adata.obs_names[:100]))
    assert rand_index(codes(adata.obs.multires)[:100], codes(known)[:100]) == pytest.approx(1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"obsp": "missing"}, "no graph 'missing'; run sc.pp.neighbors"),
        ({"neighbors_key": "missing"}, "no neighbours 'missing'"),
        ({"obsp": "connectivities", "neighbors_key": "neighbors"}, "not both"),
        ({"restrict_to": ("missing", ["0"])}, "no column 'missing'"),
        ({"restrict_to": ("louvain", ["99"])}, "names '99'"),
    ],
)
def test_refusals(adata, options, message):
    with pytest.raises(ValueError, match=message):
        mr.tl.communities(adata, **options)


def test_cells_or_points_where_a_graph_belongs(adata):
    with pytest.raises(TypeError, match=r"tl\.communities"):
        mr.find_scales(adata)
    with pytest.raises(ValueError, match="kneighbors_graph"):
        mr.find_scales(adata.obsm["X_pca"])
