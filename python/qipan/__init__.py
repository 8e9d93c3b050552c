"""Exact answers to board problems, with proofs.

>>> import qipan
>>> qipan.place("rook", ".#.").value
2
>>> qipan.count_colourings((3, 3), run=3)
288
"""

from ._answer import Answer, Count
from ._inputs import Board
from ._native import LimitError
from ._question import Question, merge
from ._reading import InputWarning
from ._scipy import linear_sum_assignment, maximum_bipartite_matching
from ._shortcuts import (
    assign,
    colour,
    count_colourings,
    count_covers,
    count_exact_covers,
    count_placements,
    count_tilings,
    cover,
    cover_dominoes,
    cover_lines,
    exact_cover,
    graph,
    place,
    placements_by_size,
    tile,
)

color = colour
count_colorings = count_colourings

__all__ = [
    "Answer",
    "Board",
    "Count",
    "InputWarning",
    "LimitError",
    "Question",
    "assign",
    "color",
    "colour",
    "count_colorings",
    "count_colourings",
    "count_covers",
    "count_exact_covers",
    "count_placements",
    "count_tilings",
    "cover",
    "cover_dominoes",
    "cover_lines",
    "exact_cover",
    "graph",
    "linear_sum_assignment",
    "maximum_bipartite_matching",
    "merge",
    "place",
    "placements_by_size",
    "tile",
]
