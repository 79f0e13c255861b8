"""Making, rating and repairing puzzles."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass, field
from pathlib import Path

from . import _native
from ._checking import text_of
from ._puzzle import Lines, Puzzle, PuzzleLike, Variant, listed, own
from ._solving import solver


class _Default(str):
    """A keyword's default, which `is` tells from the same word given by the caller."""


_UNCHOSEN = _Default("easy")


def generate(
    *,
    seed: int | None = None,
    variant: Variant = None,
    size: int | None = None,
    difficulty: str = _UNCHOSEN,
    symmetry: str = "none",
    minimal: bool = False,
    time_limit: float = 20,
    rules: Lines = (),
    order: int | None = None,
    clues: int | None = None,
    pattern: str | os.PathLike[str] | None = None,
    random_regions: bool = False,
    solved: bool = False,
    verify: bool = False,
    symbols: str | None = None,
    every_rule_matters: bool = False,
    markings: Lines = (),
) -> Puzzle:
    """A puzzle that has one solution. A seed gives the same puzzle as it does in `bincube generate`.

    `difficulty` is "easy" (the default), "medium", "hard", "expert", "extreme" or "any". `size` is the number of rows.
    `variant` may also be "killer", "kenken", "futoshiki" or "towers". `pattern` is a grid, as text or a `Path`, with a
    dot where there is no clue. If no such puzzle turns up in time, it raises `Undecided`.

    `markings` names the kinds that the puzzle gets, such as `["thermo", "arrow"]`. With them, and in a KenKen, a
    Futoshiki or Towers, the default difficulty is "any".

    With `every_rule_matters`, a model that lacks a rule, or integrality, has another solution, and the default
    difficulty is "any". A rule that is left out of this gets a warning.

    >>> generate(seed=1, size=4).clues.shape
    (4, 4)
    >>> generate(seed=1, size=6, markings="thermo").rules[0].split()[0]
    'thermo'
    """
    return generate_many(
        1,
        seed=seed,
        variant=variant,
        size=size,
        difficulty=difficulty,
        symmetry=symmetry,
        minimal=minimal,
        time_limit=time_limit,
        rules=rules,
        order=order,
        clues=clues,
        pattern=pattern,
        random_regions=random_regions,
        solved=solved,
        verify=verify,
        symbols=symbols,
        every_rule_matters=every_rule_matters,
        markings=markings,
    )[0]


def generate_many(
    count: int,
    *,
    seed: int | None = None,
    variant: Variant = None,
    size: int | None = None,
    difficulty: str = _UNCHOSEN,
    symmetry: str = "none",
    minimal: bool = False,
    time_limit: float = 20,
    rules: Lines = (),
    order: int | None = None,
    clues: int | None = None,
    pattern: str | os.PathLike[str] | None = None,
    random_regions: bool = False,
    solved: bool = False,
    verify: bool = False,
    symbols: str | None = None,
    every_rule_matters: bool = False,
    threads: int | None = None,
    markings: Lines = (),
) -> list[Puzzle]:
    """So many different puzzles, made on all cores. The settings are those of `generate`."""
    if size is not None and order is not None:
        raise ValueError("the order sets the size, so give only one of them")
    if clues is not None and pattern is not None:
        raise ValueError("a pattern sets the number of clues, so give only one of them")
    shapes_clues = minimal or clues is not None or pattern is not None or symmetry != "none"
    if solved and (shapes_clues or difficulty != "easy"):
        raise ValueError("a solved grid has every clue, so it takes no setting for its clues")
    is_file = isinstance(variant, os.PathLike) or str(variant).lower().endswith(".toml")
    recipe = {
        "variant": "classic" if variant is None else str(variant),
        "toml": Path(variant).read_text("utf-8-sig") if variant and is_file else None,
        "rules": "\n".join(listed(rules)),
        "markings": ",".join(listed(markings)),
        "size": size if order is None else order * abs(order),
        "difficulty": None if difficulty is _UNCHOSEN else difficulty,
        "symmetry": symmetry,
        "minimal": minimal,
        "every_rule_matters": every_rule_matters,
        "clues": clues,
        "pattern": None if pattern is None else text_of(pattern),
        "random_regions": random_regions,
        "solved": solved,
        "verify": verify,
        "symbols": symbols,
        "time_limit": time_limit,
        "threads": threads,
    }
    seed = int.from_bytes(os.urandom(6), "big") if seed is None else seed
    return [Puzzle._of(puzzle) for puzzle in _native.generate(recipe, seed, count)]


