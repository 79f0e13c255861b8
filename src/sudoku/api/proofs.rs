//! Proofs of a verdict, which can be checked without trusting a solver.

use crate::Error;
use crate::engines::certificate::{self, Certificate, Unreadable};
use crate::engines::ilp::{Method, Strategy, proof};
use crate::engines::optimum::Optimum;
use crate::engines::{Engine, Solver};
use crate::puzzle::{Puzzle, Verdict};
use crate::text::fault::{Fault, fault};
use crate::work::deadline::{Deadline, Stopped};

/// The two files that VeriPB checks. [`Solver::proof`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The model, which forbids the solution if there is one.
    pub opb: String,
    /// The steps that show it to be infeasible.
    pub pbp: String,
}

/// What came of checking a certificate. [`Solver::certificate`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Audit {
    /// It proves its verdict.
    #[non_exhaustive]
    Holds {
        /// `unique`, `multiple`, `unsolvable` or `optimal`.
        verdict: String,
        /// For `optimal`, the objective's best value.
        value: Option<i64>,
        /// The dead ends that were checked in exact arithmetic.
        leaves: usize,
    },
    /// It proves nothing, for this reason.
    Rejected(Fault),
}

impl Solver {
    /// Proves `unique` or `unsolvable` under any rules, as `explain --proof` does. A puzzle with several solutions is
    /// [`Error::Invalid`]. It uses this solver's backend, sums and limits.
    ///
    /// ```
    /// let proof = bincube::sudoku::Solver::new().proof(&"1... ..2. .3.. ...4".parse()?)?;
    /// assert!(proof.opb.contains("no solution but 1243342143122134") && proof.pbp.contains("conclusion UNSAT"));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn proof(&self, puzzle: &Puzzle) -> Result<Proof, Error> {
        let deadline = self.deadline();
        let verdict = self.verdict_to_prove(puzzle, deadline)?;
        let solution = match &verdict {
            Verdict::Unique(grid) => Some(grid),
            Verdict::Unsolvable => None,
            _ => return Err(fault!("the puzzle has several solutions").into()),
        };
        let proven = proof::prove(puzzle, solution, self.method.sums, &self.method.backend, deadline);
        let proof = deadline.unless_cancelled(proven)?.map_err(undecided)?;
        Ok(Proof { opb: String::from_utf8_lossy(&proof.model).into(), pbp: proof.steps })
    }

    /// Proves any verdict of a puzzle that has only regions, in the JSON of `explain --certificate`.
    ///
    /// ```
    /// use bincube::sudoku::{Audit, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
    /// let certificate = Solver::new().certificate(&puzzle)?;
    /// assert!(matches!(puzzle.check_certificate(&certificate)?, Audit::Holds { .. }));
    /// assert!(matches!(puzzle.with_digits([0; 16])?.check_certificate(&certificate)?, Audit::Rejected(_)));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn certificate(&self, puzzle: &Puzzle) -> Result<String, Error> {
        puzzle.rules.only_regions().map_err(|cause| fault!("{cause}"))?;
        let deadline = self.deadline();
        let verdict = self.verdict_to_prove(puzzle, deadline)?;
        let proven = certificate::prove(puzzle, &verdict, &self.method.backend, deadline);
        checked(puzzle, deadline.unless_cancelled(proven)?)
    }

    /// Proves what [`optimise`](Self::optimise) found, in the JSON of `optimise --certificate`. The puzzle must have
    /// only regions.
    ///
    /// ```
    /// use bincube::sudoku::{Audit, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "................\nmaximise r1c1 + r2c2".parse()?;
    /// let solver = Solver::new();
    /// let certificate = solver.certify_optimum(&solver.optimise(&puzzle)?)?;
    /// assert!(matches!(puzzle.check_certificate(&certificate)?, Audit::Holds { value: Some(7), .. }));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn certify_optimum(&self, optimum: &Optimum) -> Result<String, Error> {
        self.certify_optimum_within(optimum, self.deadline())
    }

    pub(crate) fn certify_optimum_within(&self, optimum: &Optimum, deadline: Deadline) -> Result<String, Error> {
        let puzzle = optimum.puzzle();
        puzzle.rules.only_regions().map_err(|cause| fault!("{cause}"))?;
        if !optimum.is_decided() {
            return Err(undecided(optimum.reason().unwrap_or_default()));
        }
        let proven = match optimum.best() {
            Some(best) => certificate::prove_optimal(puzzle, best, &self.method.backend, deadline),
            None => certificate::prove(puzzle, &Verdict::Unsolvable, &self.method.backend, deadline),
        };
        checked(puzzle, deadline.unless_cancelled(proven)?)
    }

    /// One engine is enough, since the proof is the check.
    fn verdict_to_prove(&self, puzzle: &Puzzle, deadline: Deadline) -> Result<Verdict, Error> {
        let method = Method { backend: self.method.backend.clone(), strategy: Strategy::Learn, ..Method::default() };
        let solver = Self { engine: Engine::Ilp, method, ..self.clone() };
        let report = deadline.unless_cancelled(solver.solve(puzzle))?;
        match report.verdict() {
            Ok(Verdict::Undecided { reason, .. }) => Err(undecided(reason)),
            Ok(verdict) => Ok(verdict.clone()),
            Err(disagreement) => Err(disagreement.clone().into()),
        }
    }
}

impl Puzzle {
    /// Checks a certificate without any solver. Text that is no certificate at all is an error.
    pub fn check_certificate(&self, json: &str) -> Result<Audit, Error> {
        self.rules.only_regions().map_err(|cause| fault!("{cause}"))?;
        let certificate = match Certificate::from_json(json) {
            Ok(certificate) => certificate,
            Err(Unreadable::Damaged(fault)) => return Ok(Audit::Rejected(fault)),
            Err(Unreadable::Foreign(fault)) => return Err(fault.into()),
        };
        Ok(match certificate::check(self, &certificate) {
            Ok(()) => {
                Audit::Holds { leaves: certificate.leaves(), value: certificate.value, verdict: certificate.verdict }
            }
            Err(fault) => Audit::Rejected(fault),
        })
    }
}

/// No certificate is handed out that the checker would reject.
fn checked(puzzle: &Puzzle, proven: Result<Certificate, Stopped>) -> Result<String, Error> {
    let certificate = proven.map_err(undecided)?;
    certificate::check(puzzle, &certificate).map_err(undecided)?;
    Ok(certificate.to_json())
}

fn undecided(reason: impl ToString) -> Error {
    Error::Undecided { reason: reason.to_string() }
}
