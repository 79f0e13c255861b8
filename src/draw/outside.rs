//! Clues outside the grid. Those that want the same place make room for each other.

use super::marks::Marks;
use super::shape::{Ink, Point, STEEL, along, centre, chevron, disc, label, square, stroke, towards, way};
use crate::puzzle::marking::{Kind, Marking};

impl Marks<'_> {
    /// Where a clue stands if it is alone, and the way from there into the grid.
    fn post_of(&self, marking: &Marking) -> (Point, Point) {
        let inwards = way(marking.outside_step(self.puzzle.size()).unwrap_or_default());
        (along(centre(marking.cells[0]), inwards, -1.0), inwards)
    }

    fn little_killers_at(&self, place: Point) -> usize {
        self.markings().filter(|each| each.kind == Kind::LittleKiller && self.post_of(each).0 == place).count()
    }

    /// A clue for a row or a column. Returns what it looks like.
    pub(super) fn beside_line(&mut self, marking: &Marking) -> &'static str {
        let (post, inwards) = self.post_of(marking);
        let depth =
            self.posts_taken.iter().filter(|&&taken| taken == post).count() + self.little_killers_at(post).min(1);
        self.posts_taken.push(post);
        self.margin = self.margin.max(depth + 1);
        let place = along(post, inwards, -(depth as f32));
        // A book gives each puzzle's rules, so there a frame is only needed to tell two kinds apart.
        let is_bare = self.is_on_paper && self.markings().all(|each| !each.is_outside() || each.kind == marking.kind);
        let (frame, name) = match marking.kind {
            _ if is_bare => (None, "number outside"),
            Kind::XSum => (Some(disc(place, 0.38, Ink::Paper, Some(STEEL))), "circled number outside"),
            Kind::Skyscraper => (Some(square(place, 0.33, Ink::Paper, Some(STEEL))), "boxed number outside"),
            _ => (None, if self.is_on_paper { "plain number outside" } else { "number outside" }),
        };
        let height = self.print.height(if is_bare { 0.52 } else { 0.42 }, if frame.is_some() { 0.48 } else { 0.6 });
        self.over.extend(frame.into_iter().chain([label(place, height, marking.numbers[0])]));
        self.explain(format!("{name}: {}", marking.meaning()));
        name
    }

    pub(super) fn little_killer(&mut self, marking: &Marking) {
        let (post, inwards) = self.post_of(marking);
        self.margin = self.margin.max(1);
        let (place, height) = if self.little_killers_at(post) > 1 {
            let is_above_or_below = (0.0..self.puzzle.size() as f32).contains(&post[0]);
            let sideways = if is_above_or_below { [inwards[0], 0.0] } else { [0.0, inwards[1]] };
            let clear_of_arrow = along(post, inwards, -0.1);
            (along(clear_of_arrow, sideways, 0.36), self.print.height(0.3, 0.34))
        } else {
            (along(post, inwards, -0.04), self.print.height(0.42, 0.48))
        };
        let tip = along(post, inwards, 0.43);
        self.over.extend([
            label(place, height, marking.numbers[0]),
            stroke([along(post, inwards, 0.22), tip], 0.035, Ink::Dark),
            chevron(tip, towards(post, tip), 0.08, 0.035, Ink::Dark),
        ]);
    }
}
