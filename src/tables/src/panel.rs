//! Importing in a cell: a preview of what was understood, with controls that remap it.
//!
//! The file and the answers about it are view state, so nothing is saved until the learner takes
//! the tests.

use crate::{ALL_SHEETS, Format, Mapping, NO_COLUMN, Question, Reading, Shape, Sheet};
use crate::{DateOrder, DecimalMark, ValueKind, interpret, read_sheets};
use edgebook_meaning::Reader;
use edgebook_panel::{
    Block, Button, CellError, Command, Effect, File, Input, Rows, Table, TableRow, Tone, Work,
};
use serde::{Deserialize, Serialize};

/// For a file picker.
pub const ACCEPT: &str = ".csv,.tsv,.txt,.xlsx,.ods,.md,.json";
const PREVIEW_ROWS: usize = 8;
const MOST_LABEL_CONTROLS: usize = 20;
const MOST_COLUMN_CONTROLS: usize = 16;
const UNANSWERED: &str = "Choose…";
const DATE_ORDERS: [(&str, DateOrder); 2] =
    [("Month first", DateOrder::MonthFirst), ("Day first", DateOrder::DayFirst)];
const DECIMAL_MARKS: [(&str, DecimalMark); 2] = [
    ("A point, as in 1,420.50", DecimalMark::Point),
    ("A comma, as in 1.420,50", DecimalMark::Comma),
];

#[derive(Serialize, Deserialize)]
struct Pending {
    name: String,
    sheets: Vec<Sheet>,
}

/// Handles an upload, a drop or a paste for the grid `field`, by opening the preview.
pub fn import(work: &Work, command: &Command, field: &str) -> Result<Effect, CellError> {
    let [file] = &command.uploads[..] else {
        return Err(CellError("Bring in one file at a time.".to_owned()));
    };
    let sheets =
        read_sheets(&file.bytes).map_err(|why| CellError(format!("{}: {why}", file.name)))?;
    let pending = serde_json::to_string(&Pending { name: file.name.clone(), sheets })?;
    let number = work.parsed::<u32>(&number_field(field)).unwrap_or(0).wrapping_add(1);
    let set =
        Work::of(&pending_field(field), pending).with(&number_field(field), number.to_string());
    Ok(Effect { set, ..Effect::default() })
}

/// A suite as a download named `stem`, with the format's extension.
pub fn export(shape: &Shape, rows: &Rows, stem: &str, format: Format) -> Result<Effect, CellError> {
    let bytes = crate::write(format, &shape.header(), rows)?;
    let download = Some(File { name: format!("{stem}.{}", format.extension()), bytes });
    Ok(Effect { download, ..Effect::default() })
}

/// The preview, or nothing while no import is open. `current` is what the grid holds now.
pub fn blocks(shape: &Shape, work: &Work, field: &str, current: &Rows) -> Vec<Block> {
    let Some(pending) = work.text(&pending_field(field)) else { return Vec::new() };
    edgebook_on_demand::on_demand();
    let Ok(Pending { name, sheets }) = serde_json::from_str(pending) else { return Vec::new() };
    let number = work.text(&number_field(field)).unwrap_or_default();
    let form = Form { shape, work, prefix: format!("{}-{number}-", pending_field(field)) };
    let closed = || Work::of(&pending_field(field), "");
    let mut blocks = vec![Block::Heading(format!("Tests in {name}"))];
    let mut buttons = Vec::new();
    match form.read(&sheets) {
        Err(error) => blocks.push(Block::Note(Tone::Bad, format!("Can't import: {error}."))),
        Ok((controls, reading)) => {
            blocks.extend(controls);
            blocks.extend(reading.notes.iter().map(|note| Block::Note(Tone::Muted, note.clone())));
            if !reading.questions.iter().any(Question::blocks) {
                blocks.push(preview(shape, &reading));
                let taking = |rows: Rows| closed().with(field, rows);
                let mut kept = current.clone();
                kept.retain(|row| row.iter().any(|cell| !cell.is_empty()));
                if !kept.is_empty() {
                    buttons.push(Button::set(
                        "Add to my tests",
                        taking([&kept[..], &reading.rows].concat()),
                    ));
                }
                let label = if kept.is_empty() { "Use these tests" } else { "Replace my tests" };
                buttons.push(Button::set(label, taking(reading.rows)));
            }
        }
    }
    buttons.push(Button::set("Cancel", closed()));
    blocks.push(Block::Toolbar(buttons.into_iter().map(Block::Button).collect()));
    blocks
}

fn pending_field(field: &str) -> String {
    format!("_{field}-import")
}

/// Files are numbered, so that the answers about one never apply to the next.
fn number_field(field: &str) -> String {
    format!("_{field}-import-number")
}

fn preview(shape: &Shape, reading: &Reading) -> Block {
    let count = reading.rows.len();
    let caption = match count {
        1 => "1 test".to_owned(),
        ..=PREVIEW_ROWS => format!("{count} tests"),
        _ => format!("The first {PREVIEW_ROWS} of {count} tests"),
    };
    let rows = reading.lines.iter().zip(&reading.rows).take(PREVIEW_ROWS);
    let rows =
        rows.map(|(line, row)| TableRow::plain([line.to_string()].into_iter().chain(row.clone())));
    Block::Table(Table::new(caption, ["Row".to_owned()].into_iter().chain(shape.header()), rows))
}

/// The controls about one file, and the answers in them.
struct Form<'a> {
    shape: &'a Shape,
    work: &'a Work,
    prefix: String,
}

