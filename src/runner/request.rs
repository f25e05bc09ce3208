//! What the runner can be asked. All of it is plain data, since it crosses into a worker.

use super::task::Task;
use crate::diagnostic::SourceLine;
use crate::document::{Asked, RunPlace, Tab};
use crate::figure::shape::Staged;
use crate::figure::study::Focus;
use crate::lessons::Show;
use crate::lessons::race::RaceEntry;
use crate::machine::WarpId;
use crate::scenario::costing::Against;
use crate::scenario::link::{LessonLink, ProgramPlace};
use crate::trace::{CellId, Goal, Stop};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    /// Replies carry the `number` of the latest command that they take into account.
    Command {
        number: u64,
        command: RunnerCommand,
    },
    /// Work beside the run, which gets the time that the run leaves.
    StartTask {
        id: u64,
        task: Box<Task>,
    },
    StopTask {
        id: u64,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum RunnerCommand {
    /// Takes the place of whatever is being compiled or recorded.
    Run(Box<Order>),
    Look(Box<StageLook>),
    Move(Move),
    Turn(Turn),
    /// A single run stops where it is. A race is dropped, since one cut short would mislead.
    Cancel,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Order {
    /// The draft's run, and those that it races.
    pub entries: Vec<RaceEntry>,
    /// What a link has already filled into the draft.
    pub guessed: BTreeSet<String>,
    pub lesson: Option<LessonLink>,
    /// Nothing after an edit, which stays at the same step, or at the end.
    pub opens_at: Option<RunPlace>,
    /// A program that has any of these is shown at the first that it comes to.
    pub breakpoints: BTreeSet<SourceLine>,
}

/// What is on the screen, and so has to be drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StageLook {
    pub show: Show,
    pub tab: Tab,
    /// Nothing for the usual variables.
    pub watch: Option<Vec<String>>,
    pub asked: Option<Asked>,
    /// The question is open, so no reply holds what would give its answer away.
    pub is_veiled: bool,
    /// The row that the student wrote, once it is to be marked.
    pub filled_in: Vec<String>,
    /// The buffers and shared arrays that are on the stage.
    pub memory: Vec<Staged>,
    /// Where the scenario names no analysis, the one about what costs the most is shown.
    pub picks_study: bool,
    pub draws_access: bool,
    /// The time is to be estimated, and compared with that of this kernel or launch.
    pub wants_cost: bool,
    pub against: Option<Against>,
    pub room: Room,
}

impl StageLook {
    /// Without what only a scene depends on.
    pub(super) fn for_summary(&self) -> Self {
        let room = Room {
            is_authoring: self.room.is_authoring,
            ..Room::default()
        };
        Self {
            room,
            watch: None,
            memory: Vec::new(),
            tab: Tab::default(),
            draws_access: false,
            ..self.clone()
        }
    }
}

/// What the page has measured of itself.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub heatmap_rows: u64,
    pub race_rows: u64,
    /// How many characters fit across an analysis.
    pub study_columns: Option<u32>,
    /// The first instruction of the listing that is in view.
    pub listing_top: u32,
    /// The author of a question is told its answer.
    pub is_authoring: bool,
}

impl Default for Room {
    fn default() -> Self {
        Self {
            heatmap_rows: 16,
            race_rows: 32,
            study_columns: None,
            listing_top: 0,
            is_authoring: false,
        }
    }
}

/// A position is a step of the draft's run or, in a race, a cycle. On a program's host it is one
/// of the host's steps, and to step is to go to the next statement. All are cut to the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Move {
    To(u64),
    By(i64),
    /// With no such step left, to that end of the run.
    Next {
        stop: Stop,
        forwards: bool,
    },
    /// To the next line, but not into calls.
    Over {
        forwards: bool,
    },
    /// With no such step left, starts again from the first. With none at all, stays.
    Around(Stop),
    /// So many on, or to a breakpoint on the way.
    Play {
        steps: u64,
        breakpoints: BTreeSet<SourceLine>,
    },
    /// Without a goal, it stays at the same position.
    Follow {
        warp: WarpId,
        goal: Option<Goal>,
    },
    NextWarp {
        forwards: bool,
    },
    /// Closes the question, and goes to the step that explains its answer.
    ToAnswer,
    /// To where a run starts: at 0 or, for a row to fill in, with the rows before it written.
    ToQuestion,
    ToPlace(ProgramPlace),
    /// `launch` is its number in the program, and `warp` is within it.
    IntoLaunch {
        launch: u32,
        warp: WarpId,
        goal: Goal,
    },
    /// Out of a launch, to where the host makes it.
    ToHost,
    /// Into the host's next launch, or else its last.
    ToNearestLaunch,
}

impl From<ProgramPlace> for Move {
    fn from(place: ProgramPlace) -> Self {
        Self::ToPlace(place)
    }
}

/// Changes what is in view, and not the position.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Turn {
    /// The heatmap, by so many rows.
    Scroll(i64),
    /// The most cycles in one of its rows.
    Zoom(u64),
    MemoryPage {
        region: usize,
        first: u32,
    },
    Study(Focus),
    /// Chooses the cell of memory whose story the scene tells.
    Cell(Option<CellId>),
    /// A page of the list of a program's events.
    Events {
        forwards: bool,
    },
}
