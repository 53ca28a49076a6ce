//! What each mode gives away, links, variants and the check.

use crate::*;
use edgebook_notebook::Diagnostic;
use edgebook_panel::Mode;

fn checked(sources: &Files) -> edgebook_notebook::Checked {
    check(sources, &mut KeyMaker::new(sources).without_surveys(), &|_, _| {})
}

fn in_mode(mode: &str) -> Files {
    let mut files = edited(&[
        ("mode = \"graded\"", &format!("mode = \"{mode}\"\nhand-in = true")),
        ("max-tests = 10", "max-tests = 10\n# a remark to myself"),
        ("edits = [[\"fee = DAILY", "hint = \"Stay all day.\"\nedits = [[\"fee = DAILY"),
    ]);
    for path in ["solutions.csv", "problems/parking/solution.csv", "lessons/draft.md"] {
        files.insert(path.to_owned(), "a private file".to_owned());
    }
    files
}

#[test]
fn what_a_mode_holds_back_is_absent_from_the_book_and_the_link() {
    let never = ["last free minute", "minutes < FREE", "fee negative", "a private file"];
    let answers =
        ["ends of each range", "\"answer\"", "witnesses", "Stay all day", "remark to myself"];
    let reference = ["parking_fee", "(minutes + 59)", "There is no cap", "HOURLY_RATE"];
    for (mode, has_answers, has_reference) in
        [("practice", true, true), ("graded", false, true), ("exam", false, false)]
    {
        let sources = in_mode(mode);
        let address = link(&sources, "https://example.org/#/write").unwrap();
        let linked =
            book_from_link(address.strip_prefix("https://example.org/#/link/").unwrap()).unwrap();
        let mut built = book(&sources);
        let text = serde_json::to_string(&built).unwrap();
        for (secrets, allowed) in
            [(&never[..], false), (&answers, has_answers), (&reference, has_reference)]
        {
            for secret in secrets {
                assert_eq!(text.contains(secret), allowed, "{secret} in {mode} mode");
            }
        }
        built.files.retain(|path, _| !is_key(path));
        assert_eq!(linked, built);
        assert_eq!(checked(&sources).diagnostics, [], "{mode}");
    }
}

#[test]
fn an_exam_shows_no_score_and_is_graded_like_graded_work() {
    let sources = in_mode("exam");
    let book = book(&sources);
    assert!(book.files["problems/parking/statement.md"].contains("up to 30 minutes"));
    for cell in cells(&book, &good_answers()).iter().filter(|cell| cell.kind != "hand-in") {
        let context = Context { mode: Mode::Exam, ..Context::new(cell, &book.files) };
        assert_eq!(edgebook_notebook::run(&context).unwrap().score, None);
    }
    let files = [handed_in(&book, "Ada", "1", MORNING, &good_answers())];
    assert_eq!(graded(&sources, &files, Extras::default(), totals), [8.0]);
}

#[test]
fn damaged_and_oversized_links_are_refused() {
    let address = link(&starter(), "").unwrap();
    let data = address.strip_prefix("#/link/").unwrap();
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let at = random.u32(0..data.len() as u32 - 2) as usize;
        assert!(book_from_link(&data[..at]).is_err());
        assert!(book_from_link(&format!("{}{}", &data[..at], &data[at + 1..])).is_err());
    }
    assert!(book_from_link(&"1".repeat(MAX_LINK_CHARACTERS + 1)).unwrap_err().contains("over"));
    let huge = format!("# Notes\n\n{}", "word ".repeat(MAX_LINK_UNPACKED_BYTES / 4));
    assert!(notebook_link(&huge, &Files::new()).unwrap_err().contains("too large"));
}

