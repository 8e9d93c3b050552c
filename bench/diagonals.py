"""No run of K along a diagonal, for every K: against the plain table of lines, and as a table of n against K."""

from __future__ import annotations

from harness import Result, command, observed, report, show, yardstick

MODULUS = 10**9 + 7
RACES = [(12, 6), (13, 7), (14, 8), (14, 7), (15, 8), (16, 9)]
# Each side with its budget.
SIDES = {12: "2GiB", 13: "2GiB", 14: "2GiB", 15: "12GiB", 16: "12GiB"}
RUNS = range(3, 11)
SECONDS = 120


def cell(side: int, runs: range) -> str:
    """The slowest of some lengths of run."""
    commands = (f"count colourings {side}x{side} --run {run} --mod {MODULUS} --value" for run in runs)
    slowest = max(
        (observed(line, SECONDS, SIDES[side]) for line in commands), key=lambda run: (run.status, run.seconds)
    )
    return str(slowest) if slowest.status else f"{show(Result(0, slowest.seconds))}, {slowest.peak_bytes / 1e6:,.0f} MB"


def run() -> None:
    for side, length in RACES:
        arguments = ["count", "colourings", f"{side}x{side}", "--run", length, "--mod", MODULUS]
        peers = {"plain lines": yardstick("line_table", side, side, length)}
        report(f"{side}x{side} `--run {length}`", command(*arguments), peers, command(*arguments, "--threads", 1))
    columns = {f"K = {run}": range(run, run + 1) for run in RUNS[:-1]} | {f"{RUNS[-1]} and up": range(RUNS[-1], 18)}
    print(f"\n| Board | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for side in SIDES:
        print(f"| {side}x{side} | {' | '.join(cell(side, runs) for runs in columns.values())} |", flush=True)
