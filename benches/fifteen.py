"""The 15-puzzle: tables, node counts, speed beside slidy, and the published lengths."""

import os
import statistics
import sys
import tempfile

from common import Record, duration, header, print_machine, records, require, row, run, run_with_memory, sliding_boards
from peers import output_of, rust_peer

KORF_AND_FELNER = {"5-5-5": 3_090_405, "6-6-3": 617_555, "7-8": 36_710}


def solved(rows: list[list[str]], flags: str) -> list[Record]:
    answers = records(f"fifteen solve {flags}", [fields[1] for fields in rows])
    require([answer["length"] for answer in answers] == [int(fields[2]) for fields in rows], f"lengths with {flags}")
    return answers


def mean(answers: list[Record], field: str) -> float:
    return statistics.fmean(answer[field] for answer in answers)


def partitions() -> None:
    builds = {}
    for partition in KORF_AND_FELNER:
        _, seconds, kilobytes = run_with_memory(f"fifteen pdb build --partition {partition}")
        builds[partition] = duration(seconds), f"{kilobytes // 1024} MiB"
    boards = run("fifteen dataset --count 1000 --seed 2026")[0].splitlines()
    header("partition", "build", "peak memory", "mean nodes", "Korf and Felner", "mean time")
    for partition, published in KORF_AND_FELNER.items():
        answers = records(f"fifteen solve --partition {partition}", boards)
        row(partition, *builds[partition], round(mean(answers, "nodes")), published, duration(mean(answers, "seconds")))
    taken = run("fifteen dataset --count 10000 --seed 2027 --threads 2")[1]
    print(f"\n`dataset` with 7-8 on two threads: {10_000 / taken:,.0f} boards a second, over 10,000 boards.")


def published_sets() -> None:
    header("set", "boards", "total length", "mean nodes", "mean time")
    for name, goal in [("korf100", "first"), ("deepcubea500", "last")]:
        answers = solved(sliding_boards(name), f"--goal {goal}")
        total = sum(answer["length"] for answer in answers)
        row(f"`{name}.tsv`", len(answers), total, round(mean(answers, "nodes")), duration(mean(answers, "seconds")))


def beside_slidy() -> None:
    rows = sliding_boards("deepcubea500")[:100]
    lines = [line.split() for line in output_of([rust_peer("slidy", 'slidy = "=0.4.1"')], [each[1] for each in rows])]
    require([line[0] for line in lines] == [each[2] for each in rows], "slidy's lengths")
    peer = statistics.fmean(float(line[1]) for line in lines)
    header("solver", "mean time", "times as fast as slidy")
    row("slidy 0.4.1", duration(peer), 1)
    for partition in ["6-6-3", "7-8"]:
        own = mean(solved(rows, f"--partition {partition} --threads 1"), "seconds")
        row(f"bincube {partition}", duration(own), f"{peer / own:.1f}")


def eighty_moves() -> None:
    header("80-move position", "nodes", "time")
    for fields in sliding_boards("eighty_moves")[:3]:
        answer = solved([fields], "")[0]
        row(f"`{fields[1]}`", answer["nodes"], duration(answer["seconds"]))


def korf_counts() -> None:
    rows = sliding_boards("korf100")
    answers = solved(rows, "--goal first --heuristic manhattan --threads 1")
    pairs = zip(rows, answers, strict=True)
    differing = {
        fields[0]: (int(fields[4]), each["nodes"]) for fields, each in pairs if int(fields[4]) != each["nodes"]
    }
    nodes, seconds = (sum(answer[field] for answer in answers) for field in ["nodes", "seconds"])
    print(f"\nThe plain search: {nodes:,} nodes in {duration(seconds)}. ", end="")
    print(f"{len(rows) - len(differing)} of {len(rows)} counts equal Korf's. Others (published, ours): {differing}")


if __name__ == "__main__":
    parts = [partitions, published_sets, beside_slidy, eighty_moves, korf_counts]
    print_machine()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["BINCUBE_CACHE"] = cache
        for part in parts:
            if part is partitions or part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
                part()
