//! What every format shares: the user's options, and the step from marks to a puzzle.

use super::alphabet::{candidates_in, decode, decode_on};
use super::carried::Carried;
use super::ledger::{Body, Entry, LONE_MAP, Ledger, Parts};
use super::mark::Mark;
use super::remark::Remark;
use super::rule_line::{self, OwnNames};
use super::{ReadOptions, Record, Stated};
use crate::formats::genres;
use crate::puzzle::board::Board;
use crate::puzzle::grid::{Cell, EMPTY, Grid, MAX_ORDER, MAX_SIZE, exact_root, oblong_boxes};
use crate::puzzle::logic::check_definition_count;
use crate::puzzle::marking::{Kind, Marking};
use crate::puzzle::primitive::Digits;
use crate::puzzle::rule::Refusal;
use crate::puzzle::symbols::Symbols;
use crate::puzzle::{Puzzle, Variant};
use crate::text::fault::{Fault, Setting, fault};

pub(crate) struct Context {
    pub options: ReadOptions,
    pub ledger: Ledger,
    pub has_records: bool,
    /// For the next record.
    pub note: Option<Fault>,
    pub id: Option<String>,
    pub title: Option<String>,
    pub own_names: OwnNames,
    /// Laying out a variant costs more than reading a puzzle, and neighbours mostly share one.
    last_variant: Option<(Carried, usize, Variant)>,
}

impl Context {
    pub fn new(options: ReadOptions) -> Self {
        let own_names = OwnNames::of(&options.given_lines());
        let ledger = Ledger::default();
        Self { options, ledger, has_records: false, note: None, id: None, title: None, own_names, last_variant: None }
    }

    /// `remark` is what the line is by itself. The names that earlier lines gave may make more of it.
    pub fn in_view_of_names(&mut self, line: &str, remark: Option<Remark>) -> Option<Remark> {
        match &remark {
            Some(Remark::Rule(marking)) => self.own_names.learn(marking),
            Some(Remark::Unread(_)) => self.own_names.learn_from_unread(line),
            Some(Remark::OnExtraCells(_)) => {}
            _ if self.own_names.are_used_in(line) => return Some(Remark::Unread(line.into())),
            _ => {}
        }
        remark
    }

    /// The size that the options insist on.
    pub fn fixed_size(&self) -> Option<usize> {
        self.options.size.or_else(|| self.options.variant.as_ref()?.size())
    }

    /// Whether a grid of this size could be read, where the input carries no variant.
    pub fn accepts_size(&self, size: usize) -> bool {
        match (self.fixed_size(), &self.options.variant) {
            (Some(fixed), _) => size == fixed,
            _ if !(4..=MAX_SIZE).contains(&size) => false,
            (None, Some(variant)) => exact_root(size).is_some() || variant.rules(size).is_ok(),
            (None, None) => exact_root(size).is_some(),
        }
    }

    pub fn check_size(&self, size: usize) -> Result<(), Fault> {
        match self.options.size {
            _ if size > MAX_SIZE => {
                Err(fault!("a {size}×{size} grid is past the limit of {MAX_SIZE}×{MAX_SIZE} (order {MAX_ORDER})"))
            }
            _ if size < 2 => Err(fault!("a {size}×{size} grid is too small")),
            Some(fixed) if fixed != size => Err(fault!("this is a {size}×{size} grid, but ")
                .naming(Setting::Order, format!(" asks for {fixed}×{fixed}"))),
            _ => Ok(()),
        }
    }

    fn add_entry(&mut self, line: usize, body: Body) {
        self.has_records = true;
        self.ledger.add(Entry {
            note: self.note.take(),
            id: self.id.take(),
            title: self.title.take(),
            ..Entry::new(line, body)
        });
    }

    pub fn emit(&mut self, line: usize, puzzle: Result<Puzzle, Fault>) {
        self.add_entry(line, Body::Whole(puzzle));
    }

    pub fn emit_parts(&mut self, line: usize, parts: Parts) {
        // A map waits for the clues below it only where it can't be meant for the puzzle above.
        let is_in_doubt = !self.ledger.would_join(&parts) && self.ledger.open_lacks_regions();
        if parts.is_only_a_map() && is_in_doubt {
            return self.emit_stray(line, LONE_MAP.into());
        }
        self.add_entry(line, Body::Parts(parts));
    }

    /// Stops the puzzle that this line belongs to.
    pub fn emit_stray(&mut self, line: usize, cause: Fault) {
        self.ledger.add_remark(line, Remark::Stray(cause));
    }

