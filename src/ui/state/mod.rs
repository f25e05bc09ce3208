//! The page's state. [`App`] is a bundle of handles, shared through context, and every change goes
//! through one of its methods.

mod address;
mod batch;
mod document;
mod playback;
mod running;
mod task;

pub use batch::Entrant;
pub use playback::SPEEDS;
pub use task::Task;

use crate::diagnostic::Diagnostic;
use crate::lessons::edits::Edits;
use crate::lessons::sweep::Cycles;
use crate::lessons::{FillIn, Show, Visit};
use crate::scenario::{Proposal, Scenario};
use crate::trace::{Moment, Trace};
use leptos::prelude::*;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

type Local<T> = RwSignal<T, LocalStorage>;

#[derive(Clone, Copy)]
pub struct App {
    pub doc: Doc,
    pub run: Run,
    pub view: View,
    /// A message that belongs to no one panel.
    pub notice: RwSignal<Option<Diagnostic>>,
    /// The fragment that needs no writing, and the one that the address bar was last known to hold.
    /// They differ while a damaged link is left to be looked at.
    address: StoredValue<String>,
    seen_address: StoredValue<String>,
}

/// What the user has written and chosen.
#[derive(Clone, Copy)]
pub struct Doc {
    /// Without guesses, and with arguments that the kernel has lost for now.
    pub draft: RwSignal<Scenario>,
    pub visit: RwSignal<Option<Visit>>,
    /// By lesson and page.
    pub predictions: RwSignal<HashMap<(&'static str, usize), Prediction>>,
    /// Runs that are kept to compare the draft with, under their titles.
    pub pinned: RwSignal<Vec<Scenario>>,
    edits: StoredValue<Edits>,
    /// What the playground held when it was last left.
    playground: StoredValue<Option<Scenario>>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Prediction {
    /// Nothing if the student only asked to be shown.
    pub said: Option<i128>,
    /// The answer at that time, before any knob was turned.
    pub was: i128,
}

#[derive(Clone, Copy)]
pub struct Run {
    /// The draft as it last compiled, with its gaps filled.
    pub proposal: Local<Option<Proposal>>,
    /// Why the draft does not run. The last good trace stays meanwhile.
    pub problem: RwSignal<Option<Diagnostic>>,
    pub status: RwSignal<Status>,
    pub trace: Local<Option<Rc<Trace>>>,
    pub moment: Local<Option<Rc<Moment>>>,
    /// The runs of the race, the draft's among them. Empty if there is nothing to compare.
    pub entrants: Local<Vec<Entrant>>,
    /// While the race is shown: where each of its runs is.
    pub standings: Local<Vec<(Entrant, Rc<Moment>)>>,
    /// The step that was asked for, which a long seek takes a while to reach. In a race, the cycle.
    pub position: RwSignal<u64>,
    pub playing: RwSignal<bool>,
    /// The cycles of the charts' runs, by their scenarios' JSON.
    pub swept: RwSignal<HashMap<String, Option<Cycles>>>,
    /// Cancel was pressed, and the recording has yet to notice.
    cancelling: StoredValue<bool>,
    recording: Task,
    seeking: Task,
    playback: Task,
    /// How long the last compilation took, in milliseconds.
    compile_time: StoredValue<f64>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    /// The trace is the draft's.
    Current,
    /// The draft has changed, and has not compiled.
    Stale,
    Running {
        instructions: u64,
        /// From 0 to 1: of the race's runs or, for a single run, of its step limit.
        share: f64,
    },
    Cancelled,
}

#[derive(Clone, Copy)]
pub struct View {
    pub show: RwSignal<Show>,
    pub tab: RwSignal<Tab>,
    /// Nothing for the usual variables.
    pub watch: RwSignal<Option<Vec<String>>>,
    pub breakpoints: RwSignal<BTreeSet<u32>>,
    /// An index into [`SPEEDS`].
    pub speed: RwSignal<usize>,
    pub pointed_lane: RwSignal<Option<usize>>,
    pub pointed_line: RwSignal<Option<u32>>,
    /// The view that the lesson's text points at.
    pub pointed_view: RwSignal<Option<String>>,
    /// The line with the editor's caret.
    pub caret_line: RwSignal<Option<u32>>,
    /// What the student has typed into the cells of a picture's row.
    pub filled_in: RwSignal<Vec<String>>,
    pub presenting: RwSignal<bool>,
    pub help: RwSignal<bool>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Kernel,
    Instructions,
    Launch,
    Memory,
    Output,
}

impl Tab {
    pub const ALL: [Tab; 5] = [Tab::Kernel, Tab::Instructions, Tab::Launch, Tab::Memory, Tab::Output];

    pub fn name(self) -> &'static str {
        ["Kernel", "Instructions", "Launch", "Memory", "Output"][self as usize]
    }
}

/// Sets a signal only if that changes it, so that nothing is redrawn in vain.
pub fn change<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if signal.with_untracked(|old| *old != value) {
        signal.set(value);
    }
}

