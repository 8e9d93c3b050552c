"""How to solve."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypedDict, TypeVar

from . import _native

T = TypeVar("T")

# Quicker jobs show no bar.
BAR_DELAY = 0.5
BAR_WIDTH = 40


class Settings(TypedDict, total=False):
    """These match the command's options; `memory` is in bytes.

    `progress` is True for a bar on standard error, or a function that gets the share done.
    """

    algorithm: str
    forced: bool
    symmetry: bool
    threads: int | None
    memory: int | None
    time_limit: float | None
    checkpoint: str | os.PathLike[str] | None
    progress: bool | Callable[[float], object] | None


class _Bar:
    def __init__(self) -> None:
        self.started = time.monotonic()
        self.text = ""

    def __call__(self, done: float) -> None:
        text = f"[{'#' * int(done * BAR_WIDTH):{BAR_WIDTH}}] {done:4.0%}"
        if text != self.text and time.monotonic() - self.started > BAR_DELAY:
            self.text = text
            print(f"\r{text}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self.text:
            print(f"\r{' ' * len(self.text)}\r", end="", file=sys.stderr, flush=True)


@contextmanager
def reporting(settings: Settings) -> Iterator[Callable[[float], object] | None]:
    """Where to report progress. A bar is cleared at the end."""
    progress = settings.get("progress")
    if progress is not True:
        yield progress or None
        return
    bar = _Bar()
    try:
        yield bar
    finally:
        bar.clear()


def run(job: Callable[[_native.Settings], T], settings: Settings) -> T:
    """Runs a job under the settings, with its bar if it has one."""
    given: dict[str, Any] = dict(settings)
    # Entering a context would be a good part of a tiny job's time.
    if not given.pop("progress", None):
        return job(_native.Settings(**given))
    with reporting(settings) as report:
        return job(_native.Settings(**given, progress=report))


def without_checkpoint(settings: Settings) -> Settings:
    if settings.get("checkpoint") is not None:
        raise ValueError("checkpoint= applies only to solving a count, or a shard of one")
    return settings
