"""Contest solutions with one classic mistake each, for `qipan stress` to find."""

import re
import sys

mistake, words = sys.argv[1], sys.stdin.read().split()
holders = {}


def rooks(grid):
    def segment(line, at):
        return len(re.findall("[#G]" if mistake == "holes-are-walls" else "#", line[:at]))

    edges = {}
    for r, row in enumerate(grid):
        for c, column in enumerate(map("".join, zip(*grid, strict=True))):
            if row[c] == ".":
                edges.setdefault((r, segment(row, c)), []).append((c, segment(column, r)))

    def augment(left, seen):
        for right in edges.get(left, []):
            if right not in seen and not seen.add(right) and (right not in holders or augment(holders[right], seen)):
                holders[right] = left
                return True
        return False

    if mistake != "no-reset":
        holders.clear()
    return sum(augment(left, set()) for left in edges)


def colourings(grid, run, at):
    """Looks for runs all over the grid, where cells not yet filled hold 0."""
    rows, columns = len(grid), len(grid[0])
    if at == rows * columns:
        return 1
    total = 0
    for colour in (1, 0):
        grid[at // columns][at % columns] = colour
        starts = [
            (r, c, way)
            for r in range(rows - run + 1)
            for c in range(columns)
            for way in (1, -1)
            if 0 <= c + way * (run - 1) < columns
        ]
        if all(len({grid[r + i][c + way * i] for i in range(run)}) > 1 for r, c, way in starts):
            total += colourings(grid, run, at + 1)
    return total


while words:
    rows, columns = int(words.pop(0)), int(words.pop(0))
    if mistake == "reads-unfilled":
        print(colourings([[0] * columns for _ in range(rows)], int(words.pop(0)), 0))
    else:
        print(rooks([words.pop(0) for _ in range(rows)]))
