"""Gives the textbook model and an objective to highspy or CP-SAT, on one thread.

Arguments: the solver, and the seconds allowed. In: cases as JSON, one a line.
Out, for each: the proven optimum or `undecided`, and the seconds that the solver took.
"""

import importlib
import json
import math
import re
import sys
import time
from typing import Any

from models import Rows, textbook_rows

TERM = re.compile(r"(\d+)\*(?:x_)?r(\d+)_?c(\d+)(?:_d(\d+))?")


def costs_of(objective: str, size: int) -> list[int]:
    costs = [0] * size**3
    for weight, row, column, digit in TERM.findall(objective):
        first = size * (size * (int(row) - 1) + int(column) - 1)
        for level in [int(digit)] if digit else range(1, size + 1):
            costs[first + level - 1] += int(weight) * (1 if digit else level)
    return costs


def highspy(module: Any, rows: Rows, costs: list[int], clues: list[int], seconds: float) -> int | None:
    highs, count = module.Highs(), len(costs)
    for option, value in {"output_flag": False, "threads": 1, "mip_rel_gap": 0.0, "time_limit": seconds}.items():
        highs.setOptionValue(option, value)
    highs.addVars(count, [float(at in clues) for at in range(count)], [1.0] * count)
    highs.changeColsIntegrality(count, list(range(count)), [1] * count)
    highs.changeColsCost(count, list(range(count)), costs)
    for row in rows:
        highs.addRow(1, 1, len(row), row, [1.0] * len(row))
    highs.run()
    return round(highs.getObjectiveValue()) if highs.getModelStatus() == module.HighsModelStatus.kOptimal else None


def cp_sat(module: Any, rows: Rows, costs: list[int], clues: list[int], seconds: float) -> int | None:
    model, solver = module.CpModel(), module.CpSolver()
    x = [model.new_bool_var("") for _ in costs]
    model.add_bool_and(x[clue] for clue in clues)
    for row in rows:
        model.add_exactly_one(x[at] for at in row)
    model.minimize(module.LinearExpr.weighted_sum(x, costs))
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    solver.parameters.max_time_in_seconds = seconds
    return round(solver.objective_value) if solver.solve(model) == module.OPTIMAL else None


SOLVERS = {"highspy": (highspy, "highspy"), "cp-sat": (cp_sat, "ortools.sat.python.cp_model")}


def main(name: str, limit: str) -> None:
    minimise, module = SOLVERS[name][0], importlib.import_module(SOLVERS[name][1])
    for case in map(json.loads, sys.stdin):
        size, sign = math.isqrt(len(case["puzzle"])), 1 if case["sense"] == "minimise" else -1
        clues = [size * cell + int(symbol) - 1 for cell, symbol in enumerate(case["puzzle"]) if symbol != "."]
        costs = [sign * cost for cost in costs_of(case["objective"], size)]
        rows = textbook_rows(size, case["variant"])
        start = time.perf_counter()
        least = minimise(module, rows, costs, clues, float(limit))
        print("undecided" if least is None else sign * least, time.perf_counter() - start, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
