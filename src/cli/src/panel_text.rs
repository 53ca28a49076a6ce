//! A cell's panel as text for a terminal. Each field's name is shown in brackets.

use edgebook_api::aligned;
use edgebook_panel::{Block, Grid, Input, Panel, Table, Work};

pub fn written(panel: &Panel, work: &Work) -> String {
    let blocks = flattened(&panel.blocks).into_iter().filter_map(|block| block_text(block, work));
    let score = panel
        .score
        .iter()
        .map(|score| format!("Score: {}% ({})", (score.share * 100.0).floor(), score.summary));
    blocks.chain(score).map(|text| format!("{}\n", text.trim_end())).collect()
}

/// Every block, each followed by those inside it.
pub fn flattened(blocks: &[Block]) -> Vec<&Block> {
    let mut all = Vec::new();
    for block in blocks {
        all.push(block);
        match block {
            Block::Toolbar(blocks) | Block::Tabs { blocks, .. } | Block::Details { blocks, .. } => {
                all.extend(flattened(blocks))
            }
            Block::Columns(columns) => {
                all.extend(columns.iter().flat_map(|column| flattened(column)))
            }
            _ => {}
        }
    }
    all
}

/// Buttons, and the prose that the lesson's own files hold, are left out.
fn block_text(block: &Block, work: &Work) -> Option<String> {
    let lines = |lines: Vec<String>| lines.join("\n");
    Some(match block {
        Block::Heading(text) | Block::Text(text) | Block::Note(_, text) => text.clone(),
        Block::Facts(facts) => {
            lines(facts.iter().map(|(name, value)| format!("{name}: {value}")).collect())
        }
        Block::Meters(meters) => lines(
            meters
                .iter()
                .map(|meter| {
                    format!(
                        "{}: {} of {}  {}",
                        meter.label, meter.covered, meter.feasible, meter.note
                    )
                })
                .collect(),
        ),
        Block::Hints(hints) => lines(
            hints
                .iter()
                .map(|hint| format!("- {}: {}", hint.label, hint.steps.join(" ")))
                .collect(),
        ),
        Block::Table(table) => table_text(table),
        Block::Figure(figure) => format!("Figure: {}", figure.title),
        Block::Code(code) => code.text.clone(),
        Block::Editor(editor) => {
            let text = work.text(&editor.field).unwrap_or(&editor.text).trim_end();
            format!(
                "{} [{}]\n{text}\n{}",
                editor.label,
                editor.field,
                lines(editor.marks.iter().map(|mark| mark.tip.clone()).collect())
            )
        }
        Block::Grid(grid) => grid_text(grid, work),
        Block::Control(control) => {
            let choices = match &control.input {
                Input::Select(options) | Input::Radios(options) | Input::Checks(options) => {
                    format!("  (of: {})", options.join(" | "))
                }
                _ => String::new(),
            };
            let value = work.text(&control.field).unwrap_or(&control.value);
            format!(
                "{} [{}]: {value}{choices}\n{}",
                control.label,
                control.field,
                control.error.as_deref().unwrap_or_default()
            )
        }
        Block::Tabs { field, labels, open, .. } => {
            format!("Tab [{field}]: {}  (of: {})", labels[*open], labels.join(" | "))
        }
        _ => return None,
    })
}

pub fn table_text(table: &Table) -> String {
    let header: Vec<&str> = table.header.iter().map(String::as_str).collect();
    let rows =
        table.rows.iter().map(|row| row.cells.iter().map(|(_, text)| text.clone()).collect());
    format!("{}\n{}", table.caption, aligned(&header, rows))
}

fn grid_text(grid: &Grid, work: &Work) -> String {
    let header: Vec<&str> = [""]
        .into_iter()
        .chain(grid.columns.iter().map(|column| column.name.as_str()))
        .chain([""])
        .collect();
    let row = |(index, cells): (usize, &Vec<String>)| {
        let label = grid.row_labels.get(index).cloned().unwrap_or_else(|| (index + 1).to_string());
        let cells =
            (0..grid.columns.len()).map(|column| cells.get(column).cloned().unwrap_or_default());
        [label]
            .into_iter()
            .chain(cells)
            .chain([grid.notes.get(index).map(|note| note.text.clone()).unwrap_or_default()])
            .collect()
    };
    let rows = work.rows(&grid.field).unwrap_or(&grid.starter);
    format!(
        "{} [{}]\n{}",
        grid.label,
        grid.field,
        aligned(&header, rows.iter().enumerate().map(row))
    )
}
