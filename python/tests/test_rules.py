"""Functions that see direction and position, against the same rules as text."""

import pytest
import qipan
from qipan import Around, Block, Line, Question


def test_functions_agree_with_expressions():
    rises = Around([(-1, 1)], lambda view: view.column == 0 or view.x >= view.at(-1, 1))
    striped = Block(2, 2, lambda view: (view.at(0, 0) + view.at(1, 1) + view.row) % 3 != 0)
    thirds = Line("row,column", next=lambda s, view: (2 * s + view.x) % 3, end=lambda s, _: s != 1)
    for kind, function, text in [
        ("cell", rises, "wazir: column == 0 || x >= at(-1,1)"),
        ("block", striped, "2x2: (at(0,0) + at(1,1) + row) % 3 != 0"),
        ("line", thirds, "row,column: next (2*s + x) % 3; end s != 1"),
    ]:
        counts = [qipan.count_colourings((4, 5), colours=3, **{kind: rule}) for rule in (function, text)]
        assert 0 < counts[0] == counts[1] < 3**20


def test_a_tally_may_be_a_function():
    ones = Block(1, 1, lambda view: view.at(0, 0))
    assert qipan.count_colourings((3, 3), tally=ones, total=2) == 36
    assert Question.colourings((2, 2), tally=ones, by_size=True).solve().by_size == [1, 4, 6, 4, 1]
    # The chessboard's two colourings have the most unequal neighbours.
    assert qipan.count_colourings((4, 4), tally="wazir: size - same", maximum=True) == 2


def test_orders_triangles_and_growing_colours():
    assert qipan.count_colourings((3, 2), order="row: increasing") == 4
    assert qipan.count_colourings("triangle:3") == 2**6
    assert Question.colourings("1x2", colours="n+1").sequence(3).terms == {1: 4, 2: 9, 3: 16}


def test_a_function_is_proved_unless_it_reads_its_place_along_the_strip():
    even = Line("column", next=lambda s, view: s ^ view.x, end=lambda s, _: s == 0)
    assert Question.colourings("nx2", line=even).sequence(3, recurrence=True).recurrence["proved"]

    far = Block(1, 1, lambda view: view.row != 500 or view.at(0, 0) == 0)
    assert not Question.colourings("nx1", block=far).sequence(12, recurrence=True).recurrence["proved"]


def test_a_function_s_faults_reach_the_caller():
    with pytest.raises(ZeroDivisionError):
        qipan.count_colourings((2, 2), cell=Around([], lambda view: 1 // view.x))
    with pytest.raises(TypeError, match="int or a bool"):
        qipan.count_colourings((2, 2), cell=Around([], lambda view: None))
    with pytest.raises(ValueError, match="step"):
        qipan.count_colourings((2, 2), cell=Around([(0, 1)], lambda view: view.at(1, 0)))


def test_a_line_s_state_may_be_negative_only_if_it_says_so():
    def step(s, view):
        return s + 2 * view.x - 1

    def is_home(s, _):
        return s == 0

    assert qipan.count_colourings((1, 4), line=Line("row", step, is_home, signed=True)) == 6
    with pytest.raises(ValueError, match="return None .* signed=True"):
        qipan.count_colourings((1, 4), line=Line("row", step, is_home))

    never_behind = Line("row", lambda s, view: step(s, view) if s + view.x > 0 else None, is_home)
    assert qipan.count_colourings((1, 4), line=never_behind) == 2
