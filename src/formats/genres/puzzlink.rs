//! Links of puzz.link and its mirrors: `https://puzz.link/p?GENRE/WIDTH/HEIGHT/BODY`.

use std::str::Chars;

use super::{Found, checked_size, kakuro_of};
use crate::puzzle::genre::{Genre, Hitori, Nonogram, Sheet, Size, Slitherlink, StarBattle, Totals};
use crate::puzzle::grid::{Cell, Digit, Grid};
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;

const GENRES: [&str; 7] = ["kakuro", "starbattle", "nonogram", "hitori", "slither", "slitherlink", "sudoku"];

/// What follows the `?`, if the word is such a link.
pub(super) fn query_of(word: &str) -> Option<&str> {
    let (page, query) = word.split_once('?')?;
    let query = query.split('&').find(|part| !part.split('/').next().is_some_and(|start| start.contains('=')))?;
    let is_page = page.ends_with("/p") || page.ends_with("/p.html");
    (is_page && query.starts_with(char::is_alphabetic) && query.contains('/')).then_some(query)
}

/// A link may leave out its last cells, and then gets a note, since it may have been cut short.
pub(super) fn read(query: &str, note: &mut Option<Fault>) -> Result<Found, Fault> {
    let mut parts = query.strip_suffix('/').unwrap_or(query).split('/').peekable();
    let genre = parts.next().unwrap_or_default().trim_end_matches("_edit").trim_end_matches("_play");
    if genre.starts_with("pzprv") {
        return Err("this link holds a saved game, which bincube doesn't read; export the puzzle's URL".into());
    } else if !GENRES.contains(&genre) {
        let known = GENRES.join(", ");
        return Err(fault!("this puzz.link genre, {}, is not one that bincube reads ({known})", excerpt(genre)));
    }
    if let Some(change) = parts.next_if(|part| part.starts_with(char::is_alphabetic)) {
        return Err(fault!(
            "this link changes the rules of {genre} with {}, which bincube can't obey",
            excerpt(change)
        ));
    }
    let mut number = |what: &str| {
        let part = parts.next().and_then(|part| part.parse::<usize>().ok());
        part.ok_or_else(|| damaged(&format!("it lacks its {what}")))
    };
    let columns = number("width")?;
    let size = checked_size(number("height")?, columns)?;
    let stars = if genre == "starbattle" { number("number of stars")? } else { 0 };
    let mut body = Body { signs: parts.next().unwrap_or_default().chars(), ends_early: false };
    let found = match genre {
        "sudoku" => Found::Sudoku(body.sudoku(size)?),
        "kakuro" => body.kakuro(size)?.into(),
        "starbattle" => Genre::StarBattle(StarBattle { stars, regions: body.regions(size)?, is_queens: false }).into(),
        "nonogram" => body.nonogram(size)?.into(),
        "hitori" => body.hitori(size)?.into(),
        _ => body.slitherlink(size)?.into(),
    };
    if body.ends_early {
        *note = Some("this link ends before its last clue, and the rest is taken as empty; was it cut short?".into());
    }
    if body.signs.next().is_some() || parts.next().is_some() {
        return Err(damaged("it goes on after its last cell"));
    }
    Ok(found)
}

fn damaged(cause: &str) -> Fault {
    fault!("this link is damaged: {cause}")
}

fn stray(sign: char) -> Fault {
    damaged(&format!("{sign:?} means nothing where it stands"))
}

/// One empty item for `first`, two for the letter after it, and so on.
fn gap<T>(first: char, sign: char) -> Vec<Option<T>> {
    (first..=sign).map(|_| None).collect()
}

/// What is left of a link's last part.
struct Body<'a> {
    signs: Chars<'a>,
    ends_early: bool,
}

