//! A model as a file for other solvers: CPLEX LP, free MPS or OPB.

use std::fmt::Display;
use std::io::{self, Write};

use super::model::Model;
use super::program::{Program, Variable};
use super::row::{Limit, Row, VariableId};

/// Stands in, fixed at 0, where a file format allows no empty sum.
const PLACEHOLDER: &str = "nothing";
const TERMS_PER_LINE: usize = 9;

pub(crate) struct Export<'a, V, R> {
    pub model: &'a Model<V, R>,
    /// One word.
    pub name: &'a str,
    /// Lines of comment.
    pub heading: Vec<String>,
    /// Let the variables be anywhere between their bounds.
    pub relax: bool,
}

impl<V: Display, R: Display> Export<'_, V, R> {
    fn write_heading(&self, out: &mut dyn Write, comment: char) -> io::Result<()> {
        // Some readers stop at a byte outside ASCII, even in a comment.
        let plain = |c: char| if matches!(c, ' '..='~') { c.to_string() } else { c.escape_default().to_string() };
        for line in &self.heading {
            writeln!(out, "{comment} {}", line.chars().map(plain).collect::<String>())?;
        }
        Ok(())
    }

    fn variables(&self) -> impl Iterator<Item = (&V, Variable)> {
        self.model.variables().iter().zip(self.model.program().variables.iter().copied())
    }

    pub fn write_lp(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_lp_under("Minimize", 1, out)
    }

    /// The same program, as one that maximises the negative of its objective.
    pub fn write_lp_maximising(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_lp_under("Maximize", -1, out)
    }

    fn write_lp_under(&self, sense: &str, sign: i64, out: &mut dyn Write) -> io::Result<()> {
        let names = self.model.variables();
        let Program { rows, objective, .. } = self.model.program();
        self.write_heading(out, '\\')?;
        write!(out, "{sense}\n objective:")?;
        match names.first() {
            Some(first) if objective.is_empty() => write!(out, " 0 {first}")?,
            _ => write_sum(
                out,
                objective.iter().map(|&(id, cost)| (sign * cost, format!("{} {}", cost.abs(), names[id]))),
            )?,
        }
        writeln!(out, "\nSubject To")?;
        for (label, row) in self.model.rows() {
            write!(out, " {label}:")?;
            write_sum(out, row.terms().map(|(id, coefficient)| (coefficient, multiple(coefficient, &names[id]))))?;
            let (sign, rhs) = row.limit.written();
            writeln!(out, " {sign} {rhs}")?;
        }
        if rows.is_empty() {
            writeln!(out, " solved: {PLACEHOLDER} = 0")?;
        }
        writeln!(out, "Bounds")?;
        if names.is_empty() || rows.iter().any(Row::is_empty) {
            writeln!(out, " {PLACEHOLDER} = 0")?;
        }
        self.write_lp_domains(out)?;
        writeln!(out, "End")
    }

    fn write_lp_domains(&self, out: &mut dyn Write) -> io::Result<()> {
        // Some readers reset the bounds of a binary variable, so a fixed one is listed as general.
        let is_free_binary = |variable: Variable| (variable.lower, variable.upper) == (0, 1);
        for (name, variable) in self.variables() {
            if let Some(value) = variable.fixed() {
                writeln!(out, " {name} = {value}")?;
            } else if self.relax || !is_free_binary(variable) {
                writeln!(out, " {} <= {name} <= {}", variable.lower, variable.upper)?;
            }
        }
        for (section, wants_binary) in [("Binary", true), ("General", false)] {
            let members = self.variables().filter(|&(_, variable)| is_free_binary(variable) == wants_binary);
            let names: Vec<_> = members.map(|(name, _)| name.to_string()).collect();
            if !self.relax && !names.is_empty() {
                writeln!(out, "{section}")?;
                for line in names.chunks(TERMS_PER_LINE) {
                    writeln!(out, " {}", line.join(" "))?;
                }
            }
        }
        Ok(())
    }

    /// For a binary model. Its variables become x1, x2, …, since most readers take no other names.
    /// The fixed ones get a constraint each, after the rows.
    pub fn write_opb(&self, out: &mut dyn Write) -> io::Result<()> {
        let Program { variables, rows, objective, .. } = self.model.program();
        let fixed = || variables.iter().enumerate().filter_map(|(id, variable)| Some((id, variable.fixed()?)));
        let sum = |terms: &mut dyn Iterator<Item = (VariableId, i64)>, sign: i64| {
            let text: String =
                terms.map(|(id, coefficient)| format!("{:+} x{} ", sign * coefficient, id + 1)).collect();
            if text.is_empty() { "+0 x1 ".into() } else { text }
        };
        writeln!(out, "* #variable= {} #constraint= {}", variables.len().max(1), rows.len() + fixed().count())?;
        self.write_heading(out, '*')?;
        for (name, number) in self.model.variables().iter().zip(1..) {
            writeln!(out, "* x{number} is {name}")?;
        }
        if !objective.is_empty() {
            writeln!(out, "min: {};", sum(&mut objective.iter().copied(), 1))?;
        }
        for (label, row) in self.model.rows() {
            let (sign, relation, rhs) = match row.limit {
                Limit::Exactly(rhs) => (1, "=", rhs),
                Limit::AtLeast(rhs) => (1, ">=", rhs),
                Limit::AtMost(rhs) => (-1, ">=", -rhs),
            };
            writeln!(out, "* {label}\n{}{relation} {rhs} ;", sum(&mut row.terms(), sign))?;
        }
        for (id, value) in fixed() {
            writeln!(out, "{} x{} >= {value} ;", if value == 1 { "+1" } else { "-1" }, id + 1)?;
        }
        Ok(())
    }

    pub fn write_mps(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_heading(out, '*')?;
        writeln!(out, "NAME {} FREE\nROWS\n N objective", self.name)?;
        for (label, row) in self.model.rows() {
            let kind = match row.limit {
                Limit::Exactly(_) => 'E',
                Limit::AtMost(_) => 'L',
                Limit::AtLeast(_) => 'G',
            };
            writeln!(out, " {kind} {label}")?;
        }
        writeln!(out, "COLUMNS")?;
        if !self.relax {
            writeln!(out, " MARKER 'MARKER' 'INTORG'")?;
        }
        self.write_mps_columns(out)?;
        if !self.relax {
            writeln!(out, " MARKER 'MARKER' 'INTEND'")?;
        }
        writeln!(out, "RHS")?;
        for (label, row) in self.model.rows() {
            writeln!(out, " RHS {label} {}", row.limit.written().1)?;
        }
        writeln!(out, "BOUNDS")?;
        if self.model.variables().is_empty() {
            writeln!(out, " FX BOUND {PLACEHOLDER} 0")?;
        }
        for (name, Variable { lower, upper, .. }) in self.variables() {
            match lower {
                _ if lower == upper => writeln!(out, " FX BOUND {name} {lower}")?,
                0 => writeln!(out, " UP BOUND {name} {upper}")?,
                _ => writeln!(out, " LO BOUND {name} {lower}\n UP BOUND {name} {upper}")?,
            }
        }
        writeln!(out, "ENDATA")
    }

    fn write_mps_columns(&self, out: &mut dyn Write) -> io::Result<()> {
        let names = self.model.variables();
        let mut columns: Vec<Vec<(&R, i64)>> = vec![Vec::new(); names.len()];
        for (label, row) in self.model.rows() {
            for (id, coefficient) in row.terms() {
                columns[id].push((label, coefficient));
            }
        }
        let mut costs = vec![0; names.len()];
        for &(id, cost) in &self.model.program().objective {
            costs[id] += cost;
        }
        for ((name, column), cost) in names.iter().zip(columns).zip(costs) {
            if cost != 0 || column.is_empty() {
                writeln!(out, " {name} objective {cost}")?;
            }
            for (label, coefficient) in &column {
                writeln!(out, " {name} {label} {coefficient}")?;
            }
        }
        if names.is_empty() {
            writeln!(out, " {PLACEHOLDER} objective 0")?;
        }
        Ok(())
    }
}

/// A term without its sign: `x`, or `3 x`.
fn multiple(coefficient: i64, name: &impl Display) -> String {
    if coefficient.abs() == 1 { name.to_string() } else { format!("{} {name}", coefficient.abs()) }
}

/// Each term comes as its coefficient, and its text without the sign.
fn write_sum(out: &mut dyn Write, terms: impl ExactSizeIterator<Item = (i64, String)>) -> io::Result<()> {
    if terms.len() == 0 {
        return write!(out, " 0 {PLACEHOLDER}");
    }
    for (index, (coefficient, term)) in terms.enumerate() {
        let indent = if index > 0 && index % TERMS_PER_LINE == 0 { "\n  " } else { "" };
        let sign = match (coefficient, index) {
            (..0, _) => " -",
            (_, 0) => "",
            _ => " +",
        };
        write!(out, "{indent}{sign} {term}")?;
    }
    Ok(())
}
