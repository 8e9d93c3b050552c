import numpy as np
import pytest
import qipan
from scipy import optimize, sparse


@pytest.mark.parametrize("seed", range(120))
def test_assignment_agrees(seed):
    random = np.random.default_rng(seed)
    shape, kind = random.choice([0, 1, 5, 20, 120], 2), ["f8", "f4", "i8", "i4", "u1", "?", ">i4", "u8"][seed % 8]
    costs = (random.random(2 * shape) * 100).astype(kind)
    costs = [costs, costs[::2, ::-2], costs.T][seed % 3]
    maximize = seed % 5 == 0
    if kind == "f8":
        costs[costs > 90] = -np.inf if maximize else np.inf
    own, theirs = (solve(costs, maximize) for solve in (qipan.linear_sum_assignment, optimize.linear_sum_assignment))
    assert [(side.dtype, side.shape) for side in own] == [(side.dtype, side.shape) for side in theirs]
    assert (np.diff(own[0]) > 0).all() and len(set(own[1])) == len(own[1])
    assert costs[own].sum(dtype=float) == pytest.approx(costs[theirs].sum(dtype=float), rel=1e-9)


@pytest.mark.parametrize(
    "costs", [[1, 2], [[np.nan]], [[-np.inf]], [[np.inf, 1], [np.inf, 1]], np.array([["a"]]), [["a"]], np.array([[1j]])]
)
def test_assignment_fails_alike(costs):
    with pytest.raises((TypeError, ValueError)) as theirs:
        optimize.linear_sum_assignment(costs)
    with pytest.raises(theirs.type):
        qipan.linear_sum_assignment(costs)


def test_the_largest_floats_are_costs():
    huge = np.finfo(float).max
    assert qipan.linear_sum_assignment([[huge, 1], [2, huge]])[1].tolist() == [1, 0]


@pytest.mark.parametrize("seed", range(40))
def test_matching_agrees(seed):
    random = np.random.default_rng(seed)
    present = random.random(random.choice([0, 3, 40], 2)) < 0.06
    graph = sparse.coo_array(present).asformat(["csr", "csc", "coo"][seed % 3])
    for order, matrix in [("column", present), ("row", present.T)]:
        own, theirs = (
            solve(graph, order)
            for solve in (qipan.maximum_bipartite_matching, sparse.csgraph.maximum_bipartite_matching)
        )
        assert (own.dtype, own.shape, len(set(own[own >= 0]))) == (theirs.dtype, theirs.shape, (theirs >= 0).sum())
        assert matrix[own >= 0, own[own >= 0]].all()
    with pytest.raises(TypeError):
        qipan.maximum_bipartite_matching(present)
