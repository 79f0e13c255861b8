//! Items as our rule text: the blocks, the givens, and the definitions that other types make.

use std::collections::HashSet;

use super::coded::bits_set;
use super::item::{Item, number};
use super::layout::Layout;
use super::phrases::{Lines, Written, all, any, joined, list, never};
use crate::puzzle::grid::Cell;
use crate::puzzle::marking::Marking;
use crate::text::fault::{Fault, fault};

/// Of our text, with each `Replicate` and each definition written out.
const MOST_CHARACTERS: usize = 4_000_000;
const MOST_DEFINITIONS: usize = 1000;
const LONGEST_LINE: usize = 1000;
/// What an item costs even if it says nothing.
const LEAST_COST: usize = 20;

struct Definition {
    name: String,
    /// What it would be called if it were the first.
    stem: String,
    /// All that follows the name.
    text: String,
}

/// Where an item stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    pub is_in_block: bool,
    pub is_in_or: bool,
    /// Within a `Replicate`: its origin, and the steps down and across by which each cell moves.
    pub shift: Option<(Cell, [isize; 2])>,
}

pub(super) struct Writer<'a> {
    pub layout: &'a Layout,
    /// Those of the top level.
    pub items: &'a [Item],
    pub scope: Scope,
    /// The neighbours that have a dot between them, the lower cell first.
    pub dotted: HashSet<[Cell; 2]>,
    definitions: Vec<Definition>,
    characters: usize,
}

impl<'a> Writer<'a> {
    pub fn markings(layout: &'a Layout, items: &'a [Item]) -> Result<Vec<Marking>, Fault> {
        let scope = Scope::default();
        let mut writer = Self { layout, items, scope, dotted: HashSet::new(), definitions: Vec::new(), characters: 0 };
        let [lowest, highest] = [*layout.values().start(), *layout.values().end()];
        let board = layout.board.with_extras(layout.extra_cells().map(|cell| (cell, lowest)).collect())?;
        let declared = layout.extra_cells().map(|cell| format!("cell {cell} in {lowest}..{highest}").parse());
        let mut markings = declared.collect::<Result<Vec<Marking>, _>>()?;
        // These speak of the dots, and so come after them.
        let (late, early): (Vec<_>, Vec<_>) =
            items.iter().partition(|item| ["StrictKropki", "AntiConsecutive"].contains(&&*item.kind));
        let mut written = Vec::new();
        for item in early.into_iter().chain(late) {
            written.push((item, writer.lines(item)?));
        }
        let mut known = Vec::new();
        for Definition { name, text, .. } in &writer.definitions {
            let definition = Marking::read(&format!("define {name}{text}"), &known);
            known.push(definition.map_err(|cause| cause.after(format!("ISS's rule {name}: ")))?);
        }
        for (item, lines) in written {
            for line in lines {
                let marking = Marking::read(&line, &known).and_then(|read| read.check_fit(&board).map(|()| read));
                markings.push(marking.map_err(|cause| item.blame(cause))?);
            }
        }
        Ok(markings)
    }

    fn lines(&mut self, item: &Item) -> Written {
        let blame = |cause| item.blame(cause);
        self.spend(LEAST_COST + item.arguments.iter().map(|argument| argument.len() + 1).sum::<usize>())
            .map_err(blame)?;
        let outer = self.scope;
        let inner = Scope { is_in_block: true, ..outer };
        let lines = match &*item.kind {
            "And" | "Or" if item.takes_at_most(0).is_err() => return Err(blame("it takes no argument".into())),
            "And" => self.children(item, inner)?.concat(),
            "Or" => any(self.children(item, Scope { is_in_or: true, ..inner })?),
            "Replicate" => {
                let mut lines = Vec::new();
                for shift in self.shifts(item).map_err(blame)? {
                    lines.extend(self.children(item, Scope { shift: Some(shift), ..inner })?.concat());
                }
                lines
            }
            _ => {
                let lines = self.rule(item).map_err(blame)?;
                self.spend(lines.iter().map(String::len).sum()).map_err(blame)?;
                lines
            }
        };
        self.scope = outer;
        Ok(lines)
    }

    fn children(&mut self, block: &Item, scope: Scope) -> Result<Vec<Lines>, Fault> {
        self.scope = scope;
        self.spend(LEAST_COST + block.children.len()).map_err(|cause| block.blame(cause))?;
        block.children.iter().filter(|child| !child.carries_nothing()).map(|child| self.lines(child)).collect()
    }

