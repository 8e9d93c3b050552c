"""Questions as objects, which can be solved, explained, listed, sampled or split."""

from __future__ import annotations

import json
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypedDict, Unpack

from . import _costs, _graphs, _inputs, _native
from ._answer import Answer, solution_in
from ._inputs import Board, Cells, Shapes
from ._reading import File, Names, warn, without_iterators

BlockRule: TypeAlias = str | tuple[tuple[int, int], Callable[[tuple[tuple[int, ...], ...]], object]]
CellRule: TypeAlias = str | tuple[str, Callable[[int, tuple[int, ...]], object]]


class Settings(TypedDict, total=False):
    """How to solve. These match the command's options; `memory` is in bytes."""

    algorithm: str
    forced: bool
    symmetry: bool
    threads: int | None
    memory: int | None
    time_limit: float | None


@dataclass(frozen=True)
class _Counted:
    subject: Callable[[], _native.Subject]
    board: Board
    mod: int | None
    distinct: bool = False
    pieces: int | str | None = None


def _each(rules: Any) -> list[Any]:
    return [] if rules is None else rules if isinstance(rules, list) else [rules]


def _by_rows(size: tuple[int, int], test: Callable[[Any], object]) -> tuple[int, int, Callable[[bytes], object]]:
    rows, columns = size
    return rows, columns, lambda flat: test(tuple(tuple(flat[row * columns :][:columns]) for row in range(rows)))


def _by_neighbours(piece: str, test: Callable[[int, Any], object]) -> tuple[str, Callable[[int, bytes], object]]:
    return piece, lambda own, around: test(own, tuple(around))