    /// Accounts for the words on a line of the puzzle that was just emitted.
    pub fn emit_beside_cells(&mut self, line: usize, text: &str) {
        if let Some(remark) = Remark::beside_cells(text) {
            self.ledger.add_remark_within(line, remark);
        }
    }

    pub fn next_record(&mut self) -> Option<Record> {
        let Entry { line, body, note, id, title, remarks, misplaced } = self.ledger.take_closed()?;
        self.note = note;
        let puzzle = match body {
            Body::Whole(puzzle) => puzzle,
            Body::Parts(parts) if parts.is_only_a_map() => Err(LONE_MAP.into()),
            Body::Parts(Parts { size, clues, carried, .. }) => {
                self.puzzle_of_marks(&clues.unwrap_or_else(|| vec![Mark::Blank('.'); size * size]), &carried)
            }
        };
        let obeyed = puzzle.map_err(|cause| (line, cause)).and_then(|puzzle| self.obey(puzzle, remarks, misplaced));
        let note = self.note.take();
        Some(match obeyed {
            Ok(puzzle) => Record { line, puzzle: Ok(puzzle), note, id, title },
            Err((line, cause)) => Record { line, puzzle: Err(cause), note: None, id, title },
        })
    }

    /// Adds the rules among a puzzle's remarks. Any other remark that binds, and that it doesn't meet, stops it.
    pub fn obey<Place: Copy>(
        &mut self,
        mut puzzle: Puzzle,
        mut remarks: Vec<(Place, Remark)>,
        misplaced: Vec<(Place, Remark)>,
    ) -> Result<Puzzle, (Place, Fault)> {
        if remarks.is_empty() && misplaced.is_empty() {
            return Ok(puzzle);
        }
        let is_extra = |line: &Marking| line.extra_cell().is_some();
        let has_extras = puzzle.rules.markings().any(is_extra)
            || remarks.iter().any(|(_, remark)| matches!(remark, Remark::Rule(line) if is_extra(line)));
        let mut rules = Vec::new();
        let mut definition_count = 0;
        let gives_name = |line: &&Marking| line.definition().is_some() || is_extra(line);
        let mut earlier: Vec<Marking> = puzzle.rules.markings().filter(gives_name).cloned().collect();
        for (place, remark) in &mut remarks {
            match remark {
                Remark::OnExtraCells(marking) if has_extras => *remark = Remark::Rule(marking.clone()),
                Remark::Unread(line) => {
                    *remark = match rule_line::read(line, &earlier) {
                        Ok(marking) if has_extras || !marking.names_only_extra_cells() => Remark::Rule(marking),
                        _ => Remark::stray_after(&earlier, line),
                    }
                }
                _ => {}
            }
            if let Remark::Rule(marking) = &*remark {
                earlier.extend(Some(marking).filter(gives_name).cloned());
                definition_count += usize::from(marking.definition().is_some());
                check_definition_count(definition_count).map_err(|cause| (*place, cause))?;
                rules.push((*place, marking.clone()));
            }
        }
        if let Some(&(first, _)) = rules.first() {
            let markings: Vec<Marking> = rules.iter().map(|(_, marking)| marking.clone()).collect();
            let located = |refusal: Refusal| (refusal.place_among(&rules).unwrap_or(first), refusal.cause);
            puzzle = puzzle.with_markings_or_refusal(&markings).map_err(located)?;
        }
        let others = remarks.into_iter().filter(|(_, remark)| !matches!(remark, Remark::Rule(_)));
        for (place, remark) in misplaced.into_iter().chain(others).filter(|(_, remark)| !remark.is_met_by(&puzzle)) {
            if remark.is_binding() {
                return Err((place, remark.into_fault()));
            }
            self.note = Some(remark.into_fault());
        }
        Ok(puzzle)
    }

