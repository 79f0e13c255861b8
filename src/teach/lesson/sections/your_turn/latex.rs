//! The model's equations as a LaTeX document, for slides and exercise sheets.

use crate::teach::lesson::subject::Subject;

impl Subject<'_> {
    /// Of the signs in a name, only `_` means something to LaTeX.
    pub(super) fn latex(&self) -> String {
        let line =
            |equation: &str, name: &str| format!("  {equation} && \\text{{({})}} \\\\\n", name.replace('_', "\\_"));
        let mut lines: String = self.families().iter().map(|family| line(&family.latex, &family.name)).collect();
        for family in self.marking_families() {
            lines.extend(family.latex.iter().map(|equation| line(equation, &family.name)));
        }
        if self.puzzle.rules.genre.is_none() || self.puzzle.clues.filled().next().is_some() {
            lines += &line("x_{r,c,d} &= 1", "each clue");
        }
        let cells = if self.puzzle.rules.areas().next().is_some() {
            " In the markings, $a$, $b$ and $c$ are whole cells, each $y$ is binary, and each $f$ is from 0 to $n$, the number of cells."
        } else if self.marked.is_some() {
            " In the markings, $a$, $b$ and $c$ are whole cells, and each $y$ is binary."
        } else {
            ""
        };
        let board = self.puzzle.board();
        let range = |indices: &str, first: i64, last: i64| format!(r"${indices} \in \{{{first}, \dots, {last}\}}$");
        let highest = board.value(*board.digits().end());
        let ranges = if board.is_square() {
            range("r, c, d", 1, highest)
        } else {
            let rows = range("r", 1, board.rows() as i64);
            let columns = range("c", 1, board.columns() as i64);
            format!("{rows}, {columns} and {}", range("d", board.value(1), highest))
        };
        let holes = if board.has_holes() { " A hole has no variable and no constraint." } else { "" };
        let extras = if board.extra_cells().len() > 0 {
            " An extra cell has such variables too, and one of them is 1."
        } else {
            ""
        };
        format!(
            r"\documentclass{{article}}
\usepackage{{amsmath, amssymb}}
\begin{{document}}
Let $x_{{r,c,d}} = 1$ when row $r$, column $c$ holds digit $d$, with {ranges}.{holes}{extras}{cells}
\begin{{align*}}
{lines}  x_{{r,c,d}} &\in \{{0, 1\}}
\end{{align*}}
\end{{document}}
"
        )
    }
}
