"""Answers and counts."""

from __future__ import annotations

import json
from functools import cached_property
from typing import Any

from . import _native
from ._reading import Names, warn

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
        "paths": lambda path: [own(name) for name in path],
        "vertices": vertex,
    }
    return list(map(convert[key], parts)) if key in convert else parts


class Answer:
    """An answer with its solution and proof. Positions count from 0.

    The solution is also available under its JSON name: `cells`, `tiles`, `lines`, `pairs`,
    `vertices`, `paths`, `options` or `colours`.
    """

    def __init__(self, native: _native.Answer, names: Names) -> None:
        self._native = native
        self._names = names
        warn(native.warnings())

    def to_json(self) -> str:
        """The answer as the command's `--json` prints it."""
        return self._native.json().decode()

    @cached_property
    def _fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = json.loads(self._native.json())
        return fields

    def _parts(self, key: str) -> list[Any] | None:
        kind = next((kind for kind in SOLUTION_KEYS if kind in self._fields), "")
        parts = self._fields.get(key)
        return None if parts is None else restore("pairs" if kind == "paths" else kind, parts, self._names)

    @property
    def status(self) -> str:
        """`optimal`, `bounded`, `infeasible` or `counted`."""
        return str(self._fields["status"])

    @property
    def value(self) -> int | float | None:
        """The optimum or the count; None if there is no solution."""
        count = self._native.count()
        return self._fields.get("value") if count is None else Count(count)

    @property
    def bound(self) -> int | float | None:
        """For a bounded answer: no solution is better."""
        return self._fields.get("bound")

    @property
    def solution(self) -> list[Any] | None:
        """The cells, tiles, lines, pairs, vertices, paths or options chosen, or the rows of colours."""
        return solution_in(self._fields, self._names)

    @property
    def shapes(self) -> list[str] | None:
        """The name of each tile's shape, in the order of `tiles`."""
        return self._fields.get("shapes")

    @property
    def proof(self) -> dict[str, Any] | None:
        """The proof as in the JSON, or None where only a search shows the result."""
        return self._fields.get("proof")

    @property
    def forced(self) -> list[Any] | None:
        """With `forced=True`: what every optimum uses."""
        return self._parts("forced")

    @property
    def never(self) -> list[Any] | None:
        """With `forced=True`: what no optimum uses."""
        return self._parts("never")

    @property
    def unique(self) -> bool | None:
        """Whether this is the only optimum, where that is known."""
        return self._fields.get("unique")

    @property
    def second(self) -> list[Any] | None:
        """Another optimum, where one was found."""
        kind = next((kind for kind in SOLUTION_KEYS if kind in self._fields), None)
        if kind is None or "second" not in self._fields:
            return None
        return solution_in({kind: self._fields["second"], "shapes": self._fields.get("second_shapes", [])}, self._names)

    @property
    def complete(self) -> bool | None:
        """Whether the tiles cover every open cell."""
        return self._fields.get("complete")

    @property
    def by_size(self) -> list[Count] | None:
        """The counts with 0, 1, 2, ... pieces or tiles."""
        counts = self._native.by_size()
        return None if counts is None else [Count(count) for count in counts]

    @property
    def terms(self) -> dict[int, Count] | None:
        """A sequence's terms by n."""
        terms = self._native.terms()
        return None if terms is None else {n: Count(term) for n, term in terms}

    @property
    def recurrence(self) -> dict[str, Any] | None:
        """A sequence's recurrence as in the JSON, but with int coefficients."""
        found = self._fields.get("recurrence")
        return None if found is None else {**found, "coefficients": self._native.coefficients()}

    def __getattr__(self, name: str) -> list[Any] | None:
        if name not in SOLUTION_KEYS:
            raise AttributeError(name)
        return self.solution if name in self._fields else None

    def verify(self) -> bool:
        """Runs the independent checker: True if it checked everything, False if some claim has no proof.

        Raises ValueError at a fault.
        """
        return self._native.verify()

    def svg(self) -> str | None:
        """A picture, if the question has a board that can be drawn."""
        return self._native.svg()

    def _repr_svg_(self) -> str | None:
        return self.svg() if self.status != "counted" else None

    def __repr__(self) -> str:
        return self._native.text().rstrip()
