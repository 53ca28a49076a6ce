//! Parameter models, grammars, cause-effect graphs and regions.

use crate::Folder;
use serde_json::{Value, json};

const TELEPHONE: &str = "Call: Local, Long distance, International\nBilling: Caller, Collect, 800\n\
                         Access: Loop, ISDN, PBX\nStatus: Available, Busy, Blocked\n";

/// Generates a suite, and scores it as a file.
fn round_trip(folder: &Folder, subject: &str, technique: &str, options: &str) -> Value {
    folder.write("suite.csv", folder.output(&format!("generate {subject} {technique} {options}")));
    folder.json(&format!("score {subject} suite.csv {options}"))
}

fn counts(score: &Value, criterion: &str) -> Value {
    let own = &score["criteria"][criterion];
    json!([score["tests"], score["wrong"], own["covered"], own["feasible"]])
}

#[test]
fn the_telephone_switch_shows_30_and_54_of_54_pairs() {
    let folder = Folder::default();
    folder.write("switch.pict", TELEPHONE);
    let defaults = round_trip(&folder, "switch.pict", "default-value", "");
    assert_eq!(counts(&defaults, "pairwise"), json!([9, [], 30, 54]));
    assert_eq!(counts(&defaults, "default-value"), json!([9, [], 12, 12]));
    assert_eq!(
        counts(&round_trip(&folder, "switch.pict", "pairwise", ""), "pairwise"),
        json!([9, [], 54, 54])
    );
    assert_eq!(
        counts(&round_trip(&folder, "switch.pict", "pairwise", "--strength 3"), "pairwise"),
        json!([27, [], 108, 108])
    );
    assert_eq!(
        folder.json("generate switch.pict default-value")["tests"][0]["inputs"],
        json!(["Local", "Caller", "Loop", "Available"])
    );
}

#[test]
fn awkward_values_survive_a_file_and_forbidden_rows_are_listed() {
    let folder = Folder::default();
    folder
        .write("m.txt", "Size,-1,4.0,~-2\nNotes,C#,=x | +y,None\n[Size] = 4 OR [Notes] <> \"C#\";");
    assert_eq!(
        counts(&round_trip(&folder, "m.txt", "pairwise", ""), "pairwise"),
        json!([7, [], 7, 7])
    );
    folder.write("own.tsv", "notes\tsize\nc#\t4\nC#\t-1\nNone\t9\n");
    assert_eq!(counts(&folder.json("score m.txt own.tsv"), "pairwise"), json!([3, [2, 3], 1, 7]));
}

#[test]
fn unusable_models_are_refused_with_the_cause() {
    let folder = Folder::default();
    folder.write("m.pict", "A: 1, 2\n[A] = 1;\n[A] = 2;\n").write("switch.pict", TELEPHONE);
    folder.refuses("generate m.pict pairwise", &["lines 2, 3 conflict"]);
    folder.refuses("generate switch.pict pairwise --strength 7", &["6"]);
    folder.write("g.bnf", "<s> ::= 'a' <s>");
    folder.refuses("generate g.bnf productions", &["<s> is unproductive"]);
}

#[test]
fn a_grammars_suites_earn_full_marks() {
    let folder = Folder::default();
    folder.write("sum.bnf", "<sum> ::= <sum> '+' <term> | <term> | ''\n<term> ::= '0'..'9' | '(' <sum> ')' | ' ,' | '\"'");
    for criterion in ["productions", "broken-rules"] {
        let score = round_trip(&folder, "sum.bnf", criterion, "");
        assert_eq!(
            (&score["wrong"], &score["criteria"][criterion]["missed"]),
            (&json!([]), &json!([])),
            "{score}"
        );
    }
    assert_eq!(folder.json("analyze sum.bnf")["left_recursive"], json!(["<sum>"]));
}

#[test]
fn a_graph_gives_a_table_tests_and_minimal_expressions() {
    let folder = Folder::default();
    folder.write("g.ceg", "cause pin\ncause third\neffect warn = not pin\neffect keep = not pin and third\nkeep masks warn");
    assert_eq!(
        counts(&round_trip(&folder, "g.ceg", "decision-table", ""), "decision-table"),
        json!([3, [], 3, 3])
    );
    folder.write("own.csv", "pin,third,expected\nF,T,\"warn, keep\"\nno,no,Warn\n");
    assert_eq!(
        counts(&folder.json("score g.ceg own.csv"), "decision-table"),
        json!([2, [1], 1, 3])
    );
    assert_eq!(folder.json("analyze g.ceg")["minimal"]["warn"], "not pin and not third");
}

#[test]
fn a_region_gets_n_on_points_and_one_off_point() {
    let folder = Folder::default();
    folder.write("t.domain", "a = 1..200\nb = 1..200\nc = 1..200\na < b + c\n");
    assert_eq!(
        counts(&round_trip(&folder, "t.domain", "on-off", ""), "on-off"),
        json!([4, [], 14, 14])
    );
    // The flat triangles with a = b + c.
    assert_eq!(folder.json("analyze t.domain")["faults"][0]["size"], 19_900);
    folder
        .write("bad.domain", "x = 0..9\nx * x < 4")
        .refuses("analyze bad.domain", &["bad.domain:2"]);
}

#[test]
fn a_problems_classes_are_combined_too() {
    let folder = Folder::default();
    assert_eq!(
        counts(&round_trip(&folder, "nextdate", "pairwise", ""), "pairwise"),
        json!([12, [], 33, 33])
    );
    assert_eq!(
        counts(&round_trip(&folder, "nextdate", "pairwise", "--strength 3"), "pairwise"),
        json!([36, [], 36, 36])
    );
    assert_eq!(
        counts(&round_trip(&folder, "nextdate", "default-value", ""), "default-value"),
        json!([8, [], 8, 8])
    );
}
