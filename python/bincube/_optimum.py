"""The best grid under an objective."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from . import _native
from ._puzzle import Array, Lines, Puzzle, PuzzleLike, Variant, laid_out, own
from ._solving import solver


@dataclass(frozen=True, repr=False, eq=False)
class Optimum:
    """What `optimise` found. `print()` shows it as `bincube optimise` does, and a notebook shows the drawing.

    `verdict` is "optimal", "unsolvable" or "undecided". `solutions` has the best grid so far, if there is one, and
    `extra` has its extra cells. No grid has a better value than `bound`. `lp_bound` is the textbook model's.
    `puzzle` has the objective among its rules, so it can be given to `model`, `check` or `lesson`.
    """

    puzzle: Puzzle
    verdict: str
    value: int | None
    bound: int | None
    lp_bound: float | None
    solutions: list[Array]
    extra: list[dict[str, int]]
    cross_checked: bool
    reason: str | None
    certificate: str | None
    _shown: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        """As `bincube optimise --format json`. Its "engines" has the times and the work counts."""
        return dict(self._shown["record"])

    def __str__(self) -> str:
        return str(self._shown["text"])

    def __repr__(self) -> str:
        value = "" if self.value is None else f", value {self.value}"
        return f"<Optimum: {self.verdict}{value}{', cross-checked' if self.cross_checked else ''}>"

    def _repr_svg_(self) -> str:
        return str(self._shown["svg"])


def with_objective(puzzle: _native.Puzzle, sums: dict[str, str | None], seed: int | None) -> _native.Puzzle:
    """`sums` has what was given for each sense."""
    given = [(sense, text) for sense, text in sums.items() if text is not None]
    if len(given) > 1:
        raise ValueError(f"give only one of {' and '.join(sense for sense, _ in given)}")
    if any(text == "random" for _, text in given) != (seed is not None):
        raise ValueError('a seed and the objective "random" go together')
    for sense, text in given:
        return puzzle.with_rule(f"{sense} {text if seed is None else puzzle.random_weights(seed)}")
    return puzzle


def optimise(
    puzzle: PuzzleLike,
    *,
    maximise: str | None = None,
    minimise: str | None = None,
    maximize: str | None = None,
    minimize: str | None = None,
    seed: int | None = None,
    certificate: bool = False,
    variant: Variant = None,
    rules: Lines = (),
    engine: str = "both",
    backend: str = "highs",
    formulation: str = "reduced",
    strategy: str = "auto",
    sums: str = "auto",
    time_limit: float | None = None,
    grace: float = 10,
) -> Optimum:
    """Finds the best grid, and proves that none is better. At the time limit it gives the best so far, as "undecided".

    The objective is a sum such as "r1c1 + 2*x_r9_c9_d3", or "random" with a `seed`, or else the puzzle's own.
    With `certificate`, the result has a proof for `check_certificate`. If time runs out first, it raises `Undecided`.

    >>> optimise("." * 16, maximise="r1c1 + r2c2 + r3c3 + r4c4").value
    14
    """
    by_sense = {"maximise": maximise, "minimise": minimise, "maximize": maximize, "minimize": minimize}
    aimed = with_objective(own(puzzle, variant, rules), by_sense, seed)
    chosen = solver(engine, backend, formulation, strategy, sums, time_limit, grace)
    shown = json.loads(chosen.optimise(aimed, certificate))
    record = shown["record"]
    solutions = [] if shown["digits"] is None else [laid_out(aimed, bytes(shown["digits"]))]
    return Optimum(
        puzzle=Puzzle._of(aimed),
        verdict=record["verdict"],
        value=record["value"],
        bound=record["bound"],
        lp_bound=record["lp_bound"],
        solutions=solutions,
        extra=record.get("extra", [{} for _ in solutions]),
        cross_checked=record["cross_checked"],
        reason=record.get("reason"),
        certificate=shown["certificate"],
        _shown=shown,
    )


optimize = optimise
