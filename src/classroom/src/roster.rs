//! The class list: any table with a column of ids, such as an export from Canvas or Moodle.

use crate::Student;
use edgebook_panel::{Page, Rows};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Headings of columns that may hold what a student types as their id, the likeliest first.
const ID_HEADINGS: &[&str] = &[
    "sisuserid",
    "studentid",
    "studentnumber",
    "studentno",
    "idnumber",
    "sisloginid",
    "username",
    "login",
    "id",
    "email",
    "emailaddress",
];
const NAME_HEADINGS: &[&str] = &["student", "name", "fullname", "studentname"];
const NAME_PART_HEADINGS: &[&str] =
    &["firstname", "givenname", "lastname", "surname", "familyname"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// The table as it was read, from its header down.
    pub rows: Rows,
    pub entries: Vec<RosterEntry>,
    id_column: usize,
    /// The entry for each id.
    by_id: BTreeMap<String, usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RosterEntry {
    pub student: Student,
    /// Its index in [`Roster::rows`].
    pub row: usize,
}

impl Roster {
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let mut rows = crate::sheet::read(bytes)?;
        let header = rows.iter().position(|row| !columns(row, ID_HEADINGS).is_empty());
        rows.drain(..header.ok_or("the roster has no column of ids: head one “ID”, “ID number”, “Username” or “Email”")?);
        let mut id_columns = columns(&rows[0], ID_HEADINGS);
        // A column with gaps can't name everyone.
        id_columns.sort_by_key(|column| {
            rows.iter()
                .filter(|row| !is_made_up(row) && row.get(*column).is_none_or(String::is_empty))
                .count()
        });
        let mut name_columns = columns(&rows[0], NAME_HEADINGS);
        name_columns.truncate(1);
        if name_columns.is_empty() {
            name_columns = columns(&rows[0], NAME_PART_HEADINGS);
        }
        let filled = |row: usize, columns: &[usize]| -> Vec<&str> {
            let cells = columns.iter().filter_map(|column| rows[row].get(*column));
            cells.map(|cell| cell.trim()).filter(|cell| !cell.is_empty()).collect()
        };
        let mut entries = Vec::new();
        for (row, _) in rows.iter().enumerate().skip(1).filter(|(_, cells)| !is_made_up(cells)) {
            let name = filled(row, &name_columns).join(" ");
            if let Some(id) = filled(row, &id_columns).first() {
                entries.push(RosterEntry { student: Student { name, id: (*id).to_owned() }, row });
            }
        }
        if entries.is_empty() {
            return Err("the roster lists no students".to_owned());
        }
        let mut by_id = BTreeMap::new();
        for column in columns(&rows[0], ID_HEADINGS) {
            for (index, entry) in entries.iter().enumerate() {
                for id in filled(entry.row, &[column]) {
                    by_id.entry(Student::normal_id(id)).or_insert(index);
                }
            }
        }
        Ok(Self { id_column: id_columns[0], rows, entries, by_id })
    }

    /// The entry of the student who typed this id.
    pub fn find(&self, id: &str) -> Option<usize> {
        let id = Student::normal_id(id);
        self.by_id.get(&id).or_else(|| self.by_id.get(without_leading_zeros(&id))).copied()
    }

    /// The heading of the column that gives each entry's id.
    pub fn id_heading(&self) -> &str {
        &self.rows[0][self.id_column]
    }

    pub fn is_from_canvas(&self) -> bool {
        self.rows
            .first()
            .is_some_and(|header| columns(header, &["student", "id", "section"]).len() == 3)
    }
}

/// Canvas adds a test student to every course.
fn is_made_up(row: &[String]) -> bool {
    row.first().is_some_and(|name| ["Student, Test", "Test Student"].contains(&name.as_str()))
}

/// An id as it is after a spreadsheet has taken it for a number.
pub(crate) fn without_leading_zeros(id: &str) -> &str {
    if id.bytes().all(|byte| byte.is_ascii_digit()) { id.trim_start_matches('0') } else { id }
}

/// The columns with these headings, in the order of the headings.
pub(crate) fn columns(header: &[String], headings: &[&str]) -> Vec<usize> {
    let header: Vec<_> = header.iter().map(|text| Page::slug(text).replace('-', "")).collect();
    headings.iter().filter_map(|heading| header.iter().position(|text| text == heading)).collect()
}
