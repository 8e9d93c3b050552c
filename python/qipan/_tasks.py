"""Waiting for a count's Dask tasks, and stopping them."""

from __future__ import annotations

import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from distributed import Client, Future

# How often a task asks the scheduler whether its count was given up.
POLL_SECONDS = 0.25


def poller(stop: str) -> Callable[[], None]:
    """A function that ends its task once the event of this name is set."""
    from distributed import Event

    asked = time.monotonic()

    def poll() -> None:
        nonlocal asked
        if time.monotonic() - asked > POLL_SECONDS:
            asked = time.monotonic()
            if Event(stop).is_set():
                raise CancelledError

    return poll


@dataclass
class Watch:
    """The client's side of one run. It alone has the run's clock and its progress function."""

    client: Client
    time_limit: float | None
    report: Callable[[float], object]
    started: float = field(default_factory=time.monotonic)
    # The name of the event that is set when the count is given up.
    stop: str = field(default_factory=lambda: f"qipan-stop-{uuid.uuid4()}")
    # What is being waited for, to be cancelled then.
    awaited: list[Future[Any]] = field(default_factory=list)

    @contextmanager
    def stopping_tasks_on_error(self) -> Iterator[None]:
        from distributed import Event

        try:
            yield
        except BaseException:
            Event(self.stop, self.client).set()
            self.client.cancel(self.awaited)
            raise

    def wait(self, futures: list[Future[Any]]) -> None:
        """Raises what a task raised, once all have ended, or TimeoutError at the time limit."""
        self._wait(futures, "ALL_COMPLETED")
        self.awaited = []

    def in_batches(self, futures: list[Future[Any]]) -> Iterator[dict[int, Any]]:
        """The results by their places, as they come. The first error is raised at once."""
        pending = dict(enumerate(futures))
        while pending:
            self._wait(list(pending.values()), "FIRST_COMPLETED")
            done = [place for place, future in pending.items() if future.done()]
            yield {place: pending.pop(place).result() for place in done}
        self.awaited = []

    def _wait(self, futures: list[Future[Any]], until: str) -> None:
        from distributed import wait

        self.awaited = futures
        left = None if self.time_limit is None else self.started + self.time_limit - time.monotonic()
        try:
            if left is not None and left <= 0:
                raise TimeoutError
            wait(futures, timeout=left, return_when=until)
        except TimeoutError:
            raise TimeoutError(f"stopped while waiting for {len(futures)} tasks of the cluster") from None
        for future in futures:
            if future.status == "error":
                future.result()
