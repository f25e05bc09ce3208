//! The page's state. [`App`] is a bundle of signals, and every change goes through one of its methods.

mod address;
mod batch;
mod derived;
mod document;
mod drafts;
mod lecture;
mod playback;
mod predictions;
mod queue;
mod running;
mod task;

pub use batch::Entrant;
pub use playback::SPEEDS;
pub use predictions::{OF_LESSON, Prediction, page_key};
pub use task::Task;

use super::reactive::{Signal, spawn};
use super::storage::Draft;
use super::widgets::Typed;
use crate::diagnostic::Diagnostic;
use crate::lessons::edits::Edits;
use crate::lessons::sweep::Cycles;
use crate::lessons::{Page, Show, Visit};
use crate::machine::Job;
use crate::scenario::lecture::Lecture;
use crate::scenario::{Proposal, Scenario};
use crate::trace::{Moment, Trace};
use std::collections::BTreeSet;
use std::rc::Rc;

/// A reference, so that the many closures that hold it stay small.
#[derive(Clone, Copy)]
pub struct App(&'static State);

#[derive(Default)]
pub struct State {
    pub doc: Doc,
    pub run: Run,
    pub view: View,
    /// A message that belongs to no one panel.
    pub notice: Signal<Option<Diagnostic>>,
    /// A word that something worked, which goes by itself.
    pub toast: Signal<String>,
    toasting: Task,
    /// The draft that a link has been opened over.
    pub offered: Signal<Option<Draft>>,
    slots: [Signal<drafts::Slot>; 2],
    /// The fragment that needs no writing, and the one that the address bar was last known to hold.
    /// They differ while a damaged link is left to be looked at.
    address: Signal<String>,
    seen_address: Signal<String>,
}

impl std::ops::Deref for App {
    type Target = State;

    fn deref(&self) -> &State {
        self.0
    }
}

/// What the user has written and chosen.
#[derive(Default)]
pub struct Doc {
    /// Without guesses, and with arguments that the kernel has lost for now.
    pub draft: Signal<Scenario>,
    /// The draft's source as it was opened.
    pub starter: Signal<String>,
    pub visit: Signal<Option<Visit>>,
    pub lecture: Signal<Lecture>,
    /// Runs that are kept to compare the draft with, under their titles.
    pub pinned: Signal<Vec<Scenario>>,
    /// The lessons' pages that have been opened, with the prediction made on each.
    pub progress: Signal<predictions::Predictions>,
    /// Those made in a lecture or a presentation, which start afresh each time.
    revealed: Signal<predictions::Predictions>,
    edits: Signal<Edits>,
    derived: derived::Derived,
    /// What the playground held when it was last left.
    playground: Signal<Option<Scenario>>,
}

#[derive(Default)]
pub struct Run {
    /// The draft as it last compiled, with its gaps filled.
    pub proposal: Signal<Option<Proposal>>,
    /// Why the draft does not run. The last good trace stays meanwhile.
    pub problem: Signal<Option<Diagnostic>>,
    pub status: Signal<Status>,
    pub progress: Signal<Progress>,
    pub trace: Signal<Option<Rc<Trace>>>,
    pub moment: Signal<Option<Rc<Moment>>>,
    /// The runs of the race, the draft's among them. Empty if there is nothing to compare.
    pub entrants: Signal<Vec<Entrant>>,
    /// While the race is shown: where each of its runs is.
    pub standings: Signal<Vec<(Entrant, Rc<Moment>)>>,
    /// The step that was asked for, which a long seek takes a while to reach. In a race, the cycle.
    pub position: Signal<u64>,
    pub playing: Signal<bool>,
    /// The cycles of the charts' runs, by their scenarios.
    pub swept: Signal<Vec<(Rc<Scenario>, Option<Cycles>)>>,
    pub queue: queue::Queue,
    /// The draft's, which may be ahead of the trace's.
    job: Signal<Option<Rc<Job>>>,
    /// Cancel was pressed, and the recording has yet to notice.
    cancelling: Signal<bool>,
    recording: Task,
    seeking: Task,
    playback: Task,
    /// How long the last compilation took, in milliseconds.
    compile_time: Signal<f64>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Status {
    /// The trace is the draft's.
    Current,
    /// The draft has changed, and has not compiled.
    #[default]
    Stale,
    Running,
    Cancelled,
}

/// Apart from the status, which most of the page follows, since this changes with every slice.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub instructions: u64,
    /// From 0 to 1: of the race's runs or, for a single run, of its step limit.
    pub share: f64,
}

#[derive(Default)]
pub struct View {
    pub show: Signal<Show>,
    pub tab: Signal<Tab>,
    /// Nothing for the usual variables.
    pub watch: Signal<Option<Vec<String>>>,
    pub breakpoints: Signal<BTreeSet<u32>>,
    /// An index into [`SPEEDS`].
    pub speed: Signal<usize>,
    pub pointed_lane: Signal<Option<usize>>,
    pub pointed_line: Signal<Option<u32>>,
    /// The view that the lesson's text points at.
    pub pointed_view: Signal<Option<String>>,
    /// The line with the editor's caret.
    pub caret_line: Signal<Option<u32>>,
    /// What the student has typed into the cells of a picture's row.
    pub filled_in: Signal<Vec<String>>,
    pub typed: Signal<Option<Typed>>,
    pub presenting: Signal<bool>,
    /// The names of the panels that a presentation leaves out.
    pub hidden: Signal<Vec<String>>,
    pub authoring: Signal<bool>,
    pub dialog: Signal<Option<Dialog>>,
    /// Each file to grade, with its text.
    pub submissions: Signal<Vec<(String, crate::diagnostic::Result<String>)>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    Help,
    Share,
    QrCode,
    Drafts,
    Grades,
    Worksheets,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Kernel,
    Instructions,
    Launch,
    Memory,
    Output,
}

impl Tab {
    pub const ALL: [Tab; 5] = [
        Tab::Kernel,
        Tab::Instructions,
        Tab::Launch,
        Tab::Memory,
        Tab::Output,
    ];

    pub fn name(self) -> &'static str {
        ["Kernel", "Instructions", "Launch", "Memory", "Output"][self as usize]
    }
}

