import networkx as nx
import pytest
import qipan
from qipan import Board, Question


def test_a_board_names_its_grid():
    assert qipan.count_tilings("tetrahexes", Board("4x7", grid="hex"), once=True) == 18
    assert qipan.count_tilings("soma", (3, 3, 3), once=True, distinct=True) == 240
    assert qipan.count_tilings("#.|#.\n##|..", "2x2x2", mirror=True) == 12


def test_a_function_sees_the_grids_own_neighbours():
    differs = ("wazir", lambda own, around: own not in around)
    assert qipan.count_colourings(Board("triangle:2", grid="triangle"), colours=3, cell=differs) == 24


def test_a_graph_is_a_board():
    petersen = Board(nx.petersen_graph(), grid="graph")
    assert qipan.count_tilings("domino", petersen) == 6
    assert qipan.count_trees(petersen) == 2000
    weights = [[vertex] for vertex in range(3)]
    assert Question.place("wazir", Board(nx.path_graph(3), grid="graph"), weights=weights).solve().value == 2
    with pytest.raises(ValueError, match="no symbols"):
        qipan.count_trees(Board(nx.path_graph(3), grid="graph", wall="#"))


def test_distinct_may_name_its_moves():
    beads = Board("1x12", wrap="cylinder")
    assert qipan.count_colourings(beads, distinct="shifts") == 352
    assert qipan.count_colourings(beads, distinct="shifts,mirrors") == 224
