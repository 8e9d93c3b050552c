"""Plain functions. Each takes the keywords of its `Question` method, and those of `Settings`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Unpack

from . import _keywords, _native
from ._answer import Answer, Count
from ._grade import Grade
from ._inputs import Board, Cells, Shapes
from ._question import Question
from ._request import Request
from ._settings import Settings


def _solve(make: Callable[..., Question], *arguments: Any, **keywords: Any) -> Answer:
    settings = {name: keywords.pop(name) for name in Settings.__optional_keys__.intersection(keywords)}
    return make(*arguments, **keywords).solve(**settings)


def _count(make: Callable[..., Question], *arguments: Any, **keywords: Any) -> Count:
    if "by_size" in keywords:
        raise TypeError(f"a count is one number; use Question.{make.__name__}(..., by_size=True).solve().by_size")
    return Count(_solve(make, *arguments, **keywords).count or 0)


def _british(keywords: Mapping[str, Any]) -> dict[str, Any]:
    return {name.replace("colors", "colours"): value for name, value in keywords.items()}


def place(piece: str, board: Board | Cells, **keywords: Unpack[_keywords.Place]) -> Answer:
    """The most pieces with no two attacking. Takes `weights`, `each`, `regions`, `unique` and `forced`."""
    return _solve(Question.place, piece, board, **keywords)


def tile(shapes: Shapes, board: Board | Cells, **keywords: Unpack[_keywords.Tile]) -> Answer:
    """The most cells that tiles cover. Takes `once`, `use_all`, `fewest`, `each` and more; see `Question.tile`."""
    return _solve(Question.tile, shapes, board, **keywords)


def colour(board: Board | Cells, **keywords: Unpack[_keywords.Colour]) -> Answer:
    """One colouring, and whether it is the only one; see `Question.colour`."""
    return _solve(Question.colour, board, **_british(keywords))


def cover(piece: str, board: Board | Cells, **keywords: Unpack[_keywords.Cover]) -> Answer:
    """The fewest pieces that stand on or attack every open cell. Takes `each` and `regions`."""
    return _solve(Question.cover, piece, board, **keywords)


def cover_lines(board: Board | Cells, **keywords: Unpack[Settings]) -> Answer:
    """The fewest row and column lines over all open cells."""
    return _solve(Question.cover_lines, board, **keywords)


def cover_dominoes(board: Board | Cells, **keywords: Unpack[Settings]) -> Answer:
    """The fewest dominoes over all open cells."""
    return _solve(Question.cover_dominoes, board, **keywords)


def path(board: Board | Cells, **keywords: Unpack[_keywords.Path]) -> Answer:
    """A longest path. Takes `piece`, `ends`, `visit_all`, `weights`, `minimum` and more; see `Question.path`."""
    return _solve(Question.path, board, **keywords)


def loop(board: Board | Cells, **keywords: Unpack[_keywords.Loop]) -> Answer:
    """A longest loop. Takes `piece`, `visit_all`, `weights`, `minimum` and more; see `Question.loop`."""
    return _solve(Question.loop, board, **keywords)


def graph(goal: str, graph: Any, **keywords: Unpack[_keywords.Graph]) -> Answer:
    """match, cover, independent, edge-cover, paths, chains or antichain; see `Question.graph`."""
    return _solve(Question.graph, goal, graph, **keywords)


def assign(costs: Any, **keywords: Unpack[_keywords.Assign]) -> Answer:
    """The best assignment. Takes `maximize`, `cost_limit`, `column_capacity` and more; see `Question.assign`."""
    # Filling a request would take longer than solving so small a matrix.
    if not keywords and (native := _native.assign_tiny(costs)):
        return Answer(native, [], partial(_assignment_request, costs))
    return _solve(Question.assign, costs, **keywords)


def _assignment_request(costs: Any) -> Request:
    return Question.assign(costs)._fill()


def exact_cover(dlx: Any, **keywords: Unpack[_keywords.ExactCover]) -> Answer:
    """One solution of an exact cover problem; see `Question.exact_cover`."""
    return _solve(Question.exact_cover, dlx, **keywords)


def count_colourings(board: Board | Cells, **keywords: Unpack[_keywords.Colourings]) -> Count:
    """Takes `colours`, `run`, `avoid`, `block`, `cell`, `each`, `mod` and more; see `Question.colourings`."""
    return _count(Question.colourings, board, **_british(keywords))


def count_placements(piece: str, board: Board | Cells, **keywords: Unpack[_keywords.Pieces]) -> Count:
    """Takes `pieces`, `maximum`, `minimum`, `each`, `regions`, `distinct` and `mod`."""
    return _count(Question.placements, piece, board, **keywords)


def placements_by_size(piece: str, board: Board | Cells, **keywords: Unpack[_keywords.BySize]) -> list[Count]:
    """The numbers of placements of 0, 1, 2, ... pieces. Takes `distinct` and `mod`."""
    return _solve(Question.placements, piece, board, by_size=True, **keywords).by_size or []


def count_tilings(shapes: Shapes, board: Board | Cells, **keywords: Unpack[_keywords.Tilings]) -> Count:
    """Takes `once`, `turn`, `flip`, `mirror`, `use_all`, `pieces`, `distinct` and `mod`."""
    return _count(Question.tilings, shapes, board, **keywords)


def count_covers(piece: str, board: Board | Cells, **keywords: Unpack[_keywords.Pieces]) -> Count:
    """Takes `pieces`, `minimum`, `each`, `regions`, `distinct` and `mod`."""
    return _count(Question.covers, piece, board, **keywords)


def count_paths(board: Board | Cells, **keywords: Unpack[_keywords.Paths]) -> Count:
    """Takes `piece`, `ends`, `visit_all`, `pieces`, `maximum`, `minimum`, `distinct` and `mod`."""
    return _count(Question.paths, board, **keywords)


def count_loops(board: Board | Cells, **keywords: Unpack[_keywords.Loops]) -> Count:
    """Takes `piece`, `visit_all`, `many`, `pieces`, `maximum`, `minimum`, `distinct` and `mod`."""
    return _count(Question.loops, board, **keywords)


def count_trees(board: Board | Cells, **keywords: Unpack[_keywords.Loops]) -> Count:
    """Spanning trees. Takes `piece`, `many`, `distinct` and `mod`."""
    return _count(Question.trees, board, **keywords)


def count_exact_covers(dlx: Any, **keywords: Unpack[_keywords.ExactCovers]) -> Count:
    """The number of solutions of an exact cover problem; see `Question.exact_cover`."""
    return _count(Question.exact_cover, dlx, count=True, **keywords)


def grade(question: Question, solution: Any, **keywords: Unpack[Settings]) -> Grade:
    """Compares a solution with the optimum; see `Question.grade`."""
    return question.grade(solution, **keywords)
