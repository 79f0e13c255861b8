"""The installed package, as a student would use it."""

import doctest
import importlib.metadata
import json
import pickle
import pkgutil
import runpy
from pathlib import Path

import nbclient
import nbformat
import numpy as np
import pandas as pd
import pulp
import pytest
from scipy.optimize import milp

import bincube

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "fixtures"
FOUR = "1.....2..3.....4"
ROWS = [[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]


def test_the_examples_in_the_manual_and_the_docstrings():
    results = [doctest.testfile(str(ROOT / page), module_relative=False) for page in ("README.md", "docs/python.md")]
    results += [doctest.testmod(bincube)]
    results += [
        doctest.testmod(importlib.import_module(f"bincube.{part.name}"))
        for part in pkgutil.iter_modules(bincube.__path__)
    ]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 35


def test_the_wheel_carries_the_licences_of_what_is_inside():
    package = importlib.metadata.distribution("bincube")
    assert set(package.metadata.get_all("License-File")) == {"LICENSE-APACHE", "LICENSE-MIT", "LICENSE-NOTICES.txt"}
    notices = package.read_text("licenses/LICENSE-NOTICES.txt")
    for name in ["HiGHS: LICENSE.txt", "\nmicrolp v", "\npyo3 v"]:
        assert name in notices
    # The holders of pdqsort, which is inside HiGHS, and of the DejaVu fonts.
    assert "Orson Peters <orsonpeters@gmail.com>" in notices and "Bitstream, Inc." in notices
    assert "proptest" not in notices


@pytest.mark.parametrize(
    ("licence", "is_accepted"),
    [
        ("MIT OR LGPL-2.1-or-later", True),
        ("Unlicense/MIT", True),
        ("(Apache-2.0 OR GPL-2.0) AND BSD-3-Clause", True),
        ("(MIT OR Apache-2.0) AND GPL-3.0", False),
        ("MIT AND (AGPL-3.0 OR SSPL-1.0)", False),
        ("none", False),
    ],
)
def test_a_crate_without_an_accepted_licence_stops_the_notices(licence, is_accepted, tmp_path):
    script = runpy.run_path(str(ROOT / "scripts/notices.py"))
    parts = [script["Part"]("newcomer v1", licence, "by Ann", tmp_path)]
    if is_accepted:
        assert f"newcomer v1 ({licence}), by Ann" in script["notices"](parts)
    else:
        with pytest.raises(SystemExit, match="no accepted licence for newcomer v1"):
            script["notices"](parts)


def test_the_notebook_runs_and_draws():
    notebook = nbclient.execute(nbformat.read(ROOT / "python/formulation.ipynb", 4), timeout=300)
    shown = json.dumps([cell.get("outputs") for cell in notebook.cells])
    assert shown.count('"image/svg+xml"') == 3
    for expected in ["<iframe", "(288, 576)", "infeasible", "sets: r1c1 can hold 0.00", "plain: r1c1 can hold 1.00"]:
        assert expected in shown
    (exercise,) = [cell for cell in notebook.cells if "# Add your constraints here." in cell.source]
    feedback = exercise.outputs[-1].data["text/html"]
    assert all(expected in feedback for expected in ["Wrong", "box", "cage1", "<svg"])


@pytest.mark.parametrize(
    "form",
    [
        ROWS,
        np.array(ROWS, np.uint8),
        np.asfortranarray(ROWS),
        np.ravel(ROWS),
        np.where(ROWS, ROWS, np.nan),
        pd.DataFrame(ROWS),
        [[digit or None for digit in row] for row in ROWS],
        [[str(digit or ".") for digit in row] for row in ROWS],
        ["1...", "..2.", ".3..", "...4"],
        FIXTURES / "four.txt",
        bincube.Puzzle(FOUR).write("link"),
    ],
)
def test_a_puzzle_comes_in_any_form(form):
    assert bincube.Puzzle(form) == bincube.Puzzle(FOUR)


def test_an_array_keeps_its_digits_at_any_size():
    puzzle = bincube.generate(seed=1, size=16)
    solution = bincube.solve(puzzle.clues, engine="dlx").solutions[0]
    assert np.array_equal(np.where(puzzle.clues, solution, 0), puzzle.clues)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bincube.solve("123"), "line 1"),
        (lambda: bincube.solve(""), "there is no puzzle"),
        (lambda: bincube.solve(None), "puzzle"),
        (lambda: bincube.solve([[1, 2], [1]]), "row 2"),
        (lambda: bincube.solve(np.zeros((2, 8), int)), r"shape \(2, 8\)"),
        (lambda: bincube.solve(np.full((4, 4), 260)), "r1c1 holds 260"),
        (lambda: bincube.solve(np.full((4, 4), 1.5)), "1.5"),
        (lambda: bincube.solve(np.zeros((101, 101), int)), "at most 100×100"),
        (lambda: bincube.solve(FOUR, variant="hiper"), "there is no variant"),
        (lambda: bincube.solve(FOUR, rules=["anti-king", "termo r1c1"]), "rule 2: there is no rule"),
        (lambda: bincube.solve(FOUR, engine="fast"), "engine: there is no `fast`"),
        (lambda: bincube.solve(FOUR, time_limit=float("nan")), "time_limit"),
        (lambda: bincube.count(FOUR, drop="boks"), "there is no constraint"),
        (lambda: bincube.count(FOUR, limit=-5), "limit"),
        (lambda: bincube.generate(size=1000), "from 2 to 100"),
        (lambda: bincube.generate(variant=FIXTURES / "impossible.toml"), "no grid"),
        (lambda: bincube.solve_many(str(FIXTURES / "mixed.txt")), "pathlib.Path"),
        (lambda: bincube.solve(FIXTURES / "mixed.txt"), "more than one"),
        (lambda: bincube.fifteen.solve([[1, 2], [3]]), "equally long rows"),
        (lambda: bincube.solve("." * 16).cube, "multiple"),
        (lambda: bincube.fifteen.solve([1, 1, 2, 3, 4, 5, 6, 7, 0]), "tile 1 is repeated"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_limit_never_passes_for_an_answer():
    assert bincube.solve(FIXTURES / "escargot.txt", engine="ilp", time_limit=0).verdict == "undecided"
    with pytest.raises(bincube.Undecided, match="at least 101 solutions"):
        bincube.count("." * 16, limit=100)
    assert bincube.count("." * 16, limit=288) == 288
    with pytest.raises(bincube.Undecided):
        bincube.candidates("." * 81, engine="ilp", time_limit=0)


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("killer.txt", None),
        ("hyper.txt", "hyper"),
        ("jigsaw.tsv", None),
        ("sixteen.txt", None),
        ("mixed.txt", FIXTURES / "disjoint.toml"),
    ],
)
@pytest.mark.parametrize("settings", [{}, {"strategy": "learn"}, {"time_limit": 0}])
def test_puzzles_and_reports_pickle(name, variant, settings):
    for puzzle in bincube.read(FIXTURES / name, variant=variant):
        report = bincube.solve(puzzle, **settings)
        again = pickle.loads(pickle.dumps(report))
        assert eval(repr(puzzle), vars(bincube)) == puzzle
        assert pickle.loads(pickle.dumps(puzzle)) == puzzle == again.puzzle
        assert (again.verdict, again.reason, str(again)) == (report.verdict, report.reason, str(report))
        assert np.array_equal(again.solutions, report.solutions)


