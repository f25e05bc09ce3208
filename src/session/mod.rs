//! Joins a [`Document`] to a runner that may be in another thread. Knows nothing of the browser.
//!
//! Requests are numbered, and a reply from before the latest order is dropped. Keys and clicks that
//! come before their run is ready wait for it, in their order.

mod action;
mod playback;

pub use action::RunAction;
pub use playback::{Playback, SPEEDS};

use crate::diagnostic::{Diagnostic, FileName, Result, SourceLine};
use crate::document::{self, Document, Effect, Prediction, RunPlace, SettingChange};
use crate::figure::Panel;
use crate::lessons::{Show, Visit};
use crate::runner::{
    ConsolePart, CostReport, News, Order, ProgramView, Progress, Request, Room, RunnerCommand,
    Scene, Setup, StageLook, Summary, Turn,
};
use crate::scenario::link::Link;
use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

pub struct Session {
    pub document: Document,
    pub state: RunState,
    /// The draft as it last compiled.
    pub setup: Option<Arc<Setup>>,
    /// Of the last run that worked.
    pub summary: Option<Arc<Summary>>,
    pub scene: Option<Arc<Scene>>,
    /// If that was of a whole program. They come while it runs.
    pub program: Option<Arc<ProgramView>>,
    pub console: Option<Arc<Vec<ConsolePart>>>,
    /// The estimate comes after the run, and nothing waits for it.
    pub cost: Option<Arc<CostReport>>,
    pub playback: playback::Playback,
    room: Room,
    /// As the runner has it.
    look: Option<StageLook>,
    /// The numbers of the latest command, of the latest order, and of the latest command that is
    /// done.
    sent: u64,
    ordered: u64,
    drawn: u64,
    /// That of the latest order that opened something.
    opened: u64,
    /// What is shown is of something that is no longer open, and stays only so as not to flicker.
    is_left_over: bool,
    /// The editor shows the file of each step, until the user edits or picks another.
    follows_step: bool,
    waiting: VecDeque<RunAction>,
    /// The position that a slider has asked for, until the run is there.
    wanted_position: Option<u64>,
    /// What the student said, while the runner works out the answer.
    said: Option<i128>,
    outputs: Vec<Output>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RunState {
    /// The error of the text before stays meanwhile, so that it does not blink at each key.
    Compiling {
        earlier: Option<Diagnostic>,
    },
    Recording(Progress),
    /// What is shown is the draft's.
    Ready,
    Failed(Diagnostic),
    Cancelled,
    /// With the panic's message.
    Crashed(String),
}

impl RunState {
    /// Why the draft does not run.
    pub fn problem(&self) -> Option<&Diagnostic> {
        match self {
            Self::Failed(error)
            | Self::Compiling {
                earlier: Some(error),
            } => Some(error),
            _ => None,
        }
    }

    pub fn is_working(&self) -> bool {
        matches!(self, Self::Compiling { .. } | Self::Recording(_))
    }
}

/// What the session asks of the page.
#[derive(Clone, Debug)]
pub enum Output {
    Send(Request),
    /// Ends the runner's thread, and starts another.
    RestartRunner,
    /// What is in the document has changed.
    Changed,
    Leave(Box<Link>),
    Notice(Option<Diagnostic>),
    Say(String),
    /// A moment of the lecture was marked.
    Marked,
}

impl Session {
    pub fn new(document: Document) -> Self {
        Self {
            document,
            state: RunState::Compiling { earlier: None },
            setup: None,
            summary: None,
            scene: None,
            program: None,
            console: None,
            cost: None,
            playback: playback::Playback::default(),
            room: Room::default(),
            look: None,
            sent: 0,
            ordered: 0,
            drawn: 0,
            opened: 0,
            is_left_over: false,
            follows_step: false,
            waiting: VecDeque::new(),
            wanted_position: None,
            said: None,
            outputs: Vec::new(),
        }
    }

    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    /// Whether anything that was asked for is still to be done.
    pub fn is_busy(&self) -> bool {
        self.drawn < self.sent || !self.waiting.is_empty()
    }

    pub fn position(&self) -> u64 {
        self.wanted_position
            .unwrap_or_else(|| self.scene.as_ref().map_or(0, |scene| scene.position))
    }

