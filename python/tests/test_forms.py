"""Each form of input is taken for what it is, or refused."""

import io

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import qipan
from scipy import sparse

pytestmark = pytest.mark.filterwarnings("error::qipan.InputWarning")

EDGES = [("r1", "x"), ("r1", "y"), ("r2", "x")]
BITS = [[1, 0, 1], [0, 1, 0], [1, 1, 1]]
TRIPLES = [("Ann", "wash", 40), ("Ann", "cook", 10), ("Bo", "wash", 20), ("Bo", "cook", 50)]


@pytest.mark.parametrize(
    "graph",
    [
        {"r1": ["x", "y"], "r2": ["x"]},
        {"r1": {"x": 1, "y": 1}, "r2": {"x"}},
        {"r1": {"x": True, "y": True}, "r2": {"x": True, "y": False}},
        dict.fromkeys(EDGES, 1.5),
        pd.DataFrame(EDGES, columns=["robot", "job"]),
        np.array(EDGES),
        set(EDGES),
        iter(EDGES),
        (iter(edge) for edge in EDGES),
    ],
)
def test_graphs(graph):
    question = qipan.Question.graph("match", graph)
    for _ in range(2):
        assert sorted(question.solve().pairs) == [("r1", "y"), ("r2", "x")]


@pytest.mark.parametrize("layout", ["bsr", "coo", "csc", "csr", "dia", "dok", "lil"])
def test_the_padding_of_a_sparse_format_is_no_edge(layout):
    blocks = sparse.kron(sparse.eye(2), [[1, 1, 1], [1, 0, 0], [1, 0, 0]], "bsr")
    matrix = blocks if layout == "bsr" else sparse.coo_array(blocks.toarray()).asformat(layout)
    assert qipan.graph("match", matrix).value == 4
    assert qipan.assign(matrix, partial=True).value == 4


@pytest.mark.parametrize(
    "costs",
    [
        {"Ann": {"wash": 40, "cook": 10}, "Bo": {"cook": 50, "wash": 20}},
        {(row, column): cost for row, column, cost in TRIPLES},
        TRIPLES,
        iter(TRIPLES),
        pd.DataFrame(TRIPLES, columns=["worker", "task", "cost"]),
        pd.DataFrame([[40, 10], [20, 50]], index=["Ann", "Bo"], columns=["wash", "cook"]),
        pd.DataFrame({"name": ["Ann", "Bo"], "wash": [40, 20], "cook": [10, 50]}),
        pd.DataFrame({"name": ["Ann", "Bo"], "wash": [40, 20], "cook": [10, 50], "active": True}),
        pd.DataFrame(TRIPLES).set_index([0, 1]),
        pd.DataFrame(TRIPLES).set_index([0, 1])[2],
    ],
)
def test_labelled_costs(costs):
    question = qipan.Question.assign(costs)
    for _ in range(2):
        answer = question.solve()
        assert (answer.value, sorted(answer.pairs)) == (30, [("Ann", "cook"), ("Bo", "wash")])


def test_forbidden_pairs():
    assert qipan.assign(np.ma.array([[0, 5], [5, 0]], mask=np.eye(2))).value == 10
    assert qipan.assign([[-np.inf, 1], [2, 9]], maximize=True).value == 3
    assert qipan.assign([[np.nan, 5], [5, 0]], nan_forbids=True).value == 10
    with pytest.raises(ValueError, match="nan_forbids=True"):
        qipan.assign([[np.nan, 5], [5, 0]])


def test_unaligned_and_tiny_costs():
    costs = np.array([[4.0, 1, 3], [2, 0, 5], [3, 2, 2]])
    unaligned = np.frombuffer(b"\0" + costs.tobytes(), offset=1).reshape(3, 3)
    assert qipan.assign(unaligned).value == 5
    for given in [unaligned, costs * 1e-308, costs * 3e307]:
        assert costs[qipan.linear_sum_assignment(given)].sum() == 5


def test_boards(tmp_path):
    (path := tmp_path / "board.txt").write_text("..\n.#\n")
    for board in [path, iter(["..", ".#"]), pd.DataFrame([[".", "."], [".", "#"]])]:
        assert qipan.place("rook", board).value == 2
    assert qipan.cover_lines(qipan.Board([[0, 12], [0, 7]], open="0")).value == 1


def test_a_doubt_is_an_error_with_both_keywords():
    with pytest.raises(ValueError, match=r"(?s)row_labels=True.*column_labels=True"):
        qipan.assign(frame := pd.DataFrame({"id": [1, 2], "wash": [40, 20], "cook": [10, 50]}))
    assert qipan.assign(frame, row_labels=True).pairs == [(1, "cook"), (2, "wash")]
    assert qipan.assign(frame, column_labels=True).value == 12
    with pytest.raises(ValueError, match=r"bipartite=True.*undirected=True"):
        qipan.graph("match", path := [(1, 2), (2, 3), (3, 4), (4, 5)])
    assert [qipan.graph("match", path, **{kind: True}).value for kind in ("undirected", "bipartite")] == [2, 4]
    with pytest.raises(ValueError, match=r"pairs=True.*matrix=True"):
        qipan.assign(triples := [(1, 1, 12), (1, 2, 7), (2, 1, 8), (2, 2, 15)])
    assert qipan.assign(triples, pairs=True).value == 15
    with pytest.raises(ValueError, match="one side or two"):
        qipan.assign([("a", "b", 2), ("b", "c", 5)])


def test_a_frame_follows_the_rules_of_its_file():
    saved = pd.DataFrame([[12, 7], [8, 15]]).to_csv()
    assert qipan.assign(pd.read_csv(io.StringIO(saved))).value == 15
    long = pd.DataFrame(TRIPLES, columns=["worker", "task", "cost"])
    assert qipan.assign(long.pivot_table("cost", "worker", "task", "sum", margins=True), maximize=True).value == 90


