"""A count with split tables, as Dask tasks. Dask moves the pieces, spills them, and redoes what a dead worker held."""

from __future__ import annotations

import operator
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from . import _native
from ._question import Question
from ._settings import Settings
from ._split_folder import BlockFile, Folder, Progress, SavedStage
from ._split_plan import Sizes, plan
from ._tasks import Watch, poller

if TYPE_CHECKING:
    from distributed import Future

# For each block, its pieces.
Pieces = list[list["Future[Any]"]]


@dataclass(frozen=True)
class Job:
    """What a worker needs to do any task of the count. Its name alone identifies it."""

    question: Question = field(compare=False)
    sizes: Sizes = field(compare=False)
    settings: Settings = field(compare=False)
    digest: str = field(compare=False)
    # Also of the event that is set when the count is given up.
    name: str

    def _limits(self) -> _native.Settings:
        limits = _native.Settings(threads=self.settings.get("threads") or 1, memory=self.sizes.task_bytes)
        return limits.polling(poller(self.name))

    def run_part(self, part: int) -> list[int]:
        return _planned(self).run_part(self._limits(), part)

    def run_block(self, part: int, stage: int, block: int, pieces: list[bytes]) -> list[bytes]:
        return _planned(self).run_block(self._limits(), part, stage, block, pieces)

    def save_block(self, folder: Folder, part: int, stage: int, block: int, pieces: list[bytes]) -> BlockFile:
        return folder.write_block(self.run_block(part, stage, block, pieces))

    def share(self, part: int, block: int, pieces: list[bytes]) -> int:
        return _planned(self).share(self._limits(), part, block, pieces)


@lru_cache(maxsize=2)
def _planned(job: Job) -> _native.Split:
    split = plan(job.question, job.sizes, job.settings, job.digest)
    if split is None or split.digest() != job.digest:
        raise RuntimeError("a worker planned the count differently; install the same qipan on all of them")
    return split


@dataclass
class Run:
    """The client's side: it submits one stage at a time."""

    watch: Watch
    split: _native.Split
    job: Job
    progress: Progress
    folder: Folder | None
    seconds_between_saves: float
    saved_at: float = field(default_factory=time.monotonic)

    def finish(self) -> _native.Answer:
        shapes = self.split.shapes()
        results = self.progress.results
        with self.watch.stopping_tasks_on_error():
            for part, shape in enumerate(shapes):
                if shape and part not in results:
                    results[part] = [self._sweep(part, shape.blocks, shape.pieces)]
                    self.progress.under_way = None
                    self._save()
            self._run_whole([part for part in range(len(shapes)) if part not in results])
        return self.split.answer([results[part] for part in range(len(shapes))])

    def _run_whole(self, parts: list[int]) -> None:
        for batch in self.watch.in_batches(self.watch.client.map(self.job.run_part, parts, pure=False)):
            self.progress.results |= {parts[place]: result for place, result in batch.items()}
            self._report(0)
            self._save()

    def _sweep(self, part: int, blocks: int, counts: list[int]) -> int:
        """`counts` has, for each stage, the pieces that a block ends in."""
        pieces: Pieces = []
        first_stage = 0
        if saved := self.progress.under_way:
            pieces = self._load(saved, counts[saved.stage])
            first_stage = saved.stage + 1
        for stage in range(first_stage, len(counts)):
            if self.folder and time.monotonic() - self.saved_at >= self.seconds_between_saves:
                futures = self._submit(self.job.save_block, (self.folder, part, stage), part, stage, blocks, pieces)
                self.progress.under_way = SavedStage(part, stage, self._gather(futures))
                self._save()
                pieces = self._load(self.progress.under_way, counts[stage])
            else:
                futures = self._submit(self.job.run_block, (part, stage), part, stage, blocks, pieces)
                pieces = self._take_apart(futures, counts[stage])
            self._report((stage + 1) / (len(counts) + 1))
        return sum(self._gather(self._submit(self.job.share, (part,), part, len(counts), blocks, pieces)))

    def _submit(
        self,
        task: Callable[..., object],
        arguments: tuple[object, ...],
        part: int,
        stage: int,
        blocks: int,
        pieces: Pieces,
    ) -> list[Future[Any]]:
        """One task for each block. It empties `pieces`, so that Dask can free each as soon as it is used."""
        futures = []
        for block in range(blocks):
            sources = self.split.sources(part, stage, block) if stage > 0 else []
            own = [pieces[source][piece] for source, piece in sources]
            futures.append(self.watch.client.submit(task, *arguments, block, own, pure=False))
        pieces.clear()
        return futures

    def _load(self, saved: SavedStage, count: int) -> Pieces:
        assert self.folder
        blocks = self.watch.client.map(self.folder.read_block, saved.files, count=count, pure=False)
        return self._take_apart(blocks, count)

    def _take_apart(self, blocks: list[Future[Any]], count: int) -> Pieces:
        """Gives each piece a future of its own, so that it travels alone. It empties `blocks`, and waits for them."""
        client = self.watch.client
        pieces = [client.map(operator.getitem, [block] * count, range(count), pure=False) for block in blocks]
        blocks.clear()
        self.watch.wait([piece for own in pieces for piece in own])
        return pieces

    def _gather(self, futures: list[Future[Any]]) -> list[Any]:
        self.watch.wait(futures)
        return list(self.watch.client.gather(futures))

    def _report(self, share_of_part: float) -> None:
        self.watch.report((len(self.progress.results) + share_of_part) / len(self.split.shapes()))

    def _save(self) -> None:
        if self.folder:
            self.folder.write(self.progress)
            self.saved_at = time.monotonic()
