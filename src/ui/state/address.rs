//! The address bar always holds the scenario and the position. Only moving to another page or scenario
//! adds to the history.

use super::{App, Status, Tab};
use crate::diagnostic::{Diagnostic, Result};
use crate::lessons::{self, Visit};
use crate::scenario::link::{Link, View};
use crate::ui::browser;
use crate::ui::reactive::{Signal, effect, spawn, window};
use wasm_bindgen::JsValue;

/// Safari allows a hundred changes of the address in ten seconds.
const LEAST_GAP_MS: u32 = 120;

impl App {
    pub fn follow_address(self) {
        self.open_address();
        browser::listen("hashchange", move |_: &web_sys::Event| self.open_address());
        browser::listen("pagehide", move |_: &web_sys::Event| self.save_drafts());
        let (waiting, changed) = (Signal::new(false), Signal::new(false));
        effect(move || {
            self.track_link();
            changed.set(true);
            if !*waiting.peek() {
                waiting.set(true);
                spawn(async move {
                    while changed.get() {
                        // The change is drawn first.
                        browser::after_frame().await;
                        changed.set(false);
                        self.write_address();
                        browser::sleep(LEAST_GAP_MS).await;
                    }
                    waiting.set(false);
                });
            }
        });
    }

    pub fn track_link(self) {
        let (doc, run, view) = (&self.doc, &self.run, &self.view);
        doc.draft.track();
        doc.visit.track();
        doc.pinned.track();
        doc.lecture.track();
        run.moment.track();
        run.problem.track();
        view.show.track();
        view.watch.track();
        view.breakpoints.track();
        view.tab.track();
        view.hidden.track();
    }

    fn open_address(self) {
        let fragment = window().location().hash().unwrap_or_default();
        let first_lesson = Link {
            lesson: lessons::all()
                .next()
                .map(|lesson| Visit::first_page(lesson).link()),
            ..Link::default()
        };
        let link = match fragment.as_str() {
            "" | "#" => Ok(self
                .last_place()
                .and_then(|last| Link::decode(&last).ok())
                .unwrap_or(first_lesson.clone())),
            _ => Link::decode(&fragment),
        };
        self.address.set(fragment.clone());
        self.seen_address.set(fragment);
        let Err(error) = link.and_then(|link| self.open(link)) else {
            return self.offer_last_draft();
        };
        if self.doc.draft.read().source.is_none() {
            let _ = self.open(first_lesson);
        }
        self.notice.set(Some(error));
        // The damaged address stays to be looked at, until something changes.
        self.address.set(self.fragment().unwrap_or_default());
    }

    fn fragment(self) -> Result<String> {
        self.link().encode()
    }

    /// The whole address, to give to somebody else.
    pub fn full_link(self) -> Result<String> {
        Ok(browser::site() + &self.fragment()?)
    }

    /// All that is on the screen.
    pub fn link(self) -> Link {
        let is_current = self.is_current();
        let (warp, at) = if is_current {
            self.of_moment(|moment| (moment.trace.followed, moment.bookmark()))
        } else {
            Default::default()
        };
        // A cycle of a race is kept as a place in the first run that lasts that long.
        let (cycle, standings) = (self.run.position.get(), self.run.standings.get());
        let holder = standings
            .iter()
            .position(|(_, moment)| moment.tally.cycles == cycle)
            .filter(|_| is_current && self.is_racing());
        let at = holder.map_or(at, |run| standings[run].1.bookmark());
        let (visit, pinned) = (self.doc.visit.get(), self.doc.pinned.get());
        let usual = visit
            .as_ref()
            .map(|visit| visit.page().opens_on)
            .unwrap_or_default();
        let show = Some(self.view.show.get())
            .filter(|&show| show != usual)
            .map(|show| show.name().into());
        let tab = Some(self.view.tab.get())
            .filter(|&tab| tab != Tab::Kernel)
            .map(|tab| tab.name().to_ascii_lowercase());
        let proposal = self.run.proposal.read();
        let guessed = Option::as_ref(&proposal)
            .filter(|_| self.run.status.get() != Status::Stale)
            .map(|proposal| proposal.guessed.clone());
        let view = View {
            warp,
            at,
            watch: self.view.watch.get(),
            breakpoints: self.view.breakpoints.get(),
            tab,
            guessed: guessed.unwrap_or_default(),
            hide: self.view.hidden.get(),
            show,
            run: holder.filter(|_| at.is_some()),
            pinned,
            rivals: self.doc.derived.edited_rivals.get(),
        };
        Link {
            scenario: (visit.is_none() || self.has_edits()).then(|| self.running()),
            lesson: visit.map(|visit| visit.link()),
            view,
            lecture: Some(self.doc.lecture.get()).filter(|lecture| !lecture.moments.is_empty()),
        }
    }

    fn write_address(self) {
        self.save_drafts();
        // The user has gone to another address, and the event that says so is still on its way.
        if window()
            .location()
            .hash()
            .is_ok_and(|now| *self.seen_address.read() != now)
        {
            return;
        }
        // A link that is still being run keeps its position until that is over.
        let is_opening =
            self.run.trace.read().is_none() && self.run.status.get() == Status::Running;
        let Some(fragment) = self
            .fragment()
            .ok()
            .filter(|new| *self.address.read() != *new)
        else {
            return;
        };
        if is_opening
            && Link::decode(&self.address.get()).is_ok_and(|link| {
                link.scenario == Link::decode(&fragment).ok().and_then(|new| new.scenario)
            })
        {
            return;
        }
        if let Ok(history) = window().history() {
            let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&fragment));
        }
        self.seen_address
            .set(window().location().hash().unwrap_or_default());
        self.address.set(fragment);
    }

    /// Leaves what is open as an entry that the browser's Back button returns to.
    pub fn push_history(self) {
        self.write_address();
        if let Ok(history) = window().history() {
            let _ = history.push_state(&JsValue::NULL, "");
        }
    }

    /// Says `what` was copied. Otherwise a notice says why not.
    pub fn copy(self, text: Result<String>, what: &'static str) {
        self.write_address();
        let Ok(text) = text.map_err(|error| self.notice.set(Some(error))) else {
            return;
        };
        spawn(async move {
            let refused = Diagnostic::new("the browser did not allow copying")
                .hint("the address bar holds this page's link: copy it from there");
            if browser::copy(&text).await {
                self.say(what)
            } else {
                self.notice.set(Some(refused))
            }
        });
    }

    pub fn copy_link(self, link: Link) {
        let what = if link.is_private() {
            "Link copied. It holds your reference kernel: keep it from students"
        } else {
            "Link copied"
        };
        self.copy(
            link.encode().map(|fragment| browser::site() + &fragment),
            what,
        );
    }
}
