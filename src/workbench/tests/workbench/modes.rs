//! What practice, graded work and exams show and score, and what a submission can't change.

use crate::page::Page;
use edgebook_panel::*;

const EVERY_VIEW: &str = "views = ['input-space', 'scores', 'progress', 'techniques', 'obligations', 'source', 'steps', 'flow-graph', 'mutants', 'kill-matrix', 'suspects', 'edit']";

fn in_mode(mode: Mode, kind: &str, settings: &str) -> Page {
    let mut page = Page::cell(kind, settings);
    page.mode = mode;
    page
}

fn every_tab(page: &mut Page) -> String {
    let labels = page.find(|block| match block {
        Block::Tabs { labels, .. } => Some(labels),
        _ => None,
    });
    labels.iter().map(|label| page.view(label).text()).collect()
}

#[test]
fn graded_work_shows_no_witness_in_any_view_whatever_is_selected() {
    let settings = format!(
        "problem = 'nextdate'\ncriteria = ['special-values', 'mutation', 'branch']\nhints = 3\n{EVERY_VIEW}"
    );
    for pick in ["0 special-values", "5 mutation", "3 branch", "2 path"] {
        let shown = |mode| {
            let mut page = in_mode(mode, "suite", &settings);
            every_tab(page.set("_pick", pick).set("_region", "open"))
        };
        let (practice, graded) = (shown(Mode::Practice), shown(Mode::Graded));
        for witness in [", day = ", "One way is", "Step through", "Edit and select"] {
            assert!(practice.contains(witness) && !graded.contains(witness), "{pick}: {witness}");
        }
    }
}

#[test]
fn graded_work_draws_no_right_answers_and_corrects_no_row() {
    let settings = "problem = 'triangle'\ncriteria = ['bva']";
    let regions = |mode| {
        let page = in_mode(mode, "suite", settings);
        page.find(|block| if let Block::Figure(figure) = block { Some(figure.svg) } else { None })
    };
    assert!(regions(Mode::Practice).contains("Isosceles"));
    assert!(!regions(Mode::Graded).contains("Isosceles"));
    let mut page = in_mode(Mode::Graded, "suite", settings);
    let note = page.add("3 4 5 Isosceles").grid().notes.remove(0);
    assert_eq!((note.tone, note.text.contains("Scalene")), (Tone::Bad, false));
}

