"""Sudoku: bincube beside other solvers, on the same puzzles, each on one thread."""

import itertools
import math
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from common import corpus, duration, header, print_machine, records, require, row, run, run_with_memory, spread
from peers import output_of, python_peer, rust_peer
from versus import against_cp_sat, by_default, proofs

HAS_CORPORA = bool(os.environ.get("BINCUBE_CORPORA"))
ROUNDS = 5


@dataclass
class Puzzles:
    name: str
    lines: list[str]
    # How many of them the ILP solvers get.
    sample: int
    variant: str = "classic"


# The answers and their total time, or None where the solver doesn't take such puzzles.
Solver = Callable[[list[str], str], tuple[list[str], float] | None]
Times = dict[str, dict[str, float]]


def generated(flags: str, count: int) -> list[str]:
    text = run(f"generate --seed 1 --format line --count {count} {flags}")[0]
    is_sixteen = len(text.split()[0]) == 256
    return (text.translate(str.maketrans("0123456789ABCDEF", "ABCDEFGHIJKLMNOP")) if is_sixteen else text).split()


def puzzle_sets() -> list[Puzzles]:
    if not HAS_CORPORA:
        return [
            Puzzles("medium", generated("--difficulty medium", 200), 40),
            Puzzles("extreme", generated("--difficulty extreme", 200), 40),
            Puzzles("Hyper", generated("--variant hyper --minimal --difficulty any", 200), 40, "hyper"),
            Puzzles("16×16", generated("--order 4 --difficulty hard", 10), 10),
        ]

    def lines(name: str) -> list[str]:
        return [line.split()[0] for line in corpus(f"sudoku/{name}.txt")]

    return [
        Puzzles("newspaper", lines("formats/hodoku_batch"), 20),
        Puzzles("royle17", lines("royle17"), 100),
        Puzzles("top1465", lines("top1465"), 100),
        Puzzles("hardest 1106", lines("forum_hardest_1106"), 25),
        Puzzles("Hyper", lines("hyper"), 100, "hyper"),
        Puzzles("16×16", lines("sixteen"), 13),
    ]


def bincube(flags: str) -> Solver:
    def solve(lines: list[str], variant: str) -> tuple[list[str], float]:
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder) / "puzzles.txt"
            source.write_text("\n".join(lines))
            answers, seconds = run(f"solve --threads 1 --format line --variant {variant} {flags} {source}")
            return answers.split(), seconds

    return solve


def peer(command: Callable[[str], Sequence[str | Path]]) -> Solver:
    def solve(lines: list[str], variant: str) -> tuple[list[str], float]:
        *answers, seconds = output_of(command(variant), lines)
        return answers, float(seconds)

    return solve


def modelled(name: str) -> Solver:
    command = python_peer("models")
    return peer(lambda variant: [*command, name, variant, "3600"])


def qqwing(lines: list[str], _: str) -> tuple[list[str], float]:
    start = time.perf_counter()
    said = output_of(["qqwing", "--solve", "--count-solutions", "--one-line"], lines)
    answers = [grid if "is unique" in count else "multiple" for grid, count in zip(said[::2], said[1::2], strict=True)]
    return answers, time.perf_counter() - start


def classic_only(solver: Solver) -> Solver:
    return lambda lines, variant: solver(lines, variant) if (variant, len(lines[0])) == ("classic", 81) else None


def solves(puzzle: str, grid: str, variant: str) -> bool:
    size = math.isqrt(len(puzzle))
    order = math.isqrt(size)
    corners = [*itertools.product(range(0, size, order), repeat=2)]
    corners += itertools.product((1, 5), repeat=2) if variant == "hyper" else []
    regions = [grid[size * at : size * (at + 1)] for at in range(size)] + [grid[at::size] for at in range(size)]
    regions += ["".join(grid[size * (top + at) + left :][:order] for at in range(order)) for top, left in corners]
    keeps_clues = len(grid) == len(puzzle) and all(clue in (".", cell) for clue, cell in zip(puzzle, grid, strict=True))
    return keeps_clues and len(set(grid)) == size and all(len(set(region)) == size for region in regions)


def timings(name: str, solver: Solver, lines: list[str], variant: str) -> Iterator[float]:
    """The time for one puzzle in runs of 0.3 s or more, until they have taken 4 s in all."""
    repeats, spent = 1, 0.0
    while spent < 4 and (result := solver(lines * repeats, variant)):
        answers, seconds = result
        require(len(answers) == len(lines) * repeats, f"{name} left puzzles out")
        for puzzle, grid in set(zip(itertools.cycle(lines), answers)):
            require(solves(puzzle, grid, variant), f"{name} answers {grid} to {puzzle}")
        if seconds >= 0.3:
            spent += seconds
            yield seconds / len(answers)
        else:
            repeats = math.ceil(repeats * 0.4 / seconds)


