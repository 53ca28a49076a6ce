//! Scores, attempts, the roster, the instructor's marks and near-identical suites.

use crate::*;

fn ada(answers: &Answers) -> File {
    handed_in(&book(&starter()), "Ada", "007", MORNING, answers)
}

#[test]
fn held_back_faults_count_only_at_grading() {
    let answers = vec![("faults", suite(&FAULT_FINDERS[..6], 2))];
    let book = book(&starter());
    let cell =
        cells(&book, &answers).into_iter().find(|cell| cell.id == "assignment/faults").unwrap();
    let context =
        Context { mode: edgebook_panel::Mode::Graded, ..Context::new(&cell, &book.files) };
    assert_eq!(edgebook_notebook::run(&context).unwrap().score.unwrap().share, 1.0);
    // Two of four faults at weight 3, and every class at weight 1, of 3 marks.
    assert_eq!(
        graded(&starter(), &[ada(&answers)], Extras::default(), totals),
        [rounded(3.0 * 2.5 / 4.0)]
    );
}

#[test]
fn nothing_in_the_file_but_the_work_is_trusted() {
    let honest = ada(&vec![("boundaries", suite(&BOUNDARIES[..3], 2))]);
    let text = String::from_utf8(honest.bytes.clone()).unwrap();
    assert!(text.contains("\n          [\"599\",\"3\",\"12\"]"), "{text}");
    let forged =
        file("forged.json", text.replace("\"work\": {", "\"score\": 1, \"marks\": 4, \"work\": {"));
    for file in [honest, forged] {
        assert_eq!(graded(&starter(), &[file], Extras::default(), totals), [1.33]);
    }
}

#[test]
fn an_exercise_below_its_pass_mark_earns_nothing() {
    let sources = edited(&[("marks = 4", "marks = 4\npass-mark = 50")]);
    for (tests, total) in [(4, 0.0), (5, 2.22)] {
        let files = [ada(&vec![("boundaries", suite(&BOUNDARIES[..tests], 2))])];
        assert_eq!(graded(&sources, &files, Extras::default(), totals), [total]);
    }
}

#[test]
fn the_latest_attempt_counts_unless_the_best_is_chosen() {
    let later = handed_in(&book(&starter()), "Bo", " 007", "2027-01-31T10:00:00.000Z", &Vec::new());
    let files = [later, ada(&good_answers())];
    assert_eq!(graded(&starter(), &files, Extras::default(), totals), [0.0]);
    graded(&starter(), &files, Extras { counting: Counting::Best, ..Extras::default() }, |book| {
        assert_eq!((totals(book), book.passed(&book.rows[0])), (vec![8.0], Some(true)));
        assert_eq!(
            book.rows[0].flags[..2],
            ["best of 2 attempts", "“Bo” handed in under the same id"]
        );
    });
}

#[test]
fn work_on_an_earlier_version_is_regraded_and_flagged() {
    let outdated = |sources: &Files| {
        graded(sources, &[ada(&good_answers())], Extras::default(), |book| {
            (
                book.rows[0].flags.iter().filter(|flag| flag.contains("earlier version")).count(),
                book.rows[0].total < 8.0,
            )
        })
    };
    assert_eq!(outdated(&edited(&[("Write two suites", "Write 2 suites")])), (0, false));
    assert_eq!(outdated(&edited(&[("HOURLY_RATE = 2", "HOURLY_RATE = 1")])), (2, true));
}

#[test]
fn marks_and_comments_survive_a_regrade() {
    let marks_file = |marks: Option<&[u8]>, files: &[File]| {
        graded(&starter(), files, Extras { marks, ..Extras::default() }, |book| {
            (totals(book), texts(&outputs(book, None).unwrap()))
        })
    };
    // As a spreadsheet in a German locale saves it, with the id's zeros lost.
    let typed = "ID;Exercise;Marks;Comment\r\n7;assignment/why;1,5;-0.5: say why\r\n7;assignment/missed;0;\r\n7;assignment/faults;9;\r\n8;assignment/why;2;late\r\n";
    let (first, written) = marks_file(Some(typed.as_bytes()), &[ada(&good_answers())]);
    assert_eq!(first, [8.5]);
    assert!(written["feedback/007.html"].contains("Comment: -0.5: say why"));
    assert!(written["gradebook.csv"].contains("“9” is not a mark from 0 to 3"));

    let late = handed_in(&book(&starter()), "Bo", "8", MORNING, &good_answers());
    let (second, rewritten) =
        marks_file(Some(written[MARKS_FILE].as_bytes()), &[ada(&good_answers()), late]);
    assert_eq!(second, [8.5, 10.0]);
    assert_eq!(rewritten["feedback/007.html"], written["feedback/007.html"]);
}

#[test]
fn a_roster_lists_the_missing_and_joins_a_students_ids() {
    let roster = "First name,Last name,ID number,Email address\nAda,King,007,ada@example.org\nCy,Young,009,cy@example.org\n";
    let book = book(&starter());
    let by_email =
        handed_in(&book, "Ada", "ADA@example.org", "2027-02-01T00:00:00.000Z", &good_answers());
    let files = [ada(&Vec::new()), by_email, handed_in(&book, "Eve", "666", MORNING, &Vec::new())];
    graded(&starter(), &files, Extras { roster: Some(roster), ..Extras::default() }, |book| {
        assert_eq!((totals(book), &*book.rows[0].student.name), (vec![8.0, 0.0], "Ada King"));
        assert_eq!(book.rows[1].flags, ["not on the roster"]);
        assert_eq!(book.warnings()[0], "Cy Young (009) has no submission");
        let moodle = &texts(&outputs(book, None).unwrap())["moodle.csv"];
        assert!(
            moodle.starts_with("ID number,Testing a car park,Feedback\n007,8,")
                && moodle.lines().count() == 2,
            "{moodle}"
        );
    });
    assert!(Roster::read(b"Ada,1\nBo,2").unwrap_err().contains("no column of ids"));
}

#[test]
fn only_shared_free_choices_make_suites_near_identical() {
    let book = book(&starter());
    let peculiar = [(77, 0), (143, 2), (417, 4), (233, 6), (388, 1), (0, 0)];
    let submission = |id: i64| {
        let mut own = peculiar.map(|(minutes, vouchers)| (minutes + id * 3, vouchers));
        if id < 2 {
            own = peculiar;
            own.rotate_left(id as usize);
        }
        // Everyone has the same boundary suite.
        let answers = vec![("boundaries", suite(&BOUNDARIES, 2)), ("faults", suite(&own, 2))];
        handed_in(&book, "S", &id.to_string(), MORNING, &answers)
    };
    let groups = graded(
        &starter(),
        &(0..5).map(submission).collect::<Vec<_>>(),
        Extras::default(),
        similar_groups,
    );
    assert_eq!(
        groups.iter().map(|group| (group.exercise, &group.rows[..])).collect::<Vec<_>>(),
        [(1, &[0, 1][..])]
    );
}
