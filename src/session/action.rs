//! Keys and clicks that need the run, and so may have to wait for it.

use super::{Output, RunState, Session};
use crate::diagnostic::{Diagnostic, SourceLine};
use crate::document::{Command, LectureEdit};
use crate::figure::Panel;
use crate::figure::cost::AccessPlace;
use crate::lessons::Show;
use crate::machine::Cost;
use crate::runner::{Move, RunnerCommand, Stage};
use crate::trace::{Goal, Stop};

#[derive(Clone, Debug, PartialEq)]
pub enum RunAction {
    Move(Move),
    NextBreakpoint {
        forwards: bool,
    },
    /// On a line or, without one, on that of this step.
    ToggleBreakpoint(Option<SourceLine>),
    TogglePlay,
    /// Closes the question, with what the student said.
    Reveal(Option<i128>),
    AskAgain,
    /// What a clicker does. In a lecture it walks the moments, and otherwise it steps. While
    /// presenting, it goes on from the end of a run to the answer, and then to the next page.
    Click {
        forwards: bool,
    },
    Pin,
    /// Likewise, but the stage then shows this, and not the race.
    PinAndShow(Show),
    /// To a line's worst access, which then leads the stage, or else to where the line next runs.
    ToCostly {
        line: SourceLine,
        worst: Option<AccessPlace>,
    },
    MarkMoment,
    ReplaceMoment(usize),
}

impl Session {
    /// Usually that is now.
    pub fn act(&mut self, action: RunAction) {
        let skips_moment = match action {
            RunAction::Click { forwards } => {
                self.document.lecture.current.is_some()
                    && !(forwards && self.document.has_open_question())
            }
            _ => false,
        };
        // These need not wait for a run that may be long.
        if skips_moment && self.waiting.is_empty()
            || matches!(action, RunAction::ToggleBreakpoint(Some(_)))
        {
            return self.perform(action);
        }
        // What a program has done so far can be looked at, but only by ending its run there.
        let is_running = self.program.as_ref().is_some_and(|it| it.ending.is_none());
        if is_running
            && matches!(self.state, RunState::Recording(_))
            && matches!(
                action,
                RunAction::Move(Move::ToPlace(_) | Move::IntoLaunch { .. })
            )
        {
            self.cancel();
        }
        if let RunAction::Move(Move::To(position)) = action {
            // A slider that is dragged must not wait for each place that it passes.
            if let Some(RunAction::Move(Move::To(_))) = self.waiting.back() {
                self.waiting.pop_back();
            }
            self.wanted_position = self
                .scene
                .as_ref()
                .map(|scene| position.min(scene.last_position));
        }
        self.waiting.push_back(action);
        self.do_what_waits();
    }

    pub(super) fn do_what_waits(&mut self) {
        while self.drawn == self.sent {
            let Some(action) = self.waiting.pop_front() else {
                self.wanted_position = None;
                return;
            };
            self.perform(action);
        }
    }

    fn perform(&mut self, action: RunAction) {
        match action {
            RunAction::Move(wanted) => self.go(wanted),
            RunAction::NextBreakpoint { forwards } => {
                let stop = Stop::Breakpoint(self.document.breakpoints.clone());
                self.go(Move::Next { stop, forwards });
            }
            RunAction::ToggleBreakpoint(line) => self.toggle_breakpoint(line),
            RunAction::TogglePlay => self.toggle_play(),
            RunAction::Reveal(said) => self.reveal(said),
            RunAction::AskAgain => {
                self.apply_or_tell(Command::Predict(None));
                match self.document.lecture.current {
                    Some(moment) => self.apply_or_tell(Command::Lecture(LectureEdit::Open(moment))),
                    None => self.go(Move::ToQuestion),
                }
            }
            RunAction::Click { forwards } => self.click(forwards),
            RunAction::Pin if self.state == RunState::Ready => {
                self.go(Move::To(0));
                self.apply_or_tell(Command::Pin);
            }
            RunAction::Pin => self.refuse("only a kernel that runs can be pinned"),
            RunAction::PinAndShow(show) => {
                self.perform(RunAction::Pin);
                self.apply_or_tell(Command::Show(show));
            }
            RunAction::ToCostly { line, worst } => self.go_to_costly(line, worst),
            RunAction::MarkMoment => {
                let caption = self.scene.as_ref().and_then(|scene| match &scene.stage {
                    Stage::Warp(views) if scene.position > 0 => {
                        Some(views.account.headline.clone())
                    }
                    Stage::Host(view) => Some(view.account.headline.clone()),
                    _ => None,
                });
                self.apply_or_tell(Command::Lecture(LectureEdit::Mark { caption }));
                self.outputs.push(Output::Marked);
            }
            RunAction::ReplaceMoment(index) => {
                self.apply_or_tell(Command::Lecture(LectureEdit::Replace(index)))
            }
        }
    }

