"""Gives the textbook model to highspy, PuLP or CP-SAT: solve, forbid the solution, and solve again.

Arguments: the solver, the variant, and the seconds allowed for each puzzle. In and out: as `peers.py` describes.
"""

import importlib
import itertools
import math
import sys
import time
from collections.abc import Callable
from typing import Any

Rows = list[list[int]]
# Given a solution to forbid and the seconds left, the variables that are 1, or None. Raises TimeoutError.
Solve = Callable[[list[int] | None, float], list[int] | None]


def textbook_rows(size: int, variant: str) -> Rows:
    height, lines = math.isqrt(size), range(size)
    width = size // height
    corners = list(itertools.product(range(0, size, height), range(0, size, width)))
    corners += itertools.product((1, 5), (1, 5)) if variant == "hyper" else []
    regions = [[size * r + c for c in lines] for r in lines] + [[size * r + c for r in lines] for c in lines]
    regions += [[size * (top + at // width) + left + at % width for at in lines] for top, left in corners]
    cells = [[size * cell + digit for digit in lines] for cell in range(size * size)]
    return cells + [[size * cell + digit for cell in region] for region in regions for digit in lines]


def highspy(module: Any, rows: Rows, count: int, clues: list[int]) -> Solve:
    highs, lower, size = module.Highs(), [0.0] * count, len(rows[0])
    for clue in clues:
        lower[clue] = 1.0
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", 1)
    highs.addVars(count, lower, [1.0] * count)
    highs.changeColsIntegrality(count, list(range(count)), [1] * count)
    terms, ones = list(itertools.chain.from_iterable(rows)), [1.0] * len(rows)
    highs.addRows(len(rows), ones, ones, len(terms), list(range(0, len(terms), size)), terms, [1.0] * len(terms))

    def solve(known: list[int] | None, seconds: float) -> list[int] | None:
        if known:
            highs.addRow(0, len(known) - 1, len(known), known, [1.0] * len(known))
        highs.setOptionValue("time_limit", seconds)
        highs.run()
        if highs.getModelStatus() == module.HighsModelStatus.kInfeasible:
            return None
        if highs.getModelStatus() != module.HighsModelStatus.kOptimal:
            raise TimeoutError
        return [at for at, value in enumerate(highs.getSolution().col_value) if value > 0.5]

    return solve


def pulp(module: Any, rows: Rows, count: int, clues: list[int]) -> Solve:
    problem = module.LpProblem()
    x = [module.LpVariable(f"x{at}", int(at in clues), 1, module.LpInteger) for at in range(count)]
    for row in rows:
        problem.addConstraint(module.lpSum(x[at] for at in row) == 1)

    def solve(known: list[int] | None, seconds: float) -> list[int] | None:
        if known:
            problem.addConstraint(module.lpSum(x[at] for at in known) <= len(known) - 1)
        status = problem.solve(module.PULP_CBC_CMD(msg=False, timeLimit=seconds))
        if status == module.LpStatusInfeasible:
            return None
        if status != module.LpStatusOptimal:
            raise TimeoutError
        return [at for at in range(count) if x[at].value() > 0.5]

    return solve


def cp_sat(module: Any, rows: Rows, count: int, clues: list[int]) -> Solve:
    model, solver = module.CpModel(), module.CpSolver()
    x = [model.new_bool_var("") for _ in range(count)]
    model.add_bool_and(x[clue] for clue in clues)
    for row in rows:
        model.add_exactly_one(x[at] for at in row)
    solver.parameters.num_workers = 1

    def solve(known: list[int] | None, seconds: float) -> list[int] | None:
        if known:
            model.add_bool_or(~x[at] for at in known)
        solver.parameters.max_time_in_seconds = seconds
        status = solver.solve(model)
        if status == module.INFEASIBLE:
            return None
        if status != module.OPTIMAL:
            raise TimeoutError
        return [at for at, value in enumerate(solver.response_proto.solution) if value]

    return solve


# Only the one in use is imported: highspy and OR-Tools each bring a HiGHS, and the two clash.
SOLVERS = {"highspy": (highspy, "highspy"), "pulp": (pulp, "pulp"), "cp-sat": (cp_sat, "ortools.sat.python.cp_model")}


def answer(solve: Solve, symbols: str, end: float) -> str:
    try:
        first = solve(None, max(end - time.perf_counter(), 0))
        if first is None:
            return "unsolvable"
        second = solve(first, max(end - time.perf_counter(), 0))
    except TimeoutError:
        return "undecided"
    return "multiple" if second else "".join(symbols[one % len(symbols)] for one in first)


def main(name: str, variant: str, limit: str) -> None:
    build, module = SOLVERS[name][0], importlib.import_module(SOLVERS[name][1])
    puzzles = sys.stdin.read().split()
    size = math.isqrt(len(puzzles[0]))
    symbols, rows = "123456789" if size == 9 else "ABCDEFGHIJKLMNOPQRSTUVWXY"[:size], textbook_rows(size, variant)
    answers, start = [], time.perf_counter()
    for puzzle in puzzles:
        end = time.perf_counter() + float(limit)
        clues = [size * cell + symbols.index(symbol) for cell, symbol in enumerate(puzzle) if symbol != "."]
        answers.append(answer(build(module, rows, size**3, clues), symbols, end))
    print(*answers, time.perf_counter() - start, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
