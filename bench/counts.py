"""Counts against the plain table, Ganak and Graphillion."""

from __future__ import annotations

from functools import partial
from itertools import product

import pyganak
from graphillion import setset
from harness import PEER_CAP, Result, capped, command, report, timed, yardstick

Cell = tuple[int, int]
KING = [(0, 1), (1, 0), (1, 1), (1, -1)]
KNIGHT = [(1, 2), (2, 1), (1, -2), (2, -1)]
GANAK_CAP = 10.0


def lines(side: int, steps: list[Cell], length: int) -> list[list[Cell]]:
    starts = product(range(side), range(side), steps)
    every = (
        [(row + far * down, column + far * right) for far in range(length)] for row, column, (down, right) in starts
    )
    return [line for line in every if all(0 <= at < side for at in line[-1])]


def by_ganak(cells: list[Cell], groups: list[list[Cell]], both_colours: bool) -> Result:
    counter, number = pyganak.Counter(), {cell: at + 1 for at, cell in enumerate(cells)}
    counter.new_vars(len(cells))
    counter.add_clauses(
        [[sign * number[cell] for cell in group] for group in groups for sign in (-1, 1)[: 1 + both_colours]]
    )
    return timed(counter.count, int)


def by_graphillion(cells: list[Cell], groups: list[list[Cell]], both_colours: bool) -> Result:
    setset.set_universe(cells)

    def count() -> int:
        family = setset({}).non_supersets(setset([set(group) for group in groups]))
        return int((family & family.flip() if both_colours else family).len())

    return timed(count, int)


def run() -> None:
    arguments: list[object] = ["count", "colourings", "24x24", "--run", 3, "--mod", 10**9 + 7]
    peers = {"plain table": yardstick("plain_table", 24, 24, 3)}
    report("24x24 `--run 3` modulo 10^9+7", command(*arguments), peers, command(*arguments, "--threads", 1))
    for name, side, steps in [("king", 20, KING), ("knight", 12, KNIGHT), ("`--run 3`", 16, KING[2:])]:
        is_run, cells = "run" in name, list(product(range(side), range(side)))
        # One cell parity first halves the frontier of a diagonal rule.
        if is_run:
            cells.sort(key=lambda cell: sum(cell) % 2)
        model = (cells, lines(side, steps, 2 + is_run), is_run)
        subject = ["colourings", "--run", 3] if is_run else ["placements", name]
        arguments = ["count", *subject, f"{side}x{side}"]
        peers = {
            "Graphillion": capped(partial(by_graphillion, *model), PEER_CAP),
            "Ganak": capped(partial(by_ganak, *model), GANAK_CAP),
        }
        # A peer that was stopped early would set the ratio.
        finished = {name: result for name, result in peers.items() if result.value is not None}
        report(
            f"{name}, {side}x{side}, exact", command(*arguments), finished or peers, command(*arguments, "--threads", 1)
        )
