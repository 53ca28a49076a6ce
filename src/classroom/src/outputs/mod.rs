//! The files that grading gives.

mod canvas;
mod feedback;
mod html;
mod spreadsheets;

pub(crate) use feedback::{exercise_blocks, marks_text, total_facts};
pub(crate) use spreadsheets::gradebook_table;

use crate::archive::file;
use crate::{Gradebook, class_view, sheet};
use edgebook_panel::{Block, File, Rows, Tone};
use edgebook_tables::Format;
use std::collections::BTreeSet;

pub const MARKS_FILE: &str = "marks.csv";

/// Every output, by its path. `canvas_column` names the assignment in a Canvas export, and
/// defaults to the course's title.
pub fn outputs(book: &Gradebook, canvas_column: Option<&str>) -> Result<Vec<File>, String> {
    let title = &book.grader.course.title;
    let csv = |table: &Rows| sheet::write(Format::Csv, table);
    let table = gradebook_table(book);
    let mut report: Vec<_> =
        book.warnings().into_iter().map(|text| Block::Note(Tone::Warning, text)).collect();
    report.extend(class_view(book));
    let mut files = vec![
        file("gradebook.csv", csv(&table)?),
        file("gradebook.xlsx", sheet::write(Format::Xlsx, &table)?),
        file("moodle.csv", csv(&spreadsheets::moodle_table(book))?),
        file(MARKS_FILE, csv(&spreadsheets::marks_table(book))?),
        file("class.html", html::document(&format!("{title}: the class"), &report)),
    ];
    if let Some(roster) = book.roster.filter(|roster| roster.is_from_canvas()) {
        files.push(file("canvas.csv", csv(&canvas::filled(book, roster, canvas_column)?)?));
    }
    let mut stems = BTreeSet::new();
    for row in &book.rows {
        let mut stem = row.student.file_stem();
        while !stems.insert(stem.clone()) {
            stem.push('_');
        }
        let page = html::document(&format!("{title}: feedback"), &feedback::blocks(book, row));
        files.push(file(format!("feedback/{stem}.html"), page));
    }
    Ok(files)
}
