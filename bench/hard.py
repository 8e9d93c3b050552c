"""The most queens and kings among walls, against HiGHS and CP-SAT, ten seconds each."""

from __future__ import annotations

import os
from functools import partial
from itertools import groupby, product

import numpy as np
from boards import Mask, random_board
from harness import Result, command, compare, timed

SECONDS = 10


def cliques(is_open: Mask, piece: str) -> list[list[int]]:
    side = len(is_open)
    number = np.where(is_open, np.cumsum(is_open).reshape(is_open.shape) - 1, -1)
    if piece == "king":
        lines = [np.sort(number[r : r + 2, c : c + 2], axis=None) for r, c in product(range(side - 1), repeat=2)]
    else:
        lines = [
            *number,
            *number.T,
            *(grid.diagonal(at) for grid in (number, number[::-1]) for at in range(1 - side, side)),
        ]
    runs = (list(run) for line in lines for is_free, run in groupby(line.tolist(), lambda cell: cell >= 0) if is_free)
    return [run for run in runs if len(run) > 1]


# Each solver is imported in its own process, because both bring their own build of HiGHS.
def by_highs(cells: int, groups: list[list[int]]) -> Result:
    from scipy.optimize import milp
    from scipy.sparse import csr_array

    rows = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    constraints = (csr_array((np.ones(len(rows)), (rows, np.concatenate(groups))), shape=(len(groups), cells)), 0, 1)
    outcomes = []
    solve = partial(
        milp, -np.ones(cells), integrality=1, bounds=(0, 1), constraints=constraints, options={"time_limit": SECONDS}
    )
    result = timed(lambda: outcomes.append(solve()), lambda _: round(-(outcomes[0].fun or 0)))
    return Result(result.value, result.seconds, outcomes[0].status == 0)


def by_cp_sat(cells: int, groups: list[list[int]]) -> Result:
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    taken = [model.new_bool_var("") for _ in range(cells)]
    for group in groups:
        model.add_at_most_one(taken[cell] for cell in group)
    model.maximize(sum(taken))
    solver.parameters.linearization_level = 2
    solver.parameters.max_time_in_seconds = SECONDS
    solver.parameters.num_workers = os.cpu_count() or 1
    result = timed(partial(solver.solve, model), lambda _: round(solver.objective_value))
    return Result(result.value, result.seconds, solver.response_proto.status == cp_model.OPTIMAL)


def run() -> None:
    small = product([("queen", 12), ("king", 20), ("king", 50)], [20, 30])
    for (piece, side), percent in [*small, (("queen", 30), 25), (("queen", 50), 25), (("king", 100), 20)]:
        is_open, path = random_board(side, percent, "#")
        model = (int(is_open.sum()), cliques(is_open, piece))
        own = command("place", piece, path, "--time-limit", SECONDS)
        compare(
            f"{piece}, {side}x{side}, {percent}% walls",
            own,
            {"HiGHS": partial(by_highs, *model), "CP-SAT": partial(by_cp_sat, *model)},
        )
