//! Compiles, records and seeks, and answers with what is to be drawn. Knows nothing of the browser.
//!
//! The page keeps it in a worker. It does a moment's work with each [`Runner::advance`], so that
//! requests are heard in between.

mod batch;
mod check;
mod costing;
mod finding;
mod grading;
mod inspect;
mod moving;
mod program;
mod reply;
mod request;
mod run;
mod scene;
mod setup;
mod story;
mod summary;
mod task;

pub use check::{CaseLine, Clue};
pub use costing::{CostReport, CostState};
pub use finding::{FindingNote, HostSite, Site};
pub use grading::GradeRow;
pub use inspect::{Inspection, Listed, Listing, RegionPage};
pub use program::{
    CallNote, ConsolePart, Ending, EventNote, HostView, ProgramView, Segment, SegmentKind,
    VariableNote,
};
pub use reply::{News, Progress, Reply};
pub use request::{Move, Order, Request, Room, RunnerCommand, StageLook, Turn};
pub use scene::{Scene, Stage};
pub use setup::{KernelSetup, Setup};
pub use story::{CellPast, CellSource, CellStory};
pub use summary::{Flag, Rival, Summary};
pub use task::{Charts, LinkFile, Product, Task};

use crate::diagnostic::Result;
use crate::lessons::race::RaceEntry;
use crate::lessons::{self, Visit};
use crate::machine::Job;
use crate::scenario::Scenario;
use crate::scenario::link::Link;
use crate::trace::{Goal, Search, Seek, Stop};
use batch::{Batch, Target};
use program::{Journey, ProgramRun, Survey};
use run::Run;
use std::collections::VecDeque;
use std::rc::Rc;

#[derive(Default)]
pub struct Runner {
    activity: Activity,
    /// The draft, if it compiles. It may be ahead of `run`.
    compiled: Option<Compiled>,
    /// The last run that was recorded, since something was opened.
    run: Option<Run>,
    /// The last whole program that was run. `run` is then of the launch that is being stepped.
    program: Option<ProgramRun>,
    /// Where a link opens, until it has been run.
    opening: Option<Target>,
    look: StageLook,
    viewer: scene::Viewer,
    moves: VecDeque<Move>,
    /// Of the latest command.
    number: u64,
    owes_scene: bool,
    /// What the last summary that was sent depends on, other than the run.
    summarized: Option<StageLook>,
    tasks: task::Tasks,
    costing: costing::Costing,
    replies: Vec<Reply>,
}

#[derive(Default)]
enum Activity {
    #[default]
    Idle,
    Compiling(Box<Order>),
    Surveying(Box<Survey>),
    Walking(Box<Journey>),
    Recording(Box<Batch>),
    Searching {
        search: Search,
        otherwise: NotFound,
    },
    /// Each of the entrants that have yet to arrive.
    Seeking(Vec<(usize, Seek)>),
}

/// What a search does if it finds nothing.
enum NotFound {
    GoTo(u64),
    FromStart(Stop),
}

struct Compiled {
    /// Nothing for a program, until one of its launches is stepped.
    job: Option<Rc<Job>>,
    entries: Vec<Rc<RaceEntry>>,
    visit: Option<Visit>,
    caveat: Option<String>,
}

impl Compiled {
    fn own(&self) -> &Scenario {
        let own = self.entries.iter().find(|entry| entry.is_own);
        &own.expect("an order has the draft's run").scenario
    }
}

impl Runner {
    pub fn receive(&mut self, request: Request) {
        match request {
            Request::StartTask { id, task } => self.tasks.start(id, *task),
            Request::StopTask { id } => self.tasks.stop(id),
            Request::Command { number, command } => {
                self.number = number;
                self.owes_scene = true;
                self.obey(command);
            }
        }
    }

    fn obey(&mut self, command: RunnerCommand) {
        match command {
            RunnerCommand::Run(order) => {
                if let Some(place) = order.opens_at {
                    let goal = place.at.map_or(Goal::Start, Goal::Bookmark);
                    self.opening = Some(Target {
                        warp: place.warp,
                        goal,
                        run: place.run,
                        program: place.program,
                    });
                    self.program = None;
                    self.run = None;
                    self.moves.clear();
                    self.viewer = scene::Viewer::default();
                }
                self.end_interrupted_work();
                // The last summary may be dropped as stale, now that there is a newer order.
                self.summarized = None;
                self.costing.start_anew();
                self.activity = Activity::Compiling(order);
            }
            RunnerCommand::Look(look) => self.look = *look,
            RunnerCommand::Move(wanted) => self.moves.push_back(wanted),
            RunnerCommand::Turn(Turn::Events { forwards }) => {
                if let Some(program) = &mut self.program {
                    program.turn_events(forwards);
                }
            }
            RunnerCommand::Turn(turn) => self
                .viewer
                .turn(turn, self.run.as_ref().is_some_and(|run| run.is_racing)),
            RunnerCommand::Cancel => self.cancel(),
        }
    }

