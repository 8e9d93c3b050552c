"""Matching on large boards, against igraph, SciPy and SuiteSparse."""

from __future__ import annotations

import ctypes
import ctypes.util
from functools import partial
from pathlib import Path

import igraph
import numpy as np
from harness import DATA, Result, command, compare, compare_command, timed
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching

Mask = NDArray[np.bool_]
LEAPS = {"domino": [(0, 1), (1, 0)], "knight": [(1, 2), (2, 1), (1, -2), (2, -1)]}
SCIPY_CAP = 5.0


def random_board(side: int, percent: int, symbol: str) -> tuple[Mask, Path]:
    is_open = np.random.default_rng(side + percent).random((side, side)) >= percent / 100
    rows = np.where(is_open, ord("."), ord(symbol)).astype(np.uint8)
    path = DATA / f"board-{side}-{percent}-{ord(symbol)}.txt"
    path.write_bytes(np.pad(rows, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes())
    return is_open, path


def biadjacency(left: NDArray[np.int64], right: NDArray[np.int64]) -> csr_array:
    ends = tuple(np.unique(side, return_inverse=True)[1] for side in (left, right))
    return csr_array((np.ones(len(left), np.int8), ends))


def leaper_graph(is_open: Mask, name: str) -> csr_array:
    padded = np.pad(is_open, 2)
    width, cells = padded.shape[1], np.flatnonzero(padded)
    even = cells[(cells // width + cells % width) % 2 == 0]
    offsets = [sign * (down * width + right) for down, right in LEAPS[name] for sign in (1, -1)]
    left, right = np.tile(even, len(offsets)), np.concatenate([even + offset for offset in offsets])
    return biadjacency(left[padded.flat[right]], right[padded.flat[right]])


def rook_graph(is_open: Mask) -> csr_array:
    def segments(mask: Mask) -> NDArray[np.int64]:
        return np.cumsum(mask & ~np.pad(mask, ((0, 0), (1, 0)))[:, :-1], dtype=np.int64).reshape(mask.shape)

    return biadjacency(segments(is_open)[is_open], segments(is_open.T).T[is_open])


def by_igraph(graph: csr_array, total: int = 0) -> Result:
    (rows, columns), edges = graph.shape, graph.tocoo()
    built = igraph.Graph(rows + columns, np.column_stack([edges.row, edges.col + rows]))
    types = [False] * rows + [True] * columns
    # The public wrapper adds a slow check in Python; this is the C call beneath it.
    solve = partial(igraph.GraphBase._maximum_bipartite_matching, built, types)
    return timed(solve, lambda mates: abs(total - sum(mate >= 0 for mate in mates) // 2))


def by_scipy(graph: csr_array, total: int) -> Result:
    return timed(partial(maximum_bipartite_matching, graph), lambda mates: abs(total - (mates >= 0).sum()))


def by_btf(graph: csr_array) -> Result:
    library, (columns, rows) = ctypes.CDLL(ctypes.util.find_library("btf")), graph.shape
    arrays = [array.astype(np.int32) for array in (graph.indptr, graph.indices, np.zeros(rows), np.zeros(5 * columns))]
    starts, indices, mates, space = (ctypes.c_void_p(array.ctypes.data) for array in arrays)
    unlimited, work = ctypes.c_double(0), ctypes.byref(ctypes.c_double())
    return timed(partial(library.btf_maxtrans, rows, columns, starts, indices, unlimited, work, mates, space), int)


def run() -> None:
    for name, percent in [("domino", 2), ("domino", 6), ("knight", 10), ("knight", 20), ("rook", 10)]:
        is_open, path = random_board(1000, percent, "#" if name == "rook" else "*")
        graph = rook_graph(is_open) if name == "rook" else leaper_graph(is_open, name)
        total = int(is_open.sum()) if name == "knight" else 0
        arguments: list[object] = ["tile" if name == "domino" else "place", name, path]
        work = f"{name}, 1000x1000, {percent}% {'walls' if name == 'rook' else 'holes'}"
        compare_command(work, arguments, {"igraph": partial(by_igraph, graph, total)})
        if percent == 6:
            compare(work, command(*arguments), {"SciPy": partial(by_scipy, graph, total)}, SCIPY_CAP)
    if ctypes.util.find_library("btf") is None:
        print("SuiteSparse is not installed (Debian: libsuitesparse-dev), so its two rows are left out.")
        return
    is_open, path = random_board(1000, 30, "#")
    for work, arguments, graph in [
        ("rook, 1000x1000, 30% walls", ["place", "rook", path], rook_graph(is_open)),
        ("domino, 1000x1000, 30% holes", ["tile", "domino", path], leaper_graph(is_open, "domino")),
    ]:
        compare_command(work, arguments, {"btf_maxtrans": partial(by_btf, graph)})
