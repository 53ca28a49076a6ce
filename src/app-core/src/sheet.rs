//! What a spreadsheet does with a selection: copying, pasting, filling and completing.

use crate::edit::Edit;
use edgebook_panel::{Column, Rows};
use std::ops::RangeInclusive;

/// The most rows that a paste may bring a grid to.
pub const MAX_ROWS: usize = 100_000;
const MAX_COMPLETIONS: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub row: usize,
    pub column: usize,
}

/// The rectangle between the active cell and the corner that Shift or a drag has moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub active: Position,
    pub corner: Position,
}

/// A grid's content, for working out edits to it.
pub struct Sheet<'a> {
    pub field: &'a str,
    pub rows: &'a [Vec<String>],
    pub columns: &'a [Column],
    /// The number of rows, when none can be added or removed.
    pub fixed_rows: Option<usize>,
}

impl Selection {
    pub fn at(position: Position) -> Self {
        Self { active: position, corner: position }
    }

    pub fn rows(self) -> RangeInclusive<usize> {
        self.active.row.min(self.corner.row)..=self.active.row.max(self.corner.row)
    }

    pub fn columns(self) -> RangeInclusive<usize> {
        self.active.column.min(self.corner.column)..=self.active.column.max(self.corner.column)
    }

    pub fn origin(self) -> Position {
        Position { row: *self.rows().start(), column: *self.columns().start() }
    }

    pub fn is_range(self) -> bool {
        self.active != self.corner
    }
}

impl Sheet<'_> {
    /// How many rows are shown: an open grid ends with a blank one to type into.
    pub fn height(&self) -> usize {
        self.fixed_rows.unwrap_or(self.rows.len() + 1)
    }

    pub fn text(&self, at: Position) -> &str {
        self.rows.get(at.row).and_then(|row| row.get(at.column)).map_or("", String::as_str)
    }

    pub fn copy(&self, selection: Selection) -> String {
        let line = |row| {
            let cells = selection.columns().map(|column| self.text(Position { row, column }));
            cells.collect::<Vec<_>>().join("\t")
        };
        let filled = |row: &usize| *row < self.rows.len();
        selection.rows().filter(filled).map(line).collect::<Vec<_>>().join("\n")
    }

    /// Lays a block over the grid, adding rows as needed. What doesn't fit is left out.
    pub fn write(&self, origin: Position, block: &[Vec<String>]) -> Edit {
        let end = (origin.row + block.len()).min(self.fixed_rows.unwrap_or(usize::MAX));
        let start = origin.row.min(self.rows.len()).min(end);
        let written = |row: usize| {
            let text = |column: usize| {
                let line = row.checked_sub(origin.row).and_then(|row| block.get(row));
                let new =
                    line.zip(column.checked_sub(origin.column)).and_then(|(line, at)| line.get(at));
                new.map_or_else(|| self.text(Position { row, column }).to_owned(), String::clone)
            };
            (0..self.columns.len()).map(text).collect()
        };
        self.splice(start, end.min(self.rows.len()) - start, (start..end).map(written).collect())
    }

    /// Gives each selected cell the text for its column.
    pub fn fill(&self, selection: Selection, text: impl Fn(usize) -> String) -> Edit {
        let line: Vec<_> = selection.columns().map(text).collect();
        let filled =
            selection.rows().filter(|row| *row < self.rows.len() || self.fixed_rows.is_some());
        self.write(selection.origin(), &vec![line; filled.count()])
    }

    /// Empties the selected cells. Rows that are selected from end to end are removed.
    pub fn clear(&self, selection: Selection) -> Edit {
        if self.fixed_rows.is_none() && selection.columns().count() == self.columns.len() {
            return self.remove_rows(selection);
        }
        self.fill(selection, |_| String::new())
    }

    pub fn remove_rows(&self, selection: Selection) -> Edit {
        let start = selection.origin().row.min(self.rows.len());
        self.splice(start, selection.rows().count().min(self.rows.len() - start), Vec::new())
    }

    pub fn insert_row(&self, before: usize) -> Edit {
        self.splice(before, 0, vec![vec![String::new(); self.columns.len()]])
    }

    /// Whether pasted text is a table for the importer to read, and not plain cells: it has a
    /// header, is too wide, or is separated by something other than tabs.
    pub fn needs_import(&self, origin: Position, block: &[Vec<String>]) -> bool {
        let Some(first) = block.first() else { return false };
        let names_a_column = |text: &String| {
            self.columns.iter().any(|column| column.name.eq_ignore_ascii_case(text.trim()))
        };
        let is_number = |text: &String| text.trim().parse::<i64>().is_ok();
        let has_header = block.get(1).is_some_and(|second| {
            first.iter().any(names_a_column)
                || first.len() > 1 && !first.iter().any(is_number) && second.iter().any(is_number)
        });
        let width = block.iter().map(Vec::len).max().unwrap_or(0);
        let separators = |line: &Vec<String>| line[0].matches([',', ';', '|']).count();
        let other_separator = width == 1
            && self.columns.len() > 1
            && block.iter().any(|line| separators(line) + 2 >= self.columns.len().max(3));
        has_header || origin.column == 0 && (width > self.columns.len() || other_separator)
    }

    fn splice(&self, start: usize, remove: usize, insert: Rows) -> Edit {
        Edit::Splice { field: self.field.to_owned(), start, remove, insert }
    }
}

