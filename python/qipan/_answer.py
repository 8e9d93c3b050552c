"""Answers and counts."""

from __future__ import annotations

import json
import pickle
import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from . import _native
from ._reading import Names, warn
from ._request import Request

SOLUTION_KEYS = ("cells", "tiles", "lines", "pairs", "vertices", "paths", "options", "colours")


class Count(int):
    """An int that prints in full, even past Python's limit of 4,300 digits."""

    def __repr__(self) -> str:
        return _native.decimal(self)

    def __format__(self, spec: str) -> str:
        return repr(self) if spec in ("", "d") else super().__format__(spec)


class Tile(list[tuple[int, int]]):
    """A tile's cells. `shape` is the name of its shape, where the question named shapes."""

    shape: str | None = None


def solution_in(fields: dict[str, Any], names: Names) -> list[Any] | None:
    """The solution in a JSON object, if it has one."""
    kind = next((kind for kind in SOLUTION_KEYS if kind in fields), None)
    if kind is None:
        return None
    parts = restore(kind, fields[kind], names)
    for tile, shape in zip(parts, fields.get("shapes", []), strict=False):
        tile.shape = shape
    return parts


def restore(key: str, parts: list[Any], names: Names) -> list[Any]:
    """A solution's JSON with tuples for positions, and with the user's own vertices for their names."""

    def own(name: Any, side: int = 0) -> Any:
        return names[side].get(name, name) if names else name

    def vertex(entry: Any) -> Any:
        return (entry["side"], own(entry["name"], entry["side"] == "right")) if isinstance(entry, dict) else own(entry)

    convert: dict[str, Any] = {
        "cells": tuple,
        "tiles": lambda tile: Tile(tuple(cell) for cell in tile),
        "pairs": lambda pair: (own(pair[0]), own(pair[1], 1)),
        "paths": lambda path: [tuple(step) if isinstance(step, list) else own(step) for step in path],
        "vertices": vertex,
    }
    return list(map(convert[key], parts)) if key in convert else parts


@dataclass(frozen=True)
class _Counts:
    """The long integers, which would be slow to read back from decimals."""

    count: int | None
    by_size: list[int] | None
    terms: list[tuple[int, int]] | None
    coefficients: list[int] | None


def _pickles(value: object) -> bool:
    try:
        pickle.dumps(value)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True


