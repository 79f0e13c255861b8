"""Objectives: both engines beside highspy and CP-SAT, on one thread each, and the certificates of the small cases."""

import json
import math
import tempfile
from pathlib import Path

from common import ROOT, Record, corpus_path, duration, header, print_machine, require, row, run
from peers import output_of, python_peer

LIMIT = 60
LIMIT_WITH_MARKINGS = 10


def optimise(case: Record, flags: str) -> tuple[Record, float]:
    """Fails on a value or an LP bound other than the listed one."""
    lines = [case["puzzle"], f"{case['sense']} {case['objective']}"]
    text, seconds = run(f"optimise --variant {case['variant']} --time-limit {LIMIT} --format json {flags}", lines)
    record = json.loads(text)
    require(record["verdict"] == "undecided" or record["value"] == case["value"], f"{case['name']}: another value")
    require(math.isclose(record["lp_bound"], case["lp_bound"], abs_tol=1e-3), f"{case['name']}: another LP bound")
    return record, seconds


def by_engine(case: Record, engine: str) -> float | None:
    record, seconds = optimise(case, f"--engine {engine}")
    return seconds if record["verdict"] == "optimal" else None


def by_peer(case: Record, command: list[str | Path]) -> float | None:
    value, seconds = output_of(command, [json.dumps(case)])[0].split()
    require(value in ("undecided", str(case["value"])), f"{case['name']}: a peer has another value")
    return None if value == "undecided" else float(seconds)


def times(cases: list[Record]) -> None:
    peer = python_peer("objectives")
    header("case", "`--engine ilp`", "`--engine dlx`", "highspy", "CP-SAT")
    table = []
    for case in cases:
        ours = [by_engine(case, engine) for engine in ("ilp", "dlx")]
        table.append(ours + [by_peer(case, [*peer, name, str(LIMIT)]) for name in ("highspy", "cp-sat")])
        row(case["name"], *(duration(seconds) if seconds else "undecided" for seconds in table[-1]))
    row("total", *(duration(sum(seconds or LIMIT for seconds in column)) for column in zip(*table, strict=True)))


def certificates(cases: list[Record]) -> None:
    header("case", "both engines and a certificate", "bytes")
    for case in cases:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "certificate.json"
            record, seconds = optimise(case, f"--certificate {path}")
            require(record["cross_checked"], f"{case['name']}: not cross-checked")
            lines = [case["puzzle"], f"{case['sense']} {case['objective']}"]
            verdict, _ = run(f"check --variant {case['variant']} --certificate {path}", lines)
            require("optimal" in verdict, f"{case['name']}: {verdict}")
            row(case["name"], duration(seconds), path.stat().st_size)


def marked_puzzles() -> dict[str, list[str]]:
    """Puzzles with many solutions, whose rules are not all exact covers."""
    cages = (ROOT / "fixtures/killer.txt").read_text().split()
    puzzles = {f"killer, {count} cages": [" ".join(cages[:count])] for count in (27, 20, 12)}
    for size in (6, 9):
        cells = [(down, across) for down in range(1, size + 1) for across in range(1, size + 1)]
        weights = [(down * down + 3 * across * across + down * across) % 10 for down, across in cells]
        terms = " + ".join(
            f"{weight}*r{down}c{across}" for weight, (down, across) in zip(weights, cells, strict=True) if weight
        )
        mean = sum(weights) * (size + 1) // 2
        puzzles[f"{size}×{size}, one long inequality"] = ["." * size * size, f"{terms} <= {mean * 85 // 100}"]
    return puzzles


def markings() -> None:
    header("puzzle", "`--engine ilp`", "`--engine dlx`")
    for name, lines in marked_puzzles().items():
        flags = f"--maximise random --seed 1 --time-limit {LIMIT_WITH_MARKINGS} --format json"
        runs = [run(f"optimise --engine {engine} {flags}", lines) for engine in ("ilp", "dlx")]
        found = [json.loads(text) for text, _ in runs]
        values, bounds = ([record[key] for record in found if record[key] is not None] for key in ("value", "bound"))
        require(all(value <= bound for value in values for bound in bounds), f"{name}: a value beats a bound")
        row(name, *(outcome(json.loads(text), seconds) for text, seconds in runs))


def outcome(record: Record, seconds: float) -> str:
    if record["verdict"] != "undecided":
        return f"{record['value']} in {duration(seconds)}"
    return "undecided: " + ("no grid" if record["value"] is None else f"best {record['value']}")


if __name__ == "__main__":
    print_machine()
    listed = [json.loads(line) for line in corpus_path("../cases/objectives.jsonl").read_text().splitlines()]
    times(listed)
    certificates([case for case in listed if case["name"].startswith("small")])
    markings()
