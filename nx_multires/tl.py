"""Tools for scanpy, in the manner of ``sc.tl.leiden``."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .api.communities import rb_communities
from .api.scales import find_scales
from .api.trees import multiscale_communities
from .hosts.cells import Cells, Keys, Restriction

__all__ = ["communities", "scales"]

DEFAULT_KEY = "multires"


def communities(
    adata: Any,
    resolution: float | None = None,
    *,
    key_added: str = DEFAULT_KEY,
    restrict_to: Restriction = None,
    neighbors_key: Keys = None,
    obsp: Keys = None,
    layer_weights: Sequence[float] | None = None,
    random_state: Any = 0,
    copy: bool = False,
    **options: Any,
) -> Any:
    """Cluster cells, after ``sc.pp.neighbors``.

    The clusters go to ``adata.obs[key_added]``, as the categories "0", "1", … by falling size,
    and the parameters to ``adata.uns[key_added]["params"]``.

    Parameters
    ----------
    resolution : float, optional
        γ for :func:`~nx_multires.rb_communities`. None finds each cluster at its own scale, with
        :func:`~nx_multires.multiscale_communities`.
    key_added : str
        With ``restrict_to``, the default becomes ``"multires_R"``.
    restrict_to : (str, list of str), optional
        A column of ``obs`` and some of its categories. Only those cells are clustered, as "3,0",
        "3,1", …; the others keep their category.
    neighbors_key, obsp : str or list of str, optional
        Where the graph is, as in scanpy. Several keys make a :class:`~nx_multires.Multiplex`.
    layer_weights : a number for each key, optional
    random_state : int or None
    copy : bool
        Whether to return an annotated copy, and leave ``adata`` as it is.
    **options
        Of the function that searches. ``initial``, ``fixed`` and ``node_size`` may name a column
        of ``obs``.
    """
    cells = Cells(adata, restrict_to, neighbors_key, obsp, layer_weights)
    given = cells.options(options) | {"seed": random_state}
    if resolution is None:
        labels = multiscale_communities(cells.graph, **given)
    else:
        labels = rb_communities(cells.graph, resolution=resolution, **given)
    adata, key = adata.copy() if copy else adata, _key(key_added, restrict_to)
    adata.obs[key] = cells.categories(labels)
    adata.uns[key] = _record(resolution=resolution, random_state=random_state, **options)
    return adata if copy else None


def scales(
    adata: Any,
    *,
    key_added: str = DEFAULT_KEY,
    restrict_to: Restriction = None,
    neighbors_key: Keys = None,
    obsp: Keys = None,
    layer_weights: Sequence[float] | None = None,
    random_state: Any = 0,
    copy: bool = False,
    **options: Any,
) -> Any:
    """Find the resolutions at which cells form real clusters.

    The best scale goes to ``adata.obs[key_added]``, and each scale to a column such as
    ``multires_7``, by its number of clusters; these replace those of an earlier call. The table of
    scales is ``adata.uns[key_added]["scales"]``. With no scale, all cells are in cluster "0", and
    ``adata.uns[key_added]["reason"]`` says why.

    The parameters are those of :func:`communities`, and the options those of
    :func:`~nx_multires.find_scales`.
    """
    cells = Cells(adata, restrict_to, neighbors_key, obsp, layer_weights)
    found = find_scales(cells.graph, seed=random_state, **cells.options(options))
    adata, key = adata.copy() if copy else adata, _key(key_added, restrict_to)
    columns = found.nodes(key)
    best = found.best.membership if found.best else np.zeros(len(columns), int)
    record = _record(random_state=random_state, **options)
    record["scales"] = found.to_pandas().assign(key=np.array(columns.columns, object))
    earlier = adata.uns.get(key, {}).get("scales", {}).get("key", [])
    adata.obs = adata.obs.drop(columns=list(earlier), errors="ignore")
    for name, labels in {key: best, **columns}.items():
        adata.obs[name] = cells.categories(np.asarray(labels))
    adata.uns[key] = record if found else {"params": record["params"], "reason": found.reason}
    return adata if copy else None


def _key(key_added: str, restrict_to: Restriction) -> str:
    return f"{key_added}_R" if restrict_to is not None and key_added == DEFAULT_KEY else key_added


def _record(**parameters: Any) -> dict[str, Any]:
    """Return the parameters that an ``.h5ad`` file can hold."""
    plain = str | int | float | np.number
    return {"params": {name: one for name, one in parameters.items() if isinstance(one, plain)}}
