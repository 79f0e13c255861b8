"""The interactive lesson."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from ._puzzle import Lines, PuzzleLike, Variant, listed, own
from ._solving import solver


@dataclass(frozen=True)
class Lesson:
    """One page that needs no network. A notebook shows it in a frame, and `html` is its text."""

    html: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page to a file."""
        Path(path).write_text(self.html, "utf-8")

    def _repr_html_(self) -> str:
        # Without a base of its own, a link within the page would load the notebook into the frame.
        page = self.html.replace("<head>", '<head><base href="about:srcdoc">', 1)
        frame = 'title="Lesson" sandbox="allow-scripts allow-downloads" style="width: 100%; height: 800px; border: 0"'
        return f'<iframe {frame} srcdoc="{escape(page)}"></iframe>'


def lesson(
    puzzle: PuzzleLike,
    *,
    variant: Variant = None,
    rules: Lines = (),
    drop: Lines = (),
    title: str | None = None,
    handout: bool = False,
    sections: Lines = (),
    time_limit: float = 60,
) -> Lesson:
    """The page of `bincube explain --html`. A handout has no answers.

    `sections` chooses among the sections by name, as `--sections` does. A wrong name is an error that lists them.

    >>> "Week 1" in lesson("1... ..2. .3.. ...4", title="Week 1").html
    True
    >>> "The matrix" in lesson("1... ..2. .3.. ...4", sections="cube,search").html
    False
    """
    names = [name for entry in listed(sections) for name in entry.split(",")]
    page = solver(time_limit=time_limit).lesson(own(puzzle, variant, rules), listed(drop), title, handout, names)
    return Lesson(page)
