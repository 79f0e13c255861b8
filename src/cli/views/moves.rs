//! A solved board as pictures, a line, JSON or CSV.

use serde_json::json;

use crate::fifteen::board::{Board, Goal};
use crate::fifteen::search::Limit;
use crate::fifteen::solver::{Answer, Verdict};
use crate::sudoku::formats::json::write_line;
use crate::sudoku::formats::table::write_row;
use crate::words::{counted, duration, printable};

pub const CSV_HEADER: &str = "source,board,verdict,length,moves,optimal,lower_bound,nodes,seconds,reason\n";
const SCREEN_WIDTH: usize = 80;

pub struct AnswerView<'a> {
    pub source: &'a str,
    pub board: Board,
    pub goal: Goal,
    pub answer: &'a Answer,
}

pub fn invalid_json(source: &str, cause: &str) -> String {
    write_line(&json!({"source": source, "board": null, "verdict": "invalid", "reason": cause}))
}

pub fn invalid_csv(source: &str, cause: &str) -> String {
    write_row([source, "", "invalid", "", "", "", "", "", "", cause])
}

impl AnswerView<'_> {
    fn word(&self) -> &'static str {
        match self.answer.verdict {
            Verdict::Solved(_) => "solved",
            Verdict::Unsolvable => "unsolvable",
            Verdict::Undecided => "undecided",
        }
    }

    fn letters(&self) -> Option<String> {
        self.answer.moves().map(|moves| moves.iter().map(|direction| direction.letter()).collect())
    }

    fn lower_bound(&self) -> Option<u8> {
        let is_settled = self.answer.is_optimal() || matches!(self.answer.verdict, Verdict::Unsolvable);
        (!is_settled).then_some(self.answer.lower_bound)
    }

    pub fn reason(&self) -> Option<String> {
        let (own, other) = (self.goal.name(), self.goal.other());
        let limit =
            format!("the {} limit was reached", if self.answer.limit == Some(Limit::Time) { "time" } else { "memory" });
        match self.answer.verdict {
            Verdict::Solved(_) => self.answer.limit.map(|_| format!("{limit} in the search for a shorter solution")),
            Verdict::Unsolvable if self.board.is_solvable(other) => Some(format!(
                "its parity is wrong for the goal with the blank {own}; it can be solved with --goal {}",
                other.name()
            )),
            Verdict::Unsolvable => Some("its parity is wrong: two tiles would have to be swapped".into()),
            Verdict::Undecided => Some(format!("{limit}; it takes at least {} moves", self.answer.lower_bound)),
        }
    }

    pub fn line(&self) -> String {
        self.letters()
            .map_or_else(|| self.word().into(), |letters| format!("{} {letters}", letters.len()))
            .trim_end()
            .to_owned()
            + "\n"
    }

    pub fn json(&self) -> String {
        let mut record = json!({
            "source": self.source,
            "board": self.board.numbers(),
            "size": self.board.shape.to_string(),
            "goal": self.goal.name(),
            "verdict": self.word(),
            "length": self.answer.length(),
            "moves": self.letters(),
            "optimal": self.answer.is_optimal(),
            "nodes": self.answer.nodes,
            "seconds": self.answer.seconds,
            "iterations": self.answer.iterations,
        });
        self.lower_bound().inspect(|bound| record["lower_bound"] = json!(bound));
        self.reason().inspect(|reason| record["reason"] = json!(reason));
        write_line(&record)
    }

    pub fn csv(&self) -> String {
        write_row([
            self.source.into(),
            self.board.joined(" "),
            self.word().into(),
            self.answer.moves().map(|moves| moves.len().to_string()).unwrap_or_default(),
            self.letters().unwrap_or_default(),
            self.answer.is_optimal().to_string(),
            self.lower_bound().map(|bound| bound.to_string()).unwrap_or_default(),
            self.answer.nodes.to_string(),
            format!("{:.6}", self.answer.seconds),
            self.reason().unwrap_or_default(),
        ])
    }

    /// The board after each move, side by side, and then the verdict.
    pub fn steps(&self) -> String {
        let mut pictures = vec![("start".to_owned(), self.board.drawing())];
        let mut board = self.board;
        for (index, &direction) in self.answer.moves().unwrap_or_default().iter().enumerate() {
            board = board.after(direction).unwrap_or(board);
            pictures.push((format!("{}: {}", index + 1, direction.letter()), board.drawing()));
        }
        let width = pictures[0].1[0].chars().count();
        let mut text = format!("Board {} ({}, blank {})\n", printable(self.source), board.shape, self.goal.name());
        for row in pictures.chunks(SCREEN_WIDTH / (width + 1)) {
            text += row.iter().map(|(label, _)| format!(" {label:width$}")).collect::<String>().trim_end();
            for line in 0..row[0].1.len() {
                text +=
                    &format!("\n{}", row.iter().map(|(_, lines)| lines[line].as_str()).collect::<Vec<_>>().join(" "));
            }
            text.push('\n');
        }
        text + &match self.letters() {
            Some(letters) if letters.is_empty() => "Solved already: 0 moves.\n".into(),
            Some(letters) => format!(
                "Solved in {}, which is {} ({}, {}).\n{}The blank moves: {letters}\n",
                counted(letters.len() as u64, "move"),
                self.lower_bound()
                    .map_or("optimal".into(), |bound| format!("not proven optimal: it takes at least {bound}")),
                counted(self.answer.nodes, "node"),
                duration(self.answer.seconds),
                self.reason().map(|reason| format!("Note: {reason}.\n")).unwrap_or_default()
            ),
            None => format!("Verdict: {}: {}.\n", self.word(), self.reason().unwrap_or_default()),
        }
    }
}
