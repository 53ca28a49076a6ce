//! What the cells tell a learner.

use edgebook_panel::{Block, Cell, Context, Files, Panel, Rows, Work};

/// A kind of cell, run on these settings and work.
fn run(name: &str, settings: &str, work: Work) -> Panel {
    let kind = edgebook_covering::KINDS.iter().find(|kind| kind.name == name).unwrap();
    let cell = Cell { settings: toml::from_str(settings).unwrap(), work, ..Cell::default() };
    (kind.run)(&Context::new(&cell, &Files::new())).unwrap()
}

/// The last step of the hint that a model's exercise gives for these rows.
fn hint(model: &str, cap: usize, rows: &Rows) -> Option<String> {
    let settings = format!("model = {model:?}\nmax-tests = {cap}");
    let panel = run("combinations", &settings, Work::of("tests", rows.clone()));
    panel.blocks.into_iter().find_map(|block| match block {
        Block::Hints(mut hints) => hints[0].steps.pop(),
        _ => None,
    })
}

#[test]
fn following_the_hints_covers_the_switch_in_nine_tests() {
    let mut rows = Rows::new();
    while let Some(step) = hint(crate::TELEPHONE, 9, &rows) {
        let values = step.strip_prefix("Try ").unwrap().trim_end_matches('.').split(", ");
        rows.push(values.map(|value| value.split_once(" = ").unwrap().1.to_owned()).collect());
        assert!(rows.len() <= 9);
    }
    assert_eq!(crate::design(crate::TELEPHONE, 2).score(&rows).covered, 54);
}

#[test]
fn a_dead_end_is_told_to_go_back() {
    let rows = ["on", "off"].map(|value| vec![value.to_owned(); 3]).to_vec();
    let step = hint("A: on, off\nB: on, off\nC: on, off", 4, &rows).unwrap();
    assert!(step.contains("over the limit of 4"), "{step}");
}
