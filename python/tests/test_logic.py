"""The rule language, from Python."""

import pickle

import bincube

PARITY = 'define parity-line(a, b) "Odd and even digits alternate.": (a + b) mod 2 = 1'
USE = "parity-line r1c1 r1c2 r2c2"


def test_a_defined_rule_is_kept_and_pickled_with_its_definition():
    puzzle = bincube.Puzzle("." * 16, rules=[PARITY, USE])
    assert list(puzzle.rules) == [PARITY, USE]
    assert list(pickle.loads(pickle.dumps(puzzle)).rules) == [PARITY, USE]


def test_each_solution_counts_once_where_both_branches_hold():
    puzzle = bincube.Puzzle("." * 16, rules=["r1c1 <= 2 or r1c1 >= 2"])
    assert bincube.count(puzzle) == 288
