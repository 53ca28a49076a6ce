//! The cells for Karnaugh-Veitch charts and cause-effect graphs.

mod cause_effect;
mod graph_picture;
mod karnaugh;

use crate::DecisionTable;
use edgebook_panel::{CellKind, Table, TableRow, Tone};

pub const KINDS: &[CellKind] = &[karnaugh::CHART, karnaugh::SIMPLIFY, cause_effect::KIND];

/// The table as textbooks print it: a column for each rule, conditions above actions.
/// `performs` says whether a rule's action includes one of `actions`.
pub fn textbook_layout(
    table: &DecisionTable,
    actions: &[String],
    performs: impl Fn(&str, &str) -> bool,
) -> Table {
    let row = |tone, name: &str, cell: &dyn Fn(&crate::Rule) -> String| {
        let cells = [name.to_owned()].into_iter().chain(table.rules.iter().map(cell));
        TableRow { cells: cells.map(|text| (tone, text)).collect(), ..TableRow::default() }
    };
    let mut rows = Vec::new();
    for (index, condition) in table.conditions.iter().enumerate() {
        rows.push(row(Tone::Plain, &condition.name, &|rule| condition.spell(rule.entries[index])));
    }
    rows.push(row(Tone::Muted, "Rule count", &|rule| rule.count().to_string()));
    for action in actions {
        let mark =
            |rule: &crate::Rule| if performs(&rule.action, action) { "X" } else { "" }.to_owned();
        rows.push(row(Tone::Plain, &format!("→ {action}"), &mark));
    }
    let header =
        ["Rule".to_owned()].into_iter().chain((1..=table.rules.len()).map(|rule| rule.to_string()));
    Table::new(
        match table.rules.len() {
            1 => "Decision table of 1 rule".to_owned(),
            rules => format!("Decision table of {rules} rules"),
        },
        header,
        rows,
    )
}
