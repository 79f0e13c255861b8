//! The book's two fonts. Printers reject a file that doesn't hold its fonts, so the letters in use are embedded.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::{Face, GlyphId};

use super::shape::Point;

pub(super) const NAMES: [Name; 2] = [Name(b"R"), Name(b"B")];
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()].map(|font| Face::parse(font, 0).expect("the fonts are built in"))
});

/// The first character that can't be set. Scripts that join or run from the right need more than a font.
pub(crate) fn unprintable(text: &str) -> Option<char> {
    let needs_shaping = |c: char| ('\u{590}'..'\u{1d00}').contains(&c) || ('\u{fb1d}'..'\u{ff00}').contains(&c);
    text.chars().find(|&c| {
        !c.is_whitespace()
            && (c.is_control() || needs_shaping(c) || FACES.iter().any(|face| face.glyph_index(c).is_none()))
    })
}

fn glyph(face: &Face, character: char) -> GlyphId {
    face.glyph_index(if character.is_whitespace() { ' ' } else { character })
        .or(face.glyph_index('?'))
        .unwrap_or_default()
}

/// In thousandths of the font's size.
fn scaled(face: &Face, units: impl Into<f32>) -> f32 {
    (1000.0 * units.into() / f32::from(face.units_per_em())).round()
}

pub(super) fn width(text: &str, is_bold: bool, size: f32) -> f32 {
    let face = &FACES[usize::from(is_bold)];
    size * text.chars().map(|c| scaled(face, face.glyph_hor_advance(glyph(face, c)).unwrap_or(0))).sum::<f32>() / 1000.0
}

/// In lines no wider than `room`. A word that is wider by itself is broken.
pub(super) fn wrapped(text: &str, is_bold: bool, size: f32, room: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in text.lines() {
        // So that the first word starts a line.
        let mut used = f32::INFINITY;
        for word in paragraph.split_whitespace() {
            let is_too_wide = width(word, is_bold, size) > room;
            let pieces = word.split_inclusive(|_| is_too_wide);
            for (piece, space) in pieces.zip([" "].into_iter().chain(std::iter::repeat(""))) {
                let joined = format!("{space}{piece}");
                used += width(&joined, is_bold, size);
                match lines.last_mut().filter(|_| used <= room) {
                    Some(line) => *line += &joined,
                    None => {
                        used = width(piece, is_bold, size);
                        lines.push(piece.into());
                    }
                }
            }
        }
    }
    lines
}

pub(super) fn deflated(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}

/// For each font, the glyphs used so far, and the character for each.
#[derive(Default)]
pub(super) struct Fonts([(GlyphRemapper, BTreeMap<u16, char>); 2]);

impl Fonts {
    pub fn write(&mut self, content: &mut Content, text: &str, is_bold: bool, size: f32, [x, y]: Point) {
        let face = &FACES[usize::from(is_bold)];
        let (used, characters) = &mut self.0[usize::from(is_bold)];
        let code = |character| {
            let number = used.remap(glyph(face, character).0);
            characters.entry(number).or_insert(character);
            number.to_be_bytes()
        };
        let codes: Vec<u8> = text.chars().flat_map(code).collect();
        content.begin_text().set_font(NAMES[usize::from(is_bold)], size).next_line(x, y).show(Str(&codes)).end_text();
    }

    pub fn embed(&self, pdf: &mut Pdf, ids: [Ref; 2], next_id: &mut Ref) {
        let names = [Name(b"BINCUA+DejaVuSans"), Name(b"BINCUB+DejaVuSans-Bold")];
        for (at, ((used, characters), face)) in self.0.iter().zip(&*FACES).enumerate() {
            let [inner, descriptor, file, map] = [(); 4].map(|()| next_id.bump());
            pdf.type0_font(ids[at])
                .base_font(names[at])
                .encoding_predefined(Name(b"Identity-H"))
                .descendant_font(inner)
                .to_unicode(map);
            let widths =
                used.remapped_gids().map(|old| scaled(face, face.glyph_hor_advance(GlyphId(old)).unwrap_or(0)));
            pdf.cid_font(inner)
                .subtype(CidFontType::Type2)
                .base_font(names[at])
                .system_info(IDENTITY)
                .font_descriptor(descriptor)
                .cid_to_gid_map_predefined(Name(b"Identity"))
                .widths()
                .consecutive(0, widths);
            let bounds = face.global_bounding_box();
            let ascent = scaled(face, face.ascender());
            let [left, bottom, right, top] =
                [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(|units| scaled(face, units));
            pdf.font_descriptor(descriptor)
                .name(names[at])
                .flags(FontFlags::SYMBOLIC)
                .bbox(Rect::new(left, bottom, right, top))
                .italic_angle(0.0)
                .ascent(ascent)
                .descent(scaled(face, face.descender()))
                .cap_height(ascent)
                .stem_v(90.0)
                .font_file2(file);
            let subset = subsetter::subset(face.raw_face().data, 0, used).expect("the fonts are built in");
            pdf.stream(file, &deflated(&subset))
                .filter(Filter::FlateDecode)
                .pair(Name(b"Length1"), subset.len() as i32);
            let mut unicode = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
            for (&number, &character) in characters.iter() {
                unicode.pair(number, character);
            }
            pdf.stream(map, &deflated(&unicode.finish())).filter(Filter::FlateDecode);
        }
    }
}
