//! A decision table, laid out for print.

use crate::{DecisionTable, Rule};
use edgebook_meaning::counted;
use edgebook_panel::{Table, TableRow, Tone};

/// The table as textbooks print it: a column for each rule, conditions above actions.
/// `performs` says whether a rule's action includes one of `actions`.
pub fn textbook_layout(
    table: &DecisionTable,
    actions: &[String],
    performs: impl Fn(&str, &str) -> bool,
) -> Table {
    let row = |tone, name: &str, cell: &dyn Fn(&Rule) -> String| {
        let cells = [name.to_owned()].into_iter().chain(table.rules.iter().map(cell));
        TableRow { cells: cells.map(|text| (tone, text)).collect(), ..TableRow::default() }
    };
    let mut rows = Vec::new();
    for (index, condition) in table.conditions.iter().enumerate() {
        rows.push(row(Tone::Plain, &condition.name, &|rule| condition.spell(rule.entries[index])));
    }
    rows.push(row(Tone::Muted, "Rule count", &|rule| rule.count().to_string()));
    for action in actions {
        let mark = |rule: &Rule| if performs(&rule.action, action) { "X" } else { "" }.to_owned();
        rows.push(row(Tone::Plain, &format!("→ {action}"), &mark));
    }
    let header =
        ["Rule".to_owned()].into_iter().chain((1..=table.rules.len()).map(|rule| rule.to_string()));
    let caption = format!("Decision table of {}", counted(table.rules.len(), "rules"));
    Table::new(caption, header, rows)
}
