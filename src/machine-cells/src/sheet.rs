//! The grid in which a learner writes tests for a machine, and the judging of its rows.

use crate::widgets::{download, note};
use edgebook_machines::formats::suite_table;
use edgebook_machines::suite::{Mistake, Part, Test, Written, judge};
use edgebook_machines::{Kind, Machine, REFUSED, Table, symbols};
use edgebook_meaning::counted;
use edgebook_panel::{
    Block, Button, CellError, Column, Command, Context, Effect, Grid, Mode, RowNote, Rows, Score,
    Tone, Work,
};
use edgebook_tables::{Format, read_sheets};

pub const FIELD: &str = "tests";
/// The most tests that a generator or a file puts in the grid.
pub const MOST_TESTS: usize = 5_000;
const FILL: &str = "fill";

/// How a cell's grid is set up.
#[derive(Default)]
pub struct Layout<'a> {
    pub starter: &'a [Vec<String>],
    pub has_states: bool,
    pub max_tests: Option<usize>,
    pub max_inputs: Option<usize>,
}

pub struct Sheet {
    mode: Mode,
    has_states: bool,
    starter: Rows,
    /// The rows whose tests earn credit, and those tests.
    pub right: Vec<(usize, Test)>,
    wrong: usize,
    /// The rows in use, and the inputs in them.
    pub used: usize,
    pub inputs: usize,
    pub notes: Vec<RowNote>,
    selected: Option<usize>,
}

fn rows<'a>(work: &'a Work, layout: &Layout<'a>) -> &'a [Vec<String>] {
    work.rows(FIELD).map_or(layout.starter, Vec::as_slice)
}

fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", |cell| cell.trim())
}

impl Sheet {
    pub fn read(context: &Context, machine: &Machine, layout: &Layout) -> Self {
        let (work, mode) = (context.work(), context.mode);
        let rows = rows(work, layout);
        let is_used = |(_, row): &(usize, &Vec<String>)| row.iter().any(|c| !c.trim().is_empty());
        let written: Vec<_> = (rows.iter())
            .map(|row| {
                let states = if layout.has_states { cell(row, 2) } else { "" };
                Written::read(machine, cell(row, 0), cell(row, 1), states)
            })
            .collect();
        let mut sheet = Self {
            mode,
            has_states: layout.has_states,
            starter: if work.rows(FIELD).is_none() { rows.to_vec() } else { Vec::new() },
            right: Vec::new(),
            wrong: 0,
            used: 0,
            inputs: 0,
            notes: vec![RowNote::default(); rows.len()],
            selected: work.parsed(&Grid::selection_field(FIELD)),
        };
        let verdicts = judge(machine, &written);
        for (index, _) in rows.iter().enumerate().filter(is_used) {
            sheet.used += 1;
            sheet.inputs += written[index].inputs.len();
            let passed = |limit: Option<usize>, used: usize, noun: &str| {
                limit.filter(|&most| used > most).map(|most| counted(most, noun))
            };
            let cap = passed(layout.max_tests, sheet.used, "tests").or(passed(
                layout.max_inputs,
                sheet.inputs,
                "inputs",
            ));
            match (&verdicts[index], cap) {
                (_, Some(cap)) => sheet.annotate(
                    index,
                    Tone::Warning,
                    format!("Past the limit of {cap}, so not counted."),
                ),
                (Ok(test), None) => sheet.right.push((index, test.clone())),
                (Err(mistake), None) => sheet.reject(index, mistake),
            }
        }
        sheet
    }

    fn reject(&mut self, row: usize, mistake: &Mistake) {
        self.wrong += 1;
        let text = match self.mode {
            Mode::Practice => &mistake.detail,
            Mode::Exam if !mistake.is_form => return,
            _ => &mistake.message,
        };
        let column =
            [Part::Inputs, Part::Outputs, Part::States].iter().position(|p| *p == mistake.part);
        let tone = if mistake.is_form { Tone::Warning } else { Tone::Bad };
        self.notes[row] = RowNote { tone, text: text.clone(), column };
    }

    pub fn annotate(&mut self, row: usize, tone: Tone, text: String) {
        self.notes[row] = RowNote { tone, text, column: None };
    }

    pub fn tests(&self) -> Vec<&Test> {
        self.right.iter().map(|(_, test)| test).collect()
    }

    /// The test in the selected row, if it is right.
    pub fn selected(&self) -> Option<&Test> {
        self.right.iter().find(|(row, _)| Some(*row) == self.selected).map(|(_, test)| test)
    }

    /// In graded work wrong rows cost marks, so that guessing loses.
    pub fn score(&self, share: f64, summary: String, missed: Vec<String>) -> Score {
        if self.mode == Mode::Practice || self.wrong == 0 {
            return Score { missed, ..Score::new(share, summary) };
        }
        let kept = self.right.len() as f64 / (self.right.len() + self.wrong) as f64;
        let summary = format!("{summary}; {} wrong", counted(self.wrong, "tests"));
        Score { missed, ..Score::new(share * kept, summary) }
    }

