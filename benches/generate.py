"""The generator's growth and its speed beside peers, and the rating against published ones."""

import math
import statistics
import time
from collections.abc import Sequence

from common import ROOT, corpus, duration, header, print_machine, records, require, row, run, spearman
from peers import output_of, rust_peer

# Ours, qqwing's and Solo's nearest grades.
GRADES = [
    ("easy", "simple", "dt"),
    ("medium", "easy", "db"),
    ("hard", "intermediate", "di"),
    ("expert", "expert", "de"),
]
GRADES.append(("extreme", "expert", "du"))


def generate(flags: str, count: int) -> tuple[list[str], float]:
    """The puzzles, and the seconds for each on one thread."""
    text, seconds = run(f"generate --seed 1 --threads 1 --format line --count {count} {flags}")
    require(len(text.splitlines()) == count, f"generate {flags}")
    return text.splitlines(), seconds / count


def timed(command: Sequence[str], count: int) -> float:
    start = time.perf_counter()
    require(len(output_of(command)) == count, " ".join(command))
    return (time.perf_counter() - start) / count


def plot(times: dict[int, float]) -> None:
    def height(seconds: float) -> float:
        return 20 - 50 * math.log10(seconds)

    label = '<text x="{}" y="{:.0f}" text-anchor="{}">{}</text>'.format
    parts = ['<rect width="520" height="330" fill="#fff"/>', label(290, 322, "middle", "order")]
    for seconds in [10.0**-power for power in range(6)]:
        parts += [f'<path d="M80 {height(seconds):.0f}h420" stroke="#ddd"/>']
        parts += [label(72, height(seconds) + 4, "end", duration(seconds).replace(".0", ""))]
    points = {order: (50 * order - 10, height(seconds)) for order, seconds in times.items()}
    path = " ".join(f"{x},{y:.0f}" for x, y in points.values())
    parts += [f'<polyline points="{path}" fill="none" stroke="#1559b0" stroke-width="2"/>']
    for order, (x, y) in points.items():
        parts += [f'<circle cx="{x}" cy="{y:.0f}" r="4" fill="#1559b0"/>', label(x, 304, "middle", order)]
    frame = 'xmlns="http://www.w3.org/2000/svg" width="520" height="330" font-family="sans-serif" font-size="13"'
    (ROOT / "docs/generation-time.svg").write_text(f"<svg {frame}>\n" + "\n".join(parts) + "\n</svg>\n")


def growth() -> None:
    header("order", "puzzles", "time for one", "a second", "empty cells")
    times = {}
    for order, count in enumerate([5000, 10_000, 10_000, 1000, 200, 50, 20, 10, 5], start=2):
        puzzles, times[order] = generate(f"--order {order}", count)
        empty = sum(puzzle.count(".") for puzzle in puzzles) / count / order**4
        row(order, count, duration(times[order]), round(1 / times[order]), f"{empty:.0%}")
    plot(times)
    single = statistics.median(run("generate --order 4 --format xml")[1] for _ in range(200))
    print(f"\nOne contest puzzle, from process start to exit: {duration(single)} (median of 200).")
    experts = [run(f"generate --order 4 --difficulty expert --seed {seed}")[1] for seed in range(10)]
    print(f"An expert 16×16: median {duration(statistics.median(experts))}, worst {duration(max(experts))} of 10.")


def beside_peers() -> None:
    puzzles, own = generate("--minimal --difficulty any", 10_000)
    require(set(run("solve --engine dlx --format verdict", puzzles)[0].split()) == {"unique"}, "uniqueness")
    qqwing = timed(["qqwing", "--generate", "300", "--one-line"], 300)
    crate = float(output_of([rust_peer("sudoku", 'sudoku = "0.8"')])[0])
    header("minimal 9×9", "time for one", "times as fast as qqwing")
    for name, seconds in [("qqwing", qqwing), ("bincube", own), ("the `sudoku` crate", crate)]:
        row(name, duration(seconds), f"{qqwing / seconds:.0f}")
    header("difficulty", "bincube", "qqwing", "sgt-solo")
    for ours, theirs, solo in GRADES:
        by_qqwing = timed(["qqwing", "--generate", "20", "--one-line", "--difficulty", theirs], 20)
        by_solo = timed(["/usr/games/sgt-solo", "--generate", "20", f"3x3a{solo}"], 20)
        by_us = generate(f"--difficulty {ours}", 100)[1]
        row(ours, duration(by_us), f"{duration(by_qqwing)} ({theirs})", f"{duration(by_solo)} (`{solo}`)")


def for_setters() -> None:
    header("9×9", "time for one", "mean clues", "sgt-solo")
    killers = [("easy", "3x3ka"), ("medium", "3x3kadb"), ("hard", "3x3kadi")]
    others = [("--random-regions", "9ja"), ("--rule anti-knight", ""), ("--clues 20 --difficulty any", "")]
    for flags, solo in [(f"--variant killer --difficulty {ours}", solo) for ours, solo in killers] + others:
        text, seconds = run(f"generate --seed 1 --threads 1 --count 40 --format json {flags}")
        puzzles = text.splitlines()
        require(all(each["cross_checked"] and each["verdict"] == "unique" for each in records("solve", puzzles)), flags)
        clues = statistics.mean(81 - each["puzzle"].count(".") for each in records("convert", puzzles))
        theirs = f"{duration(timed(['/usr/games/sgt-solo', '--generate', '40', solo], 40))} (`{solo}`)" if solo else ""
        row(f"`{flags}`", duration(seconds / 40), f"{clues:.1f}", theirs)
    lines = corpus("sudoku/royle17.txt")
    print(f"\nCanonical forms of royle17: {len(lines) / run('convert --format canonical', lines)[1]:,.0f} a second")


def correlation() -> None:
    lines = corpus("sudoku/rated.tsv")[1::2]
    published, scores = [float(line.split()[1]) for line in lines], [each["score"] for each in records("rate", lines)]
    print(f"\nSpearman's correlation on the {len(lines)} even lines of rated.tsv: {spearman(published, scores):.3f}")


if __name__ == "__main__":
    print_machine()
    growth()
    beside_peers()
    for_setters()
    correlation()
