"""How much a Dask cluster's workers can hold."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from distributed import Client

RESOURCE = "MEMORY"
# Dask pauses a worker at this share of its memory limit, and soon after ends it.
USABLE_SHARE = 0.8
# What a worker takes when it has nothing to do.
IDLE_BYTES = 100 << 20


@dataclass(frozen=True)
class Worker:
    threads: int
    # The bytes of its MEMORY resource, or 0.
    offered: int
    # What its memory limit leaves for tasks and their results, if it has one.
    room: int | None

    @staticmethod
    def of(facts: dict[str, Any]) -> Worker:
        limit = facts["memory_limit"]
        room = max(0, int(limit * USABLE_SHARE) - IDLE_BYTES) if limit else None
        return Worker(facts["nthreads"], int(facts["resources"].get(RESOURCE, 0)), room)


def workers_of(client: Client) -> list[Worker]:
    return [Worker.of(facts) for facts in client.scheduler_info(n_workers=-1)["workers"].values()]


def in_words(size: float) -> str:
    return f"{size / 2**30:,.1f} GiB" if size >= 2**30 else f"{size / 2**20:.4g} MiB"
