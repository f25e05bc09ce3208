//! A whole program: one run to its end, which gives the console, the findings and the timeline,
//! and then reruns up to wherever the user wants to look.

mod breakpoints;
mod console;
mod events;
mod moving;
mod stepper;
mod survey;
mod timeline;
mod view;

pub use console::ConsolePart;
pub use moving::Journey;
pub use survey::Survey;
pub use timeline::{EventNote, Segment, SegmentKind};
pub use view::{CallNote, Ending, HostView, ProgramView, VariableNote};

use super::inspect::Inspection;
use super::request::StageLook;
use super::scene::{Now, Scene, Stage};
use crate::bytecode::Executable;
use crate::diagnostic::Sources;
use crate::document::RunPlace;
use crate::figure::cost::LaunchCost;
use crate::figure::speed::streams::Schedule;
use crate::host::Setting;
use crate::lessons::Show;
use crate::scenario::link::ProgramPlace;
use crate::trace::{Account, Bookmark, Idle};
use breakpoints::SidedLines;
use std::rc::Rc;
use stepper::{Stand, Stepper};
use timeline::{LISTED, Timeline};

pub struct ProgramRun {
    executable: Rc<Executable>,
    lines: SidedLines,
    timeline: Timeline,
    /// Empty until the program has ended.
    schedule: Schedule,
    /// All of it that is the same at every place.
    whole: ProgramView,
    stepper: Stepper,
    /// The launch that is stepped. Without one it is the host, at `stand`.
    launch: Option<u32>,
    stand: Stand,
    stand_before: Stand,
    /// The user has moved, or a link has named the place. Until then each run finds its own.
    is_place_chosen: bool,
    /// The launch in which the run was cancelled, and how many instructions it had made.
    cut_launch: Option<(u32, u64)>,
    /// The first event in the list, once the user has turned its pages.
    first_listed: Option<usize>,
    pub launch_costs: Vec<LaunchCost>,
    /// As the page has it.
    told: Option<ProgramView>,
}

impl ProgramRun {
    fn new(executable: Rc<Executable>, setting: Setting) -> Self {
        Self {
            lines: SidedLines::of(&executable),
            timeline: Timeline::default(),
            schedule: Schedule::default(),
            whole: ProgramView::default(),
            stepper: Stepper::new(executable.clone(), setting),
            executable,
            launch: None,
            stand: Stand::default(),
            stand_before: Stand::default(),
            is_place_chosen: false,
            cut_launch: None,
            first_listed: None,
            launch_costs: Vec::new(),
            told: None,
        }
    }

    fn sources(&self) -> &Sources {
        &self.executable.program.sources
    }

    fn is_at_end(&self) -> bool {
        self.stand.steps >= self.stepper.end.steps
    }

    /// Nothing if the user has not chosen it.
    pub fn place(&self) -> Option<ProgramPlace> {
        let place = match self.launch {
            Some(launch) => ProgramPlace::Launch(launch),
            None if self.is_at_end() => ProgramPlace::End,
            None => ProgramPlace::Host(self.stand.steps),
        };
        self.is_place_chosen.then_some(place)
    }

    pub fn launch(&self) -> Option<u32> {
        self.launch
    }

    /// A reply may have been dropped as stale.
    pub fn forget_what_was_told(&mut self) {
        self.told = None;
    }

    /// Nothing if the page has it already.
    pub fn fresh_view(&mut self) -> Option<Box<ProgramView>> {
        let is_stepping_host = self.launch.is_none() && self.is_place_chosen && !self.is_at_end();
        let current = match self.launch {
            Some(launch) => self.timeline.index_of_launch(launch),
            None if self.is_at_end() => None,
            None => self.timeline.index_at(&self.stand, self.sources()),
        };
        let view = ProgramView {
            segments: self.timeline.segments(current),
            launch_count: self.timeline.launch_count(),
            launch: self.launch,
            printed_so_far: is_stepping_host.then_some(self.stand.printed_bytes),
            ..self.whole.clone()
        };
        let is_fresh = self.told.replace(view.clone()).as_ref() != Some(&view);
        is_fresh.then(|| Box::new(view))
    }

    fn first_listed(&self) -> usize {
        let around = || {
            let next = self.timeline.count_before(self.stand.steps);
            next.saturating_sub(LISTED / 2)
        };
        let last = self.timeline.len().saturating_sub(LISTED);
        self.first_listed.unwrap_or_else(around).min(last)
    }

    pub fn turn_events(&mut self, forwards: bool) {
        self.first_listed = Some(match forwards {
            true => self.first_listed() + LISTED,
            false => self.first_listed().saturating_sub(LISTED),
        });
    }

    fn account(&self) -> Account {
        match &self.whole.ending {
            Some(ending) if self.is_at_end() => Account {
                headline: format!("{}.", ending.text),
                detail: self.timeline.summary(),
                is_free: false,
            },
            _ => view::account(&self.stand, self.sources()),
        }
    }

    /// Nothing while a launch is stepped.
    pub fn host_scene(&self, look: &StageLook) -> Option<Scene> {
        if self.launch.is_some() {
            return None;
        }
        let sources = self.sources();
        let span = self.stand.frames.first().map(|frame| frame.span);
        let first_event = self.first_listed();
        let view = HostView {
            account: self.account(),
            streams: self.schedule.draw(self.stand.steps, look.is_veiled),
            calls: view::calls(&self.stand, &self.stand_before, sources),
            events: self.timeline.notes(first_event, &self.stand, sources),
            first_event,
            event_count: self.timeline.len(),
        };
        let is_bookmarked = matches!(self.place(), Some(ProgramPlace::Host(_)));
        let bookmark = span.filter(|_| is_bookmarked).map(|span| Bookmark {
            span: [span.start, span.end],
            nth: 0,
            steps: 0,
        });
        Some(Scene {
            position: self.stand.steps,
            last_position: self.stepper.end.steps,
            is_racing: false,
            place: RunPlace {
                program: self.place(),
                at: bookmark,
                ..RunPlace::default()
            },
            cycles: 0,
            busy_slots: 0,
            idle: Idle::default(),
            now: span.map(|span| Now {
                pc: None,
                line: sources.line_of(span.start),
                span,
            }),
            stage: match look.show {
                Show::Speed => Stage::Speed {
                    is_veiled: look.is_veiled,
                },
                _ => Stage::Host(Box::new(view)),
            },
            inspection: Inspection::Nothing,
            story: None,
        })
    }
}
