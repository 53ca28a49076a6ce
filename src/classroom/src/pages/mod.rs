//! The hand-in page and the instructor's pages, which are made of cells like any lesson.

mod additions;
mod draft;
mod editor;
mod grading;
mod hand_in;
mod marking;
mod publish;

use crate::versions;
use edgebook_notebook::{Course, Lesson, LessonCell};
use edgebook_panel::{CellError, CellKind, Context, Files, Item, Mode, Page, Placement, prose};

/// Lessons can't hold these.
pub const KINDS: &[CellKind] =
    &[hand_in::KIND, editor::KIND, publish::KIND, grading::KIND, crate::gradescope::KIND];

pub fn for_handing_in(public: &Course) -> Page {
    let versions = versions(public);
    let listed = |lesson: &Lesson, cell: &LessonCell| {
        let address = |cell: &String| format!("{}/{cell}", lesson.id);
        let label = if public.lessons.len() > 1 {
            format!("{}: {}", lesson.title, cell.label())
        } else {
            cell.label().to_owned()
        };
        let (id, of) = (address(&cell.id), cell.of.iter().map(address).collect());
        hand_in::Listed { version: versions[&id].clone(), id, of, label, marks: cell.marks }
    };
    let exercises = public.lessons.iter().flat_map(|lesson| {
        lesson.cells().filter(|cell| cell.is_handed_in()).map(|cell| listed(lesson, cell))
    });
    let settings = hand_in::Settings {
        course: public.id.clone(),
        has_variants: !public.variants.is_empty(),
        exercises: exercises.collect(),
    };
    let settings =
        serde_json::to_value(settings).and_then(serde_json::from_value).unwrap_or_default();
    let cell = Placement {
        settings,
        mode: public.mode,
        ..placement(&hand_in::KIND, "hand-in", "Your submission", &[Placement::EVERY_CELL])
    };
    let summary = "See what is incomplete, and download your work as one file.";
    page("hand-in", "Hand in", "When you have finished", summary, vec![cell])
}

pub fn for_instructors() -> [Page; 2] {
    let part = "For instructors";
    let editor = placement(&editor::KIND, "course", "Write", &[]);
    let publish = placement(&publish::KIND, "hand-out", "Check and hand out", &["course"]);
    let grading = placement(&grading::KIND, "grading", "Submissions and grades", &["write/course"]);
    let write = "Edit an assignment beside its preview. Then [check it and hand it out](#/write/hand-out). Only this browser has it, so use “Save the course” to keep a copy.";
    let grade = "Turn students' files into a gradebook. Every score is recomputed against [the course in the editor](#/write), and nothing leaves this browser.";
    [
        page("write", "Write and hand out", part, write, vec![editor, publish]),
        page("grade", "Grade", part, grade, vec![grading]),
    ]
}

fn page(id: &str, title: &str, part: &str, introduction: &str, cells: Vec<Placement>) -> Page {
    let summary = introduction.split_inclusive('.').next().unwrap_or_default();
    let [id, title, part, summary] = [id, title, part, summary].map(str::to_owned);
    let items =
        [Item::Prose(prose(introduction))].into_iter().chain(cells.into_iter().map(Item::Cell));
    Page { id, title, part, summary, aside: true, items: items.collect(), ..Page::default() }
}

fn placement(kind: &CellKind, id: &str, title: &str, of: &[&str]) -> Placement {
    let of = of.iter().map(|id| (*id).to_owned()).collect();
    let (kind, id, title) = (kind.name.to_owned(), id.to_owned(), Some(title.to_owned()));
    Placement { kind, id, title, of, mode: Mode::Practice, ..Placement::default() }
}

/// The files of the course in the editor that this cell reads.
fn linked_draft(context: &Context) -> Files {
    context.linked.first().map(|editor| draft::files(&editor.work)).unwrap_or_default()
}

fn text_of<'a>(context: &Context<'a>, field: &str) -> &'a str {
    context.work().text(field).unwrap_or_default().trim()
}

fn unknown_command(name: &str) -> CellError {
    CellError(format!("there is no command `{name}`"))
}
