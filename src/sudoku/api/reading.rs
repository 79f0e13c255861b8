//! Puzzles from digits, rules and text.

use std::collections::HashSet;
use std::io::Read;
use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Error;
use crate::formats::json::PuzzleFields;
use crate::formats::read::{self, ReadError};
use crate::formats::scan::{self, ReadOptions};
use crate::puzzle::board::Board;
use crate::puzzle::grid::MAX_ORDER;
use crate::puzzle::grid::{Cell, MAX_SIZE, exact_root};
use crate::puzzle::marking::Marking;
use crate::puzzle::rule::Marked;
use crate::puzzle::symbols::Symbols;
use crate::puzzle::{Grid, Puzzle, Variant};
use crate::text::fault::{Fault, fault};

impl Grid {
    /// From N×N digits in reading order, with 0 for an empty cell. N is from 2 to 100.
    pub fn new(digits: impl IntoIterator<Item = impl Into<i64>>) -> Result<Self, Error> {
        let digits: Vec<i64> = digits.into_iter().take(MAX_SIZE * MAX_SIZE + 1).map(Into::into).collect();
        let size = exact_root(digits.len()).filter(|&size| size >= 2).ok_or_else(|| match digits.len() {
            count if count > MAX_SIZE * MAX_SIZE => fault!("a grid is at most {MAX_SIZE}×{MAX_SIZE}"),
            count => fault!("found {count} cells, but a grid has N×N of them, such as 16 or 81"),
        })?;
        Ok(Self::checked(&Board::square(size), digits)?)
    }

    fn checked(board: &Board, digits: Vec<i64>) -> Result<Self, Fault> {
        let count = board.digit_count();
        if digits.len() != board.cell_count() {
            return Err(fault!("found {} cells, but this {board} has {}", digits.len(), board.cell_count()));
        }
        match board.cells().zip(&digits).find(|(_, digit)| !(0..=count as i64).contains(digit)) {
            Some((cell, digit)) => {
                Err(fault!("{cell} holds {digit}, which is neither a digit of this {board} nor 0 for a blank"))
            }
            None => Ok(Self::from_digits_on(board, digits.into_iter().map(|digit| digit as u8).collect())),
        }
    }
}

impl Puzzle {
    /// Clues under a variant's rules.
    ///
    /// ```
    /// use bincube::sudoku::{Grid, Puzzle, Variant};
    ///
    /// let puzzle = Puzzle::new(Grid::new([0; 81])?, &Variant::named("hyper").unwrap())?;
    /// assert_eq!(puzzle.variant_name(), "hyper");
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn new(clues: Grid, variant: &Variant) -> Result<Self, Error> {
        let symbols = Symbols::of_board(clues.board());
        let fitted = variant.with_oblong_boxes(clues.size());
        Ok(Self::in_symbols(clues, fitted.as_ref().unwrap_or(variant), symbols)?)
    }

    /// The same rules and symbols with other clues, as [`Grid::digits`] lists them, but without any extra cells.
    ///
    /// ```
    /// # let puzzle: bincube::sudoku::Puzzle = "1... ..2. .3.. ...4".parse()?;
    /// assert_eq!(puzzle.with_digits([0; 16])?.clues().get(0, 0), None);
    /// assert!(puzzle.with_digits([0; 81]).is_err());
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn with_digits(&self, digits: impl IntoIterator<Item = impl Into<i64>>) -> Result<Self, Error> {
        let board = self.board();
        if board.is_square() {
            let clues = Grid::new(digits)?;
            if clues.size() != self.size() {
                return Err(
                    fault!("found {} cells, but this puzzle has {}", clues.size().pow(2), self.size().pow(2)).into()
                );
            }
            return Ok(self.with_clues(clues.on(board)));
        }
        let bare = board.with_extras(Vec::new())?;
        Ok(self.with_clues(
            Grid::checked(&bare, digits.into_iter().take(bare.cell_count() + 1).map(Into::into).collect())?.on(board),
        ))
    }

    /// The same puzzle with more rules, one a line, as `docs/rules.md` spells them. They may use the puzzle's definitions.
    ///
    /// ```
    /// # let puzzle: bincube::sudoku::Puzzle = "................".parse()?;
    /// let marked = puzzle.with_rules("anti-knight\ncage 3 R1C1 R1C2")?;
    /// assert_eq!(marked.rules(), ["anti-knight", "cage 3 r1c1 r1c2"]);
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn with_rules(&self, text: &str) -> Result<Self, Error> {
        Ok(self.clone().with_markings(&markings_in(text, &self.rules.definitions)?)?)
    }

