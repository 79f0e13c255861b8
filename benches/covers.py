"""Counts exact covers: bincube on one thread and on two, beside the exact-covers crate and plain dancing links."""

from pathlib import Path

from common import corpus_path, duration, header, print_machine, require, row, run
from peers import output_of, rust_peer

COUNTS = {"pentominoes-6x10": 9356, "queens-13": 73712, "langford-12": 216288}
RUNS = 5


def ours(path: Path, threads: int) -> float:
    """The least time of the whole process."""
    runs = [run(f"cover {path} --count --engine dlx --threads {threads}") for _ in range(RUNS)]
    require(all(int(text) == COUNTS[path.stem] for text, _ in runs), f"{path.stem}: another count")
    return min(seconds for _, seconds in runs)


def theirs(path: Path, command: list[str | Path]) -> float:
    count, seconds = output_of(command, path.read_text().splitlines())[0].split()
    require(int(count) == COUNTS[path.stem], f"{path.stem}: a peer has another count")
    return float(seconds)


if __name__ == "__main__":
    print_machine()
    peer = rust_peer("covers", 'exact-covers = "=0.3.0"')
    header("problem", "exact-covers", "plain links", "bincube", "times as fast", "on two threads", "speed-up")
    for name in COUNTS:
        file = corpus_path(f"../cases/covers/{name}.dlx")
        crate, links = (theirs(file, [peer, way]) for way in ("exact-covers", "plain-links"))
        one, two = (ours(file, threads) for threads in (1, 2))
        ratios = f"**{crate / one:.1f}**, **{links / one:.1f}**"
        row(f"`{name}`", *map(duration, (crate, links, one)), ratios, duration(two), f"{one / two:.2f}")
