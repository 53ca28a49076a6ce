//! The pool of workers, and the queue of jobs that wait for them.
//!
//! One worker normally does everything, so that its caches stay warm. Another is started only when
//! a long job would hold up the rest. The first is a starter, which gives way to full workers
//! once it has met a job that it can't do.

use crate::{dom, host};
use edgebook_app_core::protocol::{Authoring, Job, Reply, Request, decode, encode};
use edgebook_panel::Files;
use leptos::prelude::set_timeout;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;
use wasm_bindgen::closure::Closure;

const MAX_WORKERS: usize = 4;
/// A job that has run this long no longer makes others wait for its worker.
const LONG_JOB_MS: f64 = 250.0;

pub struct Task {
    /// Tasks of one owner run in order, one at a time.
    pub owner: u32,
    /// Whether it only runs a cell, and so may be replaced by the owner's next such task.
    pub runs: bool,
    /// Goes ahead of the waiting tasks of other owners.
    pub urgent: bool,
    pub files: Arc<Files>,
    /// Called when a worker is free, so that it reads the latest work.
    pub job: Box<dyn Fn() -> Job>,
    pub on_reply: Rc<dyn Fn(Reply)>,
}

struct Worker {
    id: u32,
    handle: host::Worker,
    full: bool,
    ready: bool,
    files: Option<Arc<Files>>,
    /// The task, and when it started.
    busy: Option<(Task, f64)>,
}

#[derive(Default)]
struct Pool {
    workers: Vec<Worker>,
    queue: VecDeque<Task>,
    /// The worker that each owner last used.
    homes: BTreeMap<u32, u32>,
    /// The owners whose cells the starter can't run.
    beyond_starter: BTreeSet<u32>,
    has_full_worker: bool,
    timer_is_set: bool,
}

thread_local! {
    static POOL: RefCell<Pool> = RefCell::default();
}

/// Starts the first worker before any cell asks for it.
pub fn warm_up() {
    POOL.with_borrow_mut(|pool| {
        if pool.workers.is_empty() {
            pool.start_worker(false);
        }
    });
}

pub fn submit(task: Task) {
    POOL.with_borrow_mut(|pool| {
        if task.runs {
            pool.queue.retain(|other| other.owner != task.owner || !other.runs);
        }
        let after_own = pool.queue.iter().rposition(|other| other.owner == task.owner);
        let place = if task.urgent { after_own.map_or(0, |at| at + 1) } else { pool.queue.len() };
        pool.queue.insert(place, task);
        pool.dispatch();
    });
}

/// Whether the owner has a task that is running or waiting.
pub fn is_pending(owner: u32) -> bool {
    POOL.with_borrow(|pool| {
        pool.queue.iter().any(|task| task.owner == owner) || pool.running(owner).is_some()
    })
}

/// Ends the owner's running task if it only runs the cell, and has done so for this long.
pub fn interrupt(owner: u32, after_ms: f64) {
    let stale = |(task, since): &(Task, f64)| {
        task.owner == owner && task.runs && dom::now() - since > after_ms
    };
    POOL.with_borrow_mut(|pool| {
        pool.workers.retain(|worker| !worker.busy.as_ref().is_some_and(stale))
    });
}

/// Drops the owner's tasks unanswered. A long one takes its worker with it.
pub fn cancel(owner: u32) {
    POOL.with_borrow_mut(|pool| {
        pool.queue.retain(|task| task.owner != owner);
        pool.homes.remove(&owner);
        if let Some(index) = pool.running(owner) {
            if pool.workers[index].is_held_up() {
                pool.workers.remove(index);
            } else if let Some((task, _)) = &mut pool.workers[index].busy {
                task.on_reply = Rc::new(|_| {});
            }
        }
        pool.dispatch();
    });
}

pub async fn ask(question: Authoring, files: Arc<Files>) -> Result<Reply, String> {
    let answer = Rc::new(RefCell::new(None));
    let answered = js_sys::Promise::new(&mut |resolve, _| {
        let (question, answer) = (question.clone(), answer.clone());
        submit(Task {
            owner: dom::unique_number(),
            runs: false,
            urgent: true,
            files: files.clone(),
            job: Box::new(move || Job::Author(question.clone())),
            on_reply: Rc::new(move |reply| {
                answer.replace(Some(reply));
                _ = resolve.call0(&resolve);
            }),
        });
    });
    _ = wasm_bindgen_futures::JsFuture::from(answered).await;
    match answer.take().expect("the promise is resolved with the answer") {
        Reply::Failed(reason) => Err(reason),
        reply => Ok(reply),
    }
}

impl Pool {
    fn running(&self, owner: u32) -> Option<usize> {
        let runs =
            |worker: &Worker| worker.busy.as_ref().is_some_and(|(task, _)| task.owner == owner);
        self.workers.iter().position(runs)
    }

    fn needs_full_worker(&self, task: &Task) -> bool {
        self.has_full_worker || !task.runs || self.beyond_starter.contains(&task.owner)
    }

    fn pass_to_full_worker(&mut self, task: Task) {
        self.beyond_starter.insert(task.owner);
        self.queue.push_front(task);
    }