    /// The rules beyond its variant's regions, as [`with_rules`](Self::with_rules) reads them.
    pub fn rules(&self) -> Vec<String> {
        self.rules.markings().map(Marking::to_string).collect()
    }

    /// The same rules but for an objective, each with what a reader would want to know of it.
    ///
    /// ```
    /// # let puzzle: bincube::sudoku::Puzzle = "................".parse()?;
    /// let cage = &puzzle.with_rules("cage 3 r1c1 r2c1")?.rules_in_detail()[0];
    /// assert_eq!((cage.name.as_str(), &cage.cells[..]), ("cage1", &[0, 4][..]));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn rules_in_detail(&self) -> Vec<Rule> {
        let detail = |Marked { marking, name, .. }: &Marked| Rule {
            name: name.clone(),
            text: marking.to_string(),
            meaning: marking.meaning().into(),
            cells: cells_of(marking).iter().map(|cell| cell.index(self.board().columns())).collect(),
        };
        self.rules.marked.iter().map(detail).collect()
    }

    /// The name of its variant.
    pub fn variant_name(&self) -> &str {
        self.rules.variant_name()
    }
}

/// One of a puzzle's rules. [`Puzzle::rules_in_detail`] has an example.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rule {
    /// Such as `cage3`. The model's rows carry it, and an [`Experiment`](super::Experiment) drops the rule by it.
    pub name: String,
    /// Its line.
    pub text: String,
    /// What rules of its kind say, in words. For a defined rule, this is its sentence.
    pub meaning: String,
    /// Its cells, numbered from 0 in reading order, with holes counted. A rule of the whole grid has none.
    pub cells: Vec<usize>,
}

/// An expression may name a cell many times, but a line keeps every step of its path.
fn cells_of(marking: &Marking) -> Vec<Cell> {
    let mut seen = HashSet::new();
    let mut cells = marking.scope().unwrap_or_default();
    cells.retain(|&cell| !cell.is_extra() && (seen.insert(cell) || marking.logic.is_none()));
    cells
}

pub(super) fn markings_in(text: &str, earlier: &[Marking]) -> Result<Vec<Marking>, Fault> {
    Marking::read_all_after(earlier, text).map_err(|(line, cause)| cause.after(format!("rule {line}: ")))
}

/// Reads puzzles in any format that the program reads. Its settings override what the text says of itself.
///
/// ```
/// use bincube::sudoku::{Reader, Variant};
///
/// let reader = Reader::new().variant(&Variant::classic()).symbols("A-D")?.rules("odd r1c2")?;
/// assert_eq!(reader.read_one("A... ..B. .C.. ...D")?.puzzle.clues().get(3, 3), Some(4));
///
/// let file = "id,puzzle\nann,1.....2..3.....4\nbob,123\n";
/// let records: Vec<_> = Reader::new().read(file.as_bytes()).collect();
/// assert_eq!(records[0].as_ref().unwrap().id.as_deref(), Some("ann"));
/// assert!(records[1].as_ref().unwrap_err().to_string().starts_with("line 3"));
/// # Ok::<(), bincube::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader(ReadOptions);

/// A puzzle that a [`Reader`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The line on which it starts, from 1.
    pub line: usize,
    /// What a table or JSON calls it.
    pub id: Option<String>,
    /// What f-puzzles or a link calls it.
    pub title: Option<String>,
    /// A choice that the reader made, which the user should hear of.
    pub note: Option<String>,
}

impl Record {
    fn of(scan::Record { line, puzzle, note, id, title }: scan::Record) -> Result<Self, Error> {
        let puzzle = puzzle.map_err(|cause| ReadError::new(line, cause))?;
        Ok(Self { puzzle, line, id, title, note: note.map(|note| note.to_string()) })
    }
}

impl Reader {
    /// One that goes by the text alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts every puzzle under this variant.
    pub fn variant(self, variant: &Variant) -> Self {
        Self(ReadOptions { variant: Some(variant.clone()), ..self.0 })
    }

    /// Adds rules to every puzzle, as [`Puzzle::with_rules`] does. They may use the definitions of a variant that is set already.
    pub fn rules(mut self, text: &str) -> Result<Self, Error> {
        self.0.markings.extend(markings_in(text, &self.0.given_lines())?);
        Ok(self)
    }

