//! Bare C files.

use crate::Folder;
use serde_json::json;

const LARGER: &str = "int larger(int a, int b) {\n  if (a > b) return a;\n  return b;\n}\n";
const RANGES: &str = "--input a=1..10 --input b=1..10";

#[test]
fn mutants_have_exact_verdicts_and_sizes() {
    let folder = Folder::default();
    let report = folder.write("larger.c", LARGER).json(&format!("mutants larger.c {RANGES}"));
    let mutant = |condition| {
        let source = LARGER.replace("a > b", condition);
        report["mutants"].as_array().unwrap().iter().find(|one| one["source"] == source).unwrap()
    };
    assert_eq!(mutant("a >= b")["verdict"], "equivalent");
    // Every pair but the ten equal ones gets the smaller number.
    let reversed = mutant("a < b");
    assert_eq!(
        [&reversed["verdict"], &reversed["size"], &reversed["line"]],
        [&json!("killable"), &json!(90), &json!(2)]
    );
    assert_ne!(reversed["witness"][0], reversed["witness"][1]);
}

#[test]
fn analysis_counts_the_feasible_paths() {
    let source = "int helper(int x) { return x; }\n\
        int twice(int x) {\n  int y = 0;\n  if (x < 0) y = 1;\n  if (x < 0) y += 2;\n  return y;\n}\n";
    let report = Folder::default()
        .write("two.c", source)
        .json("analyze two.c --entry twice --input x=-5..5");
    assert_eq!(
        [&report["cyclomatic"], &report["paths"]["total"], &report["paths"]["feasible"]],
        [3, 4, 2]
    );
}

#[test]
fn a_program_is_not_its_own_oracle() {
    let folder = Folder::default();
    folder.write("larger.c", LARGER).write("suite.csv", "b,a,expected\n1,2,2\n5,3,3\n");
    let report = folder.json(&format!("score larger.c suite.csv {RANGES}"));
    assert_eq!([&report["wrong"], &report["failing"]], [&json!([]), &json!([2])]);
    assert_eq!(report["criteria"]["branch"]["covered"], 2);
}

#[test]
fn mistakes_are_shown_in_place() {
    let folder = Folder::default();
    folder.write("larger.c", LARGER).write("broken.c", LARGER.replace("return a;", "return c;"));
    folder.refuses("analyze larger.c", &["--input a=1..100 --input b=1..100"]);
    folder.refuses("analyze larger.c --input a=1..x", &["a=1..x"]);
    folder.refuses(
        &format!("analyze broken.c {RANGES}"),
        &["broken.c:2:21", "if (a > b) return c;", "^"],
    );
}
