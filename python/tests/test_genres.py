"""Other genres, from Python."""

import pickle

import bincube


def test_a_link_and_plain_rows_give_the_same_puzzle() -> None:
    linked = bincube.Puzzle("https://puzz.link/p?nonogram/4/2/1122213g")
    assert linked == bincube.Puzzle("1 2/3//1/1/2/2", variant="nonogram")
    assert str(linked) == "1 2/3//1/1/2/2"
    assert pickle.loads(pickle.dumps(linked)) == linked
    assert bincube.count(linked) == 1