class Answer:
    """An answer with its solution and proof, under the names that they have in the JSON. Positions count from 0.

    What does not apply is None. The solution's own names are typed `| Any`, so that a loop needs no test for that.
    """

    def __init__(self, native: _native.Answer, names: Names, fill: Callable[[], Request] | None = None) -> None:
        self.__dict__["_native"] = native
        self._names = names
        self._fill = fill
        if messages := native.warnings():
            warn(messages)

    @cached_property
    def _native(self) -> _native.Answer:
        """After pickling, a picture or a check needs the question built again."""
        if self._fill is None:
            raise ValueError("this answer was pickled without its question, which has a lambda or a local function")
        return self._fill().question().restore(self._json)

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: getattr(self, name) for name in ("_names", "_json", "_counts", "_headline", "_text", "pairs")}
        return {**kept, "_fill": self._fill if _pickles(self._fill) else None}

    @cached_property
    def _json(self) -> str:
        return self._native.json().decode()

    @cached_property
    def _fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = json.loads(self._json)
        return fields

    @cached_property
    def _counts(self) -> _Counts:
        return _Counts(self._native.count(), self._native.by_size(), self._native.terms(), self._native.coefficients())

    @cached_property
    def _headline(self) -> str:
        return self._native.headline()

    @cached_property
    def _text(self) -> str:
        return self._native.text().rstrip()

    @property
    def _kind(self) -> str:
        return next((kind for kind in SOLUTION_KEYS if kind in self._fields), "")

    def _parts(self, key: str) -> list[Any] | None:
        parts = self._fields.get(key)
        # What is forced in a graph's paths is their arcs.
        kind = "pairs" if self._kind == "paths" and key != "second" else self._kind
        return None if parts is None else restore(kind, parts, self._names)

    def _solution(self, kind: str) -> Any:
        return self.solution if kind == self._kind else None

    def to_json(self) -> str:
        """The answer as the command's `--json` prints it."""
        return self._json

    def to_text(self) -> str:
        """The answer as the command prints it, which counts positions from 1."""
        return self._text

    @property
    def status(self) -> str:
        """`optimal`, `bounded`, `infeasible` or `counted`."""
        return str(self._fields["status"])

    @property
    def value(self) -> int | float | None:
        """The optimum; None if there is no solution.

        A count is in `count`. It has a value only with `maximum` or `minimum`: that number of pieces, or that total.
        """
        return self._fields.get("value")

    @property
    def count(self) -> Count | None:
        """The count."""
        return None if self._counts.count is None else Count(self._counts.count)

    @property
    def modulus(self) -> int | None:
        """The modulus of the counts."""
        return int(self._fields["modulus"]) if "modulus" in self._fields else None

    @property
    def solution(self) -> list[Any] | None:
        """The cells, tiles, lines, pairs, vertices, paths or options chosen, or the rows of colours."""
        return solution_in(self._fields, self._names)

    @cached_property
    def pairs(self) -> list[tuple[Any, Any]] | Any:
        """Edges, or rows with their columns."""
        pairs = self._native.pairs()
        return restore("pairs", pairs, self._names) if pairs and any(self._names) else pairs

    @property
    def cells(self) -> list[tuple[int, int]] | Any:
        """Where the pieces stand."""
        return self._solution("cells")

    @property
    def tiles(self) -> list[Tile] | Any:
        """The cells under each tile."""
        return self._solution("tiles")

    @property
    def lines(self) -> list[dict[str, Any]] | Any:
        """The start, step and length of each line."""
        return self._solution("lines")

    @property
    def vertices(self) -> list[Any] | Any:
        """Vertices, each after its side in a bipartite graph."""
        return self._solution("vertices")

    @property
    def paths(self) -> list[list[Any]] | Any:
        """Paths or chains."""
        return self._solution("paths")

    @property
    def options(self) -> list[int] | Any:
        """The options of an exact cover."""
        return self._solution("options")

    @property
    def colours(self) -> list[list[int | None]] | Any:
        """The rows of a colouring."""
        return self._solution("colours")

    @property
    def bound(self) -> int | float | None:
        """For a bounded answer: no solution is better."""
        return self._fields.get("bound")

    @property
    def shaded(self) -> list[tuple[int, int]] | None:
        """The cells that `reason` is about."""
        cells = self._fields.get("shaded")
        return None if cells is None else restore("cells", cells, self._names)

    @property
    def names(self) -> list[Any] | None:
        """For a graph as a board: the vertex that each row stands for, as the JSON spells it."""
        return self._fields.get("names")

    @property
    def skipped(self) -> list[str] | None:
        """A sentence for each file in which lines or columns were left out."""
        return self._fields.get("skipped")

    @property
    def shapes(self) -> list[str] | None:
        """The name of each tile's shape, in the order of `tiles`."""
        return self._fields.get("shapes")

    @property
    def second_shapes(self) -> list[str] | None:
        """The same for `second`."""
        return self._fields.get("second_shapes")

    @property
    def proof(self) -> dict[str, Any] | None:
        """The proof as in the JSON, or None where only a search shows the result."""
        return self._fields.get("proof")

    @property
    def basis(self) -> str | None:
        """What the claim rests on, if there is no proof."""
        return self._fields.get("basis")

    @property
    def unique(self) -> bool | None:
        """Whether this is the only optimum, where that is known."""
        return self._fields.get("unique")

    @property
    def complete(self) -> bool | None:
        """Whether the tiles cover every open cell."""
        return self._fields.get("complete")

    @property
    def reason(self) -> str | None:
        """A simple reason why they cannot, in the command's words."""
        return self._fields.get("reason")

    @property
    def turn(self) -> bool | None:
        """Whether the shapes could be turned."""
        return self._fields.get("turn")

    @property
    def flip(self) -> bool | None:
        """Whether they could be mirrored."""
        return self._fields.get("flip")

    @property
    def warnings(self) -> list[str]:
        """What was also raised as an `InputWarning`."""
        return list(self._fields.get("warnings", []))

    @property
    def stats(self) -> dict[str, int]:
        """Counters of the work done. Their names may change."""
        return dict(self._fields.get("stats", {}))

    @property
    def forced(self) -> list[Any] | None:
        """With `forced=True`: what every optimum uses. For a colouring it is the rows, with None where they differ."""
        return self._parts("forced")

    @property
    def never(self) -> list[Any] | None:
        """With `forced=True`: what no optimum uses."""
        return self._parts("never")

    @property
    def second(self) -> list[Any] | None:
        """Another optimum, where one was found."""
        if "second" not in self._fields:
            return None
        return solution_in({self._kind: self._fields["second"], "shapes": self.second_shapes or []}, self._names)

    @property
    def by_size(self) -> list[Count] | None:
        """The counts with 0, 1, 2, ... pieces or tiles."""
        counts = self._counts.by_size
        return None if counts is None else [Count(count) for count in counts]

    @property
    def terms(self) -> dict[int, Count] | None:
        """A sequence's terms by n."""
        terms = self._counts.terms
        return None if terms is None else {n: Count(term) for n, term in terms}

    @property
    def recurrence(self) -> dict[str, Any] | None:
        """A sequence's recurrence as in the JSON, but with int coefficients."""
        found = self._fields.get("recurrence")
        return None if found is None else {**found, "coefficients": self._counts.coefficients}

    def verify(self) -> bool:
        """Runs the independent checker: True if it checked everything, False if some claim has no proof.

        Raises ValueError at a fault.
        """
        return self.status != "counted" and self._native.verify()

    def svg(self) -> str | None:
        """A picture, if the question has a board that can be drawn."""
        return self._native.svg()

    def _repr_svg_(self) -> str | None:
        return self.svg() if self.status != "counted" else None

    def __str__(self) -> str:
        """The command's text for a drawing or a count. Where that would list positions, they count from 0 instead."""
        if self._kind == "options" or (
            self._kind in ("pairs", "vertices", "paths") and _has_index(self._fields[self._kind])
        ):
            return "\n".join([self._headline, *map(str, self.solution or [])])
        return self._text

    def __repr__(self) -> str:
        numbers = {"count": self.count, "value": self.value, "bound": self.bound}
        lists = {"terms": self.terms, self._kind: self.solution}
        shown = [f"{name}={_brief(repr(number))}" for name, number in numbers.items() if number is not None]
        shown += [f"{name}={reprlib.repr(items)}" for name, items in lists.items() if items is not None]
        return f"<Answer {self.status}: {', '.join(shown) or 'value=None'}>"


def _brief(digits: str) -> str:
    return digits if len(digits) <= 60 else f"{digits[:20]}...{digits[-20:]} ({len(digits)} digits)"


def _has_index(part: Any) -> bool:
    """Whether some vertex of a solution's JSON has no name."""
    inner = part.values() if isinstance(part, dict) else part if isinstance(part, list) else []
    return isinstance(part, int) or any(map(_has_index, inner))
