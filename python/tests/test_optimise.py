"""Objectives."""

import pickle
from pathlib import Path

import pulp
import pytest
from scipy.optimize import milp

import bincube

EMPTY = "." * 16
FOUR = Path(__file__).parents[2] / "fixtures/objectives/four.txt"
# At best r1c2 is 4 and r2c2 is 2, which gives 3 + 8 - 2 - 20.
SHIFTED = ("1" + "." * 15, "maximise 3*r1c1 + 2*r1c2 - r2c2 - 20")


def test_a_file_brings_its_own_objective():
    best = bincube.optimise(FOUR)
    assert (best.verdict, best.value, best.bound, best.lp_bound) == ("optimal", 96, 96, 96)
    assert best.solutions[0].shape == (4, 4)
    assert best.to_dict()["value"] == 96
    assert "the greatest value is 96" in str(best)
    assert pickle.loads(pickle.dumps(best)).value == 96


def test_both_spellings_give_the_same():
    assert bincube.optimize(EMPTY, minimize="-r1c1").value == bincube.optimise(EMPTY, minimise="-r1c1").value == -4


def test_random_weights_stay_with_the_puzzle():
    best = bincube.optimise(EMPTY, maximise="random", seed=1)
    assert best.puzzle.rules[-1].startswith("maximise 4*x_r1_c1_d1 + 0*x_r1_c1_d2 + 5*x_r1_c1_d3")
    assert bincube.optimise(best.puzzle).value == best.value


def test_an_unsolvable_puzzle_has_no_value():
    best = bincube.optimise("11" + "." * 14, maximise="r4c4")
    assert (best.verdict, best.value, best.solutions) == ("unsolvable", None, [])


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({}, "no objective"),
        ({"maximise": "r1c1", "minimize": "r1c2"}, "only one"),
        ({"maximise": "random"}, "seed"),
        ({"maximise": "r1c1", "seed": 1}, "seed"),
        ({"maximise": "r1c1", "rules": "minimise r1c2"}, "at most one objective"),
    ],
)
def test_a_doubtful_objective_is_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        bincube.optimise(EMPTY, **settings)


@pytest.mark.parametrize("formulation", ["textbook", "reduced", "big-m"])
def test_the_arrays_and_the_pulp_problem_carry_it(formulation):
    m = bincube.model(SHIFTED[0], rules=SHIFTED[1], formulation=formulation)
    found = milp(m.c, integrality=1, bounds=(m.lower, m.upper), constraints=(m.A, m.row_lower, m.row_upper))
    assert (m.is_maximised, round(found.fun)) == (True, 11)
    problem = m.to_pulp()
    problem.solve()
    assert round(pulp.value(problem.objective)) == -11


def test_an_answer_gets_its_value_and_its_gap():
    grade = bincube.check(FOUR, "1243 3421 4312 2134")
    assert (grade.result, grade.passed, grade.value, grade.optimal, grade.gap) == ("feasible", False, 82, False, 14)


def test_compare_optimises():
    assert {(row["verdict"], row["value"]) for row in bincube.compare(FOUR)} == {("optimal", 96)}


def test_a_certificate_proves_the_optimum():
    best = bincube.optimise(FOUR, certificate=True)
    assert bincube.check_certificate(FOUR, best.certificate) == "optimal"
