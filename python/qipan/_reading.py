"""What all inputs share: names, iterators, tables, files and warnings."""

from __future__ import annotations

import inspect
import os
import re
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
File: TypeAlias = os.PathLike[str]
# For each side, the user's own objects by the names that stand for them.
Names: TypeAlias = list[dict[str, Hashable]]

# The readers' options whose keyword is not `their_name=True`.
KEYWORDS = {
    "no_header": "header=False",
    "no_totals": "totals=False",
    "no_comments": "comments=False",
    "skip_empty": "keep_empty=False",
    "match_case": "ignore_case=False",
    **{name: f"{name}=" for name in ("columns", "encoding", "sheet", "open", "hole", "wall", "fixed")},
}


class InputWarning(UserWarning):
    """A format's own rules did something that may be unexpected, or a keyword changed nothing."""


def in_keywords(message: str) -> str:
    """The library's message, with its options spelt as keywords."""
    message = re.sub(r"`decimal` (\w+)", r'decimal="\1"', message)
    message = re.sub(r"`skip_column` (\d+)", lambda number: f"skip_column={int(number[1]) - 1}", message)
    return re.sub(r"`([a-z_]+)`", lambda option: KEYWORDS.get(option[1], f"{option[1]}=True"), message)


@contextmanager
def naming_keywords(prefix: str = "") -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(prefix + in_keywords(str(error))) from None


def warn(messages: Iterable[str]) -> None:
    """Warns at the caller's own line."""
    for message in messages:
        level = 1
        frame = inspect.currentframe()
        while frame and frame.f_globals.get("__package__") == __package__:
            level += 1
            frame = frame.f_back
        warnings.warn(in_keywords(message), InputWarning, stacklevel=level)


def read(file: File, reader: Callable[[bytes], T]) -> T:
    with naming_keywords(f"{os.fspath(file)}: "):
        return reader(Path(file).read_bytes())


def refuse_shared_name(name: Hashable, otherwise: str) -> NoReturn:
    raise ValueError(
        f"{name!r} is at both ends of pairs: is there one side or two? "
        f"Use bipartite=True if the left and the right each have their own vertices. {otherwise}"
    )


def is_from_networkx(given: Any) -> bool:
    return type(given).__module__.startswith("networkx.")


def without_iterators(given: Any) -> Any:
    """The input with its iterators run into lists, so that a question can be solved twice."""
    if isinstance(given, Iterator):
        return [list(part) if isinstance(part, Iterator) else part for part in given]
    if isinstance(given, list | tuple) and given and isinstance(given[0], Iterator):
        return without_iterators(iter(given))
    if isinstance(given, dict) and isinstance(next(iter(given.values()), None), Iterator):
        return dict(zip(given, without_iterators(iter(given.values())), strict=True))
    return given


def is_frame(given: Any) -> bool:
    return hasattr(given, "columns") and hasattr(given, "to_numpy")


def has_own_index(frame: Any) -> bool:
    """Whether the rows of a DataFrame have labels, and not just their positions."""
    index = getattr(frame, "index", None)
    return index is not None and (any(index.names) or index.dtype.kind not in "iu")


def columns_of(frame: Any) -> list[list[Any]]:
    """Each column's values, with None for a missing one."""
    if not hasattr(frame, "iloc"):
        return [frame[name].to_list() for name in frame.columns]
    return [column.astype(object).where(column.notna(), None).to_list() for _, column in frame.items()]


def is_pair(given: Any) -> bool:
    return isinstance(given, tuple) and len(given) == 2


def is_collection(given: Any) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str | bytes)


def is_keyed_by_pairs(given: Mapping[Any, Any]) -> bool:
    return all(is_pair(key) and not is_collection(value) for key, value in given.items())


def stored_entries(matrix: Any) -> Any:
    """A sparse matrix as coordinates, without the zeros that pad its blocks or diagonals."""
    entries = matrix.tocoo(copy=True)
    if len(entries.shape) != 2:
        raise ValueError(f"expected a matrix, but got {len(entries.shape)} dimensions")
    if matrix.format in ("bsr", "dia"):
        entries.eliminate_zeros()
    return entries


def as_indices(*sides: Any) -> list[NDArray[np.uint32]]:
    return [np.require(side, np.uint32, ["C", "A"]) for side in sides]


def by_printed_name(vertices: Iterable[Hashable]) -> dict[str, Hashable]:
    names: dict[str, Hashable] = {}
    for number, vertex in enumerate(vertices):
        # 1 and "1" are different vertices that print alike.
        names[f"{vertex} [{number}]" if str(vertex) in names else str(vertex)] = vertex
    return names
