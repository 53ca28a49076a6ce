//! Colours, and the shapes that repeat what they say. `theme.css` lists the same colours.

use edgebook_panel::Tone;
use std::fmt::Write;

pub const PAPER: &str = "#FFFFFF";
pub const INK: &str = "#1F2328";
pub const MUTED: &str = "#636C76";
pub const RULE: &str = "#DDE1E6";
pub const GOOD: &str = "#00785A";
pub const WARNING: &str = "#946200";
pub const BAD: &str = "#C2410C";
pub const ACCENT: &str = "#2457D6";

/// Okabe and Ito's hues, darkened where a thin line on white needs it.
const SERIES: [&str; 8] =
    ["#0072B2", "#D55E00", "#009E73", "#B8569A", "#B07D00", "#3A9AD0", "#6B4FBB", "#6E6E6E"];
const MARKERS: [Marker; 6] = [
    Marker::Circle,
    Marker::Square,
    Marker::Triangle,
    Marker::Diamond,
    Marker::Wedge,
    Marker::Cross,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Circle,
    Square,
    Triangle,
    Diamond,
    Wedge,
    Cross,
}

pub fn series_colour(index: usize) -> &'static str {
    SERIES[index % SERIES.len()]
}

pub fn series_marker(index: usize) -> Marker {
    MARKERS[index % MARKERS.len()]
}

pub fn tone_colour(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => INK,
        Tone::Muted => MUTED,
        Tone::Good => GOOD,
        Tone::Warning => WARNING,
        Tone::Bad => BAD,
        Tone::Accent => ACCENT,
    }
}

pub fn tone_marker(tone: Tone) -> Marker {
    match tone {
        Tone::Plain | Tone::Good => Marker::Circle,
        Tone::Muted => Marker::Square,
        Tone::Warning => Marker::Triangle,
        Tone::Bad => Marker::Cross,
        Tone::Accent => Marker::Diamond,
    }
}

pub fn tone_sign(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain | Tone::Muted => "",
        Tone::Good => "✓",
        Tone::Warning => "!",
        Tone::Bad => "✗",
        Tone::Accent => "●",
    }
}

/// Which tone shows when several things share one mark: the higher.
pub fn tone_priority(tone: Tone) -> u8 {
    match tone {
        Tone::Muted => 0,
        Tone::Good => 1,
        Tone::Plain => 2,
        Tone::Warning => 3,
        Tone::Bad => 4,
        Tone::Accent => 5,
    }
}

impl Marker {
    /// Path data for the filled shape, relative to its centre. Formatted once, it can follow any
    /// number of `M x y`.
    pub fn outline(self, radius: f64) -> String {
        let corners: &[(f64, f64)] = match self {
            Self::Circle => {
                let (r, d) = (radius, 2.0 * radius);
                return format!("m-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0-{d} 0");
            }
            Self::Square => &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
            Self::Triangle => &[(0.0, -1.2), (1.2, 0.9), (-1.2, 0.9)],
            Self::Diamond => &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)],
            Self::Wedge => &[(0.0, 1.2), (-1.2, -0.9), (1.2, -0.9)],
            Self::Cross => &[
                (-0.8, -1.3),
                (0.0, -0.5),
                (0.8, -1.3),
                (1.3, -0.8),
                (0.5, 0.0),
                (1.3, 0.8),
                (0.8, 1.3),
                (0.0, 0.5),
                (-0.8, 1.3),
                (-1.3, 0.8),
                (-0.5, 0.0),
                (-1.3, -0.8),
            ],
        };
        let mut data = String::from("m");
        let mut last = (0.0, 0.0);
        for &(x, y) in corners {
            let step = crate::svg::At((x - last.0) * radius, (y - last.1) * radius);
            let _ = write!(data, "{step} ");
            last = (x, y);
        }
        data + "z"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_theme_restyles_every_colour() {
        for colour in [PAPER, INK, MUTED, RULE, GOOD, WARNING, BAD, ACCENT].iter().chain(&SERIES) {
            for property in ["fill", "stroke"] {
                let selector = format!("[{property}=\"{colour}\"]");
                assert!(crate::THEME_CSS.contains(&selector), "{selector}");
            }
        }
    }
}
