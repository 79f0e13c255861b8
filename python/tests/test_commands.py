"""The package does what the commands do, under their flags' names."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bincube
from bincube import fifteen

FOUR = "1.....2..3.....4"


def program(*arguments):
    command = [sys.executable, "-m", "bincube", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=False).stdout


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({"variant": "killer"}, ["--variant", "killer"]),
        ({"clues": 10, "symbols": "WORD", "verify": True}, ["--clues", 10, "--symbols", "WORD", "--verify"]),
        ({"random_regions": True}, ["--random-regions"]),
        ({"solved": True, "rules": "anti-knight"}, ["--solved", "--rule", "anti-knight"]),
    ],
)
def test_generate_takes_the_flags(keywords, flags):
    expected = program("generate", "--seed", 1, "--order", 2, "--format", "json", *flags)
    assert bincube.generate(seed=1, order=2, **keywords) == bincube.Puzzle(expected)


def test_redundant_gives_what_the_flag_does():
    solved, rule = "1243342143122134", "thermo r1c1 r1c2"
    expected = json.loads(program("repair", "--redundant", "--format", "json", "--rule", rule, solved))
    found = bincube.redundant(solved, rules=rule)
    assert (len(found.redundant_clues), found.redundant_markings, found.complete) == (16, [rule], True)
    assert found.removable_together.clues == [tuple(clue.values()) for clue in expected["removable_together"]["clues"]]
    assert found.trimmed == bincube.Puzzle(json.dumps(expected["trimmed"]))
    assert bincube.redundant(solved, time_limit=0).undecided.clues == found.redundant_clues


def test_compare_runs_other_programs_and_the_steps(monkeypatch):
    assert len(bincube.compare([FOUR], steps=True)) == 7
    if shutil.which("cbc"):
        row = bincube.compare([FOUR], backend="cbc")[1]
        assert (row["contender"], row["verdict"]) == ("ilp/cbc/reduced/mip", "unique")
    monkeypatch.setenv("PATH", "")
    with pytest.warns(UserWarning, match="scip is not installed"):
        assert len(bincube.compare([FOUR], backend=["highs", "scip"])) == 2


def test_a_sliding_solve_takes_tables_and_a_size():
    assert fifteen.solve([1, 2, 3, 4, 0, 5], size=(2, 3), partition="1,2/3,4,5", combine="max", threads=1).moves == "R"
    with pytest.raises(ValueError, match="heuristic pdb"):
        fifteen.solve("1 2 3/4 0 5", heuristic="manhattan", partition="1,2/3,4,5")
    with pytest.raises(ValueError, match="memory"):
        fifteen.solve("1 2 3/4 0 5", memory=1)


def test_a_book_is_that_of_the_program(tmp_path):
    plan = tmp_path / "plan.toml"
    (tmp_path / "mine.txt").write_text("12" + "." * 14)
    plan.write_text("[[sections]]\ncount = 2\norder = 2\n[[sections]]\nfile = 'mine.txt'")
    with pytest.warns(UserWarning, match="mine.txt:1.*several solutions"):
        assert bincube.book(plan, seed=3) == program("book", plan, "--seed", 3)


def test_a_class_gets_the_programs_gradebook(tmp_path):
    puzzles = tmp_path / "class.csv"
    puzzles.write_text(f"id,puzzle\na,{FOUR}\nb,{FOUR}\nc,{FOUR}\n")
    folder = tmp_path / "in"
    folder.mkdir()
    for name, answer in {"A.txt": "1243342143122134", "b": "14....2..3.....4", "z.txt": ""}.items():
        (folder / name).write_text(answer)
    with pytest.warns(UserWarning, match="z.txt: no puzzle"):
        rows = bincube.check_solutions(puzzles, folder)
    assert [row["result"] for row in rows] == ["right", "wrong", "missing"]
    printed = program("check", puzzles, "--solutions", folder, "--format", "json")
    assert rows == [json.loads(line) for line in printed.splitlines()]


def test_what_is_not_proven_raises():
    with pytest.raises(ValueError, match="several solutions"):
        bincube.proof("." * 16)
    with pytest.raises(ValueError, match="another puzzle"):
        bincube.check_certificate("." * 16, bincube.certificate(FOUR))


def test_a_certificate_of_an_optimum_gives_its_value():
    fixtures = Path(__file__).parents[2] / "fixtures"
    proven = bincube.check_certificate("." * 16 + "\nmaximise r1c1", fixtures / "corner.certificate.json")
    assert (proven, proven.value) == ("optimal", 4)


def test_a_dataset_resumes_and_trains_a_network(tmp_path):
    path = tmp_path / "boards.csv"
    settings = {"seed": 1, "walk": 10, "moves": True, "partition": "1,2,3/4,5,6/7,8,9/10,11,12/13,14,15"}
    assert fifteen.dataset(path, 30, **settings) == 30
    whole = path.read_bytes()
    path.write_bytes(whole[:-5])
    assert fifteen.dataset(path, 30, **settings) == 1
    with pytest.raises(ValueError, match="line 2"):
        fifteen.dataset(path, 30, **{**settings, "seed": 2})
    assert path.read_bytes() == whole
    fifteen.train(tmp_path / "ours", data=path, layers=[32], epochs=2, asymmetry=0.4)
    flags = ["--layers", 32, "--epochs", 2, "--loss", "asymmetric", "--seed", 0]
    program("fifteen", "train", "--data", path, *flags, "-o", tmp_path / "its")
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "its").read_bytes()
