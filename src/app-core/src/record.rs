//! Work as the browser stores it, and the backup file that holds all of it.

use edgebook_panel::{Field, Work, is_view_state};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const RECORD_VERSION: u32 = 1;
const BACKUP_VERSION: u32 = 1;
const BACKUP_FORMAT: &str = "edgebook-backup";

#[derive(Serialize, Deserialize)]
struct Record<W> {
    version: u32,
    work: W,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Header {
    format: String,
    version: u32,
}

/// All of a learner's work in one course.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Backup {
    format: String,
    version: u32,
    pub course: String,
    /// By `PAGE/CELL`.
    pub cells: BTreeMap<String, Work>,
    /// Records that couldn't be read, exactly as they were stored.
    pub unreadable: BTreeMap<String, String>,
}

pub fn saved_fields(work: &Work) -> impl Iterator<Item = (&String, &Field)> {
    work.0.iter().filter(|(name, _)| !is_view_state(name))
}

pub fn without_view_state(work: &Work) -> Work {
    Work(saved_fields(work).map(|(name, field)| (name.clone(), field.clone())).collect())
}

pub fn write_record(work: &Work) -> String {
    let work: BTreeMap<_, _> = saved_fields(work).collect();
    serde_json::to_string(&Record { version: RECORD_VERSION, work }).expect("work is only strings")
}

/// The error completes "This record ...".
pub fn read_record(text: &str) -> Result<Work, &'static str> {
    match serde_json::from_str::<Record<Work>>(text) {
        Ok(Record { version: RECORD_VERSION, work }) => Ok(work),
        _ if header(text).version > RECORD_VERSION => {
            Err("was saved by a newer version of Edgebook")
        }
        _ => Err("is damaged"),
    }
}

fn header(text: &str) -> Header {
    serde_json::from_str(text).unwrap_or_default()
}

impl Backup {
    pub fn new(course: &str) -> Self {
        Self {
            format: BACKUP_FORMAT.to_owned(),
            version: BACKUP_VERSION,
            course: course.to_owned(),
            cells: BTreeMap::new(),
            unreadable: BTreeMap::new(),
        }
    }

    pub fn write(&self) -> String {
        serde_json::to_string(self).expect("a backup is only strings")
    }

    pub fn read(text: &str, course: &str) -> Result<Self, String> {
        let header = header(text);
        if header.format != BACKUP_FORMAT {
            return Err("This file isn't an Edgebook backup, or was cut short.".to_owned());
        }
        if header.version > BACKUP_VERSION {
            return Err("This backup was made by a newer version of Edgebook.".to_owned());
        }
        let backup: Self = serde_json::from_str(text)
            .map_err(|error| format!("This backup is damaged: {error}."))?;
        if backup.course != course {
            return Err(format!("This backup belongs to another course, “{}”.", backup.course));
        }
        Ok(backup)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_keeps_everything_but_view_state() {
        let work = Work::of("tests", vec![vec!["1".to_owned()]]).with("why", "because");
        assert_eq!(read_record(&write_record(&work.clone().with("_tab", "Code"))), Ok(work));
    }

    #[test]
    fn newer_and_damaged_records_are_told_apart() {
        assert!(read_record(r#"{"version":2,"work":{}}"#).unwrap_err().contains("newer"));
        assert!(read_record(r#"{"version":1,"wo"#).unwrap_err().contains("damaged"));
    }

    #[test]
    fn a_backup_is_only_read_by_its_own_course() {
        let text = Backup::new("one").write();
        assert_eq!(Backup::read(&text, "one"), Ok(Backup::new("one")));
        assert!(Backup::read(&text, "two").unwrap_err().contains("another course"));
        assert!(Backup::read("[]", "one").unwrap_err().contains("isn't an Edgebook backup"));
    }
}
