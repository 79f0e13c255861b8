"""What the benchmark scripts share: the program, the corpora, and Markdown output."""

import json
import os
import platform
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = os.environ.get("BINCUBE", str(Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release/bincube"))

Record = dict[str, Any]


def corpus_path(name: str) -> Path:
    folder = os.environ.get("BINCUBE_CORPORA")
    if not folder:
        sys.exit("Set BINCUBE_CORPORA to the folder that holds data/; docs/corpora.md lists the files.")
    return Path(folder) / "data" / name


def corpus(name: str) -> list[str]:
    return corpus_path(name).read_text().splitlines()


def sliding_boards(name: str) -> list[list[str]]:
    """The fields of each board: its number, its tiles, its optimal length, and any others."""
    return [line.split("\t") for line in corpus(f"fifteen/{name}.tsv")[1:]]


def spread(lines: list[str], count: int) -> list[str]:
    """At most `count` lines, evenly spaced."""
    count = min(count, len(lines))
    return [lines[index * len(lines) // count] for index in range(count)]


def run_under(wrapper: Sequence[str], arguments: str, lines: Sequence[str]) -> subprocess.CompletedProcess[str]:
    """Bad input or a disagreement ends the benchmark."""
    command = [*wrapper, PROGRAM, *arguments.split()]
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True, check=False)
    require(done.returncode in (0, 1, 3), f"bincube {arguments}: {done.stderr}")
    return done


def run(arguments: str, lines: Sequence[str] = ()) -> tuple[str, float]:
    """The program's output and its wall time."""
    start = time.perf_counter()
    return run_under([], arguments, lines).stdout, time.perf_counter() - start


def run_with_memory(arguments: str, lines: Sequence[str] = ()) -> tuple[str, float, int]:
    """The program's output, its wall time, and its peak memory in kilobytes."""
    done = run_under(["/usr/bin/time", "-q", "-f", "%e %M"], arguments, lines)
    seconds, kilobytes = done.stderr.split()[-2:]
    return done.stdout, float(seconds), int(kilobytes)


def solved_alone(arguments: str, puzzle: str) -> tuple[Record, float, int]:
    """One puzzle's record, with the wall time and the peak memory of its process."""
    start = time.perf_counter()
    text, _, kilobytes = run_with_memory(f"{arguments} --format json", [puzzle])
    return json.loads(text), time.perf_counter() - start, kilobytes


SUMMARY = ("puzzles", "decided", "cross-checked", "median", "peak memory")


def summary(results: Sequence[tuple[Record, float, int]]) -> list[object]:
    return [
        len(results),
        sum(record["verdict"] != "undecided" for record, _, _ in results),
        sum(record["cross_checked"] for record, _, _ in results),
        duration(statistics.median(seconds for _, seconds, _ in results)),
        f"{max(kilobytes for _, _, kilobytes in results) // 1024} MB",
    ]


def records(arguments: str, lines: Sequence[str] = ()) -> list[Record]:
    return [json.loads(line) for line in run(f"{arguments} --format json", lines)[0].splitlines()]


def spearman(first: Sequence[float], second: Sequence[float]) -> float:
    def ranks(values: Sequence[float]) -> list[float]:
        ordered = sorted(values)
        return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]

    return statistics.correlation(ranks(first), ranks(second))


def require(condition: bool, failure: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {failure}")


def duration(seconds: float) -> str:
    value, unit = (
        (seconds, "s") if seconds >= 1 else (seconds * 1e3, "ms") if seconds >= 1e-3 else (seconds * 1e6, "µs")
    )
    return f"{value:.{0 if value >= 100 else 1}f} {unit}"


def row(*cells: object) -> None:
    print("| " + " | ".join(f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in cells) + " |", flush=True)


def header(*names: str) -> None:
    print()
    row(*names)
    print("|---" * len(names) + "|")


def print_machine() -> None:
    info = Path("/proc/cpuinfo")
    models = [line for line in info.read_text().splitlines() if "model name" in line] if info.exists() else []
    print(f"{models[0].split(': ')[1] if models else platform.processor()}, {os.cpu_count()} cores")
