"""A solution of one's own, compared with the optimum."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._answer import solution_in
from ._reading import Names


@dataclass(frozen=True)
class Grade:
    """`verdict` is `optimal`, `improvable`, `illegal`, or `undecided` if the search ran out of time."""

    verdict: str
    value: int | float | None = None
    best: int | float | None = None
    bound: int | float | None = None
    # In the command's words, which count positions from 1.
    fault: str | None = None
    # The solution after a small change that improves it.
    improved: list[Any] | None = None

    @staticmethod
    def of(text: str, names: Names) -> Grade:
        fields = json.loads(text)
        return Grade(**{**fields, "improved": solution_in(fields.get("improved", {}), names)})


def as_text(solution: Any, names: Names, has_pairs: bool) -> str:
    """A drawing as it is, and anything else as in an answer's JSON."""
    if isinstance(solution, str):
        return solution
    printed = [{own: name for name, own in side.items()} for side in names]

    def spelt(part: Any, side: int = 0) -> Any:
        return printed[side].get(part, part) if printed else part

    def part_of(part: Any) -> Any:
        if has_pairs:
            if not isinstance(part, Iterable):
                raise TypeError(f"{part!r} is not a pair; give the solution as pairs, like Answer.pairs")
            left, right = part
            # An edge of an undirected graph may be written from either end.
            if printed and left not in printed[0] and right in printed[0] and left in printed[1]:
                left, right = right, left
            return [spelt(left), spelt(right, 1)]
        if isinstance(part, tuple) and len(part) == 2 and part[0] in ("left", "right"):
            return {"side": part[0], "name": spelt(part[1], part[0] == "right")}
        return [spelt(name) for name in part] if isinstance(part, list) else spelt(part)

    if has_pairs and isinstance(solution, tuple) and all(isinstance(side, np.ndarray) for side in solution):
        # The rows and the columns, as `linear_sum_assignment` gives them.
        sides = [_labelled(side, names[at] if names else {}) for at, side in enumerate(solution)]
        solution = zip(*sides, strict=True)
    parts = solution.items() if isinstance(solution, dict) else solution
    return json.dumps([part_of(part) for part in parts], default=lambda value: value.tolist())


def _labelled(positions: NDArray[Any], names: Mapping[str, Hashable]) -> Iterable[Any]:
    """The labels at those positions, where no label could be taken for a position."""
    labels = list(names.values())
    are_positions = positions.dtype.kind in "iu" and all(0 <= at < len(labels) for at in positions)
    if are_positions and all(isinstance(label, str) and not label.isdigit() for label in labels):
        return [labels[at] for at in positions]
    return positions
