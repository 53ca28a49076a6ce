//! The built-in course, and the template of every kind of cell.

use edgebook_notebook::{Diagnostic, LessonWork, Runner, check, kinds, parse_lesson, read_folder};
use edgebook_panel::{Files, Mode};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

fn sources() -> Files {
    read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../exercises")).unwrap()
}

#[test]
fn the_course_passes_its_check() {
    let checked = check(&sources(), &|_, _| {});
    assert!(checked.diagnostics.is_empty(), "{}", Diagnostic::list(&checked.diagnostics));
}

/// An exercise may come to ask for more, but work that solved it still has to count.
#[test]
fn work_saved_by_version_0_1_still_has_its_cell_and_earns_marks() {
    let saved = include_str!("../../../../tests/released/0.1/built-in-work.json");
    let saved: BTreeMap<String, LessonWork> = serde_json::from_str(saved).unwrap();
    let course = edgebook_notebook::load(&sources()).unwrap();
    for (id, work) in &saved {
        let lesson = course.lesson(id).unwrap_or_else(|| panic!("the lesson {id} is gone"));
        let runner = Runner { lesson, files: &course.files, mode: Mode::Practice };
        for (name, own) in work {
            let cell = lesson.cell(name).unwrap_or_else(|| panic!("{id}/{name} is gone"));
            if !own.0.is_empty() {
                let score = runner.run(cell, work).unwrap().score;
                assert!(score.is_some_and(|score| score.share > 0.0), "{id}/{name}");
            }
        }
    }
}

#[test]
fn every_lesson_is_listed() {
    let sources = sources();
    for id in sources.keys().filter_map(|path| path.strip_prefix("lessons/")?.strip_suffix(".md")) {
        assert!(sources["course.toml"].contains(&format!("\"{id}\"")), "{id} is not listed");
    }
}

#[test]
fn every_kind_has_its_own_name_and_a_template_that_runs() {
    let (files, mut names) = (sources(), BTreeSet::new());
    for kind in kinds() {
        assert!(names.insert(kind.name), "two kinds are called {}", kind.name);
        let markdown = format!("# New\n\n```{}\nid = \"new\"\n{}\n```", kind.name, kind.template);
        let (lesson, diagnostics) = parse_lesson("new", &markdown, &files);
        let cell = lesson.cell("new").unwrap_or_else(|| panic!("{}: {diagnostics:?}", kind.name));
        if cell.of.is_empty() {
            assert_eq!(diagnostics, [], "{}", kind.name);
            let runner = Runner { lesson: &lesson, files: &files, mode: Mode::Practice };
            assert_eq!(runner.run(cell, &LessonWork::new()).err(), None, "{}", kind.name);
        }
    }
}

#[test]
fn the_shy_fault_fails_as_often_as_its_lesson_says() {
    let course = edgebook_notebook::load(&sources()).unwrap();
    let lesson = course.lesson("faults-and-failures").unwrap();
    let runner = Runner { lesson, files: &course.files, mode: Mode::Practice };
    let panel = runner.run(lesson.cell("grade").unwrap(), &runner.solutions()).unwrap();
    let Some(edgebook_panel::Block::Figure(chart)) = panel.blocks.last() else { panic!() };
    let answer = lesson.cell("failing-inputs").unwrap().settings["answer"].to_string();
    assert_eq!(chart.data.rows[3].cells[1].1, answer);
}