    fn shifts(&self, item: &Item) -> Result<Vec<(Cell, [isize; 2])>, Fault> {
        item.takes_at_most(2)?;
        let origin = self.layout.cell(Some(item.argument(1)).filter(|id| !id.is_empty()).unwrap_or("R1C1"))?;
        let (outer_origin, outer) = self.scope.shift.unwrap_or((origin, [0, 0]));
        let shift = |places: usize| {
            let steps =
                self.layout.steps(origin, places).filter(|_| self.layout.are_in_one_group(origin, outer_origin));
            let [down, across] = steps.ok_or("a target lies outside the grid or group of the origin")?;
            Ok((origin, [outer[0] + down, outer[1] + across]))
        };
        bits_set(item.argument(0))?.into_iter().map(shift).collect()
    }

    pub fn givens(&self, item: &Item) -> Written {
        Ok(item.arguments.iter().map(|given| self.given(given)).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// `R1C1_1_3`
    fn given(&self, text: &str) -> Written {
        let mut parts = text.split('_');
        let Some(id) = parts.next().filter(|_| !text.is_empty()) else { return Ok(Vec::new()) };
        let cell = self.cell(id)?;
        let values = parts.map(|value| self.value(value)).collect::<Result<Vec<_>, _>>()?;
        let are_those = |test: fn(&i64) -> bool| self.layout.values().filter(test).eq(values.iter().copied());
        Ok(vec![match values[..] {
            [] => return Ok(never()),
            [value] => format!("{cell} = {value}"),
            _ if are_those(|value| value % 2 == 1) => format!("odd {cell}"),
            _ if are_those(|value| value % 2 == 0) => format!("even {cell}"),
            _ => format!("{cell} in {}", joined(&values, ",")),
        }])
    }

    pub fn value(&self, text: &str) -> Result<i64, Fault> {
        let value = number(text)?;
        self.layout.board.check_value(Cell::new(0, 0), value).map(|()| value)
    }

    /// Where a `Replicate` has moved it.
    pub fn cell(&self, id: &str) -> Result<Cell, Fault> {
        let cell = self.layout.cell(id)?;
        let Some((origin, steps)) = self.scope.shift else { return Ok(cell) };
        let moved = self.layout.moved(cell, steps).filter(|_| self.layout.are_in_one_group(cell, origin));
        moved.ok_or_else(|| fault!("Replicate moves {id} out of the grid or group of its origin"))
    }

    /// At least one.
    pub fn cells(&self, ids: &[String]) -> Result<Vec<Cell>, Fault> {
        if !(1..=LONGEST_LINE).contains(&ids.len()) {
            return Err(fault!("it takes from 1 to {LONGEST_LINE} cells"));
        }
        ids.iter().map(|id| self.cell(id)).collect()
    }

    pub fn has(&self, kind: &str) -> bool {
        self.items.iter().any(|item| item.kind == kind)
    }

    pub fn needs(&self, holds: bool, what: &str) -> Result<(), Fault> {
        if holds { Ok(()) } else { Err(fault!("it needs {what}")) }
    }

    pub fn spend(&mut self, characters: usize) -> Result<(), Fault> {
        self.characters += characters;
        if self.characters > MOST_CHARACTERS {
            return Err(fault!("written out, the rules are past the limit of {MOST_CHARACTERS} characters"));
        }
        Ok(())
    }

    /// Applies a rule with a name and a sentence, which it defines the first time. `head` is like `zigzag(a, b)`.
    pub fn apply(&mut self, head: &str, sentence: &str, body: Lines, cells: &[Cell]) -> Written {
        if body.is_empty() || body == never() {
            return Ok(body);
        }
        let (stem, parameters) = head.split_once('(').expect("a head has parameters");
        let text = format!("({parameters} \"{sentence}\": {}", all(&body));
        self.spend(text.len())?;
        if !self.definitions.iter().any(|known| known.stem == stem && known.text == text) {
            self.needs(self.definitions.len() < MOST_DEFINITIONS, "a definition, and those are past their limit")?;
            let number = 1 + self.definitions.iter().filter(|known| known.stem == stem).count();
            let name = if number == 1 { stem.into() } else { format!("{stem}-no{number}") };
            self.definitions.push(Definition { name, stem: stem.into(), text: text.clone() });
        }
        let uses = self.definitions.iter().filter(|known| known.stem == stem && known.text == text);
        Ok(uses.map(|known| format!("{} {}", known.name, list(cells))).collect())
    }

    /// The same for a rule that depends on the number of cells. `body` gets a parameter for each.
    pub fn apply_fitted(
        &mut self,
        name: &str,
        sentence: &str,
        cells: &[Cell],
        body: impl FnOnce(&[String]) -> Lines,
    ) -> Written {
        let parameters: Vec<String> = (1..=cells.len()).map(|place| format!("p{place}")).collect();
        self.apply(&format!("{name}({})", parameters.join(", ")), sentence, body(&parameters), cells)
    }
}
