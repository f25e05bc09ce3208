//! The address bar always holds the scenario and the position. Only moving to another page or scenario
//! adds to the history.

use super::{App, Status, Tab};
use crate::diagnostic::{Diagnostic, Result};
use crate::lessons::{self, Visit};
use crate::scenario::link::{Link, View};
use crate::ui::browser;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsValue;

/// Safari allows a hundred changes of the address in ten seconds.
const LEAST_GAP_MS: u32 = 120;

impl App {
    pub fn follow_address(self) {
        self.open_address();
        window_event_listener(leptos::ev::hashchange, move |_| self.open_address());
        let (waiting, changed) = (StoredValue::new(false), StoredValue::new(false));
        Effect::new(move || {
            self.track_link();
            changed.set_value(true);
            if !waiting.get_value() {
                waiting.set_value(true);
                spawn_local(async move {
                    while changed.get_value() {
                        changed.set_value(false);
                        self.write_address();
                        browser::sleep(LEAST_GAP_MS).await;
                    }
                    waiting.set_value(false);
                });
            }
        });
    }

    fn track_link(self) {
        let App { doc, run, view, .. } = self;
        let parts: [&dyn Track; 9] = [
            &doc.draft,
            &doc.visit,
            &doc.pinned,
            &view.show,
            &run.moment,
            &run.problem,
            &view.watch,
            &view.breakpoints,
            &view.tab,
        ];
        parts.iter().for_each(|part| part.track());
    }

    fn open_address(self) {
        let fragment = window().location().hash().unwrap_or_default();
        let first_lesson = Link {
            lesson: lessons::all().next().map(|lesson| Visit::first_page(lesson).link()),
            ..Link::default()
        };
        let link = match fragment.as_str() {
            "" | "#" => Ok(first_lesson.clone()),
            _ => Link::decode(&fragment),
        };
        self.address.set_value(fragment.clone());
        self.seen_address.set_value(fragment);
        let Err(error) = link.and_then(|link| self.open(link)) else { return };
        if self.doc.draft.with_untracked(|draft| draft.source.is_none()) {
            let _ = self.open(first_lesson);
        }
        self.notice.set(Some(error));
        // The damaged address stays to be looked at, until something changes.
        self.address.set_value(self.fragment().unwrap_or_default());
    }

    fn fragment(self) -> Result<String> {
        untrack(|| {
            let is_current = self.run.status.get() == Status::Current;
            let proposal = self.run.proposal.get().filter(|_| self.run.status.get() != Status::Stale);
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
            let usual = visit.as_ref().map(|visit| visit.page().opens_on).unwrap_or_default();
            let show =
                Some(self.view.show.get()).filter(|&show| show != usual).map(|show| show.name().into());
            let tab = Some(self.view.tab.get())
                .filter(|&tab| tab != Tab::Kernel)
                .map(|tab| tab.name().to_lowercase());
            let (scenario, guessed) = proposal.map_or_else(
                || (self.doc.draft.get(), Default::default()),
                |proposal| (proposal.scenario, proposal.guessed),
            );
            let view = View {
                warp,
                at,
                watch: self.view.watch.get(),
                breakpoints: self.view.breakpoints.get(),
                tab,
                guessed,
                show,
                run: holder.filter(|_| at.is_some()),
                pinned,
                rivals: self.edited_rivals(),
            };
            Link {
                scenario: Some(scenario).filter(|_| visit.is_none() || self.has_edits()),
                lesson: visit.map(|visit| visit.link()),
                view,
            }
            .encode()
        })
    }

    fn write_address(self) {
        // The user has gone to another address, and the event that says so is still on its way.
        if window().location().hash().is_ok_and(|now| self.seen_address.with_value(|seen| *seen != now)) {
            return;
        }
        // A link that is still being run keeps its position until that is over.
        let is_opening = self.run.trace.with_untracked(Option::is_none)
            && matches!(self.run.status.get_untracked(), Status::Running { .. });
        let Some(fragment) = self.fragment().ok().filter(|new| self.address.with_value(|old| old != new))
        else {
            return;
        };
        if is_opening
            && Link::decode(&self.address.get_value())
                .is_ok_and(|link| link.scenario == Link::decode(&fragment).ok().and_then(|new| new.scenario))
        {
            return;
        }
        if let Ok(history) = window().history() {
            let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&fragment));
        }
        self.seen_address.set_value(window().location().hash().unwrap_or_default());
        self.address.set_value(fragment);
    }

    /// Leaves what is open as an entry that the browser's Back button returns to.
    pub(super) fn push_history(self) {
        self.write_address();
        if let Ok(history) = window().history() {
            let _ = history.push_state(&JsValue::NULL, "");
        }
    }

    /// True if the link is on the clipboard. Otherwise a notice says why not.
    pub async fn copy_link(self) -> bool {
        let copied = async {
            let fragment = self.fragment()?;
            self.write_address();
            let address = window().location().href().unwrap_or_default();
            let link = format!("{}{fragment}", address.split('#').next().unwrap_or_default());
            let refused = || {
                Diagnostic::new("the browser did not allow copying")
                    .hint("the address bar holds the same link: copy it from there")
            };
            let clipboard = Some(window().navigator().clipboard())
                .filter(|clipboard| !clipboard.is_undefined())
                .ok_or_else(refused)?;
            wasm_bindgen_futures::JsFuture::from(clipboard.write_text(&link)).await.map_err(|_| refused())
        };
        copied.await.map_err(|error| self.notice.set(Some(error))).is_ok()
    }
}
