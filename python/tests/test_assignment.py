import pickle

import lap
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import qipan
from scipy import optimize, sparse
from scipy.sparse import csgraph

WISHES = {"Ann": {"art": 1, "chess": 3}, "Bo": {"art": 1, "chess": 9}, "Cy": {"art": 2, "chess": 5}}
TRIPLES = [(who, what, cost) for who, row in WISHES.items() for what, cost in row.items()]


def weighted(kind):
    graph = kind()
    if not graph.is_directed():
        graph.add_nodes_from(["art", "chess"], bipartite=1)
        graph.add_nodes_from(WISHES, bipartite=0)
    graph.add_weighted_edges_from(TRIPLES)
    return graph


@pytest.mark.parametrize("costs", [WISHES, weighted(nx.Graph), weighted(nx.DiGraph), pd.DataFrame(TRIPLES)])
@pytest.mark.parametrize("seats", [[2, 1], {"chess": 1, "art": 2}, pd.Series({"chess": 1, "art": 2})])
def test_labelled_costs_with_capacities(costs, seats):
    answer = qipan.assign(costs, column_capacity=seats)
    assert answer.pairs == [("Ann", "chess"), ("Bo", "art"), ("Cy", "art")] and answer.verify()


def test_the_best_in_order_and_a_limit():
    assert qipan.Question.assign(WISHES).solutions(2) == [
        [("Ann", "chess"), ("Bo", "art")],
        [("Ann", "chess"), ("Cy", "art")],
    ]
    assert qipan.assign([[1, np.nan], [2, 9]], cost_limit=np.float32(2.5), nan_forbids=True).pairs == [(0, 0)]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"row_capacity": -1}, "whole number from 0, not -1"),
        ({"row_capacity": [1, 1]}, "3 rows, but the capacities 2"),
        ({"column_capacity": {"art": 1}}, "nothing for 'chess'"),
        ({"cost_limit": np.nan}, "finite number"),
    ],
)
def test_bad_keywords(keywords, message):
    with pytest.raises(ValueError, match=message):
        qipan.assign(WISHES, **keywords)


def test_any_graph():
    for seed in range(30):
        graph = nx.gnm_random_graph(40, 50, seed)
        answer = qipan.graph("match", graph)
        assert nx.is_matching(graph, set(answer.pairs)) and answer.verify()
        assert answer.value == len(nx.max_weight_matching(graph))
    with pytest.raises(ValueError, match="odd cycle"):
        qipan.graph("cover", nx.cycle_graph(5))


@pytest.mark.parametrize("limit", [np.inf, 0.2, -1.0])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_lapjv_against_the_original(limit, dtype):
    random = np.random.default_rng(0)
    for shape in random.integers(1, 30, (60, 2)):
        costs = random.random(shape).astype(dtype).T
        own = qipan.lapjv(costs, extend_cost=True, cost_limit=limit)
        theirs = lap.lapjv(costs, extend_cost=True, cost_limit=limit)
        assert own[0] == pytest.approx(theirs[0])
        assert all(a.dtype == b.dtype and (a == b).all() for a, b in zip(own[1:], theirs[1:], strict=True))
    assert len(qipan.lapjv(np.eye(2, dtype=int), return_cost=False)) == 2
    with pytest.raises(ValueError, match="extend_cost"):
        qipan.lapjv(np.ones((2, 3)))


@pytest.mark.parametrize("maximize", [False, True])
def test_sparse_matching_against_the_original(maximize):
    random = np.random.default_rng(0)
    failures = 0
    for shape in random.integers(1, 25, (150, 2)):
        costs = sparse.coo_array(random.uniform(-1, 5, shape) * (random.random(shape) < 0.2))
        try:
            expected = csgraph.min_weight_full_bipartite_matching(costs, maximize)
        except ValueError:
            failures += 1
            with pytest.raises(ValueError, match="no full matching exists"):
                qipan.min_weight_full_bipartite_matching(costs, maximize)
        else:
            assert np.array_equal(qipan.min_weight_full_bipartite_matching(costs, maximize), expected)
    assert 10 < failures < 140


@pytest.mark.parametrize("shape", [(3, 5), (5, 3), (400, 400)])
@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.int32, bool])
def test_a_constant_matrix_gives_the_identity(shape, dtype):
    costs = np.ones(shape, dtype)
    assert np.array_equal(qipan.linear_sum_assignment(costs), optimize.linear_sum_assignment(costs))


def test_guessed_sides_are_doubted():
    graph = nx.Graph()
    graph.add_weighted_edges_from(TRIPLES)
    with pytest.raises(ValueError, match="list them, as in rows="):
        qipan.assign(graph, column_capacity=2)
    assert qipan.assign(graph, rows=WISHES, column_capacity=2).value == 6


def test_other_libraries_results_can_be_graded():
    path = nx.path_graph(4)
    assert qipan.Question.graph("match", path).grade([(1, 0), (3, 2)]).verdict == "optimal"
    costs = [[1, 5], [5, 1]]
    assert qipan.Question.assign(costs).grade(optimize.linear_sum_assignment(costs)).verdict == "optimal"


def test_a_tiny_array_gives_the_same_answer_with_keywords_and_after_pickling():
    costs = np.random.default_rng(3).random((5, 7))
    answer = qipan.assign(costs)
    assert answer.to_json() == qipan.assign(costs, maximize=False).to_json()
    assert pickle.loads(pickle.dumps(answer)).verify()
