"""The learned heuristic beside the others, on boards that played no part in training or tuning."""

import statistics
import sys

from common import duration, header, print_machine, records, require, row, run_with_memory, sliding_boards

CAREFUL = "--margin 7 --memory 1000"
FRESH = "--boards 1000 --seed 2027"


def published(name: str) -> tuple[list[str], list[int]]:
    fields = sliding_boards(name)
    return [each[1] for each in fields], [int(each[2]) for each in fields]


def side_by_side() -> None:
    header("heuristic", "error", "too high", "solved", "optimal", "excess", "nodes", "time", "memory")
    for each in records(f"fifteen evaluate {FRESH} --time-limit 0.1 --only manhattan,linear-conflict") + records(
        f"fifteen evaluate {FRESH} --time-limit 5 --only weighted-a-star,6-6-3,7-8,weighted-7-8,learned"
    ):
        shares = [f"{each[f'share_{name}']:.1%}" for name in ("overestimated", "solved", "optimal")]
        costs = [round(each["mean_nodes"]), duration(each["mean_seconds"]), f"{each['peak_bytes'] / 1e6:.0f} MB"]
        row(each["heuristic"], f"{each['mean_error']:+.1f}", *shares, f"{each['mean_excess']:.3f}", *costs)


def on_published(name: str, flags: str, threads: int) -> None:
    boards, costs = published(name)
    goal = "first" if name == "korf100" else "last"
    answers = records(f"fifteen solve --heuristic learned --threads {threads} --goal {goal} {flags}", boards)
    excess = [answer["length"] - cost for answer, cost in zip(answers, costs, strict=True)]
    require(min(excess) >= 0, f"a solution in {name} is shorter than the optimum")
    means = [statistics.mean(answer[key] for answer in answers) for key in ("nodes", "seconds")]
    figures = [f"{excess.count(0)} of {len(excess)}", f"{statistics.mean(excess):.3f}", max(excess)]
    row(f"`{name}.tsv`", f"`{flags}`" if flags else "default", *figures, round(means[0]), duration(means[1]))


def peak_memory() -> None:
    _, _, kilobytes = run_with_memory("fifteen solve --heuristic learned --threads 1", published("deepcubea500")[0])
    print(f"\nThe whole process, over DeepCubeA's boards at the default setting: {kilobytes / 1000:.0f} MB.")


if __name__ == "__main__":
    print_machine()
    if sys.argv[1:] != ["published"]:
        side_by_side()
    header("set", "setting", "optimal", "mean excess", "worst", "nodes", "time")
    for name in ("korf100", "deepcubea500", "eighty_moves"):
        on_published(name, "", threads=1)
    on_published("deepcubea500", CAREFUL, threads=2)
    peak_memory()
