"""What a user's own contender returns, in the form that the library judges."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

from ._model import Model
from ._model_check import text_of_model
from ._puzzle import Puzzle

NO_BOUND = 1e30


def submission(result: Any, puzzle: Puzzle) -> str | list[int] | None:
    """A model's text, a grid's cells, or None for no solution."""
    if result is None:
        return None
    if isinstance(result, Model):
        rows = result.A, result.row_lower, result.row_upper
        costs = result.c if len(result.c) else [0] * len(result.variables)
        return mps(result.variables, costs, 1, (result.lower, result.upper), rows)
    if hasattr(result, "writeLP") or hasattr(result, "component_data_objects"):
        return text_of_model(result)
    if isinstance(result, tuple) and len(result) in (2, 3) and getattr(result[0], "ndim", 0) == 2:
        rows = result[0], result[1], result[-1]
        result = {"c": [0] * rows[0].shape[1], "integrality": 1, "bounds": (0, 1), "constraints": rows}
    if isinstance(result, Mapping):
        unknown = sorted(result.keys() - {"c", "integrality", "bounds", "constraints"})
        if unknown or "c" not in result:
            raise ValueError("a dict has c, and may have integrality, bounds and constraints, but no other key")
        names = cube_first(puzzle, len(result["c"]))
        return mps(names, result["c"], result.get("integrality"), result.get("bounds"), result.get("constraints"))
    return cells_of(result, puzzle)


def cells_of(grid: Any, puzzle: Puzzle) -> list[int]:
    import numpy as np

    if isinstance(grid, str):
        grid = Puzzle(grid)
    cells = np.asarray(grid.clues if isinstance(grid, Puzzle) else grid)
    shape = puzzle.rows, puzzle.columns
    if cells.ndim == 0:
        raise ValueError(f"expected a grid, a model or None, not {type(grid).__name__}")
    if cells.shape not in (shape, (math.prod(shape),)):
        raise ValueError(f"a grid has the shape {shape}, not {cells.shape}")
    if cells.dtype.kind not in "biuf" or not np.all(abs(cells.astype(float)) < 2**31) or np.any(cells % 1):
        raise ValueError("a grid holds whole numbers")
    return [int(cell) for cell in cells.flat]


def cube_first(puzzle: Puzzle, count: int) -> list[str]:
    """Names for so many variables, of which the first are the cube's."""
    cube = len(puzzle._own.clues()) * len(puzzle.digits)
    if count < cube:
        raise ValueError(f"arrays start with the cube's {cube} variables, but these have only {count}")
    variables, *_ = puzzle._own.model([], "textbook", "auto")
    return [name for name, _, _ in variables[:cube]] + [f"helper{number}" for number in range(count - cube)]


def mps(names: Sequence[str], c: Any, integrality: Any, bounds: Any, constraints: Any) -> str:
    """The arguments are those of `scipy.optimize.milp`, with its defaults for None."""
    import numpy as np
    from scipy.optimize import Bounds

    def for_each_variable(values: Any) -> list[float]:
        spread: list[float] = np.broadcast_to(np.asarray(values, float), len(names)).tolist()
        return spread

    names = ["_".join(name.split()) for name in names]
    if len(set(names)) < len(names):
        raise ValueError("two variables have the same name")
    kinds = for_each_variable(0 if integrality is None else integrality)
    if set(kinds) - {0, 1}:
        raise ValueError("integrality is 0 or 1; a semi-continuous variable needs a binary of its own")
    bounds = Bounds(0, np.inf) if bounds is None else bounds if isinstance(bounds, Bounds) else Bounds(*bounds)
    matrix, limits = stacked(constraints, len(names))

    rows, sides, ranges = [" N cost"], [], []
    for row, (lower, upper) in enumerate(limits):
        kind = "E" if lower == upper else "L" if lower == -np.inf else "G"
        rows.append(f" {kind} row{row}")
        sides.append(f" rhs row{row} {finite(upper if kind == 'L' else lower)}")
        if kind == "G" and upper != np.inf:
            if not upper > lower:
                raise ValueError(f"row {row} has the limits {lower} and {upper}")
            ranges.append(f" range row{row} {upper - lower}")
    columns, ends = [], []
    starts, places, values = (part.tolist() for part in (matrix.indptr, matrix.indices, matrix.data))
    costs, least, most = (for_each_variable(part) for part in (c, bounds.lb, bounds.ub))
    for column, name in enumerate(names):
        columns += [f" marker 'MARKER' '{'INTORG' if kinds[column] else 'INTEND'}'", f" {name} cost {costs[column]}"]
        columns += [f" {name} row{places[at]} {values[at]}" for at in range(starts[column], starts[column + 1])]
        ends += [f" LO bound {name} {finite(least[column])}", f" UP bound {name} {finite(most[column])}"]
    sections = ["ROWS", *rows, "COLUMNS", *columns, "RHS", *sides, "RANGES", *ranges, "BOUNDS", *ends, "ENDATA"]
    return "\n".join(["NAME", *sections, ""])


def stacked(constraints: Any, width: int) -> tuple[Any, list[tuple[float, float]]]:
    """One matrix by columns, and the limits of its rows."""
    from scipy.optimize import LinearConstraint
    from scipy.sparse import csc_array, vstack

    if constraints is None:
        constraints = []
    elif isinstance(constraints, LinearConstraint) or is_one_triple(constraints):
        constraints = [constraints]
    parts = [part if isinstance(part, LinearConstraint) else LinearConstraint(*part) for part in constraints]
    for part in parts:
        if part.A.shape[1] != width:
            raise ValueError(f"a matrix has {part.A.shape[1]} columns, but there are {width} variables")
    matrix = vstack([csc_array((0, width)), *(csc_array(part.A) for part in parts)], "csc", float)
    return matrix, [pair for part in parts for pair in zip(part.lb.tolist(), part.ub.tolist(), strict=True)]


def is_one_triple(constraints: Any) -> bool:
    """Whether these are a matrix and its limits, and not three constraints."""
    return len(constraints) == 3 and (hasattr(constraints[0], "shape") or isinstance(constraints[0], list))


def finite(number: float) -> float:
    return math.copysign(NO_BOUND, number) if math.isinf(number) else number
