"""How time and memory grow from 1 to 16 million cells, as a table and a plot."""

from __future__ import annotations

import subprocess
from functools import partial

import matplotlib.pyplot as plt
from boards import random_board
from harness import DATA, QIPAN, best_of, timed

SIDES = [1000, 2000, 4000]
WORKS = [
    ("tile", "domino", 5, "*", "#0072b2"),
    ("place", "knight", 20, "*", "#e69f00"),
    ("place", "rook", 10, "#", "#009e73"),
]


def measure(*arguments: object) -> tuple[float, float]:
    """Seconds and peak megabytes of the whole command, with its proof."""
    line = ["/usr/bin/time", "-f", "%M", str(QIPAN), *map(str, arguments), "--json", "--memory", "8GiB"]
    run = partial(subprocess.run, line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, timeout=300, check=True)
    result = best_of(partial(timed, run, lambda done: int(done.stderr)))
    return result.seconds, (result.value or 0) / 1000


def run() -> None:
    plt.rcParams["svg.fonttype"] = "none"
    figure, axes = plt.subplots(1, 2, figsize=(8, 3), layout="constrained")
    cells = [side * side // 10**6 for side in SIDES]
    for verb, name, percent, symbol, colour in WORKS:
        paths = [random_board(side, percent, symbol)[1] for side in SIDES]
        figures = [measure(verb, name, path) for path in paths]
        small, large = (measure(verb, name, path, "--threads", 1)[0] for path in (paths[0], paths[-1]))
        sizes = " | ".join(f"{seconds:.2f} s, {size:.0f} MB" for seconds, size in figures)
        growth = f"{figures[-1][0] / figures[0][0]:.0f}×; one thread {large / small:.0f}×"
        print(f"| {name}, {percent}% blocked | {sizes} | {growth} |", flush=True)
        for axis, values, label in zip(axes, zip(*figures, strict=True), ["seconds", "peak MB"], strict=True):
            axis.loglog(cells, values, "o-", color=colour, label=name)
            axis.set(xlabel="million cells", ylabel=label, xticks=cells, xticklabels=cells)
    axes[0].legend(frameon=False)
    figure.savefig(DATA / "scaling.svg", metadata={"Date": None})
