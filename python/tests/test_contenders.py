"""`compare` with a contender of the user's own, with options, and with several runs."""

import time

import numpy as np
import pulp
import pytest
from scipy.optimize import Bounds, LinearConstraint

import bincube

UNIQUE, MULTIPLE, UNSOLVABLE = "1.....2..3.....4", "." * 16, "12..3.4........."
ALL = [UNIQUE, MULTIPLE, UNSOLVABLE]


def rows_of(function, puzzles=UNIQUE, **keywords):
    rows = bincube.compare(puzzles, contender={"mine": function}, **keywords)
    return [row for row in rows if row.get("contender") == "mine"]


def arrays(puzzle):
    m = bincube.model(puzzle)
    rows = LinearConstraint(m.A, m.row_lower, m.row_upper)
    return {"c": m.c, "integrality": 1, "bounds": Bounds(m.lower, m.upper), "constraints": rows}


def equations(puzzle):
    m = bincube.model(puzzle)
    A = np.vstack([m.A.toarray(), np.eye(64)[m.lower == 1]])
    return A, np.ones(len(A))


def digit_first(puzzle):
    """With names of its own, and a helper that is neither whole nor bounded."""
    problem = pulp.LpProblem()
    x = problem.add_variable_dicts("pick", (range(1, 5), range(4), range(4)), cat="Binary")
    for i in range(4):
        for j in range(4):
            problem += pulp.lpSum(x[d][i][j] for d in x) == 1
            problem += pulp.lpSum(x[j + 1][i][k] for k in range(4)) == 1
            problem += pulp.lpSum(x[j + 1][k][i] for k in range(4)) == 1
            problem += pulp.lpSum(x[j + 1][i // 2 * 2 + k // 2][i % 2 * 2 + k % 2] for k in range(4)) == 1
            if puzzle.clues[i, j]:
                problem += x[puzzle.clues[i, j]][i][j] == 1
    problem += 3 * problem.add_variable("spare") >= 1 + x[1][0][0]
    return problem


def grid(puzzle):
    return next(iter(bincube.solve(puzzle).solutions), None)


@pytest.mark.parametrize(
    "function",
    [
        arrays,
        equations,
        digit_first,
        lambda puzzle: bincube.model(puzzle, formulation="reduced"),
        lambda puzzle: bincube.model(puzzle, formulation="big-m").to_pulp(),
    ],
)
def test_a_model_proves_its_verdict_in_every_run(function):
    rows = rows_of(function, ALL, repeat=2)
    expected = [(verdict, run, True) for verdict in ["unique", "multiple", "unsolvable"] for run in [1, 2]]
    assert [(row["verdict"], row["run"], row["agrees"]) for row in rows] == expected


def test_one_grid_is_only_feasible():
    rows = rows_of(grid, [*ALL, "123"])
    assert [(row["verdict"], row["agrees"]) for row in rows] == [("feasible", True)] * 2 + [("unsolvable", True)]
    assert "doesn't prove" in rows[0]["reason"]


def test_a_grid_needs_no_extra_cells():
    puzzle = "board 2x2 digits 0..1\nholes r1c2\nr1c1 < r2c1\ncell y in 2..3\ny + r2c2 = 4"
    verdicts = [rows_of(function, [puzzle])[0]["verdict"] for function in [grid, arrays, lambda _: [[0, -2], [1, 0]]]]
    assert verdicts == ["feasible", "unique", "wrong"]


@pytest.mark.parametrize(
    ("function", "puzzle", "verdict", "reason"),
    [
        (lambda _: grid(MULTIPLE)[::-1], UNIQUE, "wrong", "clue"),
        (lambda puzzle: puzzle.clues, UNIQUE, "wrong", "holds no digit"),
        (lambda _: np.ones((4, 4)), MULTIPLE, "wrong", "both hold 1"),
        (lambda _: None, UNIQUE, "wrong", "it says unsolvable, but dlx says unique"),
        (lambda _: bincube.model(UNIQUE), MULTIPLE, "wrong", "it says unique, but dlx says multiple"),
        (lambda puzzle: bincube.model(puzzle, drop="box"), UNSOLVABLE, "wrong", "box"),
        (lambda puzzle: {**arrays(puzzle), "integrality": 0, "bounds": (0, 0.25)}, MULTIPLE, "wrong", "integers?"),
        (lambda _: 1 / 0, UNIQUE, "error", "ZeroDivisionError"),
        (lambda _: True, UNSOLVABLE, "error", "not bool"),
        (lambda _: [], UNSOLVABLE, "error", "shape"),
        (lambda puzzle: grid(puzzle) + 0.5, UNIQUE, "error", "whole numbers"),
        (lambda _: {"A": 1}, UNIQUE, "error", "no other key"),
        (lambda _: (np.eye(3), np.ones(3)), UNIQUE, "error", "only 3"),
        (lambda _: pulp.LpProblem(), UNSOLVABLE, "error", "can't be used"),
    ],
)
def test_a_fault_is_never_agreement(function, puzzle, verdict, reason):
    [row] = rows_of(function, puzzle)
    assert (row["verdict"], row["agrees"]) == (verdict, False)
    assert reason in row["reason"]


def test_an_optimum_is_checked_by_its_value():
    def judged(function):
        [row] = rows_of(function, MULTIPLE, rules="maximise r1c1")
        return row["verdict"], row["value"], row["agrees"]

    assert judged(arrays) == ("optimal", 4, True)
    assert judged(lambda puzzle: {**arrays(puzzle), "c": -arrays(puzzle)["c"]}) == ("wrong", 1, False)
    assert judged(lambda _: grid(UNIQUE)) == ("feasible", 1, False)


def test_a_late_answer_is_undecided():
    [row] = rows_of(lambda puzzle: time.sleep(0.02) or grid(puzzle), time_limit=0.01)
    assert (row["verdict"], row["agrees"]) == ("undecided", None)


def test_options_reach_our_models_and_yours():
    for option, is_presolved in [((), True), ("presolve=off", False), ({"presolve": "off"}, False)]:
        _, *rows = bincube.compare(UNIQUE, contender=arrays, option=option)
        assert [row["decided_by"] == "presolve" for row in rows] == [is_presolved] * 2
        assert [row.get("options") for row in rows] == [None if is_presolved else "presolve=off"] * 2
    with pytest.warns(UserWarning, match="no effect on ilp/microlp"):
        bincube.compare(UNIQUE, backend="microlp", option={"mip_allow_restart": False})


@pytest.mark.parametrize(
    "keywords",
    [{"option": "presolve"}, {"option": {"nope": 1}}, {"repeat": 0}, {"contender": 3}, {"contender": {"dlx": grid}}],
)
def test_a_wrong_setting_is_refused_at_once(keywords):
    with pytest.raises(ValueError):
        bincube.compare([], **keywords)
