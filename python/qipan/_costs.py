"""Costs and weights, from the forms that Python users have."""

from __future__ import annotations

import os
import reprlib
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _frames, _graphs, _native, _reading
from ._layouts import TableLayout
from ._reading import Names, is_collection

Labels: TypeAlias = Sequence[Iterable[Hashable] | None]

FORMS = (
    "costs are nested lists, an array, a DataFrame, a SciPy sparse matrix, a NetworkX graph, a dict of dicts, "
    "a dict from (row, column) to a cost, a list of (row, column, cost) with pairs=True, or a Path"
)
# So many triples are enough to tell what they look like.
SAMPLE = 1000


@dataclass
class Table:
    """A matrix of values or, with `positions`, the values of the pairs that are allowed."""

    values: Any
    size: tuple[int, ...] | None = None
    positions: tuple[Any, ...] | None = None
    labels: Labels = (None, None)


def costs(given: Any, layout: TableLayout, labels: Labels = (None, None)) -> tuple[_native.Costs, Names]:
    if type(given) is np.ndarray and given.ndim == 2 and not any(labels) and layout.is_plain:
        return _native_costs(Table(numbers(given)), [{}, {}]), [{}, {}]
    is_relabelled = any(side is not None for side in labels)
    if isinstance(given, os.PathLike):
        if is_relabelled:
            raise ValueError("rows= and columns= do not apply to a file, which has its own labels")
        return _reading.read(given, lambda data: _native.read_costs(data, layout)), []
    given = _frames.with_pairs_as_columns(given)
    if _reading.is_frame(given) and not _frames.is_all_costs(given, layout):
        native, own_labels = _frames.read(given, layout)
        names = _names(labels, own_labels)
        return native.labelled([list(side) or None for side in names]), names
    if _reading.is_from_networkx(given) and not hasattr(given, "is_directed"):
        given = _graph_of_edges(given, layout.weight)
    if hasattr(given, "is_directed"):
        table = _from_networkx(given, layout, labels)
        labels, is_relabelled = (None, None), False
    else:
        table = _table(given, layout)
    if is_relabelled and table.positions and table.labels[0] is not None:
        raise ValueError("rows= and columns= do not apply to pairs, which have their own labels")
    names = _names(labels, table.labels)
    table.values = _with_forbidden(numbers(table.values), layout)
    return _native_costs(table, names), names


def _names(given: Labels, own: Labels) -> Names:
    labels = [own_side if side is None else side for side, own_side in zip(given, own, strict=True)]
    return [_reading.by_printed_name([] if side is None else side) for side in labels]


def _native_costs(table: Table, names: Names) -> _native.Costs:
    values = table.values
    if table.positions is None and values.ndim != 2:
        raise ValueError(f"expected a matrix, but got {values.ndim} dimensions")
    positions = None if table.positions is None else _reading.as_indices(*table.positions)
    with _reading.naming_keywords():
        return _native.Costs(values, table.size or values.shape, positions, [list(side) or None for side in names])


def weights(given: Any, size: tuple[int, int]) -> _native.Costs:
    if isinstance(given, Mapping) or hasattr(given, "is_directed"):
        raise TypeError("weights are nested lists, an array, a DataFrame or a Path, with a number for each cell")
    return costs(given, TableLayout(matrix=not isinstance(given, os.PathLike), size=size))[0]


def _table(given: Any, layout: TableLayout) -> Table:
    if layout.has_labels + layout.matrix + layout.pairs > 1:
        raise ValueError("matrix=, pairs= and labels are three ways to read a table; give one")
    if _reading.is_frame(given):
        return Table(given.to_numpy(), labels=(given.index, list(given.columns)))
    if layout.has_labels or layout.totals:
        raise ValueError("labels and totals= apply to a DataFrame or a file; for names, pass rows= and columns=")
    if hasattr(given, "tocoo"):
        entries = _reading.stored_entries(given)
        # Repeats add up, which must not overflow a small type.
        if entries.dtype.kind in "iu" and entries.dtype.itemsize < 8:
            entries.data = entries.data.astype(np.int64)
        entries.sum_duplicates()
        return Table(entries.data, entries.shape, (entries.row, entries.col))
    if isinstance(given, Mapping):
        return _from_dict(given)
    if not (is_collection(given) or hasattr(given, "__array__")):
        raise TypeError(f"{FORMS}, not a {type(given).__name__}")
    if layout.pairs or _has_named_pairs(given):
        table = _from_pairs(given.tolist() if isinstance(given, np.ndarray) else given)
        if not layout.bipartite:
            _refuse_one_side(table)
        return table
    if isinstance(given, Set):
        raise TypeError(f"{FORMS}, not a set")
    if isinstance(given, list | tuple) and given and isinstance(given[0], Mapping):
        raise TypeError(f"{FORMS}. For a list of dicts, pass dict(enumerate(costs))")
    if layout.skip_column is not None:
        raise ValueError("skip_column= applies to a DataFrame or a file")
    if not layout.matrix:
        _refuse_numbered_pairs(given)
    if isinstance(given, list | tuple) and any(np.ma.isMaskedArray(row) for row in given):
        given = np.ma.vstack(given)
    if np.ma.is_masked(given) and given.ndim == 2:
        return Table(np.asarray(given.compressed()), given.shape, np.nonzero(~np.asarray(given.mask)))
    return Table(given)


