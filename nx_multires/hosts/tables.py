"""pandas and xarray tables: matrices whose index names the nodes."""

from collections.abc import Hashable
from typing import Any

from ..lazy import lazy
from .host import SHARED, positions_by_name
from .matrix import OTHER_TABLES, MatrixHost, checked_order


class TableHost(MatrixHost):
    """Matches the columns to the rows by name."""

    def __init__(self, table: Any, weight: Any) -> None:
        checked_order(table)
        rows, columns = table.index.tolist(), table.columns.tolist()
        array, self._aliases = table.to_numpy(), list[Hashable]()
        if _is_unnamed(table.index) and _share_no_label(rows, columns):
            self._aliases = columns
        elif not (_is_unnamed(table.columns) and _share_no_label(rows, columns)):
            array = array[:, _column_order(rows, columns)]
        super().__init__(array, weight, rows)

    @lazy
    def index(self) -> dict[Hashable, int]:
        """The position of each node. Where only the columns have names, those count too."""
        return positions_by_name(self._aliases) | positions_by_name(self.nodes)


def xarray_host(array: Any, weight: Any) -> TableHost:
    """Read a ``DataArray``, whose coordinates are a table's index and columns."""
    checked_order(array)
    table = array.to_pandas()
    bare = [axis for axis, name in enumerate(array.dims) if name not in array.coords]
    for axis in bare:
        table = table.rename_axis(None, axis=axis)
    return TableHost(table, weight)


def _is_unnamed(axis: Any) -> bool:
    """Whether an axis has only the numbers that pandas gives by default."""
    return axis.name is None and axis.tolist() == list(range(len(axis)))


def _share_no_label(rows: list[Any], columns: list[Any]) -> bool:
    return set(map(str, rows)).isdisjoint(map(str, columns))


def _column_order(rows: list[Any], columns: list[Any]) -> list[int] | slice:
    """Return the column of each row."""
    texts = list(map(str, rows)), list(map(str, columns))
    if rows == columns or texts[0] == texts[1]:
        return slice(None)
    # A CSV file turns the columns' numbers into text. If the rows merely count up, they may
    # have lost their names in it, and text must not reorder the columns.
    as_text = set(rows) != set(columns) and rows != list(range(len(rows)))
    row_keys, column_keys = texts if as_text else (rows, columns)
    row_at, column_at = positions_by_name(row_keys), positions_by_name(column_keys)
    for label, key in zip(rows, row_keys, strict=True):
        if key not in column_at:
            raise ValueError(
                f"the table has a row {label!r} and no such column (the first is {columns[0]!r}); "
                f"give both the same labels. {OTHER_TABLES}"
            )
        if SHARED in (row_at[key], column_at[key]):
            raise ValueError(
                f"the table repeats the label {label!r}; put its rows and columns in one order"
            )
    return [column_at[key] for key in row_keys]