    /// Sets the digits' symbols: `0-F`, `1-9A-G`, `A-P`, `numbers`, or a list such as `WORDPLAYS`.
    pub fn symbols(self, set: &str) -> Result<Self, Error> {
        Ok(Self(ReadOptions { symbols: Some(set.parse()?), ..self.0 }))
    }

    /// Sets the format, where the content is not enough: `auto`, `line`, `grid`, `csv`, `triples`, `matlab`, `json` or `xml`.
    pub fn input_format(self, name: &str) -> Result<Self, Error> {
        let named = scan::InputFormat::NAMED;
        let Some(&(_, format)) = named.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
            let names = named.map(|(known, _)| known).join(", ");
            return Err(fault!("there is no input format {name:?}: use one of {names}").into());
        };
        Ok(Self(ReadOptions { format, ..self.0 }))
    }

    /// Sets the order within a clue that is three numbers, such as `digit,row,column`.
    pub fn index_order(self, order: &str) -> Result<Self, Error> {
        let order = order.parse().map_err(|cause| fault!("index order: {cause}"))?;
        Ok(Self(ReadOptions { index_order: Some(order), ..self.0 }))
    }

    /// Sets the side of a box: 2 for 4×4, 3 for 9×9, up to 10.
    pub fn order(self, order: usize) -> Result<Self, Error> {
        if !(2..=MAX_ORDER).contains(&order) {
            return Err(fault!("the order is from 2 to {MAX_ORDER}, not {order}").into());
        }
        Ok(Self(ReadOptions { size: Some(order * order), ..self.0 }))
    }

    /// The puzzles of a stream, as they come. After an unreadable one it goes on. For a `String`, use
    /// [`Cursor`](std::io::Cursor).
    pub fn read<R: Read + Send + 'static>(
        &self,
        input: R,
    ) -> impl Iterator<Item = Result<Record, Error>> + Send + use<R> {
        read::Reader::new(input, self.0.clone()).map(Record::of)
    }

    /// The only puzzle of a text.
    pub fn read_one(&self, text: &str) -> Result<Record, Error> {
        Record::of(read::only_record(text, self.0.clone()))
    }
}

/// As [`Variant::named`], with a message for a name that is not built in.
impl FromStr for Variant {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let unknown = || fault!("there is no variant {name:?}: use one of {}, or a FILE.toml", Self::built_in_names());
        Ok(Self::named(name).ok_or_else(unknown)?)
    }
}

/// As [`Reader::read_one`], with no settings.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Reader::new().read_one(text)?.puzzle)
    }
}

/// Equal puzzles have the same clues, variant, rules and symbols.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        PuzzleFields::new("", self) == PuzzleFields::new("", other)
    }
}

impl Eq for Puzzle {}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        PuzzleFields::new("", self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde_json::Value::deserialize(deserializer)?.to_string().parse().map_err(D::Error::custom)
    }
}

/// A grid on a plain square is only the list of its digits.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum GridRecord {
    Plain(Vec<u8>),
    OnBoard { board: String, holes: Vec<[usize; 2]>, extra: Vec<(String, i64)>, digits: Vec<u8> },
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = self.board();
        if board.is_plain() {
            return self.digits().serialize(serializer);
        }
        let record = GridRecord::OnBoard {
            board: board.measures(),
            holes: board.places().filter(|&place| !board.has(place)).map(|hole| [hole.row(), hole.column()]).collect(),
            extra: board.extra_cells().map(|cell| (cell.to_string(), board.value_in(cell, 1))).collect(),
            digits: self.digits().into(),
        };
        record.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let grid = |record| match record {
            GridRecord::Plain(digits) => Self::new(digits),
            GridRecord::OnBoard { board, holes, extra, digits } => {
                let cell = |(name, lowest): (String, i64)| {
                    Some((Cell::extra(&name)?, lowest)).filter(|_| (0..256).contains(&lowest))
                };
                let extra = extra
                    .into_iter()
                    .map(cell)
                    .collect::<Option<_>>()
                    .ok_or(Fault::from("an extra cell is malformed"))?;
                let board = Board::parse(&board)?.keeping(|cell| !holes.contains(&[cell.row(), cell.column()]))?;
                Ok(Self::checked(&board.with_extras(extra)?, digits.into_iter().map(i64::from).collect())?)
            }
        };
        grid(GridRecord::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
