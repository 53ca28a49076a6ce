//! Tables out. What is written reads back unchanged, and no cell becomes a formula.

use crate::TableError;

/// What a spreadsheet takes for the start of a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    Xlsx,
    Markdown,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Csv, Self::Xlsx, Self::Markdown];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
            Self::Markdown => "md",
        }
    }

    pub fn from_extension(extension: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.extension().eq_ignore_ascii_case(extension))
    }
}

/// A table as a file. A CSV file that isn't ASCII starts with a byte order mark, for Excel.
pub fn write(
    format: Format,
    header: &[String],
    rows: &[Vec<String>],
) -> Result<Vec<u8>, TableError> {
    match format {
        Format::Csv => {
            let text = write_csv(header, rows);
            Ok(if text.is_ascii() { text } else { format!("\u{feff}{text}") }.into_bytes())
        }
        Format::Markdown => Ok(write_markdown(header, rows).into_bytes()),
        #[cfg(feature = "files")]
        Format::Xlsx => write_xlsx(header, rows)
            .map_err(|error| TableError(format!("the workbook can't be written: {error}"))),
        #[cfg(not(feature = "files"))]
        Format::Xlsx => Err(TableError("this build can't write workbooks: choose CSV".to_owned())),
    }
}

/// A cell that a spreadsheet would run gets an apostrophe in front, which the reader removes.
pub fn write_csv(header: &[String], rows: &[Vec<String>]) -> String {
    let mut text = String::new();
    for row in std::iter::once(header).chain(rows.iter().map(Vec::as_slice)) {
        for (index, cell) in row.iter().enumerate() {
            text.push_str(if index > 0 { "," } else { "" });
            let guard = if needs_formula_guard(cell) { "'" } else { "" };
            // Other delimiters are quoted too, for spreadsheets that would split at them.
            if cell.contains([',', ';', '|', '\t', '"', '\n', '\r']) || cell.starts_with(['[', '{'])
            {
                text.extend(["\"", guard, &cell.replace('"', "\"\""), "\""]);
            } else {
                text.extend([guard, cell]);
            }
        }
        text.push('\n');
    }
    text
}

fn needs_formula_guard(cell: &str) -> bool {
    let bare = cell.trim_start_matches(['\'', ' ']);
    bare.starts_with(FORMULA_STARTS) && !bare.parse::<f64>().is_ok_and(f64::is_finite)
}

pub(crate) fn without_formula_guard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_formula_guard(rest)).unwrap_or(cell)
}

fn write_markdown(header: &[String], rows: &[Vec<String>]) -> String {
    let line = |row: &[String]| {
        let cells: String = row.iter().map(|cell| format!(" {} |", markdown_text(cell))).collect();
        format!("|{cells}\n")
    };
    let body: String = rows.iter().map(|row| line(row)).collect();
    format!("{}|{}\n{body}", line(header), "---|".repeat(header.len()))
}

fn markdown_text(cell: &str) -> String {
    let mut text = String::new();
    for (index, character) in cell.char_indices() {
        let at_an_end = index == 0 || index + character.len_utf8() == cell.len();
        match character {
            '\n' => text.push_str("<br>"),
            '|' | '*' | '_' | '`' | '<' | '[' | '&' | '~' | '$' => text.extend(['\\', character]),
            _ if character == '\\' || character.is_whitespace() && at_an_end => {
                text.push_str(&format!("&#{};", u32::from(character)));
            }
            _ => text.push(character),
        }
    }
    text
}

/// A cell is a number only if it would read back the same: `007` and `97.50` stay text.
#[cfg(feature = "files")]
fn write_xlsx(
    header: &[String],
    rows: &[Vec<String>],
) -> Result<Vec<u8>, rust_xlsxwriter::XlsxError> {
    use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook};
    let mut workbook = Workbook::new();
    // A fixed date makes equal tables equal files.
    let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));
    let sheet = workbook.add_worksheet();
    sheet.write_row_with_format(0, 0, header, &rust_xlsxwriter::Format::new().set_bold())?;
    for (row, cells) in (1..).zip(rows) {
        for (column, cell) in (0..=u16::MAX).zip(cells) {
            let same =
                |number: &f64| number.is_normal() && number.to_string() == *cell || cell == "0";
            match cell.parse::<f64>().ok().filter(same).filter(|_| cell.len() <= 15) {
                Some(number) => sheet.write_number(row, column, number)?,
                None => sheet.write_string(row, column, cell)?,
            };
        }
    }
    sheet.set_freeze_panes(1, 0)?.set_autofit_max_width(400).autofit();
    workbook.save_to_buffer()
}
