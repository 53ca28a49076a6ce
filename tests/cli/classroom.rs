//! `new`, `check`, `build` and `grade`, and the files that they must leave alone.

use crate::Folder;
use serde_json::json;

fn submission(id: &str) -> String {
    let answer = |cell: &str, work| json!({"lesson": "assignment", "cell": cell, "version": "", "work": work});
    let answers = [
        answer(
            "boundaries",
            json!({"tests": [["1", "3", "0"], ["2", "3", "0"], ["600", "3", "12"]]}),
        ),
        answer("why", json!({"answer": "Because."})),
    ];
    json!({
        "format": "edgebook-submission", "version": 1, "course": "week-1",
        "student": {"name": "Ada", "id": id}, "saved": "2027-01-31T09:00:00.000Z", "answers": answers,
    })
    .to_string()
}

fn started() -> Folder {
    let folder = Folder::default();
    folder.output("new week-1");
    folder
}

fn read(folder: &Folder, name: &str) -> String {
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_new_course_passes_its_check_until_it_is_broken() {
    let folder = started();
    assert!(folder.output("check week-1").contains("No faults in 4 cells"));
    assert_eq!(folder.json("check week-1")["exercises"][0]["solution"], 1.0);
    let lesson = read(&folder, "week-1/lessons/assignment.md").replace("max-tests", "max-test");
    folder.write("week-1/lessons/assignment.md", &lesson);
    let outcome = folder.run("check week-1");
    let line = 1 + lesson.lines().position(|line| line.starts_with("max-test")).unwrap();
    assert_eq!(outcome.status, 1);
    assert!(
        outcome.stderr.contains(&format!("week-1/lessons/assignment.md:{line}")),
        "{}",
        outcome.stderr
    );
    assert!(outcome.stderr.contains("did you mean `max-tests`"));
    folder.refuses("new week-1", &["already there"]);
    assert_eq!(read(&folder, "week-1/lessons/assignment.md"), lesson);
}

#[test]
fn build_replaces_only_what_it_made() {
    let folder = started();
    folder.write("site/CNAME", "mine").write("taken/index.html", "mine").write("mine.zip", "mine");
    folder.refuses("build week-1 --out taken", &["index.html is in the way"]);
    folder.refuses("build week-1 --scorm --out mine.zip", &["mine.zip is in the way"]);
    folder.refuses("build week-1 --single-file --out week-1/course.toml", &["in the way"]);
    for title in ["First", "Second"] {
        folder.write("week-1/problems/parking/statement.md", title);
        for form in ["site", "one.html --single-file", "scorm.zip --scorm"] {
            folder.output(&format!("build week-1 --out {form}"));
        }
    }
    let assets = std::fs::read_dir(folder.path().join("site/assets")).unwrap();
    assert_eq!(
        assets
            .filter(|entry| entry
                .as_ref()
                .unwrap()
                .file_name()
                .to_string_lossy()
                .starts_with("book"))
            .count(),
        1
    );
    assert_eq!(
        ["site/CNAME", "taken/index.html", "mine.zip"].map(|name| read(&folder, name)),
        ["mine"; 3]
    );
    folder.write("site/index.html", "edited");
    folder.refuses("build week-1 --out site", &["changed since"]);
}

#[test]
fn a_folder_that_version_0_1_built_is_built_again() {
    let folder = started();
    let list = include_str!("../released/0.1/site/.edgebook-output.json");
    let page = include_str!("../released/0.1/site/index.html");
    folder.write("site/.edgebook-output.json", list).write("site/index.html", page);
    folder.output("build week-1 --out site");
    assert_ne!(read(&folder, "site/index.html"), page);
}

#[test]
fn grade_lists_damaged_files_and_keeps_the_instructors_marks() {
    let folder = started();
    folder.write("in/a.json", submission("1")).write("in/deeper/b.json", &submission("2")[..90]);
    folder.write("roster.csv", "Name,ID\nAda,1\nBo,2\n");
    let command = "grade week-1 in --roster roster.csv --out in/grades";
    let first = folder.json(command);
    assert_eq!(
        (&first["students"][0]["total"], &first["missing"][0]["name"]),
        (&json!(1.33), &json!("Bo"))
    );
    assert!(folder.run(command).stderr.contains("b.json was not graded: the file is cut short"));

    let marks = read(&folder, "in/grades/marks.csv").replace(",,,Because.", ",2,Good,Because.");
    folder.write("in/grades/marks.csv", marks);
    for _ in 0..2 {
        let again = folder.json(command);
        assert_eq!(
            (&again["students"][0]["total"], &again["rejected"]),
            (&json!(3.33), &first["rejected"])
        );
    }
    assert!(read(&folder, "in/grades/feedback/1.html").contains("Comment: Good"));
    folder.refuses("grade week-1 nowhere --out grades", &["nowhere"]);
    folder.write("in/grades/marks.csv", "my own notes");
    folder.refuses(command, &["marks.csv", "headings"]);
}