    /// The grid, what may be typed in it, and its buttons after `tools`.
    pub fn blocks(&self, machine: &Machine, oracle: bool, mut tools: Vec<Block>) -> Vec<Block> {
        let column = |name: &str, detail: &str| Column {
            detail: detail.to_owned(),
            weight: 3,
            ..Column::named(name)
        };
        let outputs = match machine.kind {
            Kind::Acceptor => column("Expected verdict", "accept or reject"),
            _ => column("Expected outputs", "one for each input"),
        };
        let mut columns = vec![column("Inputs", "from the start, with spaces"), outputs];
        columns.extend(
            self.has_states.then(|| column("Expected states", "optional; after each input")),
        );
        let grid = Grid {
            field: FIELD.to_owned(),
            label: "Tests".to_owned(),
            columns,
            starter: self.starter.clone(),
            notes: self.notes.clone(),
            import_command: Some("import".to_owned()),
            ..Grid::default()
        };
        let mut legend = format!("Inputs: {}.", symbols::list(&machine.inputs));
        if machine.kind != Kind::Acceptor {
            legend += &format!(" Outputs: {}.", symbols::list(&machine.outputs));
        }
        if machine.cells().iter().any(Vec::is_empty) {
            legend += &format!(" For an input with no transition, expect “{REFUSED}”.");
        }
        if oracle && self.mode == Mode::Practice {
            tools.push(Block::Button(Button::command("Fill in expected outputs", FILL)));
        }
        let (accept, command) = (edgebook_tables::panel::ACCEPT.to_owned(), "import".to_owned());
        tools.push(Block::Upload { label: "Import".to_owned(), accept, multiple: false, command });
        tools.push(export_menu());
        vec![Block::Grid(grid), note(Tone::Muted, legend), Block::Toolbar(tools)]
    }
}

pub fn export_menu() -> Block {
    let button =
        |format: Format| Button::command(format.extension().to_uppercase(), format.extension());
    Block::Menu("Download".to_owned(), Format::ALL.map(button).into())
}

pub fn export(id: &str, format: Format, rows: &[Vec<String>]) -> Result<Effect, CellError> {
    let width = if rows.iter().any(|row| !cell(row, 2).is_empty()) { 3 } else { 2 };
    let header: Vec<_> = suite_table::HEADER[..width].iter().map(|&name| name.to_owned()).collect();
    let fit = |row: &Vec<String>| (0..width).map(|column| cell(row, column).to_owned()).collect();
    let bytes = edgebook_tables::write(format, &header, &rows.iter().map(fit).collect::<Vec<_>>())?;
    Ok(download(format!("{id}.{}", format.extension()), bytes))
}

/// Tests as rows of the grid, with their first `columns` filled in.
pub fn spelt(machine: &Machine, tests: &[Test], columns: usize) -> Rows {
    tests.iter().map(|test| test.spell(machine)[..columns].to_vec()).collect()
}

/// Adds rows after those in use, leaving out inputs that are there already.
pub fn append(context: &Context, layout: &Layout, mut more: Rows) -> Result<Effect, CellError> {
    let mut rows = rows(context.work(), layout).to_vec();
    rows.retain(|row| row.iter().any(|cell| !cell.trim().is_empty()));
    if rows.len() + more.len() > MOST_TESTS {
        return Err(CellError(format!(
            "that makes {} tests, and the grid holds at most {MOST_TESTS}: use the `edgebook` command",
            rows.len() + more.len()
        )));
    }
    let is_there = |new: &Vec<String>| {
        rows.iter().any(|old| (0..new.len()).all(|c| cell(old, c) == cell(new, c)))
    };
    more.retain(|row| !is_there(row));
    let message = Some(format!("Added {}.", counted(more.len(), "tests")));
    rows.extend(more);
    Ok(Effect { set: Work::of(FIELD, rows), message, ..Effect::default() })
}

/// The tests in a table of any format, or in the JSON that `generate` prints.
pub fn read_file(machine: &Machine, bytes: &[u8]) -> Result<Vec<[String; 3]>, CellError> {
    if let Some(tests) = suite_table::read_json(&edgebook_tables::decode(bytes)) {
        return Ok(tests);
    }
    let sheets = read_sheets(bytes)?;
    Ok(suite_table::read_first(machine, sheets.iter().map(|sheet| &sheet.rows[..]))?)
}

/// Answers the buttons of [`Sheet::blocks`].
pub fn command(
    context: &Context,
    machine: &Machine,
    layout: &Layout,
    oracle: bool,
    command: &Command,
) -> Result<Effect, CellError> {
    if let Some(format) = Format::from_extension(&command.name) {
        return export(&context.cell.id, format, rows(context.work(), layout));
    }
    if let Some(file) = command.uploads.first() {
        let tests = read_file(machine, &file.bytes)?;
        let width = if layout.has_states { 3 } else { 2 };
        return append(context, layout, tests.iter().map(|test| test[..width].to_vec()).collect());
    }
    if command.name != FILL || !oracle || context.mode != Mode::Practice {
        return Err(CellError(format!("`{}` isn't offered here", command.name)));
    }
    let table = Table::of(machine, "filling in outputs")?;
    let mut rows = rows(context.work(), layout).to_vec();
    // Outputs go stale when a test's inputs are changed, so wrong ones are replaced too.
    let written = rows.iter().map(|row| Written::read(machine, cell(row, 0), cell(row, 1), ""));
    let verdicts = judge(machine, &written.collect::<Vec<_>>());
    let stale = rows.iter_mut().zip(verdicts).filter(|(_, verdict)| verdict.is_err());
    for (row, _) in stale.filter(|(row, _)| !cell(row, 0).is_empty()) {
        if let Ok(word) = symbols::read_indices(&row[0], &machine.inputs, "input") {
            row.resize(row.len().max(2), String::new());
            row[1] = machine.spell_outputs(&table.outputs(table.start, &word));
        }
    }
    Ok(Effect { set: Work::of(FIELD, rows), ..Effect::default() })
}