def _has_named_pairs(given: Any) -> bool:
    first = next(iter(given), None) if isinstance(given, list | tuple | Set) else None
    return isinstance(first, list | tuple) and len(first) == 3 and isinstance(first[1], str)


def _from_pairs(triples: Iterable[Any]) -> Table:
    rows: dict[Hashable, int] = {}
    columns: dict[Hashable, int] = {}
    values: dict[tuple[int, int], Any] = {}
    for triple in triples:
        if not is_collection(triple) or len(triple) != 3:
            raise TypeError(f"{triple!r} is not a row, a column and a cost")
        row, column, cost = triple
        if row is None or column is None:
            raise ValueError(f"{triple!r} lacks a row or a column")
        pair = (rows.setdefault(row, len(rows)), columns.setdefault(column, len(columns)))
        if pair in values:
            raise ValueError(f"the pair {(row, column)!r} is listed twice; give it one cost")
        values[pair] = cost
    positions = tuple(np.array(list(values), np.uint32).reshape(-1, 2).T)
    return Table(list(values.values()), (len(rows), len(columns)), positions, (rows, columns))


def _graph_of_edges(view: Any, weight: str) -> Any:
    """A graph from `G.edges(data=...)`. Its edges lead from rows to columns if no name is at both ends."""
    import networkx

    edges = [(a, b, *(data if isinstance(data, Mapping) else {weight: data} for data in rest)) for a, b, *rest in view]
    if any(len(edge) != 3 for edge in edges):
        raise TypeError(f"{FORMS}. Pass the graph itself, or its edges(data={weight!r})")
    is_oriented = {edge[0] for edge in edges}.isdisjoint(edge[1] for edge in edges)
    return networkx.MultiDiGraph(edges) if is_oriented else networkx.MultiGraph(edges)


def _edge_cost(edge: tuple[Hashable, Hashable], attributes: Mapping[str, Any], weight: str) -> Any:
    """An edge with no number on it weighs 1, as in NetworkX."""
    if attributes.get(weight) is not None:
        return attributes[weight]
    if weight != "weight" or any(isinstance(value, Real) for value in attributes.values()):
        raise ValueError(f"the edge {edge[0]!r} - {edge[1]!r} has no {weight!r}; name the attribute with weight=")
    return 1


def _from_networkx(graph: Any, layout: TableLayout, labels: Labels) -> Table:
    import networkx

    weight = layout.weight
    left = labels[0]
    if left is None and labels[1] is not None:
        left = set(graph) - set(labels[1])
    elif left is None and graph.is_directed() and not _graphs.has_marked_sides(graph):
        left = [node for node, degree in graph.out_degree() if degree]
    on_left = _graphs.left_side(graph, left)
    if on_left is None:
        raise ValueError("the graph is not bipartite, and only a bipartite one has rows and columns")
    costs: dict[Hashable, dict[Hashable, Any]] = {node: {} for node in graph if node in on_left}
    is_marked = _graphs.has_marked_sides(graph)
    marks_rows = is_marked and any(not mark for _, mark in graph.nodes(data="bipartite"))
    has_unknown_rows = layout.has_capacities and not marks_rows
    if left is None and (has_unknown_rows or not (is_marked or networkx.is_connected(graph))):
        raise ValueError(
            f"the graph does not say which nodes are rows; list them, as in rows={reprlib.repr(list(costs))}"
        )
    for a, b, attributes in graph.edges(data=True):
        row, column = (a, b) if a in on_left else (b, a)
        cost = _edge_cost((a, b), attributes, weight)
        if column in costs[row]:
            raise ValueError(f"the pair {(row, column)!r} has two edges; give it one cost")
        costs[row][column] = cost
    return _from_rows(costs, [node for node in graph if node not in on_left])


