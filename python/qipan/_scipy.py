"""Drop-in replacements for functions of SciPy and lap."""

from __future__ import annotations

import warnings
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

NATIVE_TYPES = tuple(map(np.dtype, (np.float64, np.float32, np.int32, np.int64)))

Chosen: TypeAlias = tuple[NDArray[np.int64], NDArray[np.int64]]
Mates: TypeAlias = NDArray[np.int32]


def converted(given: ArrayLike) -> NDArray[Any]:
    """For `linear_sum_assignment`, which is native so that a small call is quick: an array that it can read."""
    costs = np.asarray(given)
    if costs.dtype not in NATIVE_TYPES:
        if isinstance(given, np.ndarray):
            exact = np.int64 if np.can_cast(costs.dtype, np.int64) else np.float64
            costs = costs.astype(exact, order="C", casting="safe")
        else:
            costs = np.asarray(given, np.float64)
    if costs.ndim != 2:
        raise ValueError(f"expected a matrix (2-D array), got a {costs.ndim} array")
    return costs if costs.flags.aligned and costs.flags.c_contiguous else costs.copy()


@overload
def lapjv(
    cost: NDArray[Any], extend_cost: bool = ..., cost_limit: float = ..., return_cost: Literal[True] = ...
) -> tuple[float, Mates, Mates]: ...
@overload
def lapjv(
    cost: NDArray[Any], extend_cost: bool = ..., cost_limit: float = ..., *, return_cost: Literal[False]
) -> tuple[Mates, Mates]: ...
def lapjv(
    cost: NDArray[Any], extend_cost: bool = False, cost_limit: float = np.inf, return_cost: bool = True
) -> tuple[float, Mates, Mates] | tuple[Mates, Mates]:
    """As `lap.lapjv`: the total, each row's column and each column's row, with -1 where there is none.

    Where lap would return a meaningless result, for `nan` or for too many infinite costs, this raises ValueError.
    """
    cost = np.asarray(cost)
    if cost.ndim != 2:
        raise ValueError("2-dimensional array expected")
    if not extend_cost and cost.shape[0] != cost.shape[1]:
        raise ValueError("the matrix is not square; if that is meant, pass extend_cost=True")
    if not cost_limit > -np.inf:
        raise ValueError(f"cost_limit cannot be {cost_limit}")
    found = _native.assign_both_ways(cost, cost_limit) or _native.assign_both_ways(
        cost.astype(np.float64, "C"), cost_limit
    )
    assert found is not None
    return found if return_cost else found[1:]


def _by_rows(graph: Any) -> Any:
    if not hasattr(graph, "tocsr"):
        raise TypeError("graph must be sparse")
    if graph.format not in ("csr", "csc", "coo"):
        raise TypeError("graph must be in CSC, CSR, or COO format.")
    return graph.tocsr()


def min_weight_full_bipartite_matching(biadjacency: Any, maximize: bool = False) -> Chosen:
    """As `scipy.sparse.csgraph.min_weight_full_bipartite_matching`: the rows in order, and the column of each.

    As there, a stored zero is no edge. `qipan.assign` takes it for a cost.
    """
    costs = _by_rows(biadjacency)
    if costs.dtype.kind not in "biuf":
        raise ValueError(f"expected a matrix containing numerical entries, got {costs.dtype}")
    if not costs.has_canonical_format:
        costs = costs.copy()
        costs.sum_duplicates()
    if not costs.data.all():
        warnings.warn("explicit zero weights are removed before matching", stacklevel=2)
        costs = costs.copy()
        costs.eliminate_zeros()
    values = np.require(costs.data, np.int64 if np.can_cast(costs.dtype, np.int64) else np.float64, ["C", "A"])
    starts, indices = costs.indptr.astype(np.uint32), costs.indices.astype(np.uint32)
    chosen = _native.assign_sparse(starts, indices, values, costs.shape[1], bool(maximize))
    if chosen is None:
        raise ValueError("no full matching exists")
    return chosen


def maximum_bipartite_matching(graph: Any, perm_type: str = "row") -> NDArray[np.int32]:
    """As `scipy.sparse.csgraph.maximum_bipartite_matching`.

    With "row", the row matched to each column; with "column", the column of each row; -1 where there is none.
    """
    by_rows = _by_rows(graph)
    rows, columns = graph.shape
    column_of = np.full(rows, -1, np.int32)
    if by_rows.nnz:
        _native.match_rows(
            by_rows.indptr.astype(np.int64), by_rows.indices.astype(np.int32, copy=False), columns, column_of
        )
    if perm_type == "column":
        return column_of
    row_of, matched = np.full(columns, -1, np.int32), np.flatnonzero(column_of >= 0)
    row_of[column_of[matched]] = matched
    return row_of
