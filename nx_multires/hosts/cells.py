"""The graph of an AnnData's cells in, categories out."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from ..extras import require
from ..kernels.arrays import Integers
from .layers import Multiplex
from .nodes import is_series

Keys: TypeAlias = str | Sequence[str] | None
Restriction: TypeAlias = tuple[str, Sequence[str]] | None

BY_CELL = ("initial", "fixed", "node_size", "sides")


class Cells:
    """The cells that are to be clustered, and their ``graph``."""

    def __init__(
        self,
        adata: Any,
        restrict_to: Restriction,
        neighbors_key: Keys,
        obsp: Keys,
        layer_weights: Sequence[float] | None,
    ) -> None:
        if not hasattr(adata, "obsp"):
            raise TypeError(f"adata must be an AnnData, not {type(adata).__name__}")
        self._obs, self._chosen = adata.obs, np.ones(adata.n_obs, bool)
        graphs = [adata.obsp[key] for key in _graph_keys(adata, neighbors_key, obsp)]
        self._column, self._stem = None, ""
        if restrict_to is not None:
            self._restrict(*restrict_to)
            graphs = [sparse.csr_array(graph)[self._chosen][:, self._chosen] for graph in graphs]
        several = len(graphs) != 1 or layer_weights is not None
        self.graph: Any = Multiplex(graphs, layer_weights) if several else graphs[0]

    def _restrict(self, key: str, categories: Sequence[str]) -> None:
        self._column = self._obs_column(key).astype("category").cat.rename_categories(str)
        wanted = list(map(str, _listed(categories)))
        for category in wanted:
            if not (self._column == category).any():
                raise ValueError(
                    f"restrict_to names {category!r}, which no cell has as its {key!r}"
                )
        self._chosen, self._stem = self._column.isin(wanted).to_numpy(), "-".join(wanted) + ","

    def _obs_column(self, key: str) -> Any:
        if key not in self._obs:
            raise ValueError(f"adata.obs has no column {key!r}")
        return self._obs[key]

    def options(self, given: dict[str, Any]) -> dict[str, Any]:
        """Return some options, with those that have a value for each cell cut to the chosen."""
        return {
            name: self._by_cell(name, value) if name in BY_CELL and value is not None else value
            for name, value in given.items()
        }

    def _by_cell(self, name: str, values: Any) -> Any:
        cells = self._obs.index
        if isinstance(values, str):
            values = self._obs_column(values)
        elif isinstance(values, dict):
            values = require("pandas").Series(values)
        if is_series(values) and not values.index.equals(cells) and cells.isin(values.index).any():
            values = values.reindex(cells, fill_value=False if name == "fixed" else None)
        elif name == "fixed" and all(isinstance(cell, str) for cell in values):
            if unknown := set(values) - set(cells):
                raise ValueError(f"fixed names {min(unknown)!r}, which is not a cell")
            values = cells.isin(values)
        if len(values) != len(cells):
            raise ValueError(f"{name} has {len(values)} values, but there are {len(cells)} cells")
        return np.asarray(values)[self._chosen]

    def categories(self, labels: Integers) -> Any:
        """Return every cell's category, with the new ones in numeric order."""
        pandas = require("pandas")
        names = [f"{self._stem}{label}" for label in range(labels.max(initial=-1) + 1)]
        if self._column is None:
            return pandas.Categorical.from_codes(labels, names)
        values = self._column.to_numpy(object, copy=True)
        values[self._chosen] = np.array(names, object).take(labels)
        # The new categories stand where the first of those that they replace stood.
        old, at = self._column.cat.categories.tolist(), self._column.cat.codes[self._chosen].min()
        order = list(dict.fromkeys(old[:at] + names + old[at:]))
        return pandas.Categorical(values, order).remove_unused_categories()


def _listed(keys: Any) -> list[Any]:
    return list(keys) if np.ndim(keys) else [keys]


def _graph_keys(adata: Any, neighbors_key: Keys, obsp: Keys) -> list[str]:
    if neighbors_key is not None and obsp is not None:
        raise ValueError("pass neighbors_key or obsp, not both")
    if neighbors_key is None:
        default = adata.uns.get("neighbors", {}).get("connectivities_key", "connectivities")
        keys = _listed(default if obsp is None else obsp)
    else:
        for key in _listed(neighbors_key):
            if "connectivities_key" not in adata.uns.get(key, {}):
                raise ValueError(f"adata.uns has no neighbours {key!r}; run sc.pp.neighbors first")
        keys = [adata.uns[key]["connectivities_key"] for key in _listed(neighbors_key)]
    for key in keys:
        if key not in adata.obsp:
            raise ValueError(f"adata.obsp has no graph {key!r}; run sc.pp.neighbors first")
    return keys
