//! How digits are spelled: `1`–`9`, `0`–`F`, `A`–`P`, numbers, or a set of the user's own.

use std::borrow::Cow;
use std::str::FromStr;

use super::board::Board;
use super::grid::{Digit, EMPTY, Grid};
use crate::text::fault::{Fault, fault};

const ALPHANUMERIC: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Symbols {
    /// One ASCII digit or capital for each digit, in order.
    Characters(Cow<'static, str>),
    /// Decimal numbers from 1.
    Numbers,
}

impl Symbols {
    /// For a puzzle that has no symbols of its own.
    pub fn standard(size: usize) -> Self {
        let characters = match size {
            ..=9 => Self::starting_at('1', size),
            16 => Self::starting_at('0', size),
            25 => Self::starting_at('A', size),
            _ => None,
        };
        characters.unwrap_or(Self::Numbers)
    }

    /// A board that is no plain square spells its digits as the numbers that they are.
    pub fn of_board(board: &Board) -> Self {
        let count = board.digit_count();
        match (board.is_square(), board.starts_at_zero()) {
            (true, _) => Self::standard(count),
            (_, true) => Self::starting_at('0', count).unwrap_or(Self::Numbers),
            (_, false) => Self::starting_at('1', count).filter(|_| count <= 9).unwrap_or(Self::Numbers),
        }
    }

    /// A run along `0`–`9`, `A`–`Z`, if that many follow `first`.
    pub fn starting_at(first: char, size: usize) -> Option<Self> {
        let start = ALPHANUMERIC.find(first)?;
        ALPHANUMERIC.get(start..start + size).map(|run| Self::Characters(run.into()))
    }

    pub fn fits(&self, size: usize) -> bool {
        match self {
            Self::Characters(set) => set.len() == size,
            Self::Numbers => true,
        }
    }

    /// The digit that a capital or a numeral stands for.
    pub fn digit_of(&self, symbol: char) -> Option<Digit> {
        let position = match self {
            Self::Characters(set) => {
                // Most sets count up from their first symbol.
                let guess = (symbol as usize).wrapping_sub(set.bytes().next()?.into());
                let is_symbol = |byte: u8| char::from(byte) == symbol;
                if set.as_bytes().get(guess).is_some_and(|&byte| is_symbol(byte)) {
                    Some(guess)
                } else {
                    set.bytes().position(is_symbol)
                }
            }
            Self::Numbers => symbol.to_digit(10).and_then(|number| (number as usize).checked_sub(1)),
        };
        position.map(|position| position as Digit + 1)
    }

    pub fn spell(&self, digit: Digit) -> Cow<'_, str> {
        match self {
            _ if digit == EMPTY => ".".into(),
            Self::Characters(set) => set[usize::from(digit) - 1..usize::from(digit)].into(),
            Self::Numbers => digit.to_string().into(),
        }
    }

    /// A sentence, if a digit's symbol is not its number.
    pub fn mapping(&self, size: usize) -> Option<String> {
        let digits = [1, 2, size as Digit].map(|digit| (digit, self.spell(digit)));
        let [(_, first), (_, second), (_, last)] = &digits;
        digits.iter().any(|(digit, symbol)| digit.to_string() != *symbol).then(|| {
            format!("In names, digits count from 1: d1 is the symbol {first}, d2 is {second}, and so on to d{size}, which is {last}.")
        })
    }

    /// The line form of a grid. A hole is `#`, and extra cells are left out.
    pub fn line(&self, grid: &Grid) -> String {
        let board = grid.board();
        if board.has_holes() || board.extra_cells().len() > 0 {
            let spell = |place| if board.has(place) { self.spell(grid[place]) } else { "#".into() };
            return board.places().map(spell).collect::<Vec<_>>().join(if *self == Self::Numbers { " " } else { "" });
        }
        match self {
            Self::Characters(set) => {
                let spell = |&digit: &Digit| *set.as_bytes().get(usize::from(digit).wrapping_sub(1)).unwrap_or(&b'.');
                String::from_utf8(grid.digits().iter().map(spell).collect()).expect("symbols are ASCII")
            }
            Self::Numbers => grid.digits().iter().map(|&digit| self.spell(digit)).collect::<Vec<_>>().join(" "),
        }
    }
}

impl std::fmt::Display for Grid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&Symbols::of_board(self.board()).line(self))
    }
}

/// The form that [`FromStr`] reads.
impl std::fmt::Display for Symbols {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Characters(set) if ALPHANUMERIC.contains(&**set) => {
                write!(f, "{}-{}", &set[..1], &set[set.len() - 1..])
            }
            Self::Characters(set) => f.write_str(set),
            Self::Numbers => f.write_str("numbers"),
        }
    }
}

impl FromStr for Symbols {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let text = text.trim().to_ascii_uppercase().replace('–', "-").replace([',', ' '], "");
        let is_number_range =
            text.strip_prefix("1-").and_then(|last| last.parse::<u8>().ok()).is_some_and(|last| last > 9);
        if text == "NUMBERS" || is_number_range {
            return Ok(Self::Numbers);
        }
        let usage = || Fault::from("expected a range (0-F, 1-9A-G, A-P), a list of letters and digits, or `numbers`");
        let position = |symbol: Option<char>| symbol.and_then(|symbol| ALPHANUMERIC.find(symbol)).ok_or_else(usage);
        let mut set = String::new();
        let mut rest = text.chars().peekable();
        while rest.peek().is_some() {
            let first = position(rest.next())?;
            let last = if rest.next_if_eq(&'-').is_some() { position(rest.next())? } else { first };
            if last < first {
                return Err(usage());
            }
            for symbol in ALPHANUMERIC[first..=last].chars() {
                if set.contains(symbol) {
                    return Err(fault!("{symbol} is listed twice"));
                }
                set.push(symbol);
            }
        }
        if set.len() < 2 { Err(usage()) } else { Ok(Self::Characters(set.into())) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_are_read_as_ranges_or_lists_and_read_back() {
        for (text, set) in [("0-F", "0123456789ABCDEF"), ("1–9a–g", "123456789ABCDEFG"), ("word", "WORD")] {
            let symbols: Symbols = text.parse().unwrap();
            assert_eq!(symbols, Symbols::Characters(set.into()));
            assert_eq!(symbols.to_string().parse(), Ok(symbols));
        }
        assert_eq!("1-16".parse(), Ok(Symbols::Numbers));
    }

    #[test]
    fn malformed_sets_are_refused() {
        for text in ["", "A", "F-0", "A-", "AA", "<>&", "é-ü"] {
            assert!(text.parse::<Symbols>().is_err(), "{text}");
        }
    }
}
