"""Counts on a Dask cluster. Install with `pip install 'qipan[dask]'`."""

from __future__ import annotations

import threading
import time
import uuid
from concurrent.futures import CancelledError
from contextlib import nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack

from ._answer import Answer, Count
from ._native import LimitError
from ._question import Question, merge
from ._settings import Settings, run, without_checkpoint

if TYPE_CHECKING:
    from distributed import Client

# Small shards balance the load and lose little when a worker dies, but each plans the count again.
SHARDS_PER_THREAD = 16
RESOURCE = "MEMORY"
# Dask pauses a worker at this share of its memory limit, and soon after ends it.
USABLE_SHARE = 0.8
# What a worker takes when it has nothing to do.
IDLE_BYTES = 100 << 20
# How often a task asks the scheduler whether its count was given up.
POLL_SECONDS = 0.25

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
        from distributed import Event

        asked = time.monotonic()

        def poll() -> None:
            nonlocal asked
            if time.monotonic() - asked > POLL_SECONDS:
                asked = time.monotonic()
                if Event(self.stop).is_set():
                    raise CancelledError

        with _turn if self.takes_turns else nullcontext():
            native, _ = self.question._build()
            return run(lambda settings: native.shard(settings.polling(poll), index, self.shards), self.settings)


def solve(question: Question, client: Client, *, shards: int | None = None, **settings: Unpack[Settings]) -> Answer:
    """Runs a count's parts as Dask tasks, each on one thread unless `threads` says otherwise.

    Tasks keep within the workers' memory limit, or raise `LimitError`. If workers declare a MEMORY
    resource in bytes, each task claims what its table needs, so the scheduler never puts more on a
    worker than fits. An error or Ctrl-C stops them all.
    """
    from distributed import Event

    parts, memory = question.parts(**without_checkpoint(settings))
    workers = list(client.scheduler_info(n_workers=-1)["workers"].values())
    shards = shards or max(1, min(parts, SHARDS_PER_THREAD * max(1, sum(worker["nthreads"] for worker in workers))))
    offered = max((worker["resources"].get(RESOURCE, 0) for worker in workers), default=0)
    if memory and offered and memory > offered:
        raise ValueError(f"each part needs {memory} bytes, but no worker offers more than {offered:.0f} of {RESOURCE}")
    takes_turns = False
    if offered:
        settings.setdefault("memory", int(offered))
    elif limited := [worker for worker in workers if worker["memory_limit"]]:
        budget, takes_turns = _budget(limited, memory, shards)
        settings.setdefault("memory", budget)
    settings.setdefault("threads", 1)

    task = _Task(question, shards, settings, f"qipan-stop-{uuid.uuid4()}", takes_turns)
    resources = {RESOURCE: memory} if memory and offered else None
    futures = [client.submit(task.run, index + 1, resources=resources, pure=False) for index in range(shards)]
    try:
        return merge(client.gather(futures))
    except BaseException:
        client.cancel(futures)
        Event(task.stop, client).set()
        raise


def _budget(workers: list[dict[str, Any]], needed: int | None, shards: int) -> tuple[int, bool]:
    """The bytes that a task may take on any worker, and whether a worker's tasks must then take turns."""
    room = max(0, int(min(worker["memory_limit"] for worker in workers) * USABLE_SHARE) - IDLE_BYTES)
    if needed and needed > room:
        raise LimitError(f"each part needs {needed} bytes, but a worker's memory limit leaves room for {room}")
    share = room // min(shards, max(worker["nthreads"] for worker in workers))
    # An estimate can be low, so a part shares a worker only if it would still fit at twice the size.
    return (room, True) if needed and 2 * needed > share else (share, False)


def count(question: Question, client: Client, *, shards: int | None = None, **settings: Unpack[Settings]) -> Count:
    """As `solve`, for the number alone."""
    return Count(solve(question, client, shards=shards, **settings).value or 0)
