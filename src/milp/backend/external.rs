//! Solvers that are programs of their own. Each solve writes an LP file, runs the program and reads its report.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::{Answer, MipSolver, Relaxation};
use crate::milp::export::Export;
use crate::milp::model::Model;
use crate::milp::program::Program;
use crate::milp::work::{Stage, Work};
use crate::work::deadline::{Deadline, Stopped};

const POLL: Duration = Duration::from_micros(500);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum External {
    Cbc,
    Glpk,
    Scip,
}

impl External {
    pub fn program_name(self) -> &'static str {
        if self == Self::Glpk { "glpsol" } else { self.name() }
    }

    pub fn is_installed(self) -> bool {
        let file = format!("{}{}", self.program_name(), std::env::consts::EXE_SUFFIX);
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(&file).is_file())
    }

    /// It is stopped at the deadline. Its own limit is for the case that we are gone by then.
    fn command(self, seed: u32, deadline: Deadline) -> Command {
        let seconds = deadline.remaining().map_or(1_000_000, |left| left.as_secs().min(1_000_000) + 2).to_string();
        let mut command = Command::new(self.program_name());
        let limit = format!("set limits time {seconds}");
        let shift = format!("set randomization randomseedshift {seed}");
        let cbc_seeds = ["randomSeed", &seed.to_string(), "randomCbcSeed", &seed.to_string()].map(String::from);
        match self {
            // To cbc, the seed 0 means the time of day.
            Self::Cbc => command
                .args(["model.lp", "seconds", &seconds])
                .args(cbc_seeds.iter().filter(|_| seed > 0))
                .args(["solve", "solution", "report"]),
            Self::Glpk => command.args(["--lp", "model.lp", "--tmlim", &seconds, "-o", "report"]),
            Self::Scip => command.args(
                ["read model.lp", &limit, &shift, "optimize", "write solution report", "display statistics", "quit"]
                    .iter()
                    .flat_map(|step| ["-c", step]),
            ),
        };
        command
    }

    /// Its log and its report. `None` if time runs out.
    fn execute(self, program: &Program, deadline: Deadline) -> io::Result<Option<[String; 2]>> {
        let folder = tempfile::Builder::new().prefix("bincube-").tempdir()?;
        let path = |name: &str| folder.path().join(name);
        write_lp(program, &path("model.lp"))?;
        let log = File::create(path("log"))?;
        let mut child = self
            .command(program.seed, deadline)
            .current_dir(folder.path())
            .stdin(Stdio::null())
            .stderr(log.try_clone()?)
            .stdout(log)
            .spawn()?;
        while child.try_wait()?.is_none() {
            if deadline.has_passed() {
                return child.kill().and_then(|()| child.wait()).map(|_| None);
            }
            std::thread::sleep(POLL);
        }
        Ok(Some(
            ["log", "report"]
                .map(|name| String::from_utf8_lossy(&fs::read(path(name)).unwrap_or_default()).into_owned()),
        ))
    }

    fn answer(self, variables: usize, log: &str, report: &str) -> Option<Answer> {
        let status =
            report.lines().find(|line| self != Self::Glpk || line.starts_with("Status:"))?.to_ascii_lowercase();
        if status.contains("infeasible")
            || status.contains("integer empty")
            || log.contains("HAS NO PRIMAL FEASIBLE SOLUTION")
        {
            return Some(Answer::Infeasible);
        }
        let words: Vec<&str> = report.split_whitespace().filter(|&word| word != "*").collect();
        let mut values = vec![0.0; variables];
        for pair in words.windows(2) {
            if let Some(id) = pair[0].strip_prefix('x').and_then(|id| id.parse::<usize>().ok()) {
                *values.get_mut(id)? = pair[1].parse().ok()?;
            }
        }
        (status.contains("optimal") && !status.contains("non-optimal")).then_some(Answer::Optimal(values))
    }

    fn work(self, log: &str) -> Work {
        let last_after = |start: &str| {
            let digits = log.rsplit_once(start)?.1.trim_start_matches([' ', ':']);
            digits.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
        };
        let (iterations, nodes) = match self {
            Self::Cbc => (last_after("Total iterations"), last_after("Enumerated nodes")),
            Self::Glpk => (log.lines().rev().find_map(glpk_iterations), last_after("; ")),
            Self::Scip => (scip_iterations(log), last_after("nodes (total)")),
        };
        let nodes = nodes.unwrap_or(0);
        // A count of 0 doesn't show that presolve decided: cbc counts neither its first LP nor its heuristics.
        let stage = match self {
            Self::Cbc if log.contains("processed model has 0 rows") || log.contains("Pre-processing says") => {
                Stage::Presolve
            }
            Self::Cbc if log.contains("Integer solution of") => Stage::Heuristic,
            Self::Cbc => Stage::Root,
            Self::Glpk if log.contains("Solving LP relaxation") => Stage::Root,
            Self::Scip if nodes > 0 && log.contains("[infeasible]") => Stage::Propagation,
            Self::Scip if nodes > 0 => Stage::Heuristic,
            Self::Glpk | Self::Scip => Stage::Presolve,
        };
        Work::counted(iterations.unwrap_or(0), nodes, stage)
    }
}

