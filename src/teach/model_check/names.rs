//! Finds the cube, or one integer for each cell, among a student's own names.

use std::collections::{BTreeMap, HashSet};

use crate::formats::scan::index_order::IndexOrder;
use crate::milp::VariableId;
use crate::milp::file::FileModel;
use crate::puzzle::board::Board;
use crate::puzzle::grid::{Cell, Digit};
use crate::puzzle::rule::Rules;
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;

/// Variables whose names differ only in their numbers: `x[1,2,3]`, `x_r1_c2_d3`, `x(1_2_3)` or `x123`.
pub(super) struct Family {
    /// Each with its two or three indices.
    members: Vec<(VariableId, Vec<usize>)>,
    /// The letter before each index.
    letters: Vec<Option<char>>,
}

/// One way to read a family's indices.
pub(super) struct Reading {
    /// Each variable's cell, and its digit if they are the cube.
    pub places: Vec<(VariableId, Cell, Option<Digit>)>,
    /// `None` for our own names, which need no comment.
    pub in_words: Option<String>,
    /// Nothing but the clues says that the column comes before the row.
    pub seems_transposed: bool,
}

/// The text around a name's numbers, and the numbers.
fn parts(name: &str, splits_digits: bool) -> (Vec<&str>, Vec<usize>) {
    let mut around = Vec::new();
    let mut numbers = Vec::new();
    let mut rest = name;
    while let Some(start) = rest.find(|sign: char| sign.is_ascii_digit()) {
        let whole = rest[start..].find(|sign: char| !sign.is_ascii_digit()).unwrap_or(rest.len() - start);
        let end = start + if splits_digits { 1 } else { whole };
        around.push(&rest[..start]);
        numbers.push(rest[start..end].parse().unwrap_or(usize::MAX));
        rest = &rest[end..];
    }
    around.push(rest);
    (around, numbers)
}

fn families(file: &FileModel, splits_digits: bool) -> Vec<Family> {
    let mut by_text = BTreeMap::<Vec<&str>, Vec<_>>::new();
    for (id, column) in file.columns.iter().enumerate() {
        let (around, numbers) = parts(&column.name, splits_digits);
        by_text.entry(around).or_default().push((id, numbers));
    }
    let mut all = Vec::new();
    for (around, members) in by_text {
        // The 2 of `x2[1,1,1]` is no index.
        let varies = |&place: &usize| {
            around.len() <= 4 && place > 0 || members.iter().any(|(_, numbers)| numbers[place] != members[0].1[place])
        };
        let places: Vec<usize> = (0..around.len() - 1).filter(varies).collect();
        let letter = |&place: &usize| {
            let word = around[place].rsplit(|sign: char| !sign.is_ascii_alphabetic()).next()?;
            word.chars().next().map(|letter| letter.to_ascii_lowercase())
        };
        let indices =
            |(id, numbers): &(VariableId, Vec<usize>)| (*id, places.iter().map(|&place| numbers[place]).collect());
        all.push(Family {
            members: members.iter().map(indices).collect(),
            letters: places.iter().map(letter).collect(),
        });
    }
    all
}

impl Family {
    /// The largest cube, unless it is far from whole and each cell has an integer. The switches of big-M rows may
    /// have three indices too.
    pub fn find(file: &FileModel, board: &Board) -> Result<Self, Fault> {
        let cells = board.drawn_cells().count();
        let cube = cells * board.digit_count();
        let mut all = families(file, false);
        // Pyomo numbers its variables x1, x2 and so on, which would split into nonsense.
        let is_whole = |family: &Family| {
            family.members.len() == cube || family.members.len() == cells && family.letters.len() == 2
        };
        all.extend(
            families(file, true)
                .into_iter()
                .filter(|family| is_whole(family) && board.rows().max(board.columns()) < 10),
        );
        all.retain(|family| !family.readings(file, board, None).is_empty());
        let is_wide = |(id, _): &(VariableId, _)| file.columns[*id].upper > 1.0;
        let merit = |family: &Self| {
            let count = family.members.len();
            let rank = match family.letters.len() {
                3 if 10 * count >= 9 * cube => 4,
                2 if count >= cells && family.members.iter().any(is_wide) => 3,
                3 => 2,
                _ if family.members.iter().any(is_wide) && 2 * count >= cells => 1,
                _ => return None,
            };
            let ids: HashSet<VariableId> = family.members.iter().map(|&(id, _)| id).collect();
            let own_rows = file.rows.iter().filter(|named| named.row.terms().all(|(id, _)| ids.contains(&id))).count();
            Some((rank, count, own_rows))
        };
        let merits: Vec<_> = all.iter().map(merit).collect();
        match (0..all.len()).filter(|&at| merits[at].is_some()).max_by_key(|&at| merits[at]) {
            Some(best) => Ok(all.swap_remove(best)),
            None => Err(no_cube(file, board)),
        }
    }

