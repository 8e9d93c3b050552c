"""Rules and tallies as functions that see direction and position."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from ._native import View

Steps: TypeAlias = Sequence[tuple[int, int]]


def _whole(value: object) -> int:
    if not isinstance(value, int | np.integer | np.bool_):
        raise TypeError(f"a rule's function must return an int or a bool, not {value!r}")
    return int(value)


@dataclass(frozen=True)
class Around:
    """`value(view)` at every cell. `view.at` takes these (down, right) steps."""

    steps: Steps
    value: Callable[[View], int]

    def number(self, view: View) -> int:
        return _whole(self.value(view))


@dataclass(frozen=True)
class Block:
    """`value(view)` at every whole block. `view.at(r, c)` counts from its top left cell."""

    rows: int
    columns: int
    value: Callable[[View], int]

    def number(self, view: View) -> int:
        return _whole(self.value(view))


@dataclass(frozen=True)
class Line:
    """A state that is carried along each line, such as "row,column".

    `next(state, view)` takes it over a cell, or gives None to rule the colouring out. There `view.at` takes `steps`.
    `end(state, view)` gives the line's value. A negative state from `next` is an error unless the line is `signed`.
    """

    lines: str
    next: Callable[[int, View], int | None]
    end: Callable[[int, View], int]
    start: int = 0
    steps: Steps = ()
    signed: bool = False

    @property
    def names(self) -> list[str]:
        return [name.strip() for name in self.lines.split(",")]

    def next_state(self, state: int, view: View) -> int | None:
        result = self.next(state, view)
        if result is None:
            return None
        if _whole(result) < 0 and not self.signed:
            raise ValueError(
                f"a Line's next gave {result}; return None to rule a colouring out, "
                "or pass signed=True for negative states"
            )
        return _whole(result)

    def end_value(self, state: int, view: View) -> int:
        return _whole(self.end(state, view))


Score: TypeAlias = Around | Block | Line
