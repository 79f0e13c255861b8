//! Markings as setters draw them.

use std::collections::{HashMap, HashSet};

use super::cages::{bold_cages, cage_label};
use super::lines::{Style, Texture};
use super::scene::letters;
use super::shape::{
    ADVANCE, Ink, Outline, Point, Print, Role, SIDES, STEEL, Shape, along, centre, chevron, disc, label, square,
    stroke, towards, way,
};
use super::tags::{BOTTOM_LEFT, BOTTOM_RIGHT, TOP_RIGHT, Tags};
use super::words::{self, Sentence};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, EMPTY};
use crate::puzzle::marking::equation::Equation;
use crate::puzzle::marking::telling::{LineLook, Teller};
use crate::puzzle::marking::{Kind, Marking};
use crate::text::words::with_stop;

const GREY: Ink = Ink::Tint([200, 200, 200]);

/// The kinds that colour their cells: each with the colour, its name, and what stands for it on paper.
const TINTS: [(Kind, [u8; 3], &str, &str); 5] = [
    (Kind::RowIndexer, [190, 225, 250], "blue cell", "↕"),
    (Kind::ColumnIndexer, [250, 200, 200], "red cell", "↔"),
    (Kind::BoxIndexer, [200, 240, 195], "green cell", "□"),
    (Kind::Clone, [250, 235, 175], "yellow shapes with one capital", ""),
    (Kind::Distinct, [225, 210, 245], "lilac cells with one capital", ""),
];

pub(crate) struct Marks<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) is_on_paper: bool,
    pub(super) print: Print,
    /// Below the grid's lines, from the back to the front, so that a broad shape never hides a fine one.
    pub(super) fills: Vec<Shape<'static>>,
    bands: Vec<Shape<'static>>,
    threads: Vec<Shape<'static>>,
    /// The cells where a line would run through a digit.
    pub(super) crossed: HashSet<Cell>,
    /// Above the grid's lines.
    pub(super) dashes: Vec<Shape<'static>>,
    pub(super) over: Vec<Shape<'static>>,
    pub(super) tags: Tags,
    pub(super) bold_cages: HashMap<Cell, Cell>,
    /// The room that clues take on each side of the grid, in cells.
    pub margin: usize,
    pub(super) posts_taken: Vec<Point>,
    /// What the picture can't show. On a screen, also what it doesn't explain.
    pub legend: Vec<String>,
    /// On paper, the rules in words.
    pub(super) rules: Vec<Sentence>,
    /// The dots, letters and signs that stand between each two cells.
    on_edges: HashMap<[Cell; 2], Vec<&'a Marking>>,
    capitals_used: usize,
}

/// An extra cell has no place in the picture, so a marking on one is told in words.
pub(super) fn is_off_the_board(marking: &Marking) -> bool {
    let in_equation = marking.equation.iter().flat_map(Equation::cells);
    marking.cells.iter().chain(&marking.head).copied().chain(in_equation).any(Cell::is_extra)
}

fn middle(cells: &[Cell]) -> Point {
    cells.iter().fold([0.0; 2], |sum, &cell| along(sum, centre(cell), 1.0 / cells.len() as f32))
}

fn do_touch(a: Cell, b: Cell) -> bool {
    a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column())) == 1
}

/// The two cells, in order, of a marking that stands between them.
fn edge_of(marking: &Marking) -> Option<[Cell; 2]> {
    let [a, b] = match marking.kind {
        Kind::WhiteDot | Kind::BlackDot | Kind::X | Kind::V => [marking.cells[0], marking.cells[1]],
        _ => marking.equation.as_ref()?.as_inequality()?,
    };
    Some([a.min(b), a.max(b)])
}

fn is_round_a_corner(cells: &[Cell]) -> bool {
    cells.len() == 4 && cells.iter().all(|&a| cells.iter().all(|&b| a == b || do_touch(a, b)))
}

fn path(cells: &[Cell]) -> Vec<Point> {
    cells.iter().copied().map(centre).collect()
}

