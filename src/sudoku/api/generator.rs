//! New puzzles.

use std::ops::{ControlFlow, RangeInclusive};
use std::time::Duration;

use super::batch::{hand_over, until_break};
use super::reading::markings_in;
use crate::puzzle::grid::MAX_SIZE;
use crate::puzzle::marking::{Kind, Marking};
use crate::puzzle::symbols::Symbols;
use crate::puzzle::{Grid, Puzzle, Variant};
use crate::setting::generate::{Clues, Failure, Made, Maker, Motif, Request, Series, Symmetry};
use crate::setting::rate::Difficulty;
use crate::text::fault::fault;
use crate::work::parallel::cores;
use crate::{Error, Monitor};

/// The games on a Latin square, with the markings that make them.
const GAMES: [(&str, Motif); 3] =
    [("kenken", Motif::KenKen), ("futoshiki", Motif::Inequality), ("towers", Motif::Outside(Kind::Skyscraper))];
const SIZES_OF_GAMES: RangeInclusive<usize> = 4..=9;

/// Makes puzzles that have one solution. The same settings and seed give the same puzzles as `bincube generate`.
///
/// ```
/// use bincube::sudoku::{Difficulty, Generator, Solver, Symmetry, Variant};
///
/// let generator = Generator::new(&Variant::classic()).size(9).difficulty(Some(Difficulty::Hard));
/// let made = generator.symmetry(Symmetry::Rotational).generate(1)?;
/// assert_eq!(Solver::new().solve(&made.puzzle).solutions(), [&made.solution]);
/// # Ok::<(), bincube::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    pub(crate) variant: Variant,
    size: Option<usize>,
    pub(crate) symbols: Option<Symbols>,
    pub(crate) markings: Vec<Marking>,
    /// The names of the kinds of marking to lay, which may be defined only later.
    kinds: Vec<String>,
    request: Request,
    is_difficulty_chosen: bool,
    is_verified: bool,
    time_limit: Duration,
    threads: Option<usize>,
    monitor: Option<Monitor>,
}

/// What a [`Generator`] makes.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its only solution.
    pub solution: Grid,
}

impl Generator {
    pub(crate) const USUAL_TIME: Duration = Duration::from_secs(20);

    /// For easy puzzles. They are 9×9 unless the variant has a size of its own.
    pub fn new(variant: &Variant) -> Self {
        Self {
            variant: variant.clone(),
            size: None,
            symbols: None,
            markings: Vec::new(),
            kinds: Vec::new(),
            request: Request::default(),
            is_difficulty_chosen: false,
            is_verified: false,
            time_limit: Self::USUAL_TIME,
            threads: None,
            monitor: None,
        }
    }

