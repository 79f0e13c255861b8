"""Any exact cover."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from ._solving import solver

Words: TypeAlias = "str | Iterable[object]"


@dataclass(frozen=True)
class Covers:
    """What `exact_cover` found.

    `verdict` is "unique", "multiple", "unsolvable" or "undecided". `count` is the number of covers if that is proven,
    and otherwise None; there are at least `found`. `solutions` has each cover's options, each as a list of its items,
    and `indices` has their places among the options, from 0. `engines` has each engine's own result and its time.
    """

    verdict: str
    count: int | None
    found: int
    cross_checked: bool
    reason: str | None
    solutions: list[list[list[str]]] = field(repr=False)
    indices: list[list[int]] = field(repr=False)
    engines: dict[str, dict[str, Any]] = field(repr=False)


def words(items: Words) -> list[str]:
    return items.split() if isinstance(items, str) else [str(item) for item in items]


def lists(
    options: Iterable[Words], primary: Words | None, secondary: Words
) -> tuple[list[str], list[str], list[list[str]]]:
    rows = [words(option) for option in options]
    others = words(secondary)
    if primary is not None:
        return words(primary), others, rows
    named = dict.fromkeys(word.partition(":")[0] for row in rows for word in row)
    for name in others:
        named.pop(name, None)
    return list(named), others, rows


def exact_cover(
    problem: str | os.PathLike[str] | Iterable[Words],
    *,
    primary: Words | None = None,
    secondary: Words | None = None,
    count: bool = False,
    list: bool = False,
    limit: int | None = None,
    engine: str | None = None,
    backend: str = "highs",
    strategy: str = "auto",
    time_limit: float | None = None,
    grace: float = 10,
    threads: int | None = None,
) -> Covers:
    """Finds a cover and proves whether it is the only one, or else counts or lists all, up to `limit` (a million).

    `problem` is text in Knuth's DLX format, a `pathlib.Path` of such a file, or a list of options. In a list,
    each item that `secondary` doesn't name is primary, unless `primary` lists them. "item:c" gives a colour.
    Unless `engine` says otherwise, both engines solve, and "dlx" alone counts or lists.

    >>> exact_cover([["a", "c:red"], ["b", "c:red"], ["b", "c:blue"]], secondary=["c"]).indices
    [[0, 1]]
    >>> exact_cover("a b \\n a \\n b \\n a b", count=True).count
    2
    """
    if count and list:
        raise ValueError("give only one of count and list")
    if limit is not None and not (count or list):
        raise ValueError("limit goes with count or list")
    engine = engine or ("dlx" if count or list else "both")
    chosen = solver(engine, backend, strategy=strategy, time_limit=time_limit, grace=grace, threads=threads)
    most = (1_000_000 if limit is None else int(limit)) if count or list else None
    if not isinstance(problem, str | os.PathLike):
        answer = chosen.exact_cover(lists(problem, primary, secondary or ()), most, bool(list))
    elif primary is not None or secondary is not None:
        raise ValueError("primary and secondary go with a list of options; a text names its own items")
    elif isinstance(problem, str) and "\n" not in problem and problem.lower().endswith(".dlx"):
        raise ValueError(f"a string is the problem's text; to read a file, give pathlib.Path({problem!r})")
    else:
        text = problem.encode() if isinstance(problem, str) else Path(problem).read_bytes()
        answer = chosen.exact_cover(text, most, bool(list))
    record, options = json.loads(answer[0]), answer[1]
    return Covers(
        verdict=record["verdict"],
        count=record["found"] if record["complete"] else None,
        found=record["found"],
        cross_checked=record["cross_checked"],
        reason=record["reason"],
        solutions=[[options[number] for number in cover] for cover in record["listed"]],
        indices=record["listed"],
        engines={name: record[name] for name in ("ilp", "dlx") if record[name]},
    )
