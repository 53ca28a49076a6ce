//! A slice of an input space: regions, borders, and the tests that fall there.

use crate::frame::{Axis, Frame, Scale};
use crate::palette::{
    ACCENT, INK, Marker, PAPER, series_colour, tone_colour, tone_marker, tone_priority,
};
use crate::raster::{draw_cells, merged_paths};
use crate::svg::{At, Click, Svg, WIDTH, put};
use crate::text::number;
use edgebook_panel::{Figure, Table, TableRow, Tone};
use std::hash::{BuildHasher, BuildHasherDefault};

const HEIGHT: f64 = 290.0;
/// With more occupied places than this, points merge into one path per tone and lose their tips.
const MOST_SEPARATE_POINTS: usize = 200;
/// Points within a square of this many pixels are drawn as one.
const PLACE_SIZE: f64 = 1.5;
const CROWDED_PLACE_SIZE: f64 = 4.0;
const CROWD: usize = 2000;
/// A region is small if it fills less than one in this many cells.
const SMALL_REGION_PARTS: usize = 20;
/// A hatching for each region, on a tile of 8 by 8.
const HATCHES: [&str; 8] =
    ["", "M0 8L8 0", "M3 4h2", "M0 0L8 8", "M0 4h8", "M4 0v8", "M0 8L8 0M0 0L8 8", "M0 4h8M4 0v8"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputSpace {
    pub title: String,
    /// The regions fill the axes' ranges. For one cell per integer, widen a range by a half.
    pub x: Axis,
    pub y: Axis,
    pub regions: Regions,
    pub borders: Vec<Border>,
    pub points: Vec<TestPoint>,
    /// What each tone of point means, for the legend and the tips.
    pub point_names: Vec<(Tone, String)>,
    /// A place to ring, with its tip.
    pub highlight: Option<(f64, f64, String)>,
    /// A click on a point writes its `index` to this field.
    pub click_field: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Regions {
    pub names: Vec<String>,
    pub columns: usize,
    /// Indexes into `names`, row by row from the lowest y. Any other value leaves a cell blank.
    pub cells: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TestPoint {
    pub x: f64,
    pub y: f64,
    pub tone: Tone,
    /// The test's row, from 0. Tips count from 1.
    pub index: usize,
}

/// A line through points inside the axes' ranges.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Border {
    pub name: String,
    pub points: Vec<(f64, f64)>,
    pub tone: Tone,
    pub dashed: bool,
}

/// The points that share a place: the one that shows, and how many there are.
struct Place<'a> {
    at: At,
    point: &'a TestPoint,
    count: usize,
}

impl InputSpace {
    pub fn figure(&self) -> Figure {
        let mut svg = Svg::new(&self.title, WIDTH);
        let all = || {
            let borders = self.borders.iter().flat_map(|border| border.points.iter().copied());
            self.points.iter().map(|point| (point.x, point.y)).chain(borders)
        };
        let scales =
            [Scale::new(&self.x, all().map(|at| at.0)), Scale::new(&self.y, all().map(|at| at.1))];
        let frame = Frame::draw(&mut svg, [&self.x, &self.y], scales, HEIGHT);
        self.draw_regions(&mut svg, &frame);
        for (index, border) in self.borders.iter().enumerate() {
            let line: Vec<At> = border.points.iter().map(|&(x, y)| frame.place(x, y)).collect();
            // Staggered, so that the numbers of borders that meet stay apart.
            let along = 0.1 + 0.13 * (index % 7) as f64;
            svg.mark(&border.name, None, |svg| self.draw_border(svg, index, &line, along));
        }
        let places = self.places(&frame);
        self.draw_points(&mut svg, &places);
        if let Some((x, y, tip)) = &self.highlight {
            let ring = format!("M{}{}", frame.place(*x, *y), Marker::Circle.outline(8.0));
            svg.mark(tip, None, |svg| {
                svg.path(&ring, format_args!(r#"fill="none" stroke="{PAPER}" stroke-width="5""#));
                svg.path(
                    &ring,
                    format_args!(r#"fill="none" stroke="{ACCENT}" stroke-width="2.5""#),
                );
            });
        }
        let names: Vec<&str> = self.borders.iter().map(|border| border.name.as_str()).collect();
        svg.legend(&names, |svg, index, at| {
            self.draw_border(svg, index, &[At(at.0 - 10.0, at.1), At(at.0 + 10.0, at.1)], 0.5);
        });
        let names: Vec<&str> = self.point_names.iter().map(|(_, name)| name.as_str()).collect();
        svg.legend(&names, |svg, index, at| {
            let tone = self.point_names[index].0;
            svg.marker(at, tone_marker(tone), 4.0, point_colour(tone));
        });
        svg.finish(self.table(&places))
    }

    /// Several solid borders are told apart by a number, which stands `along` the first stretch.
    fn draw_border(&self, svg: &mut Svg, index: usize, line: &[At], along: f64) {
        let ([from, to, ..], border) = (line, &self.borders[index]) else { return };
        let mut data = String::from("M");
        line.iter().for_each(|at| put!(data, "{at} "));
        let (colour, dashes) =
            (tone_colour(border.tone), if border.dashed { "6 4" } else { "none" });
        svg.path(
            data,
            format_args!(
                r#"fill="none" stroke="{colour}" stroke-width="1.8" stroke-dasharray="{dashes}""#
            ),
        );
        if !border.dashed && self.borders.iter().filter(|border| !border.dashed).count() > 1 {
            let at = At(from.0 + (to.0 - from.0) * along, from.1 + (to.1 - from.1) * along);
            svg.badge(at, colour, &(index + 1).to_string());
        }
    }

    fn draw_regions(&self, svg: &mut Svg, frame: &Frame) {
        let Regions { names, columns, cells } = &self.regions;
        let rows = cells.len().checked_div(*columns).unwrap_or(0);
        if rows == 0 {
            return;
        }
        let cell = At(frame.size.0 / *columns as f64, -frame.size.1 / rows as f64);
        let origin = At(frame.corner.0, frame.corner.1 + frame.size.1);
        // Ids are shared by the whole page, so they depend on all that a pattern depends on.
        let id = BuildHasherDefault::<rustc_hash::FxHasher>::default().hash_one((
            &self.title,
            columns,
            rows,
            frame.size.0.to_bits(),
        ));
        let paths = merged_paths(cells, *columns, names.len());
        // A region that is only a line or a speck needs a strong colour to be seen at all.
        let tint = |region: usize| {
            let size = cells.iter().filter(|&&cell| usize::from(cell) == region).count();
            if size * SMALL_REGION_PARTS < cells.len() { 0.85 } else { 0.3 }
        };
        let tints: Vec<f64> = (0..names.len()).map(tint).collect();
        let mut present = vec![""; names.len()];
        for (index, data) in paths.iter().enumerate().filter(|(_, data)| !data.is_empty()) {
            present[index] = &names[index];
            let (x, y) = (1.0 / cell.0, 1.0 / cell.1);
            put!(
                svg.body,
                r#"<pattern id="r{id:x}-{index}" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="scale({x:.5} {y:.5})">"#
            );
            draw_tile(svg, index, tints[index]);
            svg.body.push_str("</pattern>");
            let paint = format!(r#"fill="url(#r{id:x}-{index})""#);
            svg.mark(&names[index], None, |svg| draw_cells(svg, data, origin, cell, &paint));
        }
        svg.legend(&present, |svg, index, at| {
            for (x, y) in [(-8.0, -8.0), (0.0, -8.0), (-8.0, 0.0), (0.0, 0.0)] {
                put!(svg.body, r#"<g transform="translate({})">"#, At(at.0 + x, at.1 + y));
                draw_tile(svg, index, tints[index]);
                svg.body.push_str("</g>");
            }
        });
    }

    fn places(&self, frame: &Frame) -> Vec<Place<'_>> {
        let size = if self.points.len() > CROWD { CROWDED_PLACE_SIZE } else { PLACE_SIZE };
        let mut places: Vec<Place> = Vec::new();
        let mut known = rustc_hash::FxHashMap::default();
        for point in self.points.iter().filter(|p| self.x.shows(p.x) && self.y.shows(p.y)) {
            let at = frame.place(point.x, point.y);
            let key = ((at.0 / size) as u16, (at.1 / size) as u16);
            let index = *known.entry(key).or_insert_with(|| {
                places.push(Place { at, point, count: 0 });
                places.len() - 1
            });
            let place = &mut places[index];
            place.count += 1;
            if tone_priority(point.tone) > tone_priority(place.point.tone) {
                (place.at, place.point) = (at, point);
            }
        }
        places.sort_by_key(|place| tone_priority(place.point.tone));
        places
    }

    fn draw_points(&self, svg: &mut Svg, places: &[Place]) {
        for same_tone in places.chunk_by(|a, b| a.point.tone == b.point.tone) {
            let tone = same_tone[0].point.tone;
            let (marker, colour) = (tone_marker(tone), point_colour(tone));
            if places.len() > MOST_SEPARATE_POINTS {
                draw_crowd(svg, same_tone, marker, colour);
                continue;
            }
            let outline = marker.outline(3.5);
            put!(
                svg.body,
                r#"<g fill="{colour}" stroke="{PAPER}" stroke-width="2.4" paint-order="stroke">"#
            );
            for Place { at, point, count } in same_tone {
                let (x, y) = (self.x.written(point.x), self.y.written(point.y));
                let (test, name) = (point.index + 1, self.point_name(tone));
                let mut tip = format!("Test {test}: {} {x}, {} {y}", self.x.label, self.y.label);
                if !name.is_empty() {
                    put!(tip, " ({name})");
                }
                if *count > 1 {
                    put!(tip, ", and {} more here", count - 1);
                }
                let click = self.click_field.as_ref().map(|field| Click::new(field, point.index));
                svg.pointer_mark(&tip, click.as_ref(), format_args!("M{at}{outline}"));
            }
            svg.body.push_str("</g>");
        }
    }

    fn point_name(&self, tone: Tone) -> &str {
        self.point_names.iter().find(|named| named.0 == tone).map_or("", |named| &named.1)
    }

    fn table(&self, places: &[Place]) -> Table {
        let Regions { names, columns, cells } = &self.regions;
        let rows = cells.len().checked_div(*columns).unwrap_or(0);
        let region = |point: &TestPoint| {
            let cell = |axis: &Axis, value: f64, count: usize| {
                let (low, high) = axis.range.filter(|_| !axis.log)?;
                let index = ((value - low) / (high - low) * count as f64) as usize;
                (low..=high).contains(&value).then_some(index.min(count.checked_sub(1)?))
            };
            let index = cell(&self.y, point.y, rows)? * columns + cell(&self.x, point.x, *columns)?;
            names.get(usize::from(cells[index])).cloned()
        };
        let listed = places.iter().rev().take(MOST_SEPARATE_POINTS).rev().map(|place| {
            TableRow::plain([
                (place.point.index + 1).to_string(),
                self.x.written(place.point.x),
                self.y.written(place.point.y),
                region(place.point).unwrap_or_default(),
                self.point_name(place.point.tone).to_owned(),
                place.count.to_string(),
            ])
        });
        let mut caption = self.title.clone();
        if places.len() > MOST_SEPARATE_POINTS {
            put!(caption, " ({MOST_SEPARATE_POINTS} of {} places)", number(places.len() as f64));
        }
        let header = ["Test", &self.x.label, &self.y.label, "Region", "Kind", "Tests here"];
        Table::new(caption, header, listed)
    }
}

/// The regions use every hue, so the usual point has none, and the others stand out from it.
fn point_colour(tone: Tone) -> &'static str {
    if tone == Tone::Good { INK } else { tone_colour(tone) }
}

fn draw_tile(svg: &mut Svg, region: usize, tint: f64) {
    let colour = series_colour(region);
    svg.path("M0 0h8v8h-8z", format_args!(r#"fill="{colour}" fill-opacity="{tint}""#));
    // Shifted each time the colours repeat, so that the pairs stay distinct.
    let hatch = HATCHES[(region + region / HATCHES.len()) % HATCHES.len()];
    svg.path(hatch, format_args!(r#"stroke="{INK}" stroke-opacity=".3" stroke-width=".7""#));
}

/// Many points as one path. A dot is a line of no length with round ends, which is short to write.
fn draw_crowd(svg: &mut Svg, places: &[Place], marker: Marker, colour: &str) {
    let (outline, paint) = match marker {
        Marker::Circle => {
            ("h0".into(), format!(r#"stroke="{colour}" stroke-width="3" stroke-linecap="round""#))
        }
        Marker::Cross => ("m-2-2 4 4m0-4-4 4".into(), format!(r#"stroke="{colour}""#)),
        _ => (marker.outline(2.0), format!(r#"fill="{colour}""#)),
    };
    let mut data = String::with_capacity(places.len() * (12 + outline.len()));
    for place in places {
        put!(data, "M{}{outline}", place.at);
    }
    svg.path(data, paint);
}