    /// The new draft may not compile, and then there must be a whole last run, or none.
    fn end_interrupted_work(&mut self) {
        let Some(program) = &mut self.program else {
            return;
        };
        program.forget_what_was_told();
        let is_half_entered = program.launch().is_some() && self.run.is_none();
        if is_half_entered || matches!(self.activity, Activity::Surveying(_)) {
            self.opening = self.opening.or(Some(self.present_target()));
            self.program = None;
        }
    }

    fn cancel(&mut self) {
        self.moves.clear();
        self.costing.cancel();
        self.tell_cost();
        match std::mem::take(&mut self.activity) {
            Activity::Surveying(survey) => return self.end_survey(*survey),
            Activity::Walking(_) => return self.abandon_walk(),
            other => self.activity = other,
        }
        let is_dropped = match &mut self.activity {
            Activity::Recording(batch) => !batch.cut_short(),
            Activity::Compiling(_) => true,
            _ => false,
        };
        if is_dropped && self.program.is_some() && self.run.is_none() {
            self.abandon_walk();
        }
        if is_dropped {
            self.compiled = None;
            self.tell(News::Cancelled);
            self.settle();
        }
    }

    /// Works for a moment: on the run if that needs it, or else on a task, or else on the
    /// estimate. False if there was nothing to do.
    pub fn advance(&mut self) -> bool {
        match std::mem::take(&mut self.activity) {
            Activity::Compiling(order) => self.compile(*order),
            Activity::Surveying(survey) => self.go_on_surveying(survey),
            Activity::Walking(journey) => self.go_on_walking(journey),
            Activity::Recording(mut batch) => {
                if batch.advance() {
                    self.finish(*batch);
                } else {
                    self.activity = Activity::Recording(batch);
                }
            }
            Activity::Searching { search, otherwise } => self.go_on_searching(search, otherwise),
            Activity::Seeking(seeks) => self.go_on_seeking(seeks),
            Activity::Idle
                if self
                    .run
                    .as_ref()
                    .is_some_and(|run| run.is_racing != run.races_in(&self.look)) =>
            {
                self.change_clock()
            }
            Activity::Idle => match self.moves.pop_front() {
                Some(wanted) => {
                    if let Some(wanted) = self.move_in_program(wanted) {
                        self.start_move(wanted);
                    }
                }
                None if self.owes_scene => self.draw(),
                None => match self.run.as_ref().and_then(|run| self.viewer.advance(run)) {
                    Some(has_arrived) => self.owes_scene = has_arrived,
                    None => return self.tasks.advance(&mut self.replies) || self.go_on_costing(),
                },
            },
        }
        true
    }

    /// Whether the next [`Self::advance`] may take long, so that what is known should be sent first.
    pub fn has_news(&self) -> bool {
        !self.replies.is_empty()
    }

    /// What has come of the work so far, and how far a recording has got.
    pub fn take_replies(&mut self) -> Vec<Reply> {
        let mut activity = std::mem::take(&mut self.activity);
        match &mut activity {
            Activity::Surveying(survey) => self.report_survey(survey),
            Activity::Walking(journey) => self.report_walk(journey),
            Activity::Recording(batch) => self.tell(News::Progress(batch.progress())),
            _ => {}
        }
        self.activity = activity;
        std::mem::take(&mut self.replies)
    }

    fn tell(&mut self, news: News) {
        self.replies.push(Reply::News {
            number: self.number,
            news,
        });
    }

    fn compile(&mut self, order: Order) {
        if let Err(error) = self.begin(order) {
            self.compiled = None;
            self.tell(News::Failed(error));
            self.settle();
        }
    }

