"""The integer program as arrays."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import zip_longest
from typing import TYPE_CHECKING

from ._puzzle import Lines, PuzzleLike, Variant, listed, own

if TYPE_CHECKING:
    import numpy as np
    import pulp
    from numpy.typing import NDArray
    from scipy.sparse import csr_array


def no_costs() -> NDArray[np.float64]:
    import numpy as np

    return np.zeros(0)


@dataclass(frozen=True, repr=False, eq=False)
class Model:
    """Integers x with `lower ≤ x ≤ upper` and `row_lower ≤ A @ x ≤ row_upper`.

    `variables` names the columns of `A`, and `constraints` names its rows. A limit that a row lacks is infinite.
    `c @ x` is to be minimised. It is the puzzle's objective, or its negative if that `is_maximised`, or else 0.
    """

    A: csr_array
    row_lower: NDArray[np.float64]
    row_upper: NDArray[np.float64]
    lower: NDArray[np.float64]
    upper: NDArray[np.float64]
    variables: list[str]
    constraints: list[str]
    c: NDArray[np.float64] = field(default_factory=no_costs)
    is_maximised: bool = False

    def to_pulp(self) -> pulp.LpProblem:
        """The same as a PuLP problem. Its `variablesDict()` gives the variables by name, for rows of your own."""
        import pulp

        problem = pulp.LpProblem("sudoku", pulp.LpMaximize if self.is_maximised else pulp.LpMinimize)
        new_variable = getattr(problem, "add_variable", pulp.LpVariable)
        bounded = zip(self.variables, self.lower.tolist(), self.upper.tolist(), strict=True)
        x = [new_variable(name, lower, upper, "Integer") for name, lower, upper in bounded]
        # Every variable is in the objective, even at no cost, so that PuLP knows those that no row has.
        objective = pulp.lpSum([])
        for variable, cost in zip_longest(x, self.c.tolist(), fillvalue=0):
            objective.addterm(variable, -cost if self.is_maximised else cost)
        problem += objective
        starts, columns, values = (part.tolist() for part in (self.A.indptr, self.A.indices, self.A.data))
        limits = zip(self.constraints, self.row_lower.tolist(), self.row_upper.tolist(), strict=True)
        for row, (name, lower, upper) in enumerate(limits):
            total = pulp.lpSum(values[at] * x[columns[at]] for at in range(starts[row], starts[row + 1]))
            problem += (
                (total == lower if lower == upper else total >= lower if upper == float("inf") else total <= upper),
                name,
            )
        return problem

    def __repr__(self) -> str:
        return f"<Model: {len(self.variables):,} variables, {len(self.constraints):,} constraints>"


def model(
    puzzle: PuzzleLike,
    *,
    variant: Variant = None,
    rules: Lines = (),
    drop: Lines = (),
    formulation: str = "textbook",
    sums: str = "auto",
) -> Model:
    """A puzzle's integer program, ready for `scipy.optimize.milp`.

    In the textbook model the first N³ variables are the cube, ordered by row, column and digit.
    On other boards the cube skips the holes, and ends with the extra cells.
    Any other variables only help to state a rule. An objective's constant is the cost of a last one, fixed at 1.
    A `connected` rule is a flow in general integers, so the formulation "flow" is "reduced", and "lazy" is refused.

    >>> model("1... ..2. .3.. ...4").A.shape
    (64, 64)
    """
    import numpy as np
    from scipy.sparse import csr_array

    variables, rows, entries, costs, is_maximised = own(puzzle, variant, rules).model(listed(drop), formulation, sums)
    c = np.zeros(len(variables))
    for column, cost in costs:
        c[column] = cost
    row_of, column_of, values = np.array(entries, np.int64).reshape(-1, 3).T
    places = row_of.astype(np.int32), column_of.astype(np.int32)
    return Model(
        A=csr_array((values.astype(float), places), shape=(len(rows), len(variables))),
        row_lower=np.array([-np.inf if lower is None else lower for _, lower, _ in rows], float),
        row_upper=np.array([np.inf if upper is None else upper for _, _, upper in rows], float),
        lower=np.array([lower for _, lower, _ in variables], float),
        upper=np.array([upper for _, _, upper in variables], float),
        variables=[name for name, _, _ in variables],
        constraints=[name for name, _, _ in rows],
        c=c,
        is_maximised=is_maximised,
    )
