//! The editor and the hand-in page, driven as the app drives them.

use crate::*;
use edgebook_notebook::{Diagnostic, load, read_folder};
use edgebook_panel::{Block, Mode};

fn library() -> Files {
    read_folder(&std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../exercises")).unwrap()
}

/// The files that the editor saves after some commands.
fn saved_after(library: &Files, commands: &[&str], uploads: &[File]) -> Files {
    let mut cell = Cell { kind: "course-editor".to_owned(), ..Cell::default() };
    for name in commands {
        let effect = send(&Context::new(&cell, library), name, uploads).unwrap();
        cell.work.0.extend(effect.set.0);
    }
    let saved = send(&Context::new(&cell, library), "save", &[]).unwrap().download.unwrap();
    texts(&[saved])
        .into_iter()
        .map(|(path, text)| (path.splitn(3, '/').last().unwrap().to_owned(), text))
        .collect()
}

#[test]
fn the_editor_opens_and_saves_the_same_files() {
    let mut entries: Vec<_> = starter()
        .iter()
        .map(|(path, text)| file(&format!("week-1/{path}"), text.replace('\n', "\r\n")))
        .collect();
    entries.push(file("week-1/../outside.txt", "no"));
    assert_eq!(saved_after(&Files::new(), &["open"], &entries), starter());
    assert_eq!(
        saved_after(&Files::new(), &["open"], &[file("course.zip", zip(&entries))]),
        starter()
    );
}

#[test]
fn new_lessons_problems_and_cells_pass_the_check() {
    let files = saved_after(
        &library(),
        &[
            "new-problem",
            "copy-problem triangle",
            "new-lesson",
            "add-cell number",
            "add-cell number",
            "new-lesson",
            "delete",
        ],
        &[],
    );
    let checked = check(&files, &mut KeyMaker::new(&files).without_surveys(), &|_, _| {});
    assert_eq!((checked.diagnostics, checked.cells), (Vec::new(), 6));
    assert!(
        files["course.toml"].contains("# practice: all feedback")
            && files.contains_key("problems/triangle/reference.c")
    );
}

#[test]
fn a_deleted_lesson_is_taken_off_the_reference_list() {
    let mut sources = edited(&[("pass-mark = 50", "reference = [\"terms\"]")]);
    sources.insert("lessons/terms.md".to_owned(), "# Terms".to_owned());
    let uploads: Vec<_> = sources.iter().map(|(path, text)| file(path, &**text)).collect();
    let mut cell = Cell { kind: "course-editor".to_owned(), ..Cell::default() };
    let opened = send(&Context::new(&cell, &Files::new()), "open", &uploads).unwrap();
    assert!(opened.message.unwrap().contains("Undo"));
    cell.work = opened.set.with("open", "lessons/terms.md");
    let after = send(&Context::new(&cell, &Files::new()), "delete", &[]).unwrap().set;
    assert!(after.text("file:course.toml").unwrap().contains("reference = []"));
}

#[test]
fn every_built_in_lesson_can_be_copied_and_handed_out_in_each_mode() {
    let library = library();
    for lesson in load(&library).unwrap().lessons {
        let mut files = saved_after(&library, &[&format!("copy-lesson {}", lesson.id)], &[]);
        assert!(
            !files[&format!("lessons/{}.md", lesson.id)].contains("](glossary.md")
                || lesson.id == "glossary"
        );
        for mode in ["graded", "exam"] {
            let manifest = files.get_mut("course.toml").unwrap();
            *manifest = manifest.replace("\"graded\"", &format!("\"{mode}\""));
            let course =
                load(&files).unwrap_or_else(|found| panic!("{}", Diagnostic::list(&found)));
            assert_eq!(public_course(&course).err(), None, "{}", lesson.id);
        }
    }
}

#[test]
fn the_hand_in_page_says_what_is_incomplete() {
    let book = book(&starter());
    let mut answers = good_answers();
    answers[0].1 = suite(&BOUNDARIES[..4], 2);
    answers.pop();
    let mut linked = cells(&book, &answers);
    let cell = linked.pop().unwrap();
    let context =
        Context { linked: &linked, mode: Mode::Graded, ..Context::new(&cell, &book.files) };
    let panel = (KINDS[0].run)(&context).unwrap();
    let [Block::Table(table), Block::Note(_, note), ..] = &panel.blocks[..] else {
        panic!("{panel:?}")
    };
    let states: Vec<_> = table.rows.iter().map(|row| row.cells[2].1.as_str()).collect();
    assert!(
        states[0].contains("4 of 9") && states[2..] == ["Answered", "Not started"],
        "{states:?}"
    );
    assert!(note.starts_with("Incomplete: 2 of 4"));
    assert!(send(&context, "export", &[]).unwrap_err().0.contains("Enter your name"));
}