#[test]
fn only_practice_has_an_oracle_generators_and_exports() {
    let settings = "problem = 'triangle'\ncriteria = ['bva']\noracle = true\ngenerators = true";
    for mode in [Mode::Practice, Mode::Graded, Mode::Exam] {
        for name in ["generate bva", "generate random", "fill", "minimise", "export pytest"] {
            let mut page = in_mode(mode, "suite", settings);
            let is_allowed = page.add("3 4 5 Scalene").try_command(name).is_ok();
            assert_eq!(is_allowed, mode == Mode::Practice, "{mode:?} {name}");
            assert_eq!(
                page.text().contains(&format!(r#""command":"{name}""#)),
                is_allowed,
                "{mode:?} {name}"
            );
        }
    }
}

#[test]
fn wrong_rows_cost_marks_only_in_graded_work() {
    let share = |mode| {
        let mut page = in_mode(mode, "suite", "problem = 'triangle'\ncriteria = ['weak-normal']");
        assert_eq!(page.solve().share(), 1.0);
        page.add("7 8 9 Isosceles").share()
    };
    assert_eq!((share(Mode::Practice), share(Mode::Graded)), (1.0, 0.75));
}

#[test]
fn guessing_every_answer_earns_nothing() {
    let mut page =
        in_mode(Mode::Graded, "suite", "problem = 'triangle'\ncriteria = ['weak-normal']");
    assert_eq!(page.add("3 4 5 Scalene; 3 4 5 Isosceles; 3 4 5 Equilateral").share(), 0.0);
}

#[test]
fn graded_work_is_capped_a_little_above_the_technique() {
    let settings = "problem = 'triangle'\ncriteria = ['bva']";
    let filler = (3..22).map(|c| format!("50 50 {c} Isosceles")).collect::<Vec<_>>().join(";");
    for (mode, tests, met) in [(Mode::Practice, "20", 2), (Mode::Graded, "20 (limit 19)", 1)] {
        let mut page = in_mode(mode, "suite", settings);
        page.add(&filler).add("100 100 1 Isosceles");
        assert_eq!((&*page.fact("Tests"), page.meter("Boundary values").0), (tests, met));
    }
}

#[test]
fn an_exam_looks_the_same_for_right_and_wrong_work() {
    let panel = |tests| {
        let settings = "problem = 'triangle'\ncriteria = ['bva']\nmax-tests = 9";
        in_mode(Mode::Exam, "suite", settings)
            .add(tests)
            .shows("first 9 tests")
            .try_panel()
            .unwrap()
    };
    assert_eq!(panel("3 4 5 Scalene"), panel("3 4 5 Equilateral"));
    assert_eq!(panel("3 4 5 Scalene").score, None);
    assert_ne!(panel("3 4 5 Scalene"), panel("3 4 x Scalene"));
}

#[test]
fn a_repair_gives_a_witness_in_practice_a_verdict_when_graded_and_nothing_in_an_exam() {
    let settings = "repair = true\nproblem = 'nextdate'\nfile = 'programs/nextdate-one-fault.c'";
    in_mode(Mode::Practice, "program", settings).shows("It differs").shows("the right answer");
    in_mode(Mode::Graded, "program", settings).shows("It differs").hides("the right answer");
    in_mode(Mode::Exam, "program", settings).hides("It differs").shows("\"score\":null");
}

#[test]
fn a_submission_cannot_swap_what_a_suite_tests() {
    let mut page = Page::lesson("integration", "top");
    let honest = page.try_panel();
    let swaps = [
        ("code", "int nextdate(int month, int day, int year) { return 0; }"),
        ("problem", "triangle"),
        ("inputs", "month = 1..1"),
        ("entry", "is_leap"),
        ("stubbed", ""),
        ("criteria", "Statements"),
    ];
    for (field, value) in swaps {
        assert_eq!(page.set(field, value).try_panel(), honest, "{field}");
    }
}

#[test]
fn a_repair_is_earned_only_by_its_code() {
    for mode in [Mode::Practice, Mode::Graded] {
        let mut page = Page::lesson("your-own-program", "write");
        page.mode = mode;
        let honest = page.try_panel();
        page.set("meanings", "Scalene = Isosceles").set("order", "c b a").set("problem", "none");
        assert_eq!(page.try_panel(), honest);
        for emptied in ["", " \n", "/* */"] {
            assert_eq!(page.set("code", emptied).hides("MAX_SIDE").share(), 0.0);
        }
        assert_eq!(page.solve().share(), 1.0);
    }
}

#[test]
fn mistakes_in_the_settings_name_their_cause() {
    let mistakes = [
        ("criteria = ['bva']", "say what is tested"),
        ("problem = 'triangle'\ncriteria = ['bvx']", "no technique `bvx`"),
        ("problem = 'triangle'\nviews = ['graph']", "no view `graph`"),
        ("problem = 'triangle'\ncatch = true", "needs a faulty program"),
        ("problem = 'triangle'\nfault = 'None'", "no fault called"),
        ("problem = 'triangle'\ncriteria = { bva = 0 }", "above 0"),
        ("problem = 'triangle'\nmax-test = 3", "max-test"),
    ];
    for (settings, cause) in mistakes {
        let error = Page::cell("suite", settings).try_panel().unwrap_err().0;
        assert!(error.contains(cause), "{error}");
    }
    let linked = "# One\n\n```program\nid = 'a'\nproblem = 'triangle'\n```\n\n```suite\nid = 'b'\nof = 'a'\nproblem = 'nextdate'\n```\n";
    assert!(Page::parsed(linked, "b").try_panel().unwrap_err().0.contains("belongs on the cell"));
}

#[test]
fn an_exam_lets_the_learner_choose_the_problem() {
    let mut page = in_mode(Mode::Exam, "suite", "problems = ['triangle', 'nextdate']");
    let field = page.find(|block| match block {
        Block::Control(control) if control.label == "Problem" => Some(control.field),
        _ => None,
    });
    assert_eq!(page.set(&field, "nextdate").grid().field, "tests-nextdate");
}
