//! The page without a browser: a session and a real runner, joined as the worker joins them.

mod access;
mod cost;
mod courses;
mod drafts;
mod editing;
mod exercises;
mod files;
mod host_stepping;
mod keeping;
mod lectures;
mod links;
mod manuscripts;
mod own_lessons;
mod programs;
mod progress;
mod questions;
mod races;
mod released;
mod scheduler;
mod side_by_side;
mod staging;
mod tasks;
mod timing;
mod writing;

use crate::diagnostic::{Diagnostic, Result};
use crate::document::store::{Draft, Store};
use crate::document::{Command, Document};
use crate::figure::stage::{RaceViews, WarpViews};
use crate::runner::{Move, Product, Reply, Request, Runner, Scene, Stage, Summary, Task};
use crate::scenario::Scenario;
use crate::scenario::link::Link;
use crate::session::{Output, RunAction, RunState, Session};
use serde_json::{Value, json};
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard};

const PLAYGROUND: &str = "#playground";
/// It asks for the cycles, which are 7.
const BRANCH: &str = "#lesson/branch-cost/1?page=2";

/// The browser's storage. Its clones are the same storage, as other tabs see it.
#[derive(Clone, Default)]
struct Storage(Arc<Mutex<Stored>>);

#[derive(Default)]
struct Stored {
    entries: BTreeMap<String, String>,
    is_full: bool,
    ticks: u32,
}

impl Storage {
    fn lock(&self) -> MutexGuard<'_, Stored> {
        self.0.lock().unwrap()
    }

    fn tick(&self) -> u32 {
        let mut stored = self.lock();
        stored.ticks += 1;
        stored.ticks
    }

    fn titles(&self) -> Vec<String> {
        let mut titles = Vec::from_iter(Draft::all(self).into_iter().map(|draft| draft.title));
        titles.sort();
        titles
    }

    /// Of all the drafts, and of their rivals.
    fn sources(&self) -> String {
        let mut sources = String::new();
        for draft in Draft::all(self) {
            let link = Link::decode(&draft.link).unwrap();
            for scenario in link.scenario.iter().chain(link.view.rivals.values()) {
                sources += scenario.source();
            }
        }
        sources
    }
}

impl Store for Storage {
    fn get(&self, key: &str) -> Option<String> {
        self.lock().entries.get(key).cloned()
    }

    fn set(&self, key: &str, value: &str) -> bool {
        let mut stored = self.lock();
        let fits = !stored.is_full || value.len() <= stored.entries.get(key).map_or(0, String::len);
        if fits {
            stored.entries.insert(key.into(), value.into());
        }
        fits
    }

    fn remove(&self, key: &str) {
        self.lock().entries.remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.lock().entries.keys().cloned().collect()
    }

    fn now(&self) -> f64 {
        self.tick().into()
    }

    fn new_id(&self) -> String {
        self.tick().to_string()
    }
}

/// A browser's tab. Its runner works, and is heard, only when a test says so: the methods that
/// stand for a user's deeds wait for it, and calls on `session` do not.
struct Tab {
    session: Session,
    storage: Storage,
    runner: Runner,
    requests: VecDeque<String>,
    replies: VecDeque<Vec<u8>>,
    /// Every reply that has arrived, stale or not.
    heard: Vec<Reply>,
    notice: Option<Diagnostic>,
    /// What the Back button returns to.
    left: Vec<Link>,
    restarts: u32,
}

impl Tab {
    fn blank(storage: &Storage) -> Self {
        Self {
            session: Session::new(Document::new(Box::new(storage.clone()))),
            storage: storage.clone(),
            runner: Runner::default(),
            requests: VecDeque::new(),
            replies: VecDeque::new(),
            heard: Vec::new(),
            notice: None,
            left: Vec::new(),
            restarts: 0,
        }
    }

    fn open(fragment: &str) -> Self {
        Self::open_in(&Storage::default(), fragment)
    }

    fn open_in(storage: &Storage, fragment: &str) -> Self {
        let mut tab = Self::blank(storage);
        tab.command(address(fragment));
        tab
    }

    fn reload(&mut self) {
        self.reload_at(&self.address());
    }

    /// The browser may ask for an address that the page has already replaced.
    fn reload_at(&mut self, fragment: &str) {
        let addresses = [fragment.into(), self.address()];
        self.session.document.save_before_closing(&addresses);
        *self = Self::blank(&self.storage);
        self.command(Command::OpenAddress {
            fragment: fragment.into(),
            is_reload: true,
        });
    }

    fn post(&mut self, request: &Request) {
        self.requests
            .push_back(serde_json::to_string(request).unwrap());
    }

    fn take_outputs(&mut self) {
        for output in self.session.take_outputs() {
            match output {
                Output::Send(request) => self.post(&request),
                Output::RestartRunner => {
                    self.runner = Runner::default();
                    self.requests.clear();
                    self.restarts += 1;
                }
                Output::Leave(link) => self.left.push(*link),
                Output::Notice(notice) => self.notice = notice,
                _ => {}
            }
        }
    }

    /// The runner hears what was sent, and works for at most so many slices. Its replies are then
    /// on their way.
    fn work(&mut self, slices: usize) {
        self.take_outputs();
        for request in self.requests.drain(..) {
            self.runner.receive(serde_json::from_str(&request).unwrap());
        }
        for _ in 0..slices {
            if !self.runner.advance() {
                break;
            }
        }
        for reply in self.runner.take_replies() {
            self.replies
                .push_back(postcard::to_allocvec(&reply).unwrap());
        }
    }