@pytest.mark.parametrize("axis", [0, 1])
def test_totals_are_seen_in_a_large_frame(axis):
    costs = np.random.default_rng(0).integers(1, 99, (40, 50))
    frame = pd.DataFrame(costs).add_prefix("task ").rename(index="worker {}".format)
    frame.loc(axis=axis)["sum"] = frame.sum(axis=axis)
    with pytest.raises(ValueError, match=r"(?s)totals=True.*totals=False"):
        qipan.assign(frame, maximize=True)
    assert qipan.assign(frame, maximize=True, totals=True).value == qipan.assign(costs, maximize=True).value


@pytest.mark.parametrize("marks", [(0, 1), (1, 2), ("worker", "task"), None])
def test_networkx_costs(marks):
    graph = nx.Graph()
    graph.add_weighted_edges_from(TRIPLES)
    if marks:
        nx.set_node_attributes(graph, {node: marks[node.islower()] for node in graph}, "bipartite")
    for costs in [graph, graph.edges(data="weight"), graph.edges(data=True)]:
        assert qipan.assign(costs).value == 30
    assert qipan.graph("match", graph.edges(data="weight")).value == 2


def test_a_networkx_edge_with_no_number_weighs_one():
    assert qipan.assign(nx.complete_bipartite_graph(2, 3)).value == 2
    with pytest.raises(ValueError, match="weight="):
        qipan.assign(nx.Graph([("a", "x", {"cost": 5})]))
    with pytest.raises(ValueError, match="rows="):
        qipan.assign(nx.Graph([("a", "x"), ("b", "y")]))


@pytest.mark.parametrize(
    "problem",
    [
        BITS,
        np.array(BITS, bool),
        np.array(BITS, float),
        pd.DataFrame(BITS),
        sparse.csr_array(BITS),
        [{0, 2}, {1}, {0, 1, 2}],
        [[0, 2], [1], [0, 1, 2]],
        {"first": ["a b", "a:b"], "second": [("a", 1)], "third": ["a b", ("a", 1), "a:b"]},
    ],
)
def test_exact_covers(problem):
    assert sorted(qipan.Question.exact_cover(problem).solutions()) == [[0, 1], [2]]


@pytest.mark.parametrize(
    "call",
    [
        lambda: qipan.graph("match", {"r1": "xy"}),
        lambda: qipan.graph("match", np.eye(3)),
        lambda: qipan.graph("match", pd.DataFrame(np.eye(3))),
        lambda: qipan.graph("match", "edges.txt"),
        lambda: qipan.assign({"Ann": [1, 2]}),
        lambda: qipan.assign("costs.csv"),
        lambda: qipan.assign([[1j]]),
        lambda: qipan.place("rook", {(0, 0), (1, 1)}),
        lambda: qipan.place("rook", np.ma.array([[True]], mask=True)),
    ],
)
def test_any_other_form_is_a_type_error(call):
    with pytest.raises(TypeError):
        call()


def test_tiles_know_their_shapes():
    answer = qipan.tile("pentominoes", (3, 20), once=True)
    assert len(set(answer.shapes)) == 12
    assert [tile.shape for tile in answer.tiles] == answer.shapes


def test_a_reason_comes_with_its_cells_and_a_graph_with_its_names():
    assert qipan.tile("L3", ["..#..", "###..", "#####"]).shaded == [(0, 0), (0, 1)]
    assert qipan.place("wazir", qipan.Board([("a", "b"), ("b", "c")], grid="graph")).names == ["a", "b", "c"]


def shifts(mark, at):
    rows = [["Ana", "4", "1", "7"], ["Raj", "2", "6", "9"], ["Li", "8", "3", "5"]]
    rows[1][1 + at] = mark
    return "who,am,pm,night\n" + "\n".join(map(",".join, rows))


@pytest.mark.parametrize(("at", "total"), [(0, 15), (1, 8), (2, 8)])
@pytest.mark.parametrize("mark", ["x", " X", "inf"])
def test_a_mark_in_a_frame_forbids_as_in_the_file(tmp_path, mark, at, total):
    path = tmp_path / "shifts.csv"
    path.write_text(shifts(mark, at))
    indexed = pd.read_csv(path, index_col=0)
    for costs in [path, indexed, pd.read_csv(path), pd.read_csv(path, index_col=0, dtype=str)]:
        answer = qipan.assign(costs)
        assert (answer.value, [row for row, _ in answer.pairs]) == (total, ["Ana", "Raj", "Li"])
    assert qipan.assign(indexed.reset_index(drop=True), column_labels=True).value == total


@pytest.mark.parametrize("at", range(3))
def test_a_word_among_costs_is_never_silently_a_label(at):
    frame = pd.read_csv(io.StringIO(shifts("-", at)), index_col=0)
    with pytest.raises(ValueError, match='"-" is not a number'):
        qipan.assign(frame)
    with pytest.raises(ValueError, match='"-" is not a number'):
        qipan.assign(frame.reset_index(drop=True))


def test_two_columns_of_zeros_and_ones_are_doubted():
    ones = np.ones((3, 2), int)
    with pytest.raises(ValueError, match="csr_array"):
        qipan.graph("match", ones)
    assert qipan.graph("match", ones.tolist()).value == 1


def test_positions_from_scipy_are_graded_on_a_labelled_frame():
    frame = pd.read_csv(io.StringIO(shifts("6", 1)), index_col=0)
    question = qipan.Question.assign(frame)
    assert qipan.grade(question, qipan.linear_sum_assignment(frame.to_numpy())).verdict == "optimal"
    with pytest.raises(TypeError, match="1 is not a pair"):
        qipan.grade(question, [1, 0, 2])
