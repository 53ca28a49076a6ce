//! The lessons on testing from faults.

use crate::page::Page;
use edgebook_panel::{Action, Block};

/// Selects a mutant by its line and edit.
#[track_caller]
fn select<'a>(page: &'a mut Page, line: usize, edit: &str) -> &'a mut Page {
    for operator in ["relational", "arithmetic"] {
        page.view("Mutants").set("_state", "All").set("_operator", operator).set("_pick", "");
        let rows = page
            .find(|block| if let Block::Table(table) = block { Some(table.rows) } else { None });
        let is_it =
            |label: &str| label.starts_with(&format!("line {line}:")) && label.ends_with(edit);
        if let Some(Action::Set(work)) =
            rows.into_iter().find(|row| is_it(&row.cells[0].1)).and_then(|row| row.action)
        {
            return page.apply(work);
        }
    }
    panic!("no mutant `{edit}`: {}", page.text())
}

#[test]
fn mutation() {
    let mut page = Page::lesson("mutation", "relational");
    assert!(page.says("seven tests below run every statement").is_full("Statements"));
    assert_eq!(page.rows().len(), 7);
    page.says("1, 5, 5 with the answer Isosceles").shows("+ if (a <= MIN_SIDE");
    page.add("1 5 5 Isosceles").hides("+ if (a <= MIN_SIDE");
    select(&mut page, 13, "a > b + c").shows("It survives");
    select(page.go("commission"), 23, "sales < FIRST_BAND").shows("Equivalent: ");
    page.go("nextdate").says("try 30 December").solve();
    assert_eq!((page.share(), page.meter("Seeded faults")), (1.0, (7, 8)));
    assert!(page.add("12 30 2001 12/31/2001").is_full("Seeded faults"));
}

#[test]
fn reach_infect_propagate() {
    let mut page = Page::lesson("reach-infect-propagate", "survivors");
    page.says(
        &crate::page::FILES["programs/mark.c"].split_whitespace().collect::<Vec<_>>().join(" "),
    );
    select(&mut page, 4, "total - 5").shows("never propagates");
    select(&mut page, 4, "total * 5").shows("never propagates");
    select(&mut page, 6, "(2 + late)").shows("no test reaches it");
    select(&mut page, 5, "late < 0").shows("none infects");
    select(page.clear().add("60 0 0 65"), 4, "total - 5").shows("Killed by test 1");
    select(&mut page, 3, "exam > 60").shows("Killed by test 1");
    let stages = [
        ("50 20 0 70", "no test reaches it"),
        ("50 20 1 68", "Killed by test 1"),
        ("50 20 2 66", "none infects"),
        ("70 40 3 100", "never propagates"),
    ];
    for (test, stage) in stages {
        select(page.clear().add(test), 6, "(2 + late)").shows(stage);
    }
    assert!(page.go("yes-or-no").says("reaches every line").is_full("Statements"));
}

#[test]
fn cheaper_mutation() {
    let mut page = Page::lesson("cheaper-mutation", "weak");
    let weak = page.meter("Weak mutation (relational,arithmetic)").0;
    assert!(weak > 2 * page.meter("Mutation (relational,arithmetic)").0);
    select(page.add("50 40 0 90; 60 35 0 100"), 7, "total >= 100").shows("Killed by test 3");
    select(&mut Page::lesson("reach-infect-propagate", "survivors"), 7, "total >= 100")
        .shows("Equivalent: ");

    let (killed, all) =
        page.go("sample").says("20 lines and over a hundred").solve().meter("Mutation");
    assert!((100..200).contains(&all) && 2 * killed > all);
    assert_eq!(crate::page::FILES["problems/triangle/reference.c"].lines().count(), 20);
    let kills = ["relational", "negated-condition", "logical"].map(|operator| {
        page.go("operators")
            .clear()
            .command(&format!("generate mutation:{operator}"))
            .meter("Mutation")
            .0
    });
    assert!(kills[0] > kills[1] && kills[0] > kills[2] && page.answer("best-operator") == 1.0);
}

#[test]
fn smaller_suites() {
    let mut page = Page::lesson("smaller-suites", "shrink");
    assert_eq!(page.rows().len(), 10);
    assert_eq!(page.clear().add("4 0; 16 4; 5 2; 15 2").share(), 1.0);

    let kills = |page: &Page| page.number("Your suite, by", "Mutation", 1);
    let before = kills(page.go("loses").says("The 343"));
    assert_eq!(page.rows().len(), 343);
    assert!(kills(page.command("minimise")) < before && page.is_full("Branches"));

    let source = page.go("select").editor().text;
    let mut selected = |line: usize, old: &str, new: &str| {
        assert!(source.lines().nth(line - 1).unwrap().contains(old));
        let rows = page.set("edited", source.replace(old, new)).table("The selected tests");
        (rows.len() as f64, rows.iter().filter(|row| row[2] != "the same").count())
    };
    assert_eq!(selected(14, "return 30", "return 31"), (3.0, 2));
    let new_year = selected(37, "year + 1", "year + 2");
    let leap_rule = selected(7, " && (year % 100 != 0 || year % 400 == 0)", "");
    assert_eq!(
        (new_year, leap_rule),
        ((page.answer("new-year"), 1), (page.answer("leap-rule"), 0))
    );
}

#[test]
fn locating_faults() {
    let mut page = Page::lesson("locating-faults", "rank");
    let top = |page: &Page| {
        let rows = page.table("Lines by suspicion");
        rows.iter().filter(|row| row[3] == rows[0][3]).map(|row| row[0].clone()).collect::<Vec<_>>()
    };
    assert_eq!(page.answer("ochiai"), 1.0 / (4.0_f64 * 1.0).sqrt());
    assert_eq!((top(page.says("Five lines tie")).len(), &*page.fact("Failing")), (5, "1"));
    assert_eq!(top(page.add("4 30 2001 5/1/2001")), ["18", "19"]);
    assert_eq!(page.go("mend").edit("year - 1", "year + 1").share(), 1.0);

    assert_eq!(top(page.go("commission-tests")), ["15"]);
    assert_eq!(page.go("commission").edit("sales - 100)", "sales - 1000)").share(), 0.0);
    assert_eq!(top(page.go("commission-tests")), ["9"]);
    assert_eq!(page.go("commission").edit(">= 90", "> 90").share(), 1.0);
}
