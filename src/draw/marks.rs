//! Markings as setters draw them.

use super::shape::{ADVANCE, Ink, Outline, Pen, Point, Role, Shape, along, centre};
use crate::puzzle::board::Board;
use crate::puzzle::grid::Cell;
use crate::puzzle::marking::equation::Equation;
use crate::puzzle::marking::telling::{LineLook, Teller};
use crate::puzzle::marking::{Kind, Marking};

const GREY: Ink = Ink::Tint([200, 200, 200]);
const STEEL: Ink = Ink::Tint([140, 140, 140]);
const SIDES: [[isize; 2]; 4] = [[-1, 0], [0, 1], [1, 0], [0, -1]];
const CAGE_INSET: f32 = 0.09;

/// The kinds that only their colour tells apart, each with that colour and its name.
const COLOURS: [(Kind, [u8; 3], &str); 13] = [
    (Kind::Palindrome, [200, 200, 200], "grey line"),
    (Kind::Whispers, [120, 225, 130], "green line"),
    (Kind::Renban, [240, 160, 235], "pink line"),
    (Kind::Nabner, [240, 215, 90], "yellow line"),
    (Kind::RegionSum, [125, 195, 250], "blue line"),
    (Kind::Entropic, [255, 195, 160], "peach line"),
    (Kind::Modular, [100, 210, 200], "teal line"),
    (Kind::Zipper, [190, 170, 245], "violet line"),
    (Kind::RowIndexer, [190, 225, 250], "blue cell"),
    (Kind::ColumnIndexer, [250, 200, 200], "red cell"),
    (Kind::BoxIndexer, [200, 240, 195], "green cell"),
    (Kind::Clone, [250, 235, 175], "yellow cells with one capital"),
    (Kind::Distinct, [225, 210, 245], "lilac cells with one capital"),
];

#[derive(Default)]
pub(crate) struct Marks {
    /// Below the grid's lines, and above them.
    pub under: Vec<Shape<'static>>,
    pub over: Vec<Shape<'static>>,
    /// What the picture can't show, or doesn't explain.
    pub legend: Vec<String>,
    capitals_used: u8,
}

/// An extra cell has no place in the picture, so a marking on one is told in words.
pub(super) fn is_off_the_board(marking: &Marking) -> bool {
    let in_equation = marking.equation.iter().flat_map(Equation::cells);
    marking.cells.iter().chain(&marking.head).copied().chain(in_equation).any(Cell::is_extra)
}

/// What stands in the corner of a cage. `None` for a marking that is no cage.
pub(super) fn cage_label(marking: &Marking) -> Option<String> {
    let sign = match marking.kind {
        Kind::Cage => "",
        Kind::Sum => "+",
        Kind::Product => "×",
        Kind::Difference => "–",
        Kind::Quotient => "÷",
        _ => return None,
    };
    Some(marking.number().map(|number| format!("{number}{sign}")).unwrap_or_default())
}

fn way([down, across]: [isize; 2]) -> Point {
    [across as f32, down as f32]
}

/// Of length 1.
fn towards(from: Point, to: Point) -> Point {
    let [across, down] = [to[0] - from[0], to[1] - from[1]];
    [across, down].map(|part| part / across.hypot(down).max(f32::EPSILON))
}

fn middle(cells: &[Cell]) -> Point {
    cells.iter().fold([0.0; 2], |sum, &cell| along(sum, centre(cell), 1.0 / cells.len() as f32))
}

fn do_touch(a: Cell, b: Cell) -> bool {
    a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column())) == 1
}

pub(super) fn stroke(points: impl IntoIterator<Item = Point>, width: f32, ink: Ink) -> Shape<'static> {
    Shape::Stroke { points: points.into_iter().collect(), width, ink }
}

pub(super) fn disc(centre: Point, radius: f32, fill: Ink, border: Option<Ink>) -> Shape<'static> {
    Shape::Patch { outline: Outline::Circle(centre, radius), fill, border }
}

pub(super) fn square(centre: Point, half: f32, fill: Ink, border: Option<Ink>) -> Shape<'static> {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|way| along(centre, way, half));
    Shape::Patch { outline: Outline::Polygon(corners.into()), fill, border }
}

