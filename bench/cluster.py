"""A table of 2 GiB, in one memory and split over four Dask workers of 1.5 GB."""

from __future__ import annotations

from functools import partial

import qipan
from distributed import Client, LocalCluster
from harness import show, timed
from qipan import distributed


def run() -> None:
    question = qipan.Question.colourings((30, 30), run=3, mod=10**9 + 7)
    whole = timed(question.solve, lambda answer: int(answer.count or 0))
    cluster = LocalCluster(
        n_workers=4, threads_per_worker=1, memory_limit=1.5e9, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        split = timed(partial(distributed.count, question, client), int)
    if split.value != whole.value:
        raise AssertionError(f"the counts differ: {split}, {whole}")
    times = f"{show(split)} | in one memory {show(whole)} | {split.seconds / whole.seconds:.1f}× as long"
    print(f"| 30x30 `--run 3` on four workers of 1.5 GB | {times} |", flush=True)