/// A line of progress starts with the count so far: `+   553: mip = …`.
fn glpk_iterations(line: &str) -> Option<u64> {
    line.split_once(": ")?.0.trim_start_matches([' ', '+', '*', '#']).parse().ok()
}

/// Its statistics have no total, but a table with a line for each kind of LP.
fn scip_iterations(log: &str) -> Option<u64> {
    let table = log.rsplit_once("\nLP  ")?.1.lines().skip(1).take_while(|line| line.starts_with(' '));
    let iterations = |line: &str| {
        let (kind, figures) = line.split_once(':')?;
        let is_counted_above = kind.contains("instable") || kind.contains("at root node");
        figures.split_whitespace().nth(2).filter(|_| !is_counted_above)?.parse::<u64>().ok()
    };
    Some(table.filter_map(iterations).sum())
}

fn write_lp(program: &Program, path: &Path) -> io::Result<()> {
    let mut model = Model::new();
    let mut out = BufWriter::new(File::create(path)?);
    for (id, &variable) in program.variables.iter().enumerate() {
        model.add_variable(format!("x{id}"), variable);
    }
    for (number, row) in program.rows.iter().enumerate() {
        model.add_row(format!("row{number}"), row.clone());
    }
    model.minimise(program.objective.clone());
    Export { model: &model, name: "model", heading: Vec::new(), relax: false }.write_lp(&mut out)?;
    out.flush()
}

impl MipSolver for External {
    fn name(&self) -> &'static str {
        ["cbc", "glpk", "scip"][*self as usize]
    }

    fn run(&self, program: &Program, deadline: Deadline) -> (Answer, Work) {
        let failure = |cause: &dyn std::fmt::Display| {
            Answer::Stopped(Stopped::Failure(format!("{} failed: {cause}", self.program_name())))
        };
        match self.execute(program, deadline) {
            Ok(Some([log, report])) => (
                self.answer(program.variables.len(), &log, &report)
                    .unwrap_or_else(|| failure(&"its report has no answer")),
                self.work(&log),
            ),
            Ok(None) => (Answer::Stopped(Stopped::TimeLimit), Work::default()),
            Err(error) => (failure(&error), Work::default()),
        }
    }

    fn start_lp(&self, _: &Program) -> Result<Box<dyn Relaxation>, Stopped> {
        Err(Stopped::Failure(format!("{} can only search for itself", self.program_name())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_log_gives_its_iterations_and_its_stage() {
        let scip = |dual: u64, nodes: u64| {
            format!(
                "LP                 :       Time      Calls Iterations  Iter/call
  dual LP          :       0.01          1        {dual}     158.00
  strong branching :       0.00          2        {dual}       0.00
    (at root node) :          -          2        {dual}       0.00
B&B Tree           :
  nodes (total)    :          {nodes} (0 internal, 1 leaves)"
            )
            .replacen("LP", "\nLP", 1)
        };
        let glpk = "Solving LP relaxation...\n      0: obj = 0 inf = 5 (47)\n     47: obj = 0 inf = 1 (0)\n";
        for (solver, log, iterations, stage) in [
            (External::Scip, &*scip(158, 1), 316, Stage::Root),
            (External::Scip, &scip(0, 1), 0, Stage::Heuristic),
            (External::Scip, &scip(0, 0), 0, Stage::Presolve),
            (External::Glpk, glpk, 47, Stage::Root),
            (External::Glpk, &format!("{glpk}+   553: mip = 0 >= tree is empty (0; 73)"), 553, Stage::Branching),
            (
                External::Cbc,
                "Integer solution of 0 found by feasibility pump\nTotal iterations: 0",
                0,
                Stage::Heuristic,
            ),
            (External::Cbc, "processed model has 0 rows\nTotal iterations: 0", 0, Stage::Presolve),
        ] {
            let work = solver.work(log);
            assert_eq!((work.simplex_iterations, work.stage), (iterations, stage), "{log}");
        }
    }
}