pub(super) fn label(centre: Point, height: f32, text: impl ToString) -> Shape<'static> {
    Shape::Text { centre, height, text: text.to_string().into(), role: Role::Label }
}

/// The head of an arrow, or a greater-than sign.
fn chevron(tip: Point, [x, y]: Point, length: f32, width: f32, ink: Ink) -> Shape<'static> {
    stroke([along(tip, [-x - y, x - y], length), tip, along(tip, [y - x, -x - y], length)], width, ink)
}

impl Marks {
    pub fn of<'a>(markings: impl Iterator<Item = &'a Marking>, board: &Board) -> Self {
        let mut marks = Self::default();
        let mut teller = Teller::default();
        for marking in markings {
            if marking.logic.is_none() {
                marks.add(marking, board);
                continue;
            }
            let told = teller.tell(marking, super::rule_line);
            told.line.into_iter().for_each(|look| marks.own_line(&marking.cells, look));
            told.sentences.into_iter().for_each(|sentence| marks.explain(sentence));
        }
        marks
    }

    /// Lines of different looks run side by side where they share cells.
    fn own_line(&mut self, cells: &[Cell], look: LineLook) {
        const LANES: [Point; 3] = [[0.0, 0.0], [0.17, 0.12], [-0.17, -0.12]];
        const LABEL_PLACES: [Point; 3] = [[-0.28, 0.36], [0.28, -0.32], [0.28, 0.36]];
        let lane = look.0 % LANES.len();
        let ink = Ink::Tint(look.colour());
        let points: Vec<Point> = cells.iter().map(|&cell| along(centre(cell), LANES[lane], 1.0)).collect();
        self.under.extend([disc(points[0], 0.17, ink, None), stroke(points, 0.12, ink)]);
        self.over.push(label(along(centre(cells[0]), LABEL_PLACES[lane], 1.0), 0.2, look.label()));
    }

    fn explain(&mut self, text: String) {
        if !self.legend.contains(&text) {
            self.legend.push(text);
        }
    }

    fn add(&mut self, marking: &Marking, board: &Board) {
        let size = board.digit_count();
        let kind = marking.kind;
        let cells = &marking.cells[..];
        let inequality =
            marking.equation.as_ref().and_then(Equation::as_inequality).filter(|&[low, high]| do_touch(low, high));
        if is_off_the_board(marking) {
            return self.explain(marking.to_string());
        } else if let Some(text) = cage_label(marking) {
            return self.cage(marking, &text, board);
        } else if let Some([low, high]) = inequality {
            let between = middle(&[low, high]);
            let way = towards(centre(high), centre(low));
            self.over.push(disc(between, 0.15, Ink::Paper, None));
            return self.over.push(chevron(along(between, way, 0.06), way, 0.12, 0.04, Ink::Dark));
        } else if let Some(&(_, colour, name)) = COLOURS.iter().find(|(known, ..)| *known == kind) {
            return self.coloured(marking, Ink::Tint(colour), name);
        }
        match kind {
            Kind::Odd => self.under.extend(cells.iter().map(|&cell| disc(centre(cell), 0.38, GREY, None))),
            Kind::Even => self.under.extend(cells.iter().map(|&cell| square(centre(cell), 0.36, GREY, None))),
            Kind::Allowed => {
                let text = marking.numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(if size > 9 {
                    ","
                } else {
                    ""
                });
                self.over.push(label(
                    along(centre(cells[0]), [0.0, 1.0], 0.38),
                    (0.9 / ADVANCE / text.len() as f32).min(0.2),
                    text,
                ));
            }
            Kind::Maximum | Kind::Minimum => {
                cells.iter().for_each(|&cell| self.extreme(centre(cell), kind == Kind::Maximum))
            }
            Kind::WhiteDot | Kind::BlackDot | Kind::X | Kind::V if do_touch(cells[0], cells[1]) => {
                self.on_edge(marking)
            }
            Kind::Quadruple
                if cells.len() == 4 && cells.iter().all(|&a| cells.iter().all(|&b| a == b || do_touch(a, b))) =>
            {
                self.quadruple(marking)
            }
            Kind::Thermo | Kind::SlowThermo => {
                let ink = if kind == Kind::Thermo { GREY } else { Ink::Tint([245, 205, 150]) };
                self.under.extend([
                    stroke(cells.iter().copied().map(centre), 0.28, ink),
                    disc(centre(cells[0]), 0.4, ink, None),
                ]);
                if kind == Kind::SlowThermo {
                    self.explain(format!("orange thermometer: {}", kind.meaning()));
                }
            }
            Kind::Between | Kind::Lockout | Kind::DoubleArrow => self.with_two_ends(marking),
            Kind::Arrow => self.arrow(marking),
            Kind::Sandwich | Kind::XSum | Kind::Skyscraper | Kind::LittleKiller => self.outside(marking, size),
            Kind::Connected => self.explain(marking.area_in_words()),
            _ if cells.is_empty() && marking.equation.is_none() => {
                self.explain(format!("{marking}: {}", kind.meaning()))
            }
            _ => self.explain(marking.to_string()),
        }
    }

    fn cage(&mut self, marking: &Marking, text: &str, board: &Board) {
        let holds =
            |cell: Cell, step: [isize; 2]| board.moved(cell, step).is_some_and(|other| marking.cells.contains(&other));
        let mut edges = Vec::new();
        for (&cell, side) in marking
            .cells
            .iter()
            .flat_map(|cell| SIDES.map(|side| (cell, side)))
            .filter(|&(&cell, side)| !holds(cell, side))
        {
            let end = |turn: [isize; 2]| {
                let reach = match (holds(cell, turn), holds(cell, [side[0] + turn[0], side[1] + turn[1]])) {
                    (false, _) => 0.5 - CAGE_INSET,
                    (true, false) => 0.5,
                    (true, true) => 0.5 + CAGE_INSET,
                };
                along(along(centre(cell), way(side), 0.5 - CAGE_INSET), way(turn), reach)
            };
            edges.push([end([side[1], -side[0]]), end([-side[1], side[0]])]);
        }
        self.over.push(Shape::Lines(Pen::Dashed, edges));
        if let Some(&first) = marking.cells.iter().min().filter(|_| !text.is_empty()) {
            let height = (0.85 / ADVANCE / text.chars().count() as f32).min(0.25);
            let [left, top] = along(centre(first), [1.0, 1.0], -0.46);
            let width = ADVANCE * height * text.chars().count() as f32 + 0.03;
            let corners = vec![[left, top], [left + width, top], [left + width, top + height], [left, top + height]];
            self.over.push(Shape::Patch { outline: Outline::Polygon(corners), fill: Ink::Paper, border: None });
            self.over.push(label([left + width / 2.0, top + height / 2.0], height, text));
        }
        if !super::looks::is_connected(&marking.cells) {
            self.explain(marking.to_string());
        }
    }

    fn coloured(&mut self, marking: &Marking, ink: Ink, name: &str) {
        if name.ends_with("line") {
            self.under.push(stroke(marking.cells.iter().copied().map(centre), 0.22, ink));
        } else {
            let has_capital = matches!(marking.kind, Kind::Clone | Kind::Distinct);
            for &cell in marking.head.iter().chain(&marking.cells) {
                self.under.insert(0, square(centre(cell), 0.5, ink, None));
                self.over.extend(
                    has_capital.then(|| {
                        label(along(centre(cell), [1.0, 1.0], 0.35), 0.2, char::from(b'A' + self.capitals_used))
                    }),
                );
            }
            self.capitals_used = (self.capitals_used + u8::from(has_capital)) % 26;
        }
        self.explain(format!("{name}: {}", marking.meaning()));
        if marking.number().is_some() {
            self.over.push(label(along(centre(marking.cells[0]), [1.0, -1.0], 0.33), 0.22, marking.numbers[0]));
        }
    }

    fn extreme(&mut self, centre: Point, is_maximum: bool) {
        self.under.insert(0, square(centre, 0.5, Ink::Tint([220, 220, 220]), None));
        for way in SIDES.map(way) {
            let (tip, pointing) = if is_maximum { (0.45, way) } else { (0.36, way.map(|part| -part)) };
            self.over.push(chevron(along(centre, way, tip), pointing, 0.08, 0.03, Ink::Dark));
        }
    }

    fn on_edge(&mut self, marking: &Marking) {
        let between = middle(&marking.cells);
        let radius = if marking.numbers.is_empty() { 0.11 } else { 0.15 };
        self.over.push(match marking.kind {
            Kind::WhiteDot => disc(between, radius, Ink::Paper, Some(Ink::Dark)),
            Kind::BlackDot => disc(between, radius, Ink::Dark, Some(Ink::Dark)),
            _ => disc(between, 0.16, Ink::Paper, None),
        });
        self.over.extend(match (marking.kind, marking.number()) {
            (Kind::X | Kind::V, _) => Some(label(between, 0.32, marking.kind.name().to_uppercase())),
            (Kind::WhiteDot, Some(number)) => Some(label(between, 0.22, number)),
            (_, number) => number.map(|number| Shape::Text {
                centre: between,
                height: 0.22,
                text: number.to_string().into(),
                role: Role::Reversed,
            }),
        });
    }

    fn quadruple(&mut self, marking: &Marking) {
        let corner = middle(&marking.cells);
        let rows = marking.numbers.chunks(2);
        self.over.push(disc(corner, 0.27, Ink::Paper, Some(Ink::Dark)));
        let top = -0.1 * (rows.len() - 1) as f32;
        for (at, digits) in rows.enumerate() {
            let text = digits.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
            self.over.push(label(along(corner, [0.0, 1.0], top + 0.2 * at as f32), 0.21, text));
        }
    }

    fn with_two_ends(&mut self, marking: &Marking) {
        let (ink, name) = match marking.kind {
            Kind::Between => (STEEL, "grey line between circles"),
            Kind::Lockout => (Ink::Tint([110, 150, 235]), "line between diamonds"),
            _ => (Ink::Tint([225, 120, 120]), "red line between circles"),
        };
        self.under.push(stroke(marking.cells.iter().copied().map(centre), 0.07, ink));
        for end in [marking.cells[0], marking.cells[marking.cells.len() - 1]].map(centre) {
            let diamond = Outline::Polygon(SIDES.map(|side| along(end, way(side), 0.47)).into());
            let outline = if marking.kind == Kind::Lockout { diamond } else { Outline::Circle(end, 0.4) };
            self.over.insert(0, Shape::Patch { outline, fill: Ink::Paper, border: Some(ink) });
        }
        self.explain(format!("{name}: {}", marking.meaning()));
    }

    fn arrow(&mut self, marking: &Marking) {
        let mut path: Vec<Point> =
            [marking.foot_of_arrow()].iter().chain(&marking.cells).copied().map(centre).collect();
        let last = path.len() - 1;
        let way = towards(path[last - 1], path[last]);
        path[last] = along(path[last], way, 0.25);
        path[0] = along(path[0], towards(path[0], path[1]), 0.4);
        self.under.extend([chevron(path[last], way, 0.15, 0.05, STEEL), stroke(path, 0.05, STEEL)]);
        // A pill is a thick line with a slightly thinner one of paper on it.
        let pill = || marking.head.iter().chain(&marking.head[..1]).copied().map(centre);
        self.under.extend([stroke(pill(), 0.84, STEEL), stroke(pill(), 0.75, Ink::Paper)]);
    }

    fn outside(&mut self, marking: &Marking, size: usize) {
        let inwards = way(marking.outside_step(size).unwrap_or_default());
        let place = along(centre(marking.cells[0]), inwards, -1.0);
        let frame = match marking.kind {
            Kind::XSum => Some((disc(place, 0.38, Ink::Paper, Some(STEEL)), "circled number outside")),
            Kind::Skyscraper => Some((square(place, 0.33, Ink::Paper, Some(STEEL)), "boxed number outside")),
            _ => None,
        };
        let name = frame.map_or("number outside", |(frame, name)| (self.over.push(frame), name).1);
        self.over.push(label(place, 0.42, marking.numbers[0]));
        if marking.kind == Kind::LittleKiller {
            let tip = along(place, inwards, 0.45);
            let way = towards(place, tip);
            self.over.extend([
                stroke([along(place, inwards, 0.25), tip], 0.035, Ink::Dark),
                chevron(tip, way, 0.08, 0.035, Ink::Dark),
            ]);
        } else {
            self.explain(format!("{name}: {}", marking.meaning()));
        }
    }
}
