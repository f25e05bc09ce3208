//! Reading the document, and sending it commands.

use super::Messages;
use super::bridge::Bridge;
use crate::diagnostic::Result;
use crate::document::{Command, Document, LectureEdit, SettingChange};
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct DocumentStore {
    bridge: Bridge,
    messages: Messages,
}

impl DocumentStore {
    pub(super) fn new(bridge: Bridge) -> Self {
        Self {
            bridge,
            messages: expect_context(),
        }
    }

    pub fn track(self) {
        self.bridge.document_changed.track();
    }

    /// Follows each time that a moment of the lecture is marked.
    pub fn track_marks(self) {
        self.bridge.moment_marked.track();
    }

    /// Reads it without following it.
    pub fn peek<T>(self, read: impl FnOnce(&Document) -> T) -> T {
        read(&self.bridge.session.read_value().document)
    }

    pub fn with<T>(self, read: impl FnOnce(&Document) -> T) -> T {
        self.track();
        self.peek(read)
    }

    /// A part of it, whose readers hear only of changes to that part.
    pub fn select<T: PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&Document) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| self.with(&read))
    }

    /// For a control that shows a refusal itself.
    pub fn try_send(self, command: Command) -> Result<()> {
        self.bridge.drive(|session| session.command(command))
    }

    pub fn send(self, command: Command) {
        if let Err(error) = self.try_send(command) {
            self.messages.notice.set(Some(error));
        }
    }

    pub fn set(self, setting: SettingChange) {
        self.send(Command::Set(setting));
    }

    pub fn edit_lecture(self, edit: LectureEdit) {
        self.send(Command::Lecture(edit));
    }

    /// `fragments` are those that a reload may ask for.
    pub fn save_before_closing(self, fragments: &[String]) {
        self.bridge
            .drive(|session| session.document.save_before_closing(fragments));
    }

    pub fn save(self) {
        self.bridge.drive(|session| session.save());
    }
}
