//! The kinds of marking: each one's name, how it is written, and what it says.

/// The numbers that follow a kind's name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Numbers {
    None,
    Optional,
    One,
    /// One or more digits of the grid.
    Digits,
}

/// The cells that follow those.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cells {
    None,
    One,
    Two,
    /// One or more, all different.
    Set,
    /// One or more, in order. A path may come back to a cell.
    Path,
    /// Two lists, with `|` between them.
    Lists,
    /// A whole row or column, from the clue's side.
    Line,
    /// A whole diagonal, from the clue's side.
    Diagonal,
}

macro_rules! kinds {
    ($($kind:ident $name:literal $numbers:ident $cells:ident $meaning:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Kind {
            $($kind),*
        }

        impl Kind {
            /// But for the first four: three that demand nothing of the board, and the rules that a user has named.
            pub const ALL: &[Self] = [$(Self::$kind),*].split_at(4).1;

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name),*
                }
            }

            pub fn meaning(self) -> &'static str {
                match self {
                    $(Self::$kind => $meaning),*
                }
            }

            pub(super) fn form(self) -> (Numbers, Cells) {
                match self {
                    $(Self::$kind => (Numbers::$numbers, Cells::$cells)),*
                }
            }
        }
    };
}

kinds! {
    Extra          "cell"            Digits   One      "an extra cell, off the board, holds a value in the range";
    Objective      "objective"       None     None     "the sum is as large, or as small, as it can be";
    Definition     "define"          None     None     "a rule gets a name, and a sentence";
    Defined        "defined"         None     Path     "the line keeps the rule of that name";
    AntiKnight     "anti-knight"     None     None     "cells a knight's move apart differ";
    AntiKing       "anti-king"       None     None     "cells that touch at a corner differ";
    DisjointGroups "disjoint-groups" None     None     "cells in the same place of their boxes differ";
    NonConsecutive "non-consecutive" None     None     "neighbours with no dot between them don't differ by 1";
    AllWhiteDots   "all-white-dots"  None     None     "neighbours with no dot between them have no white dot's difference";
    AllBlackDots   "all-black-dots"  None     None     "neighbours with no dot between them have no black dot's ratio";
    AllXv          "all-xv"          None     None     "neighbours with no X or V between them add up to neither 10 nor 5";
    Connected      "connected"       Digits   None     "the cells that hold one of these digits form at most one area";
    Allowed        "allowed"         Digits   One      "the cell holds one of the listed digits";
    Odd            "odd"             None     Set      "the digit is odd";
    Even           "even"            None     Set      "the digit is even";
    Maximum        "maximum"         None     Set      "the digit is greater than its unmarked neighbours";
    Minimum        "minimum"         None     Set      "the digit is less than its unmarked neighbours";
    WhiteDot       "white-dot"       Optional Two      "the digits differ by 1, or by the number";
    BlackDot       "black-dot"       Optional Two      "one digit is twice the other, or so many times";
    X              "x"               None     Two      "the digits add up to 10";
    V              "v"               None     Two      "the digits add up to 5";
    Cage           "cage"            Optional Set      "the digits differ, and add up to the number";
    Distinct       "distinct"        None     Set      "the digits differ";
    Clone          "clone"           None     Lists    "both shapes hold the same digits in the same places";
    Quadruple      "quadruple"       Digits   Set      "the listed digits stand in the cells around";
    RowIndexer     "row-indexer"     None     Set      "the digit names the row in which its column holds this row's number";
    ColumnIndexer  "column-indexer"  None     Set      "the digit names the column in which its row holds this column's number";
    BoxIndexer     "box-indexer"     None     Set      "the digit names the place in which its box holds this place's number";
    Sum            "sum"             One      Set      "the digits add up to the number, and may repeat";
    Product        "product"         One      Set      "the digits multiply to the number, and may repeat";
    Difference     "difference"      One      Two      "the digits differ by the number";
    Quotient       "quotient"        One      Two      "one digit is so many times the other";
    Thermo         "thermo"          None     Path     "the digits rise from the bulb";
    SlowThermo     "slow-thermo"     None     Path     "the digits never fall from the bulb";
    Palindrome     "palindrome"      None     Path     "the line reads the same from both ends";
    Whispers       "whispers"        Optional Path     "successive digits differ by at least half the size, or by the number";
    Renban         "renban"          None     Set      "the digits are a run of consecutive ones, in any order";
    Nabner         "nabner"          None     Set      "any two digits differ by at least 2";
    Between        "between"         None     Path     "the inner digits lie strictly between the ends";
    Lockout        "lockout"         None     Path     "the ends are far apart, and no inner digit lies from one to the other";
    RegionSum      "region-sum"      None     Path     "each stretch within a box has the same sum";
    Entropic       "entropic"        None     Path     "any three successive digits are a low, a middle and a high one";
    Modular        "modular"         None     Path     "any three successive digits differ modulo 3";
    Zipper         "zipper"          None     Path     "digits equally far from the middle have one sum, which a middle cell holds";
    DoubleArrow    "double-arrow"    None     Path     "the ends add up to the sum of the inner digits";
    Arrow          "arrow"           None     Lists    "the digits on the arrow add up to the number in its circle";
    Sandwich       "sandwich"        One      Line     "the digits between the lowest and the highest add up to the number";
    XSum           "x-sum"           One      Line     "with X as the first digit, the first X digits add up to the number";
    Skyscraper     "skyscraper"      One      Line     "so many digits are greater than all before them";
    LittleKiller   "little-killer"   One      Diagonal "the diagonal adds up to the number";
    Equation       "equation"        None     None     "a linear rule over the digits, or over the cube's variables";
    Logic          "logic"           None     None     "the condition holds";
    Table          "table"           None     Path     "the cells hold one of the listed tuples";
    Regex          "regex"           None     Path     "the digits along the line match the pattern";
    Automaton      "automaton"       None     Path     "the digits along the line lead from a start state to an accepting one";
}

