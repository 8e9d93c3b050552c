"""A count on a Dask cluster whose workers can each hold any of its parts."""

from __future__ import annotations

import threading
from contextlib import nullcontext
from dataclasses import dataclass

from ._answer import Answer
from ._cluster import RESOURCE, Worker, in_words
from ._native import LimitError
from ._question import Question, merge
from ._settings import Settings, run
from ._tasks import Watch, poller

# Small shards balance the load and lose little when a worker dies, but each plans the count again.
SHARDS_PER_THREAD = 16

_turn = threading.Lock()


@dataclass(frozen=True)
class _Task:
    question: Question
    shards: int
    settings: Settings
    # The name of the event that is set when the count is given up.
    stop: str
    # Whether a worker has room for only one part at a time.
    takes_turns: bool

    def run(self, index: int) -> bytes:
        poll = poller(self.stop)
        with _turn if self.takes_turns else nullcontext():
            native, _ = self.question._build()
            return run(lambda settings: native.shard(settings.polling(poll), index, self.shards), self.settings)


def refusal(workers: list[Worker], needed: int | None, budget: int | None) -> Exception | None:
    """Why a part of this size fits no worker, or not the caller's own budget, if it does not."""
    if not needed:
        return None
    offered = max((worker.offered for worker in workers), default=0)
    room = min((worker.room for worker in workers if worker.room is not None), default=None)
    need = f"each part needs {in_words(needed)}"
    if offered and needed > offered:
        return ValueError(f"{need}, but no worker offers more than {in_words(offered)} of {RESOURCE}")
    if not offered and room is not None and needed > room:
        return LimitError(f"{need}, but a worker's memory limit leaves room for {in_words(room)}")
    if budget is not None and needed > budget:
        return LimitError(f"{need}, but memory= allows {in_words(budget)}")
    return None


def solve(
    question: Question,
    watch: Watch,
    workers: list[Worker],
    shards: int | None,
    parts: int,
    needed: int | None,
    settings: Settings,
) -> Answer:
    """`needed` is the bytes that the largest of the parts takes, if that is known."""
    threads = max(1, sum(worker.threads for worker in workers))
    shards = shards or max(1, min(parts, SHARDS_PER_THREAD * threads))
    offered = max((worker.offered for worker in workers), default=0)
    rooms = [worker.room for worker in workers if worker.room is not None]
    takes_turns = False
    if offered:
        settings.setdefault("memory", offered)
    elif rooms:
        share = min(rooms) // min(shards, max(worker.threads for worker in workers))
        # An estimate can be low, so a part shares a worker only if it would still fit at twice the size.
        takes_turns = needed is not None and 2 * needed > share
        settings.setdefault("memory", min(rooms) if takes_turns else share)
    settings.setdefault("threads", 1)

    task = _Task(question, shards, settings, watch.stop, takes_turns)
    resources = {RESOURCE: needed} if needed and offered else None
    futures = [watch.client.submit(task.run, index + 1, resources=resources, pure=False) for index in range(shards)]
    results: dict[int, bytes] = {}
    with watch.stopping_tasks_on_error():
        for batch in watch.in_batches(futures):
            results |= batch
            watch.report(len(results) / shards)
    return merge(results[index] for index in range(shards))
