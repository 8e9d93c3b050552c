"""Counts on a Dask cluster. Install with `pip install 'qipan[dask]'`."""

from __future__ import annotations

from contextlib import nullcontext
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
    """
    _check_amounts(shards, blocks, checkpoint_every, settings)
    workers = workers_of(client)
    parts, needed = question.parts(**settings)
    refusal = _shards.refusal(workers, needed, settings.get("memory"))
    if _runs_whole(blocks, refusal, settings):
        return _shards.solve(question, client, workers, shards, parts, needed, settings)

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
        if folder:
            # A save that was cut short has left some.
            folder.remove_other_blocks(progress)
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
        raise refusal or ValueError(
            "on a cluster, blocks= and checkpoint= apply only to a count with a dense table, and this one has none; "
            "explain shows its method, and algorithm='dense' asks for one"
        )
    return split
