"""Counts on a Dask cluster. Install with `pip install 'qipan[dask]'`."""

from __future__ import annotations

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from . import _native, _shards, _split_plan
from ._answer import Answer, Count
from ._cluster import Worker, workers_of
from ._native import LimitError
from ._question import Question
from ._settings import Settings, reporting
from ._split_folder import Folder, Progress
from ._split_plan import Sizes
from ._split_run import Job, Run

if TYPE_CHECKING:
    from distributed import Client

CHECKPOINT_SECONDS = 60.0


def solve(
    question: Question,
    client: Client,
    *,
    shards: int | None = None,
    blocks: int | None = None,
    checkpoint_every: float = CHECKPOINT_SECONDS,
    **settings: Unpack[Settings],
) -> Answer:
    """Runs a count as Dask tasks, each on one thread unless `threads` says otherwise.

    A dense table that no worker can hold is split into blocks; `blocks` splits every one into at least so many.
    A count with a dense table takes `checkpoint`, a folder that the client and all workers see. The same call resumes.

    A cluster that is too small is refused at the start. If workers declare a MEMORY resource in bytes, that is their
    size, and otherwise their memory limit. An error or Ctrl-C stops all tasks.
    """
    workers = workers_of(client)
    if blocks is None and settings.get("checkpoint") is None:
        parts, needed = question.parts(**settings)
        refusal = _shards.refusal(workers, needed)
        if refusal is None:
            return _shards.solve(question, client, workers, shards, parts, needed, settings)
    else:
        refusal = None

    path = settings.get("checkpoint")
    folder = None if path is None else Folder(Path(path).absolute())
    with folder.locked() if folder else nullcontext(), reporting(settings) as report:
        if folder and not all(client.run(folder.is_seen).values()):
            raise ValueError(f"not every worker sees the checkpoint {folder.path}; put it on a shared file system")
        saved = folder.read() if folder else None
        sizes = saved.sizes if saved else _sizes(workers, blocks, settings)
        split = _plan(question, sizes, workers, refusal, settings)
        if saved and saved.digest != split.digest():
            raise ValueError("the checkpoint is from another question; it was left as it is")
        for_workers: Settings = {**settings, "progress": None}
        job = Job(question, sizes, for_workers, split.digest())
        progress = saved or Progress(split.digest(), sizes)
        answer = Run(client, split, job, progress, folder, checkpoint_every, report or (lambda _: None)).finish()
    return Answer(answer, [], question._fill)


def count(
    question: Question,
    client: Client,
    *,
    shards: int | None = None,
    blocks: int | None = None,
    checkpoint_every: float = CHECKPOINT_SECONDS,
    **settings: Unpack[Settings],
) -> Count:
    """As `solve`, for the number alone."""
    answer = solve(question, client, shards=shards, blocks=blocks, checkpoint_every=checkpoint_every, **settings)
    return Count(answer.value or 0)


def explain(question: Question, client: Client, *, blocks: int | None = None, **settings: Unpack[Settings]) -> str:
    """What `solve` would do on this cluster. For a split table: its blocks, regroupings and bytes moved."""
    workers = workers_of(client)
    refusal = _shards.refusal(workers, question.parts(**settings)[1])
    if blocks is None and refusal is None:
        return question.explain(**settings)
    sizes = _sizes(workers, blocks, settings)
    split = _split_plan.plan(question, sizes, settings)
    if split is None:
        return f"{question.explain(**settings)}Refused: {refusal or _NO_TABLE}\n"
    shortage = _split_plan.shortage(split, sizes, workers)
    return split.explain() + (f"Refused: {shortage}\n" if shortage else "")


_NO_TABLE = "on a cluster, blocks= and checkpoint= apply only to a count with a dense table"


def _sizes(workers: list[Worker], blocks: int | None, settings: Settings) -> Sizes:
    if blocks is not None and blocks < 1:
        raise ValueError(f"cannot split a table into {blocks} blocks")
    if not workers:
        raise ValueError("the cluster has no workers yet; call client.wait_for_workers first")
    return Sizes.choose(workers, blocks, settings.get("memory"))


def _plan(
    question: Question, sizes: Sizes, workers: list[Worker], refusal: Exception | None, settings: Settings
) -> _native.Split:
    """`refusal` says why the parts cannot run whole, if they cannot. Its type is that of any refusal here."""
    try:
        split = _split_plan.plan(question, sizes, settings)
        shortage = split and _split_plan.shortage(split, sizes, workers)
    except LimitError as error:
        split, shortage = None, str(error)
    if shortage:
        raise type(refusal)(f"{refusal}, and {shortage}") if refusal else LimitError(shortage)
    if split is None:
        raise refusal or ValueError(_NO_TABLE)
    return split