    /// Those that fit the board, the likeliest first.
    pub fn readings(&self, file: &FileModel, board: &Board, chosen: Option<IndexOrder>) -> Vec<Reading> {
        let by_letters = match self.letters[..] {
            [row, column, digit] => IndexOrder::of_letters([row, column, digit]),
            [row, column] => IndexOrder::of_letters([row, column, Some('d')]),
            _ => return Vec::new(),
        };
        let is_cube = self.letters.len() == 3;
        let known = chosen.map(|order| if is_cube { order } else { without_digit(order) }).or(by_letters);
        let orders = IndexOrder::ALL.into_iter().filter(|&order| known.is_none_or(|known| known == order));
        let orders = orders.filter(|order| is_cube || order.0[2] == 2);
        let reading = |order: IndexOrder| {
            let seems_transposed = known.is_none() && order.0[0] > order.0[1];
            Some(Reading { seems_transposed, ..self.reading(file, board, order, by_letters.is_some())? })
        };
        orders.filter_map(reading).collect()
    }

    fn reading(&self, file: &FileModel, board: &Board, order: IndexOrder, is_lettered: bool) -> Option<Reading> {
        let index = |indices: &[usize], axis: usize| indices.get(order.0[axis]).copied();
        let has_zero = |axis: usize| self.members.iter().any(|(_, indices)| index(indices, axis) == Some(0));
        // Only a 0 shows that an index counts from 0. Rows and columns count alike.
        let first_line = usize::from(!has_zero(0) && !has_zero(1));
        let first_digit = usize::from(
            !has_zero(2) && !board.starts_at_zero()
                || self.members.iter().any(|(_, indices)| index(indices, 2) == Some(board.digit_count())),
        );
        let mut places = Vec::new();
        for (id, indices) in &self.members {
            let row = index(indices, 0)?.checked_sub(first_line).filter(|&row| row < board.rows())?;
            let column = index(indices, 1)?.checked_sub(first_line).filter(|&column| column < board.columns())?;
            let digit = match index(indices, 2) {
                Some(number) => {
                    Some(number.checked_sub(first_digit).filter(|&level| level < board.digit_count())? as Digit + 1)
                }
                None => None,
            };
            places.extend(board.has(Cell::new(row, column)).then_some((*id, Cell::new(row, column), digit)));
        }
        let example = &file.columns[places.first()?.0].name;
        let in_words = match self.letters.len() {
            2 => format!(
                "the indices of {example} are read as {}, from {first_line}",
                if order.0[0] == 0 { "row,column" } else { "column,row" }
            ),
            _ if first_line == first_digit => {
                format!("the indices of {example} are read as {order} (all from {first_line})")
            }
            _ => format!(
                "the indices of {example} are read as {order} (rows and columns from {first_line}, digits from {first_digit})"
            ),
        };
        let is_ours = is_lettered && first_line == 1;
        Some(Reading { places, in_words: (!is_ours).then_some(in_words), seems_transposed: false })
    }
}

impl Reading {
    /// Adds the binaries of each extra cell: `x_y_d3`, `x_y[3]` or `x_y(3)` says that y holds 3.
    pub fn with_extra_cells(mut self, file: &FileModel, rules: &Rules) -> Result<Self, Fault> {
        for cell in rules.board.extra_cells() {
            if self.places[0].2.is_none() {
                return Err(fault!("with the extra cell {cell}, only a model over the cube can be checked"));
            }
            let prefix = format!("x_{cell}");
            let value_in = |name: &str| {
                let index = name.strip_prefix(&prefix)?.strip_prefix(['_', '[', '('])?;
                index.trim_start_matches('d').trim_end_matches([']', ')']).parse::<i64>().ok()
            };
            let [least, most] = rules.range_of(cell);
            for digit in rules.board.digits() {
                let value = rules.board.value_in(cell, digit);
                match file.columns.iter().position(|column| value_in(&column.name) == Some(value)) {
                    Some(id) => self.places.push((id, cell, Some(digit))),
                    None if (least..=most).contains(&value) => {
                        return Err(fault!(
                            "it has no binary that says whether the extra cell {cell} holds {value}; name it \
                             {prefix}_d{value} or {prefix}[{value}]"
                        ));
                    }
                    None => {}
                }
            }
        }
        Ok(self)
    }
}

fn without_digit(order: IndexOrder) -> IndexOrder {
    IndexOrder(if order.0[0] < order.0[1] { [0, 1, 2] } else { [1, 0, 2] })
}

fn no_cube(file: &FileModel, board: &Board) -> Fault {
    let example =
        file.columns.last().map_or("it has none".into(), |column| format!("such as {}", excerpt(&column.name)));
    fault!(
        "among its variables ({example}) there is neither a cube such as x[row,column,digit] nor an integer for each \
         cell of this {board}. Name them by their indices, as numbers, and check that no index has more values than the board. Pyomo needs io_options={{\"symbolic_solver_labels\": True}}"
    )
}
