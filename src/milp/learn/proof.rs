//! A proof that a program has no solution, for the checker VeriPB.
//!
//! It refers to the program as `Export::write_opb` writes it. Each learned clause follows by unit
//! propagation (`rup`), and each Farkas sum by plain arithmetic (`pol`).

use std::fmt::Write;

use crate::milp::literal::Literal;
use crate::milp::program::Program;
use crate::milp::row::Row;

pub(crate) struct Proof {
    text: String,
    /// The checker numbers the model's inequalities from 1, and then the proof's. An equation is two.
    last_line: u32,
    /// For each row, the line of its lower limit and that of its upper limit.
    lines_of_rows: Vec<[u32; 2]>,
}

impl Proof {
    pub fn new(program: &Program) -> Self {
        let mut last_line = 0;
        let lines = program
            .rows
            .iter()
            .map(|row| row.limit.range().map(|limit| (last_line += u32::from(limit.is_some()), last_line).1));
        let lines_of_rows = lines.collect();
        last_line += program.variables.iter().filter(|variable| variable.fixed().is_some()).count() as u32;
        Self { text: format!("pseudo-Boolean proof version 3.0\nf {last_line};\n"), last_line, lines_of_rows }
    }

    /// Derives an inequality that follows by unit propagation. Returns its number as a row.
    pub fn derive_row(&mut self, row: &Row) -> usize {
        self.text += "rup";
        for (id, coefficient) in row.terms() {
            _ = write!(self.text, " {coefficient} x{}", id + 1);
        }
        let (sign, limit) = row.limit.written();
        let line = self.end_step(&format!(" {sign} {limit}"));
        self.as_row(line)
    }

    /// The same for a sum of rows.
    pub fn derive_sum(&mut self, multipliers: &[(usize, i64)]) -> usize {
        let line = self.add_sum(multipliers);
        self.as_row(line)
    }

    fn as_row(&mut self, line: u32) -> usize {
        self.lines_of_rows.push([line; 2]);
        self.lines_of_rows.len() - 1
    }

    /// Goes on with a program of just these rows.
    pub fn keep_rows(&mut self, rows: &[usize]) {
        self.lines_of_rows = rows.iter().map(|&row| self.lines_of_rows[row]).collect();
    }

    /// Returns its line.
    pub(super) fn add_clause(&mut self, clause: &[Literal]) -> u32 {
        self.text += "rup";
        for literal in clause {
            _ = write!(self.text, " 1 {}x{}", if literal.is_positive() { "" } else { "~" }, literal.variable() + 1);
        }
        self.end_step(" >= 1")
    }

    pub fn add_sum(&mut self, multipliers: &[(usize, i64)]) -> u32 {
        self.text += "pol";
        for (at, &(row, multiplier)) in multipliers.iter().enumerate() {
            let line = self.lines_of_rows[row][usize::from(multiplier < 0)];
            _ = write!(self.text, " {line} {} *{}", multiplier.abs(), if at > 0 { " +" } else { "" });
        }
        self.end_step("")
    }

    fn end_step(&mut self, end: &str) -> u32 {
        _ = writeln!(self.text, "{end};");
        self.last_line += 1;
        self.last_line
    }

    pub fn forget(&mut self, lines: &[u32]) {
        if !lines.is_empty() {
            _ = writeln!(self.text, "del id {};", lines.iter().map(u32::to_string).collect::<Vec<_>>().join(" "));
        }
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub fn conclude(mut self) -> String {
        let contradiction = self.add_clause(&[]);
        self.text + &format!("output NONE;\nconclusion UNSAT : {contradiction};\nend pseudo-Boolean proof;\n")
    }
}