def test_scipy_and_pulp_find_the_solution_of_a_killer():
    m, cube = bincube.model(FIXTURES / "killer.txt"), bincube.solve(FIXTURES / "killer.txt").cube
    found = milp(0 * m.lower, integrality=1, bounds=(m.lower, m.upper), constraints=(m.A, m.row_lower, m.row_upper))
    assert np.array_equal(found.x[:729].round(), cube.ravel())
    problem = m.to_pulp()
    problem.solve(pulp.HiGHS(msg=False))
    x = problem.variablesDict()
    assert [round(x[name].value()) for name in m.variables[:729]] == cube.ravel().tolist()


def test_rows_come_in_order_from_lists_files_and_arrays():
    assert pd.DataFrame(bincube.solve_many(FIXTURES / "mixed.txt")).verdict.tolist() == [
        "unique",
        "unique",
        "multiple",
        "unsolvable",
    ]
    puzzles = bincube.generate_many(3000, seed=2)
    rows = bincube.solve_many(np.array([puzzle.clues for puzzle in puzzles]), engine="dlx")
    assert [row["puzzle"] for row in rows] == [str(puzzle) for puzzle in puzzles]
    table = pd.DataFrame(bincube.compare([FOUR, "123"], formulation=["reduced", "textbook"]))
    assert table[["puzzle", "verdict"]].values.tolist() == [[0, "unique"]] * 3 + [[1, "invalid"]]