    fn hear(&mut self) {
        for bytes in self.replies.drain(..) {
            let reply: Reply = postcard::from_bytes(&bytes).unwrap();
            self.heard.push(reply.clone());
            if let Reply::News { number, news } = reply {
                self.session.receive(number, news);
            }
        }
        self.take_outputs();
    }

    fn settle(&mut self) {
        loop {
            self.work(usize::MAX);
            self.hear();
            if self.requests.is_empty() {
                break;
            }
        }
        assert!(!self.session.is_busy() && !self.session.state.is_working());
    }

    #[track_caller]
    fn command(&mut self, command: Command) {
        self.session.command(command).unwrap();
        self.settle();
    }

    fn act(&mut self, action: RunAction) {
        self.session.act(action);
        self.settle();
    }

    fn go_to(&mut self, position: u64) {
        self.act(RunAction::Move(Move::To(position)));
    }

    /// As a pause in typing does.
    fn save(&mut self) {
        self.session.save();
        self.settle();
    }

    fn fill(&mut self, source: &str) {
        self.command(typing(source));
    }

    #[track_caller]
    fn replace(&mut self, old: &str, new: &str) {
        assert!(self.source().contains(old), "{}", self.source());
        self.fill(&self.source().replacen(old, new, 1));
    }

    #[track_caller]
    fn turn_knob(&mut self, id: &str, value: &str) {
        self.command(knob(id, value));
    }

    /// All that the task makes, in its order.
    fn perform(&mut self, task: Task) -> Vec<Result<Product>> {
        self.heard.clear();
        let task = Box::new(task);
        self.post(&Request::StartTask { id: 1, task });
        self.settle();
        self.products()
    }

    fn products(&self) -> Vec<Result<Product>> {
        let product = |reply: &Reply| match reply {
            Reply::Made { product, .. } => Some(product.clone()),
            Reply::News { .. } => None,
        };
        self.heard.iter().filter_map(product).collect()
    }

    fn document(&self) -> &Document {
        &self.session.document
    }

    fn source(&self) -> &str {
        self.document().draft.source()
    }

    fn address(&self) -> String {
        self.document().link().encode().unwrap()
    }

    /// As the page does when the check has passed.
    fn pass_check(&mut self) {
        self.command(Command::NotePass(Box::new(self.document().to_check())));
    }

    fn page_number(&self) -> usize {
        self.document().visit.as_ref().unwrap().page_index + 1
    }

    fn knob_value(&self, id: &str) -> &str {
        let visit = self.document().visit.as_ref().unwrap();
        visit.value(visit.lesson.knob(id).unwrap())
    }

    #[track_caller]
    fn scene(&self) -> &Scene {
        self.session.scene.as_ref().unwrap()
    }

    #[track_caller]
    fn summary(&self) -> &Summary {
        self.session.summary.as_ref().unwrap()
    }

    #[track_caller]
    fn warp(&self) -> &WarpViews {
        match &self.scene().stage {
            Stage::Warp(views) => views,
            _ => panic!("the stage does not show one warp"),
        }
    }

    #[track_caller]
    fn race(&self) -> &RaceViews {
        match &self.scene().stage {
            Stage::Race(views) => views,
            _ => panic!("the stage does not show a race"),
        }
    }

    #[track_caller]
    fn score(&self, name: &str) -> &[String] {
        let scores = &self.race().scores;
        let score = scores.iter().find(|score| score.name == name);
        &score.unwrap().values
    }

    /// The step's sentence.
    fn account(&self) -> String {
        let account = match &self.scene().stage {
            Stage::Race(views) => &views.account,
            _ => &self.warp().account,
        };
        format!("{} {}", account.headline, account.detail)
    }

    /// Goes to the end.
    #[track_caller]
    fn cycles(&mut self) -> u64 {
        assert_eq!(self.session.state, RunState::Ready);
        self.go_to(u64::MAX);
        self.scene().cycles
    }
}

fn address(fragment: &str) -> Command {
    Command::OpenAddress {
        fragment: fragment.into(),
        is_reload: false,
    }
}

fn typing(source: &str) -> Command {
    Command::Type {
        source: source.into(),
        continues: false,
    }
}

fn knob(id: &str, value: &str) -> Command {
    Command::TurnKnob {
        id: id.into(),
        value: value.into(),
    }
}

/// Selects all, and types a few letters at a time.
fn keystrokes(source: &str) -> impl Iterator<Item = Command> {
    let ends = (1..source.len()).step_by(8).chain([source.len()]);
    ends.map(|end| Command::Type {
        source: source[..end].into(),
        continues: end > 1,
    })
}

fn kernel(name: &str) -> String {
    format!("__global__ void {name}() {{ doWork(3); }}")
}

fn link_to(mut scenario: Value) -> String {
    scenario["version"] = json!(1);
    let link = Link {
        scenario: Some(Scenario::from_json(&scenario.to_string()).unwrap().0),
        ..Link::default()
    };
    link.encode().unwrap()
}

fn file(name: &str, text: &str) -> (String, Result<String>) {
    (name.into(), Ok(text.into()))
}
