"""Paths, loops, trees and connected colours."""

import pickle

import networkx as nx
import pytest
import qipan


def test_counts_agree_with_networkx():
    grid = nx.grid_2d_graph(3, 4)
    grid.remove_node((1, 1))
    board = ["....", ".#..", "...."]
    assert qipan.count_paths(board, ends=((0, 0), (-1, -1))) == len(list(nx.all_simple_paths(grid, (0, 0), (2, 3))))
    assert qipan.count_loops(board) == len(list(nx.simple_cycles(grid)))
    assert qipan.count_trees(board) == len(list(nx.SpanningTreeIterator(grid)))


def test_ends_count_as_indices_do_and_text_as_the_command_does():
    answer = qipan.path((2, 3), ends=[((1, 0), (0, 0)), "1,3:-1,-1"], minimum=True)
    assert answer.paths == [[(1, 0), (0, 0)], [(0, 2), (1, 2)]]
    assert qipan.path((1, 3), ends=[[0, 0], [0, 2]]).paths == [[(0, 0), (0, 1), (0, 2)]]
    with pytest.raises(TypeError, match="two cells"):
        qipan.path((2, 2), ends=(0, 1))


def test_a_loop_has_its_cells_a_second_and_a_grade():
    question = qipan.Question.loop((3, 3), unique=True)
    answer = pickle.loads(pickle.dumps(question.solve()))
    assert (answer.value, answer.unique, answer.verify()) == (8, False, True)
    assert [len(cells) for cells in answer.paths + answer.second] == [8, 8]
    assert "<svg" in answer.svg()
    assert question.grade([[(0, 0), (0, 1), (1, 1), (1, 0)]]).value == 4


def test_weights_samples_and_sequences():
    assert qipan.path((1, 4), weights=[[5, -9, 2.5, 1]]).value == 3.5
    assert len(qipan.Question.trees((2, 3)).sample(1, seed=1)[0]) == 5
    ladders = qipan.Question.paths("nx2", ends=((0, 0), (-1, -1))).sequence(5, recurrence=True)
    assert list(ladders.terms.values()) == [1, 2, 4, 8, 16]


def test_connected_takes_a_colour_or_its_spelling():
    assert qipan.count_colourings((4, 4), connected=1) == 11507
    assert qipan.count_colourings((2, 2), connected="king: 0,1") == 16
    assert qipan.cover("king", (1, 7), connected=[1]).value == 5
