"""Other genres: default `solve` on each puzzle, and each engine's total time beside puzzlekit's."""

import json
import sys

from common import (
    SUMMARY,
    Record,
    corpus,
    duration,
    header,
    print_machine,
    require,
    row,
    run,
    solved_alone,
    summary,
)
from peers import output_of, python_peer

GENRES = ["kakuro", "queens", "starbattle", "binairo", "nonogram", "hitori", "slitherlink"]
LIMIT_BESIDE_PEER = 2


def listed_puzzles(genre: str) -> list[Record]:
    return [json.loads(line) for line in corpus(f"grids/{genre}.jsonl")]


def variant_of(genre: str, listed: Record) -> str:
    if genre == "binairo" and not listed["distinct_lines"]:
        return "unruly"
    return genre.replace("starbattle", "star-battle")


def require_right(genre: str, record: Record, listed: Record) -> None:
    verdict = "multiple" if listed.get("count", 1) > 1 else "unique"
    require(record["verdict"] in (verdict, "undecided"), f"{listed['id']}: {record['verdict']}")
    if record["verdict"] == "unique":
        in_digits = str.maketrans("*#.", "1#0" if genre == "kakuro" else "110", "\n")
        require(record["solutions"] == [listed["solution"].translate(in_digits)], f"{listed['id']}: another solution")


def default() -> None:
    header("genre", *SUMMARY)
    for genre in GENRES:
        results = []
        for listed in listed_puzzles(genre):
            results.append(
                solved_alone(f"solve --variant {variant_of(genre, listed)} --time-limit 20", listed["puzzle"])
            )
            require_right(genre, results[-1][0], listed)
            if "count" in listed:
                counted, _ = run("count --variant queens", [listed["puzzle"]])
                require(int(counted) == listed["count"], f"{listed['id']}: another count")
        row(genre, *summary(results))


def ours(genre: str, puzzles: list[Record], engine: str) -> float:
    """One process reads and solves all of them, on one thread. Each is also proven unique."""
    flags = f"--variant {variant_of(genre, puzzles[0])} --threads 1 --time-limit {LIMIT_BESIDE_PEER} --format json"
    text, seconds = run(f"solve {engine} {flags}", [json.dumps({"puzzle": listed["puzzle"]}) for listed in puzzles])
    for line, listed in zip(text.splitlines(), puzzles, strict=True):
        require_right(genre, json.loads(line), listed)
    return seconds


def beside_puzzlekit() -> None:
    """puzzlekit lacks the rule that a Binairo's lines differ, so the puzzles that have it are left out."""
    peer = python_peer("other_genres")
    header(
        "genre", "puzzles", "puzzlekit", "its solver alone", "at its limit", "exact cover", "`learn`", "times as fast"
    )
    for genre in GENRES:
        puzzles = [listed for listed in listed_puzzles(genre) if not listed.get("distinct_lines")]
        lines = output_of([*peer, genre, str(LIMIT_BESIDE_PEER)], [json.dumps(listed) for listed in puzzles])
        statuses, whole, solver = zip(*map(str.split, lines), strict=True)
        theirs = [sum(map(float, column)) for column in (whole, solver)]
        own = [ours(genre, puzzles, engine) for engine in ("--engine dlx", "--engine ilp --strategy learn")]
        stopped = sum(status != "Optimal" for status in statuses)
        row(
            genre, len(puzzles), *map(duration, theirs), stopped, *map(duration, own), f"**{theirs[0] / min(own):.1f}**"
        )


if __name__ == "__main__":
    print_machine()
    for part in (default, beside_puzzlekit):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
