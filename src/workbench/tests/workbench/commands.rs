//! The suite's menus and choices.

use crate::page::Page;

#[test]
fn generators_leave_the_expected_outputs_to_the_learner() {
    let mut page = Page::cell("suite", "problem = 'triangle'\ncriteria = ['bva']");
    let rows = page.add("100 100 100 Equilateral").command("generate bva").rows();
    assert_eq!(rows.len(), 13);
    assert!(rows[1..].iter().all(|row| row[3].is_empty()));
    assert_eq!(page.meter("Boundary values"), (1, 13));
    assert_eq!(page.command("generate bva").rows(), rows);
    assert!(page.try_command("fill").is_err() && page.try_command("generate robust").is_err());
}

#[test]
fn the_oracle_fills_only_blanks() {
    let mut page = Page::cell("suite", "problem = 'triangle'\noracle = true");
    let rows = page.add("3 4 5; 2 2 2 Scalene; 1 x 1").command("fill").rows();
    assert_eq!(
        rows,
        [vec!["3", "4", "5", "Scalene"], vec!["2", "2", "2", "Scalene"], vec!["1", "x", "1"]]
    );
}

#[test]
fn minimising_keeps_every_score_and_the_rows_that_need_attention() {
    let settings = "problem = 'nextdate'\ncriteria = ['mcdc']\nalso = ['mutation']\nstart-with = 'strong-robust'";
    let mut page = Page::cell("suite", settings);
    let meters = |page: &Page| (page.meter("MC/DC (unique cause)"), page.meter("Mutation"));
    let before = meters(page.add("1 1 1900 1/3/1900; 5 5 1955"));
    let rows = page.command("minimise").rows();
    assert_eq!(meters(&page), before);
    assert!(rows.len() < 30 && rows.ends_with(&[vec!["5".into(), "5".into(), "1955".into()]]));
    assert_eq!(page.fact("Not counted"), "2");
}

#[test]
fn a_download_holds_the_rows() {
    let mut page = Page::cell("suite", "problem = 'triangle'");
    let file = page.add("3 4 5 Scalene").try_command("download CSV").unwrap().download.unwrap();
    assert!(file.name.ends_with(".csv"));
    assert!(String::from_utf8(file.bytes).unwrap().contains("3,4,5,Scalene"));
}

#[test]
fn weights_share_out_the_score() {
    let mut page =
        Page::cell("suite", "problem = 'triangle'\ncriteria = { weak-normal = 3, bva = 1 }");
    assert_eq!(page.add("3 4 5 Scalene").share(), (3.0 / 4.0 + 1.0 / 13.0) / 4.0);
}

#[test]
fn the_playground_keeps_a_suite_for_each_problem_and_offers_every_technique() {
    let mut page = Page::lesson("playground", "suite");
    assert_eq!(
        page.command("generate all-uses").command("generate robust").meter("Boundary values"),
        (13, 13)
    );
    let triangle = page.rows();
    assert!(page.set("problem", "last-match").rows().is_empty());
    page.set("criteria", "Test requirements\nLoop boundaries").command("generate requirements");
    assert_eq!(page.meter("Test requirements"), (9, 9));
    page.go("structure").shows("last_match");
    assert_eq!(page.go("suite").set("problem", "triangle").rows(), triangle);
}
