//! The integer program of a puzzle, for other solvers.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::io::{self, Write};

use crate::Error;
use crate::draw::objective_line;
use crate::engines::Solver;
use crate::engines::ilp::formulation::Purpose;
use crate::engines::ilp::model::{CubeModel, VariableLabel};
use crate::engines::ilp::strength::{possible_digits, ruled_out};
use crate::engines::ilp::{Formulation, Sums};
use crate::milp::export::Export;
use crate::milp::is_fractional;
use crate::milp::polytope::{self, Polytope};
use crate::puzzle::Puzzle;
use crate::puzzle::filter::Filter;
use crate::puzzle::objective::Sense;
use crate::puzzle::rule::Rules;
use crate::teach::starter::{self, Language};
use crate::text::fault::{Fault, fault};

/// A puzzle without some of its constraints. Whatever takes one also takes a `&Puzzle`.
///
/// ```
/// use bincube::sudoku::{Experiment, Solver};
///
/// let latin_squares = Experiment::new(&"................".parse()?, &["box"])?;
/// assert_eq!(Solver::new().count(latin_squares, 1000)?.found, 576);
/// # Ok::<(), bincube::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Experiment {
    /// Its filter says what is left out.
    pub(crate) puzzle: Puzzle,
}

impl Experiment {
    /// Drops families (`box`), regions (`row1`), markings (`cage`, `cage3`), or any row of a [`Model`] by its name
    /// (`row1_digit5`, `cage3_sum`).
    pub fn new(puzzle: &Puzzle, dropped: &[impl AsRef<str>]) -> Result<Self, Error> {
        let names: Vec<String> = dropped.iter().map(|name| name.as_ref().into()).collect();
        let rows = LazyCell::new(|| row_names(puzzle));
        Ok(Self { puzzle: puzzle.without_named(&names, |name| rows.contains(name))? })
    }

    /// The textbook model as a short program, written as a person would.
    ///
    /// ```
    /// use bincube::sudoku::{Experiment, Language, Puzzle};
    ///
    /// let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
    /// assert!(Experiment::from(&puzzle).starter(Language::Pulp)?.contains("LpProblem"));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn starter(&self, language: Language) -> Result<String, Error> {
        Ok(starter::write(language, &self.puzzle, false, None)?)
    }
}

/// The names that only some way to write the model has.
fn row_names(puzzle: &Puzzle) -> HashSet<String> {
    let by_sums = [Sums::Auto, Sums::Plain].map(|sums| (Formulation::Textbook, sums));
    let ways = by_sums.into_iter().chain([(Formulation::Textbook, Sums::Sets), (Formulation::BigM, Sums::Auto)]);
    let possible = ways.filter(|(formulation, _)| formulation.check(puzzle).is_ok());
    possible.flat_map(|(formulation, sums)| rows_of(puzzle, formulation, sums)).collect()
}

fn rows_of(puzzle: &Puzzle, formulation: Formulation, sums: Sums) -> Vec<String> {
    formulation.model_with(puzzle, sums).rows().map(|(label, _)| label.to_string()).collect()
}

impl From<&Puzzle> for Experiment {
    fn from(puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone() }
    }
}

/// Integer variables and linear constraints, each with a name, and the puzzle's objective if it has one.
///
/// In the textbook model the first variables are the cube, ordered by row, column and digit. Any others only
/// help to state a rule. If the objective has a constant, that is the cost of a last variable, which is fixed at 1.
///
/// ```
/// use bincube::sudoku::{Formulation, Model, Puzzle, Sums};
///
/// let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
/// let model = Model::new(&puzzle, Formulation::Textbook, Sums::Auto)?;
/// let (x, row) = (model.variables().next().unwrap(), model.constraints().next().unwrap());
/// assert_eq!((x.name.as_str(), x.lower, x.upper), ("x_r1_c1_d1", 1, 1));
/// assert_eq!((row.name.as_str(), row.terms.len(), row.upper), ("cell_r1_c1", 4, Some(1)));
/// assert!(model.to_lp().contains("box2_digit3:") && model.to_mps().contains("ROWS"));
/// # Ok::<(), bincube::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) labelled: CubeModel,
    puzzle: Puzzle,
    formulation: Formulation,
    sums: Sums,
}

