//! What is to be drawn at one position. What would give an open question's answer away is left out
//! here and in the summary, so no view has to think of it.

use super::inspect::{self, Inspection, MemoryPages};
use super::program::HostView;
use super::request::{StageLook, Turn};
use super::run::Run;
use super::story::{Asking, CellStory};
use super::summary;
use crate::diagnostic::{Result, SourceLine, Span};
use crate::document::RunPlace;
use crate::figure::access::AccessView;
use crate::figure::buffers::{Anchors, MemoryView};
use crate::figure::heatmap::{Extent, Window};
use crate::figure::stage::{Choices, RaceStanding, RaceViews, WarpViews};
use crate::figure::study::{self, Focus, StudySheet, VIEW};
use crate::figure::{self, Cell, Part, Row, lanes};
use crate::lessons::Show;
use crate::trace::{CellId, Idle, Moment};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub position: u64,
    pub last_position: u64,
    pub is_racing: bool,
    /// The position, as a link keeps it.
    pub place: RunPlace,
    /// The followed warp's, so far.
    pub cycles: u64,
    pub busy_slots: u64,
    pub idle: Idle,
    /// What this step ran. Nothing before the first.
    pub now: Option<Now>,
    pub stage: Stage,
    pub inspection: Inspection,
    /// Of the cell that [`Turn::Cell`] has chosen.
    pub story: Option<CellStory>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Now {
    /// Nothing on the host.
    pub pc: Option<u32>,
    pub line: SourceLine,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    Warp(Box<WarpViews>),
    Race(RaceViews),
    /// Its points are runs of their own, which a task makes.
    Chart,
    /// Nothing while a question is open.
    Study(Option<Result<StudySheet>>),
    /// A task runs its kernels too. It shows nothing while a question is open.
    Speed {
        is_veiled: bool,
    },
    Host(Box<HostView>),
}

/// Where the reader has turned within the views.
#[derive(Default)]
pub struct Viewer {
    heatmap: Viewport,
    race: Viewport,
    memory: MemoryPages,
    anchors: Anchors,
    asking: Asking,
    focus: Focus,
    /// The analysis that `focus` is in.
    focused_view: u32,
    studied: Option<study::Subject>,
}

/// Which cycles a heatmap has in view. It goes back to the current cycle when that changes.
#[derive(Default)]
struct Viewport {
    zoom: Option<u64>,
    first_row: u64,
    scrolled: i64,
    /// The cycle, the rows and the zoom of the last drawing.
    shown: Option<(u64, u64, u64)>,
}

impl Viewport {
    fn extent(&mut self, rows: u64, usual_zoom: u64, now: u64, until: u64) -> Extent {
        let mut extent = Extent::new(rows, self.zoom.unwrap_or(usual_zoom), until);
        let window = Window {
            first_row: self.first_row,
            ..extent.window
        };
        let shown = Some((now, rows, window.cycles_per_row));
        extent.window = if shown == self.shown {
            window.moved(self.scrolled, until)
        } else {
            window.showing(now, until)
        };
        self.first_row = extent.window.first_row;
        self.scrolled = 0;
        self.shown = shown;
        extent
    }
}

impl Viewer {
    pub fn turn(&mut self, turn: Turn, is_racing: bool) {
        let viewport = if is_racing {
            &mut self.race
        } else {
            &mut self.heatmap
        };
        match turn {
            Turn::Scroll(rows) => viewport.scrolled += rows,
            Turn::Zoom(cycles) => viewport.zoom = Some(cycles),
            Turn::MemoryPage { region, first } => self.memory.turn(region, first),
            Turn::Cell(cell) => self.asking.choose(cell),
            Turn::Events { .. } => {}
            Turn::Study(focus) => {
                self.focus.position = focus.position.or(self.focus.position);
                self.focus.pick = focus.pick.or(self.focus.pick);
            }
        }
    }

    /// Works for a moment on the chosen cell's story. Nothing if that needs no work, or else whether
    /// it can now be told.
    pub fn advance(&mut self, run: &Run) -> Option<bool> {
        self.asking.advance(run.moment()?)
    }

    /// What was seen of another recording says nothing of this one.
    pub fn forget_run(&mut self) {
        self.anchors = Anchors::default();
        self.memory.forget_step();
    }

    pub fn scene(&mut self, run: &Run, look: &StageLook) -> Option<Scene> {
        let moment = run.moment()?;
        let program = &moment.trace.job().program;
        let story = self.asking.story(moment, look);
        let chosen = story.as_ref().map(|story| story.cell);
        let stage = match look.show {
            Show::Race if run.is_racing => Stage::Race(self.race(run, look)),
            Show::Warp | Show::Race => Stage::Warp(Box::new(self.warp(run, moment, look, chosen))),
            Show::Chart => Stage::Chart,
            Show::Speed => Stage::Speed {
                is_veiled: look.is_veiled,
            },
            Show::Study => Stage::Study((!look.is_veiled).then(|| self.study(run, look))),
        };
        Some(Scene {
            position: run.position,
            last_position: run.last_position(),
            is_racing: run.is_racing,
            place: run.place(),
            cycles: moment.tally.cycles,
            busy_slots: moment.tally.busy_slots(),
            idle: moment.trace.idle(&moment.tally),
            now: moment.event.map(|event| Now {
                pc: Some(event.pc),
                line: program.at(event.pc).line,
                span: program.at(event.pc).span,
            }),
            stage,
            inspection: inspect::inspect(moment, look, &mut self.memory),
            story,
        })
    }