impl Kind {
    /// Whatever its case, and with or without its hyphens.
    pub fn named(name: &str) -> Option<Self> {
        let plain: Vec<u8> = name.to_ascii_lowercase().bytes().filter(|byte| !b"-_".contains(byte)).collect();
        Self::ALL
            .iter()
            .copied()
            .find(|kind| kind.name().bytes().filter(|&byte| byte != b'-').eq(plain.iter().copied()))
    }

    /// Whether it speaks of whole rows, or of digits as places, as only a square with the digits 1 to N allows.
    pub fn needs_square(self) -> bool {
        matches!(self.form().1, Cells::Line | Cells::Diagonal)
            || matches!(self, Self::DisjointGroups | Self::RowIndexer | Self::ColumnIndexer | Self::BoxIndexer)
    }

    /// Whether it divides, or counts bands of digits from 1.
    pub fn needs_digits_from_one(self) -> bool {
        matches!(
            self,
            Self::BlackDot | Self::AllBlackDots | Self::Quotient | Self::Product | Self::Entropic | Self::Lockout
        )
    }

    /// Whether its line is read by [`logic`](crate::puzzle::logic).
    pub fn is_logic(self) -> bool {
        matches!(self, Self::Logic | Self::Table | Self::Regex | Self::Automaton | Self::Defined | Self::Definition)
    }

    /// Whether it can be a part of an expression. A kind whose meaning depends on the other markings can't.
    pub fn can_nest(self) -> bool {
        self.form().1 != Cells::None && !self.is_logic() && !matches!(self, Self::Maximum | Self::Minimum)
    }

    /// Whether it says nothing of where its cells lie, so that they may be extra cells.
    pub fn takes_extra_cells(self) -> bool {
        self.can_nest() && !self.needs_square() && !self.needs_boxes()
    }

    pub fn needs_boxes(self) -> bool {
        matches!(self, Self::DisjointGroups | Self::BoxIndexer | Self::RegionSum)
    }
}
