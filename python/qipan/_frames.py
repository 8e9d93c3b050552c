"""A DataFrame of costs: which columns are labels, and what text in the others means."""

from __future__ import annotations

import math
from contextlib import suppress
from typing import Any

import numpy as np

from . import _reading

# As in a file.
FORBIDDEN = ("", "x", "∞")


def is_plain(frame: Any) -> bool:
    """Whether all columns have one of NumPy's types, and it cannot hold text."""
    dtypes = list(set(frame.dtypes))
    return len(dtypes) == 1 and isinstance(dtypes[0], np.dtype) and dtypes[0].kind != "O"


def holds_labels(frame: Any, column: int, keyword: str) -> bool:
    """Guesses from the column's text. `keyword` is the one with which a user says so."""
    heading = frame.columns[column]
    cells = (frame.iloc[:, column] if hasattr(frame, "iloc") else frame[heading]).to_list()
    # A long list of pairs repeats few labels, so each is parsed once.
    strings = dict.fromkeys(cell for cell in cells if isinstance(cell, str))
    parsed = {string: _number(string) for string in strings}
    texts = [string for string, number in parsed.items() if number is None]
    if not texts:
        return False
    words = [text for text in texts if not _forbids(text)]
    numbers = (parsed[cell] if isinstance(cell, str) else _number(cell) for cell in cells)
    has_numbers = any(number is not None and not math.isnan(number) for number in numbers)
    if _reading.has_own_index(frame):
        return bool(words) and not has_numbers
    if words and has_numbers:
        reading = f"the column {heading!r} has {words[0]!r} among numbers, and was read as labels"
        _reading.warn([f"{reading}; if that is right, use {keyword}=True, and to forbid a pair write x or inf"])
    return bool(words) or not has_numbers


def rows_of(frame: Any, label_columns: int) -> list[tuple[Any, ...]]:
    """The rows, with a number for each text after the labels."""
    columns = _reading.columns_of(frame)
    for at in range(label_columns, len(columns)):
        columns[at] = [_cost(cell, frame.columns[at]) if isinstance(cell, str) else cell for cell in columns[at]]
    return list(zip(*columns, strict=True))


def _cost(text: str, heading: Any) -> float:
    if _forbids(text):
        return math.inf
    if (number := _number(text)) is not None:
        return number
    raise ValueError(
        f"{text!r} in the column {heading!r} is not a cost; to forbid a pair write x or inf, "
        "and if the column is labels use row_labels=True or pairs=True"
    )


def _forbids(text: str) -> bool:
    return text.strip().lower() in FORBIDDEN


def _number(cell: Any) -> float | None:
    if isinstance(cell, str):
        # An integer may have more digits than a float keeps.
        with suppress(ValueError):
            return int(cell)
    with suppress(ValueError, TypeError):
        return float(cell)
    return None
