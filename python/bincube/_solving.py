"""Solving and counting."""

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
