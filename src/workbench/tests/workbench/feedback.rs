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
    Page::lesson("flow-graphs", "every-path").shows("order low, member = 0.");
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
