"""Counts on a Dask cluster. Install with `pip install 'qipan[dask]'`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from ._answer import Answer, Count
from ._question import Question, Settings, merge

if TYPE_CHECKING:
    from distributed import Client

# Small shards balance the load and lose little when a worker dies, but each plans the count again.
SHARDS_PER_THREAD = 16
RESOURCE = "MEMORY"


def solve(question: Question, client: Client, *, shards: int | None = None, **settings: Unpack[Settings]) -> Answer:
    """Runs a count's parts as Dask tasks, each on one thread unless `threads` says otherwise.

    If workers declare a MEMORY resource in bytes, each task claims what its table needs, so the
    scheduler never puts more on a worker than fits.
    """
    parts, memory = question.parts(**settings)
    workers = client.scheduler_info(n_workers=-1)["workers"].values()
    shards = shards or max(1, min(parts, SHARDS_PER_THREAD * max(1, sum(worker["nthreads"] for worker in workers))))
    offered = max((worker["resources"].get(RESOURCE, 0) for worker in workers), default=0)
    if memory and offered and memory > offered:
        raise ValueError(f"each part needs {memory} bytes, but no worker offers more than {offered:.0f} of {RESOURCE}")
    settings.setdefault("threads", 1)
    if offered:
        settings.setdefault("memory", int(offered))
    resources = {RESOURCE: memory} if memory and offered else None
    tasks = [
        client.submit(question.shard, index + 1, shards, resources=resources, pure=False, **settings)
        for index in range(shards)
    ]
    return merge(client.gather(tasks))


def count(question: Question, client: Client, *, shards: int | None = None, **settings: Unpack[Settings]) -> Count:
    """As `solve`, for the number alone."""
    return Count(solve(question, client, shards=shards, **settings).value or 0)
