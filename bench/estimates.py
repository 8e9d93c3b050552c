"""What `explain` foretells, beside what the run takes on one thread."""

from __future__ import annotations

import json

import inputs
from harness import observed
from questions import QUESTIONS

LIMIT = 30.0
# Below these, starting the command outweighs the job.
LEAST_SECONDS = 0.05
LEAST_BYTES = 16 << 20


def cases() -> list[str]:
    counts = [
        "colourings 22x22 --run 3",
        "colourings 26x26 --run 3 --mod 1000000007",
        "colourings 12x12 --colours 3 --run 2@row,column",
        "colourings 9x9 --run 3@all",
        "colourings 8x8 --block '1x8: sum<=2' --block '8x1: sum<=2'",
        "placements king 20x20",
        "placements king 23x23",
        "placements king 26x26 --mod 1000000007",
        "placements king 18x18 --by-size",
        "placements king 20x20 --maximum",
        "placements wazir 22x22",
        "placements wazir 14x14 --wrap torus",
        "placements knight 11x11",
        "placements knight 12x12",
        "placements knight 20x20 --pieces 4",
        "placements knight 20x20 --pieces 7",
        "placements king 100x100 --pieces 7",
        "placements queen 40x40 --pieces 4",
        "placements queen 18x18 --pieces 6",
        "placements queen 150x150 --pieces 3",
        f"placements knight {inputs.scattered(300, 10)} --pieces 4",
        f"placements rook {inputs.scattered(28, 50)} --pieces 28",
        f"placements rook {inputs.scattered(23, 50)}",
        f"placements rook {inputs.less_diagonals(1000, 2)} --pieces 1000",
        f"placements rook {inputs.staircase(2000)}",
        "tilings domino 120x120",
    ]
    others = [
        f"tile domino {inputs.scattered(2000, 6)}",
        f"place knight {inputs.scattered(2000, 20)}",
        f"place rook {inputs.scattered(2000, 10, '#')}",
        f"tile domino {inputs.scattered(1000, 6)} --weights {inputs.matrix('integers', 1000)}",
        f"place knight {inputs.scattered(600, 6)} --weights {inputs.matrix('integers', 600)}",
        f"assign {inputs.matrix('floats', 3000)}",
        f"graph chains {inputs.broom(1_000_000)}",
    ]
    easy = [arguments(10 * size) for size, arguments in QUESTIONS.values()]
    return (
        [f"count {count}" for count in counts]
        + others
        + [line for line in easy if not line.startswith(("list", "sample"))]
    )


def error(foretold: float | None, found: float, least: float) -> float | None:
    return None if foretold is None else max(foretold, least) / max(found, least)


def run() -> None:
    idle = observed("place rook 2x2", LIMIT).peak_bytes
    errors: dict[str, list[float]] = {"time": [], "memory": []}
    lines = cases()
    for line in lines:
        plan = observed(f"explain {line} --json", LIMIT)
        foretold = json.loads(plan.output) if plan.status == 0 else {}
        seconds, memory = foretold.get("seconds"), foretold.get("memory")
        if (seconds is None and memory is None) or (seconds or 0) > LIMIT or (memory or 0) > 1 << 30:
            continue
        found = observed(f"{line} --threads 1 --json", LIMIT)
        for name, ratio, tolerance in [
            ("time", error(seconds, found.seconds, LEAST_SECONDS), 4),
            ("memory", error(memory, found.peak_bytes - idle, LEAST_BYTES), 2),
        ]:
            if ratio is not None:
                errors[name].append(ratio)
                if not 1 / tolerance <= ratio <= tolerance:
                    print(f"| `{line}` | {found} | {name} foretold as {ratio:.2f}× that | |", flush=True)
    for name, ratios in errors.items():
        print(f"| {name}, foretold for {len(ratios)} of {len(lines)} | | | {min(ratios):.2f}× to {max(ratios):.2f}× |")