impl<'a> Marks<'a> {
    /// `print` is `None` for a screen.
    pub(super) fn of(puzzle: &'a Puzzle, print: Option<Print>) -> Self {
        let mut marks = Self {
            puzzle,
            is_on_paper: print.is_some(),
            print: print.unwrap_or_default(),
            fills: Vec::new(),
            bands: Vec::new(),
            threads: Vec::new(),
            crossed: HashSet::new(),
            dashes: Vec::new(),
            over: Vec::new(),
            tags: Tags::new(print.unwrap_or_default()),
            bold_cages: bold_cages(puzzle),
            margin: 0,
            posts_taken: Vec::new(),
            legend: Vec::new(),
            rules: Vec::new(),
            on_edges: HashMap::new(),
            capitals_used: 0,
        };
        for marking in marks.markings() {
            if let Some(edge) = edge_of(marking) {
                marks.on_edges.entry(edge).or_default().push(marking);
            }
        }
        // A cage's total keeps clear of these, whichever comes first.
        let quadruples = marks.markings().filter(|each| each.kind == Kind::Quadruple && !is_off_the_board(each));
        let radius = marks.quadruple_sizes().1;
        marks.tags.circles = quadruples.map(|each| (middle(&each.cells), radius)).collect();
        match super::genre_line(puzzle) {
            Some(line) => {
                marks.explain(line.clone());
                marks.state(line, false);
            }
            None if marks.is_on_paper => words::of_regions(puzzle).into_iter().for_each(|text| marks.state(text, true)),
            None => {}
        }
        let mut teller = Teller::default();
        for marking in marks.markings() {
            if marking.logic.is_some() {
                marks.add_logic(marking, &mut teller);
            } else {
                marks.add(marking);
            }
        }
        marks.legend.extend(super::objective_line(puzzle));
        if !marks.legend.is_empty() {
            marks.state("Below a grid, r and c give a cell's row and column.".into(), true);
        }
        marks
    }

    pub(super) fn markings(&self) -> impl Iterator<Item = &'a Marking> + use<'a> {
        super::own_markings(self.puzzle)
    }

