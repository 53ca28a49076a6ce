//! What a learner is told beside a row, in a hint, and beside the editor.

use crate::page::Page;
use edgebook_panel::{Mode, Tone};

fn last_note(page: &Page) -> (Tone, String) {
    let note = page.grid().notes.pop().unwrap();
    (note.tone, note.text)
}

#[test]
fn a_row_that_adds_only_to_an_unscored_meter_gets_no_tick() {
    let mut page = Page::lesson("loops-and-basis-paths", "basis");
    assert_eq!(last_note(page.add("20 0 0 7; 5 1 0 8")).0, Tone::Good);
    let (tone, text) = last_note(page.add("20 1 0 14"));
    assert!(tone == Tone::Muted && text.starts_with("No change to the score."), "{text}");
}

#[test]
fn the_first_test_of_a_pair_is_not_called_useless() {
    let mut page = Page::lesson("code-coverage", "leap");
    assert_eq!(last_note(page.add("2001 false")).1, "Can be half of a pair.");
    assert_eq!(last_note(page.add("2002 false")).1, "Right, but it adds nothing new.");
}

#[test]
fn an_expectation_copied_from_a_faulty_program_is_pointed_out_only_in_practice() {
    const SAME: &str = "The program makes the same mistake";
    let mut page = Page::lesson("loops-and-basis-paths", "digits");
    page.add("5 2").hides(SAME).add("0 0").shows(SAME).mode = Mode::Graded;
    page.hides(SAME);
}

#[test]
fn a_suite_over_its_limit_says_so() {
    assert_eq!(Page::lesson("smaller-suites", "shrink").fact("Tests"), "10 (limit 4)");
}

#[test]
fn hints_say_each_thing_once_and_fit_the_criterion() {
    Page::lesson("flow-graphs", "every-path").shows("order somewhere from 1 to 21, member = 0.");
    Page::lesson("loops-and-basis-paths", "prime").shows("First get to block 3. Then");
    Page::lesson("cheaper-mutation", "weak").shows("It needn't show in the answer");
}

#[test]
fn a_changed_name_or_number_is_quoted_with_its_operation() {
    let mut page = Page::lesson("mutation", "commission");
    page.shows("line 14: locks == -1 → stocks == -1").shows("line 14: locks == -1 → locks == -2");
}

#[test]
fn a_bad_element_is_not_blamed_on_the_whole_list() {
    let mut page = Page::lesson("test-requirements", "checklist");
    assert_eq!(last_note(page.add("[1,x] 1 1")).1, "each element of list must be a whole number.");
}

#[test]
fn a_repair_exercise_points_to_no_control_that_it_lacks() {
    let mut page = Page::lesson("your-own-program", "write");
    page.edit("Scalene", "bad").edit("Equilateral", "bad");
    page.shows("Make it print").hides("How the program is read");
}

#[test]
fn a_test_that_varies_two_inputs_is_told_of_the_single_fault_assumption() {
    for (criterion, tests, reason) in [
        ("bva", "1 1 100 NotATriangle", "One boundary at a time"),
        ("bva", "0 100 100 OutOfRange", "Outside the ranges"),
        ("bva", "1 100 100 Isosceles; 1 90 90 Isosceles", "adds nothing new"),
        ("robust", "200 200 100 Isosceles", "One boundary at a time"),
        ("robust", "0 1 100 OutOfRange", "another input isn't nominal"),
        ("robust", "-5 100 100 OutOfRange", "one step outside"),
        ("weak-robust:sides", "0 0 5 OutOfRange", "One invalid value at a time"),
        ("weak-robust", "0 5 5 OutOfRange; -1 5 5 OutOfRange", "adds nothing new"),
    ] {
        let settings = format!("problem = 'triangle'\ncriteria = ['{criterion}']");
        let (tone, text) = last_note(Page::cell("suite", &settings).add(tests));
        assert!(tone == Tone::Muted && text.contains(reason), "{criterion}, {tests}: {text}");
    }
}

#[test]
fn the_second_step_of_a_hint_gives_ranges_and_equal_inputs() {
    Page::lesson("first-tests", "catch-again")
        .shows("a somewhere from 1 to 67, b at its minimum, c equal to a (isosceles).");
    let settings = "inputs = ['x = 0.0..1.0']\nreference = 'int f(double x) { return x > 0.7; }'";
    Page::cell("suite", &format!("{settings}\ncriteria = ['bva']"))
        .shows("x somewhere from 0.33 to 0.67.");
}

#[test]
fn a_new_suite_says_what_to_expect() {
    let suite = edgebook_workbench::KINDS.iter().find(|kind| kind.name == "suite").unwrap();
    Page::cell("suite", suite.template).shows("The fare is 2");
}
