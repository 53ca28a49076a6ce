//! The gradebook, the Moodle import and the instructor's marks, as tables.

use crate::sheet::{number, text};
use crate::{Gradebook, Outcome, Row, Student};
use edgebook_panel::Rows;

/// A row for each student, then the missing students, then the files that weren't graded.
pub fn gradebook_table(book: &Gradebook) -> Rows {
    let grader = book.grader;
    let variants = &grader.course.variants;
    let mut header = vec![text("Name"), text("ID")];
    header.extend(
        grader
            .exercises
            .iter()
            .map(|exercise| text(format!("{} ({})", grader.label(exercise), exercise.cell.marks))),
    );
    header.extend(["Total", "Out of", "Percent"].map(text));
    header.extend(grader.course.pass_mark.map(|_| text("Passed")));
    header.extend(variants.first().map(|_| text("Variant")));
    header.extend(["Handed in", "File", "Notes"].map(text));
    let width = header.len();

    let graded = book.rows.iter().map(|row| {
        let mut cells = vec![text(&row.student.name), text(&row.student.id)];
        cells.extend(row.grades.iter().map(|grade| grade.marks.map_or(text(""), number)));
        cells.extend([row.total, grader.out_of(), book.percent(row)].map(number));
        cells.extend(book.passed(row).map(|passed| text(if passed { "yes" } else { "no" })));
        cells.extend(row.attempt.variant.map(|index| text(&variants[index].name)));
        cells.extend(
            [&row.attempt.submission.saved, &row.attempt.file, &row.flags.join("; ")].map(text),
        );
        cells
    });
    let ungraded = |student: &Student, file: &str, note: String| {
        let mut cells = vec![text(&student.name), text(&student.id)];
        cells.resize(width - 2, text(""));
        cells.extend([text(file), text(note)]);
        cells
    };
    let missing =
        book.missing.iter().map(|student| ungraded(student, "", "no submission".to_owned()));
    let rejected = book.rejected.iter().map(|file| {
        ungraded(&Student::default(), &file.file, format!("not graded: {}", file.reason))
    });
    [header].into_iter().chain(graded).chain(missing).chain(rejected).collect()
}

/// One unknown user fails a whole import, so students who aren't on the roster are left out.
pub fn moodle_table(book: &Gradebook) -> Rows {
    let rows: Vec<_> =
        book.rows.iter().filter(|row| book.roster.is_none() || row.enrolled.is_some()).collect();
    let identity = match book.roster {
        Some(roster) => roster.id_heading(),
        None if rows.iter().all(|row| row.student.id.contains('@')) => "email",
        None => "idnumber",
    };
    let header = [identity, &book.grader.course.title, "Feedback"].map(text).to_vec();
    let cells = |row: &&Row| {
        let parts = book.grader.exercises.iter().zip(&row.grades).map(|(exercise, grade)| {
            let (label, marks) =
                (book.grader.label(exercise), super::feedback::marks_text(grade, exercise));
            format!("{label}: {marks}. {}", grade.comment).trim_end().to_owned()
        });
        // Moodle shows feedback as HTML.
        let feedback = html_escape::encode_text(&parts.collect::<Vec<_>>().join(" ")).into_owned();
        vec![text(&row.student.id), number(row.total), text(feedback)]
    };
    [header].into_iter().chain(rows.iter().map(cells)).collect()
}

/// A row for each student and exercise, ready to be filled in, and every mark given so far.
pub fn marks_table(book: &Gradebook) -> Rows {
    let header = ["ID", "Name", "Exercise", "Out of", "Computed", "Marks", "Comment", "Answer"];
    let typed = |key: Option<&(String, String)>| -> [String; 2] {
        let mark = key.map(|key| book.marks.0[key].clone()).unwrap_or_default();
        [text(mark.marks), text(mark.comment)]
    };
    let mut table = vec![header.map(text).to_vec()];
    for (index, exercise) in book.grader.exercises.iter().enumerate() {
        for row in &book.rows {
            let (computed, answer) = match &row.attempt.outcomes[index] {
                Outcome::Scored(score) => (number(exercise.marks_for(score)), &score.summary),
                Outcome::Written(answer) | Outcome::Failed(answer) => (text(""), answer),
            };
            let [id, name, exercise_id] =
                [&row.student.id, &row.student.name, &exercise.id].map(text);
            let [marks, comment] = typed(row.grades[index].mark_key.as_ref());
            table.push(vec![
                id,
                name,
                exercise_id,
                number(exercise.cell.marks),
                computed,
                marks,
                comment,
                text(answer),
            ]);
        }
    }
    for key in &book.stray_marks {
        let [marks, comment] = typed(Some(key));
        table.push(vec![
            text(&key.0),
            text(""),
            text(&key.1),
            text(""),
            text(""),
            marks,
            comment,
            text(""),
        ]);
    }
    table
}
