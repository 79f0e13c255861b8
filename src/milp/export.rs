//! The model as a file for other solvers: CPLEX LP or free MPS.

use std::io::{self, Write};

use crate::sudoku::engines::ilp::formulate::Formulation;
use crate::sudoku::engines::ilp::model::{Model, Sense, VariableId};
use crate::sudoku::puzzle::Puzzle;

/// Stands in, fixed at 0, where a file format allows no empty sum.
const PLACEHOLDER: &str = "nothing";
const TERMS_PER_LINE: usize = 9;

pub(crate) struct Export<'a> {
    pub puzzle: &'a Puzzle,
    pub model: &'a Model,
    pub formulation: Formulation,
    /// Write 0 ≤ x ≤ 1 in place of x ∈ {0, 1}.
    pub relax: bool,
}

impl Export<'_> {
    fn write_heading(&self, out: &mut dyn Write, comment: char) -> io::Result<()> {
        let Self { puzzle, model, formulation, .. } = self;
        let size = puzzle.size();
        // Some readers stop at a byte outside ASCII, even in a comment.
        let variant: String = puzzle.rules.variant_name().escape_default().take(200).collect();
        writeln!(out, "{comment} {size}x{size} Sudoku, variant {variant}")?;
        writeln!(
            out,
            "{comment} The {} model: {} variables, {} constraints.",
            formulation.name(),
            model.variables.len(),
            model.constraints.len()
        )?;
        writeln!(out, "{comment} x_r3_c4_d5 = 1 when row 3, column 4 holds digit 5. The clues:")?;
        for row in puzzle.clues.digits().chunks(size) {
            let spelled: Vec<_> = row.iter().map(|&digit| puzzle.symbols.spell(digit)).collect();
            writeln!(out, "{comment}   {}", spelled.join(" "))?;
        }
        Ok(())
    }

    fn needs_placeholder(&self) -> bool {
        let Model { variables, constraints, .. } = self.model;
        variables.is_empty() || constraints.iter().any(|row| row.terms.is_empty())
    }

    pub fn write_lp(&self, out: &mut dyn Write) -> io::Result<()> {
        let Model { variables, constraints, objective, .. } = self.model;
        self.write_heading(out, '\\')?;
        write!(out, "Minimize\n objective:")?;
        match variables.first() {
            Some(first) if objective.is_empty() => write!(out, " 0 {first}")?,
            _ => write_sum(out, objective.iter().map(|&(id, cost)| format!("{cost} {}", variables[id])))?,
        }
        writeln!(out, "\nSubject To")?;
        for row in constraints {
            write!(out, " {}:", row.label)?;
            write_sum(out, row.terms.iter().map(|&id| variables[id].to_string()))?;
            writeln!(out, " {} {}", row.sense.sign(), row.rhs)?;
        }
        if constraints.is_empty() {
            writeln!(out, " solved: {PLACEHOLDER} = 0")?;
        }

        writeln!(out, "Bounds")?;
        if self.needs_placeholder() {
            writeln!(out, " {PLACEHOLDER} = 0")?;
        }
        for variable in variables {
            match variable.fixed {
                Some(value) => writeln!(out, " {variable} = {}", u8::from(value))?,
                None if self.relax => writeln!(out, " 0 <= {variable} <= 1")?,
                None => {}
            }
        }
        // Some readers reset the bounds of a binary variable, so the fixed ones are listed apart.
        for (section, is_fixed) in [("Binary", false), ("General", true)] {
            let names: Vec<_> = variables
                .iter()
                .filter(|variable| variable.fixed.is_some() == is_fixed)
                .map(ToString::to_string)
                .collect();
            if !self.relax && !names.is_empty() {
                writeln!(out, "{section}")?;
                names.chunks(TERMS_PER_LINE).try_for_each(|line| writeln!(out, " {}", line.join(" ")))?;
            }
        }
        writeln!(out, "End")
    }

    pub fn write_mps(&self, out: &mut dyn Write) -> io::Result<()> {
        let Model { variables, constraints, objective, .. } = self.model;
        self.write_heading(out, '*')?;
        writeln!(out, "NAME sudoku FREE\nROWS\n N objective")?;
        let mut rows_of: Vec<Vec<usize>> = vec![Vec::new(); variables.len()];
        for (index, row) in constraints.iter().enumerate() {
            let kind = match row.sense {
                Sense::Equal => 'E',
                Sense::AtMost => 'L',
                Sense::AtLeast => 'G',
            };
            writeln!(out, " {kind} {}", row.label)?;
            row.terms.iter().for_each(|&id| rows_of[id].push(index));
        }

        writeln!(out, "COLUMNS")?;
        if !self.relax {
            writeln!(out, " MARKER 'MARKER' 'INTORG'")?;
        }
        let costs: std::collections::HashMap<VariableId, i64> = objective.iter().copied().collect();
        for (id, variable) in variables.iter().enumerate() {
            if costs.contains_key(&id) || rows_of[id].is_empty() {
                writeln!(out, " {variable} objective {}", costs.get(&id).unwrap_or(&0))?;
            }
            rows_of[id].iter().try_for_each(|&row| writeln!(out, " {variable} {} 1", constraints[row].label))?;
        }
        if variables.is_empty() {
            writeln!(out, " {PLACEHOLDER} objective 0")?;
        }
        if !self.relax {
            writeln!(out, " MARKER 'MARKER' 'INTEND'")?;
        }

        writeln!(out, "RHS")?;
        constraints.iter().try_for_each(|row| writeln!(out, " RHS {} {}", row.label, row.rhs))?;
        writeln!(out, "BOUNDS")?;
        if variables.is_empty() {
            writeln!(out, " FX BOUND {PLACEHOLDER} 0")?;
        }
        for variable in variables {
            match variable.fixed {
                Some(value) => writeln!(out, " FX BOUND {variable} {}", u8::from(value))?,
                None => writeln!(out, " UP BOUND {variable} 1")?,
            }
        }
        writeln!(out, "ENDATA")
    }
}

fn write_sum(out: &mut dyn Write, terms: impl ExactSizeIterator<Item = String>) -> io::Result<()> {
    if terms.len() == 0 {
        return write!(out, " 0 {PLACEHOLDER}");
    }
    for (index, term) in terms.enumerate() {
        let joint = match index {
            0 => " ",
            _ if index % TERMS_PER_LINE == 0 => "\n   + ",
            _ => " + ",
        };
        write!(out, "{joint}{term}")?;
    }
    Ok(())
}
