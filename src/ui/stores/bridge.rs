//! Holds the [`Session`], does what it asks of the page, and turns its state into signals.

use super::{Chrome, DeskTab, Messages, change};
use crate::document::Document;
use crate::runner::{ConsolePart, CostReport, ProgramView, Scene, Setup, Summary};
use crate::session::{Output, Playback, RunState, Session};
use crate::ui::address::AddressBar;
use crate::ui::engine::{Engine, Heard};
use crate::ui::storage::BrowserStore;
use leptos::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Bridge {
    pub session: StoredValue<Session>,
    pub document_changed: Trigger,
    pub moment_marked: Trigger,
    pub run: RunSignals,
    engine: Engine,
    bar: AddressBar,
    messages: Messages,
    chrome: Chrome,
}

/// The session's fields of the same names.
#[derive(Clone, Copy)]
pub struct RunSignals {
    pub state: RwSignal<RunState>,
    pub setup: RwSignal<Option<Arc<Setup>>>,
    pub summary: RwSignal<Option<Arc<Summary>>>,
    pub scene: RwSignal<Option<Arc<Scene>>>,
    pub program: RwSignal<Option<Arc<ProgramView>>>,
    pub console: RwSignal<Option<Arc<Vec<ConsolePart>>>>,
    pub cost: RwSignal<Option<Arc<CostReport>>>,
    pub playback: RwSignal<Playback>,
    pub position: RwSignal<u64>,
    pub is_busy: RwSignal<bool>,
}

impl Bridge {
    pub fn new() -> Self {
        let session = Session::new(Document::new(Box::new(BrowserStore)));
        let run = RunSignals {
            state: RwSignal::new(session.state.clone()),
            setup: RwSignal::default(),
            summary: RwSignal::default(),
            scene: RwSignal::default(),
            program: RwSignal::default(),
            console: RwSignal::default(),
            cost: RwSignal::default(),
            playback: RwSignal::new(session.playback),
            position: RwSignal::new(0),
            is_busy: RwSignal::new(true),
        };
        let bridge = Self {
            session: StoredValue::new(session),
            document_changed: Trigger::new(),
            moment_marked: Trigger::new(),
            run,
            engine: expect_context(),
            bar: expect_context(),
            messages: expect_context(),
            chrome: expect_context(),
        };
        bridge.engine.start(Callback::new(move |heard| {
            bridge.drive(|session| match heard {
                Heard::News(number, news) => session.receive(number, news),
                Heard::Crash(message) => session.note_crash(message),
            });
        }));
        bridge
    }

    pub fn drive<T>(self, act: impl FnOnce(&mut Session) -> T) -> T {
        let result = act(&mut self.session.write_value());
        self.settle();
        result
    }

    fn settle(self) {
        let outputs = self.session.write_value().take_outputs();
        for output in outputs {
            match output {
                Output::Send(request) => self.engine.send(&request),
                Output::RestartRunner => self.engine.restart(),
                Output::Changed => self.document_changed.notify(),
                Output::Leave(link) => self.bar.leave(&link),
                Output::Notice(notice) => change(self.messages.notice, notice),
                Output::Say(text) => self.messages.say(text),
                Output::Marked if self.session.read_value().document.is_presenting => {}
                Output::Marked => {
                    change(self.chrome.is_authoring, true);
                    change(self.chrome.desk_tab, DeskTab::Lecture);
                    self.moment_marked.notify();
                }
            }
        }
        let session = self.session.read_value();
        change(self.run.state, session.state.clone());
        change(self.run.playback, session.playback);
        change(self.run.position, session.position());
        change(
            self.run.is_busy,
            session.is_busy() && !session.playback.is_playing(),
        );
        publish(self.run.setup, &session.setup);
        publish(self.run.summary, &session.summary);
        publish(self.run.scene, &session.scene);
        publish(self.run.program, &session.program);
        publish(self.run.console, &session.console);
        publish(self.run.cost, &session.cost);
    }
}

fn publish<T: Send + Sync + 'static>(signal: RwSignal<Option<Arc<T>>>, value: &Option<Arc<T>>) {
    if signal.read_untracked().as_ref().map(Arc::as_ptr) != value.as_ref().map(Arc::as_ptr) {
        signal.set(value.clone());
    }
}
