//! What one student is told about their work.

use crate::{Exercise, Grade, Gradebook, Outcome, Row, rounded};
use edgebook_panel::{Block, Field, Table, TableRow, Tone, passes};

const MOST_MISSED_SHOWN: usize = 30;
const MOST_ROWS_SHOWN: usize = 500;

pub fn blocks(book: &Gradebook, row: &Row) -> Vec<Block> {
    let mut blocks = vec![total_facts(book, row)];
    for (index, (exercise, grade)) in book.grader.exercises.iter().zip(&row.grades).enumerate() {
        blocks.extend(exercise_blocks(book, row, index));
        if grade.by_instructor && exercise.cell.is_scored() {
            blocks.push(Block::Text("Your instructor set this mark.".to_owned()));
        }
        if !grade.comment.is_empty() {
            blocks.push(Block::Note(Tone::Accent, format!("Comment: {}", grade.comment)));
        }
    }
    blocks
}

pub fn total_facts(book: &Gradebook, row: &Row) -> Block {
    let total = format!(
        "{} of {} ({}%)",
        rounded(row.total),
        rounded(book.grader.out_of()),
        book.percent(row)
    );
    let mut facts =
        vec![("Name", row.student.name.clone()), ("ID", row.student.id.clone()), ("Total", total)];
    facts.extend(
        book.passed(row).map(|passed| ("Passed", if passed { "yes" } else { "no" }.to_owned())),
    );
    Block::Facts(facts.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
}

/// One exercise's marks, the reasons for them, and the student's work.
pub fn exercise_blocks(book: &Gradebook, row: &Row, index: usize) -> Vec<Block> {
    let exercise = &book.grader.exercises[index];
    let heading =
        format!("{}: {}", book.grader.label(exercise), marks_text(&row.grades[index], exercise));
    let mut blocks = vec![Block::Heading(heading)];
    match &row.attempt.outcomes[index] {
        Outcome::Written(text) if text.trim().is_empty() => {
            blocks.push(Block::Text("Not answered.".to_owned()))
        }
        Outcome::Written(_) => {}
        Outcome::Failed(reason) => {
            blocks.push(Block::Note(Tone::Bad, format!("This couldn't be scored: {reason}")))
        }
        Outcome::Scored(score) => {
            blocks.push(Block::Text(score.summary.clone()));
            if let Some(mark) =
                exercise.cell.pass_mark.filter(|mark| !passes(score.share, Some(*mark)))
            {
                blocks.push(Block::Note(
                    Tone::Warning,
                    format!("Below this exercise's pass mark of {mark}%."),
                ));
            }
            for (label, entries) in
                [("Missed", &score.missed), ("On wrong answers", &score.misconceptions)]
            {
                if !entries.is_empty() {
                    let shown = &entries[..entries.len().min(MOST_MISSED_SHOWN)];
                    let more = if shown.len() < entries.len() {
                        format!("; and {} more", entries.len() - shown.len())
                    } else {
                        String::new()
                    };
                    blocks.push(Block::Note(
                        Tone::Warning,
                        format!("{label}: {}{more}", shown.join("; ")),
                    ));
                }
            }
        }
    }
    let answer = row.attempt.submission.answer(&book.grader.lesson(exercise).id, &exercise.cell.id);
    for (name, field) in answer.iter().flat_map(|answer| &answer.work.0) {
        match field {
            Field::Text(text) if text.trim().is_empty() => {}
            Field::Text(text) if name == "answer" => {
                blocks.push(Block::Note(Tone::Plain, text.clone()))
            }
            Field::Text(text) => blocks.push(Block::Note(Tone::Plain, format!("{name}: {text}"))),
            Field::Rows(rows) => {
                let numbered = (1..).zip(rows).take(MOST_ROWS_SHOWN);
                let rows = numbered.map(|(number, row): (usize, _)| {
                    TableRow::plain([number.to_string(), row.join(", ")])
                });
                let table = Table::new(name, ["Row", "As handed in"], rows);
                let summary = format!("Rows handed in: {}", table.rows.len());
                blocks.push(Block::Details {
                    summary,
                    open: false,
                    blocks: vec![Block::Table(table)],
                });
            }
        }
    }
    blocks
}

pub fn marks_text(grade: &Grade, exercise: &Exercise) -> String {
    match grade.marks {
        Some(marks) => format!("{} of {}", rounded(marks), exercise.cell.marks),
        None => format!("not yet marked, out of {}", exercise.cell.marks),
    }
}