def test_a_title_stays_text_in_the_notebook_frame():
    frame = bincube.lesson(FOUR, title='"><b>')._repr_html_()
    assert frame.count("<") == 2


def test_the_rows_of_a_board_give_its_shape():
    assert bincube.fifteen.solve([[1, 2, 3], [0, 4, 5]]).moves == "RR"
    assert bincube.fifteen.solve("2 1 3 4 5 6 7 8 0").verdict == "unsolvable"


def test_a_goal_may_be_any_board():
    assert bincube.fifteen.solve([[1, 2, 3], [4, 5, -1]], goal=np.array([[1, 2, 3], [4, 0, 5]])).moves == "L"
    assert bincube.fifteen.solve([*range(1, 24), 0, 24], heuristic="learned").optimal
    with pytest.raises(ValueError, match="the goal is 2x2"):
        bincube.fifteen.solve("1 2 3 4 0 6 7 5 8", goal="1 2/3 0")


def test_a_network_is_trained_resumed_and_evaluated(tmp_path):
    path, plan = tmp_path / "eight.safetensors", {"size": (3, 3), "layers": [32], "boards": 300}
    bincube.fifteen.train(path, epochs=20, **plan)
    first = path.read_bytes()
    bincube.fifteen.train(path, epochs=20, **plan)
    assert path.read_bytes() == first
    with pytest.raises(ValueError, match="can't resume"):
        bincube.fifteen.train(path, epochs=20, seed=5, **plan)
    solvers = {"mine": {"network": path}, "plain": {"heuristic": "manhattan"}}
    table = pd.DataFrame(bincube.fifteen.evaluate(bincube.fifteen.random_boards(20, size=(3, 3), seed=1), solvers))
    errors = (table["estimate"] - table["cost"]).abs().groupby(table["heuristic"]).mean()
    assert len(table) == 40 and errors["mine"] < errors["plain"] / 2


def test_a_batch_keeps_ids_and_goes_on_after_anything(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text(f"id,puzzle\nann,123\nbob,{FOUR}\n", "utf-16")
    rows = bincube.solve_many([np.zeros((3, 4), int), "\udc80", path])
    assert [(row["verdict"], row.get("id")) for row in rows] == [("invalid", None)] * 3 + [("unique", "bob")]
    path.write_text(FOUR, "utf-16")
    assert bincube.solve(path).verdict == "unique"


def test_compare_is_told_how_to_read():
    clues = "1 1 1\n2 2 3\n3 3 2\n4 4 4\n"
    rows = bincube.compare(clues, input_format="triples", index_order="digit,row,column", order=2)
    assert [row["verdict"] for row in rows] == ["unique", "unique"]
    for name, value in [("input_format", "yaml"), ("index_order", "row,row"), ("order", 11)]:
        with pytest.raises(ValueError, match=name.replace("_", " ")):
            bincube.compare(clues, **{name: value})


def test_a_goal_that_follows_is_refused_by_name():
    with pytest.raises(ValueError, match='goal="follows"'):
        bincube.fifteen.solve("1 2/3 0", goal="follows")


def test_every_rule_matters():
    puzzle = bincube.generate(seed=1, variant="hyper", every_rule_matters=True)
    assert bincube.rate(puzzle).lp_unique is False
    with pytest.warns(UserWarning, match="integrality is not made to matter"):
        easy = bincube.generate(seed=1, difficulty="easy", every_rule_matters=True)
    assert bincube.rate(easy).difficulty == "easy"
