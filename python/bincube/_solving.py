"""Solving, counting and comparing."""

from __future__ import annotations

import json
from functools import lru_cache
from typing import Any

from . import _native
from ._puzzle import Lines, PuzzleLike, Puzzles, Variant, listed, own, reader, sources
from ._report import Report


@lru_cache(64)
def solver(
    engine: str = "both",
    backend: str = "highs",
    formulation: str = "reduced",
    strategy: str = "auto",
    sums: str = "auto",
    time_limit: float | None = None,
    grace: float = 10,
    threads: int | None = None,
) -> _native.Solver:
    return _native.Solver(engine, (backend, formulation, strategy, sums), time_limit, grace, threads)


def solve(
    puzzle: PuzzleLike,
    *,
    variant: Variant = None,
    rules: Lines = (),
    engine: str = "both",
    backend: str = "highs",
    formulation: str = "reduced",
    strategy: str = "auto",
    sums: str = "auto",
    time_limit: float | None = None,
    grace: float = 10,
) -> Report:
    """Solves a puzzle, and proves whether the solution is the only one.

    `engine` is "both", "ilp" or "dlx". Once one engine has decided, the other gets `grace` seconds more.
    `formulation` is "reduced", "textbook" or "big-m", or for a `connected` rule "flow" or "lazy".

    >>> solve("1... ..2. .3.. ...4").solutions[0][0].tolist()
    [1, 2, 4, 3]
    """
    chosen = solver(engine, backend, formulation, strategy, sums, time_limit, grace)
    return Report(chosen.solve(own(puzzle, variant, rules)))


def solve_many(
    puzzles: Puzzles,
    *,
    variant: Variant = None,
    rules: Lines = (),
    engine: str = "both",
    backend: str = "highs",
    formulation: str = "reduced",
    strategy: str = "auto",
    sums: str = "auto",
    time_limit: float | None = None,
    grace: float = 10,
    threads: int | None = None,
) -> list[dict[str, Any]]:
    """Solves puzzles on all cores, and gives a row for each, in order, for `pandas.DataFrame`.

    `puzzles` may also be one text or one `Path` that holds many. An unreadable puzzle stops nothing: its row has
    the verdict "invalid", and the message as its "reason". A puzzle that has an "id" in its file keeps it.

    >>> [row["verdict"] for row in solve_many(["1.....2..3.....4", "." * 16, "123"])]
    ['unique', 'multiple', 'invalid']
    """
    chosen = solver(engine, backend, formulation, strategy, sums, time_limit, grace, threads)
    return chosen.solve_many(reader(variant, rules), sources(puzzles))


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
    `symbols`, `input_format`, `index_order` and `order` say how to read text, as the program's flags do.

    >>> [row["contender"] for row in compare(["1.....2..3.....4"], strategy=["mip", "learn"])]
    ['dlx', 'ilp/highs/reduced/mip', 'ilp/highs/reduced/learn']
    """
    choices = {
        "backend": listed(backend),
        "formulation": listed(formulation),
        "sums": listed(sums),
        "strategy": listed(strategy),
        "steps": steps,
    }
    limits = solver(time_limit=time_limit, threads=threads)
    reading = reader(variant, rules, symbols).told(input_format, index_order, order)
    rounds = limits.compare(choices, reading, sources(puzzles))
    return [{"puzzle": number, **row} for number, rows in enumerate(json.loads(rounds)) for row in rows]


def count(
    puzzle: PuzzleLike,
    *,
    variant: Variant = None,
    rules: Lines = (),
    drop: Lines = (),
    limit: int = 1_000_000,
    engine: str = "dlx",
    time_limit: float | None = None,
) -> int:
    """The number of solutions, without the constraints that `drop` names. Past a limit it raises `Undecided`.

    >>> count("." * 16), count("." * 16, drop="box")
    (288, 576)
    """
    found, doubt = solver(engine, time_limit=time_limit).count(
        own(puzzle, variant, rules), listed(drop), int(limit) + 1
    )
    if doubt:
        raise _native.Undecided(f"there are at least {found:,} solutions: {doubt}")
    return found


class Candidates(list[list[int]]):
    """A list of each cell's digits. `extra` has those of the extra cells, by their names."""

    extra: dict[str, list[int]]


def candidates(
    puzzle: PuzzleLike,
    *,
    variant: Variant = None,
    rules: Lines = (),
    engine: str = "dlx",
    time_limit: float | None = None,
) -> Candidates:
    """For each cell in reading order, the digits that it holds in some solution. At the limit it raises `Undecided`.

    The list's `extra` has the same for each extra cell, by its name.

    >>> candidates("12" + "." * 14)[:4]
    [[1], [2], [3, 4], [3, 4]]
    """
    found = json.loads(solver(engine, time_limit=time_limit).candidates(own(puzzle, variant, rules)))
    if not found["complete"]:
        raise _native.Undecided(found["reason"])
    by_cell = Candidates(found["candidates"])
    by_cell.extra = found.get("extra", {})
    return by_cell
