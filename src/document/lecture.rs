//! Marking a lecture's moments, arranging them, and walking through them.

use super::{Asked, Document, Effect, OF_LESSON};
use crate::diagnostic::Result;
use crate::scenario::lecture::Lecture;
use crate::scenario::link::Link;

#[derive(Clone, Debug)]
pub enum LectureEdit {
    Open(usize),
    /// Marks what is on the screen. Without a caption it gets the page's title.
    Mark {
        caption: Option<String>,
    },
    /// Makes a moment show what is on the screen.
    Replace(usize),
    Remove(usize),
    BringBackRemoved,
    MoveDown(usize),
    Title(String),
    Write {
        moment: usize,
        part: MarkPart,
        text: String,
    },
    /// It stays among the drafts.
    Close,
}

#[derive(Clone, Copy, Debug)]
pub enum MarkPart {
    Caption,
    Ask,
    Because,
}

impl Document {
    pub(super) fn edit_lecture(&mut self, edit: LectureEdit) -> Result<()> {
        match edit {
            LectureEdit::Open(index) => return self.open_moment(index),
            LectureEdit::Mark { caption } => self.mark(caption),
            LectureEdit::Replace(index) => {
                self.lecture.replace(index, self.link_without_lecture());
                self.open_moment(index)?;
                self.effects
                    .push(Effect::Say("The moment now shows this".into()));
            }
            LectureEdit::Remove(index) => self.remove_moment(index),
            LectureEdit::BringBackRemoved => self.bring_back_moment(),
            LectureEdit::MoveDown(index) => self.lecture.move_down(index),
            LectureEdit::Title(title) => self.lecture.title = title,
            LectureEdit::Write { moment, part, text } => {
                let Some(mark) = self.lecture.moments.get_mut(moment) else {
                    return Ok(());
                };
                match part {
                    MarkPart::Caption => mark.caption = text,
                    MarkPart::Ask => mark.ask = text,
                    MarkPart::Because => mark.because = text,
                }
            }
            LectureEdit::Close => {
                self.leave();
                self.save();
                self.lecture = Lecture::default();
                self.removed_moment = None;
                self.bind_lecture();
            }
        }
        self.claim_lecture();
        Ok(())
    }

    fn mark(&mut self, caption: Option<String>) {
        let is_asking = self.asked() == Some(Asked::ByPage) && self.has_open_question();
        let title = self
            .visit
            .as_ref()
            .map_or(self.title(), |visit| &visit.page().title);
        let caption = caption.unwrap_or_else(|| title.into());
        let ask = if is_asking { OF_LESSON } else { "" };
        self.lecture
            .add(self.link_without_lecture(), caption, ask.into());
        self.progress.forget_revealed();
    }

    fn remove_moment(&mut self, index: usize) {
        let Some(mark) = self.lecture.moments.get(index).cloned() else {
            return;
        };
        self.removed_moment = Some((
            Lecture {
                moments: vec![mark],
                ..self.lecture.clone()
            },
            index,
        ));
        self.leave();
        self.lecture.remove(index);
        self.effects.push(Effect::Say("Removed".into()));
    }

    fn bring_back_moment(&mut self) {
        let Some((moment, index)) = self.removed_moment.take() else {
            return;
        };
        let end = self.lecture.moments.len();
        self.lecture.append(moment);
        for above in (index..end).rev() {
            self.lecture.move_down(above);
        }
    }

    pub(super) fn open_moment(&mut self, index: usize) -> Result<()> {
        let Some(mut link) = self.lecture.link_to(index) else {
            return Ok(());
        };
        // Panels that were chosen in the room stay, up to a moment that was marked with others.
        let has_same_panels = self
            .lecture
            .current_mark()
            .is_some_and(|mark| mark.view.hide == link.view.hide);
        if self.is_presenting && has_same_panels {
            link.view.hide = self.hidden.clone();
        }
        self.open_within_lecture(link)?;
        self.lecture.current = Some(index);
        self.progress.forget_revealed();
        Ok(())
    }

    /// Whether the kernel or its input is no longer that of the open moment.
    pub fn has_left_moment(&self) -> bool {
        let Some(marked) = self
            .lecture
            .current
            .and_then(|current| self.lecture.link_to(current))
        else {
            return false;
        };
        let now = self.link_without_lecture();
        marked.scenario != now.scenario || marked.lesson != now.lesson
    }

    /// One that opens on the first moment.
    pub fn link_to_lecture(&self) -> Link {
        let lecture = Lecture {
            current: Some(0),
            ..self.lecture.clone()
        };
        let first = lecture.link_to(0).unwrap_or_default();
        Link {
            lecture: Some(lecture),
            ..first
        }
    }
}
