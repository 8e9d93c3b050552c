"""Questions that a student or a puzzler would think easy: each at its usual size, and at ten times that."""

from __future__ import annotations

from collections.abc import Callable

import inputs

# The usual size, and the command's arguments for a size.
Question = tuple[int, Callable[[int], str]]

QUESTIONS: dict[str, Question] = {
    "queens round one hole": (8, lambda n: f"place queen {inputs.less_cell(n, 0, 1)}"),
    "queens on a torus": (7, lambda n: f"place queen {n + 1 - n % 2}x{n + 1 - n % 2} --wrap torus"),
    "kings": (8, lambda n: f"place king {n}x{n}"),
    "kings on a frame": (9, lambda n: f"place king {inputs.frame(n)}"),
    "knights on an odd torus": (9, lambda n: f"place knight {n + 1 - n % 2}x{n + 1 - n % 2} --wrap torus"),
    "bishops on a diamond": (10, lambda n: f"place bishop {inputs.aztec(n)}"),
    "amazons": (10, lambda n: f"place queen+knight {n}x{n}"),
    "rooks on a times table": (20, lambda n: f"place rook {n}x{n} --weights {inputs.matrix('table', n)}"),
    "dominoes, mutilated": (8, lambda n: f"tile domino {inputs.mutilated(n)}"),
    "dominoes, signed weights": (30, lambda n: f"tile domino {n}x{n} --weights {inputs.matrix('signed', n)}"),
    "straight trominoes less a cell": (8, lambda n: f"tile I3 {inputs.less_cell(n, 2, 2)}"),
    "L trominoes on a frame": (9, lambda n: f"tile L3 {inputs.frame(n)}"),
    "straight tetrominoes": (10, lambda n: f"tile I4 {n + 2 - n % 4}x{n + 2 - n % 4}"),
    "L tetrominoes": (8, lambda n: f"tile L4 {n}x{n}"),
    "2x2 squares on an odd board": (9, lambda n: f"tile O4 {n + 1 - n % 2}x{n + 1 - n % 2}"),
    "Y pentominoes": (10, lambda n: f"tile Y5 {n}x{n}"),
    "any pentominoes": (10, lambda n: f"tile pentominoes {n}x{n}"),
    "covering kings": (8, lambda n: f"cover king {n}x{n}"),
    "covering rooks": (8, lambda n: f"cover rook {n}x{n}"),
    "covering bishops": (8, lambda n: f"cover bishop {n}x{n}"),
    "covering dominoes": (9, lambda n: f"cover dominoes {inputs.frame(n)}"),
    "covering lines": (20, lambda n: f"cover lines {inputs.staircase(n)}"),
    "a Latin square": (5, lambda n: f"colour {n}x{n} --colours {n} --each 'row,column: distinct == size'"),
    "a king's map": (8, lambda n: f"colour {n}x{n} --colours 4 --run 2@all"),
    "rooks on a staircase": (8, lambda n: f"count placements rook {inputs.staircase(n)}"),
    "permutations that move little": (10, lambda n: f"count placements rook {inputs.band(n)} --pieces {n}"),
    "rooks up to symmetry": (8, lambda n: f"count placements rook {n}x{n} --pieces {n} --distinct"),
    "bishops on an oblong": (6, lambda n: f"count placements bishop {n}x{n + 2}"),
    "three queens": (8, lambda n: f"count placements queen {n}x{n} --pieces 3"),
    "three kings on a torus": (8, lambda n: f"count placements king {n}x{n} --pieces 3 --wrap torus"),
    "two knights up to symmetry": (8, lambda n: f"count placements knight {n}x{n} --pieces 2 --distinct"),
    "domino tilings of a diamond": (5, lambda n: f"count tilings domino {inputs.aztec(n)}"),
    "tilings by straight tetrominoes": (8, lambda n: f"count tilings I4 8x{n}"),
    "tilings by squares": (8, lambda n: f"count tilings {inputs.squares(range(1, 9))} 8x{n}"),
    "coin flips with no long run": (10, lambda n: f"count colourings 1x{10 * n} --run {n}@row"),
    "no two 1s side by side": (6, lambda n: f"count colourings {n}x{n} --avoid 11@row"),
    "two 1s in each line": (5, lambda n: f"count colourings {n}x{n} --each 'row,column: sum == 2'"),
    "a sequence of two queens": (8, lambda n: f"sequence placements queen nxn --pieces 2 --terms {n}"),
    "some domino tilings": (8, lambda n: f"list tilings domino {n}x{n} --limit 10"),
    "some pairs of knights": (8, lambda n: f"list placements knight {n}x{n} --pieces 2 --limit 10"),
    "random rooks": (8, lambda n: f"sample placements rook {n}x{n} --pieces {n}"),
    "three random queens": (8, lambda n: f"sample placements queen {n}x{n} --pieces 3"),
    "a random domino tiling": (8, lambda n: f"sample tilings domino {inputs.less_dominoes(n)}"),
    "pairings": (10, lambda n: f"exact-cover {inputs.pairs(n)}"),
    "chains of divisors": (1000, lambda n: f"graph chains {inputs.divisors(n)}"),
    "an antichain of a grid": (30, lambda n: f"graph antichain {inputs.grid_arcs(n)}"),
    "assignment on a times table": (100, lambda n: f"assign {inputs.matrix('table', n)} --maximize"),
}
