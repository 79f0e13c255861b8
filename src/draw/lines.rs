//! The lines that only their look tells apart. A screen shows a colour. Paper may show none, so it gets a texture too.

use super::shape::{Ink, Point, Shape, along, disc, stroke, towards};
use crate::puzzle::marking::Kind;

#[derive(Clone, Copy)]
pub(super) enum Texture {
    Plain,
    Zigzag,
    Hollow,
    Dashed,
    Dotted,
    Barred,
    Pierced,
    Cored,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub colour: [u8; 3],
    pub colour_name: &'static str,
    pub texture: Texture,
}

impl Style {
    pub fn of(kind: Kind) -> Option<Self> {
        let (colour, colour_name, texture) = match kind {
            Kind::Palindrome => ([200, 200, 200], "grey", Texture::Plain),
            Kind::Whispers => ([120, 225, 130], "green", Texture::Zigzag),
            Kind::Renban => ([240, 160, 235], "pink", Texture::Hollow),
            Kind::Nabner => ([240, 215, 90], "yellow", Texture::Dashed),
            Kind::RegionSum => ([125, 195, 250], "blue", Texture::Dotted),
            Kind::Entropic => ([255, 195, 160], "peach", Texture::Barred),
            Kind::Modular => ([100, 210, 200], "teal", Texture::Pierced),
            Kind::Zipper => ([190, 170, 245], "violet", Texture::Cored),
            _ => return None,
        };
        Some(Self { colour, colour_name, texture })
    }

    /// The colour stands in brackets, since it may not be printed.
    pub fn name_on_paper(self) -> String {
        let look = match self.texture {
            Texture::Plain => return format!("plain {} line with no bulb", self.colour_name),
            Texture::Zigzag => "zigzag line",
            Texture::Hollow => "hollow line",
            Texture::Dashed => "thick dashed line",
            Texture::Dotted => "dotted line",
            Texture::Barred => "line with crossbars",
            Texture::Pierced => "line with white holes",
            Texture::Cored => "line with a dark core",
        };
        format!("{look} ({})", self.colour_name)
    }
}

impl Texture {
    /// Whether it hides what lies below.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Plain | Self::Hollow | Self::Pierced | Self::Cored)
    }

    /// `edge` is the width of a fine line. All stays light enough to read a digit on.
    pub fn shapes(self, path: &[Point], width: f32, colour: [u8; 3], edge: f32) -> Vec<Shape<'static>> {
        let ink = Ink::Tint(colour);
        let deep = Ink::Tint(colour.map(|part| (f32::from(part) * 0.8) as u8));
        let band = |width, ink| stroke(path.iter().copied(), width, ink);
        let aside = |(point, [x, y]): (Point, Point), distance| along(point, [-y, x], distance);
        match self {
            _ if path.len() == 1 => vec![disc(path[0], width, ink, None)],
            Self::Plain => vec![band(width, ink)],
            Self::Hollow => vec![band(width + 2.0 * edge, deep), band(width, Ink::Tint(colour.map(paler)))],
            Self::Cored => vec![band(width, Ink::Tint(colour.map(paler))), band(edge, deep)],
            Self::Zigzag => {
                let peaks = stations(path, 0.17).zip([0.07, -0.07].into_iter().cycle());
                let peaks = peaks.map(|(station, distance)| aside(station, distance));
                vec![stroke([path[0]].into_iter().chain(peaks).chain(path.last().copied()), 0.08, deep)]
            }
            Self::Dashed => {
                let dash = |(point, way)| stroke([-0.09, 0.09].map(|end| along(point, way, end)), width * 0.6, deep);
                stations(path, 0.45).map(dash).collect()
            }
            Self::Dotted => stations(path, 0.25).map(|(point, _)| disc(point, 0.085, deep, None)).collect(),
            Self::Barred => {
                let bar = |station| stroke([-0.13, 0.13].map(|end| aside(station, end)), edge, deep);
                stations(path, 0.25).map(bar).chain([band(0.07, deep)]).collect()
            }
            Self::Pierced => {
                let holes = stations(path, 0.33).map(|(point, _)| disc(point, 0.065, Ink::Paper, None));
                [band(width, ink)].into_iter().chain(holes).collect()
            }
        }
    }
}

fn paler(part: u8) -> u8 {
    255 - (255 - part) / 3
}

/// Points about `gap` apart along a path, each with the way that the path takes there.
fn stations(path: &[Point], gap: f32) -> impl Iterator<Item = (Point, Point)> {
    path.windows(2).flat_map(move |ends| {
        let way = towards(ends[0], ends[1]);
        let length = (ends[1][0] - ends[0][0]).hypot(ends[1][1] - ends[0][1]);
        let count = (length / gap).round();
        (0..count as usize).map(move |at| (along(ends[0], way, (at as f32 + 0.5) * length / count), way))
    })
}
