"""Matching in random graphs with a million edges, against LEMON and Boost, solve against solve."""

from __future__ import annotations

import subprocess
from functools import partial
from pathlib import Path

import numpy as np
from harness import DATA, ROOT, Result, command, compare

EDGES = 1_000_000
PEERS = DATA / "matching"
PATIENCE = 10


def by_peer(name: str, vertices: int, path: Path) -> Result:
    with path.open() as edges:
        try:
            size, seconds = subprocess.check_output([PEERS, name, str(vertices)], stdin=edges, timeout=PATIENCE).split()
        except subprocess.TimeoutExpired:
            return Result(None, PATIENCE, False)
    return Result(int(size), float(seconds))


def run() -> None:
    source = ROOT / "bench/yardsticks/matching.cpp"
    subprocess.run(["g++", "-O3", "-march=native", "-DNDEBUG", "-std=c++17", source, "-o", PEERS], check=True)
    for vertices in (100_000, 400_000, 700_000):
        ends = np.unique(np.sort(np.random.default_rng(5).integers(0, vertices, (EDGES, 2))), axis=0)
        ends = np.random.default_rng(6).permutation(ends[ends[:, 0] < ends[:, 1]])
        np.savetxt(path := DATA / "undirected", ends, "%d")
        own = command("graph", "match", path, "--undirected", solve_only=True)
        peers = {name: partial(by_peer, name.lower(), vertices, path) for name in ("LEMON", "Boost")}
        compare(f"any graph, {vertices:,} vertices, 1M edges (solve only)", own, {**peers})
