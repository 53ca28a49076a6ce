//! What version 0.1 wrote still opens, and earns the same marks.

use crate::*;
use edgebook_notebook::read_folder;
use edgebook_panel::Block;
use std::path::{Path, PathBuf};

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released/0.1").join(name)
}

fn read(name: &str) -> String {
    std::fs::read_to_string(released(name)).unwrap()
}

fn course() -> Files {
    read_folder(&released("course")).unwrap()
}

fn linked_book(name: &str) -> Book {
    book_from_link(read(name).split_once("#/link/").unwrap().1).unwrap()
}

#[track_caller]
fn assert_graded_as_released(sources: &Files) {
    let files = read_folder(&released("submissions")).unwrap();
    let files: Vec<_> = files.into_iter().map(|(name, text)| file(&name, text)).collect();
    let marks = read("marks.csv");
    graded(
        sources,
        &files,
        Extras { marks: Some(marks.as_bytes()), ..Extras::default() },
        |book| {
            let [ada, bo] = &book.rows[..] else { panic!("{:?}", book.warnings()) };
            assert_eq!(totals(book), [9.5, 5.0]);
            assert_eq!([ada.attempt.variant, bo.attempt.variant], [Some(0), Some(1)]);
            // A flag would mean that an unchanged exercise has another version now.
            assert_eq!(ada.flags, [""; 0]);
            assert_eq!(ada.grades[3].comment, "Say why.");
        },
    );
}

#[test]
fn a_course_passes_its_check() {
    let checked = check(&course(), &mut KeyMaker::new(&Files::new()).without_surveys(), &|_, _| {});
    assert_eq!((checked.diagnostics, checked.cells), (Vec::new(), 8));
}

#[test]
fn submissions_and_marks_give_the_same_grades() {
    assert_graded_as_released(&course());
}

/// The editor stores only the files that were edited, and takes the others from the starter.
#[test]
fn a_draft_that_leans_on_the_starter_gives_the_same_grades() {
    let mut sources = course();
    sources.extend(starter().into_iter().filter(|(path, _)| path != "course.toml"));
    assert_graded_as_released(&sources);
}

#[test]
fn links_open_and_their_cells_run() {
    for (name, id, cell_count, variants) in
        [("course.link", "week-3", 8, 2), ("notebook.link", "notebook-", 1, 0)]
    {
        let book = linked_book(name);
        let mut cells = cells(&book, &Vec::new());
        cells.retain(|cell| cell.kind != "hand-in");
        assert!(book.id.starts_with(id), "{}", book.id);
        assert_eq!((cells.len(), book.variants.len()), (cell_count, variants));
        for (index, cell) in cells.iter().enumerate() {
            // The one suite that reads a program follows it.
            let linked = cells[..index].last().filter(|other| other.kind == "program").cloned();
            let context = Context { linked: linked.as_slice(), ..Context::new(cell, &book.files) };
            let context = Context { mode: edgebook_panel::Mode::Graded, ..context };
            assert_eq!(edgebook_notebook::run(&context).err(), None, "{}", cell.id);
        }
    }
}

#[test]
fn an_instructors_saved_draft_class_and_marks_give_the_same_gradebook() {
    let backup: serde_json::Value = serde_json::from_str(&read("backup.json")).unwrap();
    let cell = |kind: &str, key: &str| Cell {
        kind: kind.to_owned(),
        work: serde_json::from_value(backup["cells"][key].clone()).unwrap(),
        ..Cell::default()
    };
    let (editor, grading) =
        ([cell("course-editor", "write/course")], cell("grading", "grade/grading"));
    let files = Files::new();
    let context = Context { linked: &editor, ..Context::new(&grading, &files) };
    let kind = KINDS.iter().find(|kind| kind.name == "grading").unwrap();
    let panel = (kind.run)(&context).unwrap();
    let tab = panel.blocks.iter().find_map(|block| match block {
        Block::Tabs { blocks, .. } => blocks.last(),
        _ => None,
    });
    let Some(Block::Table(table)) = tab else { panic!("{panel:?}") };
    let starts = |row: usize| [0, 1, 2].map(|column| table.rows[row].cells[column].1.as_str());
    assert_eq!([starts(0), starts(1)], [["Ada King", "007", "9.5"], ["Bo Lind", "s2", "5"]]);
}
