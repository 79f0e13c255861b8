//! Variants: lists of regions, read from TOML.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::board::Board;
use super::definition::{Definition, VariantError};
use super::filter::Filter;
use super::genre::{Genre, GenreShare};
use super::grid::{Cell, oblong_boxes};
use super::marking::Marking;
use super::rule::{Rule, Rules};
use crate::text::fault::fault;

struct BuiltIn {
    names: &'static [&'static str],
    text: &'static str,
    variant: OnceLock<Variant>,
}

const fn built_in(names: &'static [&'static str], text: &'static str) -> BuiltIn {
    BuiltIn { names, text, variant: OnceLock::new() }
}

/// So many of the first are for one square grid.
const SQUARE_VARIANTS: usize = 6;
static BUILT_IN: [BuiltIn; 14] = [
    built_in(&["classic"], include_str!("../../models/classic.toml")),
    built_in(&["hyper", "windoku"], include_str!("../../models/hyper.toml")),
    built_in(&["diagonal", "x"], include_str!("../../models/diagonal.toml")),
    built_in(&["jigsaw"], include_str!("../../models/jigsaw.toml")),
    built_in(&["six", "6x6"], include_str!("../../models/six.toml")),
    built_in(&["latin", "kenken", "futoshiki", "towers"], include_str!("../../models/latin.toml")),
    built_in(&["samurai", "gattai-5"], include_str!("../../models/samurai.toml")),
    built_in(&["butterfly"], include_str!("../../models/butterfly.toml")),
    built_in(&["flower"], include_str!("../../models/flower.toml")),
    built_in(&["sohei"], include_str!("../../models/sohei.toml")),
    built_in(&["windmill"], include_str!("../../models/windmill.toml")),
    built_in(&["gattai-8"], include_str!("../../models/gattai-8.toml")),
    built_in(&["shogun"], include_str!("../../models/shogun.toml")),
    built_in(&["sumo"], include_str!("../../models/sumo.toml")),
];

/// A kind of Sudoku: the regions that must hold each digit once, and any markings that all its puzzles have.
#[derive(Clone, Debug)]
pub struct Variant {
    definition: Arc<Definition>,
    markings: Arc<[Marking]>,
    /// `None` where it is for plain squares.
    board: Option<Board>,
    /// Where it only tells the reader which genre a text is of.
    genre: Option<&'static str>,
    rules_by_size: Arc<Mutex<HashMap<usize, Arc<Rules>>>>,
}

impl Definition {
    pub fn is_classic(&self) -> bool {
        self.name == "classic" && self.is_built_in()
    }

    pub fn is_built_in(&self) -> bool {
        Variant::named(&self.name)
            .is_some_and(|known| std::ptr::eq(&*known.definition, self) || *known.definition == *self)
    }
}

impl Variant {
    /// Rows, columns and boxes.
    pub fn classic() -> Self {
        Self::named("classic").expect("classic is built in")
    }