def _from_dict(given: Mapping[Any, Any]) -> Table:
    if _reading.is_keyed_by_pairs(given):
        return _from_pairs((*pair, cost) for pair, cost in given.items())
    if not all(isinstance(row, Mapping) for row in given.values()):
        raise TypeError(f"{FORMS}. For a dict of lists, pass list(costs.values()) and rows=costs")
    return _from_rows(given, list({column: None for row in given.values() for column in row}))


def _from_rows(given: Mapping[Any, Any], columns: list[Hashable]) -> Table:
    number = {column: number for number, column in enumerate(columns)}
    positions = (
        [index for index, row in enumerate(given.values()) for _ in row],
        [number[column] for row in given.values() for column in row],
    )
    values = [cost for row in given.values() for cost in row.values()]
    return Table(values, (len(given), len(columns)), positions, (list(given), columns))


def _refuse_numbered_pairs(given: Any) -> None:
    """The rows of a matrix are seldom tuples, and pairs with their costs mostly are."""
    if not (isinstance(given, list) and given and isinstance(given[0], tuple) and len(given[0]) == 3):
        return
    text = "\n".join(",".join(map(str, row)) for row in given[:SAMPLE])
    try:
        _native.read_costs(text.encode(), TableLayout(nan_forbids=True, maximize=True, totals=False, header=False))
    except ValueError as doubt:
        if "`pairs`" in str(doubt):
            raise ValueError(
                "this could be a list of pairs or a matrix. Use pairs=True if each tuple is a row, a column "
                "and a cost, or matrix=True if it is a row of a matrix"
            ) from None


def _refuse_one_side(table: Table) -> None:
    """As in a file, there are two sides if a pair is also listed backwards, or joins a name to itself."""
    rows, columns = (list(side or ()) for side in table.labels)
    shared = set(rows) & set(columns)
    pairs = (
        {(rows[row], columns[column]) for row, column in zip(*table.positions or (), strict=True)} if shared else set()
    )
    if shared and not any((column, row) in pairs for row, column in pairs):
        name = next(row for row in rows if row in shared)
        _reading.refuse_shared_name(name, "If it is one vertex, this is not an assignment.")


def _with_forbidden(values: NDArray[Any], layout: TableLayout) -> NDArray[Any]:
    """With inf for each value that the layout lets forbid a pair."""
    if values.dtype.kind == "f" and layout.nan_forbids:
        values = np.where(np.isnan(values), np.inf, values)
    if values.dtype.kind == "f" and layout.maximize:
        values = np.where(np.isneginf(values), np.inf, values)
    return values


def numbers(given: Any) -> NDArray[Any]:
    """An aligned array of int32, int64 or float64 that loses no digit of an integer."""
    values: NDArray[Any] = np.asarray(given)
    if values.dtype == np.float64 and values.flags.aligned and isinstance(given, np.ndarray):
        return values
    if values.dtype.kind not in "biufO":
        raise TypeError(f"{FORMS}; this has values of type {values.dtype}")
    is_listed = values.dtype == object or not isinstance(given, np.ndarray)
    if values.dtype.kind in "biu" or (values.dtype == object and all(_is_whole(value) for value in values.flat)):
        is_in_range = np.can_cast(values.dtype, np.int64) or not values.size
        if not is_in_range and not -(2**63) <= values.min() <= values.max() < 2**63:
            raise ValueError("a cost is past the range of 64-bit integers")
        return np.require(values, np.int32 if np.can_cast(values.dtype, np.int32) else np.int64, ["A", "E"])
    floats = np.require(values, np.float64, ["A", "E"])
    if is_listed:
        # NumPy has already made floats of a list that mixes integers with inf.
        large = np.isfinite(floats) & (np.abs(floats) >= 2**53)
        if large.any() and any(_is_whole(v) and int(v) != float(v) for v in np.asarray(given, object)[large]):
            raise ValueError("an integer past 2^53 would be rounded among floats; forbid pairs with a masked array")
    return floats


def _is_whole(value: Any) -> bool:
    return isinstance(value, int | np.integer)
