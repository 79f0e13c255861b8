//! A puzzle as text or as a picture.

use crate::Error;
use crate::cover::Instance;
use crate::draw::scene::Scene;
use crate::draw::svg::{Figure, bare, sheet};
use crate::draw::terminal;
use crate::formats::fpuzzles::{self, Cover};
use crate::formats::{board_text, genres, json, line, triples, xml};
use crate::puzzle::Puzzle;
use crate::puzzle::canonical::canonical;
use crate::text::fault::Fault;

pub(crate) const NO_PLACE_FOR_MARKINGS: &str = "this format has no place for the puzzle's markings; JSON does";
pub(crate) const NO_PLACE_FOR_OBJECTIVE: &str = "this format has no place for the puzzle's objective; JSON and CSV do";

/// A way to [write](Puzzle::write) a puzzle. `docs/formats.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// A drawing for the terminal.
    Grid,
    /// The clues on one line.
    Line,
    /// A line that is the same for a classic 4×4 or 9×9 puzzle in every disguise.
    Canonical,
    /// The whole puzzle, with its variant, rules and symbols.
    Json,
    /// The clues as XML.
    Xml,
    /// A row, a column and a digit for each clue.
    Triples,
    /// A picture.
    Svg,
    /// The JSON of f-puzzles.
    Fpuzzles,
    /// A SudokuPad link that holds the puzzle.
    Link,
    /// Knuth's DLX format, with [one cover](crate::cover) for each solution.
    Dlx,
}

/// A puzzle's picture, for a page that draws on it. [`Puzzle::drawing`] has an example.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Drawing {
    /// One `<svg>` element with no background. The grid starts at 0,0, and a cell is 40 units wide.
    pub svg: String,
    /// What the picture can't show, or shows only by a colour.
    pub legend: Vec<String>,
}

impl Puzzle {
    /// The grid with its clues and markings, and nothing around it.
    ///
    /// ```
    /// # let puzzle: bincube::sudoku::Puzzle = "................".parse()?;
    /// let drawing = puzzle.with_rules("thermo r1c1 r1c2\nanti-king")?.drawing();
    /// assert!(drawing.svg.contains("<polyline") && drawing.legend[0].contains("anti-king"));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn drawing(&self) -> Drawing {
        let scene = Scene::new(self, &self.clues);
        Drawing { svg: bare(&scene), legend: scene.key.into_iter().chain(scene.marks.legend).collect() }
    }

    /// The clues on one line, as the field `puzzle` of its JSON has them. A genre's are its plain rows.
    ///
    /// ```
    /// let puzzle: bincube::sudoku::Puzzle = "https://puzz.link/p?slither/3/3/212b7c".parse()?;
    /// assert_eq!(puzzle.clue_line(), "212/1../2.2");
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn clue_line(&self) -> String {
        line::clues_of(self)
    }

    /// A format that has no place for the puzzle's markings or its objective refuses them. Only JSON is sure to keep its variant.
    ///
    /// ```
    /// use bincube::sudoku::{Format, Puzzle};
    ///
    /// let puzzle = "1... ..2. .3.. ...4".parse::<Puzzle>()?.with_rules("cage 6 r1c2 r1c3")?;
    /// assert_eq!(puzzle.write(Format::Link)?.parse::<Puzzle>()?, puzzle);
    /// assert!(puzzle.write(Format::Line).is_err());
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn write(&self, format: Format) -> Result<String, Error> {
        self.write_with(format, Cover::default())
    }

    /// The same with a title. JSON has it as its `id`, and a picture, f-puzzles and a link show it. Other formats have no
    /// place for one.
    ///
    /// ```
    /// use bincube::sudoku::{Format, Puzzle, Reader};
    ///
    /// let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
    /// let link = puzzle.write_titled(Format::Link, "Four")?;
    /// assert_eq!(Reader::new().read_one(&link)?.title.as_deref(), Some("Four"));
    /// # Ok::<(), bincube::Error>(())
    /// ```
    pub fn write_titled(&self, format: Format, title: &str) -> Result<String, Error> {
        match format {
            Format::Json => Ok(json::write_line(&json::joined(serde_json::json!({"id": title}), self))),
            Format::Svg => Ok(sheet(&[Figure::new(self, &self.clues, title)])),
            _ => self.write_with(format, Cover { title: Some(title), ..Cover::default() }),
        }
    }

    /// A setter's formats also hold the cover.
    pub(crate) fn write_with(&self, format: Format, cover: Cover) -> Result<String, Error> {
        match format {
            Format::Xml | Format::Triples | Format::Fpuzzles | Format::Link => {
                _ = self.board().plain_size("this format")?
            }
            Format::Grid if self.rules.definition.is_bare_board() => return Ok(board_text::write(self)),
            Format::Line if self.rules.genre.is_some() && genres::added_lines(self).is_empty() => {
                return Ok(line::write(self));
            }
            _ => {}
        }
        Ok(match format {
            Format::Line | Format::Xml | Format::Triples if self.has_markings() => {
                return Err(Fault::from(NO_PLACE_FOR_MARKINGS).into());
            }
            Format::Line
            | Format::Canonical
            | Format::Xml
            | Format::Triples
            | Format::Fpuzzles
            | Format::Link
            | Format::Dlx
                if self.objective().is_some() =>
            {
                return Err(Fault::from(NO_PLACE_FOR_OBJECTIVE).into());
            }
            Format::Grid => terminal::write(self, false),
            Format::Line => line::write(self),
            Format::Canonical => format!("{}\n", canonical(self)?),
            Format::Dlx => Instance::text_of(self)?,
            Format::Json => json::write_line(self),
            Format::Xml => xml::write(&self.clues),
            Format::Triples => triples::write(&self.clues),
            Format::Svg => sheet(&[Figure::new(self, &self.clues, self.variant_name())]),
            Format::Fpuzzles => fpuzzles::write(self, cover)? + "\n",
            Format::Link => fpuzzles::link::write(&fpuzzles::write(self, cover)?),
        })
    }
}
