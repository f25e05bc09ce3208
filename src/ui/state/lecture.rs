//! Marking moments, walking through them, and presenting.

use super::App;
use super::predictions::OF_LESSON;
use crate::lessons::Show;
use crate::scenario::link::Link;
use crate::ui::reactive::{document, spawn};
use crate::ui::{browser, pace};

impl App {
    fn on_screen(self) -> Link {
        Link {
            lecture: None,
            ..self.link()
        }
    }

    /// Its first caption is the step's own sentence, or the page's title.
    pub fn mark_moment(self) {
        self.when_ready(move || {
            let said = self.of_moment(|moment| {
                (moment.step > 0 && !self.is_racing()).then(|| moment.account().headline)
            });
            let ask = if self.page_asks() && self.hides_future() {
                OF_LESSON
            } else {
                ""
            };
            let title = self.doc.visit.get().map_or_else(
                || self.title(),
                |visit| visit.lesson.text.pages[visit.page_index].0.into(),
            );
            let link = self.on_screen();
            self.doc
                .lecture
                .update(|lecture| lecture.add(link, said.unwrap_or(title), ask.into()));
            self.doc.revealed.set(Vec::new());
            if !self.view.presenting.get() {
                self.view.authoring.set(true);
                spawn(async {
                    pace::drawn().await;
                    browser::find(".details textarea")
                        .into_iter()
                        .for_each(|caption| browser::select(&caption));
                });
            }
        });
    }

    pub fn replace_moment(self, index: usize) {
        self.when_ready(move || {
            let link = self.on_screen();
            self.doc
                .lecture
                .update(|lecture| lecture.replace(index, link));
            self.open_moment(index);
            self.say("The moment now shows this");
        });
    }

    /// The author's desk offers it back, and so does the browser's Back button.
    pub fn remove_moment(self, index: usize) {
        self.push_history();
        self.doc.lecture.update(|lecture| lecture.remove(index));
        self.say("Removed");
    }

    /// It stays among the drafts.
    pub fn close_lecture(self) {
        self.push_history();
        self.doc.lecture.set(Default::default());
        self.start_lecture_draft();
    }

    /// Whether the kernel or its input is no longer that of the open moment.
    pub fn has_left_moment(self) -> bool {
        let lecture = self.doc.lecture.read();
        let (Some(marked), now) = (
            lecture.current.and_then(|current| lecture.link_to(current)),
            self.on_screen(),
        ) else {
            return false;
        };
        (marked.scenario, marked.lesson) != (now.scenario, now.lesson)
    }

    /// One that opens on the first moment.
    pub fn link_to_lecture(self) -> Link {
        let mut lecture = self.doc.lecture.get();
        lecture.current = Some(0);
        Link {
            lecture: Some(lecture.clone()),
            ..lecture.link_to(0).unwrap_or_default()
        }
    }

    pub fn open_moment(self, index: usize) {
        let lecture = self.doc.lecture.peek();
        if let Some(mut link) = lecture.link_to(index) {
            // Panels that were chosen in the room stay, up to a moment that was marked with others.
            if self.view.presenting.get()
                && lecture
                    .current_mark()
                    .is_some_and(|mark| mark.view.hide == link.view.hide)
            {
                link.view.hide = self.view.hidden.get();
            }
            self.save_drafts();
            self.doc.revealed.set(Vec::new());
            self.report(self.open_at(link, Some(index)));
        }
    }

    /// What a clicker does. In a lecture it walks the moments, and otherwise it steps. While presenting,
    /// it goes on from the end of a run to the answer, and then to the next page.
    pub fn click_on(self, forwards: bool) {
        // Moments can be skipped without waiting for their runs.
        let skips = self.doc.lecture.read().current.is_some() && !(forwards && self.hides_future());
        if skips && !self.has_waiting_actions() {
            return self.advance(forwards);
        }
        self.when_ready(move || self.advance(forwards));
    }

    fn advance(self, forwards: bool) {
        let (lecture, by) = (self.doc.lecture.get(), if forwards { 1 } else { -1 });
        let is_at_edge = self.run.position.get() == if forwards { self.last_position() } else { 0 };
        let has_steps = matches!(self.view.show.get(), Show::Warp | Show::Race);
        let is_over = (is_at_edge || !has_steps) && self.view.presenting.get() && self.is_current();
        match lecture.current {
            _ if forwards && self.hides_future() && (is_over || lecture.current.is_some()) => {
                self.reveal(None)
            }
            Some(current) => current
                .checked_add_signed(by)
                .into_iter()
                .for_each(|next| self.open_moment(next)),
            None if is_over => self.turn_page(by),
            None => self.step_by(by as i64),
        }
    }

    pub fn present(self, on: bool) {
        if on == self.view.presenting.get() {
            return;
        }
        self.view.presenting.set(on);
        if !on {
            return document()
                .fullscreen_element()
                .into_iter()
                .for_each(|_| document().exit_fullscreen());
        }
        self.doc.revealed.set(Vec::new());
        // From the author's desk, a lecture starts at its beginning.
        if self.view.authoring.get() || self.doc.lecture.read().current.is_none() {
            self.open_moment(0);
        }
        // Where full screen is refused, the larger layout still helps.
        browser::ask_for_full_screen();
    }
}