    /// A built-in variant: `classic`, `hyper` (`windoku`), `diagonal` (`x`), `jigsaw`, `six` or `latin` (`kenken`, `futoshiki`, `towers`), or one of the
    /// overlapping layouts `samurai`, `butterfly`, `flower`, `sohei`, `windmill`, `gattai-8`, `shogun` and `sumo`.
    ///
    /// The genres `kakuro`, `queens`, `star-battle`, `binairo`, `unruly`, `nonogram`, `hitori` and `slitherlink` are for
    /// reading a text that doesn't name its game.
    pub fn named(name: &str) -> Option<Self> {
        let is_among = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name.trim()));
        let Some(entry) = BUILT_IN.iter().find(|entry| is_among(entry.names)) else {
            return Genre::NAMES.iter().find(|names| is_among(names)).map(|names| Self::of_genre(names[0]));
        };
        let read = || Self::from_toml(entry.text).expect("the built-in variants are tested");
        Some(entry.variant.get_or_init(read).clone())
    }

    fn of_genre(name: &'static str) -> Self {
        let definition = Arc::new(Definition::of_genre(name));
        Self { definition, markings: Arc::default(), board: None, genre: Some(name), rules_by_size: Arc::default() }
    }

    pub(crate) fn genre(&self) -> Option<&'static str> {
        self.genre
    }

    /// Reads the text of a variant file.
    pub fn from_toml(text: &str) -> Result<Self, VariantError> {
        Self::new(Definition::from_toml(text)?)
    }

    /// Rows, columns, and boxes drawn by a map with one label for each cell.
    pub(crate) fn jigsaw(size: usize, map: &str) -> Result<Self, VariantError> {
        Self::new(Definition::jigsaw(size, map))
    }

    /// Rows, columns, and these regions, each with its family. It is a built-in variant or a jigsaw if it can be.
    pub(crate) fn latin_with(size: usize, regions: &[(&str, Vec<Cell>)]) -> Result<Self, VariantError> {
        let as_set = |cells: &[Cell]| cells.iter().copied().collect::<BTreeSet<_>>();
        let boxes: Vec<_> =
            regions.iter().filter(|(family, _)| *family == "box").map(|(_, cells)| as_set(cells)).collect();
        let built_in_with = |wanted: BTreeSet<BTreeSet<Cell>>| {
            let has_those = |rules: Arc<Rules>| {
                let others = rules.families().into_iter().skip(2).flat_map(|(_, regions)| regions);
                rules.boxes().len() == boxes.len()
                    && others.map(|region| as_set(&region.cells)).collect::<BTreeSet<_>>() == wanted
            };
            let mut known = BUILT_IN[..SQUARE_VARIANTS].iter().filter_map(|entry| Self::named(entry.names[0]));
            known.find(|variant| variant.rules(size).is_ok_and(has_those))
        };
        if let Some(variant) = built_in_with(regions.iter().map(|(_, cells)| as_set(cells)).collect()) {
            return Ok(variant);
        }
        let label = |cell: Cell| {
            boxes.iter().position(|cells| cells.contains(&cell)).map_or(".".into(), |at| (at + 1).to_string())
        };
        let map = Cell::all(size).map(label).collect::<Vec<_>>().join(if size > 9 { " " } else { "" });
        let start = built_in_with(boxes.iter().cloned().collect())
            .map_or_else(|| Definition::jigsaw(size, &map), |known| (*known.definition).clone());
        let others = regions.iter().filter(|(family, _)| *family != "box");
        Self::new(
            others.fold(start, |definition, (family, cells)| definition.with_region("custom", size, family, cells)),
        )
    }

    pub(crate) fn new(definition: Definition) -> Result<Self, VariantError> {
        let (definition, markings) = definition.split(|| Self::classic().definition)?;
        definition.validate()?;
        let board = definition.own_board().map_err(VariantError)?;
        let variant = Self {
            board,
            definition: Arc::new(definition),
            markings: markings.into(),
            genre: None,
            rules_by_size: Arc::default(),
        };
        if let Some(size) = variant.size() {
            variant.rules(size)?;
        }
        Ok(variant)
    }

    /// The same variant for a size whose boxes can't be square, if it needs that and can have it.
    pub(crate) fn with_oblong_boxes(&self, size: usize) -> Option<Self> {
        if size == 6 && self.definition.is_classic() && self.markings.is_empty() {
            return Self::named("six");
        }
        let sized = self.definition.with_boxes(oblong_boxes(size)?)?;
        Self::new(sized.with_rules(self.markings.iter().map(Marking::to_string).collect())).ok()
    }

    /// The name that its file gives it.
    pub fn name(&self) -> &str {
        &self.definition.name
    }

    pub(crate) fn built_in_names() -> String {
        BUILT_IN
            .iter()
            .map(|entry| entry.names)
            .chain(Genre::NAMES)
            .map(|names| names[0])
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.definition.is_built_in()
    }

    pub(crate) fn has_regions_of(&self, other: &Self) -> bool {
        self.definition.has_regions_of(&other.definition)
    }

    pub(crate) fn markings(&self) -> &[Marking] {
        &self.markings
    }

    /// The one number of digits that it fits, if it names one.
    pub(crate) fn size(&self) -> Option<usize> {
        self.board.as_ref().map(Board::digit_count).or(self.definition.size)
    }

    /// The one board that it is played on, unless it is for plain squares.
    pub(crate) fn board(&self) -> Option<&Board> {
        self.board.as_ref()
    }

    pub(crate) fn origins(&self) -> Vec<Cell> {
        self.definition.origins()
    }

    /// For clues that stand on this board.
    pub(crate) fn rules_on(&self, board: &Board) -> Result<Arc<Rules>, VariantError> {
        let own = self.board.clone().unwrap_or(Board::square(board.digit_count()));
        if own != *board && board.with_extras(Vec::new()).ok().is_none_or(|bare| bare != own) {
            return Err(VariantError(fault!("variant {} is for a {own}, but this is a {board}", self.name())));
        }
        self.rules(board.digit_count())
    }

    /// For so many digits.
    pub(crate) fn rules(&self, size: usize) -> Result<Arc<Rules>, VariantError> {
        if let Some(name) = self.genre {
            return Err(VariantError(fault!("{name} has clues of its own kind, so it fits no grid of a Sudoku")));
        }
        let mut known = self.rules_by_size.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(rules) = known.get(&size) {
            return Ok(rules.clone());
        }
        let board = self.board.clone().unwrap_or(Board::square(size));
        if board.digit_count() != size {
            return Err(VariantError(fault!("variant {} is for a {board}, and not for {size}×{size}", self.name())));
        }
        let list = self.definition.lay_out(&board)?.into_iter().map(Rule::Region).collect();
        let regions = Rules {
            definition: self.definition.clone(),
            board,
            list,
            marked: Vec::new(),
            variant_markings: self.markings.clone(),
            definitions: Vec::new(),
            objective: None,
            filter: Filter::default(),
            genre: None,
            genre_share: GenreShare::default(),
        };
        let rules = Arc::new(regions.with_markings(&self.markings).map_err(|refusal| VariantError(refusal.cause))?);
        known.insert(size, rules.clone());
        Ok(rules)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spans(variant: &Variant, size: usize, family: &str) -> Vec<String> {
        let rules = variant.rules(size).unwrap();
        let (_, regions) = rules.families().into_iter().find(|(name, _)| *name == family).unwrap();
        regions.iter().map(|region| format!("{}:{}", region.cells[0], region.cells[size - 1])).collect()
    }

    #[test]
    fn every_built_in_variant_loads_under_each_of_its_names() {
        for entry in &BUILT_IN {
            for name in entry.names {
                let variant = Variant::named(name).unwrap();
                assert_eq!(variant.name(), entry.names[0]);
                let rules = variant.rules(variant.size().unwrap_or(9)).unwrap();
                assert_eq!(rules.is_latin(), variant.board().is_none());
            }
        }
    }

    #[test]
    fn comments_and_blank_lines_leave_a_variant_what_it_is() {
        for entry in &BUILT_IN {
            assert!(Variant::from_toml(&format!("# My copy\n\n{}", entry.text)).unwrap().is_built_in());
        }
    }

    #[test]
    fn hyper_windows_stand_one_cell_in_at_every_order() {
        let hyper = Variant::named("hyper").unwrap();
        assert_eq!(spans(&hyper, 9, "window"), ["r2c2:r4c4", "r2c6:r4c8", "r6c2:r8c4", "r6c6:r8c8"]);
        assert_eq!(spans(&hyper, 4, "window"), ["r2c2:r3c3"]);
        assert_eq!(spans(&hyper, 16, "window").len(), 9);
    }

    #[test]
    fn overlapping_grids_share_their_cells_and_boxes() {
        let counts = [
            ("samurai", 369),
            ("butterfly", 144),
            ("flower", 189),
            ("sohei", 288),
            ("windmill", 333),
            ("gattai-8", 576),
            ("shogun", 783),
            ("sumo", 909),
        ];
        for (name, cells) in counts {
            let rules = Variant::named(name).unwrap().rules(9).unwrap();
            assert_eq!([rules.board.cell_count(), 9 * rules.boxes().len()], [cells; 2], "{name}");
        }
    }

    #[test]
    fn boxes_may_be_rectangular() {
        let boxes = spans(&Variant::named("six").unwrap(), 6, "box");
        assert_eq!(boxes[..3], ["r1c1:r2c3", "r1c4:r2c6", "r3c1:r4c3"]);
    }

    #[test]
    fn a_malformed_file_names_its_place_and_cause() {
        let head = "version = 1\nname = 'mine'\nsize = 4\n[[regions]]\nfamily = 'blob'\n";
        for (table, expected) in [
            ("shape = 'circles'", "line 6: unknown variant `circles`"),
            ("shap = 'rows'", "line 6: unknown field `shap`"),
            ("shape = ", "line 6:"),
            ("", "line 4: family \"blob\": give exactly one"),
            ("cells = ['r1c1:r1c3']", "has 3 cells, but needs 4"),
            ("cells = ['r1c1:r1c3 r1c2']", "r1c2 stands twice"),
            ("cells = ['r1c1:r1c5']", "\"r1c5\" is not a cell"),
            ("map = '1122 1122 3344 3343'", "region \"3\" of the map, from r3c1, has 5 cells"),
            ("map = '1122'", "the map has 4 cells, but needs 16"),
            ("shape = 'boxes'\nheight = 0\nwidth = 4", "has 0 cells"),
            ("shape = 'boxes'\ngap = 3", "no regions"),
        ] {
            let error = Variant::from_toml(&format!("{head}{table}")).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }

    #[test]
    fn a_file_of_version_2_may_have_rules() {
        let read =
            |version: u32, rest: &str| Variant::from_toml(&format!("version = {version}\nname = 'mine'\n{rest}"));
        let rules = read(2, "rules = ['anti-king', 'r1c1 < r2c2']").unwrap().rules(4).unwrap();
        assert_eq!((rules.family_names(), &*rules.marked[1].name), (vec!["row", "col", "box"], "equation1"));
        for (version, rest, expected) in [
            (1, "rules = ['anti-king']", "needs `version = 2`"),
            (2, "rules = [\n'anti-king',\n'termo r1c1']", "line 5: there is no rule \"termo\""),
            (2, "size = 4\nrules = ['odd r5c1']", "r5c1 is outside this 4×4 grid"),
            (2, "[[regions]]\nfamily = 'row'\nrules = []", "line 5: `rules` must stand above"),
        ] {
            let error = read(version, rest).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }

    #[test]
    fn newer_versions_and_huge_sizes_are_refused() {
        let error = |text: &str| Variant::from_toml(text).unwrap_err().to_string();
        assert!(error("version = 4\ncages = []").contains("reads versions 1 to 3"));
        assert!(error("version = 1\nname = 'a'\nsize = 99999999999\nregions = []").contains("2 to 100"));
    }
}
