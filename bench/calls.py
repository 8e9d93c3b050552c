"""Python calls against SciPy, lap and OR-Tools, on small, structured and ill-scaled matrices."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import lap
import numpy as np
import qipan
from numpy.typing import NDArray
from ortools.graph.python.min_cost_flow import SimpleMinCostFlow
from scipy import optimize, sparse
from scipy.sparse import csgraph

Matrix: TypeAlias = NDArray[Any]
Call: TypeAlias = Callable[[Any], Any]

RANDOM = np.random.default_rng(4)
TURNS = 5
# Small calls run over this many different matrices, so that no branch is learnt.
VARIETY = 50
# Turns stop once they have taken this long.
ENOUGH_SECONDS = 1.5


def seconds(call: Call, inputs: list[Any]) -> float:
    started = time.perf_counter()
    for given in inputs:
        call(given)
    return (time.perf_counter() - started) / len(inputs)


def show(seconds: float) -> str:
    return f"{seconds * 1e6:.3g} µs" if seconds < 0.9995e-3 else f"{seconds * 1e3:.4g} ms"


def race(own: Call, peer: Call, inputs: list[Any]) -> tuple[float, float]:
    """Each side's best time for a call."""
    started = time.perf_counter()
    turns: list[tuple[float, float]] = []
    while len(turns) < TURNS and time.perf_counter() - started < ENOUGH_SECONDS:
        turns.append((seconds(own, inputs), seconds(peer, inputs)))
    return min(turn[0] for turn in turns), min(turn[1] for turn in turns)


def row(work: str, name: str, times: tuple[float, float]) -> None:
    print(f"| {work} | {show(times[0])} | {name} {show(times[1])} | {times[1] / times[0]:.1f}× |", flush=True)


def same(own: float, theirs: float) -> None:
    if not math.isclose(own, theirs, rel_tol=1e-8, abs_tol=1e-9):
        raise AssertionError(f"the totals differ: {own} against {theirs}")


def against_scipy(matrices: list[Matrix]) -> tuple[float, float]:
    solvers = (qipan.linear_sum_assignment, optimize.linear_sum_assignment)
    same(*(math.fsum(matrices[0][solve(matrices[0])]) for solve in solvers))
    return race(*solvers, matrices)


def overlaps(shape: tuple[int, int]) -> Matrix:
    """A tracker's frame: one good match for each object, and nearly all the rest exactly 1."""
    costs = np.where(RANDOM.random(shape) < 0.05, RANDOM.uniform(0.6, 1, shape), 1)
    pairs = min(shape)
    costs[RANDOM.permutation(shape[0])[:pairs], RANDOM.permutation(shape[1])[:pairs]] = RANDOM.uniform(0, 0.5, pairs)
    return costs


def small() -> None:
    """Each row shows the worst of its four cases."""
    kinds: list[Callable[[tuple[int, int]], Matrix]] = [RANDOM.random, overlaps]
    for shape in [(4, 7), (10, 10), (20, 20), (50, 50), (64, 57), (300, 7), (900, 50)]:
        cases = (
            [make(shape).astype(kind) for _ in range(VARIETY)] for make in kinds for kind in (np.float32, np.float64)
        )
        row(f"{shape[0]}x{shape[1]}", "SciPy", max(map(against_scipy, cases), key=lambda times: times[0] / times[1]))


def families(n: int) -> dict[str, Matrix]:
    noise = RANDOM.random((n, n))
    left, right = RANDOM.random((2, n))
    rows, columns = np.indices((n, n))
    points = RANDOM.random((2, n, 2))
    distances = np.linalg.norm(points[0][:, None] - points[1], axis=2)
    return {
        "points on a line": abs(left[:, None] - right),
        "1e18 for most pairs": np.where(noise < 0.002, RANDOM.random((n, n)), 1e18),
        "products over 400 orders": -np.outer(*10.0 ** RANDOM.uniform(-100, 100, (2, n))),
        "one decimal": noise.round(1),
        "overlaps": overlaps((n, n + 2)).astype(np.float32),
        "uniform": noise,
        "distances": distances,
        "squared distances": distances**2,
        "i·j": rows * columns / 3,
        "row plus column": left[:, None] + right,
        "equal rows": np.tile(right, (n, 1)),
        "constant": np.ones((n, n)),
        "nearly the identity": np.where(rows == columns, 0, noise + 1),
        "a band, else inf": np.where(abs(rows - columns) < 10, noise, np.inf),
        "triangular, else inf": np.where(rows <= columns, noise, np.inf),
        "heavy tails": np.exp(RANDOM.normal(0, 30, (n, n))),
        "clusters": (rows % 10 != columns % 10) * 1000 + noise,
        "zeros and ones, as integers": (noise < 0.9).astype(np.int64),
        "a line, as integers": abs((left * 1e6).astype(np.int64)[:, None] - (right * 1e6).astype(np.int64)),
        "10^15 for most pairs, as integers": np.where(noise < 0.002, (noise * 1e6).astype(np.int64), 10**15),
        "tall distances": distances[:, : n * 9 // 10].copy(),
    }


def structured() -> None:
    sizes = [families(n) for n in (100, 400, 1500)]
    for name in sizes[0]:
        times = [against_scipy([matrices[name]]) for matrices in sizes]
        ratios = ", ".join(f"{theirs / own:.1f}×" for own, theirs in times)
        print(f"| {name} | {show(times[-1][0])} | SciPy {show(times[-1][1])} | {ratios} |", flush=True)


def trackers() -> None:
    own, peer = (partial(solve, extend_cost=True, cost_limit=0.8) for solve in (qipan.lapjv, lap.lapjv))
    for n in (5, 20, 200):
        frames = [overlaps((n, n + 2)).astype(np.float32) for _ in range(VARIETY)]
        same(own(frames[0])[0], peer(frames[0])[0])
        row(f"`lapjv` with a cost limit, {n} rows", "lap", race(own, peer, frames))
    matrices = list(RANDOM.random((VARIETY, 20, 20)))
    row(
        "`assign(...).pairs`, 20x20",
        "SciPy",
        race(lambda costs: qipan.assign(costs).pairs, optimize.linear_sum_assignment, matrices),
    )


def chain() -> None:
    costs = sparse.diags_array([1000, 1], offsets=[0, -1], shape=(50_000, 50_000), dtype=int).tocsr()
    solvers = (qipan.min_weight_full_bipartite_matching, csgraph.min_weight_full_bipartite_matching)
    same(*(costs[solve(costs)].sum() for solve in solvers))
    row("one chain of 50,000 sparse rows", "SciPy", race(*solvers, [costs]))


def students() -> None:
    people, projects, seats = 3000, 30, 100
    liking = RANDOM.random((people, projects))
    ranks = (liking + np.linspace(0, 1, projects)).argsort(1).argsort(1)
    for work, costs in [("uniform costs", (liking * 1000).astype(np.int64)), ("ranks, some projects popular", ranks)]:
        flow = SimpleMinCostFlow()
        rows, columns = np.indices(costs.shape).reshape(2, -1)
        flow.add_arcs_with_capacity_and_unit_cost(rows, people + columns, np.ones_like(rows), costs.ravel())
        flow.set_nodes_supplies(np.arange(people + projects), np.repeat([1, -seats], [people, projects]))
        own = partial(qipan.assign, column_capacity=seats)
        times = race(own, partial(lambda flow, _: flow.solve(), flow), [costs])
        same(own(costs).value or 0, flow.optimal_cost())
        row(f"3,000 students to 30 projects, {work}", "OR-Tools", times)


def run() -> None:
    small()
    trackers()
    chain()
    students()
    structured()
