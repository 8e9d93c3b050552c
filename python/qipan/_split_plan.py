"""How a count's tables are split, and whether a cluster can hold them."""

from __future__ import annotations

from dataclasses import dataclass

from . import _native
from ._cluster import IDLE_BYTES, RESOURCE, USABLE_SHARE, Worker, in_words
from ._question import Question
from ._settings import Settings

# For a thread of a worker that states no limit.
DEFAULT_TASK_BYTES = 2 << 30
# With less room than this, Dask's own buffers leave a worker too little.
LEAST_ROOM = 400 << 20
# While blocks are regrouped, some are held twice. Dask spills any more to disk.
ROOM_PER_TABLE = 1.5
# A saved count keeps its blocks, so its threads may have less than they were made for, but not under this share.
LEAST_SHARE_ON_RESUME = 0.5
# What Dask spends on one task, measured on a local cluster.
SECONDS_PER_TASK = 0.002


@dataclass(frozen=True)
class Sizes:
    """With the question, these decide the blocks."""

    # A larger table is split.
    whole_bytes: int
    task_bytes: int
    least_blocks: int

    @staticmethod
    def choose(workers: list[Worker], blocks: int | None, memory: int | None) -> Sizes:
        task_bytes = memory or min(map(_thread_bytes, workers))
        if blocks:
            return Sizes(0, task_bytes, blocks)
        return Sizes(task_bytes, task_bytes, sum(worker.threads for worker in workers))


def _room(worker: Worker) -> int | None:
    return worker.offered or worker.room


def _thread_bytes(worker: Worker) -> int:
    room = _room(worker)
    return DEFAULT_TASK_BYTES if room is None else room // worker.threads


def plan(question: Question, sizes: Sizes, settings: Settings, stored: str | None) -> _native.Split | None:
    """None if the count has no dense table. Work that is `stored` under a digest keeps the plan that wrote it."""
    given = _native.Settings(
        algorithm=settings.get("algorithm", "auto"), symmetry=settings.get("symmetry", True), memory=sizes.task_bytes
    )
    return question._build()[0].split(given, sizes.whole_bytes, sizes.task_bytes, sizes.least_blocks, stored)


def shortage(split: _native.Split, sizes: Sizes, workers: list[Worker]) -> str | None:
    """Why the cluster is too small, if it is."""
    table = max((shape.bytes for shape in split.shapes() if shape), default=0)
    rooms = [room for room in map(_room, workers) if room is not None]
    if not table or len(rooms) < len(workers):
        return None
    if sum(rooms) < ROOM_PER_TABLE * table:
        return (
            f"the cluster is too small: a split table of {in_words(table)} needs room for "
            f"{in_words(ROOM_PER_TABLE * table)}, and the workers have {in_words(sum(rooms))} in all"
        )
    if min(rooms) < min(LEAST_ROOM, table):
        least_limit = (LEAST_ROOM + IDLE_BYTES) / USABLE_SHARE
        return (
            f"the workers are too small: to split this table, each needs room for {in_words(min(LEAST_ROOM, table))} "
            f"in its {RESOURCE} resource or else under its memory limit; a limit of {in_words(least_limit)} is enough"
        )
    least_bytes = LEAST_SHARE_ON_RESUME * min(sizes.task_bytes, table)
    if min(map(_thread_bytes, workers)) < least_bytes:
        return f"the workers are too small: these blocks need {in_words(least_bytes)} for each thread"
    return None


def overhead(split: _native.Split) -> str:
    """A line for `explain`. Each piece of each block is a task."""
    tasks = sum(shape.blocks * (count + 1) for shape in split.shapes() if shape for count in shape.pieces)
    return f"Dask: {tasks:,} tasks, which add about {tasks * SECONDS_PER_TASK:,.0f} s, besides the moving\n"