/// An integer of a [`Model`].
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Variable {
    /// Such as `x_r3_c4_d5`.
    pub name: String,
    /// Its least value.
    pub lower: i64,
    /// Its greatest value.
    pub upper: i64,
    /// The row and the column (from 0) of its cell, if it is one of the cube's or holds a cell's digit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<(usize, usize)>,
    /// Its digit, if it is one of the cube's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digit: Option<i64>,
}

/// A row of a [`Model`]: lower ≤ Σ a·x ≤ upper.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Constraint {
    /// Such as `row3_digit5` or `cage2_sum`.
    pub name: String,
    /// The family or the marking that it belongs to, such as `row` or `cage2`.
    pub rule: String,
    /// Each variable's place in the model, with its coefficient.
    pub terms: Vec<(usize, i64)>,
    /// The least sum, if there is one.
    pub lower: Option<i64>,
    /// The greatest sum, if there is one.
    pub upper: Option<i64>,
}

impl Model {
    /// It fails only for what [`Formulation::BigM`] can't state, and for `connected` under [`Formulation::Lazy`].
    pub fn new(of: impl Into<Experiment>, formulation: Formulation, sums: Sums) -> Result<Self, Error> {
        Solver::new().formulation(formulation).sums(sums).model(of)
    }

    /// In the order by which constraints number them.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = Variable> {
        let labelled = self.labelled.variables().iter().zip(&self.labelled.program().variables);
        labelled.map(|(label, bounds)| {
            let (cell, digit) = match label {
                VariableLabel::Cube(x) => (Some(x.cell), Some(x.value.into())),
                VariableLabel::Value(cell) => (Some(*cell), None),
                VariableLabel::Helper(_) => (None, None),
            };
            let cell = cell.filter(|cell| !cell.is_extra()).map(|cell| (cell.row(), cell.column()));
            Variable { name: label.to_string(), lower: bounds.lower.into(), upper: bounds.upper.into(), cell, digit }
        })
    }

    /// Those of the cells, then of the regions, and then of the markings.
    pub fn constraints(&self) -> impl ExactSizeIterator<Item = Constraint> {
        self.labelled.rows().map(|(label, row)| {
            let [lower, upper] = row.limit.range();
            Constraint {
                name: label.to_string(),
                rule: label.rule().into(),
                terms: row.terms().collect(),
                lower,
                upper,
            }
        })
    }

    /// The constraint at this place, as people write it.
    ///
    /// ```
    /// # use bincube::sudoku::{Formulation, Model, Puzzle, Sums};
    /// # let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
    /// let model = Model::new(&puzzle, Formulation::Reduced, Sums::Auto)?;
    /// assert_eq!(model.in_words(0).unwrap(), "x_r1_c2_d2 + x_r1_c2_d4 = 1");
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn in_words(&self, constraint: usize) -> Option<String> {
        let row = self.labelled.program().rows.get(constraint)?;
        let sum = self.labelled.sum_in_words(row.terms());
        let (sign, limit) = row.limit.written();
        Some(format!("{} {sign} {limit}", if row.is_empty() { "0" } else { &sum }))
    }

    /// The sum to minimise, as each variable's place with its cost. It is empty if the puzzle has no objective.
    ///
    /// ```
    /// # use bincube::sudoku::{Formulation, Model, Puzzle, Sums};
    /// let puzzle = "................".parse::<Puzzle>()?.with_rule("maximise 5*x_r1_c1_d2")?;
    /// let model = Model::new(&puzzle, Formulation::Textbook, Sums::Auto)?;
    /// assert_eq!((model.costs(), model.is_maximised()), (&[(1, -5)][..], true));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn costs(&self) -> &[(usize, i64)] {
        &self.labelled.program().objective
    }

    /// Whether the puzzle's objective is maximised. The [costs](Self::costs) are then its negative.
    pub fn is_maximised(&self) -> bool {
        self.puzzle.objective().is_some_and(|objective| objective.sense == Sense::Maximise)
    }

    /// As a program. The textbook model with the usual sums is [written as a person would](Experiment::starter), and any
    /// other row by row.
    ///
    /// ```
    /// # use bincube::sudoku::{Formulation, Language, Model, Puzzle, Sums};
    /// # let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
    /// let program = Model::new(&puzzle, Formulation::Reduced, Sums::Auto)?.to_program(Language::Pulp)?;
    /// assert!(program.contains("x_r1_c2_d2 + x_r1_c2_d4 == 1"));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn to_program(&self, language: Language) -> Result<String, Error> {
        if self.formulation == Formulation::Textbook && (self.sums == Sums::Auto || !self.puzzle.has_markings()) {
            return Ok(starter::write(language, &self.puzzle, false, None)?);
        }
        let heading = self.formulation.export(&self.puzzle, &self.labelled).heading;
        Ok(starter::row_by_row(language, &self.labelled, heading, self.is_maximised()))
    }

    /// As a CPLEX LP file.
    pub fn to_lp(&self) -> String {
        written(|out| self.write(ModelFile::Lp, false, out))
    }

    /// As a free MPS file. It minimises the [costs](Self::costs), since not every solver reads a sense there.
    pub fn to_mps(&self) -> String {
        written(|out| self.write(ModelFile::Mps, false, out))
    }

    pub(crate) fn write(&self, file: ModelFile, relax: bool, out: &mut dyn Write) -> io::Result<()> {
        let mut export = Export { relax, ..self.formulation.export(&self.puzzle, &self.labelled) };
        export.heading.extend(objective_line(&self.puzzle).map(|line| line.replace('…', "...")));
        export.heading.extend(self.note_on(file).map(String::from));
        match file {
            ModelFile::Lp if self.is_maximised() => export.write_lp_maximising(out),
            ModelFile::Lp => export.write_lp(out),
            ModelFile::Mps => export.write_mps(out),
            ModelFile::Opb => export.write_opb(out),
        }
    }

    /// GLPK refuses a sense in an MPS file, and CBC passes over it.
    pub(crate) fn note_on(&self, file: ModelFile) -> Option<&'static str> {
        (self.is_maximised() && file != ModelFile::Lp)
            .then_some("this file minimises the objective's negative, so a solver reports minus the greatest value")
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ModelFile {
    Lp,
    Mps,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Opb,
}