    fn dispatch(&mut self) {
        self.has_full_worker |= self.workers.iter().any(|worker| worker.full && worker.ready);
        if self.has_full_worker {
            self.workers.retain(|worker| worker.full || worker.busy.is_some());
        }
        let mut waiting = BTreeSet::new();
        for task in std::mem::take(&mut self.queue) {
            let its_turn = !waiting.contains(&task.owner) && self.running(task.owner).is_none();
            match its_turn.then(|| self.free_worker(&task)).flatten() {
                Some(index) => {
                    self.homes.insert(task.owner, self.workers[index].id);
                    self.workers[index].begin(task);
                }
                None => {
                    waiting.insert(task.owner);
                    self.queue.push_back(task);
                }
            }
        }
        if !self.queue.is_empty() && !std::mem::replace(&mut self.timer_is_set, true) {
            let again = || {
                POOL.with_borrow_mut(|pool| {
                    pool.timer_is_set = false;
                    pool.dispatch();
                });
            };
            set_timeout(again, Duration::from_millis(LONG_JOB_MS as u64));
        }
    }

    /// The worker to run the task now. If none is worth waiting for, one is started.
    fn free_worker(&mut self, task: &Task) -> Option<usize> {
        let full = self.needs_full_worker(task);
        let usable = |worker: &Worker| (worker.full || !full) && !worker.is_held_up();
        let is_free = |worker: &Worker| usable(worker) && worker.ready && worker.busy.is_none();
        let is_home = |worker: &Worker| self.homes.get(&task.owner) == Some(&worker.id);
        if let Some(home) = self.workers.iter().position(|worker| is_home(worker) && usable(worker))
        {
            return is_free(&self.workers[home]).then_some(home);
        }
        if !self.workers.iter().any(usable) {
            if self.workers.len() == MAX_WORKERS {
                self.workers.retain(|worker| worker.busy.is_some());
            }
            if self.workers.len() < MAX_WORKERS {
                self.start_worker(full);
            }
        }
        self.workers.iter().position(is_free)
    }

    fn start_worker(&mut self, full: bool) {
        let id = dom::unique_number();
        let handle = host::start_worker(
            if full { "full" } else { "app" },
            Closure::<dyn Fn()>::new(move || become_ready(id)).into_js_value(),
            Closure::<dyn Fn(Vec<u8>)>::new(move |reply: Vec<u8>| receive(id, decode(&reply)))
                .into_js_value(),
            Closure::<dyn Fn(String)>::new(move |reason: String| bury(id, &reason)).into_js_value(),
        );
        self.workers.push(Worker { id, handle, full, ready: false, files: None, busy: None });
    }
}

impl Worker {
    fn is_held_up(&self) -> bool {
        self.busy.as_ref().is_some_and(|(_, since)| dom::now() - since >= LONG_JOB_MS)
    }

    fn begin(&mut self, task: Task) {
        let known = self.files.replace(task.files.clone());
        let is_known = known.is_some_and(|known| Arc::ptr_eq(&known, &task.files));
        let request = Request { files: (!is_known).then(|| task.files.clone()), job: (task.job)() };
        self.handle.send(encode(&request));
        self.busy = Some((task, dom::now()));
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.handle.stop();
    }
}

fn become_ready(id: u32) {
    POOL.with_borrow_mut(|pool| {
        pool.workers
            .iter_mut()
            .filter(|worker| worker.id == id)
            .for_each(|worker| worker.ready = true);
        pool.dispatch();
    });
}

fn receive(id: u32, reply: Reply) {
    let listener = POOL.with_borrow_mut(|pool| {
        let worker = pool.workers.iter_mut().find(|worker| worker.id == id)?;
        if matches!(reply, Reply::Progress(..) | Reply::Preview(_)) {
            return worker.busy.as_ref().map(|(task, _)| task.on_reply.clone());
        }
        let (task, _) = worker.busy.take()?;
        if !matches!(reply, Reply::NeedsFullWorker) {
            return Some(task.on_reply);
        }
        pool.pass_to_full_worker(task);
        None
    });
    if let Some(listener) = listener {
        listener(reply);
    }
    POOL.with_borrow_mut(Pool::dispatch);
}

/// Fails a dead worker's task, unless it was a starter that reached code which it lacks. One that
/// never started fails all that wait for its like, since another would fare no better.
fn bury(id: u32, reason: &str) {
    let failed = POOL.with_borrow_mut(|pool| {
        let Some(index) = pool.workers.iter().position(|worker| worker.id == id) else {
            return VecDeque::new();
        };
        let mut worker = pool.workers.remove(index);
        let (mut failed, rest): (VecDeque<_>, _) = std::mem::take(&mut pool.queue)
            .into_iter()
            .partition(|task| !worker.ready && pool.needs_full_worker(task) == worker.full);
        pool.queue = rest;
        match worker.busy.take() {
            Some((task, _)) if !worker.full => pool.pass_to_full_worker(task),
            busy => failed.extend(busy.map(|(task, _)| task)),
        }
        failed
    });
    for task in failed {
        let message = format!("The engine stopped: {reason}. Your work is still here.");
        (task.on_reply)(Reply::Failed(message));
    }
    POOL.with_borrow_mut(Pool::dispatch);
}