impl Body<'_> {
    /// So many items, of which `decode` gives those that a sign starts. Those past the body's end are empty.
    fn items<T>(
        &mut self,
        count: usize,
        decode: impl Fn(char, &mut Self) -> Result<Vec<Option<T>>, Fault>,
    ) -> Result<Vec<Option<T>>, Fault> {
        let mut items = Vec::new();
        while items.len() < count
            && let Some(sign) = self.signs.next()
        {
            items.extend(decode(sign, self)?);
        }
        self.ends_early |= items.len() < count;
        items.resize_with(count, || None);
        Ok(items)
    }

    fn sign(&mut self) -> Result<char, Fault> {
        self.signs.next().ok_or_else(|| damaged("it ends too early"))
    }

    fn number(&mut self, length: usize, base: u32) -> Result<usize, Fault> {
        (0..length).try_fold(0, |number, _| Ok(number * base as usize + digit(self.sign()?, base)?))
    }

    /// The longer forms of this code are for numbers that fit no board of ours.
    fn number16(&mut self, sign: char) -> Result<Vec<Option<usize>>, Fault> {
        Ok(match sign {
            'g'..='z' => gap('g', sign),
            '-' => vec![Some(self.number(2, 16)?)],
            '+' => vec![Some(self.number(3, 16)?)],
            '.' => return Err("this link hides a clue behind a `?`, which bincube can't obey".into()),
            _ => vec![Some(digit(sign, 16)?)],
        })
    }

    fn sudoku(&mut self, Size { rows, columns }: Size) -> Result<Grid, Fault> {
        if rows != columns {
            return Err(damaged("a Sudoku is square"));
        }
        let numbers =
            self.items(rows * rows, |sign, body| if sign == '.' { Ok(vec![None]) } else { body.number16(sign) })?;
        if let Some(number) = numbers.iter().flatten().find(|number| !(1..=rows).contains(number)) {
            return Err(fault!("{number} is not a digit from 1 to {rows}"));
        }
        Ok(Grid::from_digits(rows, numbers.into_iter().map(|number| number.unwrap_or(0) as Digit).collect()))
    }

    /// A line's slots start next to the picture, and so with its last block.
    fn nonogram(&mut self, Size { rows, columns }: Size) -> Result<Genre, Fault> {
        let above = columns * rows.div_ceil(2);
        let slots = self.items(above + rows * columns.div_ceil(2), |sign, body| body.number16(sign))?;
        let clues = |slots: &[Option<usize>], length: usize| {
            let blocks = |line: &[Option<usize>]| line.iter().rev().flatten().copied().filter(|&n| n > 0).collect();
            slots.chunks(length.div_ceil(2)).map(blocks).collect()
        };
        Ok(Genre::Nonogram(Nonogram { rows: clues(&slots[above..], columns), columns: clues(&slots[..above], rows) }))
    }

    fn hitori(&mut self, size: Size) -> Result<Genre, Fault> {
        let items = self.items(size.area(), |sign, body| match sign {
            '.' | '@' | '%' => Ok(vec![None]),
            '-' => Ok(vec![Some(body.number(2, 36)?)]),
            _ => Ok(vec![Some(digit(sign, 36)?)]),
        })?;
        Ok(Genre::Hitori(Hitori(Sheet { size, items })))
    }

    fn slitherlink(&mut self, size: Size) -> Result<Genre, Fault> {
        let items = self.items(size.area(), |sign, _| match sign {
            '.' => Ok(vec![None]),
            'g'..='z' => Ok(gap('g', sign)),
            _ => {
                let code = digit(sign, 15)?;
                Ok([Some((code % 5) as u8), None, None][..=code / 5].to_vec())
            }
        })?;
        Ok(Genre::Slitherlink(Slitherlink(Sheet { size, items })))
    }

    /// The link leaves out the top row and the left column, and gives their totals last.
    fn kakuro(&mut self, inner: Size) -> Result<Genre, Fault> {
        let size = checked_size(inner.rows + 1, inner.columns + 1)?;
        let cells = self.items(inner.area(), |sign, body| match sign {
            'k'..='z' => Ok(gap('k', sign)),
            '.' => Ok(vec![Some(Totals::default())]),
            _ => Ok(vec![Some(Totals { down: total(sign)?, across: total(body.sign()?)? })]),
        })?;
        let mut items = vec![Some(Totals::default())];
        let mut before = |first: &Option<Totals>| {
            if first.is_some() {
                return Ok(None);
            }
            let sign = self.signs.next();
            self.ends_early |= sign.is_none();
            total(sign.unwrap_or('-'))
        };
        for first in &cells[..inner.columns] {
            items.push(Some(Totals { down: before(first)?, across: None }));
        }
        for row in cells.chunks(inner.columns) {
            items.push(Some(Totals { down: None, across: before(&row[0])? }));
            items.extend_from_slice(row);
        }
        kakuro_of(Sheet { size, items })
    }

    /// Numbers the regions that the walls make, from 1 in reading order.
    fn regions(&mut self, size: Size) -> Result<Sheet<usize>, Fault> {
        let mut joined = vec![Vec::new(); size.area()];
        for step in [[0, 1], [1, 0]] {
            let pair = |cell: Cell| Some([cell, size.moved(cell, step)?].map(|cell| cell.index(size.columns)));
            for five in size.cells().filter_map(pair).collect::<Vec<_>>().chunks(5) {
                let walls = self.number(1, 32)?;
                for (_, &[one, other]) in five.iter().enumerate().filter(|(place, _)| walls & (16 >> place) == 0) {
                    joined[one].push(other);
                    joined[other].push(one);
                }
            }
        }
        let mut items = vec![0; size.area()];
        let mut count = 0;
        while let Some(first) = items.iter().position(|&region| region == 0) {
            count += 1;
            let mut reached = vec![first];
            while let Some(cell) = reached.pop() {
                items[cell] = count;
                reached.extend(joined[cell].iter().filter(|&&other| items[other] == 0));
            }
        }
        Ok(Sheet { size, items })
    }
}

fn digit(sign: char, base: u32) -> Result<usize, Fault> {
    let value = sign.to_digit(base).filter(|_| !sign.is_ascii_uppercase());
    value.map(|value| value as usize).ok_or_else(|| stray(sign))
}

/// Older links have 0 for no total.
fn total(sign: char) -> Result<Option<u8>, Fault> {
    match sign {
        '-' | '0' => Ok(None),
        'A'..='Z' => Ok(Some(sign as u8 - b'A' + 20)),
        _ => Ok(Some(digit(sign, 20)? as u8)),
    }
}
