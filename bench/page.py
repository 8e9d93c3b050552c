"""Edits on the page, in headless Chromium."""

import subprocess

from harness import ROOT


def run() -> None:
    subprocess.run([ROOT / "web/build"], check=True)
    output = subprocess.check_output(["npx", "playwright", "test", "--config", "bench"], cwd=ROOT / "web", text=True)
    for line in output.splitlines():
        if "| " in line:
            print(line[line.index("| ") :])
