"""A DataFrame of costs. The reader of files decides which cells are labels, so that both follow one set of rules."""

from __future__ import annotations

import csv
import io
import math
from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from . import _native, _reading
from ._layouts import TableLayout

# With the last one, so many rows or columns show what a table of numbers is like.
SAMPLE = 12
LABEL_COLUMNS = 4


def is_all_costs(frame: Any, layout: TableLayout) -> bool:
    """Whether every cell is a number and a cost. A large frame is then not worth writing out."""
    dtypes = list(set(frame.dtypes))
    if not hasattr(frame, "iloc") or not all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in dtypes):
        return False
    if any(dtype.kind == "b" for dtype in dtypes):
        return len(dtypes) == 1
    # A mixed frame's array is floats, which would round large integers.
    if len(dtypes) > 1 and not (frame.select_dtypes("integer").abs() < 2**53).all(axis=None):
        return False
    rows, columns = (sorted({*range(min(side, SAMPLE)), side - 1}) for side in frame.shape)
    try:
        samples = [] if layout.matrix or frame.empty else [frame.iloc[rows], frame.iloc[:, columns]]
        return all(read(sample, layout)[0].size() == sample.shape for sample in samples)
    except ValueError:
        return False


def with_pairs_as_columns(given: Any) -> Any:
    """`stack` and `groupby` leave a pair in the index, beside one column of costs."""
    has_pairs = hasattr(given, "iloc") and given.index.nlevels == 2 and given.shape[1:] in ((), (1,))
    if not has_pairs:
        return given
    return given.rename_axis(["row", "column"]).reset_index().set_axis(["row", "column", "cost"], axis=1)


def read(frame: Any, layout: TableLayout) -> tuple[_native.Costs, list[list[Hashable] | None]]:
    """The costs, and the frame's own objects that label each side."""
    headings = list(frame.columns)
    index = list(getattr(frame, "index", []))
    columns = _reading.columns_of(frame)
    has_index = _reading.has_own_index(frame) and not (layout.matrix or layout.pairs or layout.row_labels)
    has_header = has_index or not (layout.matrix or headings == list(range(len(headings))))
    rows = [list(row) for row in zip(*columns, strict=True)]
    if has_header:
        rows.insert(0, [str(heading) for heading in headings])
    if has_index:
        rows = [[str(label), *row] for label, row in zip(["", *index], rows, strict=True)]
    with _reading.naming_keywords():
        costs = _native.read_costs(_as_csv(rows, layout).encode(), _as_written(layout, has_header))

    # The reader finds labels only among the first few columns and the last one.
    cells = [cell for column in columns[:LABEL_COLUMNS] + columns[-1:] for cell in dict.fromkeys(column)]
    row_labels, column_labels = costs.labels()
    height, width = costs.size()
    positions = index if len(index) == height else None
    return costs, [
        _own(row_labels, cells + index if has_index else cells) or positions,
        _own(column_labels, cells + headings) or headings[-width:],
    ]


def _as_written(layout: TableLayout, has_header: bool) -> TableLayout:
    """A frame has no comments, and no names that are spelt in two ways."""
    return replace(
        layout,
        header=has_header,
        column_labels=layout.column_labels and has_header,
        comments=False,
        ignore_case=bool(layout.ignore_case),
        decimal=layout.decimal or "point",
    )


def _own(labels: list[str], objects: Iterable[Hashable]) -> list[Hashable]:
    """The objects that these labels were written from."""
    by_text = {str(own).strip(): own for own in objects}
    return [by_text.get(label, label) for label in labels]


def _as_csv(rows: Iterable[Iterable[Any]], layout: TableLayout) -> str:
    """Beside numbers, True and False are words, as they are in a file."""

    def cell(value: Any) -> Any:
        return math.nan if value is None else int(value) if isinstance(value, bool) and layout.matrix else value

    text = io.StringIO()
    text.write("sep=,\n")
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(cell, row) for row in rows)
    return text.getvalue()
