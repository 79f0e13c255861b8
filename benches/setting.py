"""Generating and grading puzzles with markings, beside Simon Tatham's games."""

import json
import statistics
import subprocess
import sys
import time
from collections import Counter

from common import corpus, duration, header, print_machine, records, require, row, run, solved_alone, spearman

GRADES = ["easy", "medium", "hard", "expert", "extreme"]
# Our variant, Tatham's program, and the letters of its grades from the easiest on.
GAMES = [("kenken", "keen", "enhxu"), ("futoshiki", "unequal", "ekxr"), ("towers", "towers", "ehxu")]
SECONDS_FOR_PEER = 1.0
MOST_PUZZLES = 500


def require_unique(puzzles: list[str], flags: str) -> None:
    require(all(each["cross_checked"] and each["verdict"] == "unique" for each in records("solve", puzzles)), flags)


def markings() -> None:
    header("9×9, `--markings`", "median", "worst", "clues", "markings")
    for kinds in ["thermo", "arrow", "white-dot,black-dot"]:
        runs = [run(f"generate --markings {kinds} --threads 1 --seed {seed} --format json") for seed in range(21)]
        require_unique([text for text, _ in runs], kinds)
        puzzles = [json.loads(text) for text, _ in runs]
        times = [seconds for _, seconds in runs]
        clues = statistics.mean(81 - puzzle["puzzle"].count(".") for puzzle in puzzles)
        count = statistics.mean(len(puzzle["markings"]) for puzzle in puzzles)
        row(f"`{kinds}`", duration(statistics.median(times)), duration(max(times)), f"{clues:.1f}", f"{count:.1f}")


def by_tatham(game: str, parameters: str) -> tuple[list[str], float]:
    """The puzzles that it makes in a fixed time, and the seconds that they took."""
    program = ["stdbuf", "-oL", f"/usr/games/sgt-{game}", "--generate", str(MOST_PUZZLES), parameters]
    start = time.perf_counter()
    done = subprocess.run(["timeout", str(SECONDS_FOR_PEER), *program], capture_output=True, text=True, check=False)
    return done.stdout.splitlines(), time.perf_counter() - start


def beside_tatham() -> None:
    """The nearest grade is the median of those that `rate` gives to its puzzles."""
    header("game", "its grade", "nearest grade", "Tatham", "bincube", "times as fast")
    for variant, game, letters in GAMES:
        nearest: dict[str, str] = {}
        for size in [4, 6, 9]:
            for letter in letters:
                theirs, peer_seconds = by_tatham(game, f"{size}d{letter}")
                if theirs:
                    grades = [GRADES.index(each["difficulty"]) for each in records("rate", theirs[:15])]
                    nearest[letter] = GRADES[statistics.median_low(grades)]
                # Where it makes none in time, the grade is that of the last size, and the time a lower bound.
                grade = nearest[letter]
                count = max(len(theirs), 10)
                flags = f"--variant {variant} --size {size} --difficulty {grade}"
                text, seconds = run(f"generate {flags} --threads 1 --seed 1 --count {count} --format json")
                require(len(text.splitlines()) == count, flags)
                require_unique(text.splitlines()[:3], flags)
                peer, own = peer_seconds / max(len(theirs), 1), seconds / count
                over = "" if theirs else "over "
                row(
                    f"{game} {size}×{size}",
                    f"`{letter}`",
                    grade,
                    over + duration(peer),
                    duration(own),
                    f"{over}{peer / own:.1f}",
                )


def rating() -> None:
    results = [solved_alone("rate", json.loads(line)["puzzle"]) for line in corpus("variants/setters.jsonl")]
    times = [seconds for _, seconds, _ in results]
    grades = Counter(record["difficulty"] for record, _, _ in results)
    print(f"\nsetters.jsonl: {dict(grades)}; median {duration(statistics.median(times))}, worst {duration(max(times))}")
    header("game", "puzzles", "Spearman's correlation")
    for _, game, letters in GAMES:
        puzzles = [each for each in map(json.loads, corpus("variants/tatham.jsonl")) if each["game"] == game]
        theirs = [letters.index(each["name"].partition("d")[2][0]) for each in puzzles]
        scores = [each["score"] for each in records("rate", [each["puzzle"] for each in puzzles])]
        row(game, len(puzzles), f"{spearman(theirs, scores):.2f}")


if __name__ == "__main__":
    print_machine()
    parts = {part.__name__: part for part in [markings, beside_tatham, rating]}
    for name in sys.argv[1:] or parts:
        parts[name]()
