"""Draws the solvers' times into `docs/`."""

import math

from common import ROOT, duration

COLOURS = ["#d55e00", "#0072b2", "#009e73"]
SHAPES = ["M-4.5-4.5h9v9h-9z", "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0", "M0-6l6 10h-12z"]


def dot_plot(times: dict[str, dict[str, float]], file_name: str) -> None:
    """A line for each set of puzzles, and on it a mark for each solver."""

    def across(seconds: float) -> float:
        return round(160 + 110 * (4 + math.log10(seconds)), 1)

    def mark(kind: int, x: float, y: float) -> str:
        return f'<path transform="translate({x} {y})" d="{SHAPES[kind]}" fill="{COLOURS[kind]}" fill-opacity=".85"/>'

    label = '<text x="{}" y="{}" text-anchor="{}">{}</text>'.format
    bottom = 45 + 28 * len(times)
    parts = [f'<rect width="750" height="{bottom + 45}" fill="#fff"/>']
    parts.append(label(435, bottom + 37, "middle", "mean time to solve one puzzle and prove it unique"))
    for seconds in [10.0**power for power in range(-4, 2)]:
        parts.append(f'<path d="M{across(seconds)} 40V{bottom}" stroke="#ddd"/>')
        parts.append(label(across(seconds), bottom + 16, "middle", duration(seconds).replace(".0", "")))
    for kind, solver in enumerate(next(iter(times.values()))):
        parts += [mark(kind, 270 + 120 * kind, 18), label(280 + 120 * kind, 22, "start", solver)]
    for line, (name, by_solver) in enumerate(times.items()):
        y = 56 + 28 * line
        parts += [label(150, y + 4, "end", name), f'<path d="M160 {y}H710" stroke="#eee"/>']
        parts += [mark(kind, across(seconds), y) for kind, seconds in enumerate(by_solver.values())]
    frame = (
        f'xmlns="http://www.w3.org/2000/svg" width="750" height="{bottom + 45}" font-family="sans-serif" font-size="13"'
    )
    (ROOT / "docs" / file_name).write_text(f"<svg {frame}>\n" + "\n".join(parts) + "\n</svg>\n")
