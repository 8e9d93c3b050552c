"""Timing qipan and its peers, each in a process of its own with a time and memory cap."""

from __future__ import annotations

import multiprocessing
import resource
import shlex
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parent.parent
QIPAN = ROOT / "target/release/qipan"
YARDSTICKS = ROOT / "target/yardsticks/release/examples"
DATA = ROOT / "target/bench-data"
MEMORY_CAP = 12 << 30
PEER_CAP = 40.0
# Runs repeat until they have taken this long in all, and the best counts.
REPEAT_SECONDS = 1.0
TURNS = 3

T = TypeVar("T")


@dataclass
class Result:
    value: int | None
    seconds: float
    proved: bool = True


Peer = Callable[[], Result]


def timed(call: Callable[[], T], value: Callable[[T], int]) -> Result:
    """Times the call alone, not the reading of its result."""
    started = time.perf_counter()
    outcome = call()
    seconds = time.perf_counter() - started
    return Result(int(value(outcome)), seconds)


def best_of(run: Peer, budget: float = REPEAT_SECONDS) -> Result:
    started, results = time.perf_counter(), [run()]
    while time.perf_counter() - started < budget and len(results) < 10:
        results.append(run())
    return min(results, key=lambda result: result.seconds)


def command(*arguments: object, solve_only: bool = False, program: Path = QIPAN) -> Result:
    """The whole qipan command, or with `solve_only` the time that it reports for solving."""

    def run() -> Result:
        started = time.perf_counter()
        line = [str(program), *map(str, arguments), "--value", "--stats", "--memory", "8GiB"]
        done = subprocess.run(line, capture_output=True, text=True, timeout=300, check=False)
        seconds = time.perf_counter() - started
        if done.returncode not in (0, 3) or not done.stdout:
            raise RuntimeError(done.stderr)
        if solve_only:
            seconds = int(done.stderr.split()[-1]) / 1e6
        return Result(int(done.stdout), seconds, done.returncode == 0)

    return best_of(run)


def yardstick(name: str, *arguments: object) -> Result:
    line = [str(YARDSTICKS / name), *map(str, arguments)]
    return timed(lambda: subprocess.check_output(line, timeout=300), int)


def capped(peer: Peer, seconds: float) -> Result:
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def child() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        sender.send(best_of(peer))

    process = context.Process(target=child)
    process.start()
    sender.close()
    try:
        result: Result = receiver.recv() if receiver.poll(seconds) else Result(None, seconds, False)
    finally:
        process.kill()
        process.join()
    return result


def show(result: Result) -> str:
    if result.value is None:
        return f"over {result.seconds:.0f} s"
    text = f"{result.seconds * 1000:.3g} ms" if result.seconds < 0.9995 else f"{result.seconds:.3g} s"
    return text if result.proved else f"{result.value} unproved in {text}"


def compare_in_turns(work: str, own: Peer, peers: dict[str, Peer]) -> None:
    """For close contests. The sides take turns, so that a slow spell of the machine cannot fall on one alone."""
    best, *others = _best_in_turns([own, *(partial(capped, peer, PEER_CAP) for peer in peers.values())])
    report(work, best, dict(zip(peers, others, strict=True)))


def compare_command(work: str, arguments: list[object], peers: dict[str, Peer], solve_only: bool = False) -> None:
    """As `compare_in_turns` for a command, which also takes a turn on one thread."""
    own = [partial(command, *arguments, *more, solve_only=solve_only) for more in ([], ["--threads", 1])]
    sides = [*own, *(partial(capped, peer, PEER_CAP) for peer in peers.values())]
    best, on_one_thread, *others = _best_in_turns(sides)
    report(work, best, dict(zip(peers, others, strict=True)), on_one_thread)


def _best_in_turns(sides: Sequence[Peer]) -> list[Result]:
    turns = [[side() for side in sides] for _ in range(TURNS)]
    return [min(side, key=lambda result: result.seconds) for side in zip(*turns, strict=True)]


def compare(work: str, own: Result, peers: dict[str, Peer], cap: float = PEER_CAP) -> None:
    report(work, own, {name: capped(peer, cap) for name, peer in peers.items()})


def report(work: str, own: Result, results: dict[str, Result], on_one_thread: Result | None = None) -> None:
    """Prints one row of a table, and fails if a proved answer is contradicted."""
    found = [result for result in [own, on_one_thread or own, *results.values()] if result.value is not None]
    for proved in filter(lambda result: result.proved, found):
        if any(
            other.value != proved.value and (other.proved or (other.value or 0) > (proved.value or 0))
            for other in found
        ):
            raise AssertionError(f"{work}: the answers differ: {own}, {results}")
    fastest = min(results.values(), key=lambda result: result.seconds)
    ratio = f"{'over ' if fastest.value is None else ''}{fastest.seconds / own.seconds:.1f}×"
    if not own.proved:
        ratio = f"{own.value} against {max(result.value or 0 for result in results.values())}"
    if on_one_thread:
        ratio += f"; one thread {fastest.seconds / on_one_thread.seconds:.1f}×"
    others = "; ".join(f"{name} {show(result)}" for name, result in results.items())
    print(f"| {work} | {show(own)} | {others} | {ratio} |", flush=True)


@dataclass
class Run:
    """One command, however it ended."""

    seconds: float
    peak_bytes: int
    status: int
    output: str
    error: str

    def __str__(self) -> str:
        if self.status == 0:
            return show(Result(0, self.seconds))
        return "unproved" if self.output else "stalls" if "stopped" in self.error else "refused"


def observed(arguments: str, seconds: float, memory: str = "1GiB") -> Run:
    """Runs the command once, within a memory budget and a time limit."""
    peak = DATA / "peak.txt"
    line = ["time", "-qf", "%M", "-o", str(peak), str(QIPAN), *shlex.split(arguments)]
    line += ["--memory", memory, "--time-limit", str(seconds)]
    started = time.perf_counter()
    done = subprocess.run(line, capture_output=True, text=True, timeout=seconds + 60, check=False)
    if done.returncode not in (0, 3):
        raise RuntimeError(f"{arguments}: {done.stderr}")
    return Run(time.perf_counter() - started, 1024 * int(peak.read_text()), done.returncode, done.stdout, done.stderr)
