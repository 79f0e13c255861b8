"""The hard classic sets and those with markings: beside CP-SAT, by default `solve`, and through VeriPB."""

import json
import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import ROOT, Record, corpus, duration, header, records, require, row, run, run_with_memory, spread
from peers import output_of, python_peer
from plot import dot_plot

LIMIT = 5
CLASSIC = ["forum_hardest_1106", "sixteen_open", "twentyfive"]
MARKED = ["setters", "rangsk", "tatham", "iss", "iss_killers"]
OURS = {"learn": "--engine ilp --strategy learn", "exact cover": "--engine dlx"}


def lines_of(name: str) -> list[str]:
    if name in MARKED:
        return corpus(f"variants/{name}.jsonl")
    return [json.dumps({"puzzle": line.split()[0]}) for line in corpus(f"sudoku/{name}.txt")]


def digits_of(record: Record, grid: str) -> list[int]:
    """Through triples, which have no symbols."""
    text = run("convert --format triples", [json.dumps({**record, "markings": [], "puzzle": grid})])[0]
    size = round(len(grid.split() if " " in grid else grid) ** 0.5)
    found = {(int(r), int(c)): int(digit) for r, c, digit in re.findall(r"(\d+),(\d+),(\d+)", text)}
    return [found.get((r, c), 0) for r in range(1, size + 1) for c in range(1, size + 1)]


def for_peer(record: Record) -> str:
    """The regions are read off the exported model's rows for the digit 1."""
    model = run("model", [json.dumps({**record, "markings": []})])[0]
    houses = [(name, terms.replace("_", "")) for name, terms in re.findall(r"(\w+)_digit1:([^=]*)", model)]
    return json.dumps(
        {"clues": digits_of(record, record["puzzle"]), "houses": houses, "markings": record.get("markings", [])}
    )


def by_cp_sat(puzzles: list[Record]) -> tuple[str, list[Record]]:
    """With its LP off and on, side by side, and the faster of the two over the whole set."""
    command, lines = python_peer("marked_models"), [for_peer(record) for record in puzzles]
    with ThreadPoolExecutor(2) as pool:
        both = pool.map(
            lambda level: [json.loads(line) for line in output_of([*command, level, str(LIMIT)], lines)], "02"
        )
    return min(zip(["off", "on"], both, strict=True), key=lambda pair: sum(answer["seconds"] for answer in pair[1]))


def by_bincube(flags: str, lines: list[str], theirs: list[Record]) -> list[float]:
    """The seconds for each puzzle. The whole process's time for reading, checking and writing is shared out."""
    text, whole = run(f"solve --threads 1 --format json --time-limit {LIMIT} {flags}", lines)
    ours = [json.loads(line) for line in text.splitlines()]
    for record, other in zip(ours, theirs, strict=True):
        if "undecided" not in (record["verdict"], other["verdict"]):
            require(record["verdict"] == other["verdict"], f"{flags}: {record['source']} is {record['verdict']}")
            is_same = record["verdict"] != "unique" or [digits_of(record, record["solutions"][0])] == other["solutions"]
            require(is_same, f"{flags}: {record['source']} has another solution")
    seconds = [engine["seconds"] for record in ours for engine in record["engines"].values()]
    return [min(each + (whole - sum(seconds)) / len(seconds), LIMIT) for each in seconds]


def against_cp_sat() -> None:
    means: dict[str, dict[str, float]] = {}
    header("set", "solver", "decided", "total", "median", "times as fast", "on those that CP-SAT decides")
    for name in CLASSIC + MARKED:
        lines = lines_of(name)
        lp, theirs = by_cp_sat(records("convert", lines))
        times = {"CP-SAT": [min(answer["seconds"], LIMIT) for answer in theirs]}
        times |= {solver: by_bincube(flags, lines, theirs) for solver, flags in OURS.items()}
        for solver, seconds in times.items():
            pairs = list(zip(times["CP-SAT"], seconds, strict=True))
            parts = [pairs, [pair for pair in pairs if pair[0] < LIMIT]]
            ratios = [f"**{sum(a for a, _ in part) / sum(b for _, b in part):.1f}**" for part in parts]
            figures = [
                sum(each < LIMIT for each in seconds),
                duration(sum(seconds)),
                duration(statistics.median(seconds)),
            ]
            if solver == "CP-SAT":
                row(f"`{name}` ({len(lines)})", f"CP-SAT, LP {lp}", *figures, "", "")
            else:
                row("", solver, *figures, *ratios)
        means[name] = {solver: statistics.mean(seconds) for solver, seconds in times.items()}
    dot_plot(means, "solvers.svg")


def by_default() -> None:
    header("set", "puzzles", "cross-checked", "ILP decided by HiGHS", "median", "peak memory")
    for name in ["formats/hodoku_batch", "royle17", *CLASSIC, *MARKED]:
        limits = "--grace 60 --time-limit 60" if name.startswith("iss") else ""
        lines = spread(lines_of(name), 150)
        text, _, kilobytes = run_with_memory(f"solve --format json --threads 1 {limits}", lines)
        solved = [json.loads(line) for line in text.splitlines()]
        for record, listed in zip(solved, map(json.loads, lines), strict=True):
            allowed = [listed["verdict"]] if "verdict" in listed else ["unique", "multiple"]
            require(record["verdict"] in ["undecided", *allowed], record["source"])
        by_highs = sum(record["engines"]["ilp"]["strategy"] == "mip" for record in solved)
        median = statistics.median(max(engine["seconds"] for engine in each["engines"].values()) for each in solved)
        memory = f"{kilobytes // 1000} MB"
        row(f"`{name}`", len(lines), sum(each["cross_checked"] for each in solved), by_highs, duration(median), memory)


def verified(line: str) -> tuple[float, int]:
    """VeriPB's seconds, and the proof's bytes. The lesson may run out of time, since the proof comes first."""
    with tempfile.TemporaryDirectory() as folder:
        run(f"explain --proof {folder}/p --time-limit 5", [line])
        start = time.perf_counter()
        said = output_of([ROOT / "target/tools/bin/veripb", f"{folder}/p.opb", f"{folder}/p.pbp"])
        require("s VERIFIED UNSATISFIABLE" in said, f"VeriPB rejects the proof for {line[:100]}")
        return time.perf_counter() - start, Path(f"{folder}/p.pbp").stat().st_size


def proofs() -> None:
    header("set", "proofs accepted", "checking: median", "worst", "size: median", "worst")
    for name in ["top95", "forum_hardest_1106", "setters"]:
        with ThreadPoolExecutor(2) as pool:
            seconds, sizes = zip(*pool.map(verified, lines_of(name)), strict=True)
        times = [duration(statistics.median(seconds)), duration(max(seconds))]
        row(
            f"`{name}`",
            len(sizes),
            *times,
            *(f"{size / 1000:,.1f} kB" for size in (statistics.median(sizes), max(sizes))),
        )
