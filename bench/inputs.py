"""Structured boards, graphs and shapes for the questions that users think easy. Each gives a file's path."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from harness import DATA
from numpy.typing import NDArray


def saved(name: str, lines: Iterable[str]) -> Path:
    path = DATA / f"easy-{name}.txt"
    path.write_text("".join(line + "\n" for line in lines))
    return path


def board(name: str, is_open: NDArray[np.bool_], blocked: str = "*") -> Path:
    return saved(f"{name}-{len(is_open)}", map("".join, np.where(is_open, ".", blocked)))


def scattered(n: int, percent: int, blocked: str = "*") -> Path:
    is_open = np.random.default_rng(n).random((n, n)) * 100 >= percent
    return board(f"scattered-{percent}-{ord(blocked)}", is_open, blocked)


def less_diagonals(n: int, diagonals: int) -> Path:
    """Derangements with one, and the ménage problem with two."""
    row, column = np.indices((n, n))
    return board(f"diagonals-{diagonals}", (column - row) % n >= diagonals)


def less_cell(n: int, row: int, column: int) -> Path:
    return board(f"cell-{row}-{column}", np.arange(n * n).reshape(n, n) != row * n + column)


def less_dominoes(n: int) -> Path:
    """Holes in adjacent pairs, so that the rest has a domino tiling."""
    return board("dominoes", (np.random.default_rng(n).random((n, n // 2)) > 0.05).repeat(2, axis=1))


def mutilated(n: int) -> Path:
    return board("mutilated", ~np.isin(np.arange(n * n), [0, n * n - 1]).reshape(n, n))


def frame(n: int) -> Path:
    """A square less its middle third."""
    is_middle = np.indices((n, n)) // (n // 3) == 1
    return board("frame", ~(is_middle[0] & is_middle[1]))


def staircase(n: int) -> Path:
    return board("staircase", np.tri(n, dtype=bool))


def band(n: int) -> Path:
    row, column = np.indices((n, n))
    return board("band", abs(row - column) <= 2)


def aztec(order: int) -> Path:
    from_middle = abs(2 * np.indices((2 * order, 2 * order)) + 1 - 2 * order)
    return board("aztec", from_middle[0] + from_middle[1] <= 2 * order)


def squares(sides: Iterable[int]) -> Path:
    sides = list(sides)
    return saved(f"squares-{sides[0]}-{sides[-1]}", ("\n".join(["#" * side] * side) + "\n" for side in sides))


def pairs(items: int) -> Path:
    """An exact cover problem in which every two items are an option."""
    names = [f"i{item}" for item in range(items)]
    return saved(f"pairs-{items}", map(" ".join, [names, *itertools.combinations(names, 2)]))


def broom(n: int) -> Path:
    """A third of the vertices lead through a path of another third to the last."""
    first, last = n // 3, 2 * (n // 3) - 1
    arcs = [(vertex, max(first, vertex + 1)) for vertex in range(last)]
    arcs += [(last, last + 1 + sink) for sink in range(first)]
    return saved(f"broom-{n}", (f"v{tail} v{head}" for tail, head in arcs))


def divisors(n: int) -> Path:
    arcs = ((part, whole) for part in range(1, n) for whole in range(2 * part, n + 1, part))
    return saved(f"divisors-{n}", (f"v{part} v{whole}" for part, whole in arcs))


def grid_arcs(n: int) -> Path:
    steps = itertools.product(range(n), range(n - 1))
    arcs = (f"v{a}_{b} v{a}_{b + 1}\nv{b}_{a} v{b + 1}_{a}" for a, b in steps)
    return saved(f"grid-{n}", arcs)


def matrix(kind: str, n: int) -> Path:
    random = np.random.default_rng(n)
    row, column = np.indices((n, n))
    makers: dict[str, Callable[[], np.ndarray]] = {
        "integers": lambda: random.integers(1, 10**6, (n, n)),
        "floats": lambda: random.random((n, n)),
        "signed": lambda: random.integers(-1000, 1000, (n, n)),
        "table": lambda: (row + 1) * (column + 1),
    }
    path = DATA / f"easy-{kind}-{n}.npy"
    np.save(path, makers[kind]())
    return path
