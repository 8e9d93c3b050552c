"""The library's request, filled from Python's own forms."""

from __future__ import annotations

import json
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, SupportsIndex, TypeAlias

import numpy as np

from . import _costs, _covers, _graphs, _inputs, _native
from ._inputs import Board, Cells, Shapes
from ._layouts import EdgeLayout, FileOptions, TableLayout
from ._reading import Names, has_own_index, is_collection, warn, without_iterators
from ._scores import Around, Block, Line, Score

BlockRule: TypeAlias = str | Block | tuple[tuple[int, int], Callable[[tuple[tuple[int, ...], ...]], object]]
CellRule: TypeAlias = str | Around | tuple[str, Callable[[int, tuple[int, ...]], object]]
LineRule: TypeAlias = str | Line
Tally: TypeAlias = str | Score
Each: TypeAlias = str | Sequence[str] | None
Connected: TypeAlias = int | str | Sequence[int | str] | None
Pair: TypeAlias = str | tuple[tuple[int, int], tuple[int, int]]
Ends: TypeAlias = Pair | Sequence[Pair] | None
Capacity: TypeAlias = SupportsIndex | Iterable[SupportsIndex] | Mapping[Any, int] | None


@dataclass
class Request:
    """`fields` are named as the command's options are. The rest is what JSON cannot hold."""

    fields: dict[str, Any]
    costs: _native.Costs | None = None
    graph: _native.Graph | None = None
    blocks: list[tuple[int, int, Callable[[bytes], object]]] = field(default_factory=list)
    cells: list[tuple[str, Callable[[int, bytes], object]]] = field(default_factory=list)
    rules: list[Score] = field(default_factory=list)
    tallies: list[Score] = field(default_factory=list)
    names: Names = field(default_factory=list)

    def to_json(self) -> str:
        return _encode(self.fields)

    def question(self) -> _native.Question:
        functions = self.blocks, self.cells, self.rules, self.tallies
        question, doubts = _native.Question.of(self.to_json(), self.costs, self.graph, *functions)
        warn(doubts)
        return question


def _plain(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"an option cannot be a {type(value).__name__}")


_encode = json.JSONEncoder(default=_plain).encode


GRIDS = ("regions", "cages", "clues", "row_clues", "column_clues")


def on_board(
    task: str,
    board: Board | Cells,
    *,
    shapes: Shapes | None = None,
    weights: Any = None,
    marks: Mapping[str, Any] | None = None,
    connected: Connected = None,
    ends: Ends = None,
    pieces: int | str | None = None,
    total: int | str | None = None,
    **fields: Any,
) -> Callable[[], Request]:
    """Files are read when the result is called, which may be on another machine."""
    fields["task"] = task
    marks = marks or {}
    if unknown := marks.keys() - {"each", *GRIDS}:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    given = {**marks, **{name: fields.pop(name) for name in ("each", *GRIDS) if name in fields}}
    each = given.pop("each", None)
    grids = {name: without_iterators(grid) for name, grid in given.items() if grid is not None}
    fields["each"] = [each] if isinstance(each, str) else list(each or [])
    fields["connected"] = [str(rule) for rule in _one_or_several(connected)]
    fields["ends"] = [_spelt_pair(pair) for pair in ([ends] if _is_pair(ends) else _one_or_several(ends))]
    fields["pieces"] = None if pieces is None else str(pieces)
    fields["total"] = None if total is None else str(total)
    if isinstance(fields.get("distinct"), str):
        fields["distinct_by"] = fields.pop("distinct")
    if isinstance(fields.get("colours"), str):
        fields["growing_colours"] = fields.pop("colours")
    return partial(
        _on_board, fields, _inputs.as_board(board), without_iterators(shapes), without_iterators(weights), grids
    )


def _one_or_several(given: Any) -> list[Any]:
    return [] if given is None else list(given) if is_collection(given) else [given]


def _is_pair(given: Any) -> bool:
    def is_cell(cell: Any) -> bool:
        return is_collection(cell) and len(cell) == 2 and all(isinstance(at, int | np.integer) for at in cell)

    return is_collection(given) and len(given) == 2 and all(map(is_cell, given))


def _spelt_pair(pair: Any) -> str:
    """The command counts from 1, and from -1 at the far side."""
    if isinstance(pair, str):
        return pair
    if not _is_pair(pair):
        raise TypeError(f"ends are two cells, such as ((0, 0), (-1, -1)), not {pair!r}")
    return ":".join(",".join(str(at + 1 if at >= 0 else at) for at in cell) for cell in pair)


