"""The library's request, filled from Python's own forms."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from . import _costs, _inputs, _native
from ._inputs import Board, Cells, Shapes
from ._reading import Names, warn, without_iterators

BlockRule: TypeAlias = str | tuple[tuple[int, int], Callable[[tuple[tuple[int, ...], ...]], object]]
CellRule: TypeAlias = str | tuple[str, Callable[[int, tuple[int, ...]], object]]
Each: TypeAlias = str | Sequence[str] | None


@dataclass
class Request:
    """`fields` are named as the command's options are. The rest is what JSON cannot hold."""

    fields: dict[str, Any]
    costs: _native.Costs | None = None
    graph: _native.Graph | None = None
    blocks: list[tuple[int, int, Callable[[bytes], object]]] = field(default_factory=list)
    cells: list[tuple[str, Callable[[int, bytes], object]]] = field(default_factory=list)
    names: Names = field(default_factory=list)

    def to_json(self) -> str:
        return json.dumps(self.fields, default=_plain)

    def question(self) -> _native.Question:
        question, doubts = _native.Question.of(self.to_json(), self.costs, self.graph, self.blocks, self.cells)
        warn(doubts)
        return question


def _plain(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"an option cannot be a {type(value).__name__}")


def on_board(
    task: str,
    board: Board | Cells,
    *,
    shapes: Shapes | None = None,
    weights: Any = None,
    each: Each = None,
    regions: Cells | None = None,
    pieces: int | str | None = None,
    **fields: Any,
) -> Callable[[], Request]:
    """Files are read when the result is called, which may be on another machine."""
    given = _inputs.as_board(board)
    shapes = without_iterators(shapes)
    weights = without_iterators(weights)
    regions = without_iterators(regions)
    totals = [each] if isinstance(each, str) else list(each or [])

    def fill() -> Request:
        request = Request({"task": task, "each": totals, **_inputs.board_fields(given), **fields})
        if shapes is not None:
            request.fields["shapes"] = _inputs.shapes_source(shapes)
        if regions is not None:
            request.fields["regions"] = {"name": "regions", "text": _inputs.grid_text(regions)}
        if pieces is not None:
            request.fields["pieces"] = str(pieces)
        if weights is not None:
            request.costs = _costs.weights(weights, _native.board_size(request.to_json()))
        return request

    return fill


def with_rules(plain: Callable[[], Request], **rules: Any) -> Callable[[], Request]:
    """Adds the `run`, `avoid`, `block` and `cell` rules."""

    def fill() -> Request:
        if isinstance(rules["run"], tuple) or isinstance(rules["avoid"], tuple):
            raise TypeError("give several rules as a list")
        request = plain()
        for kind, given in rules.items():
            request.fields[kind] = [str(rule) for rule in _listed(given) if not isinstance(rule, tuple)]
        request.blocks = [_by_rows(*rule) for rule in _listed(rules["block"]) if isinstance(rule, tuple)]
        request.cells = [_by_neighbours(*rule) for rule in _listed(rules["cell"]) if isinstance(rule, tuple)]
        return request

    return fill


def _listed(rules: Any) -> list[Any]:
    return [] if rules is None else rules if isinstance(rules, list) else [rules]


def _by_rows(size: tuple[int, int], test: Callable[[Any], object]) -> tuple[int, int, Callable[[bytes], object]]:
    rows, columns = size
    return rows, columns, lambda flat: test(tuple(tuple(flat[row * columns :][:columns]) for row in range(rows)))


def _by_neighbours(piece: str, test: Callable[[int, Any], object]) -> tuple[str, Callable[[int, bytes], object]]:
    return piece, lambda own, around: test(own, tuple(around))
