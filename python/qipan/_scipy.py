"""Drop-in replacements for two SciPy functions."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

NATIVE_TYPES = (np.dtype(np.float64), np.dtype(np.int32), np.dtype(np.int64))
# Brings a total of the largest floats within range without rounding them.
SHRINK = 2.0**-32


def linear_sum_assignment(
    cost_matrix: ArrayLike, maximize: bool = False
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """As `scipy.optimize.linear_sum_assignment`: the rows in order, and the column of each.

    Integer costs stay exact. Where optima tie, the one chosen may differ from SciPy's.
    """
    costs = np.asarray(cost_matrix)
    if costs.dtype not in NATIVE_TYPES:
        if isinstance(cost_matrix, np.ndarray):
            costs = costs.astype(np.int64 if np.can_cast(costs.dtype, np.int64) else np.float64, casting="safe")
        else:
            costs = np.asarray(cost_matrix, np.float64)
    if costs.ndim != 2:
        raise ValueError(f"expected a matrix (2-D array), got a {costs.ndim} array")
    if not costs.flags.aligned:
        costs = costs.copy()
    if maximize and costs.dtype.kind == "f":
        costs, maximize = -costs, False
    chosen = np.empty((2, min(costs.shape)), np.int64)
    try:
        feasible = costs.size == 0 or _native.assign_matrix(costs, costs.shape, bool(maximize), chosen)
    except ValueError:
        raise ValueError("matrix contains invalid numeric entries") from None
    except _native.LimitError:
        if costs.dtype.kind != "f":
            raise
        feasible = _native.assign_matrix(costs * SHRINK, costs.shape, False, chosen)
    if not feasible:
        raise ValueError("cost matrix is infeasible")
    return chosen[0], chosen[1]


def maximum_bipartite_matching(graph: Any, perm_type: str = "row") -> NDArray[np.int32]:
    """As `scipy.sparse.csgraph.maximum_bipartite_matching`.

    With "row", the row matched to each column; with "column", the column of each row; -1 where there is none.
    """
    if not hasattr(graph, "tocsr"):
        raise TypeError("graph must be sparse")
    if graph.format not in ("csr", "csc", "coo"):
        raise TypeError("graph must be in CSC, CSR, or COO format.")
    by_rows, (rows, columns) = graph.tocsr(), graph.shape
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
