//! The lesson as one self-contained page: the frame around its sections' parts.

use minijinja::{Value, context};
use serde_json::json;

use super::Lesson;
use super::sections::Exercise;
use crate::draw::genres::Piece;
use crate::draw::scene::Scene;
use crate::draw::shape::{Pen, Role, Shape};
use crate::draw::svg;
use crate::engines::ilp::model::CubeModel;
use crate::formats::json::joined;
use crate::html;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Placement};
use crate::teach::spelling::game_of;
use crate::text::words::thousands;

/// A page holds the whole matrix, which grows as N³.
pub(crate) const LARGEST_PAGE: usize = 49;

const SCRIPTS: [&str; 9] = [
    include_str!("svg_pen.js"),
    include_str!("programs.js"),
    include_str!("pieces.js"),
    include_str!("data.js"),
    include_str!("grid.js"),
    include_str!("cube.js"),
    include_str!("matrix.js"),
    include_str!("tree.js"),
    include_str!("main.js"),
];

impl Lesson<'_> {
    /// A handout doesn't hide the answers: they are not in the file at all.
    pub fn page(&self, title: &str) -> String {
        let subject = &self.subject;
        let puzzle = subject.puzzle;
        let mut parts = Vec::new();
        let mut data = board_data(puzzle);
        let numbers = |solution: &Vec<Placement>| -> Vec<usize> {
            solution.iter().map(|&placement| puzzle.board().cube_index(placement)).collect()
        };
        let mut answers = json!({"solutions": subject.search.solutions.iter().map(numbers).collect::<Vec<_>>()});
        let shown = |Exercise { question, answer }| {
            context! { question, answer => (!subject.is_handout).then_some(answer) }
        };
        for (entry, section) in &self.sections {
            let part = section.part(subject);
            parts.push(context! {
                id => entry.name,
                title => entry.title,
                html => Value::from_safe_string(part.html),
                exercises => section.exercises(subject).into_iter().map(shown).collect::<Vec<_>>(),
            });
            data = joined(data, part.data);
            answers = joined(answers, part.answers);
        }
        data["answers"] = if subject.is_handout { json!(null) } else { answers };
        // That of the cube, and what the markings add to it.
        let size = |count: fn(&CubeModel) -> usize| {
            let own = count(&subject.textbook) as u64;
            let added = count(subject.whole()) as u64 - own;
            context! { own => thousands(own), added => (added > 0).then(|| thousands(added)) }
        };
        let values = context! {
            title,
            parts,
            game => game_of(puzzle),
            is_genre => puzzle.rules.genre.is_some(),
            rows => puzzle.board().rows(),
            columns => puzzle.board().columns(),
            variant => subject.rules_in_words().unwrap_or_default(),
            dropped => puzzle.rules.filter.names.join(", "),
            clues => puzzle.clues.filled().count(),
            variables => size(|model| model.variables().len()),
            constraints => size(|model| model.rows().len()),
            verdict => (!subject.is_handout).then_some(subject.search.verdict_word()),
            notes => self.notes.clone(),
            data => html::json_for_script(&data),
            lesson_style => Value::from_safe_string(include_str!("lesson.css").into()),
            script => Value::from_safe_string(SCRIPTS.concat()),
        };
        html::render(include_str!("lesson.html"), values)
    }
}

/// `data.js` describes these fields.
fn board_data(puzzle: &Puzzle) -> serde_json::Value {
    let board = puzzle.board();
    let scene = Scene::new(puzzle, &puzzle.clues);
    let mut walls = String::new();
    let mut shaded = Vec::new();
    let mut marks = [String::new(), String::new()];
    let mut layer = 0;
    for shape in scene.shapes() {
        match &shape {
            Shape::Shade(cell) => shaded.push(board.index(*cell)),
            Shape::Lines(Pen::Wall, segments) => {
                walls = svg::path(segments, 1);
                layer = 1;
            }
            // The page's scripts draw these, since they change as the reader clicks.
            Shape::Lines(Pen::Thin, _) | Shape::Text { role: Role::Clue | Role::Answer, .. } => {}
            _ => marks[layer] += &svg::element(&shape),
        }
    }
    let extra = |cell| json!({"name": format!("{cell}"), "lowest": board.value_in(cell, 1)});
    // `pieces.js` describes these.
    let pieces = |piece: Piece| {
        let first = Cell::new(0, 0);
        json!({
            "shapes": [svg::element(&piece.dot(first)), svg::element(&piece.shape(first))],
            "hasLoop": piece == Piece::InsideLoop,
            "hasNumbers": board.drawn_cells().any(|cell| scene.has_number_in(cell)),
            "size": [board.columns(), board.rows()],
            "viewBox": svg::view_box(&scene),
        })
    };
    json!({
        "pieces": scene.piece.map(pieces),
        "size": board.digit_count(),
        "lowest": board.value(1),
        "height": board.rows(),
        "width": board.columns(),
        "places": board.drawn_cells().map(|cell| [cell.row(), cell.column()]).collect::<Vec<_>>(),
        "extras": board.extra_cells().map(extra).collect::<Vec<_>>(),
        "symbols": board.digits().map(|digit| puzzle.symbols.spell(digit)).collect::<Vec<_>>(),
        "walls": walls,
        "shaded": shaded,
        "marks": marks,
        "margin": scene.marks.margin,
        "rows": [],
        "clues": puzzle.clues.filled().map(|clue| board.cube_index(clue)).collect::<Vec<_>>(),
    })
}
