"""The heaviest knights, against the maximum flows of OR-Tools and PyMaxflow."""

from __future__ import annotations

from functools import partial

import maxflow
import numpy as np
from boards import leaper_graph
from harness import DATA, Result, compare_command, timed
from numpy.typing import NDArray
from ortools.graph.python.max_flow import SimpleMaxFlow
from scipy.sparse import coo_array

SIDE = 400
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


def run() -> None:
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
