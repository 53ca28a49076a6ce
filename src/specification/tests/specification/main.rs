//! Learners' models and exact chances, checked by running every input.

mod chance;
mod domains;
mod tables;

use edgebook_engine::{Problem, Subject};
use edgebook_panel::*;

const EXERCISES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../exercises");

fn files() -> Files {
    let mut files = Files::new();
    for problem in ["triangle", "nextdate", "commission", "transfer"] {
        for file in ["problem.toml", "reference.c", "statement.md"] {
            let path = format!("problems/{problem}/{file}");
            files.insert(
                path.clone(),
                std::fs::read_to_string(format!("{EXERCISES}/{path}")).unwrap(),
            );
        }
    }
    files
}

fn subject(name: &str) -> Subject {
    Subject::new(Problem::load(&files(), name).unwrap()).unwrap()
}

fn every_input(subject: &Subject) -> impl Iterator<Item = Vec<i64>> {
    let valid = &subject.domain().valid;
    (0..valid.size()).map(|index| valid.point(index))
}

/// A cell of a built-in lesson.
struct Live {
    kind: &'static CellKind,
    cell: Cell,
    files: Files,
    mode: Mode,
}

impl Live {
    fn new(lesson: &str, id: &str) -> Self {
        let text = std::fs::read_to_string(format!("{EXERCISES}/lessons/{lesson}.md")).unwrap();
        let block =
            text.split("```").find(|block| block.contains(&format!("\nid = \"{id}\"\n"))).unwrap();
        let (name, body) = block.split_once('\n').unwrap();
        let mut settings: Settings = toml::from_str(body).unwrap();
        settings.retain(|key, _| !["id", "title"].contains(&key.as_str()));
        let kind = edgebook_specification::KINDS.iter().find(|kind| kind.name == name).unwrap();
        Self {
            kind,
            cell: Cell { settings, ..Cell::default() },
            files: files(),
            mode: Mode::Practice,
        }
    }

    fn context(&self) -> Context<'_> {
        Context { mode: self.mode, ..Context::new(&self.cell, &self.files) }
    }

    /// One row to a line, with `;` between the cells.
    fn set(&mut self, field: &str, rows: &str) -> &mut Self {
        let rows: Rows =
            rows.lines().map(|line| line.split(';').map(str::to_owned).collect()).collect();
        self.cell.work.0.insert(field.into(), rows.into());
        self
    }

    fn command(&mut self, name: &str) {
        let command = Command { name: name.into(), uploads: Vec::new() };
        let effect = self.kind.command.unwrap()(&self.context(), &command).unwrap();
        self.cell.work.0.extend(effect.set.0);
    }

    fn score(&self) -> Score {
        (self.kind.run)(&self.context()).unwrap().score.unwrap()
    }

    /// The whole panel, as JSON.
    fn shown(&self) -> String {
        serde_json::to_string(&(self.kind.run)(&self.context()).unwrap()).unwrap()
    }

    #[track_caller]
    fn shows(&self, parts: &[&str]) {
        let shown = self.shown();
        parts.iter().for_each(|part| assert!(shown.contains(part), "no {part:?} in {shown}"));
    }
}

#[test]
fn every_template_works_in_a_course_with_no_problems() {
    for kind in edgebook_specification::KINDS {
        let cell = Cell { settings: toml::from_str(kind.template).unwrap(), ..Cell::default() };
        let mut live = Live { kind, cell, files: Files::new(), mode: Mode::Practice };
        assert!(!(kind.run)(&live.context()).unwrap().blocks.is_empty());
        if let Some(solve) = kind.solve {
            assert!(live.score().share < 1.0, "{}", kind.name);
            live.cell.work = solve(&live.context()).unwrap();
            assert_eq!(live.score().share, 1.0, "{}", kind.name);
        }
    }
}
