"""Solutions that are found as they are asked for."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, overload

from . import _native
from ._answer import solution_in
from ._reading import Names


class Solutions(Sequence[list[Any]]):
    """A sequence that finds each solution when it is first needed, and keeps it. `len` needs them all."""

    def __init__(self, stream: _native.Stream, names: Names) -> None:
        self._stream: _native.Stream | None = stream
        self._names = names
        self._found: list[list[Any]] = []
        self._failure: BaseException | None = None
        # A bad question fails here, and not at some later use.
        self._find(1)

    def _find(self, wanted: float) -> list[list[Any]]:
        while self._stream is not None and len(self._found) < wanted:
            if self._failure is not None:
                raise self._failure
            try:
                text = self._stream.next()
            except BaseException as failure:
                self._failure = failure
                raise
            if text is None:
                self._stream = None
            else:
                self._found.append(solution_in(json.loads(text), self._names) or [])
        return self._found

    @overload
    def __getitem__(self, index: int) -> list[Any]: ...
    @overload
    def __getitem__(self, index: slice) -> list[list[Any]]: ...
    def __getitem__(self, index: int | slice) -> list[Any]:
        if not isinstance(index, slice):
            return self._find(index + 1 if index >= 0 else math.inf)[index]
        is_forward = index.stop is not None and min(index.start or 0, index.stop, index.step or 0) >= 0
        return self._find(index.stop if is_forward else math.inf)[index]

    def __iter__(self) -> Iterator[list[Any]]:
        for index in count():
            if len(self._find(index + 1)) <= index:
                return
            yield self._found[index]

    def __len__(self) -> int:
        return len(self._find(math.inf))

    def __bool__(self) -> bool:
        return bool(self._found)

    def __eq__(self, other: object) -> bool:
        return self[:] == other[:] if isinstance(other, list | Solutions) else NotImplemented

    def __add__(self, other: Sequence[Any]) -> list[Any]:
        return [*self, *other]

    def __radd__(self, other: Sequence[Any]) -> list[Any]:
        return [*other, *self]

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self[:],)

    def __repr__(self) -> str:
        return repr(self._found) if self._stream is None else f"{repr(self._found)[:-1]}, ...]"
