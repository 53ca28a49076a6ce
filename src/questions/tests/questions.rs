//! Each kind of question, answered rightly, wrongly and in every mode.

use edgebook_panel::{Block, Cell, CellError, CellKind, Context, Files, Mode, Panel, Tone, Work};
use edgebook_questions::KINDS;

fn kind(name: &str) -> &'static CellKind {
    KINDS.iter().find(|kind| kind.name == name).unwrap()
}

fn cell(settings: &str, work: Work) -> Cell {
    Cell { settings: toml::from_str(settings).unwrap(), work, ..Cell::default() }
}

fn run(kind: &CellKind, cell: &Cell, mode: Mode) -> Result<Panel, CellError> {
    (kind.run)(&Context { mode, ..Context::new(cell, &Files::new()) })
}

/// The share that work earns on a kind's template, and the explanations of what is wrong.
fn answer(name: &str, work: Work) -> (f64, String) {
    let panel = run(kind(name), &cell(kind(name).template, work), Mode::Practice).unwrap();
    let notes = panel.blocks.iter().filter_map(|block| match block {
        Block::Note(Tone::Bad, text) => Some(text.as_str()),
        _ => None,
    });
    (panel.score.unwrap().share, notes.collect())
}

#[test]
fn wrong_answers_are_explained() {
    let matched = Work::of("match-the-screen-shows-31-april", "Fault");
    for (name, work, share, explanation) in [
        ("choice", Work::of("answer", "The program is right"), 0.0, "Another input"),
        ("multiple-choice", Work::of("answer", "1\n5\n10"), 0.0, "well inside"),
        ("multiple-choice", Work::of("answer", "10"), 0.5, ""),
        ("matching", matched.with("match-line-9-has-for", "Fault"), 0.5, "when the program runs"),
        ("number", Work::of("answer", "20"), 0.0, "adds the ranges"),
        ("number", Work::of("answer", "101"), 0.0, "too large. Each first"),
        ("faulty-line", Work::of("lines", "2, 3"), 0.0, "either will do"),
        ("faulty-line", Work::of("lines", "1"), 0.0, "Line 1 is sound"),
    ] {
        let found = answer(name, work);
        assert!(found.0 == share && found.1.contains(explanation), "{name}: {found:?}");
    }
}

#[test]
fn numbers_are_read_as_people_type_them() {
    let right = ["100", " 100 pairs", "1e2", "10^2", "10 × 10", "100,0", "1,000/10", "0,100*1 000"];
    let worked = ["9 * 11 + 1", "5^3 - 5^2", "1e+2", "10^-1 * 1e3", "0.1 Thousand"];
    for typed in right.into_iter().chain(worked) {
        assert_eq!(answer("number", Work::of("answer", typed)).0, 1.0, "{typed}");
    }
    for typed in ["", "a hundred", "100/0", "NaN", "10^", "100 +", "million", "-10^2", "100,000"] {
        assert_eq!(answer("number", Work::of("answer", typed)).0, 0.0, "{typed}");
    }
}

#[test]
fn solutions_score_only_where_the_answer_is_known() {
    for kind in KINDS.iter().filter(|kind| kind.solve.is_some()) {
        let mut cell = cell(kind.template, Work::default());
        let share =
            |cell: &Cell, mode| run(kind, cell, mode).unwrap().score.map(|score| score.share);
        assert_eq!(share(&cell, Mode::Practice), Some(0.0));
        cell.work = kind.solve.unwrap()(&Context::new(&cell, &Files::new())).unwrap();
        assert_eq!(share(&cell, Mode::Graded), Some(1.0), "{}", kind.name);
        assert_eq!(share(&cell, Mode::Exam), None);
        cell.settings.retain(|name, _| !kind.secrets.contains(&name.as_str()));
        assert_eq!(share(&cell, Mode::Graded), None);
        assert!(run(kind, &cell, Mode::Practice).is_err());
    }
}

#[test]
fn unusable_settings_are_refused() {
    for (name, from, to, message) in [
        ("choice", "answer = 2", "answer = 3", "use 1 to 2"),
        ("choice", "\"Another input may still fail.\", ", "", "give one for each"),
        ("multiple-choice", "\"5\"", "\"1\"", "twice"),
        ("matching", "[\"Failure\"", "[\"Error\"", "not in `options`"),
        ("number", "value = 20", "value = 100", "counts as right"),
        ("faulty-line", "{ 3 =", "{ 9 =", "names line 9"),
    ] {
        let cell = cell(&kind(name).template.replace(from, to), Work::default());
        let error = run(kind(name), &cell, Mode::Practice).unwrap_err();
        assert!(error.0.contains(message), "{error}");
    }
}

#[test]
fn nothing_typed_panics() {
    let alphabet: Vec<char> = "0123456789,.+^*/×−-e_ \n∞é".chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3_000 {
        let typed: String =
            (0..random.u8(0..12)).filter_map(|_| random.choice(&alphabet)).collect();
        for (name, field) in [("number", "answer"), ("faulty-line", "lines")] {
            assert!((0.0..=1.0).contains(&answer(name, Work::of(field, typed.as_str())).0));
        }
    }
}