    pub(super) fn below_lines(&self) -> Vec<Shape<'a>> {
        self.fills.iter().chain(&self.bands).chain(&self.threads).cloned().collect()
    }

    pub(super) fn above_lines(&self) -> Vec<Shape<'a>> {
        let cages = self.dashes.iter().cloned().chain(self.tags.clearings());
        cages.chain(self.over.iter().cloned()).chain(self.tags.labels()).collect()
    }

    /// Says what a kind of marking means, on a screen.
    pub(super) fn explain(&mut self, text: String) {
        if !self.is_on_paper && !self.legend.contains(&text) {
            self.legend.push(text);
        }
    }

    /// Says what a kind of marking means, on paper.
    fn state(&mut self, text: String, is_customary: bool) {
        if self.is_on_paper && self.rules.iter().all(|rule| rule.text != text) {
            self.rules.push(Sentence { text, is_customary });
        }
    }

    /// Gives one marking in words, where the picture doesn't show it beyond doubt.
    pub(super) fn list(&mut self, text: String) {
        if !self.legend.contains(&text) {
            self.legend.push(text);
        }
    }

    fn add_logic(&mut self, marking: &Marking, teller: &mut Teller) {
        let told = teller.tell(marking, super::rule_line);
        told.line.into_iter().for_each(|look| self.own_line(&marking.cells, look));
        let own_text = super::rule_line(marking);
        for sentence in told.sentences {
            if sentence.ends_with(&own_text) {
                self.list(sentence);
                continue;
            }
            let on_paper = match told.line.filter(|_| marking.has_sentence()) {
                Some(look) => format!("On {}: {}", look.on_paper(), with_stop(marking.meaning().trim())),
                None => with_stop(&sentence),
            };
            self.state(on_paper, false);
            self.explain(sentence);
        }
    }

    /// Lines of different looks run side by side where they share cells.
    fn own_line(&mut self, cells: &[Cell], look: LineLook) {
        const LANES: [Point; 3] = [[0.0, 0.0], [0.17, 0.12], [-0.17, -0.12]];
        self.crossed.extend(cells);
        let lane = look.0 % LANES.len();
        let ink = Ink::Tint(look.colour());
        let points: Vec<Point> = cells.iter().map(|&cell| along(centre(cell), LANES[lane], 1.0)).collect();
        self.threads.extend([disc(points[0], 0.17, ink, None), stroke(points, 0.12, ink)]);
        self.tags.add(cells[0], [BOTTOM_LEFT, TOP_RIGHT, BOTTOM_RIGHT][lane], look.label());
    }

    fn add(&mut self, marking: &Marking) {
        if self.is_spent_pencil_mark(marking) {
            return;
        }
        match self.draw(marking) {
            Some(name) => {
                let sentence = self.is_on_paper.then(|| words::of_marking(marking, self.puzzle, name)).flatten();
                sentence.into_iter().for_each(|text| self.state(text, words::is_customary(marking.kind)));
            }
            None if self.is_on_paper && marking.equation.is_none() => {
                self.list(format!("{marking}: {}", marking.meaning()))
            }
            None => self.list(marking.to_string()),
        }
    }

    /// One that the cell's given digit obeys says nothing.
    fn is_spent_pencil_mark(&self, marking: &Marking) -> bool {
        marking.kind == Kind::Allowed && !is_off_the_board(marking) && {
            let given = self.puzzle.clues[marking.cells[0]];
            given != EMPTY && marking.numbers.contains(&self.puzzle.board().value(given))
        }
    }

    /// `None` if it can't be drawn. For a kind that has several looks, it returns the name of this one.
    fn draw(&mut self, marking: &Marking) -> Option<&'static str> {
        let kind = marking.kind;
        let cells = &marking.cells[..];
        if is_off_the_board(marking) {
            return None;
        } else if let Some(text) = cage_label(marking) {
            return Some(self.cage(marking, &text));
        } else if let Some(style) = Style::of(kind) {
            self.styled_line(marking, style);
            return Some("");
        } else if let Some(&(_, colour, name, sign)) = TINTS.iter().find(|(known, ..)| *known == kind) {
            self.tinted(marking, Ink::Tint(colour), sign);
            self.explain(format!("{name}: {}", marking.meaning()));
            return Some(name);
        }
        match kind {
            Kind::Equation => {
                let inequality = marking.equation.as_ref()?.as_inequality();
                self.sign(marking, inequality.filter(|&[low, high]| do_touch(low, high))?)
            }
            Kind::Odd => self.bands.extend(cells.iter().map(|&cell| disc(centre(cell), 0.38, GREY, None))),
            Kind::Even => self.bands.extend(cells.iter().map(|&cell| square(centre(cell), 0.36, GREY, None))),
            Kind::Allowed => self.pencil_marks(marking),
            Kind::Maximum | Kind::Minimum => {
                cells.iter().for_each(|&cell| self.extreme(centre(cell), kind == Kind::Maximum))
            }
            Kind::WhiteDot | Kind::BlackDot | Kind::X | Kind::V if do_touch(cells[0], cells[1]) => {
                self.on_edge(marking)
            }
            Kind::Quadruple if is_round_a_corner(cells) => self.quadruple(marking),
            Kind::Thermo | Kind::SlowThermo => self.thermometer(marking),
            Kind::Between | Kind::Lockout | Kind::DoubleArrow => self.with_two_ends(marking),
            Kind::Arrow => self.arrow(marking),
            Kind::Sandwich | Kind::XSum | Kind::Skyscraper => return Some(self.beside_line(marking)),
            Kind::LittleKiller => self.little_killer(marking),
            Kind::Connected => self.explain(marking.area_in_words()),
            _ if cells.is_empty() => self.explain(format!("{marking}: {}", kind.meaning())),
            _ => return None,
        }
        Some("")
    }

    /// The width of a fine line.
    fn edge(&self) -> f32 {
        self.print.line.max(0.045)
    }

    /// It has its texture on paper only.
    fn line(&mut self, marking: &Marking, texture: Texture, width: f32, colour: [u8; 3]) {
        let texture = if self.is_on_paper { texture } else { Texture::Plain };
        let shapes = texture.shapes(&path(&marking.cells), width, colour, self.edge());
        if !matches!(texture, Texture::Plain) || width < 0.2 {
            self.crossed.extend(&marking.cells);
        }
        let is_broad = width > 0.2 && texture.is_solid();
        if is_broad { &mut self.bands } else { &mut self.threads }.extend(shapes);
        if !marking.cells.windows(2).all(|pair| do_touch(pair[0], pair[1])) {
            self.list(marking.to_string());
        }
    }

    fn styled_line(&mut self, marking: &Marking, style: Style) {
        self.line(marking, style.texture, 0.22, style.colour);
        self.explain(format!("{} line: {}", style.colour_name, marking.meaning()));
        if let Some(number) = marking.number() {
            self.tags.add(marking.cells[0], TOP_RIGHT, number);
        }
    }

    fn thermometer(&mut self, marking: &Marking) {
        let is_slow = marking.kind == Kind::SlowThermo;
        let (texture, colour) = if is_slow { (Texture::Dashed, [245, 205, 150]) } else { (Texture::Plain, [200; 3]) };
        self.line(marking, texture, 0.28, colour);
        self.bands.push(disc(centre(marking.cells[0]), 0.37, Ink::Tint(colour), None));
        if is_slow {
            self.explain(format!("orange thermometer: {}", marking.meaning()));
        }
    }

    fn tinted(&mut self, marking: &Marking, ink: Ink, sign: &str) {
        let names = match marking.kind {
            Kind::Clone => {
                let capital = self.next_capital();
                [1, 2].map(|number| format!("{capital}{number}"))
            }
            Kind::Distinct => [String::new(), self.next_capital()],
            _ => [String::new(), if self.is_on_paper { sign.into() } else { String::new() }],
        };
        for (cells, name) in [&marking.head, &marking.cells].into_iter().zip(names) {
            for &cell in cells {
                self.fills.insert(0, square(centre(cell), 0.5, ink, None));
                if !name.is_empty() {
                    self.tags.add(cell, BOTTOM_RIGHT, &name);
                }
            }
        }
        // Unless one shape is the other moved along, the picture doesn't say which cells go together.
        let pairs = path(&marking.head).into_iter().zip(path(&marking.cells));
        let moves: Vec<Point> = pairs.map(|(from, to)| along(to, from, -1.0)).collect();
        if moves.iter().any(|each| *each != moves[0]) {
            self.list(marking.to_string());
        }
    }

    fn next_capital(&mut self) -> String {
        self.capitals_used += 1;
        let capital = letters(self.capitals_used - 1).to_uppercase();
        // L1 is a line's label.
        if capital == "L" { self.next_capital() } else { capital }
    }

    fn pencil_marks(&mut self, marking: &Marking) {
        let (between, in_a_row) = if self.puzzle.size() > 9 { (",", 4) } else { ("", 5) };
        let spelled = |digits: &[i64]| digits.iter().map(i64::to_string).collect::<Vec<_>>().join(between);
        let rows: Vec<String> = marking.numbers.chunks(in_a_row).map(spelled).collect();
        let longest = rows.iter().map(String::len).max().unwrap_or(1) as f32;
        let height = self.print.height(0.2, (0.9 / ADVANCE / longest).min(0.9 / rows.len() as f32).min(0.4));
        for (above, text) in rows.into_iter().rev().enumerate() {
            let down = 0.47 - height * (0.9 * above as f32 + 0.5);
            self.over.push(label(along(centre(marking.cells[0]), [0.0, 1.0], down), height, text));
        }
    }

    fn extreme(&mut self, centre: Point, is_maximum: bool) {
        self.fills.insert(0, square(centre, 0.5, Ink::Tint([220, 220, 220]), None));
        for way in SIDES.map(way) {
            let (tip, pointing) = if is_maximum { (0.45, way) } else { (0.36, way.map(|part| -part)) };
            self.over.push(chevron(along(centre, way, tip), pointing, 0.08, 0.03, Ink::Dark));
        }
    }

    /// Those that share an edge stand side by side along it.
    fn place_on_edge(&self, marking: &Marking) -> Point {
        let edge = edge_of(marking).expect("it stands between two cells");
        let all = &self.on_edges[&edge];
        let place = all.iter().position(|&other| other == marking).unwrap_or(0);
        let [across, down] = towards(centre(edge[0]), centre(edge[1]));
        along(middle(&edge), [down, across], 0.8 * ((place as f32 + 0.5) / all.len() as f32 - 0.5))
    }

    fn sign(&mut self, marking: &Marking, [low, high]: [Cell; 2]) {
        self.tags.is_crowded = true;
        let between = self.place_on_edge(marking);
        let way = towards(centre(high), centre(low));
        self.over.push(disc(between, 0.2, Ink::Paper, None));
        self.over.push(chevron(along(between, way, 0.07), way, 0.14, 0.05, Ink::Dark));
    }

    fn on_edge(&mut self, marking: &Marking) {
        self.tags.is_crowded = true;
        let between = self.place_on_edge(marking);
        if matches!(marking.kind, Kind::X | Kind::V) {
            let height = self.print.height(0.36, 0.44);
            let letter = label(between, height, marking.kind.name().to_uppercase());
            return self.over.extend([disc(between, height / 2.0, Ink::Paper, None), letter]);
        }
        let height = self.print.height(0.22, 0.34);
        let radius = if marking.numbers.is_empty() { 0.11 } else { 0.04 + height / 2.0 };
        let is_white = marking.kind == Kind::WhiteDot;
        let (fill, role) = if is_white { (Ink::Paper, Role::Label) } else { (Ink::Dark, Role::Reversed) };
        self.over.push(disc(between, radius, fill, Some(Ink::Dark)));
        let text = |number: i64| Shape::Text { centre: between, height, text: number.to_string().into(), role };
        self.over.extend(marking.number().map(text));
    }

    /// The height of its digits, and its radius.
    fn quadruple_sizes(&self) -> (f32, f32) {
        let height = self.print.height(0.21, 0.32);
        (height, 0.06 + height)
    }

    fn quadruple(&mut self, marking: &Marking) {
        let corner = middle(&marking.cells);
        let (height, radius) = self.quadruple_sizes();
        let rows = marking.numbers.chunks(2);
        self.over.push(disc(corner, radius, Ink::Paper, Some(Ink::Dark)));
        let middle_row = (rows.len() - 1) as f32 / 2.0;
        for (at, digits) in rows.enumerate() {
            let text = digits.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
            self.over.push(label(along(corner, [0.0, 0.88 * height], at as f32 - middle_row), height, text));
        }
    }

    fn with_two_ends(&mut self, marking: &Marking) {
        let (colour, texture, name) = match marking.kind {
            Kind::Between => ([140, 140, 140], Texture::Plain, "grey line between circles"),
            Kind::Lockout => ([110, 150, 235], Texture::Plain, "line between diamonds"),
            _ => ([225, 120, 120], Texture::Dashed, "red line between circles"),
        };
        self.line(marking, texture, 0.07, colour);
        for end in [marking.cells[0], marking.cells[marking.cells.len() - 1]].map(centre) {
            let diamond = Outline::Polygon(SIDES.map(|side| along(end, way(side), 0.47)).into());
            let outline = if marking.kind == Kind::Lockout { diamond } else { Outline::Circle(end, 0.4) };
            self.dashes.insert(0, Shape::Patch { outline, fill: Ink::Paper, border: Some(Ink::Tint(colour)) });
        }
        self.explain(format!("{name}: {}", marking.meaning()));
    }

    fn arrow(&mut self, marking: &Marking) {
        let mut path: Vec<Point> =
            [marking.foot_of_arrow()].iter().chain(&marking.cells).copied().map(centre).collect();
        let last = path.len() - 1;
        let way = towards(path[last - 1], path[last]);
        // The head keeps clear of a given digit.
        let is_on_given = self.puzzle.clues[marking.cells[last - 1]] != EMPTY;
        let to_side = 1.0 / way[0].abs().max(way[1].abs()).max(0.5);
        path[last] = along(path[last], way, if is_on_given { 0.43 * to_side } else { 0.25 });
        self.crossed.extend(&marking.cells);
        path[0] = along(path[0], towards(path[0], path[1]), 0.4);
        self.threads.extend([chevron(path[last], way, 0.15, 0.05, STEEL), stroke(path, 0.05, STEEL)]);
        // A pill is a thick line with a slightly thinner one of paper on it.
        let pill = || marking.head.iter().chain(&marking.head[..1]).copied().map(centre);
        self.fills.extend([stroke(pill(), 0.84, STEEL), stroke(pill(), 0.84 - 2.0 * self.edge(), Ink::Paper)]);
    }
}
