"""Marking answers, and proving verdicts."""

from __future__ import annotations

import codecs
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _native
from ._puzzle import Lines, PuzzleLike, Puzzles, Variant, own, reader, sources
from ._solving import solver


@dataclass(frozen=True)
class Grade:
    """`result` is "right", "wrong" or "incomplete". `faults` has each broken constraint or wrong cell.

    If the puzzle has an objective, a grid that keeps the rules has a `value`, and a `gap` to the `bound`.
    It is "right" only if it is proven `optimal`, and otherwise "feasible".
    """

    result: str
    passed: bool
    detail: str
    faults: list[str]
    note: str | None
    value: int | None = None
    optimal: bool | None = None
    bound: int | None = None
    gap: int | None = None


def check_solution(
    puzzle: PuzzleLike,
    solution: str | os.PathLike[str],
    *,
    variant: Variant = None,
    rules: Lines = (),
    complete: bool = False,
    index_order: str | None = None,
    time_limit: float | None = None,
) -> Grade:
    """Marks a full or half-filled grid, or the values that a solver printed, given as text or as a `Path`.

    >>> check_solution("1... ..2. .3.. ...4", "14.. ..2. .3.. ...4").faults
    ['r1c2 = 4']
    """
    marker = _native.Marker(complete, index_order, time_limit, None)
    return Grade(**json.loads(marker.solution(own(puzzle, variant, rules), text_of(solution))))


check = check_solution


def check_solutions(
    puzzles: Puzzles,
    folder: str | os.PathLike[str],
    *,
    variant: Variant = None,
    rules: Lines = (),
    index_order: str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> list[dict[str, Any]]:
    """Marks a class, and gives the rows of `bincube check --solutions`, for `pandas.DataFrame`.

    Each answer's file is named by its puzzle's id, or else by its number from 1.
    """
    marker = _native.Marker(True, index_order, time_limit, threads)
    gradebook = marker.solutions(reader(variant, rules), sources(puzzles), os.fspath(folder))
    rows: list[dict[str, Any]] = json.loads(gradebook)
    return rows


@dataclass(frozen=True)
class Proof:
    """The two files that VeriPB checks: the model, and the steps that show it to be infeasible."""

    opb: str
    pbp: str


def proof(
    puzzle: PuzzleLike,
    *,
    variant: Variant = None,
    rules: Lines = (),
    backend: str = "highs",
    sums: str = "auto",
    time_limit: float | None = None,
) -> Proof:
    """Proves that a puzzle has one solution or none, as `explain --proof` does. With several it raises `ValueError`.

    >>> "conclusion UNSAT" in proof("1... ..2. .3.. ...4").pbp
    True
    """
    return Proof(*solver(backend=backend, sums=sums, time_limit=time_limit).proof(own(puzzle, variant, rules)))


def certificate(
    puzzle: PuzzleLike, *, variant: Variant = None, backend: str = "highs", time_limit: float | None = None
) -> str:
    """The JSON of `explain --certificate`, for a puzzle that has only regions. `check_certificate` checks it."""
    return solver(backend=backend, time_limit=time_limit).certificate(own(puzzle, variant, ()))


class Proven(str):
    """A verdict. For "optimal", `value` is the objective's best value."""

    value: int | None = None


def check_certificate(puzzle: PuzzleLike, certificate: str | os.PathLike[str], *, variant: Variant = None) -> Proven:
    """The verdict that a certificate proves, checked without a solver. If it proves none, it raises `ValueError`.

    >>> check_certificate("1... ..2. .3.. ...4", certificate("1... ..2. .3.. ...4"))
    'unique'
    """
    verdict, value = _native.check_certificate(own(puzzle, variant, ()), text_of(certificate))
    proven = Proven(verdict)
    proven.value = value
    return proven


def text_of(source: str | os.PathLike[str]) -> str:
    """A string is the text itself."""
    if isinstance(source, str):
        return source
    is_wide = Path(source).read_bytes().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return Path(source).read_text("utf-16" if is_wide else "utf-8-sig", errors="replace")
