"""The Python package: its SciPy-style calls, and two Dask workers against one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import qipan
import scipy.optimize
from boards import by_igraph, leaper_graph, random_board
from distributed import Client, LocalCluster
from harness import Result, best_of, compare, timed
from numpy.typing import NDArray
from qipan import distributed
from weights import Matrix, dense_cases

CALLS = 1000


def total(solve: Callable[[Any], Any], costs: Matrix) -> Result:
    return timed(partial(solve, costs), lambda pairs: costs[pairs].sum())


def many(solve: Callable[[Any], Any], matrices: NDArray[np.float64]) -> Result:
    return timed(
        lambda: [solve(costs) for costs in matrices], lambda found: sum(int(pairs[1] @ pairs[0]) for pairs in found)
    )


def on_workers(workers: int) -> Result:
    question = qipan.Question.colourings((27, 28), run=3)
    with (
        LocalCluster(n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        return timed(partial(distributed.count, question, client), int)


def run() -> None:
    for work, costs, peers in list(dense_cases())[:3]:
        compare(f"Python: {work}", best_of(partial(total, qipan.linear_sum_assignment, costs)), peers)
    small = np.random.default_rng(3).random((CALLS, 20, 20))
    own = best_of(partial(many, qipan.linear_sum_assignment, small))
    compare(
        f"Python: {CALLS} calls on 20x20 floats",
        own,
        {"SciPy": partial(many, scipy.optimize.linear_sum_assignment, small)},
    )
    graph = leaper_graph(random_board(1000, 5, "*")[0], "domino")
    own = best_of(partial(timed, partial(qipan.maximum_bipartite_matching, graph), lambda mates: (mates >= 0).sum()))
    compare("Python: the graph of dominoes, 5% holes", own, {"igraph": partial(by_igraph, graph)})
    one = on_workers(1)
    compare("Dask: 27x28 `--run 3` on two workers", on_workers(2), {"one worker": lambda: one})
