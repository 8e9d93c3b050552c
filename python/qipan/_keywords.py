"""The keywords of the plain functions, for type checkers and editors. `Question` says what they mean."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any, SupportsFloat, TypedDict

from ._inputs import Cells, LineClues
from ._request import BlockRule, Capacity, CellRule, Connected, Each, Ends, LineRule, Tally
from ._settings import Settings


class Marks(TypedDict, total=False):
    """Rules on groups of cells, and what is written on the board for them to read."""

    each: Each
    regions: Cells | None
    cages: Cells | None
    clues: Cells | None
    row_clues: LineClues | None
    column_clues: LineClues | None


class OnBoard(Settings, Marks):
    pass


class Cover(OnBoard, total=False):
    connected: Connected


class Laying(OnBoard, total=False):
    once: bool
    turn: bool
    flip: bool
    mirror: bool
    use_all: bool


class Counting(TypedDict, total=False):
    distinct: bool | str
    mod: int | None


class Place(Cover, total=False):
    weights: Any
    unique: bool


class Tile(Laying, total=False):
    weights: Any
    fewest: bool


class Palette(Cover, total=False):
    colours: int
    colors: int
    from_one: bool
    run: int | str | list[int | str] | None
    avoid: str | list[str] | None
    block: BlockRule | list[BlockRule] | None
    cell: CellRule | list[CellRule] | None
    line: LineRule | list[LineRule] | None
    order: str | list[str] | None
    tally: Tally | list[Tally] | None
    total: int | None
    up_to_renaming: bool
    maximum: bool
    minimum: bool


class Colour(Palette, total=False):
    seed: int | None


class Colourings(Palette, Counting, total=False):
    image: str | list[str] | None


class BySize(Cover, Counting):
    pass


class Pieces(BySize, total=False):
    pieces: int | None
    maximum: bool
    minimum: bool


class Tilings(Laying, Counting, total=False):
    pieces: int | None


class Loop(OnBoard, total=False):
    piece: str | None
    visit_all: bool
    weights: Any
    minimum: bool
    unique: bool


class Path(Loop, total=False):
    ends: Ends


class Routes(Counting, Marks, total=False):
    """What every count of paths, loops or trees takes."""

    piece: str | None
    visit_all: bool
    pieces: int | str | None
    maximum: bool
    minimum: bool
    by_size: bool


class Paths(Routes, Settings, total=False):
    ends: Ends


class Loops(Routes, Settings, total=False):
    many: bool


class Files(Settings, total=False):
    encoding: str | None
    sheet: str | None


class Lists(Files, total=False):
    header: bool | None
    sizes: bool
    bipartite: bool
    comments: bool | None
    ignore_case: bool | None


class Graph(Lists, total=False):
    left: Iterable[Hashable] | None
    undirected: bool
    columns: tuple[int, int] | None
    adjacency: bool


class Assign(Lists, total=False):
    maximize: bool
    partial: bool
    any_size: bool
    cost_limit: SupportsFloat | None
    row_capacity: Capacity
    column_capacity: Capacity
    weight: str
    rows: Iterable[Hashable] | None
    columns: Iterable[Hashable] | None
    pairs: bool
    matrix: bool
    row_labels: bool
    column_labels: bool
    labels: bool
    nan_forbids: bool
    totals: bool | None
    keep_empty: bool | None
    skip_column: int | None
    decimal: str | None


class ExactCovers(Files, total=False):
    matrix: bool
    items: bool


class ExactCover(ExactCovers, total=False):
    count: bool
