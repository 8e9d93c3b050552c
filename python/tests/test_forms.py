"""Each form of input is taken for what it is, or refused."""

import io

import numpy as np
import pandas as pd
import pytest
import qipan
from scipy import sparse

pytestmark = pytest.mark.filterwarnings("error::qipan.InputWarning")

EDGES = [("r1", "x"), ("r1", "y"), ("r2", "x")]
TRIPLES = [("Ann", "wash", 40), ("Ann", "cook", 10), ("Bo", "wash", 20), ("Bo", "cook", 50)]


@pytest.mark.parametrize(
    "graph",
    [
        {"r1": ["x", "y"], "r2": ["x"]},
        {"r1": {"x": 1, "y": 1}, "r2": {"x"}},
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


def test_a_doubt_is_a_warning_with_both_keywords():
    with pytest.warns(qipan.InputWarning, match="row_labels=True.*column_labels=True"):
        qipan.assign(frame := pd.DataFrame({"id": [1, 2], "wash": [40, 20], "cook": [10, 50]}))
    assert qipan.assign(frame, row_labels=True).value == 30
    with pytest.warns(qipan.InputWarning, match="undirected=True.*bipartite=True"):
        assert qipan.graph("match", path := list(zip("abcd", "bcde", strict=True))).value == 4
    assert qipan.graph("match", path, undirected=True).value == 2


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


@pytest.mark.parametrize(("at", "heading"), [(0, "am"), (1, "pm"), (2, "night")])
def test_a_word_among_costs_is_never_silently_a_label(at, heading):
    frame = pd.read_csv(io.StringIO(shifts("-", at)), index_col=0)
    with pytest.raises(ValueError, match=f"'-' in the column '{heading}' is not a cost"):
        qipan.assign(frame)
    with pytest.raises((ValueError, qipan.InputWarning), match=f"'{heading}'"):
        qipan.assign(frame.reset_index(drop=True))


def test_two_columns_of_zeros_and_ones_are_doubted():
    ones = np.ones((3, 2), int)
    with pytest.warns(qipan.InputWarning, match="csr_array"):
        assert qipan.graph("match", ones).value == 1
    assert qipan.graph("match", ones.tolist()).value == 1


def test_positions_from_scipy_are_graded_on_a_labelled_frame():
    frame = pd.read_csv(io.StringIO(shifts("6", 1)), index_col=0)
    question = qipan.Question.assign(frame)
    assert qipan.grade(question, qipan.linear_sum_assignment(frame.to_numpy())).verdict == "optimal"
    with pytest.raises(TypeError, match="1 is not a pair"):
        qipan.grade(question, [1, 0, 2])
