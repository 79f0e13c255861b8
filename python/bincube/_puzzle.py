"""Puzzles, from whatever form they come in. NumPy is imported where it is used, so that the command starts fast."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[np.int64]"
PuzzleLike: TypeAlias = "Puzzle | str | os.PathLike[str] | Sequence[Any] | NDArray[Any]"
Puzzles: TypeAlias = "Iterable[PuzzleLike] | str | os.PathLike[str]"
Variant: TypeAlias = "str | os.PathLike[str] | None"
Lines: TypeAlias = "str | Iterable[str]"

HOLE = -2


class Puzzle:
    """Clues under a variant and rules. `str()` gives the clues on one line, and a notebook shows the drawing.

    >>> Puzzle([[1, 0], [0, 0]], variant="latin", rules=["r1c2 > r2c2"]).rules
    ['r1c2 > r2c2']
    """

    __slots__ = ("_own",)

    def __init__(
        self, puzzle: PuzzleLike, *, variant: Variant = None, rules: Lines = (), symbols: str | None = None
    ) -> None:
        if symbols is not None and not isinstance(source(puzzle), str | bytes):
            raise ValueError("symbols are for reading text, and these clues are already numbers")
        self._own: _native.Puzzle = reader(variant, rules, symbols).one(source(puzzle))

    @classmethod
    def _of(cls, own: _native.Puzzle) -> Puzzle:
        puzzle = cls.__new__(cls)
        puzzle._own = own
        return puzzle

    @property
    def clues(self) -> Array:
        """An array of rows. An empty cell is 0, or -1 where the digits start at 0. A hole is -2."""
        return laid_out(self._own, self._own.clues())

    @property
    def rows(self) -> int:
        """The board's height."""
        return self._own.shape()[0]

    @property
    def columns(self) -> int:
        """The board's width."""
        return self._own.shape()[1]

    @property
    def digits(self) -> range:
        """The digits that a cell may hold."""
        lowest, highest = self._own.digits()
        return range(lowest, highest + 1)

    @property
    def extra(self) -> list[str]:
        """The names of the extra cells, which rules such as `cell y in 0..3` add. No array holds them."""
        return self._own.extra()

    @property
    def variant(self) -> str:
        """The variant's name."""
        return self._own.variant()

    @property
    def rules(self) -> list[str]:
        """The rules beyond the variant's regions."""
        return self._own.rules()

    def write(self, format: str) -> str:
        """As "grid", "line", "canonical", "json", "xml", "triples", "svg", "fpuzzles", "link" or "dlx"."""
        return self._own.write(format)

    def __str__(self) -> str:
        return self._own.line()

    def __repr__(self) -> str:
        rules = f", rules={self.rules!r}" if self.rules else ""
        record = self.write("json").strip()
        fields = json.loads(record)
        if fields.keys() - {"puzzle", "variant", "markings"} or fields.get("markings", []) != self.rules:
            return f"Puzzle({record!r})"
        return f"Puzzle({str(self)!r}, variant={self.variant!r}{rules})"

    def _repr_svg_(self) -> str:
        return self.write("svg")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._own == other._own

    def __hash__(self) -> int:
        return hash(self._own.clues())

    def __reduce__(self) -> tuple[type[Puzzle], tuple[str]]:
        return Puzzle, (self.write("json"),)


def read(
    path: str | os.PathLike[str], *, variant: Variant = None, rules: Lines = (), symbols: str | None = None
) -> list[Puzzle]:
    """All the puzzles of a file, in any format that the program reads."""
    return [Puzzle._of(own) for own in reader(variant, rules, symbols).all(sources(Path(path)))]


def laid_out(puzzle: _native.Puzzle, digits: bytes) -> Array:
    """`digits` count from 1 and skip the holes. Any extra cells come last."""
    import numpy as np

    lowest, _ = puzzle.digits()
    is_cell = np.ones(puzzle.shape(), bool)
    is_cell.flat[puzzle.holes()] = False
    grid = np.full(is_cell.shape, HOLE, np.int64)
    grid[is_cell] = np.frombuffer(digits, np.uint8)[: is_cell.sum()].astype(np.int64) + lowest - 1
    return grid


def listed(names: Lines) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


_cached_reader = lru_cache(64)(_native.Reader)


def reader(variant: Variant, rules: Lines = (), symbols: str | None = None) -> _native.Reader:
    text = "\n".join(listed(rules))
    if variant is None or isinstance(variant, str) and not variant.lower().endswith(".toml"):
        return _cached_reader(variant, None, text, symbols)
    return _cached_reader(None, Path(variant).read_text("utf-8-sig"), text, symbols)


def own(puzzle: PuzzleLike, variant: Variant, rules: Lines) -> _native.Puzzle:
    return reader(variant, rules).one(source(puzzle))


def source(puzzle: PuzzleLike) -> _native._Source:
    if isinstance(puzzle, str):
        return puzzle if puzzle.isascii() else puzzle.encode(errors="replace").decode()
    if isinstance(puzzle, Puzzle):
        return puzzle._own
    if isinstance(puzzle, os.PathLike):
        return Path(puzzle).read_bytes()
    return puzzle if isinstance(puzzle, bytes) else _from_cells(puzzle)


def sources(puzzles: Puzzles) -> list[_native._Source]:
    """One text or one file may hold many puzzles."""
    if isinstance(puzzles, Puzzle):
        return [source(puzzles)]
    if hasattr(puzzles, "columns"):
        raise ValueError("this is a whole table; pass the column that holds the puzzles")
    if isinstance(puzzles, str):
        if os.path.isfile(puzzles):
            raise ValueError(f"a string is read as text; for that file, pass pathlib.Path({puzzles!r})")
        return [puzzles.encode(errors="replace")]
    return [source(puzzles)] if isinstance(puzzles, os.PathLike | bytes) else [source(puzzle) for puzzle in puzzles]


@dataclass
class _Refused:
    """In place of an exception, so that a batch goes on."""

    refusal: str


@dataclass
class _Oblong:
    """An array that only a variant with a board of its own can take."""

    shape: tuple[int, ...]
    values: list[int]


def _from_cells(cells: Sequence[Any] | NDArray[Any]) -> list[int] | str | _Oblong | _Refused:
    """Whole numbers go as they are. The rest goes as JSON, to be read or refused as the program would."""
    import numpy as np

    try:
        array = np.asarray(getattr(cells, "filled", lambda _: cells)(0))
    except ValueError:
        return json.dumps(cells, default=lambda value: value.tolist() if hasattr(value, "tolist") else str(value))
    if array.dtype.kind == "f":
        # Spreadsheets give floats, and NaN for an empty cell.
        array = np.where(np.isnan(array), 0, array)
        if np.all((array == array.round()) & (abs(array) < 2**31)):
            array = array.astype(np.int64)
    if array.dtype.kind in "iu":
        if array.ndim not in (1, 2):
            return _Refused(f"a grid is N×N, or one list of its cells, but this has the shape {array.shape}")
        digits: list[int] = array.astype(np.int64).ravel().tolist()
        return digits if array.shape[0] == array.shape[-1] else _Oblong(array.shape, digits)
    return json.dumps(array.tolist(), default=str)
