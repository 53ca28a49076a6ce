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

#[test]
fn a_program_is_compared_with_a_problem_on_every_input() {
    // It accepts flat triangles, and has codes of its own.
    let source = "int kind(int a, int b, int c) {
        if (a < 1 || a > 200 || b < 1 || b > 200 || c < 1 || c > 200) return -1;
        if (a > b + c || b > a + c || c > a + b) return 10;
        return a == b && b == c ? 13 : a == b || a == c || b == c ? 12 : 11;\n}\n";
    let folder = Folder::default();
    folder
        .write("mine.c", source)
        .write("suite.csv", "a,b,c,expected\n3,4,5,Scalene\n1,2,3,NotATriangle\n");
    let bound = "--against triangle --means -1=OutOfRange --means 10=NotATriangle --means 11=Scalene \
        --means 12=Isosceles --means 13=Equilateral";
    let comparison = &folder.json(&format!("analyze mine.c {bound}"))["comparison"];
    // Each side can be the sum of the others in 1 + 2 + … + 199 ways.
    assert_eq!(
        [&comparison["verdict"], &comparison["size"]],
        [&json!("differs"), &json!(3 * 19_900)]
    );
    let report = folder.json(&format!("score mine.c suite.csv --criteria branch {bound}"));
    assert_eq!([&report["wrong"], &report["failing"]], [&json!([]), &json!([2])]);
    let code = folder.output(&format!("export mine.c suite.csv --format pytest {bound}"));
    assert!(code.contains("assert kind(1, 2, 3) == 10\n"), "{code}");
}

#[test]
fn flags_choose_among_the_mutants() {
    let folder = Folder::default();
    folder.write("larger.c", LARGER);
    let mutants = |flags| {
        folder.json(&format!("mutants larger.c {RANGES} {flags}"))["mutants"]
            .as_array()
            .unwrap()
            .clone()
    };
    let relational = mutants("--operators relational");
    assert!(relational.len() == 5 && relational.iter().all(|one| one["operator"] == "relational"));
    assert_eq!(mutants("--sample 50").len(), mutants("").len().div_ceil(2));
    // `a >= b` takes the other branch for equal numbers, though the answer is the same.
    assert!(
        mutants("--operators relational --weak").iter().all(|one| one["verdict"] == "killable")
    );
}
