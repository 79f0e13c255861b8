//! The kinds of marking that can be generated. `propose/` says how to find one that a full grid keeps.

use crate::puzzle::board::Board;
use crate::puzzle::logic::suggestion;
use crate::puzzle::marking::{Kind, Marking};
use crate::puzzle::rule::Rules;
use crate::text::fault::{Fault, fault};
use crate::text::source::excerpt;

/// On larger grids, a few such clues are past the limit of a model.
const LARGEST_WITH_CLUES_OUTSIDE: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Motif {
    Line(Kind),
    /// With the line that defines it.
    Defined(Box<Marking>),
    Dot(Kind),
    Inequality,
    Quadruple,
    Outside(Kind),
    Cage,
    /// They cover the grid, so they are laid together and none is taken away.
    KenKen,
}

const BUILT_IN: [Motif; 15] = [
    Motif::Line(Kind::Thermo),
    Motif::Line(Kind::Arrow),
    Motif::Dot(Kind::WhiteDot),
    Motif::Dot(Kind::BlackDot),
    Motif::Dot(Kind::X),
    Motif::Dot(Kind::V),
    Motif::Line(Kind::Whispers),
    Motif::Line(Kind::Renban),
    Motif::Line(Kind::Palindrome),
    Motif::Quadruple,
    Motif::Outside(Kind::Sandwich),
    Motif::Outside(Kind::LittleKiller),
    Motif::Cage,
    Motif::Inequality,
    Motif::Outside(Kind::Skyscraper),
];

impl Motif {
    /// A built-in one, or a line that these rules define.
    pub fn named(typed: &str, rules: &Rules) -> Result<Self, Fault> {
        let defined = rules.definitions.iter().map(|line| Self::Defined(line.clone().into()));
        let all: Vec<Self> = defined.chain(BUILT_IN).collect();
        let name = typed.to_lowercase();
        let name = Kind::spelled(&name).map_or(&*name, |kind| kind.name());
        let Some(motif) = all.iter().find(|motif| motif.name() == name) else {
            let names: Vec<&str> = all.iter().map(Self::name).collect();
            let advice = match Kind::named(name) {
                Some(Kind::AllWhiteDots | Kind::AllBlackDots | Kind::AllXv | Kind::NonConsecutive) => {
                    "it is a rule of the whole grid, so give it among the rules, and name its dots here".into()
                }
                Some(_) => format!("the kinds are {}, and any line that you define", names.join(", ")),
                None => suggestion(name, names.into_iter()),
            };
            return Err(fault!("markings of the kind {} can't be generated; {advice}", excerpt(typed)));
        };
        let size = rules.board.digit_count();
        match motif {
            Self::Outside(kind) if rules.board.plain_size(kind.name())? > LARGEST_WITH_CLUES_OUTSIDE => {
                return Err(fault!("{name} is generated on grids of up to {LARGEST_WITH_CLUES_OUTSIDE} rows"));
            }
            Self::Dot(Kind::X) if size < 6 => {
                return Err(fault!("no two digits up to {size} make an x; take a larger grid"));
            }
            Self::Defined(line) if line.definition().is_some_and(|rule| rule.least_cells() == 0) => {
                return Err(fault!("{name} takes no cells, so it is no line"));
            }
            _ => {}
        }
        Ok(motif.clone())
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Line(kind) | Self::Dot(kind) | Self::Outside(kind) => kind.name(),
            Self::Defined(line) => line.name(),
            Self::Inequality => "inequality",
            Self::Quadruple => Kind::Quadruple.name(),
            Self::Cage | Self::KenKen => Kind::Cage.name(),
        }
    }

    /// How many a draft starts with, if it has no other kind.
    pub(super) fn usual_count(&self, board: &Board) -> usize {
        let cells = board.cell_count();
        match self {
            Self::Line(_) | Self::Defined(_) | Self::Quadruple => cells.div_ceil(7),
            Self::Dot(_) => cells / 2,
            Self::Inequality => cells * 2 / 3,
            Self::Outside(Kind::Skyscraper) => 3 * board.rows(),
            Self::Outside(_) => 3 * board.rows() / 2,
            Self::Cage => cells / 4,
            Self::KenKen => 0,
        }
    }
}