    fn warp(
        &mut self,
        run: &Run,
        moment: &Moment,
        look: &StageLook,
        chosen: Option<CellId>,
    ) -> WarpViews {
        let now = moment.tally.cycles;
        let until = if look.is_veiled {
            now
        } else {
            moment.trace.end.cycles
        };
        let choices = Choices {
            pictures: &run.entrants[run.own].entry.scenario.pictures,
            right: run.right.as_ref(),
            watched: &lanes::watched(&moment.trace, look.watch.clone()),
            extent: self.heatmap.extent(look.room.heatmap_rows, 1, now, until),
            is_veiled: look.is_veiled,
        };
        let mut views = WarpViews::new(moment, &choices);
        if let Some(picture) = &mut views.picture {
            set_question(&mut picture.parts, run, look);
        }
        let memory = MemoryView::new(moment, &look.memory, &mut self.anchors, look.is_veiled);
        views.memory = memory.map(|memory| MemoryView { chosen, ..memory });
        views.access = (look.draws_access).then(|| AccessView::new(moment, look.is_veiled));
        views
    }

    fn race(&mut self, run: &Run, look: &StageLook) -> RaceViews {
        let until = if look.is_veiled {
            run.position
        } else {
            run.last_position()
        };
        let extent = self
            .race
            .extent(look.room.race_rows, u64::MAX, run.position, until);
        let mut standings = Vec::new();
        for (entrant, moment) in run.entrants.iter().zip(run.moments.iter().flatten()) {
            standings.push(RaceStanding {
                label: &entrant.entry.label,
                moment,
                pictures: &entrant.entry.scenario.pictures,
            });
        }
        let mut views = RaceViews::new(&standings, run.position, extent, look.is_veiled);
        if let Some(visit) = &run.visit {
            views.scores.extend(
                visit
                    .page()
                    .sweeps
                    .first()
                    .and_then(|sweep| sweep.measured_savings(visit)),
            );
        }
        views
    }

    fn study(&mut self, run: &Run, look: &StageLook) -> Result<StudySheet> {
        let job = &run.trace().outcome.job;
        let mut settings = run.entrants[run.own]
            .entry
            .scenario
            .study
            .clone()
            .unwrap_or_default();
        self.studied
            .take_if(|studied| !Rc::ptr_eq(&studied.sample.job, job));
        let subject = self
            .studied
            .get_or_insert_with(|| study::Subject::new(job.clone()));
        if look.picks_study {
            settings = settings.or_costliest(subject);
        }
        if settings.get(&VIEW) != self.focused_view {
            self.focused_view = settings.get(&VIEW);
            self.focus = Focus::default();
        }
        StudySheet::new(
            subject,
            &settings,
            Focus {
                columns: look.room.study_columns,
                ..self.focus
            },
        )
    }
}

/// Blanks out the row that the student is to write or, once it is marked, puts theirs under it.
fn set_question(parts: &mut Vec<Part>, run: &Run, look: &StageLook) {
    let Some(fill_in) = run.fill_in(look) else {
        return;
    };
    let is_asked = |part: &Part| matches!(part, Part::Row(row) if row.label == fill_in.buffer);
    let Some(index) = parts.iter().position(is_asked) else {
        return;
    };
    if let (true, Part::Row(row)) = (look.is_veiled, &parts[index]) {
        let cells = fill_in
            .answers(run.trace(), run.trace().job().warp_size)
            .map_or(0, |answers| answers.len());
        parts[index] = Part::Blanks(Row {
            label: row.label.clone(),
            cells: vec![Cell::default(); cells],
            note: if row.note.is_empty() {
                "your turn".into()
            } else {
                row.note.clone()
            },
            stress: figure::Stress::Current,
            ..Row::default()
        });
    } else if let Some(mistakes) =
        summary::mistakes(run, look).filter(|mistakes| !mistakes.is_empty())
    {
        let cell = |(index, text): (usize, &String)| {
            let look = if mistakes.contains(&index) {
                figure::Look::Wrong
            } else {
                figure::Look::Bare
            };
            Cell::new(look, None, text)
        };
        let cells = look.filled_in.iter().enumerate().map(cell).collect();
        parts.insert(
            index + 1,
            Part::Row(Row {
                label: "your answer".into(),
                cells,
                ..Row::default()
            }),
        );
    }
}
