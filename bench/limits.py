"""Whether --memory and --time-limit hold, on large cases of every method."""

from __future__ import annotations

import subprocess
import time
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from boards import random_board
from harness import DATA, QIPAN

MEBIBYTES = [8, 20, 80, 320]
SECONDS = [0.1, 0.3, 1.0, 2.0]
# How long a run under a memory budget has to reach its peak.
PATIENCE = 4.0
SPARE_SHARE = 0.1
SPARE_SECONDS = 0.5

CASES = {
    "matching": [
        "tile domino holes --json",
        "tile domino holes --forced --json",
        "place knight holes --json",
        "place rook walls --json",
        "cover lines walls",
        "cover dominoes holes --json",
    ],
    "minimum cut": ["place knight 1000x1000 --weights products.npy", "tile domino 1000x1000 --weights products.npy"],
    "graphs": [
        "graph match edges --bipartite",
        "graph paths edges",
        "graph chains edges",
        "graph antichain edges",
        "graph match edges --undirected",
        "tile domino 2001x2001 --wrap torus --json",
    ],
    "assignment": [
        "assign large.npy",
        "assign large.npy --algorithm kuhn-munkres",
        "assign products.csv --matrix --forced --json",
        "assign pairs --pairs --bipartite --partial",
        "assign products.npy --row-capacity 3 --column-capacity 5",
        "list assign products.npy",
    ],
    "hard optimisation": [
        "place king small-walls",
        "place queen small-walls",
        "place king walls",
        "place queen 200x200 --wrap torus",
        "tile pentominoes 300x300",
        "tile T4 101x101",
        "tile L3 small-walls",
    ],
    "puzzles and covers": [
        "colour 60x60 --run 3@row,column --each row,column:sum==30",
        "colour 49x49 --colours 49 --each row,column:distinct==49",
        "place king 41x41 --each row,column:sum==10 --unique",
        "cover queen 40x40",
        "cover knight small-walls",
        "cover king walls",
        "tile tetrominoes:500 small-walls",
        "tile O4,L3,monomino 61x61 --fewest",
        "count covers queen 12x12 --minimum",
        "count colourings 14x14 --each row,column:sum==7 --run 3@row,column",
    ],
    "dense table": [
        "count colourings 30x30 --run 3",
        "count colourings 26x90 --run 3 --mod 7",
        "count colourings 8x9 --wrap cylinder --run 5",
        "count colourings 9x300 --colours 5 --run 2@row --run 2@column",
    ],
    "tabulation": ["count colourings 6x60 --block 4x5:sum!=7", "count colourings 6x60 --block 5x5:sum%3==at(2,2)"],
    "reachable states": [
        "count placements knight 16x16",
        "count placements king 28x28 --by-size",
        "count tilings tetrominoes 12x40",
    ],
    "determinant": ["count tilings domino 3000x3000", "count tilings domino 200x200"],
    "long strip": ["count tilings domino 12x1000000000000 --mod 7", "count tilings domino 4x3000000"],
    "search": [
        "count placements queen 32x32 --pieces 32",
        "count tilings hexominoes 15x14 --once",
        "exact-cover items.dlx --count",
        "count colourings 9x9 --run 3 --algorithm backtrack",
    ],
    "list and sample": [
        "list placements king 1000x1000 --limit 1",
        "list colourings 20x20 --run 3",
        "sample tilings domino 26x26",
        "sample placements king 24x24",
    ],
    "sequence": [
        "sequence colourings nxn --run 3 --terms 40",
        "sequence tilings domino nx16 --terms 20 --recurrence",
        "sequence placements knight nx8 --terms 9 --recurrence",
    ],
    "explain": [
        "explain count colourings 8x9 --wrap cylinder --run 5",
        "explain count placements king 1000x1000",
        "explain tile pentominoes 300x300",
        "explain count tilings domino 3000x3000",
    ],
}


@dataclass
class Usage:
    seconds: float
    mebibytes: float


def measure(case: str, mebibytes: int, seconds: float) -> Usage:
    limits = ["--memory", f"{mebibytes}MiB", "--time-limit", str(seconds)]
    line = ["/usr/bin/time", "-f", "%M", "timeout", "-s", "KILL", "60", str(QIPAN), *case.split(), *limits]
    started = time.perf_counter()
    with subprocess.Popen(line, cwd=DATA, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        assert run.stdout and run.stderr
        run.stdout.read(1)
        first_output = time.perf_counter() - started
        while run.stdout.read(1 << 20):
            pass
        errors = run.stderr.read()
    if run.returncode not in (0, 3):
        raise RuntimeError(f"{case} {limits}: {errors}")
    # Writing an answer is never cut short, and the largest here has 239 MB.
    elapsed = first_output if run.returncode == 0 else time.perf_counter() - started
    return Usage(elapsed, int(errors.split()[-1]) / 1024)


def write_inputs() -> None:
    random = np.random.default_rng(0)
    boards = {"holes": (3000, 5, "*"), "walls": (3000, 10, "#"), "small-walls": (120, 20, "#")}
    for name, layout in boards.items():
        random_board(*layout)[1].replace(DATA / name)
    products = np.outer(np.arange(4000), np.arange(4000))
    np.save(DATA / "large.npy", products)
    np.save(DATA / "products.npy", products[:1000, :1000])
    np.savetxt(DATA / "products.csv", products[:2000, :2000], "%d", ",")
    ends = np.unique(np.sort(random.integers(0, 500_000, (2_000_000, 2))), axis=0)
    ends = ends[ends[:, 0] < ends[:, 1]]
    np.savetxt(DATA / "edges", ends, "%d")
    np.savetxt(DATA / "pairs", np.column_stack([ends, random.integers(0, 10**6, len(ends))]), "%d")
    options = [range(400), *combinations(range(400), 2)]
    (DATA / "items.dlx").write_text("".join(" ".join(f"i{item}" for item in line) + "\n" for line in options))


def run() -> None:
    write_inputs()
    idle = measure("sample tilings domino 2x2", 64, PATIENCE).mebibytes
    print(f"\nThe idle process takes {idle:.1f} MiB.\n")
    print("| Method | Cases | Highest peak, less idle | Latest stop |\n|---|---|---|---|")
    misses = []
    for method, cases in CASES.items():
        peak = late = 0.0
        for case in cases:
            for budget in MEBIBYTES:
                share = (measure(case, budget, PATIENCE).mebibytes - idle) / budget
                peak = max(peak, share)
                if share > 1 + SPARE_SHARE:
                    misses.append(f"{case}: {share:.0%} of {budget} MiB")
            for limit in SECONDS:
                over = measure(case, 8 << 10, limit).seconds - limit
                late = max(late, over)
                if over > SPARE_SECONDS:
                    misses.append(f"{case}: {over:.2f} s after {limit} s")
        print(f"| {method} | {len(cases)} | {peak:.0%} of the budget | {late:.2f} s late |", flush=True)
    if misses:
        raise AssertionError("\n".join(["a limit did not hold:", *misses]))
