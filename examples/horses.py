"""A wrong solution to horses.toml: it puts horses on every free cell of the better chessboard colour."""

import sys

numbers = map(int, sys.stdin.read().split())
for case in range(1, next(numbers) + 1):
    rows, columns, listed = next(numbers), next(numbers), next(numbers)
    ponds = {(next(numbers), next(numbers)) for _ in range(listed)}
    free = [(r, c) for r in range(1, rows + 1) for c in range(1, columns + 1) if (r, c) not in ponds]
    print(f"Field {case}: {max(sum((r + c) % 2 == colour for r, c in free) for colour in (0, 1))}")
