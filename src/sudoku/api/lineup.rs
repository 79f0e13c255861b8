//! Who takes part in a comparison.

use std::sync::Arc;

use crate::engines::compare::Contender;
use crate::engines::ilp::{Backend, Formulation, Method, Strategy, Sums};
use crate::milp::backend::{External, SharedSolver};
use crate::milp::branch::Refinement;
use crate::text::fault::{Fault, fault};

const MOST_RUNS: u32 = 1000;

/// A backend that is linked in, or a program that must be installed. [`Lineup`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum AnyBackend {
    /// HiGHS, which needs the `highs` feature.
    #[cfg_attr(feature = "highs", default)]
    #[cfg_attr(feature = "cli", value(help = None))]
    Highs,
    /// microlp.
    #[cfg_attr(not(feature = "highs"), default)]
    #[cfg_attr(feature = "cli", value(help = None))]
    Microlp,
    /// The program `cbc`.
    #[cfg_attr(feature = "cli", value(help = None))]
    Cbc,
    /// The program `glpsol`.
    #[serde(alias = "glpsol")]
    #[cfg_attr(feature = "cli", value(alias = "glpsol"))]
    #[cfg_attr(feature = "cli", value(help = None))]
    Glpk,
    /// The program `scip`.
    #[cfg_attr(feature = "cli", value(help = None))]
    Scip,
}

impl AnyBackend {
    fn program(self) -> Option<External> {
        match self {
            Self::Highs | Self::Microlp => None,
            Self::Cbc => Some(External::Cbc),
            Self::Glpk => Some(External::Glpk),
            Self::Scip => Some(External::Scip),
        }
    }

    pub(crate) fn linked(self) -> Result<Backend, Fault> {
        match self {
            #[cfg(feature = "highs")]
            Self::Highs => Ok(Backend::Highs),
            Self::Microlp => Ok(Backend::Microlp),
            _ => {
                Err("this bincube was built without HiGHS; use the backend microlp, or build with the `highs` feature"
                    .into())
            }
        }
    }
}

/// The exact cover, and the ILP engine with each combination of these settings, as `bincube compare` runs them.
///
/// ```
/// use bincube::sudoku::{AnyBackend, Lineup, Solver, Strategy};
///
/// let mut lineup = Lineup::default();
/// lineup.backends = vec![AnyBackend::Microlp];
/// lineup.strategies.push(Strategy::Learn);
/// let mut timings = Vec::new();
/// Solver::new().compare_lineup(&lineup, ["1.....2..3.....4".parse()], |round| {
///     timings.extend(round.unwrap());
///     std::ops::ControlFlow::Continue(())
/// })?;
/// assert_eq!(timings[2].contender, "ilp/microlp/reduced/learn");
/// # Ok::<(), bincube::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lineup {
    /// A program that is not installed is left out.
    pub backends: Vec<AnyBackend>,
    /// The models to give each backend.
    pub formulations: Vec<Formulation>,
    /// The ways to write a sum of digits.
    pub sums: Vec<Sums>,
    /// A program always searches by itself.
    pub strategies: Vec<Strategy>,
    /// Whether our own branch and bound also runs, with its speed-ups added one at a time.
    pub steps: bool,
    /// Names and values for HiGHS's own search, such as `presolve` and `off`. They win over bincube's settings.
    pub options: Vec<(String, String)>,
    /// The runs of each contender on each puzzle, from 1 to 1,000. Each after the first has its variables shuffled,
    /// and another seed.
    pub repeat: u32,
}

/// The default backend's own search of the reduced model.
impl Default for Lineup {
    fn default() -> Self {
        Self {
            backends: vec![AnyBackend::default()],
            formulations: vec![Formulation::Reduced],
            sums: vec![Sums::Auto],
            strategies: vec![Strategy::Mip],
            steps: false,
            options: Vec::new(),
            repeat: 1,
        }
    }
}

impl Lineup {
    /// A sentence for each program that is left out, and for each setting that some contender can't obey.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let mut ours: Vec<_> = self.searches().iter().map(|(strategy, _)| strategy.name()).collect();
        ours.retain(|&name| name != Strategy::Mip.name());
        ours.sort_unstable();
        ours.dedup();
        for program in self.backends.iter().filter_map(|backend| backend.program()) {
            let name = program.program_name();
            if !program.is_installed() {
                notes.push(format!("{name} is not installed, so it is left out"));
            } else if !ours.is_empty() {
                notes
                    .push(format!("{name} can only search by itself, so it runs as mip, not as {}", ours.join(" or ")));
            }
        }
        if !self.options.is_empty() {
            let contenders = self.contenders().unwrap_or_default();
            let is_deaf =
                |contender: &&Contender| matches!(contender, Contender::Ilp(_)) && contender.options().is_none();
            let deaf: Vec<_> = contenders.iter().filter(is_deaf).map(Contender::name).collect();
            if !deaf.is_empty() {
                notes.push(format!(
                    "the options are for HiGHS's own search, so they have no effect on {}",
                    deaf.join(", ")
                ));
            }
        }
        if self.repeat > 1 && self.options.iter().any(|(name, _)| name == "random_seed") {
            notes.push("random_seed holds in every run, so for HiGHS only the order of the model changes".into());
        }
        notes
    }

    /// The default backend, with the options.
    pub(crate) fn optioned_backend(&self) -> Result<SharedSolver, Fault> {
        let usual = Backend::default().solver();
        if self.options.is_empty() { Ok(usual) } else { usual.with_options(&self.options) }
    }

    fn searches(&self) -> Vec<(Strategy, Option<Refinement>)> {
        let mut searches: Vec<_> = self.strategies.iter().map(|&strategy| (strategy, None)).collect();
        if self.steps {
            searches.extend(Refinement::ALL.map(|step| (Strategy::Branch, Some(step))));
        }
        searches
    }

    pub(crate) fn contenders(&self) -> Result<Vec<Contender>, Fault> {
        if !(1..=MOST_RUNS).contains(&self.repeat) {
            return Err(fault!("repeat must be from 1 to {MOST_RUNS}"));
        }
        let optioned = self.optioned_backend()?;
        let searches = self.searches();
        let mut contenders = vec![Contender::Dlx];
        let mut absent = 0;
        for backend in &self.backends {
            match backend.program() {
                None if backend.linked()? == Backend::default() => {
                    self.enter(optioned.clone(), &searches, &mut contenders)
                }
                None => self.enter(backend.linked()?.solver(), &searches, &mut contenders),
                Some(program) if program.is_installed() => {
                    self.enter(Arc::new(program), &[(Strategy::Mip, None)], &mut contenders)
                }
                Some(_) => absent += 1,
            }
        }
        if absent > 0 && absent == self.backends.len() {
            return Err("none of these backends is installed".into());
        }
        Ok(contenders)
    }

    fn enter(
        &self,
        backend: SharedSolver,
        searches: &[(Strategy, Option<Refinement>)],
        contenders: &mut Vec<Contender>,
    ) {
        for &formulation in &self.formulations {
            for &sums in &self.sums {
                for &(strategy, refinement) in searches {
                    let method = Method {
                        backend: backend.clone(),
                        formulation,
                        sums,
                        strategy,
                        refinement,
                        ..Method::default()
                    };
                    let contender = Contender::Ilp(method);
                    if contenders.iter().all(|known| known.name() != contender.name()) {
                        contenders.push(contender);
                    }
                }
            }
        }
    }
}
