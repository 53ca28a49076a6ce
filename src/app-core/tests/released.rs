//! What version 0.1 stored in the browser, and its backups, still open.

use edgebook_app_core::notebook::Notebook;
use edgebook_app_core::record::{Backup, read_record};
use edgebook_panel::Work;

fn backup() -> Backup {
    Backup::read(include_str!("../../../tests/released/0.1/backup.json"), "edgebook").unwrap()
}

#[test]
fn records_hold_the_work_that_the_backup_does() {
    let backup = backup();
    let records = include_str!("../../../tests/released/0.1/records.jsonl").lines();
    let works: Vec<Work> = records.map(|record| read_record(record).unwrap()).collect();
    assert!(works.iter().all(|work| backup.cells.values().any(|other| other == work)));
    assert_eq!(works[0].text("notes"), Some("Try a flat triangle."));
    assert_eq!(works[2].rows("tests").unwrap(), &[["100", "100", "1", "Isosceles"]]);
}

#[test]
fn a_learners_notebook_opens() {
    let notebook = backup().cells.values().find_map(Notebook::read).unwrap();
    assert!(notebook.to_markdown().starts_with("# Mine\n\n```suite\nid = \"tests\"\n"));
}
