"""The Python package: its SciPy-style calls, and two Dask workers against one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import qipan
from boards import by_igraph, leaper_graph, random_board
from distributed import Client, LocalCluster
from harness import Result, best_of, compare, timed
from qipan import distributed
from weights import Matrix, dense_cases


def total(solve: Callable[[Any], Any], costs: Matrix) -> Result:
    return timed(partial(solve, costs), lambda pairs: costs[pairs].sum())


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
    graph = leaper_graph(random_board(1000, 5, "*")[0], "domino")
    own = best_of(partial(timed, partial(qipan.maximum_bipartite_matching, graph), lambda mates: (mates >= 0).sum()))
    compare("Python: the graph of dominoes, 5% holes", own, {"igraph": partial(by_igraph, graph)})
    one = on_workers(1)
    compare("Dask: 27x28 `--run 3` on two workers", on_workers(2), {"one worker": lambda: one})
