"""The keywords that say how a table or a graph is read. The native readers take them by these names."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class FileOptions:
    encoding: str | None = None
    sheet: str | None = None


@dataclass(frozen=True, kw_only=True)
class TableLayout:
    row_labels: bool = False
    column_labels: bool = False
    matrix: bool = False
    pairs: bool = False
    header: bool | None = None
    sizes: bool = False
    bipartite: bool = False
    totals: bool | None = None
    comments: bool | None = None
    keep_empty: bool | None = None
    skip_column: int | None = None
    ignore_case: bool | None = None
    decimal: str | None = None
    nan_forbids: bool = False
    maximize: bool = False
    weight: str = "weight"
    has_capacities: bool = False
    size: tuple[int, int] | None = None
    file: FileOptions = FileOptions()

    @property
    def has_labels(self) -> bool:
        return self.row_labels or self.column_labels

    @property
    def is_plain(self) -> bool:
        return self.skip_column is None and not (
            self.has_labels or self.pairs or self.nan_forbids or self.maximize or self.totals
        )


@dataclass(frozen=True, kw_only=True)
class EdgeLayout:
    directed: bool = False
    undirected: bool = False
    bipartite: bool = False
    header: bool | None = None
    sizes: bool = False
    columns: tuple[int, int] | None = None
    adjacency: bool = False
    comments: bool | None = None
    ignore_case: bool | None = None
    file: FileOptions = FileOptions()

    @property
    def has_one_side(self) -> bool:
        return self.directed or self.undirected

    @property
    def describes_a_file(self) -> bool:
        given = (self.header, self.columns, self.comments, self.ignore_case)
        return self.sizes or self.adjacency or any(option is not None for option in given)
