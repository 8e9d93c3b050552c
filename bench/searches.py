"""Exact cover against xcover, miniexact and the dlx crate, and queens against a scalar search."""

from __future__ import annotations

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

import miniexact
import xcover
from harness import DATA, YARDSTICKS, Peer, Result, capped, command, compare, timed, yardstick

Shape = frozenset[tuple[int, int]]
MINIEXACT_FOUND = 10


@dataclass
class Problem:
    primary: int
    secondary: int
    options: list[list[int]]

    def save(self, name: str) -> Path:
        items = [*range(self.primary), *["|"][: self.secondary], *range(self.primary, self.primary + self.secondary)]
        lines: list[Sequence[object]] = [items, *self.options]
        (path := DATA / f"{name}.dlx").write_text("".join(" ".join(map(str, line)) + "\n" for line in lines))
        return path

    def peers(self) -> dict[str, Peer]:
        solvers = {"dlx crate": by_crate, "miniexact": by_miniexact, "xcover": by_xcover}
        # Timed once, for all the rows that use them.
        results = {name: capped(partial(solve, self), 60) for name, solve in solvers.items()}
        return {name: partial(Result, result.value, result.seconds, result.proved) for name, result in results.items()}


def by_crate(problem: Problem) -> Result:
    text = "".join(" ".join(map(str, line)) + "\n" for line in [[problem.primary, problem.secondary], *problem.options])
    count, seconds = subprocess.check_output([YARDSTICKS / "dlx_crate"], input=text, text=True, timeout=60).split()
    return Result(int(count), float(seconds))


def by_miniexact(problem: Problem) -> Result:
    solver = miniexact.miniexacts_x()
    items = [
        (solver.primary if item < problem.primary else solver.secondary)(f"i{item}")
        for item in range(problem.primary + problem.secondary)
    ]
    for option in problem.options:
        solver.add([items[item] for item in option])
    return timed(lambda: sum(1 for _ in iter(lambda: solver.solve() == MINIEXACT_FOUND, False)), int)


def by_xcover(problem: Problem) -> Result:
    list(xcover.covers([[0, 1]], primary=[0], secondary=[1]))  # Compiles it before the clock starts.
    primary, secondary = list(range(problem.primary)), list(range(problem.primary, problem.primary + problem.secondary))
    return timed(lambda: sum(1 for _ in xcover.covers(problem.options, primary=primary, secondary=secondary)), int)


def orientations(shape: Shape) -> frozenset[Shape]:
    ways = (
        [(a * cell[swap], b * cell[1 - swap]) for cell in shape] for a, b, swap in product((1, -1), (1, -1), (0, 1))
    )
    return frozenset(frozenset((row - min(way)[0], column - min(way)[1]) for row, column in way) for way in ways)


def pentominoes() -> Problem:
    shapes = {orientations(frozenset([(0, 0)]))}
    for size in range(2, 6):
        smaller = [next(iter(ways)) for ways in shapes]
        grown = (
            shape | {(row + a, column + b)}
            for shape in smaller
            for row, column in shape
            for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)]
        )
        shapes = {orientations(shape) for shape in grown if len(shape) == size}
    options = []
    for number, ways in enumerate(sorted(sorted(map(sorted, ways)) for ways in shapes)):
        for way, row, column in product(ways, range(10), range(6)):
            if all(row + down < 10 and 0 <= column + right < 6 for down, right in way):
                options.append([number, *(12 + 6 * (row + down) + column + right for down, right in way)])
    return Problem(72, 0, options)


def langford(pairs: int) -> Problem:
    places = product(range(pairs), range(2 * pairs))
    return Problem(
        3 * pairs, 0, [[pair, pairs + at, pairs + at + pair + 2] for pair, at in places if at + pair + 2 < 2 * pairs]
    )


def queens(side: int) -> Problem:
    cells = product(range(side), range(side))
    return Problem(2 * side, 4 * side - 2, [[r, side + c, 2 * side + r + c, 5 * side - 2 + r - c] for r, c in cells])


def run() -> None:
    for name, problem in [("pentominoes", pentominoes()), ("Langford 12", langford(12)), ("queens 13", queens(13))]:
        peers, path = problem.peers(), problem.save(name.split()[0])
        compare(f"DLX file: {name}", command("exact-cover", path, "--count"), peers)
        compare(f"DLX file: {name}, one thread", command("exact-cover", path, "--count", "--threads", 1), peers)
        if name == "pentominoes":
            tilings = ["count", "tilings", "pentominoes", "6x10", "--once"]
            compare("6x10 pentominoes, with symmetry, which the peers do not use", command(*tilings), peers)
            compare("6x10 pentominoes, without", command(*tilings, "--no-symmetry"), peers)
    own = command("count", "placements", "queen", "16x16", "--pieces", 16)
    compare("counting 16 queens", own, {"scalar bitboard": partial(yardstick, "scalar_queens", 16)})
