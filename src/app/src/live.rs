//! Keeps one cell's panel up to date with its work, and carries out its commands.

use crate::blocks::{BlockList, Room};
use crate::state::course::{course, student};
use crate::state::work::{self, CellWork};
use crate::state::{messages, progress, saving};
use crate::workers::{self, Task};
use crate::{dom, host};
use edgebook_app_core::protocol::{CellInput, Inputs, Job, Reply};
use edgebook_panel::{self as panel, Command, Files, Item, Panel, Placement, Score, Work};
use js_sys::Promise;
use leptos::prelude::*;
use std::rc::Rc;
use std::sync::Arc;

/// A run that has taken this long is given up when the text that it reads is edited.
const STALE_RUN_MS: f64 = 1000.0;
/// Commands whose name starts so are given the site's own files, to publish a course with.
const PUBLISH_COMMAND_PREFIX: &str = "site-files";

/// A cell and the cells that it reads.
#[derive(Clone, PartialEq)]
pub struct Spec {
    pub cell: Bound,
    linked: Vec<Bound>,
}

/// A placement with the key of its work.
#[derive(Clone, PartialEq)]
pub struct Bound {
    pub placement: Placement,
    key: String,
}

#[derive(Clone, Copy)]
pub struct Live {
    pub work: &'static CellWork,
    pub blocks: StoredValue<BlockList>,
    pub score: RwSignal<Option<Score>>,
    pub state: RwSignal<State>,
    /// What a long job is doing, and the share done.
    pub progress: RwSignal<Option<(String, f64)>>,
    /// The most room that any of its panels has needed, so that it doesn't jump about.
    pub room: RwSignal<Room>,
    owner: u32,
    spec: StoredValue<Arc<Spec>>,
    files: Signal<Arc<Files>>,
}

#[derive(Clone, PartialEq)]
pub enum State {
    Busy,
    Ready,
    Failed(String),
}

impl Spec {
    /// `cell` as it stands among `items`, with its work kept under `page`.
    pub fn new(page: &str, cell: &Placement, items: &[Item]) -> Self {
        let bind = |page: &str, cell: &Placement| Bound {
            placement: cell.clone(),
            key: work::of_cell(page, &cell.id).key.clone(),
        };
        let reads_everything =
            |cell: &Placement| cell.of.iter().any(|id| id == Placement::EVERY_CELL);
        if reads_everything(cell) {
            let pages = course().book.pages.iter();
            let others = pages.flat_map(|page| page.cells().map(move |cell| bind(&page.id, cell)));
            let mut linked: Vec<_> =
                others.filter(|other| !reads_everything(&other.placement)).collect();
            linked.iter_mut().for_each(|other| other.placement.id.clone_from(&other.key));
            return Self {
                cell: Bound { placement: cell.clone(), key: student().key.clone() },
                linked,
            };
        }
        let named = |id: &String| {
            let (page, items, id) = match id.split_once('/') {
                Some((page, id)) => (page, &course().page(page)?.items[..], id),
                None => (page, items, id.as_str()),
            };
            items.iter().find_map(|item| match item {
                Item::Cell(other) if other.id == id => Some(bind(page, other)),
                _ => None,
            })
        };
        Self { cell: bind(page, cell), linked: cell.of.iter().filter_map(named).collect() }
    }

    pub fn score_in_background(self) {
        let key = self.cell.key.clone();
        workers::submit(Task {
            owner: dom::unique_number(),
            runs: true,
            urgent: false,
            files: course().files.get_untracked(),
            job: Box::new(move || Job::Run(self.inputs_with(Work::of("_score-only", "yes")))),
            on_reply: Rc::new(move |reply| {
                if let Reply::Panel(Panel { score, .. }) = reply {
                    progress::record_score(&key, score.map(|score| score.share));
                }
            }),
        });
    }

    /// With more view state, for this one job.
    fn inputs_with(&self, fields: Work) -> Inputs {
        let mut inputs = self.inputs();
        Arc::make_mut(&mut inputs.cell.work).0.extend(fields.0);
        inputs
    }

    fn inputs(&self) -> Inputs {
        let input = |Bound { placement, key }: &Bound| CellInput {
            kind: placement.kind.clone(),
            id: placement.id.clone(),
            settings: placement.settings.clone(),
            work: work::at(key).work.get_untracked(),
        };
        let linked = self.linked.iter().map(input).collect();
        Inputs { cell: input(&self.cell), linked, mode: self.cell.placement.mode }
    }
}

