"""Paths, loops and trees: against Graphillion and the plain table, and at the sizes that people ask for."""

from __future__ import annotations

from functools import partial
from itertools import product

from graphillion import GraphSet
from harness import DATA, Result, capped, command, observed, report, show, timed, yardstick

GRAPHILLION_CAP = 120.0
CORNERS = ["--ends", "1,1:-1,-1"]


def by_graphillion(side: int) -> Result:
    """The edges go row by row, since the default order is over ten times slower."""
    cells = list(product(range(side), range(side)))
    edges = [((row, column), end) for row, column in cells for end in [(row, column + 1), (row + 1, column)]]
    GraphSet.set_universe([edge for edge in edges if max(edge[1]) < side], traversal="as-is")
    return timed(lambda: GraphSet.paths(cells[0], cells[-1]).len(), int)


def alone(work: str, arguments: str) -> None:
    run = observed(f"{arguments} --value", 300, "4GiB")
    measured = str(run) if run.status else f"{show(Result(0, run.seconds))}, {run.peak_bytes / 1e6:,.0f} MB"
    print(f"| {work} | {measured} | | |", flush=True)


def board_with_holes(side: int) -> str:
    """The holes come in pairs, so that the two shades stay equal."""
    holes = {
        (row, column + more) for row, column in product(range(7, side, 23), range(11, side, 19)) for more in (0, 1)
    }
    rows = ("".join("*" if (row, column) in holes else "." for column in range(side)) for row in range(side))
    (path := DATA / f"holes-{side}.txt").write_text("\n".join(rows))
    return str(path)


def run() -> None:
    arguments = ["count", "paths", "13x13", *CORNERS]
    peers = {"Graphillion": capped(partial(by_graphillion, 13), GRAPHILLION_CAP)}
    report("corner to corner, 13x13", command(*arguments), peers, command(*arguments, "--threads", 1))

    # This yardstick counts something else. It stands in for a machine's speed.
    plain = yardstick("plain_table", 24, 24, 3)
    arguments = ["count", "paths", "17x17", *CORNERS]
    own, on_one_thread = command(*arguments), command(*arguments, "--threads", 1)
    ratios = f"{plain.seconds / own.seconds:.1f}×; one thread {plain.seconds / on_one_thread.seconds:.1f}×"
    print(f"| corner to corner, 17x17 | {show(own)} | plain table of `--run 3` on 24x24 {show(plain)} | {ratios} |")

    alone("corner to corner, 20x20, modulo 10^9+7", "count paths 20x20 --ends 1,1:-1,-1 --mod 1e9+7")
    alone("loops through every cell, 16x16", "count loops 16x16 --visit-all")
    alone("paths through every cell, with any ends, 11x11", "count paths 11x11 --visit-all")
    alone("closed knight's tours, 6x6", "count loops 6x6 --piece knight --visit-all")
    alone("connected sets, 12x12", "count colourings 12x12 --connected 1")
    alone("spanning trees, 60x60", "count trees 60x60")
    for side in (100, 1000):
        alone(f"one closed knight's tour, {side}x{side}", f"loop {side}x{side} --piece knight --visit-all")
        alone(f"one loop through every cell, {side}x{side} with holes", f"loop {board_with_holes(side)} --visit-all")
