//! Marking one student at a time. Marks and comments are fields of the grading cell's work.

use crate::outputs::{exercise_blocks, total_facts};
use crate::{Gradebook, Mark, Marks, Row, Student};
use edgebook_panel::{Block, Button, Control, Input, Tone, Work, prose};

pub const TAB: &str = "Mark";
const STUDENT: &str = "_student";

/// The edit that opens a student's work.
pub fn opening(row: &Row) -> Work {
    Work::of(STUDENT, row.student.id.as_str()).with(super::grading::TAB, TAB)
}

/// The marks typed for one course.
pub fn marks(course: &str, work: &Work) -> Marks {
    let mut marks = Marks::default();
    for name in work.0.keys() {
        let text = work.text(name).unwrap_or_default().trim().to_owned();
        if let [part, of, exercise, id] = name.splitn(4, ':').collect::<Vec<_>>()[..]
            && of == course
            && !text.is_empty()
        {
            let mark: &mut Mark = marks.0.entry((id.to_owned(), exercise.to_owned())).or_default();
            *(if part == "marks" { &mut mark.marks } else { &mut mark.comment }) = text;
        }
    }
    marks
}

/// The edit that enters these marks.
pub fn edit(course: &str, marks: &Marks) -> Work {
    marks.0.iter().fold(Work::default(), |work, (key, mark)| {
        work.with(&field("marks", course, key), &*mark.marks)
            .with(&field("comment", course, key), &*mark.comment)
    })
}

pub fn blocks(book: &Gradebook, work: &Work) -> Vec<Block> {
    let is_waiting = |row: &&Row| row.grades.iter().any(|grade| grade.marks.is_none());
    let at =
        book.rows.iter().position(|row| Some(&*row.student.id) == work.text(STUDENT)).unwrap_or(0);
    let (earlier, rest) = book.rows.split_at(at);
    let Some((row, later)) = rest.split_first() else { return Vec::new() };
    let steps = [
        ("Previous", earlier.last()),
        ("Next", later.first()),
        ("Next to be marked", later.iter().chain(earlier).find(is_waiting)),
    ];
    let buttons = steps
        .into_iter()
        .filter_map(|(label, row)| Some(Block::Button(Button::set(label, opening(row?)))));
    let place = Block::Text(format!("Student {} of {}", at + 1, book.rows.len()));
    let mut blocks =
        vec![Block::Toolbar([place].into_iter().chain(buttons).collect()), total_facts(book, row)];
    blocks.push(Block::Note(
        Tone::Muted,
        [std::slice::from_ref(&row.attempt.file), &row.flags[..]].concat().join("; "),
    ));

    let course = &book.grader.course.id;
    for (index, (exercise, grade)) in book.grader.exercises.iter().zip(&row.grades).enumerate() {
        let mut shown = exercise_blocks(book, row, index);
        if let Some(question) =
            exercise.cell.settings.get("question").and_then(|text| text.as_str())
        {
            shown.insert(1, Block::Prose(prose(question)));
        }
        blocks.extend(shown);
        let key = grade
            .mark_key
            .clone()
            .unwrap_or((Student::normal_id(&row.student.id), exercise.id.clone()));
        let label = book.grader.label(exercise);
        let verb = if exercise.cell.is_scored() { "Override" } else { "Marks" };
        let marks = Control {
            field: field("marks", course, &key),
            label: format!("{verb} for {label}, out of {}", exercise.cell.marks),
            value: String::new(),
            input: Input::Line,
            error: book.marks.0.get(&key).and_then(|mark| mark.value(exercise.cell.marks).err()),
        };
        let comment = Block::control(
            &field("comment", course, &key),
            &format!("Comment on {label}"),
            "",
            Input::Line,
        );
        blocks.extend([Block::Toolbar(vec![Block::Control(marks)]), comment]);
    }
    blocks
}

fn field(part: &str, course: &str, (id, exercise): &(String, String)) -> String {
    format!("{part}:{course}:{exercise}:{id}")
}