class Question:
    """Make one with a static method. It holds only what it was given, so Dask can send it to a worker."""

    def __init__(self, build: Callable[[], tuple[_native.Question, Names]], counted: _Counted | None = None) -> None:
        self._build = build
        self._counted = counted

    @staticmethod
    def place(piece: str, board: Board | Cells, *, weights: Any = None) -> Question:
        """The most, or heaviest, pieces with no two attacking."""
        return _on_board(board, weights, lambda cells, worth: _native.Question.place(piece, cells, worth))

    @staticmethod
    def tile(
        shapes: Shapes,
        board: Board | Cells,
        *,
        once: bool = False,
        turn: bool = True,
        flip: bool = True,
        weights: Any = None,
    ) -> Question:
        """The most cells that tiles cover. Shapes are names such as "L3,O4", or drawings."""
        shapes = without_iterators(shapes)
        return _on_board(
            board,
            weights,
            lambda cells, worth: _native.Question.tile(_inputs.tiles(shapes, once, turn, flip), cells, worth),
        )

    @staticmethod
    def cover_lines(board: Board | Cells) -> Question:
        """The fewest row and column lines over all open cells."""
        return _on_board(board, None, lambda cells, _: _native.Question.cover(cells, True))

    @staticmethod
    def cover_dominoes(board: Board | Cells) -> Question:
        """The fewest dominoes over all open cells. They may overlap and overhang."""
        return _on_board(board, None, lambda cells, _: _native.Question.cover(cells, False))

    @staticmethod
    def graph(
        goal: str,
        graph: Any,
        *,
        left: Iterable[Hashable] | None = None,
        undirected: bool = False,
        bipartite: bool = False,
        header: bool | None = None,
        sizes: bool = False,
    ) -> Question:
        """match, cover, independent or edge-cover on a bipartite graph; paths, chains or antichain on a DAG.

        The graph is a list of pairs, a dict of neighbours, a DataFrame of edges, a SciPy sparse matrix, a
        NetworkX graph or a Path. A name at both ends of edges is two vertices, or one with `undirected`.
        `header` and `sizes` describe a file's first line. A NetworkX graph's left side is `left`, or else
        the nodes whose `bipartite` attribute is 0, or else found by search.
        """
        layout = _graphs.EdgeLayout(goal in ("paths", "chains", "antichain"), undirected, bipartite, header, sizes)
        graph = without_iterators(graph)
        left = without_iterators(left)

        def build() -> tuple[_native.Question, Names]:
            native, names = _graphs.graph(graph, layout, left)
            return _native.Question.graph(goal, native), names

        return Question(build)

    @staticmethod
    def assign(
        costs: Any,
        *,
        maximize: bool = False,
        partial: bool = False,
        any_size: bool = False,
        rows: Iterable[Hashable] | None = None,
        columns: Iterable[Hashable] | None = None,
        pairs: bool = False,
        matrix: bool = False,
        row_labels: bool = False,
        column_labels: bool = False,
        labels: bool = False,
        nan_forbids: bool = False,
    ) -> Question:
        """The best assignment. inf, a mask or a missing entry forbids a pair. `rows` and `columns` are labels.

        With `pairs`, each row of the input is a row, a column and a cost. `row_labels`, `column_labels`
        and `matrix` say which cells of a file or a DataFrame are labels.
        """
        layout = _costs.TableLayout(row_labels or labels, column_labels or labels, matrix, pairs, nan_forbids, maximize)
        costs = without_iterators(costs)
        own_labels = (without_iterators(rows), without_iterators(columns))

        def build() -> tuple[_native.Question, Names]:
            native, names = _costs.costs(costs, layout, own_labels)
            return _native.Question.assign(native, maximize, partial, any_size), names

        return Question(build)

    @staticmethod
    def exact_cover(dlx: str | File, *, count: bool = False, matrix: bool = False) -> Question:
        """One solution, or the number of them, of a problem in Knuth's DLX text format or a 0/1 `matrix` as text."""

        def build() -> tuple[_native.Question, Names]:
            native, doubts = _native.Question.exact_cover(_inputs.text_of(dlx), matrix, count)
            warn(doubts)
            return native, []

        return Question(build)

    @staticmethod
    def colourings(
        board: Board | Cells,
        *,
        colours: int = 2,
        run: int | str | list[int | str] | None = None,
        avoid: str | list[str] | None = None,
        block: BlockRule | list[BlockRule] | None = None,
        cell: CellRule | list[CellRule] | None = None,
        up_to_renaming: bool = False,
        mod: int | None = None,
    ) -> Question:
        """Colourings under rules, each spelt as for the command, or given as a function.

        `block=((2, 2), f)` calls f with each block's rows. `cell=("king", f)` calls f with a cell's
        colour and its neighbours' colours in ascending order. Each is tabulated once.
        """

        def subject() -> _native.Subject:
            spelt = [
                [str(rule) for rule in _each(rules) if not isinstance(rule, tuple)]
                for rules in (run, avoid, block, cell)
            ]
            if isinstance(run, tuple) or isinstance(avoid, tuple):
                raise TypeError("give several rules as a list")
            blocks = [_by_rows(*rule) for rule in _each(block) if isinstance(rule, tuple)]
            cells = [_by_neighbours(*rule) for rule in _each(cell) if isinstance(rule, tuple)]
            return _native.Subject.colourings(colours, spelt, blocks, cells, up_to_renaming)

        return _count(_Counted(subject, _inputs.as_board(board), mod))

    @staticmethod
    def placements(
        piece: str,
        board: Board | Cells,
        *,
        pieces: int | str | None = None,
        maximum: bool = False,
        by_size: bool = False,
        distinct: bool = False,
        mod: int | None = None,
    ) -> Question:
        """Sets of pieces with no two attacking. For a sequence, `pieces` may be "n"."""
        exactly = None if isinstance(pieces, str) else pieces
        return _count(
            _Counted(
                lambda: _native.Subject.placements(piece, exactly, maximum, by_size),
                _inputs.as_board(board),
                mod,
                distinct,
                pieces,
            )
        )

    @staticmethod
    def tilings(
        shapes: Shapes,
        board: Board | Cells,
        *,
        once: bool = False,
        turn: bool = True,
        flip: bool = True,
        distinct: bool = False,
        mod: int | None = None,
    ) -> Question:
        """Ways to cover every open cell."""
        shapes = without_iterators(shapes)
        return _count(
            _Counted(
                lambda: _native.Subject.tilings(_inputs.tiles(shapes, once, turn, flip)),
                _inputs.as_board(board),
                mod,
                distinct,
            )
        )

    def solve(self, **settings: Unpack[Settings]) -> Answer:
        """Answers the question."""
        native, names = self._build()
        return Answer(native.solve(_native.Settings(**settings)), names)

    def explain(self, **settings: Unpack[Settings]) -> str:
        """The model, its size, the method and the expected cost."""
        return self._build()[0].explain(_native.Settings(**settings))[0]

    def parts(self, **settings: Unpack[Settings]) -> tuple[int, int | None]:
        """How many independent parts a count has, and the bytes that the largest needs, if known."""
        _, parts, memory = self._build()[0].explain(_native.Settings(**settings))
        if parts is None:
            raise ValueError("only a count splits into parts")
        return parts, None if memory is None else int(min(memory, 2.0**63))

    def shard(self, index: int, shards: int, **settings: Unpack[Settings]) -> bytes:
        """Does share `index` of `shards`, counted from 1. `qipan.merge` or the command joins the results."""
        return self._build()[0].shard(_native.Settings(**settings), index, shards)

    def solutions(self, limit: int | None = None, **settings: Unpack[Settings]) -> list[list[Any]]:
        """The solutions that a count counts, or the first `limit` of them."""
        return self._solutions(limit, None, settings)

    def sample(self, size: int = 1, *, seed: int = 0, **settings: Unpack[Settings]) -> list[list[Any]]:
        """Independent, exactly uniform solutions. A seed gives the same ones on every platform."""
        return self._solutions(size, seed, settings)

    def _solutions(self, limit: int | None, seed: int | None, settings: Settings) -> list[list[Any]]:
        found = self._build()[0].solutions(_native.Settings(**settings), limit, seed)
        return [solution_in(json.loads(text), []) or [] for text in found]

    def sequence(
        self,
        terms: int,
        *,
        start: int = 1,
        recurrence: bool = False,
        check: Sequence[int] | None = None,
        **settings: Unpack[Settings],
    ) -> Answer:
        """The counts on a board such as "nx5", with their recurrence found or checked on request."""
        if (counted := self._counted) is None:
            raise ValueError("only a count has a sequence")
        board = counted.board
        boards = (str(board.cells), board.wrap, None if counted.pieces is None else str(counted.pieces))
        native = _native.Question.sequence(
            counted.subject(), boards, (start, terms), counted.mod, counted.distinct, recurrence, check
        )
        return Answer(native.solve(_native.Settings(**settings)), [])


def _on_board(
    board: Board | Cells, weights: Any, ask: Callable[[_native.Board, _native.Costs | None], _native.Question]
) -> Question:
    given = _inputs.as_board(board)
    weights = without_iterators(weights)

    def build() -> tuple[_native.Question, Names]:
        cells = _inputs.board(given)
        return ask(cells, _costs.weights(weights, cells)), []

    return Question(build)


def _count(counted: _Counted) -> Question:
    def build() -> tuple[_native.Question, Names]:
        if isinstance(counted.pieces, str):
            raise ValueError("pieces can have n in it only in a sequence")
        return _native.Question.count(
            counted.subject(), _inputs.board(counted.board), counted.mod, counted.distinct
        ), []

    return Question(build, counted)


def merge(parts: Iterable[bytes]) -> Answer:
    """Joins the results of `Question.shard`. Raises ValueError if one is missing, repeated, damaged or foreign."""
    return Answer(_native.merge(list(parts)), [])