def _on_board(
    fields: dict[str, Any], board: Board, shapes: Shapes | None, weights: Any, grids: dict[str, Any]
) -> Request:
    if board.grid == "graph":
        request = Request({"wrap": board.wrap, **fields}, graph=_graph_of(board))
    else:
        request = Request({**_inputs.board_fields(board), **fields})
    if shapes is not None:
        request.fields["shapes"] = _inputs.shapes_source(shapes)
    for name, grid in grids.items():
        text = _inputs.grid_text(grid) if name == "regions" else _inputs.rows_text(grid)
        request.fields[name] = {"name": name, "text": text}
    if weights is not None:
        request.costs = _costs.weights(weights, _native.board_size(request.to_json(), request.graph))
    return request


def _graph_of(board: Board) -> _native.Graph:
    if board.open or board.hole or board.wall or board.fixed:
        raise ValueError("a graph has no symbols")
    layout = EdgeLayout(undirected=True, file=FileOptions(board.encoding, board.sheet))
    return _graphs.graph(board.cells, layout, None)[0]


def with_rules(plain: Callable[[], Request], **rules: Any) -> Request:
    """Adds each kind of rule, and the tallies."""
    if any(isinstance(given, tuple) for kind, given in rules.items() if kind not in ("block", "cell")):
        raise TypeError("give several rules as a list")
    request = plain()
    for kind, given in rules.items():
        request.fields[kind] = [str(rule) for rule in _listed(given) if not isinstance(rule, tuple | Score)]
        functions = request.tallies if kind == "tally" else request.rules
        functions.extend(rule for rule in _listed(given) if isinstance(rule, Score))
    request.blocks = [_by_rows(*rule) for rule in _listed(rules["block"]) if isinstance(rule, tuple)]
    request.cells = [_by_neighbours(*rule) for rule in _listed(rules["cell"]) if isinstance(rule, tuple)]
    return request


def of_graph(goal: str, graph: Any, layout: EdgeLayout, left: Iterable[Hashable] | None) -> Request:
    native, names = _graphs.graph(graph, layout, left)
    return Request({"task": "graph", "goal": goal}, graph=native, names=names)


def of_exact_cover(problem: Any, count: bool, matrix: bool, items: bool, file: FileOptions) -> Request:
    return Request({"task": "exact-cover", "count": count, **_covers.fields(problem, matrix, items, file)})


def of_assignment(
    costs: Any,
    layout: TableLayout,
    labels: _costs.Labels,
    capacities: Sequence[Capacity],
    fields: dict[str, Any],
) -> Request:
    native, names = _costs.costs(costs, layout, labels)
    request = Request({"task": "assign", **fields}, costs=native, names=names)
    for side, (name, given) in enumerate(zip(("row_capacity", "column_capacity"), capacities, strict=True)):
        if given is not None:
            request.fields[name] = _capacity_source(name, given, names[side] if names else None)
    return request


def _capacity_source(keyword: str, given: Any, names: dict[str, Hashable] | None) -> str | dict[str, str]:
    """`names` is None for a file, whose labels only the reader knows, and empty for rows that have none."""
    if not is_collection(given):
        return _capacity(given)
    if isinstance(given, set | frozenset):
        raise TypeError(f"{keyword} is a number, a list or a dict; a set has no order")
    if hasattr(given, "iloc"):
        is_labelled = has_own_index(given) or (bool(names) and set(given.index) == set((names or {}).values()))
        given = dict(given.items()) if is_labelled else given.to_list()
    if not isinstance(given, Mapping):
        lines = [_capacity(capacity) for capacity in given]
    elif names is None:
        if not all(isinstance(label, str) for label in given):
            raise ValueError(f"for a file, {keyword} is a list, or a dict from the file's labels as strings")
        lines = [f"{_quoted(label)}\t{_capacity(capacity)}" for label, capacity in given.items()]
    else:
        labels = list(names.values() or range(len(given)))
        if missing := [label for label in labels if label not in given]:
            raise ValueError(f"{keyword} has nothing for {missing[0]!r}")
        if unknown := given.keys() - set(labels):
            raise ValueError(f"{keyword} has {unknown.pop()!r}, which is not in the costs")
        lines = [_capacity(given[label]) for label in labels]
    return {"name": keyword, "text": "\n".join(lines)}


def _quoted(label: str) -> str:
    return '"' + label.replace('"', '""') + '"'


def _capacity(given: Any) -> str:
    if not isinstance(given, int | float | np.integer | np.floating) or given < 0 or not float(given).is_integer():
        raise ValueError(f"a capacity is a whole number from 0, not {given!r}")
    return str(int(given))


def _listed(rules: Any) -> list[Any]:
    return [] if rules is None else rules if isinstance(rules, list) else [rules]


def _by_rows(size: tuple[int, int], test: Callable[[Any], object]) -> tuple[int, int, Callable[[bytes], object]]:
    rows, columns = size
    return rows, columns, lambda flat: test(tuple(tuple(flat[row * columns :][:columns]) for row in range(rows)))


def _by_neighbours(piece: str, test: Callable[[int, Any], object]) -> tuple[str, Callable[[int, bytes], object]]:
    return piece, lambda own, around: test(own, tuple(around))
