"""What the Python package costs beside the program. Run it with a Python that has the wheel installed."""

import importlib
import itertools
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import ROOT, corpus, duration, header, print_machine, require, row, run

MANY = 1_000_000
TIME_IMPORT = "import numpy, time; start = time.perf_counter(); import bincube; print(time.perf_counter() - start)"


def main() -> None:
    bincube = importlib.import_module("bincube")
    lines = corpus("sudoku/royle17.txt")
    print_machine()
    header("what", "measured")

    def beyond_the_engine(puzzle: object) -> float:
        start = time.perf_counter()
        report = bincube.solve(puzzle, engine="dlx")
        return time.perf_counter() - start - float(report.to_dict()["engines"]["dlx"]["seconds"])

    for name, puzzles in [("text", lines[:5000]), ("an array", [bincube.Puzzle(line).clues for line in lines[:5000]])]:
        row(
            f"`solve` on {name}, beyond the engine's own time",
            duration(statistics.median(map(beyond_the_engine, puzzles))),
        )
    imports = [float(subprocess.check_output([sys.executable, "-c", TIME_IMPORT])) for _ in range(9)]
    row("`import bincube`, after NumPy", duration(statistics.median(imports)))
    row("the wheel", f"{next(ROOT.glob('target/wheels/*.whl')).stat().st_size / 1e6:.1f} MB")

    many, ours, programs = list(itertools.islice(itertools.cycle(lines), MANY)), [], []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "many.txt").write_text("\n".join(many))
        for _ in range(2):
            programs.append(run(f"solve --engine dlx --format line {folder}/many.txt")[1])
            start = time.perf_counter()
            rows = bincube.solve_many(many, engine="dlx")
            ours.append(time.perf_counter() - start)
            require(sum(each["verdict"] == "unique" for each in rows) == MANY, "a puzzle is not unique")
            del rows
    row("a million puzzles through `solve_many`", duration(min(ours)))
    row("the same through `bincube solve --format line`", duration(min(programs)))


if __name__ == "__main__":
    main()
