//! Reading what the runner has sent, and moving through the run.

use super::bridge::{Bridge, RunSignals};
use crate::figure::stage::WarpViews;
use crate::runner::{
    CostReport, FindingNote, Move, ProgramView, Room, Scene, Stage, Summary, Turn,
};
use crate::session::{RunAction, RunState, Session};
use leptos::prelude::*;
use leptos_use_raf_fn::{UseRafFnOptions, use_raf_fn_with_options};

#[derive(Clone, Copy)]
pub struct RunStore {
    bridge: Bridge,
    /// What is shown is the draft's.
    pub is_ready: Memo<bool>,
    pub is_playing: Memo<bool>,
    /// The stage shows a program's host, and no warp.
    pub is_on_host: Memo<bool>,
    /// The whole program's, or else those of the described launches.
    pub findings: Memo<Vec<FindingNote>>,
    pub finding_count: Memo<usize>,
}

impl std::ops::Deref for RunStore {
    type Target = RunSignals;

    fn deref(&self) -> &RunSignals {
        &self.bridge.run
    }
}

impl RunStore {
    pub(super) fn new(bridge: Bridge) -> Self {
        let run = bridge.run;
        let is_playing = Memo::new(move |_| run.playback.get().is_playing());
        let frames = use_raf_fn_with_options(
            move |frame| bridge.drive(|session| session.tick(frame.delta)),
            UseRafFnOptions::default().immediate(false),
        );
        Effect::new(move || {
            if is_playing.get() {
                untrack(&frames.resume)
            } else {
                untrack(&frames.pause)
            }
        });
        Effect::new(move || {
            if let Some(body) = document().body() {
                let _ = body.set_attribute("aria-busy", &run.is_busy.get().to_string());
            }
        });
        Self {
            bridge,
            is_ready: Memo::new(move |_| *run.state.read() == RunState::Ready),
            is_playing,
            is_on_host: Memo::new(move |_| {
                let scene = run.scene.read();
                matches!(scene.as_deref().map(|it| &it.stage), Some(Stage::Host(_)))
            }),
            findings: Memo::new(
                move |_| match (&*run.program.read(), &*run.summary.read()) {
                    (Some(program), _) => program.findings.clone(),
                    (None, Some(summary)) => summary.findings.clone(),
                    (None, None) => Vec::new(),
                },
            ),
            finding_count: Memo::new(
                move |_| match (&*run.program.read(), &*run.summary.read()) {
                    (Some(program), _) => program.finding_count,
                    (None, Some(summary)) => summary.finding_count,
                    (None, None) => 0,
                },
            ),
        }
    }

    /// A part of what a whole program has done, or the default while none has been run.
    pub fn of_program<T>(self, read: impl Fn(&ProgramView) -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: Default + PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| {
            self.program
                .read()
                .as_deref()
                .map(&read)
                .unwrap_or_default()
        })
    }

    /// A part of the summary, or the default while there is none.
    pub fn of_summary<T>(self, read: impl Fn(&Summary) -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: Default + PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| {
            self.summary
                .read()
                .as_deref()
                .map(&read)
                .unwrap_or_default()
        })
    }

    pub fn of_cost<T>(self, read: impl Fn(&CostReport) -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: Default + PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| self.cost.read().as_deref().map(&read).unwrap_or_default())
    }

    pub fn of_scene<T>(self, read: impl Fn(&Scene) -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: Default + PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| self.scene.read().as_deref().map(&read).unwrap_or_default())
    }

    /// The views hear of another stage before they are taken down, so they keep what they last had.
    pub fn of_warp<T>(self, read: impl Fn(&WarpViews) -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: Clone + Default + PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |last: Option<&T>| {
            match self.scene.read().as_deref().map(|scene| &scene.stage) {
                Some(Stage::Warp(views)) => read(views),
                _ => last.cloned().unwrap_or_default(),
            }
        })
    }

    pub fn act(self, action: RunAction) {
        self.bridge.drive(|session| session.act(action));
    }

    pub fn go(self, wanted: Move) {
        self.act(RunAction::Move(wanted));
    }

    pub fn turn(self, turn: Turn) {
        self.bridge.drive(|session| session.turn(turn));
    }

    pub fn measure(self, change: impl FnOnce(&mut Room)) {
        self.bridge.drive(|session| session.measure(change));
    }

    pub fn set_speed(self, speed: usize) {
        self.bridge
            .drive(|session| session.playback.set_speed(speed));
    }

    pub fn cancel(self) {
        self.bridge.drive(Session::cancel);
    }

    pub fn run_main(self) {
        self.bridge.drive(Session::run_main);
    }

    pub fn run_again(self) {
        self.bridge.drive(Session::run_again);
    }
}
