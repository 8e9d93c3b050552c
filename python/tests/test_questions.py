import _thread
import json
import signal
import subprocess
import sys
import threading
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
import qipan
from scipy.sparse import csr_array


@pytest.mark.parametrize(
    "board",
    [
        ".#.\n...",
        [".#.", "..."],
        [list(".#."), list("...")],
        np.array([list(".#."), list("...")]),
        qipan.Board(np.array([[0, 1, 0], [0, 0, 0]]), open="0", wall="1"),
    ],
)
def test_every_form_of_board(board):
    answer = qipan.place("rook", board, forced=True)
    assert (answer.value, answer.cells, answer.unique) == (3, [(0, 0), (0, 2), (1, 1)], True)
    assert answer.proof["kind"] == "segments" and answer._repr_svg_().startswith("<svg")


def test_the_other_board_questions():
    assert qipan.place("knight", np.ones((3, 3), bool), weights=np.arange(9).reshape(3, 3)).verify()
    assert qipan.tile(["##\n#."], (2, 3)).complete
    assert (qipan.cover_lines((2, 5)).value, qipan.cover_dominoes((3, 3)).value) == (2, 5)
    assert qipan.exact_cover("A B\nB\nA").options == [0, 1] and qipan.count_exact_covers("A B\nA B\nA\nB") == 2


def test_graphs_keep_their_own_vertices():
    edges = [(1, "x"), (1, (2, 3)), ("1", "x")]
    assert set(qipan.graph("match", edges).pairs) == {(1, (2, 3)), ("1", "x")}
    assert qipan.graph("match", csr_array([[1, 1], [1, 0]])).pairs == [(0, 1), (1, 0)]
    assert qipan.graph("cover", nx.star_graph(4)).vertices == [("left", 0)]
    dag = nx.DiGraph([(1, 3), (2, 3), (3, 4), (3, 5)])
    dag.add_node(6)
    assert [qipan.graph(goal, dag).value for goal in ("paths", "chains", "antichain")] == [4, 3, 3]
    with pytest.raises(ValueError, match="not bipartite"):
        qipan.graph("independent", nx.cycle_graph(3))


def test_assignments_are_exact_and_labelled():
    big = 2**63 - 1
    answer = qipan.assign([[big, big - 1], [big - 1, big]], rows="ab", columns=[10, 20])
    assert (answer.value, answer.pairs, answer.verify()) == (2 * big - 2, [("a", 20), ("b", 10)], True)
    assert qipan.assign([[1, np.inf], [2, np.inf]]).status == "infeasible"
    with pytest.raises(ValueError, match="rounded"):
        qipan.assign([[2**53 + 1, np.inf]])


def test_counts():
    assert qipan.count_colourings((12, 12), run=3) == 67700979508820136911341156
    assert qipan.placements_by_size("king", (3, 3)) == [1, 9, 16, 8, 1]
    assert qipan.count_placements("queen", (8, 8), pieces=8, distinct=True) == 12
    tilings = qipan.Question.tilings("domino", (2, 3))
    assert len(tilings.solutions()) == 3 and tilings.sample(5, seed=1)[0] in tilings.solutions()
    found = qipan.Question.tilings("domino", "2xn").sequence(4, recurrence=True)
    assert (found.terms, found.recurrence["coefficients"]) == ({1: 1, 2: 2, 3: 3, 4: 5}, [1, 1])


def test_value_and_count_are_those_of_the_json():
    for question, value, count in [
        (qipan.Question.colourings((4, 4), tally="wazir: size - same", maximum=True), 48, 2),
        (qipan.Question.covers("queen", (4, 4), minimum=True), 2, 12),
        (qipan.Question.tilings("domino", (2, 3)), None, 3),
        (qipan.Question.place("rook", (2, 3)), 2, None),
    ]:
        answer = question.solve()
        fields = json.loads(answer.to_json())
        assert (answer.value, answer.count) == (value, count)
        assert (fields.get("value"), fields.get("count")) == (value, count and str(count))
        assert (f"value={value}" in repr(answer), f"count={count}" in repr(answer)) == (bool(value), bool(count))


def test_a_function_is_tabulated_once_and_its_errors_come_back():
    calls = []
    assert (
        qipan.count_colourings((4, 4), block=((2, 2), lambda rows: calls.append(rows) or len({*rows[0], *rows[1]}) > 1))
        == 23858
    )
    assert len(calls) == 16
    with pytest.raises(ZeroDivisionError):
        qipan.count_colourings((2, 2), cell=("king", lambda own, around: 1 / own))


def test_a_long_count_prints():
    count = qipan.count_colourings((200, 200))
    assert count == 2**40000 and len(str(count)) == len(f"{count}") == 12042
    assert str(count) in str(qipan.Question.colourings((200, 200)).solve())


def test_errors_are_ordinary_exceptions():
    with pytest.raises(ValueError, match="line 1, column 2"):
        qipan.place("rook", ".?")
    with pytest.raises(qipan.LimitError):
        qipan.count_colourings((200, 200), run=3)
    with pytest.raises(TimeoutError):
        qipan.count_placements("queen", (19, 19), pieces=19, time_limit=0.05)


@pytest.fixture
def heeding_ctrl_c():
    """A shell starts a background job with SIGINT ignored."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


def test_ctrl_c_interrupts_because_other_threads_run(heeding_ctrl_c):
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        qipan.count_placements("queen", (19, 19), pieces=19, time_limit=60)


def test_the_command_is_installed():
    assert (
        subprocess.check_output([Path(sys.executable).with_name("qipan"), "place", "queen", "8x8", "--value"]) == b"8\n"
    )
