//! What markings add to the model.

use std::collections::HashSet;

use serde::Serialize;

use crate::engines::ilp::model::Label;
use crate::puzzle::genre::Genre;
use crate::puzzle::marking::{Kind, Marking};
use crate::puzzle::primitive::Primitive;
use crate::puzzle::rule::Rule;
use crate::puzzle::sight::Sight;
use crate::teach::lesson::genre;
use crate::teach::lesson::subject::Subject;
use crate::teach::lesson::text::paragraph;
use crate::text::words::{counted, printable, with_stop};

#[derive(Serialize)]
pub(in crate::teach::lesson) struct MarkingFamily {
    pub name: String,
    pub markings: usize,
    /// Of constraints.
    pub count: usize,
    pub meaning: String,
    pub equation: String,
    #[serde(skip)]
    pub latex: Vec<&'static str>,
    /// One of its rows, written out. A marking that the other rules imply may have none.
    pub example: Option<String>,
}

/// In words, and in LaTeX.
fn equation(primitive: &Primitive, has_helpers: bool, sight: &Sight) -> [&'static str; 2] {
    match primitive {
        Primitive::Allowed(..) => ["Σ over barred d of x(c,d) = 0", r"\sum_{d \text{ barred}} x_{c,d} &= 0"],
        Primitive::Pair(..) => [
            "Σ over d in A of x(a,d) + Σ over e in B of x(b,e) ≤ 1, where no digit of A goes with one of B",
            r"\sum_{d \in A} x_{a,d} + \sum_{e \in B} x_{b,e} &\le 1",
        ],
        Primitive::Distinct(_) => ["Σ over its cells c of x(c,d) ≤ 1", r"\sum_{c} x_{c,d} &\le 1"],
        Primitive::Linear(linear) if linear.is_count => {
            ["a weighted sum of variables x(c,d), against a number", r"\sum_{c,d} w_{c,d} \, x_{c,d} &\gtreqless t"]
        }
        Primitive::Linear(linear) if has_helpers && sight.groups(linear).len() > 1 => [
            "one unit flows through the running totals, from one cell or group of cells to the next",
            r"\sum_{a \text{ into } s} y_a &= \sum_{a \text{ out of } s} y_a",
        ],
        Primitive::Linear(_) if has_helpers => [
            "Σ over allowed sets S of y(S) = 1, with Σ over c of x(c,d) = Σ over S that hold d of y(S)",
            r"\sum_{S} y_S = 1, \quad \sum_{c} x_{c,d} &= \sum_{S \ni d} y_S",
        ],
        Primitive::Linear(_) => {
            ["Σ over c and d of d·x(c,d), against a number", r"\sum_{c,d} w_c \, d \, x_{c,d} &\gtreqless t"]
        }
        Primitive::OneOf(..) => [
            "Σ over cases k of y(k) = 1, with x(c,d) ≤ Σ of y(k) over the cases that allow d in c",
            r"\sum_{k} y_k = 1, \quad x_{c,d} &\le \sum_{k \text{ allows } (c,d)} y_k",
        ],
        Primitive::AnyOf(_) => {
            ["Σ over branches k of y(k) ≥ 1, where y(k) = 1 if branch k holds", r"\sum_{k} y_k &\ge 1"]
        }
        Primitive::Connected(_) => [
            "a flow from one root: inflow(c) − outflow(c) ≥ in(c) − n·root(c), and outflow(c) ≤ n·in(c)",
            r"\sum_{c} \mathit{root}_c \le 1, \quad \sum_{b} f_{c,b} \le n \, \mathit{in}_c, \quad \sum_{b} (f_{b,c} - f_{c,b}) &\ge \mathit{in}_c - n \, \mathit{root}_c",
        ],
        Primitive::Automaton(_) => [
            "one unit flows from cell to cell, through the states of an automaton",
            r"\sum_{a \text{ into } s} y_a &= \sum_{a \text{ out of } s} y_a",
        ],
    }
}