/// What is left of a model when its variables may be fractions. [`Solver::relax`] has an example.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Relaxation {
    /// A value for each variable, at one vertex. `None` if even fractions can't meet the constraints.
    pub vertex: Option<Vec<f64>>,
    /// Whether there is no other point. If there are others, and the puzzle has one solution, the vertex is a fractional one.
    pub is_only_point: bool,
}

impl Solver {
    /// Whether its way to write the model can state the puzzle, and has each row that is to be left out.
    pub(crate) fn check_formulation(&self, puzzle: &Puzzle) -> Result<(), Fault> {
        let formulation = self.method.formulation;
        formulation.check(puzzle)?;
        let filter = &puzzle.rules.filter;
        if filter.rows().next().is_none() {
            return Ok(());
        }
        let whole = puzzle.under(Rules { filter: Filter::default(), ..(*puzzle.rules).clone() });
        let written = if formulation == Formulation::BigM { formulation } else { Formulation::Textbook };
        let rows = rows_of(&whole, written, self.method.sums);
        match filter.rows().filter(|name| !rows.iter().any(|row| row == name)).min() {
            Some(name) => Err(fault!("this model has no row {name}; it comes with another formulation, or other sums")),
            None => Ok(()),
        }
    }

    /// As [`Model::new`], but within the limits. Of the other settings it takes the formulation and the sums.
    ///
    /// ```
    /// # use bincube::sudoku::{Puzzle, Solver};
    /// # let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
    /// assert_eq!(Solver::new().model(&puzzle)?.variables().len(), 20);
    /// assert!(Solver::new().time_limit(std::time::Duration::ZERO).model(&puzzle).is_err());
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn model(&self, of: impl Into<Experiment>) -> Result<Model, Error> {
        self.model_for(Purpose::Lp, of.into())
    }

