//! The integer program of a puzzle, for other solvers.

use crate::Error;
use crate::milp::export::Export;
use crate::sudoku::engines::ilp::model::{CubeModel, Label, VariableLabel};
use crate::sudoku::engines::ilp::{Formulation, Sums};
use crate::sudoku::puzzle::Puzzle;
use crate::sudoku::puzzle::dropped::Dropped;
use crate::sudoku::teach::starter::{self, Language};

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
    /// With the dropped markings waived.
    pub(crate) puzzle: Puzzle,
    pub(crate) dropped: Dropped,
}

impl Experiment {
    /// Drops families (`box`), regions (`row1`), single constraints (`row1_digit5`) or markings (`cage`, `cage3`).
    pub fn new(puzzle: &Puzzle, dropped: &[impl AsRef<str>]) -> Result<Self, Error> {
        let names: Vec<String> = dropped.iter().map(|name| name.as_ref().into()).collect();
        let (puzzle, dropped) = Dropped::parse(&names, puzzle)?;
        Ok(Self { puzzle, dropped })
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
        Ok(starter::write(language, &self.puzzle, &self.dropped, false)?)
    }
}

impl From<&Puzzle> for Experiment {
    fn from(puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone(), dropped: Dropped::default() }
    }
}

/// Integer variables and linear constraints, each with a name. There is no objective.
///
/// The cube's variables come first, ordered by row, column and digit. Any others only help to state a rule.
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
}

/// A row of a [`Model`]: lower ≤ Σ a·x ≤ upper.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Constraint {
    /// Such as `row3_digit5` or `cage2_sum`.
    pub name: String,
    /// Each variable's place in the model, with its coefficient.
    pub terms: Vec<(usize, i64)>,
    /// The least sum, if there is one.
    pub lower: Option<i64>,
    /// The greatest sum, if there is one.
    pub upper: Option<i64>,
}

impl Model {
    /// It fails only for what [`Formulation::BigM`] can't state.
    pub fn new(of: impl Into<Experiment>, formulation: Formulation, sums: Sums) -> Result<Self, Error> {
        let Experiment { puzzle, dropped } = of.into();
        formulation.check(&puzzle, &dropped)?;
        Ok(Self { labelled: formulation.model_with(&puzzle, &dropped, sums), puzzle, formulation })
    }

    /// In the order by which constraints number them.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = Variable> {
        let labelled = self.labelled.variables().iter().zip(&self.labelled.program().variables);
        labelled.map(|(label, bounds)| Variable {
            name: label.to_string(),
            lower: bounds.lower.into(),
            upper: bounds.upper.into(),
        })
    }

    /// Those of the cells, then of the regions, and then of the markings.
    pub fn constraints(&self) -> impl ExactSizeIterator<Item = Constraint> {
        self.labelled.rows().map(|(label, row)| {
            let [lower, upper] = row.limit.range();
            Constraint { name: label.to_string(), terms: row.terms().collect(), lower, upper }
        })
    }

    /// As a CPLEX LP file.
    pub fn to_lp(&self) -> String {
        written(|out| self.export().write_lp(out))
    }

    /// As a free MPS file.
    pub fn to_mps(&self) -> String {
        written(|out| self.export().write_mps(out))
    }

    pub(crate) fn export(&self) -> Export<'_, VariableLabel, Label> {
        self.formulation.export(&self.puzzle, &self.labelled)
    }
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("writing to memory can't fail");
    String::from_utf8(bytes).expect("only text is written")
}
