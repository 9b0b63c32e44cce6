"""Results as tables."""

from collections.abc import Sequence
from typing import Any

from ..extras import require


def data_frame(rows: Sequence[object], columns: list[str]) -> Any:
    """Return the named attributes of the rows as a pandas table."""
    return require("pandas").DataFrame(
        {column: [getattr(row, column) for row in rows] for column in columns}
    )


def text_table(rows: Sequence[object], columns: list[str], **formats: str) -> str:
    """Return the named attributes of the rows as text; floats show four digits by default."""

    def cell(row: object, column: str) -> str:
        value = getattr(row, column)
        return format(value, formats.get(column, ".4g" if isinstance(value, float) else ""))

    cells = [columns, *([cell(row, column) for column in columns] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.rjust, line, widths)) for line in cells)


def counted(count: int, noun: str) -> str:
    """Return a count with its noun."""
    return f"{count} {noun}{'s' * (count != 1)}"
