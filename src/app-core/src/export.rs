//! A figure's data as a file for a spreadsheet.

use edgebook_panel::Table;

/// CSV in which no cell can be taken for a formula.
pub fn csv(table: &Table) -> String {
    let line = |cells: &mut dyn Iterator<Item = &String>| {
        cells.map(|text| quoted(text)).collect::<Vec<_>>().join(",") + "\r\n"
    };
    let rows = table.rows.iter().map(|row| line(&mut row.cells.iter().map(|(_, text)| text)));
    format!("\u{feff}{}{}", line(&mut table.header.iter()), rows.collect::<String>())
}

fn quoted(text: &str) -> String {
    if text.parse::<f64>().is_ok() {
        return text.to_owned();
    }
    let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::*;
    use edgebook_panel::TableRow;

    #[test]
    fn numbers_stay_numbers_and_formulas_become_text() {
        let table = Table::new("", ["a", "b \"c\""], [TableRow::plain(["-1", "=1+1"])]);
        assert_eq!(csv(&table), "\u{feff}\"a\",\"b \"\"c\"\"\"\r\n-1,\"'=1+1\"\r\n");
    }
}
