//! What the page and its workers say to each other, as JSON.

use edgebook_panel::{Book, Command, Effect, Files, Item, Mode, Panel, Settings, Work};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub struct Request {
    /// The course's files, when they aren't those of this worker's last request.
    pub files: Option<Arc<Files>>,
    pub job: Job,
}

#[derive(Serialize, Deserialize)]
pub enum Job {
    Run(Inputs),
    Command(Inputs, Command),
    Author(Authoring),
}

/// Work on Markdown and links, which only the full worker can do.
#[derive(Clone, Serialize, Deserialize)]
pub enum Authoring {
    ListKinds,
    /// Cuts a notebook's Markdown into its title, and sections that are each prose or one cell.
    Split(String),
    /// Reads each of a notebook's sections.
    Parse(Vec<String>),
    /// Packs a notebook's Markdown, with the files that it reads, for an address.
    MakeLink(String),
    OpenLink(String),
}

#[derive(Serialize, Deserialize)]
pub struct Inputs {
    pub cell: CellInput,
    pub linked: Vec<CellInput>,
    pub mode: Mode,
}

/// A [`edgebook_panel::Cell`] that shares its work with the page instead of copying it.
#[derive(Serialize, Deserialize)]
pub struct CellInput {
    pub kind: String,
    pub id: String,
    pub settings: Settings,
    pub work: Arc<Work>,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// What is being done, and the share done. More replies follow.
    Progress(String, f64),
    /// More replies follow.
    Preview(Panel),
    /// The starter worker can't do this job.
    NeedsFullWorker,
    Failed(String),
    Panel(Panel),
    Effect(Effect),
    Kinds(Vec<KindSummary>),
    Sections {
        title: String,
        sections: Vec<String>,
    },
    Parsed(Vec<Vec<Item>>),
    Link(String),
    Book(Book),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct KindSummary {
    pub name: String,
    pub summary: String,
    pub template: String,
}