    fn begin(&mut self, order: Order) -> Result<()> {
        let lesson = Link {
            scenario: Some(Default::default()),
            lesson: order.lesson,
            ..Link::default()
        };
        let mut compiled = Compiled {
            job: None,
            entries: order.entries.into_iter().map(Rc::new).collect(),
            visit: lessons::open(&lesson)?.1,
            caveat: None,
        };
        let scenario = compiled.own();
        if scenario.main {
            self.begin_survey(scenario, order.breakpoints)?;
            self.compiled = Some(compiled);
            return Ok(());
        }
        let mut proposal = scenario.propose(true)?;
        proposal.guessed.extend(order.guessed);
        self.tell(News::Compiled(Box::new(Setup::new(&proposal))));
        if self.program.take().is_some() {
            self.run = None;
        }
        compiled.job = Some(Rc::new(proposal.job()?));
        compiled.caveat = proposal.caveat();
        self.compiled = Some(compiled);
        self.record(self.opening.unwrap_or_else(|| self.present_target()));
        Ok(())
    }

    /// The same warp and position, or the end if that is where the user stands.
    fn present_target(&self) -> Target {
        let program = self.program.as_ref().and_then(ProgramRun::place);
        let Some(run) = &self.run else {
            return Target {
                program,
                ..Target::default()
            };
        };
        let is_at_end = run.position > 0 && run.position == run.last_position();
        Target {
            warp: run.trace().followed,
            goal: Goal::Step(if is_at_end { u64::MAX } else { run.position }),
            run: None,
            program,
        }
    }

    /// Does nothing while the draft does not compile.
    fn record(&mut self, target: Target) {
        let Some(Compiled {
            job: Some(job),
            entries,
            ..
        }) = &self.compiled
        else {
            return;
        };
        let launch = self.program.as_ref().and_then(ProgramRun::launch);
        let known = self
            .run
            .as_ref()
            .map(|run| run.entrants.clone())
            .unwrap_or_default();
        self.activity = Activity::Recording(Box::new(Batch::new(
            entries,
            job.clone(),
            launch.unwrap_or(0),
            target,
            known,
        )));
    }

    fn finish(&mut self, batch: Batch) {
        for error in batch.left_out {
            self.tell(News::Notice(error));
        }
        let compiled = self.compiled.as_ref();
        let mut run = Run {
            own: batch
                .done
                .iter()
                .position(|entrant| entrant.entry.is_own)
                .unwrap_or(0),
            moments: batch.done.iter().map(|_| None).collect(),
            entrants: batch.done,
            right: batch.right,
            visit: compiled.and_then(|compiled| compiled.visit.clone()),
            caveat: compiled.and_then(|compiled| compiled.caveat.clone()),
            is_racing: false,
            position: 0,
        };
        run.is_racing = run.races_in(&self.look);
        let is_filling_in = self.look.is_veiled && run.fill_in(&self.look).is_some();
        let holder = batch.holder.as_ref().unwrap_or(run.trace());
        let position = match batch.target.goal {
            Goal::Step(cycle) if run.is_racing => cycle,
            _ if run.is_racing => run.position_of(holder, holder.goal_step),
            Goal::Start => run.first_step(&self.look),
            Goal::Step(_) if is_filling_in => run.first_step(&self.look),
            _ => run.trace().goal_step,
        };
        self.run = Some(run);
        self.viewer.forget_run();
        self.opening = None;
        self.summarized = None;
        self.seek(position);
    }

    /// After work was dropped, the last run may be on its way to its position.
    fn settle(&mut self) {
        self.activity = Activity::Idle;
        if let Some(run) = &self.run {
            self.seek(run.position);
        }
    }

    fn draw(&mut self) {
        self.owes_scene = false;
        self.tell_program();
        let depends_on = Some(self.look.for_summary());
        let is_news = depends_on != self.summarized;
        if is_news || self.run.is_none() {
            self.review_cost();
        }
        let program_answer = self.program_answer().filter(|_| !self.look.is_veiled);
        let Some(run) = &self.run else {
            let scene = self
                .program
                .as_ref()
                .and_then(|it| it.host_scene(&self.look));
            let summary = Summary {
                answer: program_answer,
                ..Summary::default()
            };
            return self.tell(News::Drawn {
                summary: scene.is_some().then(|| Box::new(summary)),
                scene: scene.map(Box::new),
            });
        };
        let mut summary = is_news.then(|| Box::new(Summary::new(run, &self.look)));
        if let Some(summary) = &mut summary {
            summary.answer = summary.answer.or(program_answer);
        }
        self.summarized = depends_on;
        let mut scene = self.viewer.scene(run, &self.look).map(Box::new);
        if let (Some(scene), Some(program)) = (&mut scene, &self.program) {
            scene.place.program = program.place();
        }
        self.tell(News::Drawn { summary, scene });
    }
}
