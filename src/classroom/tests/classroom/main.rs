//! The starter course, handed out, handed in and graded.

mod grading;
mod hand_outs;
mod intake;
mod outputs;
mod pages;
mod released;

use edgebook_classroom::*;
use edgebook_panel::{
    Book, Cell, CellError, Command, Context, Effect, File, Files, Item, Rows, Work,
};
use std::collections::BTreeMap;

const MORNING: &str = "2027-01-31T09:00:00.000Z";

fn starter() -> Files {
    starter_course("week-1")
}

/// The starter course with each text replaced wherever it stands.
fn edited(changes: &[(&str, &str)]) -> Files {
    let mut files = starter();
    for (from, to) in changes {
        assert!(files.values().any(|text| text.contains(from)), "no file has {from}");
        files.values_mut().for_each(|text| *text = text.replace(from, to));
    }
    files
}

fn with_variants() -> Files {
    edited(&[
        ("# [variant", "[variant"),
        ("# HOURLY", "HOURLY"),
        ("# MAX", "MAX"),
        ("# FREE", "FREE"),
        ("# DAILY", "DAILY"),
    ])
}

/// Tests with the fees that the statement gives, worked out here and not by the engine.
fn suite(inputs: &[(i64, i64)], rate: i64) -> Work {
    let row = |&(minutes, vouchers): &(i64, i64)| {
        let fee = match minutes {
            _ if !(0..=6).contains(&vouchers) => "OutOfRange".to_owned(),
            ..1 | 601.. => "OutOfRange".to_owned(),
            ..=30 => "0".to_owned(),
            _ => ((rate * ((minutes + 59) / 60)).min(15) - vouchers).max(0).to_string(),
        };
        vec![minutes.to_string(), vouchers.to_string(), fee]
    };
    Work::of("tests", inputs.iter().map(row).collect::<Rows>())
}

const BOUNDARIES: [(i64, i64); 9] =
    [(1, 3), (2, 3), (599, 3), (600, 3), (200, 0), (200, 1), (200, 5), (200, 6), (200, 3)];
/// The last two find the faults that are held back.
const FAULT_FINDERS: [(i64, i64); 8] =
    [(0, 0), (601, 0), (9, -1), (9, 7), (61, 0), (600, 0), (30, 0), (40, 6)];

type Answers = Vec<(&'static str, Work)>;

/// Worth 8 of 10 marks, with 2 more for the instructor to give.
fn good_answers() -> Answers {
    vec![
        ("boundaries", suite(&BOUNDARIES, 2)),
        ("faults", suite(&FAULT_FINDERS, 2)),
        ("missed", Work::of("answer", "The free period ends inside the range of minutes")),
        ("why", Work::of("answer", "Thirty minutes, <i>exactly</i>.")),
    ]
}

fn book(sources: &Files) -> Book {
    hand_out(sources, &mut KeyMaker::new(sources)).unwrap()
}

/// Every cell of a book with its work, as the page gives them to the hand-in cell.
fn cells(book: &Book, answers: &Answers) -> Vec<Cell> {
    let items = book.pages.iter().flat_map(|page| page.items.iter().map(move |item| (page, item)));
    let cell = |(page, item): (&edgebook_panel::Page, &Item)| {
        let Item::Cell(placed) = item else { return None };
        let work = answers.iter().find(|(id, _)| *id == placed.id).map(|(_, work)| work.clone());
        let (kind, settings) = (placed.kind.clone(), placed.settings.clone());
        Some(Cell {
            kind,
            id: format!("{}/{}", page.id, placed.id),
            settings,
            work: work.unwrap_or_default(),
        })
    };
    items.filter_map(cell).collect()
}

fn send(context: &Context, name: &str, uploads: &[File]) -> Result<Effect, CellError> {
    let kind = KINDS.iter().find(|kind| kind.name == context.cell.kind).unwrap();
    kind.command.unwrap()(context, &Command { name: name.to_owned(), uploads: uploads.to_vec() })
}

/// The file that the hand-in page downloads.
fn handed_in(book: &Book, name: &str, id: &str, now: &str, answers: &Answers) -> File {
    let mut linked = cells(book, answers);
    let work = Work::of("student-name", name).with("student-id", id).with("_now", now);
    let cell = Cell { work, ..linked.pop().unwrap() };
    let context = Context { linked: &linked, ..Context::new(&cell, &book.files) };
    send(&context, "export", &[]).unwrap().download.unwrap()
}

fn file(name: &str, bytes: impl Into<Vec<u8>>) -> File {
    File { name: name.to_owned(), bytes: bytes.into() }
}

#[derive(Default)]
struct Extras<'a> {
    roster: Option<&'a str>,
    marks: Option<&'a [u8]>,
    counting: Counting,
}

fn graded<T>(
    sources: &Files,
    files: &[File],
    extras: Extras,
    read: impl FnOnce(&Gradebook) -> T,
) -> T {
    let grader = Grader::new(sources, &mut KeyMaker::new(sources).without_surveys()).unwrap();
    let mut intake = Intake::default();
    intake.add(files);
    let roster = extras.roster.map(|text| Roster::read(text.as_bytes()).unwrap());
    let marks = extras.marks.map(|bytes| Marks::read(bytes).unwrap()).unwrap_or_default();
    read(&Gradebook::new(
        &grader,
        &grader.grade_all(&intake, &|_| {}),
        roster.as_ref(),
        &marks,
        extras.counting,
    ))
}

fn totals(book: &Gradebook) -> Vec<f64> {
    book.rows.iter().map(|row| rounded(row.total)).collect()
}

/// Files as text by name, with zips opened.
fn texts(files: &[File]) -> BTreeMap<String, String> {
    let mut texts = BTreeMap::new();
    unpack(files, &mut |file| {
        let file = file.unwrap();
        texts.insert(file.name, String::from_utf8_lossy(&file.bytes).into_owned());
    });
    texts
}
