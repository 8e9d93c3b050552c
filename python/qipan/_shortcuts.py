"""Plain functions. Each takes the keywords of its `Question` method, and those of `Settings`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ._answer import Answer, Count
from ._inputs import Board, Cells, Shapes
from ._question import Question, Settings
from ._reading import File


def _solve(make: Callable[..., Question], *arguments: Any, **keywords: Any) -> Answer:
    settings = {name: keywords.pop(name) for name in Settings.__annotations__ if name in keywords}
    return make(*arguments, **keywords).solve(**settings)


def _count(make: Callable[..., Question], *arguments: Any, **keywords: Any) -> Count:
    return Count(_solve(make, *arguments, **keywords).value or 0)


def _british(keywords: dict[str, Any]) -> dict[str, Any]:
    return {name.replace("colors", "colours"): value for name, value in keywords.items()}


def place(piece: str, board: Board | Cells, **keywords: Any) -> Answer:
    """The most pieces with no two attacking. Takes `weights`, `each`, `regions`, `unique` and `forced`."""
    return _solve(Question.place, piece, board, **keywords)


def tile(shapes: Shapes, board: Board | Cells, **keywords: Any) -> Answer:
    """The most cells that tiles cover. Takes `once`, `turn`, `flip`, `use_all`, `fewest`, `weights` and `forced`."""
    return _solve(Question.tile, shapes, board, **keywords)


def colour(board: Board | Cells, **keywords: Any) -> Answer:
    """One colouring, and whether it is the only one; see `Question.colour`."""
    return _solve(Question.colour, board, **_british(keywords))


def cover(piece: str, board: Board | Cells, **keywords: Any) -> Answer:
    """The fewest pieces that stand on or attack every open cell. Takes `each` and `regions`."""
    return _solve(Question.cover, piece, board, **keywords)


def cover_lines(board: Board | Cells, **keywords: Any) -> Answer:
    """The fewest row and column lines over all open cells."""
    return _solve(Question.cover_lines, board, **keywords)


def cover_dominoes(board: Board | Cells, **keywords: Any) -> Answer:
    """The fewest dominoes over all open cells."""
    return _solve(Question.cover_dominoes, board, **keywords)


def graph(goal: str, graph: Any, **keywords: Any) -> Answer:
    """match, cover, independent, edge-cover, paths, chains or antichain; see `Question.graph`."""
    return _solve(Question.graph, goal, graph, **keywords)


def assign(costs: Any, **keywords: Any) -> Answer:
    """The best assignment. Takes `maximize`, `partial`, `any_size`, `pairs` and more; see `Question.assign`."""
    return _solve(Question.assign, costs, **keywords)


def exact_cover(dlx: str | File, **keywords: Any) -> Answer:
    """One solution of a problem in Knuth's DLX text format."""
    return _solve(Question.exact_cover, dlx, **keywords)


def count_colourings(board: Board | Cells, **keywords: Any) -> Count:
    """Takes `colours`, `run`, `avoid`, `block`, `cell`, `each`, `mod` and more; see `Question.colourings`."""
    return _count(Question.colourings, board, **_british(keywords))


def count_placements(piece: str, board: Board | Cells, **keywords: Any) -> Count:
    """Takes `pieces`, `maximum`, `minimum`, `each`, `regions`, `distinct` and `mod`."""
    return _count(Question.placements, piece, board, by_size=False, **keywords)


def placements_by_size(piece: str, board: Board | Cells, **keywords: Any) -> list[Count]:
    """The numbers of placements of 0, 1, 2, ... pieces. Takes `distinct` and `mod`."""
    return _solve(Question.placements, piece, board, by_size=True, **keywords).by_size or []


def count_tilings(shapes: Shapes, board: Board | Cells, **keywords: Any) -> Count:
    """Takes `once`, `turn`, `flip`, `use_all`, `pieces`, `distinct` and `mod`."""
    return _count(Question.tilings, shapes, board, by_size=False, **keywords)


def count_covers(piece: str, board: Board | Cells, **keywords: Any) -> Count:
    """Takes `pieces`, `minimum`, `each`, `regions`, `distinct` and `mod`."""
    return _count(Question.covers, piece, board, by_size=False, **keywords)


def count_exact_covers(dlx: str | File, **keywords: Any) -> Count:
    """The number of solutions of a problem in Knuth's DLX text format."""
    return _count(Question.exact_cover, dlx, count=True, **keywords)
