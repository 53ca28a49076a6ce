//! The course and lesson formats, and the place and fix of each mistake.

use edgebook_notebook::{Diagnostic, check, load, parse_lesson};
use edgebook_panel::{Files, Item};

const MANIFEST: &str =
    "format = 1\nid = \"c\"\ntitle = \"C\"\n\n[[part]]\ntitle = \"P\"\nlessons = [\"one\"]\n";
const LESSON: &str = r#"# One

It starts here. See [below](one.md#the-end).

```number
id = "sum"
question = "1 + 1?"
answer = 2
why = "Count."
```

## The end

```toml
id = "only-quoted"
```
"#;

fn course(edit: impl Fn(&str) -> String) -> Files {
    Files::from([("course.toml".into(), edit(MANIFEST)), ("lessons/one.md".into(), edit(LESSON))])
}

#[test]
fn a_lesson_becomes_a_page_and_the_same_markdown() {
    let book = load(&course(str::to_owned)).unwrap().to_book();
    let page = &book.pages[0];
    assert_eq!((&*page.title, &*page.summary, &*page.source), ("One", "It starts here.", LESSON));
    let [Item::Prose(before), Item::Cell(cell), Item::Prose(after)] = &page.items[..] else {
        panic!("{:?}", page.items)
    };
    assert!(before.contains("href=\"#/one/the-end\"") && after.contains("only-quoted"));
    assert!(cell.exercise && cell.settings.keys().eq(["question", "answer", "why"]));
}

#[test]
fn files_saved_on_windows_read_the_same() {
    let windows = course(|text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(load(&windows), load(&course(str::to_owned)));
}

#[test]
fn mistakes_have_a_file_a_line_and_a_fix() {
    for (from, to, place, fix) in [
        ("format = 1", "format = 2", "course.toml:1:", "written for"),
        ("title = \"C\"", "titel = \"C\"", "course.toml:3:", "did you mean `title`"),
        ("[\"one\"]", "[\"onne\"]", "course.toml:7:", "did you mean `one`"),
        ("[\"one\"]", "[\"../one\"]", "course.toml:7:", "ID alone"),
        ("# One", "One", "lessons/one.md:1:", "# Title"),
        ("#the-end", "#the-ends", "lessons/one.md:3:", "did you mean `the-end`"),
        ("```number", "```nubmer", "lessons/one.md:5:", "did you mean `number`"),
        ("id = \"sum\"\n", "", "lessons/one.md:6:", "add `id"),
        ("\"1 + 1?\"", "“1 + 1?”", "lessons/one.md:7:", "straight quotes"),
        ("answer =", "anwser =", "lessons/one.md:8:", "did you mean `answer`"),
        ("answer = 2", "of = \"gone\"", "lessons/one.md:8:", "another cell"),
        ("answer = 2", "marks = -1", "lessons/one.md:8:", "marks = 10"),
        ("answer = 2", "problem = \"p\"", "lessons/one.md:8:", "problems/p/problem.toml"),
        ("answer = 2", "file = \"../x\"", "lessons/one.md:8:", "course's folder"),
    ] {
        let checked = check(&course(|text| text.replace(from, to)), &|_, _| {});
        let message = Diagnostic::list(&checked.diagnostics);
        assert!(message.starts_with(place) && message.contains(fix), "{to}: {message}");
    }
}

#[test]
fn damaged_courses_never_panic_and_lessons_survive_rewriting() {
    let pieces = ["```", "\n", "#", "\"", "é", "[", "~~~", "=", "\t", "> ", "\r", "\0", "    "];
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..2_000 {
        let mut files = course(str::to_owned);
        for text in files.values_mut() {
            for _ in 0..random.u8(0..4) {
                let at = text.floor_char_boundary(random.u32(0..text.len() as u32) as usize);
                text.insert_str(at, random.choice(pieces).unwrap());
            }
        }
        assert!(check(&files, &|_, _| {}).diagnostics.iter().all(|found| !found.fix.is_empty()));
        let (lesson, diagnostics) = parse_lesson("one", &files["lessons/one.md"], &files);
        if diagnostics.is_empty() {
            let again = parse_lesson("one", &lesson.to_markdown(), &files).0;
            assert!(
                again
                    .cells()
                    .map(|cell| &cell.settings)
                    .eq(lesson.cells().map(|cell| &cell.settings))
            );
        }
    }
}