impl Live {
    /// Runs the cell now, and again whenever anything that it reads changes.
    pub fn start(spec: Spec, files: Signal<Arc<Files>>) -> Self {
        let read: Vec<_> =
            [&spec.cell].into_iter().chain(&spec.linked).map(|cell| work::at(&cell.key)).collect();
        let live = Self {
            work: read[0],
            blocks: StoredValue::new(BlockList::default()),
            score: RwSignal::new(None),
            state: RwSignal::new(State::Busy),
            progress: RwSignal::new(None),
            room: RwSignal::new(Room::Column),
            owner: dom::unique_number(),
            spec: StoredValue::new(Arc::new(spec)),
            files,
        };
        Effect::new(move |before: Option<u32>| {
            files.track();
            read.iter().for_each(|cell| cell.work.track());
            let text_changes = read.iter().map(|cell| cell.text_changes.get_value()).sum();
            if before.is_some_and(|before| before != text_changes) {
                workers::interrupt(live.owner, STALE_RUN_MS);
            }
            live.run(before.is_some());
            text_changes
        });
        on_cleanup(move || workers::cancel(live.owner));
        live
    }

    pub fn run(self, urgent: bool) {
        let spec = self.spec.get_value();
        self.submit(true, urgent, Box::new(move || Job::Run(spec.inputs())));
    }

    pub fn cancel(self) {
        workers::cancel(self.owner);
        self.progress.set(None);
        self.state.set(State::Failed("Stopped. What is shown may be out of date.".to_owned()));
    }

    pub fn act(self, action: panel::Action) {
        match action {
            panel::Action::Set(fields) => self.work.set(fields),
            panel::Action::Command(name) if name.starts_with(PUBLISH_COMMAND_PREFIX) => {
                self.upload(name, host::web_files());
            }
            panel::Action::Command(name) => self.command(Command { name, uploads: Vec::new() }),
        }
    }

    /// Sends a command with a promised array of files.
    pub fn upload(self, name: String, files: Promise) {
        self.state.set(State::Busy);
        wasm_bindgen_futures::spawn_local(async move {
            match dom::read_files(files).await {
                _ if self.spec.is_disposed() => {}
                Ok(uploads) if uploads.is_empty() => self.settle(),
                Ok(uploads) => self.command(Command { name, uploads }),
                Err(reason) => {
                    messages::problem(reason);
                    self.settle();
                }
            }
        });
    }

    pub fn command(self, command: Command) {
        let spec = self.spec.get_value();
        let job = move || {
            let when = Work::of("_now", dom::timestamp());
            let inputs = spec.inputs_with(when.with("_address", dom::address_without_fragment()));
            Job::Command(inputs, command.clone())
        };
        self.submit(false, true, Box::new(job));
    }

    fn submit(self, runs: bool, urgent: bool, job: Box<dyn Fn() -> Job>) {
        self.state.maybe_update(|state| std::mem::replace(state, State::Busy) != State::Busy);
        let on_reply = Rc::new(move |reply| self.receive(reply, !runs));
        let files = self.files.get_untracked();
        workers::submit(Task { owner: self.owner, runs, urgent, files, job, on_reply });
    }

    fn receive(self, reply: Reply, is_command: bool) {
        match reply {
            Reply::Progress(doing, share) => self.progress.set(Some((doing, share))),
            Reply::Preview(panel) => self.show(panel.blocks),
            Reply::Panel(panel) => {
                self.show(panel.blocks);
                self.show_score(panel.score);
                self.settle();
                crate::state::course::settle();
            }
            Reply::Effect(effect) => self.carry_out(effect),
            Reply::Failed(reason) if is_command => {
                messages::problem(reason);
                self.settle();
            }
            Reply::Failed(reason) if !workers::is_pending(self.owner) => {
                self.progress.set(None);
                self.state.set(State::Failed(reason));
            }
            _ => {}
        }
    }

    fn show(self, blocks: Vec<panel::Block>) {
        let room = Room::for_blocks(&blocks);
        if room > self.room.get_untracked() {
            self.room.set(room);
        }
        self.blocks.get_value().show(blocks);
    }

    fn settle(self) {
        self.progress.maybe_update(|progress| progress.take().is_some());
        if !workers::is_pending(self.owner) {
            self.state.set(State::Ready);
        }
    }

    fn show_score(self, score: Option<Score>) {
        let is_in_book = !self.work.key.starts_with(['_', '~']);
        if is_in_book && self.spec.read_value().cell.placement.exercise {
            progress::record_score(&self.work.key, score.as_ref().map(|score| score.share));
        }
        let before = self.score.get_untracked();
        if let Some((before, score)) = before.as_ref().zip(score.as_ref())
            && before.summary != score.summary
        {
            messages::announce(score.summary.clone());
        }
        if before != score {
            self.score.set(score);
        }
    }

    fn carry_out(self, effect: panel::Effect) {
        self.work.set(effect.set);
        self.run(true);
        messages::dismiss();
        if let Some(message) = effect.message {
            messages::tell(message);
        }
        if let Some(file) = effect.download {
            dom::download(&file.name, &file.bytes);
        }
        if effect.clear {
            // The question blocks the page, so the download gets a moment to start first.
            set_timeout(saving::offer_to_clear, std::time::Duration::from_millis(500));
        }
    }
}
