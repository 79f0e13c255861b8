"""Timing our contenders, and a user's own beside them."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

from . import _native
from ._puzzle import Lines, Puzzle, Puzzles, Variant, listed, reader, sources
from ._solving import solver
from ._submission import submission

Contender: TypeAlias = Callable[[Puzzle], object]
Contenders: TypeAlias = Contender | Iterable[Contender] | Mapping[str, Contender]
ONE_GRID = "its grid keeps the rules, but one grid doesn't prove that there is no other, or none better"


def compare(
    puzzles: Puzzles,
    *,
    variant: Variant = None,
    rules: Lines = (),
    backend: Lines = "highs",
    formulation: Lines = "reduced",
    strategy: Lines = "mip",
    sums: Lines = "auto",
    steps: bool = False,
    contender: Contenders = (),
    option: Lines | Mapping[str, object] = (),
    repeat: int = 1,
    symbols: str | None = None,
    input_format: str = "auto",
    index_order: str | None = None,
    order: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> list[dict[str, Any]]:
    """Times the exact cover and each combination of the settings, which may be lists, on every puzzle.

    It gives a row for each puzzle and contender, for `pandas.DataFrame`. "puzzle" counts from 0. An unreadable
    puzzle has one row, as in `solve_many`. A puzzle with an objective is optimised, and its rows have a "value".

    `backend` may also be "cbc", "glpk" or "scip". One that is not installed is left out, with a warning.
    `steps` adds our own branch and bound, with its speed-ups added one at a time.
    `option` is for HiGHS's own search, as "presolve=off", a list of such, or a dict.
    `repeat` runs everything so many times, with shuffled variables and other seeds. The rows then have a "run".
    `symbols`, `input_format`, `index_order` and `order` say how to read text, as the program's flags do.

    `contender` is a function of your own, a list of them, or a dict of them by name. It gets a `Puzzle`, and returns:

    - a grid, or None if there is no solution;
    - a PuLP problem, a Pyomo model or a `Model`, whose variables are named by row, column and digit;
    - a dict of the arguments of `scipy.optimize.milp`, with the cube's variables first;
    - or `(A, b)` or `(A, lower, upper)`, the rows over binary variables in that order.

    A model is solved as ours are. Its rows also have "agrees" and "reason", and the verdict may be "wrong", "error",
    or "feasible" for one valid grid. With a contender, `threads` is 1 by default, so that all are timed alike.

    >>> [row["contender"] for row in compare(["1.....2..3.....4"], strategy=["mip", "learn"])]
    ['dlx', 'ilp/highs/reduced/mip', 'ilp/highs/reduced/learn']
    """
    choices = {
        "backend": listed(backend),
        "formulation": listed(formulation),
        "sums": listed(sums),
        "strategy": listed(strategy),
        "steps": steps,
        "options": pairs_of(option),
        "repeat": repeat,
    }
    functions = by_name(contender)
    limits = solver(time_limit=time_limit, threads=1 if functions and threads is None else threads)
    reading = reader(variant, rules, symbols).told(input_format, index_order, order)
    rows = []
    cold = list(functions.values())
    for number, ours in enumerate(limits.compare(choices, reading, sources(puzzles))):
        rows += [{"puzzle": number, **row} for row in json.loads(ours.rows())]
        if not functions or (own := ours.puzzle()) is None:
            continue
        puzzle = Puzzle._of(own)
        # A first call also pays for imports. If it fails, the timed one will say so.
        while cold:
            with suppress(Exception):
                cold.pop()(puzzle)
        for run in range(1, repeat + 1):
            for name, function in functions.items():
                row = {"puzzle": number, "contender": name, **play(function, puzzle, ours, run, choices, time_limit)}
                rows.append({**row, "run": run} if repeat > 1 else row)
    return rows


def pairs_of(option: Lines | Mapping[str, object]) -> list[tuple[str, str]]:
    if isinstance(option, Mapping):
        return [(name, str(value)) for name, value in option.items()]
    pairs = [line.partition("=") for line in listed(option)]
    if not all(sign for _, sign, _ in pairs):
        raise ValueError("option: expected a name and a value, as in presolve=off")
    return [(name.strip(), value.strip()) for name, _, value in pairs]


def by_name(contender: Contenders) -> dict[str, Contender]:
    if isinstance(contender, Mapping):
        named = list(contender.items())
    else:
        functions = contender if isinstance(contender, Iterable) else [contender]
        named = [(getattr(function, "__name__", type(function).__name__), function) for function in functions]
    names = [name for name, _ in named]
    if others := [function for _, function in named if not callable(function)]:
        raise ValueError(f"contender: expected a function of a puzzle, not {type(others[0]).__name__}")
    for name in names:
        if names.count(name) > 1 or name == "dlx" or str(name).startswith("ilp/"):
            raise ValueError(f"contender: the name {name!r} is taken; give a dict from other names to the functions")
    return dict(named)


def play(
    function: Contender, puzzle: Puzzle, ours: _native.Round, run: int, choices: dict[str, Any], limit: float | None
) -> dict[str, Any]:
    """One function's row for one run. Only the call and the solving of its model are timed."""
    start = time.perf_counter()
    try:
        result = function(puzzle)
    except Exception as error:  # noqa: BLE001 - any fault of the user's function becomes its row
        return failure(f"it raised {type(error).__name__}: {error}", time.perf_counter() - start)
    seconds = time.perf_counter() - start
    try:
        answer = submission(result, puzzle)
        left = None if limit is None else max(limit - seconds, 0)
        row: dict[str, Any] = json.loads(solver(time_limit=left).judge(choices, run, ours, answer))
    except Exception as error:  # noqa: BLE001 - it may have returned anything
        return failure(f"what it returned can't be used: {error}", seconds)
    row["seconds"] += seconds
    if limit is not None and seconds > limit and row["agrees"] is not False:
        row.update(verdict="undecided", agrees=None, decided_by=None, reason="the time limit was reached")
    if row["verdict"] == "feasible" and row["reason"] is None:
        row["reason"] = ONE_GRID
    if isinstance(answer, str) and choices["options"]:
        row["options"] = " ".join(f"{name}={value}" for name, value in choices["options"])
    return row


def failure(reason: str, seconds: float) -> dict[str, Any]:
    return {"verdict": "error", "agrees": False, "reason": reason, "seconds": seconds}