impl Form<'_> {
    /// Asks in stages, since each answer can raise the next question. A question stays on show
    /// once it is answered, so that the answer can be changed.
    fn read(&self, sheets: &[Sheet]) -> Result<(Vec<Block>, Reading), crate::TableError> {
        let (mut mapping, mut controls) = (Mapping::default(), Vec::new());
        let mut reading = interpret(sheets, self.shape, &mapping)?;
        if reading.questions.contains(&Question::Sheet) {
            let options = reading.sheets.iter().cloned().chain([ALL_SHEETS.to_owned()]).collect();
            mapping.sheet =
                self.select("sheet", &Question::Sheet.to_string(), None, options, &mut controls);
            reading = interpret(sheets, self.shape, &mapping)?;
        }
        controls.push(self.column_controls(&reading, &mut mapping));
        for question in interpret(sheets, self.shape, &mapping)?.questions {
            let label = question.to_string();
            match question {
                Question::DateOrder { .. } if mapping.date_order.is_none() => {
                    mapping.date_order = self.choose("dates", &label, DATE_ORDERS, &mut controls);
                }
                Question::DecimalMark { .. } if mapping.decimal_mark.is_none() => {
                    mapping.decimal_mark =
                        self.choose("mark", &label, DECIMAL_MARKS, &mut controls);
                }
                _ => {}
            }
        }
        let questions = interpret(sheets, self.shape, &mapping)?.questions;
        for question in questions.iter().filter(|one| !one.blocks()).take(MOST_LABEL_CONTROLS) {
            self.label_control(question, &mut mapping, &mut controls);
        }
        reading = interpret(sheets, self.shape, &mapping)?;
        let warning = match reading.questions.iter().find(|question| question.blocks()) {
            Some(question) => Some(format!("One more answer is needed. {question}")),
            None if reading.questions.is_empty() => None,
            None => {
                Some("Outputs that aren't explained come in as they are, marked unread.".into())
            }
        };
        controls.extend(warning.map(|warning| Block::Note(Tone::Warning, warning)));
        Ok((controls, reading))
    }

    fn column_controls(&self, reading: &Reading, mapping: &mut Mapping) -> Block {
        let options = reading.columns.iter().map(ToString::to_string);
        let options: Vec<String> = options.chain([NO_COLUMN.to_owned()]).collect();
        let (mut controls, mut summary, mut open) = (Vec::new(), Vec::new(), false);
        let roles = self.shape.roles();
        for role in roles.iter().map(|&role| self.shape.role_name(role)) {
            let asked = reading.questions.contains(&Question::Column { role: role.clone() });
            let found = reading.columns.iter().find(|column| column.role.as_ref() == Some(&role));
            if !asked && roles.len() > MOST_COLUMN_CONTROLS {
                continue;
            }
            summary.extend(found.map(|column| format!("{role} in column {}", column.number)));
            open |= asked;
            let usual = found.map_or(NO_COLUMN.to_owned(), ToString::to_string);
            let (name, label) = (format!("column-{role}"), format!("Column for {role}"));
            let usual = (!asked).then_some(usual.as_str());
            if let Some(answer) = self.select(&name, &label, usual, options.clone(), &mut controls)
            {
                let number = answer.split(':').next().unwrap_or(NO_COLUMN);
                mapping.columns.insert(role, number.to_owned());
                open = true;
            }
        }
        let summary =
            if open { "Columns".to_owned() } else { format!("Found {}", summary.join(", ")) };
        Block::Details { summary, open, blocks: vec![Block::Toolbar(controls)] }
    }

    fn label_control(&self, question: &Question, mapping: &mut Mapping, controls: &mut Vec<Block>) {
        let (Question::Label { text, .. }, Some(outputs)) = (question, &self.shape.outputs) else {
            return;
        };
        let (name, label) = (format!("label-{text}"), question.to_string());
        let answer = if outputs.labels.is_empty() && outputs.value != ValueKind::None {
            let field = format!("{}{name}", self.prefix);
            controls.push(Block::control(&field, &label, "", Input::Line));
            let reader = Reader::new(outputs.clone());
            self.work.text(&field).filter(|typed| reader.read(typed).is_ok()).map(str::to_owned)
        } else {
            let options = outputs.labels.iter().map(|label| label.name.clone()).collect();
            self.select(&name, &label, None, options, controls)
        };
        mapping.labels.extend(answer.map(|answer| (text.clone(), answer)));
    }

    fn choose<T>(
        &self,
        name: &str,
        label: &str,
        options: [(&str, T); 2],
        controls: &mut Vec<Block>,
    ) -> Option<T> {
        let names = options.iter().map(|option| option.0.to_owned()).collect();
        let answer = self.select(name, label, None, names, controls)?;
        options.into_iter().find(|option| option.0 == answer).map(|option| option.1)
    }

    /// Adds a drop-down list, and gives the learner's choice in it.
    fn select(
        &self,
        name: &str,
        label: &str,
        usual: Option<&str>,
        mut options: Vec<String>,
        controls: &mut Vec<Block>,
    ) -> Option<String> {
        let field = format!("{}{name}", self.prefix);
        let answer =
            self.work.text(&field).filter(|answer| options.iter().any(|known| known == answer));
        options.splice(0..0, usual.is_none().then(|| UNANSWERED.to_owned()));
        let value = usual.unwrap_or(UNANSWERED);
        controls.push(Block::control(&field, label, value, Input::Select(options)));
        answer.map(str::to_owned)
    }
}
