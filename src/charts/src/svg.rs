//! The document that every chart is written into. Users' text only enters through [`Escaped`].

use crate::palette::{INK, Marker, PAPER};
use crate::text;
use edgebook_panel::{Figure, Table};
use std::fmt::{self, Display, Write};

/// Charts are laid out at about a phone's width, and shown larger where there is room.
pub const WIDTH: f64 = 400.0;
pub const MARGIN: f64 = 8.0;
pub const FONT: f64 = 12.0;
const TITLE_FONT: f64 = 13.0;
const ENLARGEMENT: f64 = 1.25;

/// Makes a mark clickable: a click writes `value` to the work's `field`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Click {
    pub field: String,
    pub value: String,
}

impl Click {
    pub fn new(field: impl Into<String>, value: impl ToString) -> Self {
        Self { field: field.into(), value: value.to_string() }
    }
}

pub struct Svg {
    pub body: String,
    pub width: f64,
    /// How far down the document is filled.
    pub bottom: f64,
    title: String,
    clickable: bool,
}

/// Appends formatted markup to an [`Svg`] or to path data.
macro_rules! put {
    ($target:expr, $($format:tt)*) => {{
        let _ = std::fmt::Write::write_fmt(&mut $target, format_args!($($format)*));
    }};
}
pub(crate) use put;

impl Svg {
    pub fn new(title: &str, width: f64) -> Self {
        let body = String::with_capacity(8192);
        let mut svg = Self { body, width, bottom: 6.0, title: title.to_owned(), clickable: false };
        for line in text::wrapped(title, TITLE_FONT * 1.08, width - 2.0 * MARGIN) {
            svg.bottom += 17.0;
            let attributes = format_args!(r#"font-size="{TITLE_FONT}" font-weight="600""#);
            svg.text(At(MARGIN, svg.bottom - 8.0), attributes, &line);
        }
        svg.bottom += 4.0;
        svg
    }

    /// Text whose vertical middle is at `at`.
    pub fn text(&mut self, at: At, attributes: impl Display, text: &str) {
        let (x, y, text) = (Short(at.0), Short(at.1 + 4.0), Escaped(text));
        put!(self.body, r#"<text x="{x}" y="{y}" {attributes}>{text}</text>"#);
    }

    pub fn path(&mut self, data: impl Display, attributes: impl Display) {
        put!(self.body, r#"<path d="{data}" {attributes}/>"#);
    }

    pub fn rectangle(&mut self, corner: At, size: At, attributes: impl Display) {
        let [x, y, width, height] = [corner.0, corner.1, size.0, size.1].map(Short);
        put!(
            self.body,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {attributes}/>"#
        );
    }

    pub fn marker(&mut self, at: At, marker: Marker, radius: f64, colour: &str) {
        let attributes = format_args!(r#"fill="{colour}" stroke="{PAPER}" stroke-width=".8""#);
        self.path(format_args!("M{at}{}", marker.outline(radius)), attributes);
    }

    /// A sign or a small number on a disc.
    pub fn badge(&mut self, at: At, colour: &str, sign: &str) {
        self.marker(at, Marker::Circle, 6.5, colour);
        let look =
            format_args!(r#"text-anchor="middle" font-size="10" font-weight="700" fill="{PAPER}""#);
        self.text(At(at.0, at.1 - 0.5), look, sign);
    }

    /// Groups what `draw` writes into one thing that has a tip, and perhaps a click.
    pub fn mark(&mut self, tip: &str, click: Option<&Click>, draw: impl FnOnce(&mut Self)) {
        let tip = Escaped(tip);
        put!(self.body, r#"<g data-tip="{tip}""#);
        if let Some(click) = click {
            self.clickable = true;
            let (field, value) = (Escaped(&click.field), Escaped(&click.value));
            put!(self.body, r#" data-field="{field}" data-value="{value}""#);
            put!(self.body, r#" role="button" tabindex="0" aria-label="{tip}""#);
        }
        self.body.push('>');
        draw(self);
        self.body.push_str("</g>");
    }

    /// One of a great many marks: a single element, and no stop for the Tab key, since the
    /// keyboard reaches the same thing through a grid or a list.
    pub fn pointer_mark(&mut self, tip: &str, click: Option<&Click>, data: impl Display) {
        put!(self.body, r#"<path d="{data}" data-tip="{}""#, Escaped(tip));
        if let Some(click) = click {
            let (field, value) = (Escaped(&click.field), Escaped(&click.value));
            put!(self.body, r#" data-field="{field}" data-value="{value}""#);
        }
        self.body.push_str("/>");
    }

    /// Adds wrapping lines of keys. `sample` draws an entry's sample, 20 wide, around a point.
    pub fn legend(&mut self, names: &[&str], mut sample: impl FnMut(&mut Self, usize, At)) {
        let mut x = f64::INFINITY;
        for (index, name) in names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            let name = text::shortened(name, FONT, self.width - 44.0);
            let width = 24.0 + text::width(&name, FONT);
            if x + width > self.width - MARGIN {
                x = MARGIN;
                self.bottom += 18.0;
            }
            let y = self.bottom - 9.0;
            sample(self, index, At(x + 10.0, y));
            self.text(At(x + 24.0, y), "", &name);
            x += width + 10.0;
        }
    }

    pub fn finish(self, data: Table) -> Figure {
        let Self { body, title, .. } = self;
        let size = At(self.width, self.bottom + MARGIN);
        let [width, height] = [size.0, size.1].map(|length| (length * ENLARGEMENT).round());
        let role = if self.clickable { "group" } else { "img" };
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"chart\" viewBox=\"0 0 {size}\" \
             width=\"{width}\" height=\"{height}\" role=\"{role}\" aria-label=\"{}\" \
             font-family=\"Helvetica, Arial, sans-serif\" font-size=\"{FONT}\">\
             <path d=\"M0 0H{}V{}H0z\" fill=\"{PAPER}\"/><g fill=\"{INK}\">{body}</g></svg>",
            Escaped(&title),
            Short(size.0),
            Short(size.1),
        );
        Figure { title, svg, data, zoom: self.width > 1.15 * WIDTH }
    }
}

/// A point or a size, written as `x y`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct At(pub f64, pub f64);

impl Display for At {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Short(self.0).fmt(formatter)?;
        formatter.write_char(' ')?;
        Short(self.1).fmt(formatter)
    }
}

/// A length to a tenth of a pixel. Integers format several times faster than floats.
#[derive(Clone, Copy)]
pub struct Short(pub f64);

impl Display for Short {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let tenths = (self.0.abs() * 10.0 + 0.5) as u32;
        if self.0 < 0.0 && tenths > 0 {
            formatter.write_char('-')?;
        }
        (tenths / 10).fmt(formatter)?;
        if !tenths.is_multiple_of(10) {
            formatter.write_char('.')?;
            formatter.write_char(char::from(b'0' + (tenths % 10) as u8))?;
        }
        Ok(())
    }
}

/// Text made safe for an element's content or a quoted attribute.
#[derive(Clone, Copy)]
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut written = 0;
        for (index, character) in self.0.char_indices() {
            let replacement = match character {
                '<' => "&lt;",
                '>' => "&gt;",
                '&' => "&amp;",
                '"' => "&quot;",
                '\n' => "&#10;",
                // XML has no way to write these.
                '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => " ",
                _ => continue,
            };
            formatter.write_str(&self.0[written..index])?;
            formatter.write_str(replacement)?;
            written = index + character.len_utf8();
        }
        formatter.write_str(&self.0[written..])
    }
}
