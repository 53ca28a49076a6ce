//! Text with commas, semicolons, tabs, bars or spaces between its cells.

use super::{Sheets, check_size};
use crate::write::without_formula_guard;
use crate::{MOST_COLUMNS, TableError};

const DELIMITERS: [u8; 4] = *b"|;,\t";
const SAMPLE_ROWS: usize = 200;

pub fn read(text: &str, sheets: &mut Sheets) -> Result<(), TableError> {
    // Excel's own hint: a first line such as `sep=;`.
    let (text, skipped, delimiter) = match text.as_bytes() {
        [b's', b'e', b'p', b'=', delimiter, b'\n', ..] => (&text[6..], 1, Some(*delimiter)),
        _ => (text, 0, likeliest_delimiter(text)),
    };
    let delimiter = match delimiter {
        Some(delimiter) => delimiter,
        None if text.contains('，') => return read(&text.replace('，', ","), sheets),
        None if text.lines().take(SAMPLE_ROWS).any(has_several_numbers) => {
            return read_spaced(text, sheets);
        }
        None => b',',
    };
    sheets.start("", delimiter == b',')?;
    let mut reader = reader(text, delimiter);
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record).map_err(|error| TableError(error.to_string()))? {
        let (start, line) = record.position().map_or((0, 1), |at| (at.byte(), at.line()));
        let written = &text[start as usize..reader.position().byte() as usize];
        let line = skipped + line as usize + written.bytes().take_while(|&b| b == b'\n').count();
        let swallowed = record.iter().next_back().is_some_and(|cell| cell.trim().contains('\n'));
        if swallowed && written.matches('"').count() % 2 == 1 {
            return Err(TableError(format!("line {line}: a quotation mark is never closed")));
        }
        // A Markdown fence, around a table that was copied from a document.
        if record.len() == 1 && record[0].trim_start().starts_with("```") {
            continue;
        }
        let used = record.iter().rev().skip_while(|cell| cell.is_empty()).count();
        check_size(0, used, 0)?;
        let cells = record.iter().take(used).map(|cell| without_formula_guard(cell).to_owned());
        sheets.push(line, cells.collect())?;
    }
    Ok(())
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes())
}

/// Of the delimiters that split about the most rows: a tab, or else the one that makes most cells.
fn likeliest_delimiter(text: &str) -> Option<u8> {
    let tried = DELIMITERS.map(|delimiter| {
        if !text.contains(char::from(delimiter)) {
            return (delimiter, 0, 0);
        }
        let records = reader(text, delimiter).into_byte_records().take(SAMPLE_ROWS).flatten();
        let widths = records.map(|record| {
            // Half of a quoted cell shows that the delimiter is the wrong one.
            let halves =
                record.iter().filter(|cell| cell.iter().filter(|&&b| b == b'"').count() == 1);
            record.len().saturating_sub(halves.count())
        });
        let split: Vec<usize> = widths.filter(|&width| width > 1).collect();
        (delimiter, split.len(), split.iter().sum::<usize>())
    });
    let most = tried.iter().map(|&(_, rows, _)| rows).max().filter(|&most| most > 0)?;
    let spaced = text.lines().take(SAMPLE_ROWS).filter(|line| has_several_numbers(line)).count();
    let likely =
        tried.into_iter().filter(|&(_, rows, _)| rows * 5 >= most * 4 && rows * 2 > spaced);
    let best = likely.max_by_key(|&(delimiter, _, cells)| (delimiter == b'\t', cells));
    best.map(|(delimiter, ..)| delimiter)
}

fn is_number(word: &str) -> bool {
    word.parse::<f64>().is_ok_and(f64::is_finite)
}

fn has_several_numbers(line: &str) -> bool {
    line.split_whitespace().filter(|word| is_number(word)).nth(1).is_some()
}

/// Columns lined up with spaces, as a program prints them. Words after a number stay together
/// unless two spaces part them.
fn read_spaced(text: &str, sheets: &mut Sheets) -> Result<(), TableError> {
    sheets.start("", false)?;
    for (index, line) in text.lines().enumerate() {
        let mut cells: Vec<String> = Vec::new();
        let (mut in_phrase, mut joining) =
            (false, !has_several_numbers(line) && line.contains("  "));
        for word in line.split(char::is_whitespace) {
            match cells.last_mut() {
                _ if word.is_empty() => {}
                Some(phrase) if in_phrase => phrase.extend([" ", word]),
                _ => cells.push(word.to_owned()),
            }
            joining |= is_number(word);
            in_phrase = !word.is_empty() && joining && (in_phrase || !is_number(word));
            if cells.len() > MOST_COLUMNS {
                break;
            }
        }
        sheets.push(index + 1, cells)?;
    }
    Ok(())
}
