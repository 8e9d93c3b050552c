import numpy as np
import pytest
import qipan

STARS = ["AABB", "CCBB", "CCDD", "CDDD"]
ONE_EACH = "row,column,region: sum == 1"


@pytest.mark.parametrize(
    "regions", [STARS, "\n".join(STARS), np.array([[ord(symbol) for symbol in row] for row in STARS]), iter(STARS)]
)
def test_every_form_of_regions(regions):
    answer = qipan.place("king", (4, 4), regions=regions, each=ONE_EACH, unique=True)
    assert (answer.cells, answer.unique, answer.second) == ([(0, 1), (1, 3), (2, 0), (3, 2)], True, None)


def test_a_sudoku_from_an_array():
    givens = np.array([[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]])
    boxes = np.arange(4).reshape(2, 2).repeat(2, 0).repeat(2, 1)
    rules = {"colours": np.int64(4), "regions": boxes, "each": ["row,column,region: distinct == 4"]}
    answer = qipan.colour(qipan.Board(givens, open="0", fixed="1234"), **rules)
    assert (answer.colours, answer.unique) == ([[1, 2, 4, 3], [3, 4, 2, 1], [4, 3, 1, 2], [2, 1, 3, 4]], True)
    blank = qipan.colour((4, 4), **rules)
    assert blank.unique is False and blank.second != blank.colours
    assert qipan.count_colourings((4, 4), **rules) == 288


@pytest.mark.parametrize("shapes", ["domino:4,monomino:8", {"domino": 4, "monomino": 8}, {"bar:\n##": 4, "#": 8}])
def test_every_form_of_copies(shapes):
    assert qipan.count_tilings(shapes, (4, 4)) == 2593


def test_tiles_by_number():
    assert qipan.tile("I3,domino", (1, 7), fewest=True).value == 3
    assert qipan.tile({"O4": 2}, (3, 3), use_all=True).status == "infeasible"
    assert qipan.Question.tilings("domino,monomino", (1, 4), by_size=True).solve().by_size == [0, 0, 1, 3, 1]
    assert {tile.shape for tile in qipan.tile({"I4": 2, "O4": 2}, (4, 4)).second} == {"I4", "O4"}


def test_covers_and_classes():
    answer = qipan.cover("king", (6, 6))
    assert answer.value == 4 and answer.verify()
    assert qipan.count_covers("queen", (4, 4), minimum=True) == 12
    assert list(qipan.Question.covers("wazir", "1xn").sequence(5).terms.values()) == [1, 3, 5, 9, 17]
    assert qipan.count_colourings((3, 3), distinct=True) == 102


def test_bad_puzzles():
    with pytest.raises(ValueError, match="regions: line 1, column 5: this row has 4 cells, but the board is 5x5"):
        qipan.place("king", (5, 5), regions=STARS, each=ONE_EACH)
    with pytest.raises(TypeError, match="number of copies"):
        qipan.tile({"I4": "two"}, (4, 4))
    with pytest.raises(TypeError, match="expected a boolean"):
        qipan.place("king", (4, 4), unique="yes")


def test_totals_rule_tiles():
    assert qipan.tile("domino", (4, 4), each="row: sum <= 1").value == 2
    assert qipan.count_tilings("domino:1", (2, 3), use_all=True, each="row: sum == 1") == 3


def test_a_best_colouring_and_what_all_the_best_share():
    answer = qipan.colour((1, 3), tally="1x1: sum * (column - 1)", maximum=True, forced=True)
    assert (answer.value, answer.forced, answer.unique) == (1, [[0, None, 1]], False)


def test_a_seed_picks_a_latin_square():
    def square(seed):
        return qipan.colour((6, 6), colours=6, each="row,column: distinct == colours", seed=seed).colours

    assert square(1) == square(1) != square(2)
