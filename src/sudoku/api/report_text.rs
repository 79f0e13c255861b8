//! A report for people: as text, or as a picture.

use std::fmt;

use crate::draw::scene::Scene;
use crate::draw::svg::{Figure, sheet};
use crate::draw::{genre_line, terminal};
use crate::sudoku::{Grid, Puzzle, Report, Strategy, Verdict};
use crate::text::words::{counted, duration, printable};

pub(super) const NO_GRID: &str = "no grid keeps the clues and the rules";
const DIFFERENCES_NAMED: usize = 8;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(None, false))
    }
}

impl Report {
    /// A picture of the solutions, or of the clues if there are none.
    ///
    /// ```
    /// let report = bincube::sudoku::Solver::new().solve(&"1... ..2. .3.. ...4".parse()?);
    /// assert!(report.to_svg().contains("classic: unique"));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn to_svg(&self) -> String {
        sheet(&self.figures(self.puzzle().variant_name()))
    }

    pub(crate) fn figures(&self, name: &str) -> Vec<Figure> {
        let caption = format!("{name}: {}", self.word());
        self.grids_shown().into_iter().map(|grid| Figure::new(self.puzzle(), grid, &caption)).collect()
    }

    fn grids_shown(&self) -> Vec<&Grid> {
        Some(self.solutions()).filter(|solutions| !solutions.is_empty()).unwrap_or_else(|| vec![self.puzzle().clues()])
    }

    /// The grids, then the verdict and each engine's work.
    pub(crate) fn text(&self, source: Option<&str>, colour: bool) -> String {
        let puzzle = self.puzzle();
        let text = drawn(puzzle, source, &self.grids_shown(), colour);
        let reason = self.reason();
        let (gist, ending) = match self.verdict() {
            Ok(Verdict::Unique(_)) => (Some("this is the only solution".to_owned()), None),
            Ok(Verdict::Multiple(first, second)) => (Some(differences(first, second)), None),
            Ok(Verdict::Unsolvable) => (None, Some(NO_GRID.to_owned())),
            _ => (None, None),
        };
        let parts: Vec<String> = gist.into_iter().chain(reason.or(ending)).collect();
        text + &verdict_line(self.word(), &parts, self.cross_checked(), colour) + &self.work_lines()
    }

    fn work_lines(&self) -> String {
        let ilp = self.ilp.iter().map(|run| {
            let stage = run.decided_by().map(|stage| format!(", decided by {stage}")).unwrap_or_default();
            let lps = match run.strategy {
                Strategy::Learn => {
                    format!("{}, {}, ", counted(run.work.conflicts, "conflict"), counted(run.work.lp_solves, "LP"))
                }
                Strategy::Branch => counted(run.work.lp_solves, "LP") + ", ",
                Strategy::Mip | Strategy::Auto => String::new(),
            };
            let work = format!(
                "{lps}{}, {}",
                counted(run.work.simplex_iterations, "simplex iteration"),
                counted(run.work.nodes, "node")
            );
            format!(
                "  ILP  {} in {}: {}, {}{stage} ({work})\n",
                run.verdict.word(),
                duration(run.seconds),
                if run.strategy == Strategy::Learn { run.strategy.name() } else { &run.backend },
                counted(run.variables as u64, "variable")
            )
        });
        let dlx = self.dlx.iter().map(|run| {
            format!(
                "  DLX  {} in {}: {}, {}\n",
                run.verdict.word(),
                duration(run.seconds),
                counted(run.search.nodes, "node"),
                counted(run.search.updates, "update")
            )
        });
        ilp.chain(dlx).collect()
    }
}

/// The heading, the grids and their key.
pub(super) fn drawn(puzzle: &Puzzle, source: Option<&str>, grids: &[&Grid], colour: bool) -> String {
    let measure = match puzzle.clues.filled().count() {
        0 if puzzle.rules.genre.is_some() => format!("{}×{}", puzzle.board().rows(), puzzle.board().columns()),
        clues => counted(clues as u64, "clue"),
    };
    let mut text = format!(
        "Puzzle {}({}, {measure})\n",
        source.map(|source| printable(source) + " ").unwrap_or_default(),
        puzzle.rules.variant_name(),
    );
    text += &grids.iter().map(|grid| terminal::draw(puzzle, grid, colour)).collect::<Vec<_>>().join("or\n");

    text.extend(genre_line(puzzle).map(|words| textwrap::fill(&format!("Rules: {words}"), 100) + "\n"));
    let mut key = Vec::new();
    if grids.first().is_some_and(|&grid| *grid != puzzle.clues) && puzzle.clues.filled().next().is_some() {
        key.push(if colour { "clues are bold" } else { "clues are in [brackets]" }.to_owned());
    }
    key.extend(Scene::new(puzzle, &puzzle.clues).key);
    if !key.is_empty() {
        text += &format!("Key: {}.\n", key.join(", "));
    }
    text
}

pub(super) fn verdict_line(word: &str, parts: &[String], is_cross_checked: bool, colour: bool) -> String {
    let checked = if is_cross_checked { " Both engines agree." } else { "" };
    let bold = if colour { anstyle::Style::new().bold() } else { anstyle::Style::new() };
    format!("Verdict: {bold}{word}{bold:#}: {}.{checked}\n", parts.join("; "))
}

fn differences(first: &Grid, second: &Grid) -> String {
    let cells: Vec<String> =
        first.board().cells().filter(|&cell| first[cell] != second[cell]).map(|cell| cell.to_string()).collect();
    let place = if cells.len() <= DIFFERENCES_NAMED { cells.join(", ") } else { format!("{} cells", cells.len()) };
    format!("there are at least these two solutions, which differ in {place}")
}
