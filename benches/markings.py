"""Puzzles with markings: the verdicts and times of default `solve`, the ways to write sums, and `candidates`."""

import json
import random
import statistics
import sys

from common import (
    SUMMARY,
    Record,
    corpus,
    duration,
    header,
    print_machine,
    records,
    require,
    row,
    run,
    solved_alone,
    spread,
    summary,
)

SETTERS = ["setters", "rangsk", "sudokupad", "kaji", "tatham"]


def puzzles(names: list[str]) -> list[str]:
    return [line for name in names for line in corpus(f"variants/{name}.jsonl")]


def timed(arguments: str, line: str) -> tuple[Record, float]:
    text, seconds = run(f"{arguments} --format json", [line])
    return json.loads(text), seconds


def is_decided(record: Record, listed: Record) -> bool:
    """Fails on a verdict or a solution other than the listed one."""
    if record["verdict"] == "undecided":
        return False
    require(listed["verdict"] in (record["verdict"], "unproved"), f"{listed['name']}: {record['verdict']}")
    if record["verdict"] == "unique" and listed["size"] <= 9:
        require(record["solutions"] == [listed["solution"]], f"{listed['name']}: another solution")
    return True


def verdicts() -> None:
    header("sets", "puzzles", "decided", "cross-checked", "median", "worst")
    for names in (SETTERS, ["flagged"]):
        results = [(json.loads(line), *timed("solve --time-limit 10", line)) for line in puzzles(names)]
        times = [seconds for _, _, seconds in results]
        decided = sum(is_decided(record, listed) for listed, record, _ in results)
        checked = sum(record["cross_checked"] for _, record, _ in results)
        title = ", ".join(f"`{name}`" for name in names)
        row(title, len(results), decided, checked, duration(statistics.median(times)), duration(max(times)))


def iss_text() -> None:
    """Each puzzle is a process of its own, so that its memory can be told."""
    results = []
    for number, listed in enumerate(map(json.loads, corpus("variants/iss_text.jsonl")), 1):
        record, seconds, kilobytes = solved_alone("solve --time-limit 20", listed["puzzle"])
        verdict = listed.get("corrected_verdict", listed["verdict"])
        require(record["verdict"] in (verdict, "undecided"), f"{listed['name']}: {record['verdict']}")
        results.append((number, record, seconds, kilobytes))
    header("lines", *SUMMARY)
    for title, remainders in (("all", (0, 1)), ("odd", (1,)), ("even", (0,))):
        row(title, *summary([result[1:] for result in results if result[0] % 2 in remainders]))


def sums() -> None:
    kinds = ("killercage", "arrow", "sandwichsum", "littlekillersum", "xsum", "regionsumline")
    lines = spread([line for line in puzzles(SETTERS) if set(kinds) & set(json.loads(line)["rules"])], 40)
    header("`--sums`", "puzzles", "decided in 3 s", "median")
    for way in ("plain", "sets", "auto"):
        solved = records(f"solve --engine ilp --strategy mip --sums {way} --time-limit 3", lines)
        decided = sum(is_decided(record, json.loads(line)) for record, line in zip(solved, lines, strict=True))
        median = statistics.median(record["engines"]["ilp"]["seconds"] for record in solved)
        row(f"`{way}`", len(lines), decided, duration(median))


def candidates() -> None:
    generator, times = random.Random(1), []
    for record in records("convert", puzzles(["setters"])):
        markings = record.get("markings", [])
        if len(markings) > 6:
            record["markings"] = generator.sample(markings, len(markings) - 3)
            times.append(timed("candidates --time-limit 10", json.dumps(record))[1])
    header("puzzles", "within 1 s", "median", "worst")
    row(len(times), sum(seconds < 1 for seconds in times), duration(statistics.median(times)), duration(max(times)))


if __name__ == "__main__":
    print_machine()
    for part in (verdicts, iss_text, sums, candidates):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