    /// From all the cells of one grid, in reading order.
    pub fn puzzle_of_marks(&mut self, marks: &[Mark], carried: &Carried) -> Result<Puzzle, Fault> {
        if let Some(variant) = self.variant_with_board(carried)?
            && let Some(board) = variant.board()
        {
            let symbols = match self.symbols(board.digit_count(), carried)? {
                Some(symbols) => symbols,
                None => self.symbols_on(board)?,
            };
            let clues = decode_on(board, marks, &symbols)?;
            let puzzle = Puzzle::in_symbols(clues, &variant, symbols).map_err(|error| fault!("{error}"))?;
            return puzzle
                .with_markings(&[&carried.markings_after(&self.options)?[..], &self.options.markings].concat());
        }
        if let Some(candidates) = candidates_in(marks).filter(|_| self.fixed_size() != Some(27)) {
            return self.puzzle_of_candidates(&candidates);
        }
        let size = exact_root(marks.len()).filter(|&size| {
            size >= 4 || carried.rules.is_some() || carried.variant.is_some() || Some(size) == self.fixed_size()
        });
        let size = size.ok_or_else(|| self.miscount(marks.len()))?;
        self.check_size(size)?;
        let decoded = decode(marks, size, self.symbols(size, carried)?.as_ref())?;
        self.note = self.note.take().or(decoded.note);
        let puzzle = self.finish(decoded.grid, decoded.symbols, carried)?;
        if let Some(genre) = genres::likely_genre_of(marks).filter(|_| self.options.variant.is_none()) {
            self.note = Some(genres::with_advice("this is read as a Sudoku".into(), genre));
        }
        Ok(Puzzle { is_drawn_in_numbers: decoded.is_respelled, ..puzzle })
    }

    /// The variant that the user or the record names, if it has a board of its own.
    pub fn variant_with_board(&self, carried: &Carried) -> Result<Option<Variant>, Fault> {
        if let Some(chosen) = &self.options.variant {
            return Ok(chosen.board().map(|_| chosen.clone()));
        }
        let states_board = |rules: &serde_json::Value| rules.get("board").or(rules.get("grids")).is_some();
        let own = match &carried.rules {
            Some(rules) if states_board(rules) => Some(carried.to_variant(0)?),
            Some(_) => None,
            None => carried.variant.as_deref().filter(|&name| name != "classic").and_then(Variant::named),
        };
        Ok(own.filter(|variant| variant.board().is_some()))
    }

    pub fn symbols_on(&mut self, board: &Board) -> Result<Symbols, Fault> {
        let count = board.digit_count();
        if let Some(fixed) = self.options.size.filter(|&fixed| fixed != count) {
            return Err(fault!("this is a {board}, but ").naming(Setting::Order, format!(" asks for {fixed}×{fixed}")));
        }
        Ok(self.symbols(count, &Carried::default())?.unwrap_or(Symbols::of_board(board)))
    }

    /// A cell with one candidate is a clue.
    pub fn puzzle_of_candidates(&mut self, candidates: &[Digits]) -> Result<Puzzle, Fault> {
        let clue = |digits: &Digits| digits.iter().next().filter(|_| digits.len() == 1).unwrap_or(EMPTY);
        self.puzzle_with_allowed(
            Grid::from_digits(candidates.len().isqrt(), candidates.iter().map(clue).collect()),
            candidates,
        )
    }

    /// What `allowed` rules out, beyond what a cell's own clue does, becomes rules.
    pub fn puzzle_with_allowed(&mut self, clues: Grid, allowed: &[Digits]) -> Result<Puzzle, Fault> {
        let size = clues.size();
        let mut markings = Vec::new();
        self.check_size(size)?;
        for (cell, digits) in
            Cell::all(size).zip(allowed).filter(|&(cell, digits)| digits.len() < size && !digits.has(clues[cell]))
        {
            if digits.is_empty() {
                return Err(fault!("{cell} has no candidate"));
            }
            markings.push(Marking::new(Kind::Allowed, digits.iter().map(i64::from), [cell]));
        }
        if !markings.is_empty() {
            self.note = Some("the candidates are read as rules, so a digit that they leave out is ruled out".into());
        }
        self.puzzle_of_grid(clues)?.with_markings(&markings)
    }

    /// From a format that has no symbols of its own.
    pub fn puzzle_of_grid(&mut self, grid: Grid) -> Result<Puzzle, Fault> {
        let carried = Carried::default();
        let symbols = self.symbols(grid.size(), &carried)?.unwrap_or(Symbols::standard(grid.size()));
        self.finish(grid, symbols, &carried)
    }

    /// The user's variant may add markings to it, but regions only if it has the classic ones.
    pub fn puzzle_of_stated(&mut self, stated: Stated) -> Result<Puzzle, Fault> {
        let size = stated.clues.size();
        let classic = Variant::classic();
        self.check_size(size)?;
        let own = stated.variant().map_err(|error| fault!("{error}"))?;
        let symbols = self.symbols(size, &Carried::default())?.unwrap_or(Symbols::standard(size));
        let chosen = self.options.variant.as_ref().unwrap_or(&own);
        let variant = if own.has_regions_of(&classic) { chosen } else { &own };
        if !chosen.has_regions_of(variant) && !chosen.has_regions_of(&classic) {
            return Err(fault!("this puzzle states its own regions; leave out ").naming(Setting::Variant, ""));
        }
        let puzzle = Puzzle::in_symbols(stated.clues, variant, symbols).map_err(|error| fault!("{error}"))?;
        puzzle.with_markings(&[chosen.markings(), &stated.markings, &self.options.markings].concat())
    }