    fn refuse(&mut self, why: &str) {
        let hint = if self.state.problem().is_some() {
            "fix the error first"
        } else {
            "run it again first"
        };
        self.outputs
            .push(Output::Notice(Some(Diagnostic::new(why).hint(hint))));
    }

    pub(super) fn go(&mut self, wanted: Move) {
        self.playback.pause();
        // Lines, branches and findings are those of one warp.
        let is_of_one_warp = matches!(
            wanted,
            Move::Next { .. }
                | Move::Over { .. }
                | Move::Around(_)
                | Move::IntoLaunch { .. }
                | Move::Follow {
                    goal: Some(Goal::Tick(_)),
                    ..
                }
        );
        if is_of_one_warp && self.document.show != Show::Warp {
            self.apply_or_tell(Command::Show(Show::Warp));
        }
        self.send(RunnerCommand::Move(wanted));
    }

    fn go_to_costly(&mut self, line: SourceLine, worst: Option<AccessPlace>) {
        let Some(AccessPlace { warp, tick }) = worst else {
            return self.go(Move::Around(Stop::Breakpoint([line].into())));
        };
        if self.document.draft.cost == Some(Cost::Work) {
            let why = "Only doWork takes steps here: count every instruction to stop at an access";
            return self.outputs.push(Output::Say(why.into()));
        }
        self.apply_or_tell(Command::Enlarge(Panel::Access));
        let goal = Some(Goal::Tick(tick));
        self.go(Move::Follow { warp, goal });
    }

    fn toggle_breakpoint(&mut self, line: Option<SourceLine>) {
        let Some(line) = line.or_else(|| Some(self.scene.as_ref()?.now?.line)) else {
            return;
        };
        let follows = |last: &SourceLine| last.file == line.file && *last >= line;
        let is_past_code = self.state == RunState::Ready
            && self
                .setup
                .as_ref()
                .is_some_and(|setup| !setup.last_lines.iter().any(follows));
        if is_past_code && !self.document.breakpoints.contains(&line) {
            return self
                .outputs
                .push(Output::Say(format!("Nothing runs from line {line} on")));
        }
        self.apply_or_tell(Command::ToggleBreakpoint(line));
    }

    fn reveal(&mut self, said: Option<i128>) {
        if !self.document.has_open_question() {
            return;
        }
        if self.state != RunState::Ready {
            return self.refuse("the question stays open, since the kernel does not run");
        }
        self.said = said;
        self.go(Move::ToAnswer);
    }

    fn click(&mut self, forwards: bool) {
        let by = if forwards { 1 } else { -1 };
        let edge = if forwards {
            self.scene.as_ref().map_or(0, |scene| scene.last_position)
        } else {
            0
        };
        let has_steps = matches!(self.document.show, Show::Warp | Show::Race);
        let is_over = (self.position() == edge || !has_steps)
            && self.document.is_presenting
            && self.state == RunState::Ready;
        let moment = self.document.lecture.current;
        if forwards && self.document.has_open_question() && (is_over || moment.is_some()) {
            self.reveal(None);
        } else if let Some(moment) = moment {
            if let Some(next) = moment.checked_add_signed(by) {
                self.apply_or_tell(Command::Lecture(LectureEdit::Open(next)));
            }
        } else if is_over {
            self.apply_or_tell(Command::TurnPage(by));
        } else {
            self.go(Move::By(by as i64));
        }
    }
}
