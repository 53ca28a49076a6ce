//! Generating, scoring, mutating and analysing problems.

use crate::Folder;
use serde_json::json;

#[test]
fn generated_suites_have_the_textbook_sizes_and_earn_full_marks() {
    let suites = [
        ("triangle", "bva", 13),
        ("triangle", "robust-worst-case", 343),
        ("triangle", "decision-table", 8),
        ("nextdate", "weak-normal", 4),
        ("nextdate", "strong-normal", 36),
        ("nextdate", "decision-table", 13),
        ("commission", "robust", 19),
        ("commission", "weak-robust", 8),
    ];
    let folder = Folder::default();
    for (index, (problem, technique, size)) in suites.into_iter().enumerate() {
        let file = ["suite.csv", "suite.xlsx", "suite.md"][index % 3];
        folder.output(&format!("generate {problem} {technique} --out {file}"));
        let report = folder.json(&format!("score {problem} {file} --criterion {technique}"));
        assert_eq!([&report["tests"], &report["wrong"]], [&json!(size), &json!([])], "{technique}");
        let criterion = &report["criteria"][technique];
        assert!(criterion["covered"].as_u64() > Some(0), "{problem} {technique}");
        assert_eq!(criterion["covered"], criterion["feasible"], "{problem} {technique}");
    }
}

#[test]
fn json_and_csv_hold_the_same_tests() {
    let folder = Folder::default();
    let csv = folder.output("generate triangle bva");
    assert!(
        csv.starts_with("a,b,c,expected\n") && csv.contains("\n100,100,1,Isosceles\n"),
        "{csv}"
    );
    let suite = folder.json("generate triangle bva");
    let test = json!({"inputs": [100, 100, 1], "expected": "Isosceles"});
    assert!(suite["tests"].as_array().unwrap().contains(&test));
    folder.write("suite.csv", csv).write("suite.json", suite.to_string());
    let scored = |file| folder.json(&format!("score triangle {file} --criterion robust"));
    assert_eq!(scored("suite.csv"), scored("suite.json"));
}

#[test]
fn a_seed_decides_a_random_suite() {
    let folder = Folder::default();
    let random = |seed| folder.output(&format!("generate nextdate random --count 7 --seed {seed}"));
    assert_eq!(random(1).lines().count(), 8);
    assert_eq!(random(1), random(1));
    assert_ne!(random(1), random(2));
}

#[test]
fn a_wrong_test_earns_nothing_and_is_no_failure_of_the_command() {
    let folder = Folder::default();
    folder.write("suite.csv", "a,b,c,expected\n100,100,1,Isosceles\n100,100,200,Isosceles\n");
    let report = folder.json("score triangle suite.csv --criterion bva");
    assert_eq!(report["wrong"], json!([2]));
    assert_eq!(report["criteria"]["bva"]["covered"], 1);
    assert!(folder.output("score triangle suite.csv --criterion bva").contains("test 2: "));
}

#[test]
fn a_problem_folder_saved_on_windows_is_the_same_problem() {
    let folder = Folder::default();
    let original =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../exercises/problems/nextdate");
    for file in ["problem.toml", "reference.c", "statement.md"] {
        let text = std::fs::read_to_string(original.join(file)).unwrap();
        folder
            .write(&format!("my.dates/{file}"), format!("\u{feff}{}", text.replace('\n', "\r\n")));
    }
    assert_eq!(folder.output("generate my.dates bva"), folder.output("generate nextdate bva"));
    folder.write("my.dates/reference.c", "int nextdate(int m, int d, int y) {\n  return x;\n}\n");
    folder.refuses("analyze my.dates", &["my.dates/reference.c:2", "return x;"]);
}

#[test]
fn unknown_names_get_a_suggestion() {
    let folder = Folder::default();
    folder.write("suite.csv", "a,b,c,expected\n");
    folder.refuses("generate triangel bva", &["did you mean `triangle`"]);
    folder.refuses("generate triangle robsut", &["did you mean `robust`"]);
    folder.refuses("score triangle suite.csv --criterion mcd", &["did you mean `mcdc`"]);
    folder.refuses("generate triangle random --count 99999999", &["at most"]);
}

#[test]
fn a_minimised_suite_loses_nothing() {
    let folder = Folder::default();
    folder.output("generate nextdate worst-case --out all.csv");
    folder.output("minimise nextdate all.csv --criteria branch,mutation --out few.csv");
    let [all, few] = ["all", "few"]
        .map(|name| folder.json(&format!("score nextdate {name}.csv --criteria branch,mutation")));
    assert_eq!(all["criteria"], few["criteria"]);
    assert!(few["tests"].as_u64() < Some(30), "{few}");
}

#[test]
fn a_partition_is_chosen_by_name() {
    let suite = Folder::default().output("generate triangle weak-normal --partition sides");
    assert_eq!(suite.lines().count(), 1 + 11);
}

#[test]
fn each_problem_passes_its_own_exported_tests() {
    let problems =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../exercises/problems");
    for name in ["triangle", "nextdate", "commission"] {
        let folder = Folder::default();
        folder.write(
            &format!("{name}.c"),
            std::fs::read(problems.join(name).join("reference.c")).unwrap(),
        );
        folder.output(&format!("generate {name} robust-worst-case --out suite.csv"));
        folder.output(&format!("export {name} suite.csv --format c --out ."));
        let script = format!("cc test_{name}.c -lm -o tests && ./tests");
        let run = std::process::Command::new("sh")
            .args(["-c", &script])
            .current_dir(folder.path())
            .output();
        assert_eq!(String::from_utf8(run.unwrap().stdout).unwrap(), "0 of 343 tests failed\n");
        folder.refuses(&format!("export {name} suite.csv --format c --out ."), &["already there"]);
    }
}
