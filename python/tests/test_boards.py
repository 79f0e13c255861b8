"""Boards that are no plain square: overlapping grids, holes, digits from 0 and extra cells."""

import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.optimize import milp

import bincube

SMALL = """board 2x3 digits 0..1
holes r1c1
r1c2 = 1
r1c3 = 0
sum 1 r2c1..r2c3
cell y in 2..3
y + r2c1 = 4
"""
OBLONG = 'version = 3\nname = "oblong"\nboard = "2x3 digits 0..1"\nholes = "r1c1"\n'


def samurai():
    clues = np.zeros((21, 21), int)
    clues[0, 0], clues[20, 20] = 4, 9
    return bincube.Puzzle(clues, variant="samurai")


def test_a_small_board_gives_its_values():
    report = bincube.solve(SMALL)
    puzzle = report.puzzle
    assert (puzzle.rows, puzzle.columns, puzzle.digits, puzzle.extra) == (2, 3, range(2), ["y"])
    assert puzzle.clues[:, 0].tolist() == [-2, -1]
    assert report.solutions[0].tolist() == [[-2, 1, 0], [1, 0, 0]]
    assert report.extra == [{"y": 3}]
    assert report.cube.tolist() == [[[0, 0], [0, 1], [1, 0]], [[0, 1], [1, 0], [1, 0]]]
    assert bincube.candidates(SMALL) == [[], [1], [0], [1], [0], [0]]
    assert bincube.candidates(SMALL).extra == {"y": [3]}


def test_a_plain_puzzle_has_no_extra_cells():
    report = bincube.solve("1... ..2. .3.. ...4")
    assert (report.puzzle.rows, report.puzzle.digits, report.puzzle.extra, report.extra) == (4, range(1, 5), [], [{}])


def test_the_cube_of_the_model_skips_holes_and_ends_with_extra_cells():
    m = bincube.model(SMALL)
    rows = (m.A, m.row_lower, m.row_upper)
    found = milp(np.zeros(len(m.variables)), integrality=1, bounds=(m.lower, m.upper), constraints=rows)
    assert found.x[:12].reshape(6, 2).argmax(axis=1).tolist() == [1, 0, 1, 0, 0, 1]


def test_an_array_reads_back_under_its_variant(tmp_path):
    puzzle = samurai()
    assert [puzzle.clues[place] for place in [(0, 0), (0, 1), (0, 9), (20, 20)]] == [4, 0, -2, 9]
    assert bincube.Puzzle(puzzle.clues, variant="samurai") == puzzle
    (tmp_path / "oblong.toml").write_text(OBLONG)
    clues = [[-2, 0, 1], [-1, -1, 0]]
    assert bincube.Puzzle(clues, variant=tmp_path / "oblong.toml").clues.tolist() == clues


@pytest.mark.parametrize(
    ("clues", "message"),
    [
        ([[1, 0, 1], [0, 0, 0]], "r1c1 holds 1, but is a hole"),
        ([[-2, 2, 1], [0, 0, 0]], "r1c2 holds 2, which is neither"),
        ([[-2, 0], [0, 0], [0, 0]], r"has the shape \(2, 3\)"),
    ],
)
def test_an_array_that_misfits_its_board_is_refused(tmp_path, clues, message):
    (tmp_path / "oblong.toml").write_text(OBLONG)
    with pytest.raises(ValueError, match=message):
        bincube.Puzzle(clues, variant=tmp_path / "oblong.toml")


@pytest.mark.parametrize("make", [samurai, lambda: bincube.Puzzle(SMALL)])
def test_puzzles_and_reports_pickle_and_draw(make):
    puzzle = make()
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert eval(repr(puzzle), {"Puzzle": bincube.Puzzle}) == puzzle
    report = bincube.solve(puzzle, engine="dlx")
    copy = pickle.loads(pickle.dumps(report))
    assert np.array_equal(copy.solutions, report.solutions) and copy.extra == report.extra
    for shown in (puzzle, report):
        assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg")


def test_a_connected_area_is_a_flow_in_general_integers() -> None:
    bend = "board 3x3 digits 0..1\n101\n.0.\n...\nconnected 1\n"
    assert bincube.model(bend).upper.max() == 9
    for formulation in ("flow", "lazy"):
        assert bincube.solve(bend, formulation=formulation).solutions[0].tolist() == [[1, 0, 1], [1, 0, 1], [1, 1, 1]]