/// The page's one app. Its signals belong to whoever calls this first.
pub fn app() -> App {
    thread_local!(static APP: App = App(Box::leak(Box::default())));
    APP.with(|app| *app)
}

impl App {
    pub fn start(self) {
        self.view.speed.set(1);
        self.load_progress();
        self.follow_address();
    }

    /// Reads the trace, or gives the default if there is none yet.
    pub fn of_trace<T: Default>(self, read: impl FnOnce(&Rc<Trace>) -> T) -> T {
        self.run.trace.get().as_ref().map(read).unwrap_or_default()
    }

    pub fn of_moment<T: Default>(self, read: impl FnOnce(&Moment) -> T) -> T {
        self.run
            .moment
            .get()
            .as_deref()
            .map(read)
            .unwrap_or_default()
    }

    pub fn page(self) -> Option<&'static Page> {
        Option::as_ref(&self.doc.visit.read()).map(Visit::page)
    }

    pub fn is_current(self) -> bool {
        self.run.status.get() == Status::Current
    }

    /// The draft as it runs, guesses included.
    pub fn running(self) -> Scenario {
        let proposal = self.run.proposal.read();
        let proposal = Option::as_ref(&proposal).filter(|_| self.run.status.get() != Status::Stale);
        proposal.map_or_else(
            || self.doc.draft.get(),
            |proposal| proposal.scenario.clone(),
        )
    }

    pub fn title(self) -> String {
        self.doc
            .draft
            .read()
            .title
            .clone()
            .unwrap_or("Playground".into())
    }

    pub fn is_racing(self) -> bool {
        self.view.show.get() == Show::Race && !self.run.entrants.read().is_empty()
    }

    pub fn last_position(self) -> u64 {
        match self.is_racing() {
            true => self
                .run
                .entrants
                .read()
                .iter()
                .map(|entrant| entrant.trace.end.cycles)
                .max()
                .unwrap_or(0),
            false => self.of_trace(|trace| trace.end.steps),
        }
    }

    pub fn watched(self) -> Vec<String> {
        let chosen = self
            .view
            .watch
            .get()
            .or_else(|| self.page().map(Page::watched));
        self.of_trace(|trace| crate::figure::lanes::watched(&trace.job().program, chosen))
    }

    pub fn toggle_breakpoint(self, line: u32) {
        self.view
            .breakpoints
            .update(|lines| _ = lines.remove(&line) || lines.insert(line));
    }

    /// Shows an error, if there is one.
    pub fn report(self, result: crate::diagnostic::Result<()>) {
        result
            .err()
            .into_iter()
            .for_each(|error| self.notice.set(Some(error)));
    }

    pub fn say(self, text: &str) {
        self.toast.set(text.into());
        let (is_latest, time) = (self.toasting.begin(), 1200 + 60 * text.len() as u32);
        spawn(async move {
            super::browser::sleep(time).await;
            is_latest().then(|| self.toast.set(String::new()));
        });
    }
}