impl Subject<'_> {
    pub fn marking_families(&self) -> Vec<MarkingFamily> {
        let rules = &self.puzzle.rules;
        if self.marked.is_none() {
            return Vec::new();
        }
        let sight = Sight::new(rules);
        let family = |first: &Marking| {
            let members = rules.in_force().filter(|marked| marked.marking.name() == first.name());
            let members: HashSet<&str> = members.map(|marked| &*marked.name).collect();
            let rows: Vec<_> = self
                .whole()
                .rows()
                .filter(|(label, _)| matches!(label, Label::Marked { rule, .. } if members.contains(&**rule)))
                .collect();
            let has_helpers = rows
                .iter()
                .any(|(_, row)| row.terms().any(|(id, _)| self.whole().variables()[id].placement().is_none()));
            let mut equations: Vec<[&str; 2]> = Vec::new();
            for rule in &rules.list {
                if let Rule::Marked(owner, primitive) = rule
                    && members.contains(&*rules.marked[*owner].name)
                    && !equations.contains(&equation(primitive, has_helpers, &sight))
                {
                    equations.push(equation(primitive, has_helpers, &sight));
                }
            }
            let shown = rows.iter().find(|(label, _)| label.to_string().ends_with("_sum")).or(rows.first());
            let is_added = rules.added_markings().any(|marking| marking.name() == first.name());
            let own = |words: fn(&Genre, &str) -> Option<&'static str>| {
                words(rules.genre.as_deref().filter(|_| !is_added)?, first.name())
            };
            let general = || equations.iter().map(|[words, _]| *words).collect::<Vec<_>>().join("; ");
            // An extra cell needs rows only to bar the values past its range.
            (first.kind != Kind::Extra || !rows.is_empty()).then(|| MarkingFamily {
                name: first.name().into(),
                markings: members.len(),
                count: rows.len(),
                meaning: printable(own(genre::meaning).unwrap_or(first.meaning())),
                equation: own(genre::equation).filter(|_| !has_helpers).map_or_else(general, String::from),
                latex: equations.iter().map(|[_, latex]| *latex).collect(),
                example: shown.map(|(label, row)| self.written_out(label, row)),
            })
        };
        self.one_of_each_name().into_iter().filter_map(family).collect()
    }

    pub(super) fn on_markings(&self) -> Option<String> {
        let marked = self.marked.as_ref()?;
        let helpers = marked.variables().len() - marked.cube().count();
        let rows: usize = self.marking_families().iter().map(|family| family.count).sum();
        let variables = match helpers {
            0 => "no variable.".into(),
            _ => {
                counted(helpers as u64, "variable")
                    + ". A new variable, y, only helps to state a rule, so solutions are told apart by x alone."
            }
        };
        let besides =
            if marked.board().extra_cells().len() > 0 { "Besides what each extra cell brings," } else { "Here" };
        let start = match &self.puzzle.rules.genre {
            Some(genre) => format!("The rules of this {} are stated as markings. ", genre.title()),
            None => String::new(),
        };
        Some(format!(
            "{start}A marking needs no new algorithm, only more rows. {besides} the markings add {} and {variables} The whole model has {} and {}.",
            counted(rows as u64, "constraint"),
            counted(marked.variables().len() as u64, "variable"),
            counted(marked.rows().len() as u64, "constraint")
        ))
    }

    pub(super) fn marking_list(&self) -> String {
        let entry = |family: MarkingFamily| {
            let counts = format!(
                "{}, {}",
                counted(family.markings as u64, "marking"),
                counted(family.count as u64, "constraint")
            );
            let details = [Some(family.equation), family.example]
                .into_iter()
                .flatten()
                .map(|text| textwrap::indent(&paragraph(&text), "    "));
            paragraph(&format!("{} ({counts}): {}", family.name, with_stop(&family.meaning)))
                + &details.collect::<String>()
        };
        self.marking_families().into_iter().map(entry).collect()
    }
}
