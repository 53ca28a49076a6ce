//! Generate, score, mutants and analyze on state machines.

use crate::Folder;
use serde_json::json;

const GATE: &str = r#"digraph gate {
  __start0 -> Shut;
  Shut -> Up [label="PAY(card,cash)/raise"]; Shut -> Shut [label="car/-"];
  Up -> Up [label="PAY(card,cash)/-"]; Up -> Shut [label="car/lower bar"];
}"#;

fn folder() -> Folder {
    let folder = Folder::default();
    folder.write("mathur.machine", include_str!("../../exercises/machines/mathur.machine"));
    folder.write("tape.machine", include_str!("../../exercises/machines/tape.machine"));
    folder.write("gate.dot", GATE);
    folder
}

#[test]
fn analyze_finds_beizers_defects() {
    let report = folder().json("analyze tape.machine");
    let expected = json!({"states": 7, "equivalent": [["1", "3"]], "unreachable": [], "dead": ["7"],
        "complete": false, "deterministic": true, "strongly_connected": false});
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(&report[name], value, "{name}");
    }
}

#[test]
fn a_generated_suite_scores_in_full_as_csv_and_as_json() {
    let folder = folder();
    for (subject, format) in [("gate.dot", ""), ("gate.dot", "--json"), ("mathur.machine", "")] {
        folder.write(
            "suite",
            folder.output(&format!("generate {subject} complete --extra-states 1 {format}")),
        );
        let report = folder.json(&format!("score {subject} suite"));
        assert_eq!(report["wrong"], json!([]));
        for name in ["transitions", "output-faults", "transfer-faults", "extra-state-faults"] {
            assert_eq!(
                report["criteria"][name]["covered"], report["criteria"][name]["total"],
                "{name}"
            );
        }
    }
    let tour = folder.json("generate mathur.machine tour");
    assert_eq!(tour["tests"][0]["expected"].as_array().unwrap().len(), 13);
}

#[test]
fn score_reads_a_students_table() {
    let folder = folder();
    let table = "Lab 6;;;\r\nNo.;Input sequence;Actual output;Expected outputs\r\n1;baaa;x;1101\r\n2;a b;x;0 0\r\n";
    folder
        .write("lab.csv", format!("\u{feff}{table}"))
        .write("bare.csv", "T1,baaa,1101\nT2,a b,0 0\n");
    for file in ["lab.csv", "bare.csv"] {
        let report = folder.json(&format!("score mathur.machine {file}"));
        assert_eq!((&report["tests"], &report["wrong"]), (&json!(2), &json!([2])));
        assert_eq!(report["criteria"]["transitions"]["covered"], 4);
    }
}

#[test]
fn mutants_fail_the_suite_for_their_kind() {
    let folder = folder();
    let report = folder.json("mutants gate.dot");
    let mutants = report["mutants"].as_array().unwrap();
    assert_eq!(mutants.len(), 8 + 4 + 1 + 24);
    for mutant in mutants.iter().step_by(6) {
        let suite = folder
            .json(&format!("generate gate.dot {}-faults", mutant["operator"].as_str().unwrap()));
        folder
            .write("suite.json", suite.to_string())
            .write("mutant.dot", mutant["source"].as_str().unwrap());
        assert_ne!(folder.json("score mutant.dot suite.json")["wrong"], json!([]), "{mutant}");
    }
}

#[test]
fn a_method_says_what_it_needs() {
    let folder = folder();
    folder.refuses(
        "generate tape.machine wp",
        &["completely specified", "`7`", "--ignore-unspecified"],
    );
    assert!(folder.output("generate tape.machine wp --ignore-unspecified").contains("refused"));
    folder.write("two.dot", "digraph { a -> b [label=\"x/0\"]; a -> a [label=\"x/1\"] }");
    folder.refuses("generate two.dot tour", &["deterministic", "`a`", "`x`"]);
    assert_eq!(folder.json("analyze two.dot")["deterministic"], false);
    folder.write("bad.dot", "digraph {\n a -> b [label=x/0]\n}");
    folder.refuses("analyze bad.dot", &["bad.dot:2", "quotes"]);
    folder.refuses("generate mathur.machine w --extra-states 30", &["too large"]);
}

#[test]
fn a_machine_is_compared_with_another_and_with_a_program() {
    let folder = folder();
    let report = folder.json("analyze tape.machine");
    folder.write("minimal.dot", report["minimal_dot"].as_str().unwrap());
    let same = folder.json("analyze minimal.dot --against tape.machine");
    assert_eq!((&same["states"], same.get("difference")), (&json!(6), Some(&json!(null))));
    folder.write("control.machine", include_str!("../../exercises/machines/tape-control.machine"));
    let other = folder.json("analyze tape.machine --against control.machine");
    assert_eq!(other["difference"]["inputs"].as_array().unwrap().len(), 6);

    folder.write("tape.c", include_str!("../../exercises/machines/tape-flags.c"));
    let text = folder.output("analyze tape.c --against control.machine");
    assert!(text.contains("the program gives ERASE, not REWRITE"), "{text}");
    let inputs = "ERROR ERROR ERROR ERROR ERROR OKAY ERROR";
    let outputs = "REWRITE REWRITE ERASE ERASE OUT RESUME REWRITE";
    folder.write("suite.csv", format!("inputs,expected\nOKAY,NONE\n{inputs},{outputs}\n"));
    assert_eq!(
        folder.json("score tape.c suite.csv --against control.machine")["failing"],
        json!([2])
    );
}
