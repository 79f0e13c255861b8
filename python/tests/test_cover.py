"""Any exact cover."""

from pathlib import Path

import pytest

import bincube

COVERS = Path(__file__).parents[2] / "fixtures/covers"


def test_a_file_is_solved_counted_and_listed():
    meals = bincube.exact_cover(COVERS / "meals.dlx")
    assert (meals.verdict, meals.count, meals.cross_checked) == ("unique", 1, True)
    assert meals.solutions == [[["breakfast", "lunch", "out:cafe"], ["dinner", "out:cafe"]]]
    assert bincube.exact_cover(COVERS / "queens-8.dlx", count=True, engine="dlx", threads=2).count == 92
    assert len(bincube.exact_cover((COVERS / "queens-8.dlx").read_text(), list=True).solutions) == 92


def test_a_count_that_was_cut_short_is_none():
    queens = bincube.exact_cover(COVERS / "queens-8.dlx", count=True, limit=5)
    assert (queens.count, queens.found, queens.reason) == (None, 5, "the limit of 5 was reached")


def test_options_may_be_lists_of_anything():
    assert bincube.exact_cover([[1, 2], {3}, "2 3"]).indices == [[0, 1]]
    assert bincube.exact_cover([[1, 2], [3]], primary=range(4)).verdict == "unsolvable"


def test_a_puzzle_has_a_cover_for_each_solution():
    assert bincube.exact_cover(bincube.Puzzle("." * 16).write("dlx"), count=True).count == 288


def test_an_option_without_a_primary_item_gets_a_warning():
    with pytest.warns(UserWarning, match="no primary item"):
        assert bincube.exact_cover("a | s\ns\na").indices == [[1]]


@pytest.mark.parametrize(
    ("problem", "settings", "message"),
    [
        ("a b\na\nc", {}, 'line 3: the item "c" is unknown'),
        ([["a"], ["b", "b"]], {}, 'option 1: the item "b" is repeated'),
        ([["a b"]], {}, "can't be a name"),
        ("queens.dlx", {}, "pathlib.Path"),
        ("a\na", {"secondary": ["s"]}, "go with a list"),
        ("a\na", {"limit": 5}, "goes with count or list"),
        ("a\na", {"count": True, "limit": 0}, "at least 1"),
    ],
)
def test_bad_input_is_refused(problem, settings, message):
    with pytest.raises(ValueError, match=message):
        bincube.exact_cover(problem, **settings)
