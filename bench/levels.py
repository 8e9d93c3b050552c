"""Dense assignment at each SIMD level that this machine has, against the highest."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

import numpy as np
from harness import DATA, ROOT, command, report
from weights import dense_cases

# From the highest down: a name, the processor's flag, and the name under which a build turns it off.
LEVELS = [("AVX-512", "avx512_vbmi2", "avx512"), ("AVX2", "avx2", "avx2"), ("SSE4.2", "sse4_2", "sse4_2")]


def built_without(levels: list[str]) -> Path:
    folder = ROOT / f"target/without-{levels[-1]}"
    flags = " ".join(f"--cfg disable_dispatch_{level}" for level in levels)
    line = ["cargo", "build", "--release", "--quiet", "--target-dir", str(folder)]
    subprocess.run(line, cwd=ROOT, env={**os.environ, "RUSTFLAGS": flags}, check=True)
    return folder / "release/qipan"


def run() -> None:
    flags = Path("/proc/cpuinfo").read_text().split()
    present = [level for level in LEVELS if level[1] in flags]
    lower = {
        present[place][0]: built_without([level[2] for level in present[:place]]) for place in range(1, len(present))
    }
    for work, costs, _ in list(dense_cases())[:3] if lower else []:
        np.save(path := DATA / "costs.npy", costs)
        others = {name: command("assign", path, program=program) for name, program in lower.items()}
        report(f"{present[0][0]}: {work}", command("assign", path), others)
