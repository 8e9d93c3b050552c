"""Seeded puzzles. The command tells when one has a single solution; in the benchmark, the peer confirms that."""

from __future__ import annotations

import json
import subprocess
from collections import Counter
from collections.abc import Iterator
from itertools import product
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


def star_battle_arguments(regions: Path, side: int, stars: int) -> list[object]:
    rule = f"row,column,region: sum == {stars}"
    return ["place", "king", f"{side}x{side}", "--regions", regions, "--each", rule, "--unique"]


def beside(cell: Cell) -> list[Cell]:
    row, column = cell
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


def hand_over(regions: Grid, cell: Cell, random: Random) -> bool:
    """Gives a cell to a neighbouring region, unless that would split its own."""
    takers = [regions[other] for other in beside(cell) if regions.get(other, regions[cell]) != regions[cell]]
    rest = {other for other, region in regions.items() if region == regions[cell] and other != cell}
    reached = [rest.pop()]
    for member in reached:
        reached += [other for other in beside(member) if other in rest]
        rest.difference_update(beside(member))
    if rest or not takers:
        return False
    regions[cell] = random.choice(takers)
    return True


def random_stars(side: int, stars: int, random: Random) -> set[Cell]:
    while True:
        holes = save(dict.fromkeys(random.sample(cells_of(side), 2 * side), "*"), side, DATA / "scratch")
        answer = ask("place", "king", holes, "--each", f"row,column: sum == {stars}")
        if "cells" in answer:
            return {(row, column) for row, column in answer["cells"]}


def random_regions(side: int, stars: int, solution: set[Cell], random: Random) -> Grid:
    """Cuts a snake through the board after every few stars, and then lets the borders wander."""
    regions = {}
    passed = 0
    for cell in sorted(cells_of(side), key=lambda cell: (cell[0], -cell[1] if cell[0] % 2 else cell[1])):
        regions[cell] = chr(ord("a") + min(passed // stars, side - 1))
        passed += cell in solution
    empty = sorted(regions.keys() - solution)
    for _ in range(60 * len(regions)):
        hand_over(regions, random.choice(empty), random)
    return regions


def star_battle(side: int, stars: int, seed: int, is_unique: bool) -> Path:
    path = DATA / f"stars-{side}-{seed}-{is_unique}"
    random = Random(seed)
    while not path.exists():
        solution = random_stars(side, stars, random)
        regions = random_regions(side, stars, solution, random)
        for _ in range(20 * side * side):
            answer = ask(*star_battle_arguments(save(regions, side, DATA / "scratch"), side, stars))
            if answer["unique"] or not is_unique:
                return save(regions, side, path)
            found = ({(row, column) for row, column in answer[key]} for key in ("cells", "second"))
            rival = sorted(next(cells for cells in found if cells != solution) - solution)
            # Moving one of a rival solution's stars to another region spoils it.
            if not any(hand_over(regions, cell, random) for cell in random.sample(rival, len(rival))):
                for cell in random.sample(sorted(regions.keys() - solution), side):
                    hand_over(regions, cell, random)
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
