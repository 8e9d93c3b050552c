"""Assignment against lap and OR-Tools, and a random graph against igraph."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import lap
import numpy as np
from boards import by_igraph
from harness import DATA, Peer, Result, compare_command, timed
from numpy.typing import NDArray
from ortools.graph.python.linear_sum_assignment import SimpleLinearSumAssignment
from scipy.io import mmwrite
from scipy.optimize import linear_sum_assignment
from scipy.sparse import coo_array

Matrix = NDArray[np.int32]


def by_lap(costs: Matrix) -> Result:
    solve = partial(lap.lapjv, costs.astype(np.float64), extend_cost=costs.shape[0] != costs.shape[1])
    return timed(solve, lambda outcome: round(outcome[0]))


def by_scipy(costs: Matrix) -> Result:
    return timed(partial(linear_sum_assignment, costs.astype(np.float64)), lambda pairs: costs[pairs].sum())


def by_ortools(rows: Matrix, columns: Matrix, costs: Matrix) -> Result:
    solver = SimpleLinearSumAssignment()
    solver.add_arcs_with_cost(rows.ravel(), columns.ravel(), costs.ravel().astype(np.int64))
    return timed(solver.solve, lambda _: solver.optimal_cost())


def dense_cases() -> Iterator[tuple[str, Matrix, dict[str, Peer]]]:
    random = np.random.default_rng(1)
    points = random.random((2, 2000, 2)) * 1e5
    distances = np.linalg.norm(points[0][:, None] - points[1], axis=2).round()
    product = np.outer(np.arange(1, 2001), np.arange(1, 2001))
    shuffled = np.outer(*(np.random.default_rng(seed).permutation(2000) + 1 for seed in (3, 4)))
    for work, values in [
        ("uniform, 4000x4000", random.integers(0, 10**6, (4000, 4000))),
        ("distances, 2000x2000", distances),
        ("i·j, 2000x2000", product),
        ("i·j shuffled, 2000x2000", shuffled),
        ("ties: costs 0 to 9, 2000x2000", random.integers(0, 10, (2000, 2000))),
        ("rectangle: uniform, 1000x4000", random.integers(0, 10**6, (1000, 4000))),
        ("rectangle: distances, 1800x2000", distances[:1800]),
    ]:
        costs = values.astype(np.int32)
        peers: dict[str, Peer] = {} if "i·j" in work else {"lap": partial(by_lap, costs)}
        if costs.shape[0] != costs.shape[1]:
            peers["SciPy"] = partial(by_scipy, costs)
        else:
            rows, columns = np.indices(costs.shape, np.int32)
            peers["OR-Tools"] = partial(by_ortools, rows, columns, costs)
        yield work, costs, peers


def run() -> None:
    for number, (work, costs, peers) in enumerate(dense_cases()):
        np.save(path := DATA / f"costs-{number}.npy", costs)
        compare_command(f"assign, {work}", ["assign", path], peers)

    random, size = np.random.default_rng(2), 100_000
    columns = np.column_stack([random.permutation(size), random.integers(0, size, (size, 10))])
    sparse = coo_array((random.integers(1, 10**6, columns.size), (np.repeat(np.arange(size), 11), columns.ravel())))
    sparse.sum_duplicates()
    mmwrite(path := DATA / "sparse.mtx", sparse)
    peer = partial(by_ortools, sparse.row.astype(np.int32), sparse.col.astype(np.int32), sparse.data)
    compare_command("assign, 100,000 rows of 11 (solve only)", ["assign", path], {"OR-Tools": peer}, solve_only=True)

    graph = coo_array((np.ones(5_000_000, np.int8), tuple(random.integers(0, 10**6, (2, 5_000_000)))))
    mmwrite(path := DATA / "graph.mtx", graph, field="pattern")
    peers = {"igraph": partial(by_igraph, graph.tocsr())}
    compare_command("random graph, 1M + 1M, 5M edges (solve only)", ["graph", "match", path], peers, solve_only=True)
