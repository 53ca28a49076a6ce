//! Editing a machine as text or as a state table, and moving it in and out as a file.

use crate::diagram;
use crate::widgets::{self, download, note, sentence};
use edgebook_machines::formats::{self, Model, dot, state_table, text};
use edgebook_machines::{MachineError, Result, symbols};
use edgebook_panel::{
    Block, Button, CellError, Column, Command, Effect, Grid, RowNote, Tone, Work, prose,
};

pub const TEXT: &str = "text";
/// Holds [`TABLE`] while the table is what counts. The text then only gives the kind of machine,
/// its final states and the order of its outputs.
const FORM: &str = "form";
const TABLE: &str = "table";
const INPUTS: &str = "inputs";
const START: &str = "start";

const NOTATION: &str = "\
| Write | To get |
|---|---|
| `A -> B : coin / unlock` | a transition, with its input and its output |
| `start: A` | the start; otherwise the first state named |
| `inputs: coin, push` | the inputs, even those that no transition uses |
| `final: B` | a state that is meant to be an end |
| `otherwise: stay / beep` | a transition that stays put, in every empty cell |
| `state A / light` | a Moore machine, whose states give the outputs |
| `accept: B` | an acceptor |
| `var n: 0..3 = 0` | a variable, for `A -> B : coin [n < 3] / n++` |
| `state A {` … `}` | nested states, with `start:`, `entry / x` and `exit / x` inside |
| `B -> A.history : resume` | a return to where `A` was left |

DOT and GraphWalker JSON can be pasted in as they are.";

/// The machine as the learner has it.
pub fn model(work: &Work, starter: &str) -> Result<Model> {
    let written = formats::read(work.text(TEXT).unwrap_or(starter))?;
    let Some(rows) = work.rows(TABLE).filter(|_| is_table(work)) else { return Ok(written) };
    let (base, start) = (written.machine, work.text(START).unwrap_or_default());
    let mut machine = state_table::read(base.kind, &inputs(work), start, rows)?;
    machine.finals =
        base.finals.iter().filter_map(|&s| machine.state_named(&base.states[s])).collect();
    Ok(machine.into())
}

/// Work that holds a machine's text.
pub fn holding(text: &str) -> Work {
    Work::of(TEXT, text).with(FORM, TEXT)
}

fn is_table(work: &Work) -> bool {
    work.text(FORM) == Some(TABLE)
}

fn inputs(work: &Work) -> Vec<String> {
    symbols::read_list(work.text(INPUTS).unwrap_or_default())
}

/// The editor, then `verdict`, where it is seen while typing, then the buttons.
pub fn blocks(
    work: &Work,
    starter: &str,
    model: &Result<Model>,
    verdict: Option<Block>,
) -> Vec<Block> {
    let source = work.text(TEXT).unwrap_or(starter);
    let (mut blocks, switch) = if is_table(work) {
        (table_blocks(work, source, model.as_ref().err()), Some(("Edit as text", "as-text")))
    } else {
        let errors = Vec::from_iter(model.as_ref().err().cloned());
        let is_plain = model.as_ref().is_ok_and(|model| model.chart.is_none());
        let editor = widgets::editor(TEXT, "Machine", source, &errors);
        (vec![editor], is_plain.then_some(("Edit as a table", "as-table")))
    };
    blocks.extend(verdict);
    let switch = switch.map(|(label, command)| Block::Button(Button::command(label, command)));
    let open = Block::Upload {
        label: "Open a file".to_owned(),
        accept: ".dot,.gv,.json,.machine,.txt".to_owned(),
        multiple: false,
        command: "open".to_owned(),
    };
    blocks.push(Block::Toolbar(switch.into_iter().chain([open, downloads()]).collect()));
    if !is_table(work) {
        let help = vec![Block::Prose(prose(NOTATION))];
        blocks.push(Block::Details { summary: "Notation".to_owned(), open: false, blocks: help });
    }
    blocks
}

/// The editor, beside the place of the diagram that can't be drawn.
pub fn unreadable(editor: Vec<Block>) -> Vec<Block> {
    let waiting = note(Tone::Muted, "The diagram appears when the machine can be read.");
    vec![Block::Columns(vec![editor, vec![waiting]])]
}

pub fn downloads() -> Block {
    let formats = [("DOT", "dot"), ("SVG", "svg"), ("Text", "machine")];
    Block::Menu(
        "Download".to_owned(),
        formats.map(|(label, name)| Button::command(label, name)).into(),
    )
}

fn table_blocks(work: &Work, source: &str, error: Option<&MachineError>) -> Vec<Block> {
    let kind = formats::read(source).map(|model| model.machine.kind).unwrap_or_default();
    let inputs = inputs(work);
    let detail = if kind == edgebook_machines::Kind::Mealy { "next / output" } else { "next" };
    let own = state_table::header(kind, &[]).into_iter();
    let own = own.map(|name| Column { weight: 2, ..Column::named(name) });
    let next = |name| Column { detail: detail.to_owned(), weight: 4, ..Column::named(name) };
    let columns = own.chain(inputs.iter().map(next)).collect();
    let mut notes = Vec::new();
    if let Some((row, error)) = error.and_then(|error| error.line.zip(Some(error))) {
        notes.resize(row - 1, RowNote::default());
        let text = sentence(&MachineError::new(&error.message));
        notes.push(RowNote { tone: Tone::Bad, text, column: None });
    }
    let (field, label) = (TABLE.to_owned(), "State table".to_owned());
    let mut blocks = vec![
        Block::Toolbar(vec![
            widgets::line(INPUTS, "Inputs", "", None),
            widgets::line(START, "Start", "", None),
        ]),
        Block::Grid(Grid { field, label, columns, notes, ..Grid::default() }),
    ];
    blocks.extend(
        error.filter(|error| error.line.is_none()).map(|error| note(Tone::Bad, sentence(error))),
    );
    blocks
}

/// Answers the buttons of [`blocks`] and [`downloads`].
pub fn command(
    id: &str,
    model: Result<Model>,
    command: &Command,
) -> std::result::Result<Effect, CellError> {
    let set = |set: Work| Ok(Effect { set, ..Effect::default() });
    if let Some(file) = command.uploads.first() {
        let source = edgebook_tables::decode(&file.bytes);
        formats::read(&source).map_err(|error| CellError(format!("{}: {error}", file.name)))?;
        return set(holding(&source));
    }
    let machine =
        model.map_err(|error| CellError(format!("mend the machine first: {error}")))?.machine;
    let name = format!("{id}.{}", command.name);
    match command.name.as_str() {
        "as-text" => set(holding(&text::write(&machine))),
        "as-table" => set(Work::of(FORM, TABLE)
            .with(TABLE, state_table::write(&machine))
            .with(INPUTS, symbols::write_list(&machine.inputs))
            .with(START, symbols::quote(&machine.states[machine.start]))),
        "dot" => Ok(download(name, dot::write(&machine))),
        "machine" => Ok(download(name, text::write(&machine))),
        "svg" => Ok(download(name, diagram::figure(&machine, id).svg)),
        other => Err(CellError(format!("there is no command `{other}`"))),
    }
}
