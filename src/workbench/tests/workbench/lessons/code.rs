//! The lessons on testing from the code.

use crate::page::Page;

const MEASURES: &str = "Cyclomatic";

#[test]
fn flow_graphs() {
    let mut page = Page::lesson("flow-graphs", "blocks");
    let paths = page.table("Paths");
    let claims = [
        ("Start 1 3 4 5 7 9 End", "feasible"),
        ("Start 1 2 4 5 6 5 7 8 9 End", "feasible"),
        ("Start 1 3 4 5 6 5 7 9 End", "feasible"),
        ("Start 1 2 4 5 6 5 7 9 End", "infeasible"),
        ("Start 1 2 4 5 7 8 9 End", "infeasible"),
    ];
    for (path, state) in claims {
        assert!(paths.iter().any(|row| row[..2] == [path, state]), "{path}");
        page.says(path);
    }
    assert!(page.go("every-edge").add("2 -2 0.25").is_full("Branches"));
    page.go("every-path").says("8 paths, and seven of them");
    assert_eq!((page.table("Paths").len(), page.meter("Paths").1), (8, 7));
}

#[test]
fn code_coverage() {
    let mut page = Page::lesson("code-coverage", "branches");
    assert!(page.is_full("Statements") && page.fact("Failing") == "0");
    page.add("40 0 40").shows("The program crashes");
    assert!(page.go("conditions").is_full("Branches"));
    page.shows("age >= 65 is true").shows("age >= 65 is false");
    assert!(page.go("mcdc").is_full("Conditions"));
    assert_eq!(page.meter("MC/DC (unique cause)"), (1, 3));
    assert_eq!(page.add("70 0 2").share(), 1.0);
    assert_eq!(page.go("leap").add("2001 false; 2004 true; 1900 false; 2000 true").share(), 1.0);
    page.go("omission").add("1 0 0; 5 0 8; 5 1 4").shows("the bug is still there");
    assert_eq!(page.says("three paths").view("Flow graph").table("Paths").len(), 3);
    assert_eq!(page.add("24 0 15").share(), 1.0);
}

#[test]
fn loops_and_basis_paths() {
    let mut page = Page::lesson("loops-and-basis-paths", "digits");
    assert!(page.is_full("Branches") && page.fact("Failing") == "0");
    assert_eq!(page.add("0 1").fact("Failing"), "1");
    assert_eq!(page.go("basis").add("20 1 1 19").meter("Branches"), (6, 6));
    page.clear().add("5 0 0 4; 20 0 0 7; 5 1 0 8; 20 1 0 14");
    assert_eq!((page.meter("Basis paths"), page.meter("Paths").1), ((3, 4), 8));
    assert_eq!(page.clear().add("5 0 0 4; 20 0 0 7; 5 1 0 8; 5 0 1 9").share(), 1.0);

    page.says("V(G) is 4, and the feasible paths have only 3");
    let power = "reference-file = 'programs/power.c'\ninputs = ['x = 1..9', 'y = -4..4']\ncriteria = ['basis-path']";
    assert_eq!(Page::cell("suite", power).shows("V(G) = 4").meter("Basis paths").1, 3);
}

