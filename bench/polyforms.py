"""Solid pentominoes and hexiamonds, against the exact cover peers."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import permutations, product

from harness import command, compare
from searches import Problem

Point = tuple[int, int, int]
Shape = frozenset[Point]
Signs = Iterable[tuple[int, ...]]
AXES = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]


def moved(point: Point, by: Point, sign: int = 1) -> Point:
    return point[0] + sign * by[0], point[1] + sign * by[1], point[2] + sign * by[2]


def ways(shape: Shape, signs: Signs) -> frozenset[Shape]:
    """Under every order of the axes with each of these signs, from the least cell."""
    images = (
        [(sign[0] * point[a], sign[1] * point[b], sign[2] * point[c]) for point in shape]
        for (a, b, c), sign in product(permutations(range(3)), signs)
    )
    return frozenset(frozenset(moved(point, min(image), -1) for point in image) for image in images)


def grown(size: int, signs: Signs, is_allowed: Callable[[Shape], bool]) -> set[frozenset[Shape]]:
    shapes = {ways(frozenset([(0, 0, 0)]), signs)}
    for cells in range(2, size + 1):
        larger = (
            shape | {moved(point, axis, sign)}
            for shape in (next(iter(own)) for own in shapes)
            for point, axis, sign in product(shape, AXES, (1, -1))
        )
        shapes = {ways(shape, signs) for shape in larger if len(shape) == cells and is_allowed(shape)}
    return shapes


def problem(shapes: set[frozenset[Shape]], cells: list[Point]) -> Problem:
    item = {cell: len(shapes) + number for number, cell in enumerate(cells)}
    options = []
    for number, own in enumerate(sorted(sorted(map(sorted, own)) for own in shapes)):
        laid = ([moved(anchor, step) for step in way] for way, anchor in product(own, cells))
        options += [[number, *(item[cell] for cell in tile)] for tile in laid if all(cell in item for cell in tile)]
    return Problem(len(shapes) + len(cells), 0, options)


def solid_pentominoes(layers: int, rows: int, columns: int) -> Problem:
    def is_flat(shape: Shape) -> bool:
        return any(len({point[axis] for point in shape}) == 1 for axis in range(3))

    shapes = grown(5, list(product((1, -1), repeat=3)), is_flat)
    return problem(shapes, list(product(range(layers), range(rows), range(columns))))


def hexiamonds(side: int) -> Problem:
    """A triangle is a point whose coordinates add up to 0 or 1."""
    shapes = grown(6, [(1, 1, 1), (-1, -1, -1)], lambda shape: len({sum(point) for point in shape}) <= 2)
    return problem(shapes, [(x, y, kind - x - y) for x, y, kind in product(range(side), range(side), (0, 1))])


def run() -> None:
    for name, own, arguments in [
        ("hexiamonds, 6x6", hexiamonds(6), ["hexiamonds", "6x6", "--grid", "triangle"]),
        ("pentominoes, 2x3x10", solid_pentominoes(10, 3, 2), ["pentominoes", "2x3x10"]),
        ("pentominoes, 2x5x6", solid_pentominoes(6, 5, 2), ["pentominoes", "2x5x6"]),
    ]:
        peers = own.peers()
        tilings = ["count", "tilings", *arguments, "--once"]
        compare(f"{name}, with symmetry", command(*tilings), peers)
        compare(f"{name}, without", command(*tilings, "--no-symmetry"), peers)
