"""The heaviest knights and the best colourings, against the maximum flows of OR-Tools and PyMaxflow."""

from __future__ import annotations

from functools import partial
from itertools import product

import maxflow
import numpy as np
from boards import leaper_graph
from harness import DATA, Result, compare_command, timed
from numpy.typing import NDArray
from ortools.graph.python.max_flow import SimpleMaxFlow
from scipy.sparse import coo_array

SIDE = 400
COLOURED_SIDE = 1000
Weights = NDArray[np.int64]


def by_ortools(edges: coo_array, left: Weights, right: Weights) -> Result:
    total = int(left.sum() + right.sum())
    source, sink = len(left) + len(right), len(left) + len(right) + 1
    solver = SimpleMaxFlow()
    solver.add_arcs_with_capacity(edges.row, edges.col + len(left), np.full(edges.nnz, total))
    solver.add_arcs_with_capacity(np.full(len(left), source), np.arange(len(left)), left)
    solver.add_arcs_with_capacity(np.arange(len(right)) + len(left), np.full(len(right), sink), right)
    return timed(partial(solver.solve, source, sink), lambda _: total - solver.optimal_flow())


def by_pymaxflow(edges: coo_array, left: Weights, right: Weights) -> Result:
    total = int(left.sum() + right.sum())
    graph = maxflow.Graph[int]()
    nodes = graph.add_nodes(len(left) + len(right))
    graph.add_edges(edges.row, edges.col + len(left), np.full(edges.nnz, total), np.zeros(edges.nnz, np.int64))
    graph.add_grid_tedges(nodes, np.concatenate([left, 0 * right]), np.concatenate([0 * left, right]))
    return timed(graph.maxflow, lambda flow: total - flow)


def colouring_by_pymaxflow(givens: Weights, is_most: bool) -> Result:
    """The fewest or the most unequal neighbours. A cell of `givens` is 0, 1, or -1 if it is free."""
    pairs = 2 * len(givens) * (len(givens) - 1)
    colours = givens ^ (np.indices(givens.shape).sum(axis=0) % 2 * is_most)

    def solve() -> int:
        graph = maxflow.Graph[int](givens.size, pairs)
        nodes = graph.add_grid_nodes(givens.shape)
        graph.add_grid_edges(nodes, 1, structure=np.array([[0, 0, 0], [0, 0, 1], [0, 1, 0]]), symmetric=True)
        graph.add_grid_tedges(nodes, *(np.where((givens >= 0) & (colours == side), pairs, 0) for side in (0, 1)))
        return int(graph.maxflow())

    return timed(solve, lambda cut: pairs - cut if is_most else cut)


def colourings() -> None:
    tallies = ["--tally", "1x2: distinct == 2", "--tally", "2x1: distinct == 2"]
    random = np.random.default_rng(1)
    shape = (COLOURED_SIDE, COLOURED_SIDE)
    boards = {
        f"{percent}% givens": np.where(random.random(shape) < percent / 100, random.integers(0, 2, shape), -1)
        for percent in [1, 10, 50]
    }
    boards["two given edges"] = np.full(shape, -1)
    boards["two given edges"][:, [0, -1]] = [0, 1]
    for (name, givens), is_most in [*product(boards.items(), [False]), (("10% givens", boards["10% givens"]), True)]:
        (path := DATA / "givens.txt").write_text("".join(f"{''.join(row)}\n" for row in np.array(list("01."))[givens]))
        compare_command(
            f"{'most' if is_most else 'fewest'} unequal neighbours, {COLOURED_SIDE}x{COLOURED_SIDE}, {name}",
            ["colour", path, "--fixed", "01", *tallies, "--maximum" if is_most else "--minimum"],
            {"PyMaxflow": partial(colouring_by_pymaxflow, givens, is_most)},
        )


def run() -> None:
    colourings()
    edges = leaper_graph(np.ones((SIDE, SIDE), np.bool_), "knight").tocoo()
    is_left = np.indices((SIDE, SIDE)).sum(axis=0) % 2 == 0
    for most in [10, 1000]:
        weights = np.random.default_rng(most).integers(1, most + 1, (SIDE, SIDE))
        np.save(path := DATA / "knights.npy", weights)
        sides = (edges, weights[is_left], weights[~is_left])
        compare_command(
            f"knight, {SIDE}x{SIDE}, weights 1 to {most}",
            ["place", "knight", f"{SIDE}x{SIDE}", "--weights", path],
            {"OR-Tools": partial(by_ortools, *sides), "PyMaxflow": partial(by_pymaxflow, *sides)},
        )
