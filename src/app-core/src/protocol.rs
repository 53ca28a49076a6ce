//! What the page and its workers say to each other. It travels as postcard's bytes, which are
//! read several times sooner than JSON.

use edgebook_panel::{Book, Command, Effect, File, Files, Item, Mode, Panel, Settings, Work};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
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
    /// Cuts a notebook's file into its title, and sections that are each prose or one cell.
    Split(File),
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
    #[serde(with = "edgebook_panel::compact_settings")]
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

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("a message is plain data")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("the page and its workers are of one build")
}

#[cfg(test)]
mod tests {
    use super::*;
    use edgebook_panel::{Action, Block, Button, Page, Placement};

    #[test]
    fn work_and_settings_survive_the_journey() {
        let settings = serde_json::from_str(r#"{"z": [1, 0.1, {"b": null}], "a": "é"}"#).unwrap();
        let items = vec![Item::Cell(Placement { settings, ..Placement::default() })];
        let work = Work::of("text", "").with("rows", vec![vec!["1".to_owned()], vec![]]);
        let panel = Panel::new(vec![
            Block::Preview { page: Page { items, ..Page::default() }, files: Files::new() },
            Block::Button(Button { label: "Go".into(), action: Action::Set(work) }),
        ]);
        assert!(
            matches!(decode(&encode(&Reply::Panel(panel.clone()))), Reply::Panel(read) if read == panel)
        );
    }
}
