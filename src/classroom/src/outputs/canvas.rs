//! The instructor's own Canvas export, with the assignment's column filled in.

use crate::sheet::{number, text};
use crate::{Gradebook, Roster};
use edgebook_panel::Rows;

const POINTS_ROW: &str = "Points Possible";

/// Without a column of that name, one is added, and Canvas offers to create the assignment.
pub fn filled(book: &Gradebook, roster: &Roster, column: Option<&str>) -> Result<Rows, String> {
    let mut rows = roster.rows.clone();
    let name = column.unwrap_or(&book.grader.course.title).trim();
    // Canvas writes an assignment as `Name (1234)`.
    let is_named = |heading: &String| {
        let title = heading.rsplit_once(" (").map_or(heading.as_str(), |(title, _)| title);
        title.trim().eq_ignore_ascii_case(name) || heading.trim().eq_ignore_ascii_case(name)
    };
    let found = rows[0].iter().position(is_named);
    if found.is_none() && column.is_some() {
        return Err(format!(
            "the Canvas export has no column “{name}”. It has: {}",
            rows[0].join(", ")
        ));
    }
    let index = found.unwrap_or(rows[0].len());
    let width = rows[0].len().max(index + 1);
    rows.iter_mut().for_each(|row| row.resize(row.len().max(width), String::new()));
    let points_row = rows.iter().position(|row| row[0].trim() == POINTS_ROW);
    let out_of = book.grader.out_of();
    let points =
        points_row.and_then(|row| rows[row][index].trim().replace(',', ".").parse::<f64>().ok());
    let scale =
        points.filter(|points| *points > 0.0 && out_of > 0.0).map_or(1.0, |points| points / out_of);

    for row in &book.rows {
        if let Some(entry) = row.enrolled {
            rows[roster.entries[entry].row][index] = number(row.total * scale);
        }
    }
    if found.is_none() {
        rows[0][index] = text(name);
        let row = points_row.unwrap_or_else(|| {
            rows.insert(1, vec![text(""); width]);
            rows[1][0] = text(POINTS_ROW);
            1
        });
        rows[row][index] = number(out_of);
    }
    Ok(rows)
}