#[test]
fn copying_between_variants_is_measured_and_costs_marks() {
    let sources = with_variants();
    let checked = checked(&sources);
    assert_eq!(checked.diagnostics, []);
    assert_eq!([checked.copying[0][0], checked.copying[1][1]], [1.0, 1.0]);
    assert!(checked.copying[0][1] < 0.6 && checked.copying[1][0] < 0.6, "{:?}", checked.copying);

    let book = book(&sources);
    let answers = vec![("boundaries", suite(&BOUNDARIES, 3))];
    let ids = [0, 1].map(|variant| {
        (1..).map(|id: u32| id.to_string()).find(|id| Book::variant_for(id, 2) == variant).unwrap()
    });
    let total = |id: &String| {
        graded(&sources, &[handed_in(&book, "A", id, MORNING, &answers)], Extras::default(), totals)
            [0]
    };
    assert_eq!(total(&ids[0]), 4.0);
    assert!(total(&ids[1]) < 1.0);
}

#[test]
fn the_check_names_the_file_the_line_and_the_fix() {
    for (from, to, file, line_holds, words) in [
        ("max-tests = 10", "max-tests = 2", "lessons/assignment.md", "", "cap"),
        ("criteria = [\"bva\"]", "criteria = [\"bvaa\"]", "lessons/assignment.md", "bvaa", "bva"),
        (
            "mode = \"graded\"",
            "mode = \"exam\"\nhand-in = false",
            "course.toml",
            "hand-in",
            "remove",
        ),
        (
            "# [variant.A.parking]",
            "[variant.A.parking]\nHOURLY_RAT = 1",
            "course.toml",
            "variant.A",
            "`HOURLY_RATE`",
        ),
        ("range = [0, 6]", "rnage = [0, 6]", "problems/parking/problem.toml", "rnage", "`range`"),
        ("[[\"fee = DAILY_CAP;\"", "[[\"fee = CAP;\"", "problems/parking/problem.toml", "", "once"),
        (
            "        return 0;",
            "        return zero;",
            "problems/parking/reference.c",
            "zero",
            "zero",
        ),
    ] {
        let sources = edited(&[(from, to)]);
        let diagnostics = checked(&sources).diagnostics;
        let all = Diagnostic::list(&diagnostics);
        let first = diagnostics.first().unwrap_or_else(|| panic!("{to} passes"));
        let line = sources[&first.file].lines().nth(first.line - 1).unwrap();
        assert!(
            first.file == file
                && first.line > 1
                && line.contains(line_holds)
                && all.contains(words),
            "{to}: {all}"
        );
    }
}

#[test]
fn a_key_is_made_once_and_a_stale_one_is_not_used() {
    let (mut course, sources) =
        (edgebook_notebook::load(&with_variants()).unwrap(), with_variants());
    let mut keys = KeyMaker::new(&sources);
    keys.add_to(&mut course);
    let made: Files = keys.used().map(|(name, key)| (name.to_owned(), key.to_owned())).collect();
    assert_eq!(made.len(), 2);

    let stored = |name: &str| made.get(name).cloned();
    let found = |sources: &Files| {
        let keys = KeyMaker::new(&Files::new()).reading(&stored).without_surveys();
        let mut keys = keys.reporting(&|doing, _| panic!("it announced “{doing}”"));
        keys.add_to(&mut edgebook_notebook::load(sources).unwrap());
        keys.used().count()
    };
    assert_eq!((found(&sources), found(&starter())), (2, 0));
}

#[test]
fn a_white_box_exam_ships_only_the_program_that_it_shows() {
    let mut sources = edited(&[("\"graded\"", "\"exam\""), ("[\"bva\"]", "[\"branch\"]")]);
    assert!(checked(&sources).diagnostics[0].message.contains("shows no program"));
    let lesson = r#"# Exam

```program
id = "shown"
problem = "parking"
fault = "There is no cap"
read-only = true
marks = 0
```

```suite
id = "tests"
of = "shown"
criteria = ["branch"]
```

```suite
id = "inline"
inputs = ["x = 0..9"]
reference = "int f(int x) { return x * 7777; }"
code = "int f(int x) { return x * 7770; }"
criteria = ["bva"]
```
"#;
    sources.insert("lessons/assignment.md".to_owned(), lesson.to_owned());
    assert_eq!(checked(&sources).diagnostics, []);
    let text = serde_json::to_string(&book(&sources)).unwrap();
    let parts = ["parking_fee", "7770", "max-tests", "fee = DAILY_CAP", "no cap", "7777"];
    assert_eq!(parts.map(|part| text.contains(part)), [true, true, true, false, false, false]);
}
