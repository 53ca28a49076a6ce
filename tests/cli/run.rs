//! `edgebook run`: any cell, on the command line.

use crate::Folder;

#[test]
fn a_learners_classes_are_scored_and_their_gaps_shown() {
    let folder = Folder::default();
    let notebook = "# Mine\n\n```classes\nid = \"c\"\nproblem = \"triangle\"\n```\n";
    folder.write("mine.md", notebook).write("gap.csv", "small,a < 100\nlarge,a > 100\n");
    let text = folder.output("run mine.md c --rows classes=gap.csv");
    assert!(text.contains("a > 100") && text.contains("a = 100"), "{text}");
    let share = |flags: &str| {
        let report = folder.json(&format!("run defining-classes triangle {flags}"));
        report["cells"][0]["score"]["share"].as_f64().unwrap()
    };
    assert!(share("--rows classes=gap.csv") < 1.0);
    assert_eq!(share("--solved"), 1.0);
}

#[test]
fn a_header_is_dropped_and_figures_are_saved() {
    let folder = Folder::default();
    folder.write("suite.csv", "a,b,c,expected\n100,100,1,Isosceles\n");
    let text = folder.output(
        "run boundary-values triangle --rows tests=suite.csv --set _view=Scores --figures out",
    );
    assert!(
        text.contains("Tests: 1\n") && text.contains("1 of 13") && text.contains("[_view]: Scores"),
        "{text}"
    );
    let saved = std::fs::read_dir(folder.path().join("out")).unwrap().next().unwrap().unwrap();
    assert!(std::fs::read_to_string(saved.path()).unwrap().starts_with("<svg"));
}

#[test]
fn mistakes_name_their_place() {
    let folder = Folder::default();
    folder.write("bad.md", "# Bad\n\n```suite\nid = \"s\"\nproblem = \"triangel\"\n```\n");
    folder.refuses("run bad.md", &["bad.md:5", "triangle"]);
    folder.refuses("run nowhere", &["no lesson `nowhere`"]);
    folder.refuses("run boundary-values triangel", &["triangle"]);
    folder.refuses("run boundary-values triangle --rows rows=bad.md", &["tests"]);
}