    /// Opening something else drops the keys that were waiting for the run.
    pub fn command(&mut self, command: document::Command) -> Result<()> {
        let openings = self.document.openings;
        self.follows_step &= !matches!(command, document::Command::ShowFile(_));
        let result = self.apply(command);
        if self.document.openings != openings {
            self.waiting.clear();
            self.wanted_position = None;
        }
        result
    }

    fn apply(&mut self, command: document::Command) -> Result<()> {
        let result = self.document.apply(command);
        self.outputs.push(Output::Changed);
        self.follow_document();
        result
    }

    fn apply_or_tell(&mut self, command: document::Command) {
        if let Err(error) = self.apply(command) {
            self.outputs.push(Output::Notice(Some(error)));
        }
    }

    pub fn save(&mut self) {
        self.document.save();
        self.follow_document();
    }

    fn follow_document(&mut self) {
        let effects = self.document.take_effects();
        let is_opened = effects.contains(&Effect::Opened);
        let is_changed = effects.contains(&Effect::Changed);
        for effect in effects {
            match effect {
                Effect::Leave(link) => self.outputs.push(Output::Leave(link)),
                Effect::Notice(notice) => self.outputs.push(Output::Notice(notice)),
                Effect::Say(text) => self.outputs.push(Output::Say(text)),
                Effect::Opened | Effect::Changed => {}
            }
        }
        self.send_look();
        if is_opened || is_changed {
            self.order(is_opened);
        }
    }

    fn send(&mut self, command: RunnerCommand) {
        self.follows_step |= matches!(command, RunnerCommand::Move(_));
        self.sent += 1;
        self.outputs.push(Output::Send(Request::Command {
            number: self.sent,
            command,
        }));
    }

    fn send_look(&mut self) {
        let document = &self.document;
        let is_veiled = document.has_open_question();
        let look = StageLook {
            show: document.show,
            tab: document.tab,
            watch: document.watched(),
            asked: document.asked(),
            is_veiled,
            filled_in: if is_veiled {
                Vec::new()
            } else {
                document.filled_in.clone()
            },
            memory: document.staged_or(
                self.summary
                    .as_ref()
                    .map_or(&[], |summary| &summary.usual_memory),
            ),
            picks_study: document.staging.picks_study,
            draws_access: document.lead() == Some(Panel::Access),
            wants_cost: document.shows_cost() || document.shows_shares(),
            against: document.staging.cost.against.clone(),
            room: self.room,
        };
        if self.look.as_ref() != Some(&look) {
            self.look = Some(look.clone());
            self.send(RunnerCommand::Look(Box::new(look)));
        }
    }

    fn order(&mut self, is_opened: bool) {
        let opens_at = is_opened.then(|| self.document.place());
        self.order_at(opens_at, BTreeSet::new());
    }

    fn order_at(&mut self, opens_at: Option<RunPlace>, breakpoints: BTreeSet<SourceLine>) {
        let is_opened = opens_at.is_some();
        self.playback.pause();
        self.follows_step = is_opened;
        if is_opened {
            self.setup = None;
            self.cost = None;
            self.is_left_over = true;
        }
        let earlier = if is_opened {
            None
        } else {
            self.state.problem().cloned()
        };
        self.state = RunState::Compiling { earlier };
        self.send(RunnerCommand::Run(Box::new(Order {
            entries: self.document.entries(),
            guessed: self.document.guessed(),
            lesson: self.document.visit.as_ref().map(Visit::link),
            opens_at,
            breakpoints,
        })));
        self.ordered = self.sent;
        if is_opened {
            self.opened = self.sent;
        }
    }

    pub fn measure(&mut self, change: impl FnOnce(&mut Room)) {
        change(&mut self.room);
        self.send_look();
    }

    pub fn turn(&mut self, turn: Turn) {
        self.send(RunnerCommand::Turn(turn));
    }

    /// From its start, and up to the first breakpoint.
    pub fn run_main(&mut self) {
        if !self.document.draft.main {
            self.apply_or_tell(document::Command::Set(SettingChange::Main(true)));
        }
        self.waiting.clear();
        self.wanted_position = None;
        self.forget_program();
        self.send_look();
        self.order_at(Some(RunPlace::default()), self.document.breakpoints.clone());
    }

