//! Panels and the blocks that they are made of. Every string is shown as text, except
//! [`Block::Prose`] and a figure's SVG, which only this project's own renderers produce.

use crate::{Code, Editor, Files, Grid, Page, Work};
use serde::{Deserialize, Serialize};

/// What a cell shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    pub blocks: Vec<Block>,
    /// Present when the cell is an exercise.
    pub score: Option<Score>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// From 0 to 1.
    pub share: f64,
    /// A short sentence, also read out by screen readers: "11 of 13 boundaries".
    pub summary: String,
    /// What was not met, for feedback pages and the class view.
    pub missed: Vec<String>,
    /// The named misconceptions that the work shows.
    pub misconceptions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Block {
    Heading(String),
    Text(String),
    /// HTML from [`crate::prose`].
    Prose(String),
    Note(Tone, String),
    /// Named values, set as a row of figures.
    Facts(Vec<(String, String)>),
    Meters(Vec<Meter>),
    Table(Table),
    Figure(Figure),
    Code(Code),
    /// Things still to do, each with hints that open one step at a time.
    Hints(Vec<Hint>),
    Editor(Editor),
    Grid(Grid),
    Control(Control),
    Button(Button),
    Menu(String, Vec<Button>),
    /// A file picker and drop target that sends `command` with the files.
    Upload {
        label: String,
        accept: String,
        multiple: bool,
        command: String,
    },
    /// Controls and buttons on one wrapping line.
    Toolbar(Vec<Block>),
    /// Side by side where there is room, otherwise stacked.
    Columns(Vec<Vec<Block>>),
    /// Only the open tab's blocks are computed. Choosing a tab writes its label to `field`.
    Tabs {
        field: String,
        labels: Vec<String>,
        open: usize,
        blocks: Vec<Block>,
    },
    Details {
        summary: String,
        open: bool,
        blocks: Vec<Block>,
    },
    /// A page shown live, as an author's preview. Its cells read `files`, and nothing typed into
    /// them is saved.
    Preview {
        page: Page,
        files: Files,
    },
}

/// Each tone has its own sign as well as its own colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    #[default]
    Plain,
    Muted,
    Good,
    Warning,
    Bad,
    /// What the learner has selected.
    Accent,
}

/// What a click does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Set(Work),
    Command(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Button {
    pub label: String,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Meter {
    pub label: String,
    pub covered: usize,
    pub feasible: usize,
    /// Such as "3 infeasible, not counted".
    pub note: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub caption: String,
    pub header: Vec<String>,
    pub rows: Vec<TableRow>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableRow {
    pub cells: Vec<(Tone, String)>,
    pub selected: bool,
    pub action: Option<Action>,
}

/// A chart or diagram. An SVG element with `data-field` and `data-value` sets that field when it
/// is clicked; one with `data-tip` shows that text on hover and focus.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub title: String,
    pub svg: String,
    /// The same data in words: the alternative to the picture, and its CSV download.
    pub data: Table,
    /// Whether it can be panned and zoomed.
    pub zoom: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    pub label: String,
    pub steps: Vec<String>,
    pub selected: bool,
    /// Shows where the thing lives.
    pub action: Option<Action>,
}

/// A labelled control bound to a text field. `value` holds until the work has that field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Control {
    pub field: String,
    pub label: String,
    pub value: String,
    pub input: Input,
    /// What is wrong with the value.
    pub error: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Input {
    Line,
    Paragraph,
    Slider {
        min: f64,
        max: f64,
        step: f64,
    },
    /// The field holds the chosen option.
    Select(Vec<String>),
    Radios(Vec<String>),
    /// The field holds the ticked options, one to a line.
    Checks(Vec<String>),
}

impl Panel {
    /// A panel that gives no score.
    pub fn new(blocks: Vec<Block>) -> Self {
        Self { blocks, score: None }
    }
}

impl Score {
    pub fn new(share: f64, summary: impl Into<String>) -> Self {
        Self { share, summary: summary.into(), missed: Vec::new(), misconceptions: Vec::new() }
    }
}

impl Block {
    /// Tabs whose open one is read from `work`. `content` is called for that tab alone.
    pub fn tabs(
        work: &Work,
        field: &str,
        labels: &[&str],
        content: impl FnOnce(&str) -> Vec<Block>,
    ) -> Self {
        let open = labels.iter().position(|label| Some(*label) == work.text(field)).unwrap_or(0);
        let blocks = content(labels[open]);
        let labels = labels.iter().map(|label| (*label).to_owned()).collect();
        Self::Tabs { field: field.to_owned(), labels, open, blocks }
    }

    pub fn control(field: &str, label: &str, value: impl Into<String>, input: Input) -> Self {
        let (field, label) = (field.to_owned(), label.to_owned());
        Self::Control(Control { field, label, value: value.into(), input, error: None })
    }
}

impl Button {
    pub fn set(label: impl Into<String>, work: Work) -> Self {
        Self { label: label.into(), action: Action::Set(work) }
    }

    pub fn command(label: impl Into<String>, command: impl Into<String>) -> Self {
        Self { label: label.into(), action: Action::Command(command.into()) }
    }
}

impl Table {
    pub fn new<S: Into<String>>(
        caption: impl Into<String>,
        header: impl IntoIterator<Item = S>,
        rows: impl IntoIterator<Item = TableRow>,
    ) -> Self {
        let header = header.into_iter().map(Into::into).collect();
        Self { caption: caption.into(), header, rows: rows.into_iter().collect() }
    }
}

impl TableRow {
    pub fn plain<S: Into<String>>(cells: impl IntoIterator<Item = S>) -> Self {
        let cells = cells.into_iter().map(|text| (Tone::Plain, text.into())).collect();
        Self { cells, ..Self::default() }
    }
}
