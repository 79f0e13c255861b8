"""Gives puzzles of other genres to puzzlekit, with one worker. It finds a solution, and proves nothing more.

Arguments: the genre, and the seconds allowed. In: records of the corpus, one a line.
Out, for each: its status, the seconds of the whole call, and those of its solver alone.
"""

import importlib
import json
import sys
import time
from typing import Any

SYMBOLS = {"binairo": {".": "-", "0": "1", "1": "2"}, "kakuro": {".": "0", "#": "-"}, "slitherlink": {".": "-"}}


def arguments(genre: str, record: dict[str, Any]) -> dict[str, Any]:
    size = {"num_rows": record["height"], "num_cols": record["width"]}
    symbols = SYMBOLS.get(genre, {})
    lines = [
        [symbols.get(word, word.replace("\\", ",")) for word in line.split()] for line in record["grid"].split("\n")
    ]
    if genre == "nonogram":
        return size | {"rows": lines[: record["height"]], "cols": lines[record["height"] + 1 :]}
    if genre == "starbattle":
        return size | {"num_stars": record["stars"], "region_grid": lines}
    return size | {"grid": lines}


if __name__ == "__main__":
    puzzlekit = importlib.import_module("puzzlekit")
    name = sys.argv[1].replace("queens", "starbattle")
    # The first call loads the solver's modules.
    records = [json.loads(line) for line in sys.stdin]
    for number, record in enumerate(records[:1] + records):
        start = time.perf_counter()
        options = {"time_limit_sec": float(sys.argv[2]), "num_search_workers": 1}
        result = puzzlekit.solve(arguments(name, record), name, options).solution_data
        seconds = time.perf_counter() - start
        if number > 0:
            print(result["status"].replace(" ", "-"), seconds, seconds - result["build_time"])