    fn forget_program(&mut self) {
        self.program = None;
        self.console = None;
    }

    /// After a cancelled run, or a crash.
    pub fn run_again(&mut self) {
        self.send_look();
        self.order(self.is_left_over);
    }

    pub fn cancel(&mut self) {
        self.waiting.clear();
        match self.state {
            // The compiler does not pause, and so hears nothing.
            RunState::Compiling { .. } => self.lose_runner(RunState::Cancelled),
            _ => self.send(RunnerCommand::Cancel),
        }
    }

    /// The draft is not run again unasked, since it may be what caused this.
    pub fn note_crash(&mut self, message: String) {
        self.lose_runner(RunState::Crashed(message));
    }

    fn lose_runner(&mut self, state: RunState) {
        self.outputs.push(Output::RestartRunner);
        self.state = state;
        self.playback.pause();
        self.waiting.clear();
        self.wanted_position = None;
        self.summary = None;
        self.scene = None;
        self.cost = None;
        self.forget_program();
        self.look = None;
        self.is_left_over = true;
        self.drawn = self.sent;
        self.ordered = self.sent + 1;
        self.opened = self.ordered;
    }

    pub fn receive(&mut self, number: u64, news: News) {
        // An edit does not take back a prediction that was checked before it.
        let oldest = match news {
            News::Answered(_) => self.opened,
            _ => self.ordered,
        };
        if number < oldest {
            return;
        }
        match news {
            News::Compiled(setup) => {
                if !setup.scenario.main {
                    self.forget_program();
                }
                self.document.note_proposal(setup.proposed());
                self.setup = Some(setup.into());
                self.outputs.push(Output::Changed);
            }
            News::Failed(error) => {
                if let (Some(span), Ok(sources)) = (error.span, self.document.draft.sources()) {
                    self.follow_into(sources.file_of(span.start).name);
                }
                self.state = RunState::Failed(error);
            }
            // The last run that worked can be stepped while the draft has an error.
            News::Progress(_) if matches!(self.state, RunState::Failed(_)) => {}
            News::Progress(progress) => self.state = RunState::Recording(progress),
            News::Program(view) => {
                // Beside a timeline that is growing, a stage of the run before would mislead.
                if view.ending.is_none() {
                    self.summary = None;
                    self.scene = None;
                }
                self.program = Some(view.into());
            }
            News::Printed(parts) => self.console = Some(parts.into()),
            News::Cost(report) => self.cost = Some(report.into()),
            News::Cancelled => self.state = RunState::Cancelled,
            News::Notice(error) => self.outputs.push(Output::Notice(Some(error))),
            News::Stopped => self.playback.pause(),
            News::Answered(answer) => {
                let prediction = Prediction {
                    said: answer.and(self.said),
                    was: answer.unwrap_or(0),
                };
                self.apply_or_tell(document::Command::Predict(Some(prediction)));
            }
            News::Drawn { summary, scene } => self.show(number, summary, scene),
        }
    }

    fn show(&mut self, number: u64, summary: Option<Box<Summary>>, scene: Option<Box<Scene>>) {
        self.drawn = number;
        if summary.is_some() || scene.is_none() {
            self.summary = summary.map(Arc::from);
        }
        self.scene = scene.map(Arc::from);
        self.is_left_over = self.scene.is_none();
        if self.scene.is_none() {
            self.forget_program();
        }
        if self.state.is_working() {
            self.state = RunState::Ready;
        }
        if let (Some(scene), RunState::Ready) = (&self.scene, &self.state) {
            let is_another_warp = scene.place.warp != self.document.place().warp;
            self.document.note_place(scene.place);
            if is_another_warp {
                self.outputs.push(Output::Changed);
            }
            if self.document.show == Show::Race && !scene.is_racing && number == self.sent {
                self.apply_or_tell(document::Command::Show(Show::Warp));
            }
        }
        if let Some(now) = self.scene.as_ref().and_then(|scene| scene.now)
            && self.state == RunState::Ready
        {
            self.follow_into(now.line.file);
        }
        self.send_look();
        self.do_what_waits();
    }

    fn follow_into(&mut self, file: FileName) {
        if self.follows_step && file != self.document.shown_file {
            self.apply_or_tell(document::Command::ShowFile(file));
        }
    }
}