def race(solvers: dict[str, Solver], sets: dict[str, tuple[list[str], str]], ratios: list[tuple[str, str]]) -> None:
    times: Times = {name: {} for name in solvers}
    runs = {(name, title): timings(name, solvers[name], *sets[title]) for title in sets for name in solvers}
    # In rounds, so that a slow spell of the machine can't spoil all the runs of one solver.
    for _ in range(ROUNDS):
        for (name, title), each in runs.items():
            for seconds in itertools.islice(each, 1):
                times[name][title] = min(seconds, times[name].get(title, seconds))
    header("", *sets)
    row("puzzles", *(len(lines) for lines, _ in sets.values()))
    for name, by_set in times.items():
        row(name, *(duration(by_set[title]) if title in by_set else "" for title in sets))
    for ours, theirs in ratios:
        quotients = {title: f"**{seconds / times[ours][title]:.2f}**" for title, seconds in times[theirs].items()}
        row(f"**{theirs} ÷ {ours}**", *(quotients.get(title, "") for title in sets))


def integer_programs(sets: list[Puzzles]) -> None:
    solvers = {"PuLP with CBC": modelled("pulp"), "highspy": modelled("highspy"), "CP-SAT": modelled("cp-sat")}
    solvers |= {
        f"bincube {how}": bincube(f"--engine ilp --strategy {how}") for how in ("mip", "auto", "branch", "learn")
    }
    ratios = [(f"bincube {how}", "highspy") for how in ("mip", "auto", "branch")] + [("bincube learn", "CP-SAT")]
    race(solvers, {each.name: (spread(each.lines, each.sample), each.variant) for each in sets}, ratios)


def exact_cover(sets: list[Puzzles]) -> None:
    links, bits = rust_peer("exact_covers", 'exact-covers = "=0.3.0"'), rust_peer("sudoku", 'sudoku = "0.8"')
    solvers = {
        "qqwing": classic_only(qqwing),
        "exact-covers": peer(lambda variant: [links, variant]),
        "bincube DLX": bincube("--engine dlx"),
        "sudoku crate": classic_only(peer(lambda _: [bits, "solve"])),
    }
    samples = {each.name: (spread(each.lines, 10_000), each.variant) for each in sets}
    race(solvers, samples, [("bincube DLX", "exact-covers"), ("bincube DLX", "sudoku crate")])


def steps(sets: list[Puzzles]) -> None:
    for each in [each for each in sets if each.name in ("top1465", "hardest 1106", "extreme")]:
        lines = spread(each.lines, each.sample)
        header(f"step, on {each.name}", "time", "nodes", "LPs", "LP prunes", "simplex iterations")
        for step in records("compare --threads 1 --strategy branch --steps", lines)[2:]:
            counts = [step[key] / len(lines) for key in ("nodes", "lp_solves", "lp_prunes", "simplex_iterations")]
            time_for_each = duration(step["total_seconds"] / len(lines))
            row(step["name"].split("/")[-1], time_for_each, *(f"{count:,.1f}" for count in counts))


def streamed(engine: str, lines: list[str], count: int, threads: int) -> tuple[float, int]:
    """The seconds, and the peak memory in kilobytes."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "puzzles.txt"
        source.write_text("\n".join(itertools.islice(itertools.cycle(lines), count)))
        solve = f"solve --engine {engine} --format verdict --threads {threads} {source}"
        verdicts, seconds, kilobytes = run_with_memory(solve)
        require(verdicts == "unique\n" * count, "a streamed puzzle is not unique")
        return seconds, kilobytes


def growth(sets: list[Puzzles]) -> None:
    header("engine", "puzzles", "time", "memory", "ten times the puzzles", "memory", "on two threads", "speed-up")
    for engine, few in [("dlx", 30_000), ("both --strategy branch", 3000), ("both", 100)]:
        lines, sizes = spread(sets[1].lines, few), [(few, 1), (10 * few, 1), (10 * few, 2)]
        rounds = [[streamed(engine, lines, *size) for size in sizes] for _ in range(3)]
        small, large, shared = (min(runs) for runs in zip(*rounds, strict=True))
        cells = [cell for run in (small, large) for cell in (f"{run[0]:.2f} s", f"{run[1] / 1000:.0f} MB")]
        row(f"`{engine}`", few, *cells, f"{shared[0]:.2f} s", f"{large[0] / shared[0]:.2f}")


def main(parts: list[str]) -> None:
    print_machine()
    sets = puzzle_sets()
    for name, on_sets in {"ilp": integer_programs, "dlx": exact_cover, "steps": steps, "growth": growth}.items():
        if name in parts:
            on_sets(sets)
    for name, on_corpora in {"cp-sat": against_cp_sat, "default": by_default, "proofs": proofs}.items():
        if name in parts and HAS_CORPORA:
            on_corpora()


if __name__ == "__main__":
    main(sys.argv[1:] or ["ilp", "dlx", "steps", "growth", "cp-sat", "default", "proofs"])