    /// For a built-in variant, for `killer`, or for `kenken`, `futoshiki` or `towers`, which are from 4×4 to 9×9.
    ///
    /// ```
    /// let generator = bincube::sudoku::Generator::named("killer")?.size(4).symbols("WORD")?.verify(true);
    /// assert!(generator.generate(1)?.puzzle.rules()[0].starts_with("cage"));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn named(variant: &str) -> Result<Self, Error> {
        Self::of_game(variant).map_or_else(|| Ok(Self::new(&variant.parse()?)), Ok)
    }

    /// For the names that stand for more than a variant.
    pub(super) fn of_game(name: &str) -> Option<Self> {
        if name.eq_ignore_ascii_case("killer") {
            return Some(Self::new(&Variant::classic()).killer(true));
        }
        let (_, motif) = GAMES.into_iter().find(|(game, _)| name.eq_ignore_ascii_case(game))?;
        let mut generator = Self::new(&Variant::named("latin")?);
        generator.request.motifs.push(motif);
        Some(generator)
    }

    /// The number of rows, such as 4, 9 or 16.
    pub fn size(self, size: usize) -> Self {
        Self { size: Some(size), ..self }
    }

    /// `None` takes any.
    pub fn difficulty(mut self, difficulty: Option<Difficulty>) -> Self {
        self.request.difficulty = difficulty;
        self.is_difficulty_chosen = true;
        self
    }

    /// Chooses the symmetry of the clues' pattern.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.request.symmetry = symmetry;
        self
    }

    /// Whether to leave no clue that could be taken away.
    pub fn minimal(mut self, is_minimal: bool) -> Self {
        self.request.is_minimal = is_minimal;
        self
    }

    /// Whether each puzzle gets another solution when any one of these is dropped: a family of constraints, a single
    /// window or diagonal, a kind of marking, the cages' ban on repeats, or integrality.
    ///
    /// The difficulty is then any, unless one is chosen. [`Generator::notes`] names each rule that is left out of this.
    ///
    /// ```
    /// use bincube::sudoku::{Generator, Variant};
    ///
    /// let generator = Generator::new(&Variant::classic()).every_rule_matters(true);
    /// assert!(generator.notes()?.is_empty());
    /// assert!(generator.size(4).notes()?[0].starts_with("integrality is not made to matter"));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn every_rule_matters(mut self, needs_every_rule: bool) -> Self {
        self.request.needs_every_rule = needs_every_rule;
        self
    }

    /// A sentence for each rule that [`Generator::every_rule_matters`] leaves out with these settings, and why.
    pub fn notes(&self) -> Result<Vec<String>, Error> {
        Ok(self.series(0)?.generator.exemptions().iter().map(ToString::to_string).collect())
    }

    /// The grades that are worth asking for with these settings. A plain 4×4 Sudoku is always easy.
    ///
    /// ```
    /// # use bincube::sudoku::{Difficulty, Generator, Variant};
    /// assert_eq!(Generator::new(&Variant::classic()).size(4).grades()?, [Difficulty::Easy]);
    /// assert_eq!(Generator::named("towers")?.size(4).grades()?.len(), 5);
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn grades(&self) -> Result<Vec<Difficulty>, Error> {
        Ok(self.series(0)?.generator.grades())
    }

    /// Adds rules that every puzzle has, such as `anti-knight`, as [`Puzzle::with_rules`] does.
    pub fn rules(mut self, text: &str) -> Result<Self, Error> {
        let earlier = [self.variant.markings(), &self.markings].concat();
        self.markings.extend(markings_in(text, &earlier)?);
        Ok(self)
    }

    /// Gives each puzzle markings of its own, of each of these kinds, with commas or spaces between their names.
    /// `docs/generating.md` lists them. A line that [`Generator::rules`] defines is a kind too.
    ///
    /// No marking is needless. The difficulty is any, unless one is chosen.
    ///
    /// ```
    /// # use bincube::sudoku::{Generator, Variant};
    /// let rules = Generator::new(&Variant::classic()).markings("thermo, v").generate(1)?.puzzle.rules();
    /// assert!(rules[0].starts_with("thermo") && rules[rules.len() - 1].starts_with("v "));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn markings(mut self, kinds: &str) -> Self {
        let names = kinds.split(|c: char| c == ',' || c.is_whitespace()).filter(|name| !name.is_empty());
        self.kinds.extend(names.map(String::from));
        self
    }

    /// Exactly so many clues, in place of any pattern.
    ///
    /// ```
    /// # use bincube::sudoku::{Generator, Variant};
    /// let generator = Generator::new(&Variant::classic()).size(4);
    /// let counted = generator.clone().clues(10).generate(1)?.puzzle;
    /// assert_eq!(counted.clues().digits().iter().filter(|&&digit| digit > 0).count(), 10);
    /// let framed = generator.pattern("xxxx\nx..x\nx..x\nxxxx")?.generate(1)?.puzzle;
    /// assert!(framed.clues().get(0, 1).is_some() && framed.clues().get(1, 1).is_none());
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn clues(mut self, count: usize) -> Self {
        self.request.clues = Clues::Exactly(count);
        self
    }

    /// Clues in just these cells: a grid in which `.` is empty, and any other character is a clue.
    pub fn pattern(mut self, grid: &str) -> Result<Self, Error> {
        self.request.clues = Clues::of_pattern(grid)?;
        Ok(self)
    }

    /// Whether to cover the grid with cages, and give few clues or none.
    ///
    /// ```
    /// # use bincube::sudoku::{Generator, Variant};
    /// let puzzle = Generator::new(&Variant::classic()).killer(true).random_regions(true).generate(1)?.puzzle;
    /// assert!(puzzle.rules()[0].starts_with("cage") && puzzle.variant_name() == "jigsaw");
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn killer(mut self, is_killer: bool) -> Self {
        self.request.is_killer = is_killer;
        self
    }

    /// Whether each puzzle is a jigsaw with regions of its own.
    pub fn random_regions(mut self, has_random_regions: bool) -> Self {
        self.request.has_random_regions = has_random_regions;
        self
    }

    /// Whether to make complete grids. The settings for clues then have no effect.
    pub fn solved(mut self, is_solved: bool) -> Self {
        self.request.is_solved = is_solved;
        self
    }

    /// The digits' symbols, as [`Reader::symbols`](super::Reader::symbols) takes them.
    pub fn symbols(self, set: &str) -> Result<Self, Error> {
        Ok(Self { symbols: Some(set.parse()?), ..self })
    }

    /// Whether to pass each puzzle through both engines.
    pub fn verify(self, is_verified: bool) -> Self {
        Self { is_verified, ..self }
    }

    /// For each puzzle. The default is 20 s.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// How many puzzles are made at once, from 1 to 1,024. The default is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.clamp(1, 1024)), ..self }
    }

    /// Lets a monitor follow and cancel every call.
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Self { monitor: Some(monitor.clone()), ..self }
    }

    /// The first puzzle of a seed.
    pub fn generate(&self, seed: u64) -> Result<Generated, Error> {
        let mut first = None;
        self.clone().threads(1).generate_many(seed, 1, |made| {
            first = Some(made);
            ControlFlow::Continue(())
        })?;
        Ok(first.expect("it ends well only once it has made them all"))
    }

    /// Hands `each` so many different puzzles, in an order that doesn't depend on the threads, until it breaks.
    ///
    /// ```
    /// use bincube::sudoku::{Generator, Variant};
    ///
    /// let (generator, mut puzzles) = (Generator::new(&Variant::classic()).minimal(true).threads(2), Vec::new());
    /// generator.generate_many(7, 3, |made| {
    ///     puzzles.push(made.puzzle);
    ///     std::ops::ControlFlow::Continue(())
    /// })?;
    /// assert_eq!((puzzles.len(), &puzzles[0]), (3, &generator.generate(7)?.puzzle));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn generate_many(
        &self,
        seed: u64,
        count: u64,
        mut each: impl FnMut(Generated) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        until_break(self.series(seed)?.run(count, self.threads.unwrap_or_else(cores), |event| {
            hand_over(event, self.monitor.as_ref(), |(Made { puzzle, solution }, _)| {
                each(Generated { puzzle, solution })
            })
        }))
    }

    pub(crate) fn series(&self, seed: u64) -> Result<Series, Error> {
        let size = self.size.or(self.request.clues.size()).or(self.variant.size()).unwrap_or(9);
        if !(2..=MAX_SIZE).contains(&size) {
            return Err(fault!("a grid's size is from 2 to {MAX_SIZE}, and not {size}").into());
        }
        let symbols = self.symbols.clone().unwrap_or(Symbols::standard(size));
        if !symbols.fits(size) {
            return Err(fault!("the set of symbols {symbols} doesn't fit a {size}×{size} grid").into());
        }
        let variant = match self.variant.name() {
            "classic" | "jigsaw" | "six"
                if self.request.has_random_regions
                    && self.variant.is_built_in()
                    && self.variant.markings().is_empty() =>
            {
                "latin".parse()?
            }
            _ => self.variant.with_oblong_boxes(size).unwrap_or(self.variant.clone()),
        };
        let rules = variant.rules(size)?.with_markings(&self.markings).map_err(|refusal| refusal.cause)?;
        let mut request = self.request.clone();
        if !request.motifs.is_empty() && !SIZES_OF_GAMES.contains(&size) {
            return Err(fault!("KenKen, Futoshiki and Towers are from 4×4 to 9×9, and not {size}×{size}").into());
        } else if request.motifs == [Motif::KenKen] && !self.kinds.is_empty() {
            return Err(fault!("a KenKen's cages leave no room for more markings").into());
        }
        for name in &self.kinds {
            let motif = Motif::named(name, &rules)?;
            if !request.motifs.contains(&motif) {
                request.motifs.push(motif);
            }
        }
        if !self.is_difficulty_chosen && !request.needs_every_rule && request.motifs.is_empty() {
            request.difficulty = Some(Difficulty::Easy);
        }
        let generator = Maker::new(rules.into(), symbols, request)?;
        Ok(Series {
            generator,
            seed,
            time_limit: self.time_limit,
            is_verified: self.is_verified,
            is_graded: false,
            monitor: self.monitor.clone(),
        })
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::NoGrid => Self::NoGrid,
            Failure::Cancelled => Self::Cancelled,
            Failure::Wrong(disagreement, _) => disagreement.into(),
            Failure::NoPuzzleInTime(_)
            | Failure::NoNewPuzzleInTime
            | Failure::NotShownToMatter(_)
            | Failure::Unverified => Self::Undecided { reason: failure.to_string() },
        }
    }
}
