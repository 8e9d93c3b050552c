"""The folder that keeps a split count's progress. `docs/long-runs.md` gives its format."""

from __future__ import annotations

import errno
import hashlib
import json
import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ._native import LimitError
from ._split_plan import Sizes

FORMAT = 1
INDEX = "progress.json"
NEW_INDEX = f"{INDEX}.new"
LOCK = "lock"
BLOCK_PREFIX = "qipan-block-"
OUT_OF_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@dataclass(frozen=True)
class BlockFile:
    name: str
    sha256: str


@dataclass(frozen=True)
class SavedStage:
    """The pieces that one stage of one table ended in."""

    part: int
    stage: int
    files: list[BlockFile]


@dataclass
class Progress:
    digest: str
    sizes: Sizes
    # Of the finished parts.
    results: dict[int, list[int]] = field(default_factory=dict)
    under_way: SavedStage | None = None


def _write_synced(path: Path, chunks: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(chunks)
        file.flush()
        os.fsync(file.fileno())


def _checksum(chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()


def _canonical(content: object) -> list[bytes]:
    return [json.dumps(content, sort_keys=True).encode()]


@dataclass(frozen=True)
class Folder:
    path: Path

    @contextmanager
    def locked(self) -> Iterator[None]:
        import locket

        if self.path.is_file():
            raise ValueError(f"{self.path} is a file, but on a cluster a checkpoint is a folder")
        lock = locket.lock_file(self.path / LOCK, timeout=0)
        try:
            with self._needing_room():
                self.path.mkdir(parents=True, exist_ok=True)
                lock.acquire()
        except locket.LockError:
            raise ValueError(f"another run is using the checkpoint {self.path}") from None
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def kept_tidy(self) -> Iterator[None]:
        """Removes what a save that was cut short has left: before, from a killed run, and after, from this one."""
        self._remove_unsaved(self.read())
        try:
            yield
        finally:
            self._remove_unsaved(self.read())

    def is_seen(self) -> bool:
        """Whether this process sees the folder that the client has locked."""
        return (self.path / LOCK).exists()

    def read(self) -> Progress | None:
        if not (self.path / INDEX).exists():
            return None
        try:
            stored = json.loads((self.path / INDEX).read_bytes())
            version = stored["format"]
            is_whole = version == FORMAT and stored["sha256"] == _checksum(_canonical(stored["progress"]))
        except (ValueError, KeyError, TypeError):
            raise self._damaged(INDEX) from None
        if version != FORMAT:
            raise ValueError(f"the checkpoint {self.path} has format {version}, which needs a newer qipan")
        if not is_whole:
            raise self._damaged(INDEX)
        fields = stored["progress"]
        results = {int(part): [int(count, 16) for count in counts] for part, counts in fields["results"].items()}
        progress = Progress(fields["digest"], Sizes(**fields["sizes"]), results)
        if stage := fields["under_way"]:
            files = [BlockFile(**file) for file in stage["files"]]
            progress.under_way = SavedStage(stage["part"], stage["stage"], files)
        return progress

    def write(self, progress: Progress) -> None:
        """Replaces the index in one step, and only then removes the blocks that it no longer names."""
        results = {str(part): [f"{count:x}" for count in counts] for part, counts in progress.results.items()}
        fields = asdict(progress) | {"results": results}
        index = {"format": FORMAT, "progress": fields, "sha256": _checksum(_canonical(fields))}
        with self._needing_room():
            _write_synced(self.path / NEW_INDEX, _canonical(index))
            self._sync()
            (self.path / NEW_INDEX).replace(self.path / INDEX)
            self._sync()
        self._remove_unsaved(progress)

    def _remove_unsaved(self, saved: Progress | None) -> None:
        kept = {file.name for file in saved.under_way.files} if saved and saved.under_way else set()
        for path in [*self.path.glob(f"{BLOCK_PREFIX}*"), self.path / NEW_INDEX]:
            if path.name not in kept:
                path.unlink(missing_ok=True)

    def write_block(self, pieces: list[bytes]) -> BlockFile:
        """The name is new, so a task that Dask runs twice cannot spoil its own file."""
        name = f"{BLOCK_PREFIX}{uuid.uuid4().hex}"
        with self._needing_room():
            _write_synced(self.path / name, pieces)
        return BlockFile(name, _checksum(pieces))

    def read_block(self, file: BlockFile, count: int) -> list[bytes]:
        try:
            size = (self.path / file.name).stat().st_size
            with (self.path / file.name).open("rb") as stored:
                pieces = [stored.read(size // count) for _ in range(count)]
        except FileNotFoundError:
            raise self._damaged(file.name) from None
        if _checksum(pieces) != file.sha256:
            raise self._damaged(file.name)
        return pieces

    @contextmanager
    def _needing_room(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno not in OUT_OF_ROOM:
                raise
            raise LimitError(f"cannot save to {self.path}: {error.strerror}; any earlier save is still whole") from None

    def _sync(self) -> None:
        """Puts the files' names on disk too. Windows cannot open a folder for that."""
        if os.name == "posix":
            folder = os.open(self.path, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def _damaged(self, name: str) -> ValueError:
        return ValueError(f"the checkpoint {self.path} is damaged, in {name}; it was left as it is")
