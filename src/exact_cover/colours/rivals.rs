//! Sets of options as bits: each item's options, and each option's rivals.

use super::{Item, Problem};

/// Rivals are worked out when first needed, and forgotten if they come to take more than this.
const MOST_BYTES_KEPT: usize = 256 << 20;
/// A row of so few pieces keeps the empty ones too, so that none has to be searched for.
const MOST_PIECES_KEPT_WHOLE: usize = 16;

/// Words that the processor can take in one or two steps.
pub(super) type Wide = [u64; WORDS];
const WORDS: usize = 4;

/// Some of the 64 options from `64 * word` on.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub word: usize,
    pub bits: u64,
}

impl Block {
    #[inline(always)]
    pub fn options(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let lowest = (self.bits != 0).then(|| 64 * self.word + self.bits.trailing_zeros() as usize);
            self.bits &= self.bits.wrapping_sub(1);
            lowest
        })
    }

    pub fn options_in(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
        words.enumerate().flat_map(|(word, bits)| Self { word, bits }.options())
    }

    pub fn and(self, bits: u64) -> Self {
        Self { bits: self.bits & bits, ..self }
    }

    pub fn all_of(options: &[u32]) -> Vec<Self> {
        let mut options = options.to_vec();
        options.sort_unstable();
        let block = |near: &[u32]| Self {
            word: near[0] as usize / 64,
            bits: near.iter().fold(0, |bits, option| bits | 1 << (option % 64)),
        };
        options.chunk_by(|a, b| a / 64 == b / 64).map(block).collect()
    }
}

/// One option's rivals: a bit for every option, in [`Wide`] pieces. In a large problem, the empty pieces are left out.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    /// The place of each piece, in order.
    pub places: &'a [u32],
    pub pieces: &'a [Wide],
}

impl Row<'_> {
    #[inline(always)]
    pub fn at(&self, place: usize) -> Wide {
        if self.places.get(place) == Some(&(place as u32)) {
            return self.pieces[place];
        }
        self.places.binary_search(&(place as u32)).map_or(Wide::default(), |at| self.pieces[at])
    }
}

pub(super) struct Rivals<'a> {
    problem: &'a Problem,
    /// For each primary item, its options.
    pub members: Vec<Vec<Block>>,
    /// For each option, where its row starts and ends among the pieces of all rows.
    spans: Vec<Option<[u32; 2]>>,
    pieces: Vec<Wide>,
    places: Vec<u32>,
    /// Room to work in: a whole row, all 0 between uses.
    marks: Vec<Wide>,
    /// Grows with the time spent on rivals.
    pub work: usize,
}

impl<'a> Rivals<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let options = problem.options.len();
        Self {
            problem,
            members: problem.primary.iter().map(|options| Block::all_of(options)).collect(),
            spans: vec![None; options],
            pieces: Vec::new(),
            places: Vec::new(),
            marks: vec![Wide::default(); options.div_ceil(64 * WORDS)],
            work: 0,
        }
    }

    /// Of a whole row, in words.
    pub fn width(&self) -> usize {
        self.marks.len() * WORDS
    }

    #[inline(always)]
    pub fn of<const COUNT: usize>(&mut self, options: [usize; COUNT]) -> [Row<'_>; COUNT] {
        if options.iter().any(|&option| self.spans[option].is_none()) {
            self.work_out(&options);
        }
        self.work += 16;
        options.map(|option| self.row(option))
    }

    #[inline(always)]
    fn row(&self, option: usize) -> Row<'_> {
        let [start, end] = self.spans[option].expect("it was worked out").map(|at| at as usize);
        Row { places: &self.places[start..end], pieces: &self.pieces[start..end] }
    }

    /// Visits the item's options that are no rivals of this one.
    pub fn for_each_friend(&mut self, option: usize, item: usize, mut visit: impl FnMut(usize)) {
        self.of([option]);
        let row = self.row(option);
        for block in &self.members[item] {
            block.and(!row.at(block.word / WORDS)[block.word % WORDS]).options().for_each(&mut visit);
        }
    }

    #[inline(never)]
    fn work_out(&mut self, options: &[usize]) {
        if size_of_val(&self.pieces[..]) > MOST_BYTES_KEPT {
            self.spans.fill(None);
            self.pieces.clear();
            self.places.clear();
        }
        for &option in options {
            if self.spans[option].is_none() {
                self.add_row(option);
            }
        }
    }

    fn add_row(&mut self, option: usize) {
        let start = self.places.len();
        let mut places = self.mark_rivals(option);
        if self.marks.len() <= MOST_PIECES_KEPT_WHOLE {
            places = (0..self.marks.len() as u32).collect();
        }
        places.sort_unstable();
        self.marks.as_flattened_mut()[option / 64] &= !(1 << (option % 64));
        self.pieces.extend(places.iter().map(|&place| std::mem::take(&mut self.marks[place as usize])));
        self.places.extend(places);
        self.spans[option] = Some([start as u32, self.places.len() as u32]);
    }

    /// Returns the places of the pieces that it marks.
    fn mark_rivals(&mut self, option: usize) -> Vec<u32> {
        let mut places = Vec::new();
        let mut mark = |Block { word, bits }| {
            let piece = &mut self.marks[word / WORDS];
            if piece[word % WORDS] == 0 && *piece == Wide::default() {
                places.push((word / WORDS) as u32);
            }
            piece[word % WORDS] |= bits;
            self.work += 4;
        };
        for &(item, colour) in &self.problem.options[option] {
            match item {
                Item::Primary(number) => self.members[number as usize].iter().copied().for_each(&mut mark),
                Item::Secondary(number) => {
                    for &(other, theirs) in &self.problem.secondary[number as usize] {
                        if colour.is_none() || theirs != colour {
                            mark(Block { word: other as usize / 64, bits: 1 << (other % 64) });
                        }
                    }
                }
            }
        }
        places
    }
}
