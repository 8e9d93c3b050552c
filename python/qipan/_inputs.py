"""From the forms that Python users have to the plain ones that the native half takes."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native

Cells: TypeAlias = str | tuple[int, int] | Sequence[str] | Sequence[Sequence[Any]] | NDArray[Any]
Shapes: TypeAlias = str | Sequence[str]
# For each side, the user's own objects by the names that stand for them.
Names: TypeAlias = list[dict[str, Hashable]]


@dataclass(frozen=True)
class Board:
    """A board with its own symbols, or with joined edges. Plain cells do where neither is needed.

    `cells` is a size, text, a list of rows or an array. Booleans are open where true. Numbers mean
    nothing until given here, as in `Board(array, open="0", wall="1")`.
    """

    cells: Cells
    open: str = ""
    hole: str = ""
    wall: str = ""
    fixed: str = ""
    wrap: str = "flat"


def board(given: Board | Cells) -> _native.Board:
    given = given if isinstance(given, Board) else Board(given)
    return _native.Board(_text(given.cells), [given.open, given.hole, given.wall, given.fixed], given.wrap)


def _text(cells: Any) -> str:
    if isinstance(cells, str):
        return cells
    if isinstance(cells, tuple) and len(cells) == 2 and all(isinstance(side, int | np.integer) for side in cells):
        if min(cells) < 0:
            raise ValueError(f"{cells} is not a size")
        return f"{cells[0]}x{cells[1]}"
    rows = [row if isinstance(row, str) else _row(np.asarray(row)) for row in cells]
    # As JSON, no row can be taken for a title or a size.
    return json.dumps(rows)


def _row(row: NDArray[Any]) -> str:
    if row.dtype.kind == "f" and (row == row.round()).all():
        row = row.astype(np.int64)
    symbols = np.where(row, ".", "*") if row.dtype == bool else row.astype(str)
    if row.ndim != 1 or (np.char.str_len(symbols) != 1).any():
        raise ValueError("a board is a size, text, or rows whose cells are single symbols, digits or booleans")
    return "".join(symbols.tolist())


def tiles(shapes: Shapes, once: bool, turn: bool, flip: bool) -> _native.Tiles:
    parts = [shapes] if isinstance(shapes, str) else list(shapes)
    drawn = any("\n" in part or "#" in part for part in parts)
    return _native.Tiles(("\n\n" if drawn else ",").join(parts), drawn, once, turn, flip)


def numbers(given: Any) -> NDArray[Any]:
    """An array of int32, int64 or float64 that loses no digit of an integer."""
    values = np.asarray(given)
    is_whole = values.dtype.kind in "biu" or (values.dtype == object and all(isinstance(v, int) for v in values.flat))
    if not is_whole:
        floats = values.astype(np.float64, casting="unsafe" if values.dtype == object else "same_kind", copy=False)
        # NumPy has already made floats of a list that mixes integers with inf.
        rounded = np.isfinite(floats) & (np.abs(floats) >= 2**53)
        if not isinstance(given, np.ndarray) and any(
            isinstance(v, int) and v != float(v) for v in np.asarray(given, object)[rounded]
        ):
            raise ValueError("an integer past 2^53 would be rounded among floats; forbid pairs with a sparse matrix")
        return floats
    if values.size and not np.can_cast(values.dtype, np.int64) and not -(2**63) <= values.min() <= values.max() < 2**63:
        raise ValueError("a cost is past the range of 64-bit integers")
    return values.astype(np.int32 if np.can_cast(values.dtype, np.int32) else np.int64, copy=False)


def costs(matrix: Any, labels: Sequence[Iterable[Hashable] | None] = (None, None)) -> tuple[_native.Costs, Names]:
    if hasattr(matrix, "columns") and hasattr(matrix, "index"):
        labels = [
            own if given is None else given for given, own in zip(labels, [matrix.index, matrix.columns], strict=True)
        ]
    names = [_named([] if side is None else side) for side in labels]
    texts = [list(side) or None for side in names]
    if hasattr(matrix, "tocoo"):
        entries = matrix.tocoo(copy=True)
        entries.sum_duplicates()
        return _native.Costs(numbers(entries.data), entries.shape, _ends(entries.row, entries.col), texts), names
    values = numbers(matrix)
    if values.ndim != 2:
        raise ValueError(f"expected a matrix, but got {values.ndim} dimensions")
    return _native.Costs(values, values.shape, None, texts), names


def _ends(*sides: Any) -> list[NDArray[np.uint32]]:
    return [np.asarray(side, np.uint32) for side in sides]


def _named(vertices: Iterable[Hashable]) -> dict[str, Hashable]:
    names: dict[str, Hashable] = {}
    for number, vertex in enumerate(vertices):
        # 1 and "1" are different vertices that print alike.
        names[f"{vertex} [{number}]" if str(vertex) in names else str(vertex)] = vertex
    return names


def graph(given: Any, directed: bool, left: Iterable[Hashable] | None) -> tuple[_native.Graph, Names]:
    if hasattr(given, "tocoo"):
        entries = given.tocoo()
        return _native.Graph(entries.shape, _ends(entries.row, entries.col), [None, None]), [{}, {}]
    sides: list[dict[Hashable, int]] = [{}] * 2 if directed else [{}, {}]
    edges = given.tolist() if isinstance(given, np.ndarray) else given
    if hasattr(given, "is_directed"):
        edges = _networkx_edges(given, directed, left, sides)
    ends = [[side.setdefault(end, len(side)) for side, end in zip(sides, edge, strict=True)] for edge in edges]
    names = [_named(side) for side in sides]
    columns = np.array(ends, np.uint32).reshape(-1, 2).T
    return _native.Graph((len(sides[0]), len(sides[1])), list(columns), [list(side) for side in names]), names


def _networkx_edges(
    given: Any, directed: bool, left: Iterable[Hashable] | None, sides: list[dict[Hashable, int]]
) -> list[tuple[Hashable, Hashable]]:
    """Also enters every node in `sides`, so that isolated ones are kept."""
    if directed and not given.is_directed():
        raise ValueError("paths, chains and antichains need a directed graph")
    marks = dict(given.nodes(data="bipartite"))
    if directed or left is not None:
        on_left = set(given if left is None else left)
    elif None not in marks.values():
        on_left = {node for node, mark in marks.items() if not mark}
    else:
        import networkx

        if not networkx.is_bipartite(given):
            raise ValueError("the graph is not bipartite")
        on_left = {node for node, colour in networkx.bipartite.color(given).items() if colour}
    for node in given:
        side = sides[node not in on_left]
        side[node] = len(side)
    for a, b in given.edges():
        if not directed and (a in on_left) == (b in on_left):
            raise ValueError(f"the edge {a!r} - {b!r} has both ends on one side")
    return [(a, b) if a in on_left else (b, a) for a, b in given.edges()]
