//! What to say of a request that wasn't met.

use super::draft::Lack;
use super::{Clues, Request, Symmetry};
use crate::setting::rate::Difficulty;

impl Request {
    /// `lack` is what most attempts with markings failed on.
    pub(super) fn advice(&self, lack: Option<Lack>) -> String {
        let cause = match lack {
            Some(Lack::Motif(motif)) => {
                let name = self.motifs[motif].name();
                format!("Most attempts found no place where `{name}` was needed. Leave that kind out, or try ")
            }
            Some(Lack::Clues) => "In most attempts the markings were too weak for so few clues. Try ".into(),
            Some(Lack::Need) => "Most attempts were left with a needless marking. Try ".into(),
            Some(Lack::Grade) | None => "Try ".into(),
        };
        let has_motifs = !self.motifs.is_empty();
        let ways = [
            (lack == Some(Lack::Clues), "another kind of marking as well"),
            (matches!(self.clues, Clues::Exactly(_)), "any number of clues"),
            (matches!(self.clues, Clues::Pattern(_)), "no pattern"),
            (self.difficulty.is_some_and(|asked| has_motifs || asked != Difficulty::Easy), "the difficulty `any`"),
            (self.is_minimal, "a puzzle that isn't minimal"),
            (self.symmetry != Symmetry::None, "no symmetry"),
            (true, "another size"),
        ];
        let ways: Vec<&str> = ways.into_iter().filter_map(|(may_help, way)| may_help.then_some(way)).collect();
        format!("{cause}{}, or a longer time limit.", ways.join(", "))
    }
}
