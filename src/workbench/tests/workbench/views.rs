//! Every view on every kind of subject, and what selecting does.

use crate::page::{FILES, Page};
use edgebook_engine::Problem;
use edgebook_panel::*;

const EVERY_VIEW: &str = "views = ['input-space', 'scores', 'progress', 'techniques', 'obligations', 'source', 'steps', 'flow-graph', 'mutants', 'kill-matrix', 'suspects', 'edit', 'measures', 'anomalies', 'reduction', 'matrix']";

/// Opens each view with no tests, with some, and with view state that fits nothing. Returns the
/// views that could only give a warning.
fn tour(subject: &str) -> Vec<String> {
    let settings = format!("{subject}\nalso = ['branch']\noracle = true\n{EVERY_VIEW}");
    let mut page = Page::cell("suite", &settings);
    let labels = page.find(|block| match block {
        Block::Tabs { labels, .. } => Some(labels),
        _ => None,
    });
    let mut refused = Vec::new();
    for round in 0..4 {
        match round {
            0 => &mut page,
            1 => page.command("generate random").command("fill").add("x; ").set("_tests-row", "0"),
            2 => page.set("_pick", "0 mutation").set("_picked-at", "0").set("_region", "open"),
            _ => {
                let fields =
                    ["_tests-row", "_step", "_block", "_power", "_removed", "_function", "_across"];
                fields.into_iter().fold(&mut page, |page, field| page.set(field, "999"))
            }
        };
        for label in &labels {
            let shown = page.view(label).find(|block| match block {
                Block::Tabs { blocks, .. } => Some(blocks),
                _ => None,
            });
            assert!(!shown.is_empty(), "{label} of {subject}");
            refused.extend(
                matches!(shown[..], [Block::Note(Tone::Warning, _)]).then(|| label.clone()),
            );
        }
    }
    refused
}

#[test]
fn every_view_works_on_every_problem() {
    for name in Problem::names(&FILES) {
        assert_eq!(tour(&format!("problem = '{name}'")), [""; 0], "{name}");
    }
}

#[test]
fn no_odd_program_breaks_a_view() {
    let programs = [
        ("'x = 0..0'", "int f(int x) { return 1; }"),
        ("'x = 0..3'", "int f(int x) { return 6 / (x - x); }"),
        ("'x = 0..3'", "int f(int x) { int y; if (x > 9) return x; return y; x++; }"),
        ("'x = 0..5'", "int f(int x) { return x < 1 || x > 5 ? 1 : x * f(x - 1); }"),
        (
            "'x = 0..3'",
            "int f(int x) { switch (x) { case 0: case 1: x++; case 2: break; default: exit(1); } return x; }",
        ),
        (
            "'x = 0..3'",
            "int g(int y) { return y; } /* é <b> */ int f(int x) { top: if (x > 0 && x < 4) { x--; goto top; } return g(x); }",
        ),
        ("'x = -1.0..1.0'", "double f(double x) { return x < 0 ? sqrt(x) : 1 / x; }"),
        ("'s[0..2] = \"a<\"'", "int f(char s[]) { return s[0] == 60; }"),
        ("'v[0..2] = 0..1'", "void f(int v[], int n) { if (n > 1) v[0] = v[1]; }"),
        (
            "'k = red, green', 'n = 1..2'",
            "int main() { int k, n; scanf(\"%d%d\", &k, &n); if (k) printf(\"<i>%d\", n); }",
        ),
    ];
    for (inputs, code) in programs {
        let headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <math.h>\n";
        let refused = tour(&format!("inputs = [{inputs}]\ncode = '''{headers}{code}'''"));
        let may_refuse = ["Input space", "Compare", "Mutants", "Kill matrix"];
        assert!(refused.iter().all(|label| may_refuse.contains(&&**label)), "{code}: {refused:?}");
    }
}

fn underlined(page: &Page) -> Vec<String> {
    let code = page.find(|block| if let Block::Code(code) = block { Some(code) } else { None });
    code.spans.iter().map(|span| code.text[span.start..span.end].to_owned()).collect()
}

#[test]
fn a_line_selects_its_block_until_a_test_is_selected() {
    let mut page = Page::lesson("flow-graphs", "every-edge");
    let Some(Action::Set(click)) = page.find(|block| {
        let Block::Code(code) = block else { return None };
        Some(code.lines.into_iter().find(|mark| mark.line == 10)?.action)
    }) else {
        panic!("line 10 can't be clicked")
    };
    assert_eq!(underlined(page.apply(click)).len(), 2);
    assert!(underlined(&page)[0].starts_with("z = z * x"));
    let path = underlined(page.set("_tests-row", "0")).concat();
    assert!(path.contains("count = y") && !path.contains("z = z * x"));
}

#[test]
fn a_missing_path_stays_lit_without_its_input_until_a_test_takes_it() {
    let mut page = Page::lesson("flow-graphs", "every-path");
    assert!(page.press("Start 1 3 5 7 End"));
    page.set("_tests-row", "1").shows("No test meets it yet").hides("It is met by");
    page.add("20 0 20").hides("No test meets it yet").hides("It is met by");
}

#[test]
fn a_path_gives_an_input_or_is_called_infeasible() {
    let mut page = Page::lesson("flow-graphs", "blocks");
    page.set("_pick", "0 path").shows("y = -1");
    page.set("_pick", "1 path").shows("That is infeasible");
}

#[test]
fn stepping_follows_the_variables_to_the_answer() {
    let mut page = Page::lesson("flow-graphs", "every-edge");
    page.add("3 2 9").set("_tests-row", "1").view("Step through");
    let mut values = Vec::new();
    while !page.text().contains("the run ends") {
        values.extend(
            page.table("Before line")
                .into_iter()
                .find(|row| row[0] == "z")
                .map(|row| row[1].clone()),
        );
        assert!(page.press("Next"));
    }
    values.retain(|value| value.parse::<f64>().is_ok());
    values.dedup();
    assert_eq!(values, ["1.0", "3.0", "9.0"]);
    page.shows("the run ends: 9");
}

#[test]
fn a_checklist_puts_what_is_infeasible_last() {
    let rows = Page::lesson("choosing-techniques", "gaps").table("Paths");
    assert_eq!(rows.iter().position(|row| row[1] == "infeasible"), Some(11));
}

#[test]
fn the_comparison_holds_every_technique_that_applies() {
    let mut page = Page::lesson("capstone", "nextdate");
    let rows = page.view("Compare").table("Your suite beside");
    let is_absent = |title: &&str| rows.iter().all(|row| row[0] != *title);
    let titles = edgebook_engine::techniques::ALL.iter().map(|technique| technique.title);
    let absent: Vec<_> = titles.filter(is_absent).collect();
    // NextDate lists no requirements and has no loop. The seeded faults' suite has another name.
    assert_eq!(absent, ["Test requirements", "Loop boundaries", "Seeded faults"]);
    assert_eq!(page.number("Your suite beside", "With hindsight", 2), 100.0);
    for (faults, column) in [("Seeded faults", 2), ("Mutants", 3)] {
        page.set("_faults", faults);
        let half = |source| page.table(&format!("Effort against faults: from the {source}"));
        let dots = ["statement", "code"].map(half).concat();
        for row in &rows {
            let is_its = |dot: &Vec<String>| {
                dot[0].split(", ").any(|name| name == row[0]) && dot[2] == row[column]
            };
            assert!(dots.iter().any(is_its), "{faults}: {row:?}");
        }
    }
}
