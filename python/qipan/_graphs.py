"""Graphs, from the forms that Python users have."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Mapping, Set
from dataclasses import replace
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np

from . import _native, _reading
from ._layouts import EdgeLayout
from ._reading import Names, is_collection, warn

Edge: TypeAlias = tuple[Hashable, Hashable]
# For each side, the number of each vertex. Where a name is one vertex, both sides are one dict.
Sides: TypeAlias = list[dict[Hashable, int]]

FORMS = (
    "a graph is a list of pairs, a dict from each vertex to its neighbours, a DataFrame with a column for each end, "
    "a SciPy sparse matrix, a NetworkX graph or a Path"
)


def graph(given: Any, layout: EdgeLayout, left: Iterable[Hashable] | None) -> tuple[_native.Graph, Names]:
    is_networkx = hasattr(given, "is_directed")
    if left is not None and not is_networkx:
        warn(["left= changes nothing here: it applies only to a NetworkX graph"])
    if isinstance(given, os.PathLike):
        return _reading.read(given, lambda data: _native.read_graph(data, layout)), []
    if layout.describes_a_file:
        raise ValueError("header=, sizes=, columns=, adjacency=, comments= and ignore_case= apply only to a file")
    if layout.directed + layout.undirected + layout.bipartite > 1:
        raise ValueError("give one of undirected= and bipartite=, and neither for paths, chains or an antichain")
    if hasattr(given, "tocoo"):
        return _from_sparse(given, layout), [{}, {}]

    if is_networkx and not layout.has_one_side:
        left = left_side(given, left)
        layout = replace(layout, undirected=left is None)

    first: dict[Hashable, int] = {}
    sides: Sides = [first, first if layout.has_one_side else {}]
    edges = _networkx_edges(given, layout, left, sides) if is_networkx else _edges(given, sides)
    numbered = [[side.setdefault(end, len(side)) for side, end in zip(sides, edge, strict=True)] for edge in edges]
    shared = [] if layout.has_one_side or layout.bipartite else [name for name in sides[0] if name in sides[1]]
    if shared and _reading.is_from_networkx(given):
        return graph(given, replace(layout, undirected=True), None)
    # As in a file: a graph with one side seldom starts with a loop, and two sides that are numbered alike often do.
    if shared and edges[0][0] != edges[0][1]:
        _reading.refuse_shared_name(shared[0], "Use undirected=True if a name is one vertex, wherever it stands.")
    names = [_reading.by_printed_name(side) for side in sides]
    ends = _reading.as_indices(*np.array(numbered, np.uint32).reshape(-1, 2).T)
    if layout.undirected:
        return _native.Graph.undirected(len(sides[0]), ends, list(names[0])), names
    return _native.Graph((len(sides[0]), len(sides[1])), ends, [list(side) for side in names]), names


def _from_sparse(matrix: Any, layout: EdgeLayout) -> _native.Graph:
    entries = _reading.stored_entries(matrix)
    ends = _reading.as_indices(entries.row, entries.col)
    if not layout.undirected:
        return _native.Graph(entries.shape, ends, [None, None])
    if entries.shape[0] != entries.shape[1]:
        raise ValueError("an undirected graph needs a square matrix")
    return _native.Graph.undirected(entries.shape[0], ends, None)


def _edges(given: Any, sides: Sides) -> list[Edge]:
    if _reading.is_frame(given):
        return _frame_edges(given)
    # NetworkX's view of a graph's edges is both a mapping and a set.
    if isinstance(given, Mapping) and not isinstance(given, Set) and not _has_edges_as_keys(given):
        return _adjacent_edges(given, sides)
    if isinstance(given, np.ndarray):
        if given.ndim == 2 and (given.shape[1] != 2 or given.dtype == bool):
            raise TypeError(f"{FORMS}. For a matrix with an entry for each pair, pass scipy.sparse.csr_array(matrix)")
        if given.ndim == 2 and given.dtype.kind in "iuf" and len(given) > 1 and np.isin(given, (0, 1)).all():
            raise ValueError(
                "these zeros and ones could be edges or a matrix. Pass array.tolist() if each row is an edge, "
                "or scipy.sparse.csr_array(array) if there is an entry for each pair"
            )
        # A masked end becomes None, and its edge is left out.
        return [edge for edge in _pairs(given.tolist()) if None not in edge]
    if not is_collection(given):
        raise TypeError(f"{FORMS}, not a {type(given).__name__}")
    return _pairs(given)


def _pairs(edges: Iterable[Any]) -> list[Edge]:
    pairs = []
    for edge in edges:
        parts = tuple(edge) if is_collection(edge) and not isinstance(edge, Mapping) else ()
        if len(parts) != 2 and not (len(parts) == 3 and (_reading.is_from_networkx(edges) or _ends_in_data(parts))):
            raise TypeError(f"{edge!r} is not a pair of vertices; {FORMS}")
        pairs.append((parts[0], parts[1]))
    return pairs


def _ends_in_data(edge: tuple[Any, ...]) -> bool:
    """Whether the last of three parts is attributes or a weight. Three numbers could be a row of a matrix."""
    has_names = not isinstance(edge[1], Real)
    is_fraction = isinstance(edge[1], Integral) and not isinstance(edge[2], Integral)
    return isinstance(edge[2], Mapping) or (isinstance(edge[2], Real) and (has_names or is_fraction))


def _has_edges_as_keys(given: Mapping[Any, Any]) -> bool:
    """Whether each key is a pair, and each value its weight or its attributes."""

    def is_weight(value: Any) -> bool:
        return all(isinstance(key, str) for key in value) if isinstance(value, Mapping) else not is_collection(value)

    return all(_reading.is_pair(key) and is_weight(value) for key, value in given.items())


def _adjacent_edges(neighbours: Mapping[Hashable, Any], sides: Sides) -> list[Edge]:
    """Also enters every key in `sides`, so that those with no neighbour are kept."""
    for vertex, others in neighbours.items():
        if not is_collection(others):
            raise TypeError(f"the neighbours of {vertex!r} must be a list, a set or a dict, such as [{others!r}]")
        sides[0][vertex] = len(sides[0])
    return [
        (vertex, other) for vertex, others in neighbours.items() for other in others if not _is_denied(others, other)
    ]


def _is_denied(others: Any, other: Hashable) -> bool:
    """In `{"x": True, "y": False}` there is no edge to y."""
    return isinstance(others, Mapping) and (others[other] is False or others[other] is np.False_)


def _frame_edges(frame: Any) -> list[Edge]:
    if {"source", "target"} <= set(frame.columns):
        frame = frame[["source", "target"]]
    columns = _reading.columns_of(frame)
    is_matrix = _reading.has_own_index(frame) and all(cell in (0, 1) for column in columns for cell in column)
    if len(columns) != 2 or is_matrix:
        raise TypeError(
            f"{FORMS}. Pick the two ends with frame[[first, second]], "
            "or for a matrix with an entry for each pair, pass scipy.sparse.csr_array(frame)"
        )
    if any(None in column for column in columns):
        raise ValueError("an edge lacks an end; drop such rows with frame.dropna()")
    return list(zip(*columns, strict=True))


def _networkx_edges(given: Any, layout: EdgeLayout, left: Iterable[Hashable] | None, sides: Sides) -> list[Edge]:
    """Also enters every node in `sides`, so that isolated ones are kept."""
    if layout.directed and not given.is_directed():
        raise ValueError("paths, chains and antichains need a directed graph")
    if layout.has_one_side:
        sides[0].update({node: number for number, node in enumerate(given)})
        return list(given.edges())
    on_left = set(left or ())
    for node in given:
        side = sides[0] if node in on_left else sides[1]
        side[node] = len(side)
    return [(a, b) if a in on_left else (b, a) for a, b in given.edges()]


def has_marked_sides(graph: Any) -> bool:
    return all(mark is not None for _, mark in graph.nodes(data="bipartite"))


def left_side(graph: Any, left: Iterable[Hashable] | None) -> set[Hashable] | None:
    """Of a NetworkX graph: as given, as marked, or as found. None if it has an odd cycle and no sides are stated."""
    import networkx

    if left is not None:
        on_left = set(left)
    elif has_marked_sides(graph):
        marks = dict(graph.nodes(data="bipartite"))
        first = min(marks.values(), key=lambda mark: (bool(mark), mark if isinstance(mark, Real) else 0), default=0)
        on_left = {node for node, mark in marks.items() if mark == first}
    elif networkx.is_bipartite(graph):
        on_left = {node for node, colour in networkx.bipartite.color(graph).items() if colour}
    else:
        return None
    for a, b in graph.edges():
        if (a in on_left) == (b in on_left):
            raise ValueError(f"the edge {a!r} - {b!r} has both ends on one side")
    return on_left
