"""Star Battle, Takuzu, sets of tetrominoes and domination, against CP-SAT on two workers."""

from __future__ import annotations

import subprocess
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import puzzle_setter as setter
from harness import QIPAN, Peer, Result, best_of, capped, command, show, timed
from ortools.sat.python import cp_model

SECONDS = 60
SEEDS = range(5)


@dataclass
class Case:
    arguments: list[object]
    peer: Peer
    # If so, the result is the number of solutions, up to two.
    asks_uniqueness: bool = False


def solver() -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 2
    solver.parameters.max_time_in_seconds = SECONDS
    return solver


def up_to_two(model: cp_model.CpModel, variables: list[Any]) -> Result:
    own = solver()
    first = timed(partial(own.solve, model), lambda status: status == cp_model.OPTIMAL)
    model.add_bool_or(~variable if own.value(variable) else variable for variable in variables)
    second = timed(partial(own.solve, model), lambda status: status == cp_model.OPTIMAL)
    is_decided = own.response_proto.status != cp_model.UNKNOWN
    return Result((first.value or 0) + (second.value or 0), first.seconds + second.seconds, is_decided)


def grid_model(side: int) -> tuple[cp_model.CpModel, dict[setter.Cell, Any]]:
    model = cp_model.CpModel()
    return model, {cell: model.new_bool_var("") for cell in setter.cells_of(side)}


def lines(grid: dict[setter.Cell, Any], side: int) -> list[list[Any]]:
    rows = [[grid[row, column] for column in range(side)] for row in range(side)]
    return rows + [list(column) for column in zip(*rows, strict=True)]


def star_battle_by_peer(path: Path, side: int, stars: int) -> Result:
    model, grid = grid_model(side)
    regions = setter.load(path)
    groups = [[grid[cell] for cell in grid if regions[cell] == name] for name in sorted(set(regions.values()))]
    for group in lines(grid, side) + groups:
        model.add(sum(group) == stars)
    for row, column in setter.cells_of(side - 1):
        model.add_at_most_one(grid[row + down, column + right] for down, right in setter.cells_of(2))
    return up_to_two(model, list(grid.values()))


