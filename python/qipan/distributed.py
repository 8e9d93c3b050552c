"""Counts on a Dask cluster. Install with `pip install 'qipan[dask]'`."""

from __future__ import annotations

from contextlib import nullcontext
from copy import copy
from functools import partial
from numbers import Real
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
from ._tasks import Watch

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

    Parts that fit a worker run in so many `shards`.
    A dense table that no worker can hold is split into blocks; `blocks` splits every one into at least so many.
    A count with a dense table takes `checkpoint`, a folder that the client and all workers see. The same call resumes.

    A cluster that is too small is refused at the start. If workers declare a MEMORY resource in bytes, that is their
    size, and otherwise their memory limit. An error or Ctrl-C stops all tasks.

    Files are read, `time_limit` is kept and `progress` is called here in the client, for the whole run.
    """
    _check_amounts(shards, blocks, checkpoint_every, settings)
    with reporting(settings) as report:
        watch = Watch(client, settings.get("time_limit"), report or (lambda _: None))
        settings["progress"] = None
        question = _with_files_read(question)
        workers = workers_of(client)
        parts, needed = question.parts(**settings)
        refusal = _shards.refusal(workers, needed, settings.get("memory"))
        if _runs_whole(blocks, refusal, settings):
            return _shards.solve(question, watch, workers, shards, parts, needed, settings)
        return _solve_split(question, watch, workers, blocks, refusal, checkpoint_every, settings)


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
    return Count(answer.count or 0)


def explain(
    question: Question,
    client: Client,
    *,
    shards: int | None = None,
    blocks: int | None = None,
    checkpoint_every: float = CHECKPOINT_SECONDS,
    **settings: Unpack[Settings],
) -> str:
    """What `solve` would do on this cluster, with any split table's blocks, regroupings and bytes moved."""
    _check_amounts(shards, blocks, checkpoint_every, settings)
    question = _with_files_read(question)
    workers = workers_of(client)
    refusal = _shards.refusal(workers, question.parts(**settings)[1], settings.get("memory"))
    if _runs_whole(blocks, refusal, settings):
        return question.explain(**settings)
    sizes = _sizes(workers, blocks, settings)
    try:
        split = _plan(question, sizes, workers, refusal, settings)
    except (LimitError, ValueError) as error:
        return f"{question.explain(**settings)}Refused: {error}\n"
    return split.explain() + _split_plan.overhead(split)


def _with_files_read(question: Question) -> Question:
    """A question reads its files whenever it is built, and a worker may have others of the same names."""
    return Question(partial(copy, question._fill()))


def _solve_split(
    question: Question,
    watch: Watch,
    workers: list[Worker],
    blocks: int | None,
    refusal: Exception | None,
    checkpoint_every: float,
    settings: Settings,
) -> Answer:
    path = settings.get("checkpoint")
    folder = None if path is None else Folder(Path(path).absolute())
    with folder.locked() if folder else nullcontext():
        if folder and not all(watch.client.run(folder.is_seen).values()):
            raise ValueError(f"not every worker sees the checkpoint {folder.path}; put it on a shared file system")
        saved = folder.read() if folder else None
        sizes = saved.sizes if saved else _sizes(workers, blocks, settings)
        split = _plan(question, sizes, workers, refusal, settings, saved.digest if saved else None)
        if saved and saved.digest != split.digest():
            raise ValueError("the checkpoint is from another question; it was left as it is")
        job = Job(question, sizes, settings, split.digest(), watch.stop)
        progress = saved or Progress(split.digest(), sizes)
        with folder.kept_tidy() if folder else nullcontext():
            answer = Run(watch, split, job, progress, folder, checkpoint_every).finish()
    return Answer(answer, [], question._fill)


def _check_amounts(shards: int | None, blocks: int | None, checkpoint_every: float, settings: Settings) -> None:
    """Also makes `memory` whole, since clusters are sized in floats such as 16e9."""
    memory = settings.get("memory")
    for name, amount, least in [
        ("shards", shards, 1),
        ("blocks", blocks, 1),
        ("memory", memory, 1),
        ("checkpoint_every", checkpoint_every, 0),
    ]:
        if amount is not None and not isinstance(amount, Real):
            raise TypeError(f"{name} must be a number, not {amount!r}")
        if amount is not None and amount < least:
            raise ValueError(f"{name} must be at least {least}, not {amount}")
    if memory is not None:
        settings["memory"] = int(memory)


def _runs_whole(blocks: int | None, refusal: Exception | None, settings: Settings) -> bool:
    return blocks is None and refusal is None and settings.get("checkpoint") is None


def _sizes(workers: list[Worker], blocks: int | None, settings: Settings) -> Sizes:
    if not workers:
        raise ValueError("the cluster has no workers yet; call client.wait_for_workers first")
    return Sizes.choose(workers, blocks, settings.get("memory"))


def _plan(
    question: Question,
    sizes: Sizes,
    workers: list[Worker],
    refusal: Exception | None,
    settings: Settings,
    stored: str | None = None,
) -> _native.Split:
    """`refusal` says why the parts cannot run whole, if they cannot. Its type is that of any refusal here."""
    try:
        split = _split_plan.plan(question, sizes, settings, stored)
        shortage = split and _split_plan.shortage(split, sizes, workers)
    except LimitError as error:
        split, shortage = None, str(error)
    if shortage:
        raise type(refusal)(f"{refusal}, and {shortage}") if refusal else LimitError(shortage)
    if split is None:
        raise refusal or ValueError(
            "on a cluster, blocks= and checkpoint= apply only to a count with a dense table, and this one has none; "
            "explain shows its method, and algorithm='dense' asks for one"
        )
    return split
