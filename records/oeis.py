"""Checks the commands in a table of OEIS entries, and rewrites its outcomes.

    python records/oeis.py QIPAN TABLE.tsv ENTRIES.json [ENTRY...]

A row of the table is an entry's number, its command and the outcome.
ENTRIES.json is a list of objects with `id`, `terms` and perhaps `listed_recurrence`, taken from the OEIS.
"""

from __future__ import annotations

import json
import shlex
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

SECONDS = 60
MEMORY = "4GiB"
# Where there is no proof, a recurrence is tried on at least so many terms beyond its order.
SPARE_TERMS = 14


class Run(NamedTuple):
    output: str
    # Why it stopped early, if it did.
    failure: str | None
    seconds: float


def run(arguments: list[str]) -> Run:
    started = time.perf_counter()
    pipe = subprocess.PIPE
    with subprocess.Popen([*arguments, "--memory", MEMORY], stdout=pipe, stderr=pipe, text=True) as process:
        try:
            output, errors = process.communicate(timeout=SECONDS)
            failure = errors.strip().partition("\n")[0] if process.returncode > 1 else None
        except subprocess.TimeoutExpired:
            process.kill()
            output, failure = process.communicate()[0], f"over {SECONDS} s"
    return Run(output, failure, time.perf_counter() - started)


def check_terms(command: list[str], listed: list[str]) -> str:
    done = run([*command, "--terms", str(len(listed))])
    counted = [line.split()[1] for line in done.output.splitlines() if not line.startswith("#")]
    for place, (ours, theirs) in enumerate(zip(counted, listed, strict=False), start=1):
        if int(ours) != int(theirs):
            return f"DIFFERS at term {place}: {ours}"
    if len(counted) < len(listed):
        return f"{len(counted)} of {len(listed)} terms, then {done.failure}"
    return f"all {len(listed)} terms in {done.seconds:.1f} s"


def check_recurrence(command: list[str], coefficients: list[str], listed: int) -> str:
    command = [*command, f"--check-recurrence={','.join(coefficients)}", "--json", "--terms"]
    done = run([*command, "1"])
    if done.failure and "raise --terms" in done.failure:
        done = run([*command, str(max(listed, len(coefficients) + SPARE_TERMS))])
    order = f"order {len(coefficients)}"
    if done.failure:
        return f"{order} not settled: {done.failure}"
    recurrence = json.loads(done.output)["recurrence"]
    if recurrence["from"] is None and recurrence["fails_at"] is not None:
        return f"{order} refuted at n = {recurrence['fails_at']}"
    if not recurrence["proved"]:
        return f"{order} fits, but is not proved"
    return f"{order} proved for n >= {recurrence['from']} in {done.seconds:.1f} s"


def outcome(qipan: str, spelt: str, terms: list[str], coefficients: list[str] | None) -> str:
    command = [qipan, *shlex.split(spelt)]
    found = check_terms(command, terms)
    if coefficients and not found.startswith("DIFFERS"):
        found += f"; {check_recurrence(command, coefficients, len(terms))}"
    return found


def main(qipan: str, table: str, data: str, *wanted: str) -> None:
    sys.set_int_max_str_digits(0)
    entries = {entry["id"]: entry for entry in json.loads(Path(data).read_text())}
    rows = [line.split("\t") for line in Path(table).read_text().splitlines()]
    for row in rows:
        name, command = row[:2]
        if command == "-" or (wanted and name not in wanted):
            continue
        entry = entries[name]
        row[2:] = [outcome(qipan, command, entry["terms"], entry.get("listed_recurrence"))]
        print(name, row[2], flush=True)
        Path(table).write_text("".join("\t".join(row) + "\n" for row in rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
