"""What only a process of its own can show."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import bincube

FIXTURES = Path(__file__).parents[2] / "fixtures"
ESCARGOT = str(bincube.Puzzle(FIXTURES / "escargot.txt"))


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120, check=False)


def test_the_command_is_installed_and_shares_its_seeds():
    command = [Path(sys.executable).parent / "bincube", "generate", "--seed", "1", "--difficulty", "hard"]
    line = subprocess.run([*command, "--format", "line"], capture_output=True, text=True, check=True).stdout
    assert line.strip() == str(bincube.generate(seed=1, difficulty="hard"))
    assert subprocess.run([command[0], "solve", "." * 16], capture_output=True, check=False).returncode == 1


HIGHSPY = "import highspy; h = highspy.Highs(); h.setOptionValue('threads', 2); h.maximize(h.addIntegral(0, 3)); assert h.getObjectiveValue() == 3"
OR_TOOLS = "from ortools.linear_solver import pywraplp as w; s = w.Solver.CreateSolver('HIGHS'); s.Maximize(s.IntVar(0, 3, 'x')); assert s.Solve() == 0"
OURS = f"import bincube; assert bincube.solve('{ESCARGOT}', strategy='mip').cross_checked"


@pytest.mark.parametrize("other", [HIGHSPY, OR_TOOLS])
def test_it_works_beside_another_highs_in_either_order(other):
    for steps in ([other, OURS, other], [OURS, other, OURS]):
        done = python("\n".join(steps))
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    "endless",
    [
        "count('.' * 81, limit=10**18)",
        "count('.' * 81, limit=10**18, engine='both')",
        f"solve('{ESCARGOT}', formulation='big-m', strategy='mip', grace=1e6)",
        "solve([[0] * 36] * 36, engine='ilp', strategy='mip')",
        f"solve_many(['{ESCARGOT}'] * 10**5, strategy='mip')",
        f"compare(['{ESCARGOT}'] * 10**5)",
        "generate(size=4, difficulty='extreme', time_limit=1e6)",
        "repair('.' * 81, time_limit=1e6)",
        "fifteen.solve('0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1', heuristic='manhattan')",
    ],
)
def test_ctrl_c_ends_a_call_that_has_let_go_of_the_gil(endless):
    # The timer's thread gets to print only if the call has released the GIL.
    code = f"import bincube, numpy, threading; threading.Timer(0.5, print, ['busy']).start(); bincube.{endless}"
    with subprocess.Popen(
        [sys.executable, "-uc", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            assert process.stdout.readline() == "busy\n"
            process.send_signal(signal.SIGINT)
            start = time.perf_counter()
            assert "KeyboardInterrupt" in process.communicate(timeout=30)[1]
            print(f"{time.perf_counter() - start:.2f} s")
        finally:
            process.kill()


def test_a_highs_that_overruns_does_not_spoil_the_exit():
    for limit in (0.2, 0.5, 1):
        done = python(
            f"import bincube; print(bincube.solve([[0] * 49] * 49, engine='ilp', strategy='mip', time_limit={limit}).verdict)"
        )
        assert (done.returncode, done.stdout, done.stderr) == (0, "undecided\n", "")


def test_a_forked_child_does_not_wait_for_its_parents_highs():
    done = python("""
import bincube, os
settings = dict(engine='ilp', strategy='mip', formulation='textbook')
bincube.solve([[0] * 49] * 49, time_limit=1, **settings)
if os.fork() == 0:
    print(bincube.solve(bincube.generate(seed=1, size=49), time_limit=60, **settings).verdict, flush=True)
    os._exit(0)
os.wait()
""")
    assert done.stdout == "unique\n"
