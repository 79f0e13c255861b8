"""The 24-puzzle, on Korf and Felner's boards: the exact search, and the learned one beside weighted A*."""

import os
import statistics
import sys
import tempfile

from common import Record, duration, header, print_machine, records, require, row, run, run_with_memory, sliding_boards

PUBLISHED = "korf_felner_24puzzle"


def exact() -> None:
    easiest = sorted(sliding_boards(PUBLISHED), key=lambda fields: int(fields[3]))[:10]
    header("tables", "size", "build", "peak memory", "nodes", "of Korf and Felner's", "time for all ten")
    for combine in ("add", "regions"):
        before = stored_bytes()
        _, seconds, kilobytes = run_with_memory(f"fifteen pdb build --size 5x5 --combine {combine}")
        built = f"{(stored_bytes() - before) >> 20} MiB", duration(seconds), f"{kilobytes >> 10} MiB"
        flags = f"--goal first --combine {combine} --threads 2 --format csv"
        text, taken = run(f"fifteen solve {flags}", [fields[1] for fields in easiest])
        answers = [line.split(",") for line in text.splitlines()[1:]]
        require([each[3] for each in answers] == [fields[2] for fields in easiest], f"lengths with {combine}")
        nodes, theirs = sum(int(each[7]) for each in answers), sum(int(fields[3]) for fields in easiest)
        row(f"`{combine}`", *built, nodes, f"{nodes / theirs:.1%}", duration(taken))


def stored_bytes() -> int:
    return sum(entry.stat().st_size for entry in os.scandir(os.environ["BINCUBE_CACHE"]))


def curve_point(name: str, flags: str, heuristic: str) -> None:
    boards = sliding_boards(PUBLISHED)
    command = f"fifteen solve --goal first --threads 2 --heuristic {heuristic} {flags}"
    answers: list[Record] = records(command, [each[1] for each in boards])
    pairs = [(answer, int(fields[2])) for answer, fields in zip(answers, boards, strict=True)]
    excess = [answer["length"] - cost for answer, cost in pairs if answer["length"] is not None]
    require(min(excess) >= 0 and all(answer.get("lower_bound", 0) <= cost for answer, cost in pairs), flags)
    seconds = [answer["seconds"] for answer in answers]
    times = duration(statistics.fmean(seconds)), duration(max(seconds))
    row(
        name,
        f"`{flags}`" if flags else "default",
        *times,
        len(excess),
        excess.count(0),
        f"{statistics.fmean(excess):.2f}",
    )


def curve() -> None:
    header("search", "setting", "mean time", "worst time", "solved", "optimal", "mean excess")
    for flags in ("--width 16", "--width 128", "--width 1024", "", "--time-limit 5"):
        curve_point("learned", flags, "learned")
    for weight in (2, 1.5, 1.3, 1.2):
        curve_point("A*, 6-6-6-6", f"--weight {weight} --time-limit 5 --memory 2000", "pdb")


if __name__ == "__main__":
    print_machine()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["BINCUBE_CACHE"] = cache
        for part in (exact, curve):
            if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
                part()
