"""Rules as tables, and proofs of recurrences: each as a whole command."""

from __future__ import annotations

import re
import shlex
import subprocess
import time

from harness import QIPAN, Result, show

# Rules on a 3x3 block.
TABULATED = {
    "equal sums": "at(0,0) + at(1,1) + at(2,2) == at(0,2) + at(1,1) + at(2,0)",
    "some pair adds up to 7": " || ".join(
        f"at({i // 3},{i % 3}) + at({j // 3},{j % 3}) == 7" for i in range(9) for j in range(i + 1, 9)
    ),
    "products and a remainder": (
        "(at(0,0)*at(1,1) - at(0,1)*at(1,0) + at(0,2)*at(2,1) - at(1,2)*at(2,0)*at(2,2)) % 3 == 1"
    ),
}
COLOURS = 6
PROVED = {
    "kings, 18 wide": "placements king nx18",
    "no three equal on a diagonal, 9 wide": "colourings nx9 --run 3",
    "wazirs, 18 wide": "placements wazir nx18",
    "40 kings, 18 wide": "placements king nx18 --pieces 40",
    "wazirs on a 12xn cylinder, joined along its length": "placements wazir 12xn --wrap cylinder",
}


def run() -> None:
    for name, rule in TABULATED.items():
        # `explain` with the sparse sweep makes the whole table, and counts nothing.
        arguments = ["explain", "count", "colourings", "3x3", "--colours", str(COLOURS), "--algorithm", "sparse"]
        whole, _ = timed_run([*arguments, "--block", f"3x3: {rule}"])
        print(f"| a table, for a million cases: {name} | {show(Result(0, whole.seconds * 1e6 / COLOURS**9))} | | |")
    for name, strip in PROVED.items():
        result, output = timed_run(["sequence", *shlex.split(strip), "--terms", "1", "--recurrence"])
        states, order = re.findall(r"(\d+) after merging.*degree (\d+)", output)[0]
        print(f"| {name}: {int(states):,} merged states, order {int(order):,} | {show(result)} | | |", flush=True)


def timed_run(arguments: list[str]) -> tuple[Result, str]:
    started = time.perf_counter()
    output = subprocess.check_output([str(QIPAN), *arguments, "--memory", "4GiB"], text=True, timeout=900)
    return Result(0, time.perf_counter() - started), output
