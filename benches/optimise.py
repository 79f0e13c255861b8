"""Objectives: both engines beside highspy and CP-SAT, on one thread each, and the certificates of the small cases."""

import json
import math
import tempfile
from pathlib import Path

from common import Record, corpus_path, duration, header, print_machine, require, row, run
from peers import output_of, python_peer

LIMIT = 60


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


if __name__ == "__main__":
    print_machine()
    listed = [json.loads(line) for line in corpus_path("../cases/objectives.jsonl").read_text().splitlines()]
    times(listed)
    certificates([case for case in listed if case["name"].startswith("small")])