def book(
    plan: str | os.PathLike[str], *, seed: int | None = None, time_limit: float = 20, threads: int | None = None
) -> bytes:
    """The PDF that `bincube book` makes of a plan's file. With no seed here or in the plan, the seed is 0.

    A puzzle that repeats another, or doesn't have exactly one solution, gets a warning.
    """
    return _native.make_book(os.fspath(plan), seed, time_limit, threads)


@dataclass(frozen=True)
class Rating:
    """The fields of `bincube rate --format json`. One is `None` if it needs a unique solution, or past a limit."""

    verdict: str
    solution_count: int | None
    difficulty: str | None
    score: float | None
    technique: str | None
    clues: int
    ambiguity: float
    calls: int | None
    tree: int | None
    lp_unique: bool | None
    redundant: list[str] | None
    path: list[str] | None
    complete: bool


def rate(puzzle: PuzzleLike, *, variant: Variant = None, time_limit: float = 60) -> Rating:
    """How hard a puzzle is: for a person, for Algorithm X and for the LP.

    >>> rate(generate(seed=1, difficulty="hard")).difficulty
    'hard'
    """
    return Rating(**json.loads(solver(time_limit=time_limit).rate(own(puzzle, variant, ()))))


@dataclass(frozen=True)
class Repair:
    """The fields of `bincube repair --format json`. A clue is its row and its column, each from 1, and its digit."""

    verdict: str
    remove: list[tuple[int, int, int]]
    add: list[tuple[int, int, int]]
    repaired: Puzzle | None
    repaired_verdict: str | None
    optimal: bool
    lower_bound: int | None
    conflict: list[tuple[int, int, int]]
    conflict_irreducible: bool
    conflict_markings: list[str]
    remove_markings: list[str]
    hopeless: bool
    reason: str | None = None
    add_markings: list[str] = field(default_factory=list)


def _as_tuples(clues: list[dict[str, int]]) -> list[tuple[int, int, int]]:
    return [(clue["row"], clue["column"], clue["digit"]) for clue in clues]


def repair(puzzle: PuzzleLike, *, variant: Variant = None, rules: Lines = (), time_limit: float = 20) -> Repair:
    """The fewest clues to remove from an unsolvable puzzle, or to add to an ambiguous one.

    >>> repair("1..1 ..2. .3.. ...4").conflict
    [(1, 1, 1), (1, 4, 1)]
    """
    fields = json.loads(solver(time_limit=time_limit).repair(own(puzzle, variant, rules)))
    for name in ("remove", "add", "conflict"):
        fields[name] = _as_tuples(fields[name])
    fields["repaired"] = fields["repaired"] and Puzzle(json.dumps(fields["repaired"]))
    return Repair(**fields)


@dataclass(frozen=True)
class Pieces:
    """Some of a puzzle's clues, as `Repair` gives them, and of its markings, as lines of rule text."""

    clues: list[tuple[int, int, int]]
    markings: list[str]


@dataclass(frozen=True)
class Redundancy:
    """The fields of `bincube repair --redundant --format json`."""

    verdict: str
    redundant_clues: list[tuple[int, int, int]]
    redundant_markings: list[str]
    removable_together: Pieces
    trimmed: Puzzle | None
    undecided: Pieces
    undecided_together: Pieces
    has_fixed_markings: bool
    complete: bool
    reason: str | None = None


def redundant(puzzle: PuzzleLike, *, variant: Variant = None, rules: Lines = (), time_limit: float = 20) -> Redundancy:
    """Each clue and marking that a unique puzzle can do without, and one set that can go together.

    If time runs out, `complete` is false, and `undecided` and `undecided_together` name what is left.

    >>> redundant("1... ..2. .3.. ...4", rules="thermo r1c1 r1c2").redundant_markings
    ['thermo r1c1 r1c2']
    """
    fields = json.loads(solver(time_limit=time_limit).redundant(own(puzzle, variant, rules)))
    fields["redundant_clues"] = _as_tuples(fields["redundant_clues"])
    for name in ("removable_together", "undecided", "undecided_together"):
        fields[name] = Pieces(_as_tuples(fields[name]["clues"]), fields[name]["markings"])
    fields["trimmed"] = fields["trimmed"] and Puzzle(json.dumps(fields["trimmed"]))
    return Redundancy(**fields)
