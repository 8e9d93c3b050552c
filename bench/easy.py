"""Questions with a general method of their own, each as a whole command within 1 GiB."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from functools import partial

import inputs
from harness import DATA, Result, best_of, command, compare, observed, show, yardstick

LIMIT = 30.0
# Each shape with a block that it tiles.
BLOCKS = {"T4": (4, 4), "L3": (2, 3), "Y5": (5, 10), "P5": (2, 5), "L5": (5, 2), "tetrominoes": (4, 1)}
DRAWN_BLOCKS = {"####\n.##.": (4, 6), "###\n##.\n#..": (3, 4), "####\n###.": (2, 7), "####\n##..": (2, 6)}


def whole(arguments: str) -> Result:
    def once() -> Result:
        run = observed(arguments, LIMIT)
        return Result(0 if run.status == 0 else None, run.seconds)

    return best_of(once)


def slowest(work: str, commands: Iterable[str]) -> None:
    results = [whole(arguments) for arguments in commands]
    worst = max(results, key=lambda result: (result.value is None, result.seconds))
    among = f", the slowest of {len(results)}" if len(results) > 1 else ""
    print(f"| {work}{among} | {show(worst)} | | |", flush=True)


def counts() -> None:
    rooks = "count placements rook"
    for percent in (10, 50):
        board = inputs.scattered(24, percent)
        own = command(*rooks.split(), board, "--pieces", 24)
        compare(
            f"24 rooks, 24x24, {percent}% holes", own, {"plain subsets": partial(yardstick, "plain_subsets", board)}
        )
    slowest("24 rooks, 24x24", (f"{rooks} {inputs.scattered(24, holes)} --pieces 24" for holes in range(5, 90, 10)))
    slowest("any number of rooks, 24x24, 30% holes", [f"{rooks} {inputs.scattered(24, 30)}"])
    slowest(
        "derangements and ménages of 100", (f"{rooks} {inputs.less_diagonals(100, n)} --pieces 100" for n in (1, 2))
    )
    slowest("2 knights, 1000x1000", ["count placements knight 1000x1000 --pieces 2"])
    slowest("4 queens, up to 25x25", ["sequence placements queen nxn --pieces 4 --terms 25"])
    slowest("4 knights, up to 24x24", ["sequence placements knight nxn --pieces 4 --terms 24"])
    slowest("1x100 with no run of 30", ["count colourings 1x100 --run 30@row"])
    slowest("tilings of 12x12 by squares", [f"count tilings {inputs.squares(range(1, 13))} 12x12"])
    slowest("8x8 with line sums up to 2", ["count colourings 8x8 --block '1x8: sum<=2' --block '8x1: sum<=2'"])
    slowest("22 items in pairs", [f"exact-cover {inputs.pairs(22)} --count"])


def tilings() -> None:
    blocks = BLOCKS | {
        str(inputs.saved(f"shape-{n}", [rows])): size for n, (rows, size) in enumerate(DRAWN_BLOCKS.items())
    }
    repeats = itertools.product(blocks.items(), [(200, 200), (199, 101)])
    sizes = (f"tile {shape} {rows // a * a}x{columns // b * b}" for (shape, (a, b)), (rows, columns) in repeats)
    slowest("a block repeated up to 200x200", sizes)
    holes = [(32, 5, 9), (100, 0, 0), (101, 50, 3), (199, 1, 197), (200, 120, 77)]
    slowest("L3 on a square less a cell", (f"tile L3 {inputs.less_cell(*hole)}" for hole in holes))
    for name, board in [
        ("100x100", "100x100"),
        ("Aztec diamond 100", inputs.aztec(100)),
        ("60x60 with holes", inputs.less_dominoes(60)),
    ]:
        slowest(
            f"a uniform domino tiling, {name}", (f"sample tilings domino {board} --seed {seed}" for seed in range(3))
        )
    for holes_percent, kind in itertools.product((0, 6, 30), ("integers", "floats")):
        plain = f"tile domino {inputs.scattered(1000, holes_percent)} --value"
        weighted, unweighted = whole(f"{plain} --weights {inputs.matrix(kind, 1000)}"), whole(plain)
        ratio = f"{weighted.seconds / unweighted.seconds:.1f}× as long"
        work = f"dominoes, 1000x1000, {holes_percent}% holes, {kind}"
        print(f"| {work} | {show(weighted)} | unweighted {show(unweighted)} | {ratio} |")


def chains() -> None:
    for vertices in (100_000, 1_000_000):
        question, answer = f"graph chains {inputs.broom(vertices)}", DATA / "easy-answer.json"
        answer.write_text(observed(f"{question} --json", LIMIT).output)
        slowest(f"chains of a broom of {vertices:,}", [f"{question} --value"])
        slowest("verifying them", [f"verify {answer} {question}"])


def run() -> None:
    counts()
    tilings()
    chains()
