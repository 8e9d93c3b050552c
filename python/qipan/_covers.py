"""Exact cover problems, from the forms that Python users have to the text that the native half reads."""

from __future__ import annotations

import os
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from . import _reading
from ._inputs import text_of
from ._layouts import FileOptions

FORMS = (
    "an exact cover problem is text, a Path, a matrix of 0s and 1s, a list with each option's items, "
    "or a dict from each option to its items"
)


def fields(given: Any, matrix: bool, items: bool, file: FileOptions) -> dict[str, Any]:
    """As a request names them."""
    if isinstance(given, str | os.PathLike):
        return {"problem": text_of(given, file), "matrix": matrix, "items": items}
    if _reading.is_frame(given) or hasattr(given, "toarray"):
        given = given.to_numpy() if _reading.is_frame(given) else given.toarray()
    options = list(given.values()) if isinstance(given, Mapping) else given
    if not _reading.is_collection(options) or not all(map(_reading.is_collection, options)):
        raise TypeError(FORMS)
    if matrix or (not items and _is_matrix(options)):
        rows = np.asarray(options)
        if rows.ndim != 2 or not np.isin(rows, (0, 1)).all():
            raise ValueError("a matrix has only 0s and 1s, and as many in each row; for lists of items, use items=True")
        return {"problem": "\n".join(",".join(row) for row in np.where(rows, "1", "0")), "matrix": True}
    return {"problem": _as_text(options), "items": True}


def _is_matrix(options: Any) -> bool:
    if isinstance(options, np.ndarray):
        return True
    if not all(isinstance(option, Sequence | np.ndarray) and set(option) <= {0, 1} for option in options):
        return False
    if len({len(option) for option in options}) == 1 and all(len(set(option)) == len(option) for option in options):
        raise ValueError("use matrix=True if these are rows of a matrix, or items=True if 0 and 1 are items")
    return any(len(set(option)) < len(option) for option in options)


def _as_text(options: Iterable[Iterable[Hashable]]) -> str:
    names: dict[Hashable, str] = {}
    taken: set[str] = set()

    def name(item: Hashable) -> str:
        if item not in names:
            # These characters mean something in the format.
            spelling = re.sub(r"[\s:|/`\ufeff]", "_", str(item)) or "_"
            while spelling in taken:
                spelling += f"_{len(names)}"
            taken.add(names.setdefault(item, spelling))
        return names[item]

    lines = [" ".join(map(name, option)) for option in options]
    if "" in lines:
        raise ValueError(f"option {lines.index('')} has no items")
    return "\n".join([" ".join(names.values()), *lines])
