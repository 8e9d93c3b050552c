"""The keywords of the plain functions, for type checkers and editors. `Question` says what they mean."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any, SupportsFloat, TypedDict

from ._inputs import Cells
from ._request import BlockRule, Capacity, CellRule, Each, LineRule, Tally
from ._settings import Settings


class Totals(Settings, total=False):
    each: Each
    regions: Cells | None


class Laying(Totals, total=False):
    once: bool
    turn: bool
    flip: bool
    use_all: bool


class Counting(TypedDict, total=False):
    distinct: bool
    mod: int | None


class Place(Totals, total=False):
    weights: Any
    unique: bool


class Tile(Laying, total=False):
    weights: Any
    fewest: bool


class Palette(Totals, total=False):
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


class Colourings(Palette, Counting):
    pass


class BySize(Totals, Counting):
    pass


class Pieces(BySize, total=False):
    pieces: int | None
    maximum: bool
    minimum: bool


class Tilings(Laying, Counting, total=False):
    pieces: int | None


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