pub fn app() -> App {
    expect_context()
}

impl App {
    pub fn new() -> Self {
        Self {
            doc: Doc {
                draft: RwSignal::default(),
                visit: RwSignal::default(),
                predictions: RwSignal::default(),
                pinned: RwSignal::default(),
                edits: StoredValue::default(),
                playground: StoredValue::default(),
            },
            run: Run {
                proposal: RwSignal::new_local(None),
                problem: RwSignal::default(),
                status: RwSignal::new(Status::Stale),
                trace: RwSignal::new_local(None),
                moment: RwSignal::new_local(None),
                entrants: RwSignal::new_local(Vec::new()),
                standings: RwSignal::new_local(Vec::new()),
                cancelling: StoredValue::default(),
                position: RwSignal::default(),
                playing: RwSignal::default(),
                swept: RwSignal::default(),
                recording: Task::new(),
                seeking: Task::new(),
                playback: Task::new(),
                compile_time: StoredValue::default(),
            },
            view: View {
                show: RwSignal::default(),
                tab: RwSignal::new(Tab::Kernel),
                watch: RwSignal::default(),
                breakpoints: RwSignal::default(),
                speed: RwSignal::new(1),
                pointed_lane: RwSignal::default(),
                pointed_line: RwSignal::default(),
                pointed_view: RwSignal::default(),
                caret_line: RwSignal::default(),
                filled_in: RwSignal::default(),
                presenting: RwSignal::default(),
                help: RwSignal::default(),
            },
            notice: RwSignal::default(),
            address: StoredValue::default(),
            seen_address: StoredValue::default(),
        }
    }

    /// Reads the trace, or gives the default if there is none yet.
    pub fn of_trace<T: Default>(self, read: impl FnOnce(&Rc<Trace>) -> T) -> T {
        self.run.trace.get().as_ref().map(read).unwrap_or_default()
    }

    pub fn of_moment<T: Default>(self, read: impl FnOnce(&Moment) -> T) -> T {
        self.run.moment.get().as_deref().map(read).unwrap_or_default()
    }

    /// While a prediction is open, all that would give its answer away is hidden.
    pub fn hides_future(self) -> bool {
        let asked = self.doc.visit.with(|visit| {
            visit
                .as_ref()
                .filter(|visit| visit.page().asks())
                .map(|visit| (visit.lesson.id, visit.page_index))
        });
        asked.is_some_and(|page| self.doc.predictions.with(|predictions| !predictions.contains_key(&page)))
    }

    /// The row that the student is to fill in, while that is open.
    pub fn open_fill_in(self) -> Option<&'static FillIn> {
        self.doc.visit.with(|visit| visit.as_ref()?.page().fill_in.as_ref()).filter(|_| self.hides_future())
    }

    /// Where a run starts: at 0 or, for a row to fill in, with the rows before it written.
    pub fn first_step(self) -> u64 {
        let step = |trace: &Rc<Trace>| {
            trace.history.step_before_writing(trace.job().region_named(self.open_fill_in()?.buffer)?)
        };
        self.of_trace(step).unwrap_or(0)
    }

    pub fn is_racing(self) -> bool {
        self.view.show.get() == Show::Race && self.run.entrants.with(|entrants| !entrants.is_empty())
    }

    pub fn last_position(self) -> u64 {
        match self.is_racing() {
            true => self
                .run
                .entrants
                .with(|entrants| entrants.iter().map(|entrant| entrant.trace.end.cycles).max().unwrap_or(0)),
            false => self.of_trace(|trace| trace.end.steps),
        }
    }

    pub fn watched(self) -> Vec<String> {
        let of_page = || {
            self.doc.visit.with(|visit| {
                visit.as_ref().map(|visit| visit.page().watch.iter().map(|&name| name.into()).collect())
            })
        };
        let chosen: Option<Vec<String>> = self.view.watch.get().or_else(of_page);
        self.of_trace(|trace| {
            let program = &trace.job().program;
            let mut names = chosen.unwrap_or_else(|| crate::figure::lanes::usual_watches(program));
            names.retain(|name| program.variables.iter().any(|variable| variable.name == *name));
            names
        })
    }

    pub fn toggle_breakpoint(self, line: u32) {
        self.view.breakpoints.update(|lines| _ = lines.remove(&line) || lines.insert(line));
    }

    pub fn present(self, on: bool) {
        change(self.view.presenting, on);
        let Some(root) = leptos::prelude::document().document_element() else { return };
        if on {
            // Where full screen is refused, the larger layout still helps.
            let _ = root.request_fullscreen();
        } else if leptos::prelude::document().fullscreen_element().is_some() {
            leptos::prelude::document().exit_fullscreen();
        }
    }
}
