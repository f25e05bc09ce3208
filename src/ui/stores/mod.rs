//! The small stores that components take from the context.

mod appearance;
mod bridge;
mod document;
mod messages;
mod run;

pub use appearance::Appearance;
pub use document::DocumentStore;
pub use messages::Messages;
pub use run::RunStore;

use super::address::AddressBar;
use super::engine::Engine;
use crate::diagnostic::SourceLine;
use crate::document::Class;
use crate::figure::Panel;
use leptos::prelude::{RwSignal, provide_context};

/// What is pointed at in one view, and lights up in the others.
#[derive(Clone, Copy, Default)]
pub struct Pointer {
    pub lane: RwSignal<Option<usize>>,
    pub line: RwSignal<Option<SourceLine>>,
    /// The view that the lesson's text points at.
    pub view: RwSignal<Option<Panel>>,
    /// The line with the editor's caret, or that the editor is to show.
    pub caret_line: RwSignal<Option<SourceLine>>,
}

/// What is open around the work. No link holds it.
#[derive(Clone, Copy, Default)]
pub struct Chrome {
    pub dialog: RwSignal<Option<Dialog>>,
    pub is_authoring: RwSignal<bool>,
    pub desk_tab: RwSignal<DeskTab>,
    pub console_tab: RwSignal<ConsoleTab>,
    /// The files to grade.
    pub class: RwSignal<Class>,
}

#[derive(Clone, Copy, Default, PartialEq, strum::VariantArray)]
pub enum ConsoleTab {
    #[default]
    Printed,
    Findings,
    Input,
}

#[derive(
    Clone, Copy, Default, PartialEq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray,
)]
pub enum DeskTab {
    #[default]
    Lecture,
    Exercise,
    Lesson,
    Course,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    Help,
    Share,
    QrCode,
    Drafts,
    Sources,
    Grades,
    Worksheets,
}

pub fn provide() {
    provide_context(Pointer::default());
    provide_context(Chrome::default());
    provide_context(Messages::default());
    provide_context(AddressBar::new());
    provide_context(Engine::new());
    let bridge = bridge::Bridge::new();
    provide_context(DocumentStore::new(bridge));
    provide_context(RunStore::new(bridge));
    provide_context(Appearance::new());
}

/// Sets a signal only if that changes it, so that nothing is drawn again in vain.
pub fn change<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    use leptos::prelude::Update;
    signal.try_maybe_update(|old| {
        let has_changed = *old != value;
        *old = value;
        (has_changed, ())
    });
}
