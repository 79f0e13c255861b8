"""Tries an installed wheel, with nothing but its own dependencies. The release workflow runs it on each system."""

import importlib.metadata
import json
import subprocess
import sysconfig
from pathlib import Path

import bincube

# Presolve alone doesn't decide it, so HiGHS has to search.
PUZZLE = Path(__file__).parents[1] / "fixtures/escargot.txt"

program = Path(sysconfig.get_path("scripts")) / "bincube"
answer = json.loads(
    subprocess.check_output([program, "solve", PUZZLE, "--strategy=mip", "--grace=600", "--format=json"])
)
assert (answer["verdict"], answer["cross_checked"]) == ("unique", True), answer
ilp = answer["engines"]["ilp"]
assert ilp["backend"] == "highs" and ilp["simplex_iterations"] > 0, ilp

assert bincube.solve(PUZZLE).verdict == "unique"
assert bincube.count("." * 16) == 288
assert "HiGHS" in (importlib.metadata.distribution("bincube").read_text("licenses/LICENSE-NOTICES.txt") or "")
print("The wheel solves with HiGHS, and carries its notices.")
