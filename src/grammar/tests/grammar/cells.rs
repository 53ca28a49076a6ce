//! What the cells tell a learner.

use edgebook_panel::{Block, Cell, Context, Files, Panel, Work};

/// A kind of cell, run on these settings and work.
fn run(name: &str, settings: &str, work: Work) -> Panel {
    let kind = edgebook_grammar::KINDS.iter().find(|kind| kind.name == name).unwrap();
    let cell = Cell { settings: toml::from_str(settings).unwrap(), work, ..Cell::default() };
    (kind.run)(&Context::new(&cell, &Files::new())).unwrap()
}

const DIGITS: &str = r#"grammar = '<n> ::= "p" "0".."9"+'"#;

#[test]
fn a_wrong_expectation_is_explained() {
    let rows = [["p1", "invalid"], ["p", "valid"], ["p1x", "valid"]];
    let work = Work::of("tests", rows.map(|row| row.map(String::from).to_vec()).to_vec());
    let panel = run("syntax-tests", &format!("{DIGITS}\ncriteria = ['productions']"), work);
    let Block::Grid(grid) = &panel.blocks[1] else { panic!("{panel:?}") };
    assert_eq!(
        grid.notes.iter().map(|note| note.text.as_str()).collect::<Vec<_>>(),
        [
            "the string is valid: the grammar derives it",
            "the string is invalid: it ends too soon",
            r#"the string is invalid: "p1" can't be followed by "x""#,
        ]
    );
}

#[test]
fn no_two_broken_rules_have_one_name() {
    let settings = format!("{DIGITS}\ncriteria = ['broken-rules']");
    let missed = run("syntax-tests", &settings, Work::default()).score.unwrap().missed;
    let replaced: Vec<_> = missed.iter().filter(|name| name.contains(r#""9" replaced"#)).collect();
    assert!(replaced.len() == 2 && replaced[0] != replaced[1], "{missed:?}");
}

#[test]
fn a_range_without_its_quotes_is_pointed_out() {
    for (body, marks) in [("0..9", 1), (r#""0..9""#, 1), (r#""0".."9""#, 0)] {
        let panel = run("grammar", DIGITS, Work::of("grammar", format!("<n> ::= {body}")));
        let Block::Editor(editor) = &panel.blocks[0] else { panic!("{panel:?}") };
        assert_eq!(editor.marks.len(), marks, "{body}");
    }
}
