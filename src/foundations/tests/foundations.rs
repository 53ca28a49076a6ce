//! Each cell on its template, against counts made here by plain Rust.

use edgebook_foundations::KINDS;
use edgebook_panel::{Block, Cell, Context, Files, Mode, Panel, Rows, Work};

fn run(name: &str, work: Work, mode: Mode) -> Panel {
    let kind = KINDS.iter().find(|kind| kind.name == name).unwrap();
    let files = Files::from([
        ("programs/largest.c".into(), include_str!("../../../exercises/programs/largest.c").into()),
        ("programs/sorts.c".into(), include_str!("../../../exercises/programs/sorts.c").into()),
    ]);
    let cell = Cell { settings: toml::from_str(kind.template).unwrap(), work, ..Cell::default() };
    (kind.run)(&Context { mode, ..Context::new(&cell, &files) }).unwrap()
}

fn column(field: &str, values: &[&str]) -> Work {
    Work::of(field, values.iter().map(|value| vec![(*value).to_owned()]).collect::<Rows>())
}

fn share(name: &str, work: Work) -> f64 {
    assert_eq!(run(name, work.clone(), Mode::Exam).score, None);
    run(name, work, Mode::Practice).score.unwrap().share
}

#[test]
fn a_fault_is_followed_through_each_stage() {
    assert_eq!(share("fault-trace", column("inputs", &["1", "3", "10", "x", ""])), 0.25);
    let panel = run("fault-trace", column("inputs", &["-1", "2", "9", "1"]), Mode::Practice);
    let Some(Block::Figure(figure)) = panel.blocks.last() else { panic!("{panel:?}") };
    let mut counts = [0; 4];
    for x in -9..=9_i32 {
        let stages = [x >= 0, 2 + x != 2 * x, (2 + x).min(8) != (2 * x).min(8)];
        counts[stages.iter().take_while(|passed| **passed).count()] += 1;
    }
    let shown: Vec<_> = figure.data.rows.iter().map(|row| row.cells[1].1.clone()).collect();
    assert_eq!(shown, counts.map(|count| count.to_string()));
}

#[test]
fn only_a_list_that_the_requirement_leaves_open_tells_readings_apart() {
    assert_eq!(share("readings", column("lists", &["3, 1", "[-4]", "", "three"])), 0.0);
    assert_eq!(share("readings", column("lists", &["[]"])), 1.0);
    let panel = run("readings", column("lists", &["[1]", "[]", "[]"]), Mode::Practice);
    let Block::Grid(grid) = &panel.blocks[1] else { panic!("{panel:?}") };
    let notes: Vec<_> = grid.notes.iter().map(|note| note.text.as_str()).collect();
    assert_eq!(notes, ["All agree", "Tells A from B", "Tells no new pair apart"]);
}

#[test]
fn an_oracle_that_rejects_the_right_program_earns_nothing() {
    let ticked = |text| share("properties", Work::of("properties", text));
    assert_eq!(ticked("No number is less than the one before"), 1.0);
    assert_eq!(ticked("Each number is greater than the one before"), 0.0);
}

#[test]
fn two_ints_take_585_years_and_one_takes_seconds() {
    for (inputs, size, time) in [
        ("1", "4.3 billion", "4.3 seconds"),
        ("2", "1.8 × 10¹⁹", "585 years"),
        ("3", "7.9 × 10²⁸", "2.5 trillion years"),
    ] {
        let panel = run("exhaust", Work::of("inputs", inputs).with("bits", "32"), Mode::Practice);
        let Block::Table(table) = &panel.blocks[1] else { panic!("{panel:?}") };
        assert_eq!([1, 2].map(|column| &table.rows[1].cells[column].1), [size, time]);
    }
}