    pub(crate) fn model_for(&self, purpose: Purpose, Experiment { puzzle }: Experiment) -> Result<Model, Error> {
        let formulation = self.method.formulation;
        let deadline = self.deadline();
        formulation.check_whole(&puzzle)?;
        self.check_formulation(&puzzle)?;
        let built = formulation.model_for(purpose, &puzzle, self.method.sums, deadline);
        let labelled =
            deadline.unless_cancelled(built)?.map_err(|stopped| Error::Undecided { reason: stopped.to_string() })?;
        let labelled = puzzle.objective().into_iter().fold(labelled, CubeModel::with_whole_objective);
        Ok(Model { labelled, puzzle, formulation, sums: self.method.sums })
    }

    /// The strength of a model: of all digits in all empty cells, how many no point of its LP relaxation allows. Of the
    /// settings it takes the backend and the limits.
    ///
    /// ```
    /// # use bincube::sudoku::{Formulation, Model, Puzzle, Solver, Sums};
    /// # let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
    /// let ruled_out = |formulation| Solver::new().ruled_out(&Model::new(&puzzle, formulation, Sums::Auto)?);
    /// assert_eq!([ruled_out(Formulation::Textbook)?, ruled_out(Formulation::Reduced)?], [12 * 3; 2]);
    /// assert!(ruled_out(Formulation::BigM)? < 12 * 3);
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn ruled_out(&self, model: &Model) -> Result<usize, Error> {
        let deadline = self.deadline();
        let possible = deadline.unless_cancelled(possible_digits(&model.labelled, &self.method.backend, deadline))?;
        let possible = possible.map_err(|stopped| Error::Undecided { reason: stopped.to_string() })?;
        Ok(ruled_out(&possible, &model.puzzle.clues))
    }

    /// Solves a model's LP relaxation. Of the settings it takes the backend and the limits.
    ///
    /// ```
    /// # use bincube::sudoku::{Formulation, Model, Puzzle, Solver, Sums};
    /// # let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
    /// let model = Model::new(&puzzle, Formulation::Textbook, Sums::Auto)?;
    /// assert!(Solver::new().relax(&model)?.is_only_point);
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn relax(&self, model: &Model) -> Result<Relaxation, Error> {
        let deadline = self.deadline();
        let from =
            |start: Option<&[i32]>| polytope::shape(model.labelled.program(), start, &self.method.backend, deadline);
        // A solution would hide that the LP allows more, so the search goes on from there.
        let shape = from(None).and_then(|shape| match shape {
            Polytope::Larger(vertex) if !vertex.iter().copied().any(is_fractional) => {
                from(Some(&vertex.iter().map(|value| value.round() as i32).collect::<Vec<_>>()))
            }
            shape => Ok(shape),
        });
        let shape = deadline.unless_cancelled(shape)?;
        Ok(match shape.map_err(|stopped| Error::Undecided { reason: stopped.to_string() })? {
            Polytope::Empty => Relaxation { vertex: None, is_only_point: false },
            Polytope::Point(point) => Relaxation { vertex: Some(point), is_only_point: true },
            Polytope::Larger(vertex) => Relaxation { vertex: Some(vertex), is_only_point: false },
        })
    }
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("writing to memory can't fail");
    String::from_utf8(bytes).expect("only text is written")
}