    pub fn miscount(&self, cells: usize) -> Fault {
        let sizes = (3..=MAX_ORDER).map(|order| order * order);
        let found = crate::text::words::counted(cells as u64, "cell");
        let nearest = sizes.min_by_key(|size| (size * size).abs_diff(cells)).unwrap_or(9);
        match self.fixed_size().unwrap_or(nearest) {
            _ if cells > MAX_SIZE * MAX_SIZE + MAX_SIZE => {
                fault!("{cells} cells are past the limit of {MAX_SIZE}×{MAX_SIZE} (order {MAX_ORDER})")
            }
            size if (15..=17).contains(&cells) && self.fixed_size().is_none() => {
                fault!("found {found}, but a 4×4 puzzle has 16 and a {size}×{size} puzzle has {}", size * size)
            }
            size if self.options.size.is_some() => fault!("found {found}, but ")
                .naming(Setting::Order, format!(" {} means {size}×{size}, which has {}", size.isqrt(), size * size)),
            size => fault!("found {found}, but a {size}×{size} puzzle has {}", size * size),
        }
    }

    fn symbols(&mut self, size: usize, carried: &Carried) -> Result<Option<Symbols>, Fault> {
        match &self.options.symbols {
            Some(symbols) if symbols.fits(size) => return Ok(Some(symbols.clone())),
            Some(symbols) => {
                self.note = Some(Fault::from("").naming(
                    Setting::Symbols,
                    format!(" {symbols} doesn't fit a {size}×{size} grid, so it is not used for those"),
                ))
            }
            None => {}
        }
        let symbols = carried
            .symbols
            .as_deref()
            .map(str::parse::<Symbols>)
            .transpose()
            .map_err(|cause| fault!("`symbols`: {cause}"))?;
        match symbols {
            Some(symbols) if !symbols.fits(size) => {
                Err(fault!("`symbols` is {symbols}, which doesn't fit a {size}×{size} grid"))
            }
            symbols => Ok(symbols),
        }
    }

    fn finish(&mut self, grid: Grid, symbols: Symbols, carried: &Carried) -> Result<Puzzle, Fault> {
        let puzzle = self.under_variant(grid, symbols, carried)?;
        if carried.markings.is_empty() {
            return puzzle.with_markings(&self.options.markings);
        }
        puzzle.with_markings(&[&carried.markings_after(&self.options)?[..], &self.options.markings].concat())
    }

    fn under_variant(&mut self, grid: Grid, symbols: Symbols, carried: &Carried) -> Result<Puzzle, Fault> {
        let size = grid.size();
        // Choosing the variant `jigsaw` means "these are jigsaws", not "ignore their maps".
        let yields_to_map =
            |variant: &Variant| carried.regions.is_some() && variant.name() == "jigsaw" && variant.is_built_in();
        let variant = match (&self.options.variant, &self.last_variant) {
            (Some(chosen), _) if !yields_to_map(chosen) => chosen,
            (_, Some((last, last_size, variant))) if last == carried && *last_size == size => variant,
            _ => &self.last_variant.insert((carried.clone(), size, carried.to_variant(size)?)).2,
        };
        if carried.regions.is_some() && self.options.variant.as_ref().is_some_and(|chosen| !yields_to_map(chosen)) {
            self.note =
                Some(fault!("this puzzle's map of regions is not used, since ").naming(Setting::Variant, " is given"));
        }
        let fitted = variant.with_oblong_boxes(size);
        if let Some([height, width]) = oblong_boxes(size).filter(|_| fitted.is_some()) {
            let note =
                fault!("the boxes of this {size}×{size} grid are taken to be {height} rows by {width} columns; ");
            self.note = Some(note.naming(Setting::Variant, " takes a file for others"));
        }
        Puzzle::in_symbols(grid, fitted.as_ref().unwrap_or(variant), symbols).map_err(|error| match size {
            _ if variant.size().is_none() && exact_root(size).is_none() => {
                fault!("{error}; give a file of your own with ").naming(Setting::Variant, "")
            }
            _ => fault!("{error}"),
        })
    }
}
