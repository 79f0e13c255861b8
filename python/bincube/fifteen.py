"""The 15-puzzle and its smaller relatives."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    from numpy.typing import NDArray

__all__ = ["Report", "solve"]

# A solver holds on to its tables.
_solver = lru_cache(4)(_native.SlidingSolver)


@dataclass(frozen=True)
class Report:
    """`verdict` is "solved", "unsolvable" or "undecided". `moves` says where the blank goes: U, D, L or R."""

    verdict: str
    length: int | None
    moves: str | None
    optimal: bool
    nodes: int
    seconds: float
    lower_bound: int | None = None
    reason: str | None = None


def solve(
    board: str | Sequence[Any] | NDArray[Any],
    *,
    goal: str = "last",
    heuristic: str = "pdb",
    time_limit: float | None = None,
) -> Report:
    """The fewest moves to the goal, in which the blank (0) is "last" or "first".

    A board is text, a list of 9 or 16 tiles, or rows of any shape up to 16 cells.
    `heuristic` is "pdb", "manhattan", "linear-conflict" or "learned".

    >>> solve([1, 2, 3, 4, 0, 6, 7, 5, 8]).moves
    'DR'
    """
    return Report(**json.loads(_solver(goal, heuristic).solve(_source(board), time_limit)))


def _source(board: str | Sequence[Any] | NDArray[Any]) -> str | tuple[int, int, list[int]]:
    if isinstance(board, str):
        return board
    import numpy as np

    tiles = np.asarray(board if len({np.shape(row) for row in board}) == 1 else None)
    if tiles.ndim not in (1, 2) or tiles.dtype.kind not in "iu" or np.any((tiles < 0) | (tiles > 2**16)):
        raise ValueError(
            "a board is a list of tiles or of equally long rows, and a tile is a small whole number from 0"
        )
    if tiles.ndim == 1:
        if len(tiles) not in (9, 16):
            raise ValueError(f"found {len(tiles)} tiles, but a board has 9 or 16; give any other shape as rows")
        return " ".join(map(str, tiles))
    return tiles.shape[0], tiles.shape[1], tiles.ravel().tolist()
