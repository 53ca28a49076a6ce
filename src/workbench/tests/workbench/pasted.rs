//! Programs as students write them, pasted into the editor.

use crate::page::Page;
use edgebook_panel::*;

fn pasted(name: &str) -> Page {
    let path = format!("{}/tests/workbench/programs/{name}.c", env!("CARGO_MANIFEST_DIR"));
    let mut page = Page::lesson("your-own-program", "mine");
    page.set("code", std::fs::read_to_string(path).unwrap());
    page
}

fn inputs(page: &Page) -> String {
    page.find(|block| match block {
        Block::Control(control) if control.field == "inputs" => {
            Some(control.value.replace('\n', "; "))
        }
        _ => None,
    })
}

#[test]
fn the_inputs_are_guessed_from_the_program() {
    let guesses = [
        (
            "nextdate-switch",
            "day = 1..31; month = 1..12; year = 1812..2012",
            "next day is : 17 6 1912",
        ),
        (
            "commission-totals",
            "locks = 1..70; stocks = 1..80; barrels = 1..90",
            "commission is=640",
        ),
        ("triangle-strings", "x = 1..200; y = 1..200; z = 1..200", "is: Equilateral"),
        ("binary-search", "a[1..4] = 0..5; key = 0..5", "position = 2"),
        ("calculator", "op = '+', '-', '/'; x = 1..100; y = 1..100", "is: 100"),
        ("letter-grade", "per = 0.0..100.0", "grade is E"),
        ("palindrome", "word[0..4] = \"ab1\"", "aa is a palindrome"),
        ("quadratic", "a = 0.0..100.0; b = 0.0..100.0; c = 0.0..100.0", "No real roots"),
        ("factorial", "n = 1..100", "overflow"),
    ];
    for (name, guess, answer) in guesses {
        assert_eq!(inputs(pasted(name).shows(answer)), guess);
    }
}

#[test]
fn right_solutions_agree_with_the_problem_in_their_own_words() {
    let solutions = [
        ("triangle-strings", "triangle"),
        ("triangle-again", "triangle"),
        ("triangle-flags", "triangle"),
        ("nextdate-switch", "nextdate"),
        ("commission-totals", "commission"),
    ];
    for (name, problem) in solutions {
        pasted(name).set("problem", problem).shows("It agrees with the reference on all");
    }
}

#[test]
fn words_that_are_not_understood_can_be_given_a_meaning() {
    let mut page = pasted("triangle-strings");
    page.set("problem", "triangle").edit("Not a Triangle", "Nope").shows("matches none");
    page.set("meanings", "nope = NotATriangle").shows("It agrees");
    page.set("meanings", "nope = Square").shows("`Square` is not an output");
}

#[test]
fn a_mistake_is_marked_at_its_place_and_the_linked_cells_wait() {
    let mut page = pasted("calculator");
    let editor = page.edit("x + y", "x + z").editor();
    assert_eq!(&editor.text[editor.marks[0].start..editor.marks[0].end], "z");
    page.go("tests").shows("waits for the program").go("reading").shows("waits for the program");
    page.shows("Line 9: ").hides("program.c");
}

#[test]
fn a_crash_is_a_finding_with_its_input() {
    let marks = pasted("calculator").set("inputs", "op = '/'\nx = 1..9\ny = 0..9").editor().marks;
    assert!(marks[0].tip.contains("y = 0"), "{marks:?}");
}

#[test]
fn inputs_typed_for_another_program_can_be_guessed_afresh() {
    let mut page = pasted("letter-grade");
    assert!(page.set("inputs", "a = 1..5\nb = 1..5").press("Guess the inputs"));
    assert_eq!(inputs(&page), "per = 0.0..100.0");
    assert!(!page.press("Guess the inputs"));
}

#[test]
fn a_program_with_no_reference_is_not_its_own_oracle() {
    let mut page = Page::lesson("your-own-program", "tests");
    page.add("1 1 2 Isosceles").shows("only you can say");
    page.go("mine").set("problem", "triangle").go("tests").shows("isn't the right output");
}

#[test]
fn every_beginning_of_a_program_gives_a_panel() {
    let mut page = pasted("commission-totals");
    let source = page.editor().text;
    for end in (0..source.len()).step_by(7) {
        page.go("mine").set("code", &source[..end]);
        assert!(
            ["mine", "tests", "reading"].iter().all(|id| page.go(id).try_panel().is_ok()),
            "{end}"
        );
    }
}
