//! What the cells tell a learner.

use edgebook_panel::{Cell, Context, Files, Panel, Work};

/// A kind of cell, run on these settings and work.
fn run(name: &str, settings: &str, work: Work) -> Panel {
    let kind = edgebook_logic::KINDS.iter().find(|kind| kind.name == name).unwrap();
    let cell = Cell { settings: toml::from_str(settings).unwrap(), work, ..Cell::default() };
    (kind.run)(&Context::new(&cell, &Files::new())).unwrap()
}

#[test]
fn an_expression_is_told_what_is_wrong_with_it() {
    let settings = "variables = ['A', 'B', 'C']\nfunction = 'C + AB'";
    for (typed, share, message) in [
        ("C + AB", 1.0, "Right and minimal, in 3 literals"),
        ("C + ABC'", 0.6, "it can be done in 3"),
        ("C", 0.48, "leaves out 1 one (marked !)."),
        ("C + B", 0.48, "takes in 1 zero (marked ✗)."),
        ("C +", 0.0, "can't be read"),
    ] {
        let panel = run("karnaugh", settings, Work::of("expression", typed));
        assert!(format!("{panel:?}").contains(message), "{typed}");
        assert!((panel.score.unwrap().share - share).abs() < 1e-9, "{typed}");
    }
}

#[test]
fn a_wrong_constraint_is_not_held_against_a_right_effect() {
    let settings =
        concat!("graph = ''\n", r#"solution = "cause a\ncause b\na requires b\neffect e = b""#);
    let graph = |rest: &str| {
        run("cause-effect", settings, Work::of("graph", format!("cause b\ncause a\n{rest}")))
    };
    let missed = |rest| graph(rest).score.unwrap().missed;
    assert!(missed("a requires b\neffect e = a or b").is_empty());
    assert_eq!(missed("b requires a\neffect e = b"), ["The constraints"]);
    assert_eq!(missed("a requires b\neffect e = a"), ["The effect e"]);
    assert!(format!("{:?}", graph("e = b")).contains("start this line with `effect`"));
}
