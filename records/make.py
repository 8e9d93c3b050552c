"""Makes the b-files in this folder: python records/make.py QIPAN [SEQUENCE...]

Each term past those already listed in the OEIS is counted exactly, and then again modulo a prime
that the exact count did not use, with the symmetry shortcuts off or by another kind of sweep.
"""

from __future__ import annotations

import shlex
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

CHECK_PRIME = 1_000_000_007
KNIGHTS_AS_COLOURS = "count colourings {} --avoid 0??/??0 --avoid ??0/0?? --avoid 0?/??/?0 --avoid ?0/??/0?"
FOLDER = Path(__file__).parent


class Record(NamedTuple):
    command: str
    # The board's side is n plus this, and the term is the count over the divisor.
    shift: int
    divisor: int
    sides: range
    check: str = "--no-symmetry"
    # The same question in other words, for the check.
    restated: str | None = None


RECORDS = {
    "A204390": Record("count colourings {} --run 3", 2, 2, range(19, 29)),
    "A204774": Record(
        "count colourings {} --run 3 --colours 3", 2, 6, range(10, 15), "--no-symmetry --algorithm sparse"
    ),
    "A133130": Record("count colourings {} --block '2x2: distinct > 1'", 0, 1, range(16, 26)),
    "A181218": Record("count colourings {} --avoid 111@all", 0, 1, range(12, 15)),
    "A141243": Record(
        "count placements knight {}", 0, 1, range(16, 17), restated=KNIGHTS_AS_COLOURS, check="--algorithm sparse"
    ),
}


def run(qipan: str, command: str) -> str:
    return subprocess.check_output([qipan, *shlex.split(command), "--memory", "8GiB"], text=True, timeout=1800)


def terms(qipan: str, name: str) -> None:
    record = RECORDS[name]
    check = f"{record.restated or record.command} --mod {CHECK_PRIME} {record.check} --value"
    lines = [
        f"# {name}: qipan {record.command.format('SxS')}, with S = n + {record.shift}, divided by {record.divisor}",
        f"# Each term confirmed by: qipan {check.format('SxS')}",
    ]
    for side in record.sides:
        command, started = record.command.format(f"{side}x{side}") + " --value", time.perf_counter()
        exact = int(run(qipan, command))
        seconds = time.perf_counter() - started
        if exact % record.divisor or exact % CHECK_PRIME != int(run(qipan, check.format(f"{side}x{side}"))):
            raise SystemExit(f"{name} at {side}x{side} is not confirmed")
        lines.append(f"{side - record.shift} {exact // record.divisor}")
        (FOLDER / f"b{name[1:]}.txt").write_text("\n".join(lines) + "\n")
        print(f"{name} {side}x{side}: {seconds:.1f} s", flush=True)


def recurrences(qipan: str) -> None:
    for width in range(5, 9):
        command = f"sequence colourings nx{width} --run 3 --from 3 --terms 5 --recurrence"
        (FOLDER / f"run-3-width-{width}.txt").write_text(f"# qipan {command}\n{run(qipan, command)}")


if __name__ == "__main__":
    for wanted in sys.argv[2:] or ["recurrences", *RECORDS]:
        if wanted == "recurrences":
            recurrences(sys.argv[1])
        else:
            terms(sys.argv[1], wanted)