/// The cells of text that a spreadsheet put on the clipboard.
pub fn clipboard_block(text: &str) -> Rows {
    let lines = text.trim_start_matches('\u{feff}').lines();
    lines.map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

/// The suggestions that fit what was typed, those that start with it first.
pub fn completions(suggestions: &[String], typed: &str) -> Vec<String> {
    let typed = typed.trim().to_lowercase();
    let found_at = |suggestion: &String| suggestion.to_lowercase().find(&typed);
    let starting = suggestions.iter().filter(|suggestion| found_at(suggestion) == Some(0));
    let holding = suggestions.iter().filter(|suggestion| found_at(suggestion) > Some(0));
    starting.chain(holding).take(MAX_COMPLETIONS).cloned().collect()
}

/// The completion that Enter takes unasked. A number is never completed, since it is a value in
/// its own right, and neither is a word that could go on in two ways.
pub fn obvious_completion(completions: &[String], typed: &str) -> Option<usize> {
    let typed = typed.trim().to_lowercase();
    let lower: Vec<_> = completions.iter().map(|text| text.to_lowercase()).collect();
    let continuing = lower.iter().filter(|text| text.starts_with(&typed)).count();
    let only_way = typed.starts_with(char::is_alphabetic) && continuing == 1;
    lower.iter().position(|text| *text == typed).or(only_way.then_some(0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edit::History;
    use edgebook_panel::Work;

    fn at(row: usize, column: usize) -> Position {
        Position { row, column }
    }

    fn with_sheet<T>(text: &str, fixed_rows: Option<usize>, act: impl FnOnce(&Sheet) -> T) -> T {
        let columns = ["a", "b", "expected"].map(Column::named);
        act(&Sheet { field: "tests", rows: &clipboard_block(text), columns: &columns, fixed_rows })
    }

    fn edited(text: &str, fixed_rows: Option<usize>, edit: impl FnOnce(&Sheet) -> Edit) -> Rows {
        let mut work = Work::of("tests", clipboard_block(text));
        History::default().apply(&mut work, vec![with_sheet(text, fixed_rows, edit)], None);
        work.rows("tests").unwrap().clone()
    }

    #[test]
    fn a_paste_grows_an_open_grid_and_is_cut_to_a_fixed_one() {
        let paste = |sheet: &Sheet| sheet.write(at(0, 1), &clipboard_block("7\t8\r\n9\t10\r\n"));
        assert_eq!(edited("1\t2\t3", None, paste), clipboard_block("1\t7\t8\n\t9\t10"));
        assert_eq!(edited("1\t2\t3", Some(1), paste), clipboard_block("1\t7\t8"));
    }

    #[test]
    fn typing_low_in_a_fixed_grid_pads_the_rows_above() {
        let rows = edited("", Some(3), |sheet| sheet.write(at(1, 0), &clipboard_block("x")));
        assert_eq!(rows, clipboard_block("\t\t\nx\t\t"));
    }

    #[test]
    fn clearing_removes_whole_rows_and_empties_parts() {
        let clear =
            |corner| move |sheet: &Sheet| sheet.clear(Selection { active: at(1, 0), corner });
        assert_eq!(edited("1\t2\t3\n4\t5\t6", None, clear(at(2, 2))), clipboard_block("1\t2\t3"));
        assert_eq!(
            edited("1\t2\t3\n4\t5\t6", None, clear(at(2, 1))),
            clipboard_block("1\t2\t3\n\t\t6")
        );
    }

    #[test]
    fn only_tables_that_are_not_plain_cells_go_to_the_importer() {
        let imports = |column, text| {
            with_sheet("", None, |sheet| sheet.needs_import(at(0, column), &clipboard_block(text)))
        };
        assert!(imports(0, "A\tB\n1\t2") && imports(0, "Side 1\tSide 2\n1\t2"));
        assert!(imports(0, "1,2,yes\n3,4,no") && imports(0, "1\t2\t3\t4"));
        assert!(!imports(0, "1\t2\tyes\n3\t4\tno") && !imports(2, "$1,000\n$2,000"));
    }

    #[test]
    fn only_an_unambiguous_word_is_completed() {
        let words = ["Invalid", "Isosceles", "Scalene", "100"].map(String::from);
        let taken = |typed| {
            let offered = completions(&words, typed);
            obvious_completion(&offered, typed).map(|index| offered[index].clone())
        };
        assert_eq!(taken("s").as_deref(), Some("Scalene"));
        assert_eq!((taken("i"), taken("1"), taken("ene")), (None, None, None));
    }
}