#[test]
fn complexity() {
    let mut page = Page::lesson("complexity", "traditional");
    let measure = |page: &Page, name| page.number(MEASURES, name, 1);
    page.view("Measures").says("88 paths, and only 11");
    assert_eq!(measure(&page, "V(G) ="), page.answer("count-it"));
    assert_eq!((measure(&page, "Paths"), measure(&page, "Feasible")), (88.0, 11.0));
    let traditional = ["Volume", "Difficulty", "Effort"].map(|name| measure(&page, name));
    assert_eq!(page.go("eleven-paths").says("seven of the 11").meter("Paths"), (7, 11));

    page.go("plain")
        .shows("It agrees with the reference inside the valid ranges")
        .shows("a = 0")
        .go("plain-measures");
    let plain = ["Volume", "Difficulty", "Effort"].map(|name| measure(&page, name));
    assert!(
        traditional[0] > plain[0] && traditional[1] > plain[1] && traditional[2] > 2.0 * plain[2]
    );
    let counts = |page: &Page| (measure(page, "V(G) ="), measure(page, "V(G), counting"));
    assert_eq!(counts(page.says("from 14 to 4")), (4.0, 9.0));
    let split = "a >= b + c) return NOT_A_TRIANGLE;\nif (b >= a + c) return NOT_A_TRIANGLE;\nif (";
    page.go("plain").edit("a >= b + c || b >= a + c || ", split).shows("It agrees");
    assert_eq!(counts(page.go("plain-measures").says("rises to 6")), (6.0, 9.0));

    let words: Vec<&str> = "y = a * x * x + b * x + c".split(' ').collect();
    let kinds = std::collections::BTreeSet::from_iter(&words).len();
    assert_eq!(
        page.says(&words.join(" ")).answer("volume"),
        (words.len() as u32 * kinds.ilog2()) as f64
    );
    assert!(kinds.is_power_of_two());
}

#[test]
fn path_expressions() {
    let mut page = Page::lesson("path-expressions", "power");
    for (cell, question) in [("power", "count-power"), ("gcd", "count-gcd")] {
        page.go(cell).set("_turns", "3 turns");
        while page.press("Remove node") {}
        page.shows("Every path through");
        assert_eq!(page.number("The links", "Start", 3), page.answer(question));
    }
    let mut power = |power: usize| {
        page.view("Graph matrix").set("_power", power.to_string()).table("A to the power")
    };
    let has_loop =
        |rows: Vec<Vec<String>>| rows.iter().enumerate().any(|(at, row)| row[at + 1] != "·");
    let lowest = (1..).find(|&exponent| has_loop(power(exponent))).unwrap();
    let through: f64 = power(9)[0].last().unwrap().parse().unwrap();
    assert_eq!((lowest as f64, through), (page.answer("loop-length"), page.answer("nine-edges")));
}

#[test]
fn data_flow() {
    let mut page = Page::lesson("data-flow", "anomalies");
    let lines =
        |page: &Page| page.table("Data-flow").iter().map(|row| row[0].clone()).collect::<Vec<_>>();
    assert_eq!(lines(&page), ["3", "5", "7"]);
    page.go("mend").edit("int total;", "int total = 0;").edit("+ fee;", "+ fee - discount;");
    assert_eq!(page.says("one is only clutter").share(), 1.0);
    assert_eq!(lines(page.go("anomalies")), ["3"]);

    let state = |page: &mut Page, pair: &str| {
        let rows = page.view("Checklist").table("All uses");
        rows.into_iter().find(|row| row[0].starts_with(pair)).expect(pair).remove(1)
    };
    assert_eq!(page.go("all-uses").says("every branch but one").meter("Branches"), (7, 8));
    assert_eq!(state(&mut page, "sales from line 14 to line 14"), "missing");
    assert_eq!(
        state(&mut page, "sales from line 7 to line 18, where sales > 1000 is true"),
        "infeasible"
    );
    assert_eq!(state(&mut page, "sales from line 7 to line 17"), "missing");
    assert_eq!(state(page.add("0 1 1 -1 1 1 0"), "sales from line 7 to line 17"), "met by test 3");
    assert!(page.missed_faults().contains(&"Only the last line counts".to_owned()));
    assert!(page.solve().is_full("Seeded faults"));
}

#[test]
fn your_own_program() {
    let mut page = Page::lesson("your-own-program", "mine");
    let is_flat = |a, b, c| a == b + c || b == a + c || c == a + b;
    let sides = || 1..=200;
    let flat =
        sides().flat_map(|a| sides().map(move |b| sides().filter(|&c| is_flat(a, b, c)).count()));
    assert_eq!(flat.sum::<usize>() as f64, page.answer("how-wrong"));
    page.go("tests").command("generate mcdc").command("fill");
    assert!(page.is_full("MC/DC (unique cause)") && page.fact("Failing") == "0");
    page.go("mine").set("problem", "triangle").shows("on 59,700 of");
}
