"""Seeded puzzles. The command tells when one has a single solution; in the benchmark, the peer confirms that."""

from __future__ import annotations

import json
import subprocess
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import product
from math import dist
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

from harness import DATA, QIPAN

Cell: TypeAlias = tuple[int, int]
Grid: TypeAlias = dict[Cell, str]

TAKUZU = ["--fixed", "01", "--run", "3@row,column", "--each", "row,column: 2 * sum == size"]
TETROMINOES = {
    "I4": "####",
    "O4": "##/##",
    "T4": "###/.#.",
    "S4": ".##/##.",
    "Z4": "##./.##",
    "L4": "#./#./##",
    "J4": ".#/.#/##",
}


def ask(*arguments: object) -> dict[str, Any]:
    answer: dict[str, Any] = json.loads(subprocess.check_output([QIPAN, *map(str, arguments), "--json"], timeout=300))
    return answer


def cells_of(side: int) -> list[Cell]:
    return list(product(range(side), range(side)))


def save(grid: Grid, side: int, path: Path) -> Path:
    rows = ("".join(grid.get((row, column), ".") for column in range(side)) for row in range(side))
    path.write_text("\n".join(rows) + "\n")
    return path


def load(path: Path) -> Grid:
    rows = path.read_text().split()
    return {(row, column): rows[row][column] for row, column in cells_of(len(rows))}


def star_battle_arguments(board: object, regions: Path, stars: int) -> list[object]:
    rule = f"row,column,region: sum == {stars}"
    return ["place", "king", board, "--regions", regions, "--each", rule, "--unique"]


def random_stars(side: int, stars: int, random: Random) -> set[Cell]:
    while True:
        holes = save(dict.fromkeys(random.sample(cells_of(side), 2 * side), "*"), side, DATA / "scratch")
        answer = ask("place", "king", holes, "--each", f"row,column: sum == {stars}")
        if "cells" in answer:
            return {(row, column) for row, column in answer["cells"]}


def seeds_of_regions(solution: set[Cell], stars: int) -> Grid:
    """Each region starts as a few stars that are near each other."""
    regions: Grid = {}
    for first in sorted(solution):
        if first not in regions:
            nearest = sorted(solution - regions.keys(), key=lambda star: (dist(star, first), star))
            regions |= dict.fromkeys(nearest[:stars], chr(ord("a") + len(regions) // stars))
    return regions


def has_one_solution(regions: Grid, side: int, stars: int) -> bool:
    """Cells with no region yet are holes."""
    holes = save({cell: "*" for cell in cells_of(side) if cell not in regions}, side, DATA / "holes")
    return bool(ask(*star_battle_arguments(holes, save(regions, side, DATA / "scratch"), stars))["unique"])


def star_battle(side: int, stars: int, seed: int, is_unique: bool) -> Path:
    """Each cell joins the nearest region that keeps the puzzle unique, if it must be. A region may be in parts."""
    path = DATA / f"stars-{side}-{seed}-{is_unique}"
    random = Random(seed)
    while not path.exists():
        regions = seeds_of_regions(random_stars(side, stars, random), stars)
        for cell in random.sample(sorted(set(cells_of(side)) - regions.keys()), side * (side - stars)):
            nearest = dict.fromkeys(regions[other] for other in sorted(regions, key=partial(dist, cell)))
            fitting = (
                name for name in nearest if not is_unique or has_one_solution(regions | {cell: name}, side, stars)
            )
            if (name := next(fitting, None)) is None:
                break
            regions[cell] = name
        else:
            save(regions, side, path)
    return path


def takuzu(side: int, seed: int, is_unique: bool) -> Path:
    """If it is unique, none of its givens can be spared. Otherwise a fifth of the cells are given."""
    path = DATA / f"takuzu-{side}-{seed}-{is_unique}"
    if path.exists():
        return path
    random = Random(seed)
    answer: dict[str, Any] = {}
    while "colours" not in answer:
        start = {cell: random.choice("01") for cell in random.sample(cells_of(side), 3 * side)}
        answer = ask("colour", save(start, side, DATA / "scratch"), *TAKUZU)
    givens = {(row, column): str(answer["colours"][row][column]) for row, column in cells_of(side)}
    for cell in random.sample(cells_of(side), side * side if is_unique else side * side * 4 // 5):
        colour = givens.pop(cell)
        if is_unique and not ask("colour", save(givens, side, DATA / "scratch"), *TAKUZU)["unique"]:
            givens[cell] = colour
    return save(givens, side, path)


def ways_to_lay(name: str, side: int) -> Iterator[frozenset[Cell]]:
    rows = TETROMINOES[name].split("/")
    shape = [(row, column) for row, text in enumerate(rows) for column, symbol in enumerate(text) if symbol == "#"]
    turns = set()
    for _ in range(4):
        shape = sorted((column, -row) for row, column in shape)
        turns.add(tuple((row - shape[0][0], column - shape[0][1]) for row, column in shape))
    for turn, (top, left) in product(sorted(turns), cells_of(side)):
        cells = frozenset((top + row, left + column) for row, column in turn)
        if all(0 <= row < side and 0 <= column < side for row, column in cells):
            yield cells


def tetromino_set(side: int, seed: int) -> Counter[str]:
    """The pieces of a random tiling."""
    random = Random(seed)
    starting: dict[Cell, list[tuple[str, frozenset[Cell]]]] = {cell: [] for cell in cells_of(side)}
    for name in TETROMINOES:
        for cells in ways_to_lay(name, side):
            starting[min(cells)].append((name, cells))
    while True:
        bare = set(starting)
        pieces: Counter[str] = Counter()
        while bare and (fitting := [way for way in starting[min(bare)] if way[1] <= bare]):
            name, cells = random.choice(fitting)
            pieces[name] += 1
            bare -= cells
        if not bare:
            return pieces