def takuzu_by_peer(path: Path, side: int) -> Result:
    model, grid = grid_model(side)
    for cell, symbol in setter.load(path).items():
        if symbol != ".":
            model.add(grid[cell] == int(symbol))
    for line in lines(grid, side):
        model.add(sum(line) == side // 2)
        for start in range(side - 2):
            model.add_bool_or(line[start : start + 3])
            model.add_bool_or(~cell for cell in line[start : start + 3])
    return up_to_two(model, list(grid.values()))


def tiling_by_peer(pieces: Counter[str], side: int) -> Result:
    model = cp_model.CpModel()
    over: dict[setter.Cell, list[Any]] = {cell: [] for cell in setter.cells_of(side)}
    for name, copies in pieces.items():
        laid = {cells: model.new_bool_var("") for cells in setter.ways_to_lay(name, side)}
        model.add(sum(laid.values()) == copies)
        for cells, variable in laid.items():
            for cell in cells:
                over[cell].append(variable)
    for variables in over.values():
        model.add_exactly_one(variables)
    result = timed(partial(solver().solve, model), lambda status: status == cp_model.OPTIMAL)
    return Result(pieces.total(), result.seconds, bool(result.value))


def cover_by_peer(piece: str, side: int) -> Result:
    reaches: dict[str, Callable[[int, int], bool]] = {
        "queen": lambda down, right: down == 0 or right == 0 or abs(down) == abs(right),
        "knight": lambda down, right: abs(down * right) == 2 or down == right == 0,
    }
    model, grid = grid_model(side)
    for row, column in grid:
        model.add_bool_or(grid[at] for at in grid if reaches[piece](at[0] - row, at[1] - column))
    model.minimize(sum(grid.values()))
    own = solver()
    own.parameters.linearization_level = 2
    # On two workers, the default search overrides that level and leaves the clauses out of its relaxation.
    own.parameters.subsolvers.append("max_lp")
    own.parameters.num_full_subsolvers = 1
    result = timed(partial(own.solve, model), lambda _: round(own.objective_value))
    return Result(result.value, result.seconds, own.response_proto.status == cp_model.OPTIMAL)


def by_qipan(case: Case) -> Result:
    def with_uniqueness() -> Result:
        started = time.perf_counter()
        is_unique = setter.ask(*case.arguments)["unique"]
        return Result(1 if is_unique else 2, time.perf_counter() - started)

    return best_of(with_uniqueness) if case.asks_uniqueness else command(*case.arguments, "--time-limit", SECONDS)


def peak_megabytes(case: Case) -> float:
    line = ["/usr/bin/time", "-f", "%M", str(QIPAN), *map(str, case.arguments), "--json"]
    return int(subprocess.run(line, capture_output=True, text=True, timeout=300, check=True).stderr.split()[-1]) / 1000


def row(work: str, cases: list[Case]) -> float:
    """Prints geometric means, and returns their ratio. A peer that gives up counts with the time that it had."""
    own = [by_qipan(case) for case in cases]
    peers = [capped(case.peer, 3 * SECONDS) for case in cases]
    for case, ours, theirs in zip(cases, own, peers, strict=True):
        if not ours.proved or (theirs.proved and ours.value != theirs.value):
            raise AssertionError(f"{case.arguments}: {ours} against {theirs}")
    means = [Result(0, geometric_mean(result.seconds for result in side)) for side in (own, peers)]
    ratio = means[1].seconds / means[0].seconds
    unproved = sum(not result.proved for result in peers)
    gave_up = f", {unproved} unproved" if unproved else ""
    peak = max(map(peak_megabytes, cases))
    print(f"| {work} | {show(means[0])}, {peak:.0f} MB | CP-SAT {show(means[1])}{gave_up} | {ratio:.1f}× |", flush=True)
    return ratio


def summary(work: str, ratios: list[float]) -> None:
    print(f"| **{work}** | | | **{geometric_mean(ratios):.1f}×** |", flush=True)


def puzzles() -> None:
    ratios = []
    for is_unique in (True, False):
        kind = "one solution" if is_unique else "several"
        for side, stars in [(10, 2), (14, 3)]:
            paths = [setter.star_battle(side, stars, seed, is_unique) for seed in SEEDS]
            cases = [
                Case(
                    setter.star_battle_arguments(f"{side}x{side}", path, stars),
                    partial(star_battle_by_peer, path, side, stars),
                    True,
                )
                for path in paths
            ]
            ratios.append(row(f"Star Battle {side}x{side}, {stars} stars, {kind}", cases))
        paths = [setter.takuzu(20, seed, is_unique) for seed in SEEDS]
        cases = [Case(["colour", path, *setter.TAKUZU], partial(takuzu_by_peer, path, 20), True) for path in paths]
        ratios.append(row(f"Takuzu 20x20, {kind}", cases))
    summary("puzzles", ratios)


def tilings() -> None:
    for side in (8, 10):
        cases = []
        for pieces in (setter.tetromino_set(side, seed) for seed in range(20)):
            shapes = ",".join(f"{name}:{copies}" for name, copies in pieces.items())
            cases.append(Case(["tile", shapes, f"{side}x{side}", "--no-flip"], partial(tiling_by_peer, pieces, side)))
        row(f"20 sets of one-sided tetrominoes, {side}x{side}", cases)


def covers() -> None:
    ratios = []
    for piece, side in [*product(["queen"], range(8, 12)), *product(["knight"], range(8, 13))]:
        case = Case(["cover", piece, f"{side}x{side}"], partial(cover_by_peer, piece, side))
        ratios.append(row(f"fewest {piece}s, {side}x{side}", [case]))
    summary("domination", ratios)


def run() -> None:
    puzzles()
    tilings()
    covers()
