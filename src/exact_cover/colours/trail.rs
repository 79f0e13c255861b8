//! What the search knows about each option, in the order that it found out, and why.

/// That an option is in the cover, or that it is not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fact(u32);

impl Fact {
    pub fn removed(option: usize) -> Self {
        Self(2 * option as u32)
    }

    pub fn chosen(option: usize) -> Self {
        Self::removed(option).opposite()
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn is_removal(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn option(self) -> usize {
        self.index() / 2
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// A guess, or a fact that is taken on trust.
    Given,
    /// The option is the only live one of this item.
    LastOf(u32),
    /// It is a rival of this chosen option.
    RivalOf(u32),
    /// It is a rival of every live option of this item.
    RivalOfAll(u32),
    /// The opposite would complete this nogood.
    Nogood(u32),
    /// With the opposite, the guesses so far lead to no cover that is cheap enough.
    Cost,
}

pub(super) struct Trail {
    pub facts: Vec<Fact>,
    /// For each open guess: its option, and how many facts came before it.
    pub guesses: Vec<(usize, usize)>,
    /// For each option with a fact: how many guesses were open when it was found, and its reason.
    depths: Vec<u32>,
    pub reasons: Vec<Reason>,
    holds: Vec<bool>,
}

impl Trail {
    pub fn new(options: usize) -> Self {
        Self {
            facts: Vec::new(),
            guesses: Vec::new(),
            depths: vec![0; options],
            reasons: vec![Reason::Given; options],
            holds: vec![false; 2 * options],
        }
    }

    pub fn holds(&self, fact: Fact) -> bool {
        self.holds[fact.index()]
    }

    pub fn depth(&self) -> usize {
        self.guesses.len()
    }

    pub fn depth_of(&self, fact: Fact) -> usize {
        self.depths[fact.option()] as usize
    }

    /// The first `depth` guesses.
    pub fn guessed(&self, depth: usize) -> impl Iterator<Item = Fact> {
        self.guesses[..depth].iter().map(|&(option, _)| Fact::chosen(option))
    }

    #[inline(always)]
    pub fn push(&mut self, fact: Fact, reason: Reason) {
        self.holds[fact.index()] = true;
        self.depths[fact.option()] = self.depth() as u32;
        self.reasons[fact.option()] = reason;
        self.facts.push(fact);
    }

    /// Keeps the first `depth` guesses with what follows from them, and shows `undo` each other fact.
    pub fn cut_to(&mut self, depth: usize, mut undo: impl FnMut(Fact)) {
        let Some(&(_, kept)) = self.guesses.get(depth) else { return };
        self.guesses.truncate(depth);
        for fact in self.facts.drain(kept..) {
            self.holds[fact.index()] = false;
            undo(fact);
        }
    }
}
