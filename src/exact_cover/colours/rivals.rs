//! Sparse sets of options, and each option's rivals as such a set.

use super::{Item, Problem};

/// Rivals are worked out when first needed, and forgotten if they come to take more than this.
const MOST_BLOCKS_KEPT: usize = 1 << 23;

/// Some of the 64 options from `64 * word` on.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub word: u32,
    pub bits: u64,
}

impl Block {
    pub fn options(self) -> impl Iterator<Item = usize> {
        let rests = std::iter::successors(Some(self.bits), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| 64 * self.word as usize + rest.trailing_zeros() as usize)
    }
}

/// Gathers options into blocks. It is all zeros between uses.
pub(super) struct Gatherer {
    bits: Vec<u64>,
    words: Vec<u32>,
}

impl Gatherer {
    pub fn new(options: usize) -> Self {
        Self { bits: vec![0; options.div_ceil(64)], words: Vec::new() }
    }

    /// In ascending order.
    pub fn gather(&mut self, options: impl Iterator<Item = u32>) -> Vec<Block> {
        options.for_each(|option| {
            let bits = &mut self.bits[option as usize / 64];
            if *bits == 0 {
                self.words.push(option / 64);
            }
            *bits |= 1 << (option % 64);
        });
        self.words.sort_unstable();
        self.words.drain(..).map(|word| Block { word, bits: std::mem::take(&mut self.bits[word as usize]) }).collect()
    }
}

pub(super) struct Rivals<'a> {
    problem: &'a Problem,
    known: Vec<Option<Vec<Block>>>,
    blocks_kept: usize,
    gatherer: Gatherer,
    /// Grows with the time spent here.
    pub work: usize,
}

impl<'a> Rivals<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let options = problem.options.len();
        Self { problem, known: vec![None; options], blocks_kept: 0, gatherer: Gatherer::new(options), work: 0 }
    }

    #[inline]
    pub fn of(&mut self, option: usize) -> &[Block] {
        self.work += 4;
        if self.known[option].is_none() {
            self.work_out(option);
        }
        self.known[option].as_deref().unwrap_or_default()
    }

    fn work_out(&mut self, option: usize) {
        let Problem { options, primary, secondary, .. } = self.problem;
        let through = |&(item, colour): &(Item, Option<i64>)| {
            let (plain, coloured) = match item {
                Item::Primary(number) => (&primary[number as usize][..], &[][..]),
                Item::Secondary(number) => (&[][..], &secondary[number as usize][..]),
            };
            let clashing = coloured.iter().filter(move |(_, other)| colour.is_none() || *other != colour);
            plain.iter().copied().chain(clashing.map(|&(other, _)| other))
        };
        let rivals =
            self.gatherer.gather(options[option].iter().flat_map(through).filter(|&other| other as usize != option));
        if self.blocks_kept > MOST_BLOCKS_KEPT {
            self.known.fill(None);
            self.blocks_kept = 0;
        }
        self.blocks_kept += rivals.len();
        self.work += 64 * rivals.len();
        self.known[option] = Some(rivals);
    }
}
