//! What the user has written and chosen: all that a link stores, with the rules for knobs, undo and
//! drafts. It changes only by [`Command`]s, never runs anything, and knows nothing of the browser.

mod attainment;
mod bundle;
mod checking;
mod class;
mod course;
mod drafts;
mod editing;
mod files;
mod history;
mod intake;
mod lecture;
mod link;
mod notebook;
mod opening;
mod packed;
mod preview;
mod program;
mod progress;
mod record;
mod setting;
mod shelves;
mod source;
mod staging;
pub mod store;
mod tabs;
mod writing;
pub mod zip;

pub use attainment::{Attainment, Count};
#[cfg(feature = "cli")]
pub use bundle::Program;
pub use class::Class;
pub use course::{Course, CourseEdit};
pub use files::Files;
pub use intake::Intake;
pub use lecture::{LectureEdit, MarkPart};
pub use link::{Proposed, RunPlace};
pub use progress::{Asked, OF_LESSON};
pub use record::{Prediction, Record};
pub use setting::SettingChange;
pub use shelves::Shelf;
pub use staging::{CostChoice, Staging};
pub use tabs::FileEdit;
pub use writing::{Drawn, Forms, KnobForm, KnobPart, KnobTarget, LessonEdit, Manuscript};
pub use writing::{Predicted, QuestionForm, Writing};

use crate::diagnostic::{Diagnostic, FileName, Result, SourceLine};
use crate::figure::Panel;
use crate::figure::shape::Staged;
use crate::lessons::edits::Edits;
use crate::lessons::{Lesson, Page, Show, Visit};
use crate::scenario::lecture::Lecture;
use crate::scenario::link::Link;
use crate::scenario::{Code, Scenario};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;
use store::{Draft, Store};
use strum::{EnumString, IntoStaticStr, VariantArray};

pub struct Document {
    /// Without guesses, and with arguments that the kernel has lost for now.
    pub draft: Scenario,
    /// The draft's code as it was opened.
    pub starter: Code,
    pub visit: Option<Visit>,
    pub lecture: Lecture,
    /// The lecture's moment that was removed last, as a lecture of its own, and its place.
    pub removed_moment: Option<(Lecture, usize)>,
    /// Runs that are kept to compare the draft with, under their titles.
    pub pinned: Vec<Scenario>,
    pub show: Show,
    pub staging: Staging,
    pub tab: Tab,
    /// The one in the editor. The draft always has it.
    pub shown_file: FileName,
    /// Nothing for the usual variables.
    pub watch: Option<Vec<String>>,
    pub breakpoints: BTreeSet<SourceLine>,
    /// The names of the panels that a presentation leaves out.
    pub hidden: Vec<String>,
    pub is_presenting: bool,
    /// What the student has typed into the cells of a picture's row.
    pub filled_in: Vec<String>,
    /// The draft that a link has been opened over.
    pub offered: Option<Draft>,
    /// Counts what has been opened, so that views can tell another text from an edit.
    pub openings: u64,
    /// The lesson that is being written. The open one is then its last version without a mistake.
    pub manuscript: Option<Manuscript>,
    /// The one that this browser follows.
    pub course: Option<Course>,
    /// Counts the links to courses that have been opened.
    pub joinings: u64,

    /// The page's scenario, as its knobs build it.
    built: Option<Scenario>,
    edits: Edits,
    /// The latest text of the draft that had a kernel in it.
    last_kernel: String,
    /// What the playground last held.
    playground: Option<Scenario>,
    proposed: Option<Proposed>,
    place: RunPlace,
    progress: progress::LessonProgress,
    history: history::UndoHistory,
    drafts: drafts::Drafts,
    course_draft: Option<Draft>,
    store: Box<dyn Store>,
    effects: Vec<Effect>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum Tab {
    #[default]
    Kernel,
    Instructions,
    Launch,
    Memory,
    Output,
}

impl Tab {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone)]
pub enum Command {
    /// Without a fragment, it opens where the user left off.
    OpenAddress {
        fragment: String,
        is_reload: bool,
    },
    OpenDraft(Draft),
    DeclineDraft,
    OpenFiles(Files),
    OpenLesson(Arc<Lesson>),
    TurnPage(isize),
    OpenPlayground,
    /// Starts another kernel. The open one stays among the drafts.
    New,
    /// Takes the scenario out of its lesson.
    Detach,

    /// The shown file's whole text. It `continues` a stretch of typing that is undone in one go.
    Type {
        source: String,
        continues: bool,
    },
    ShowFile(FileName),
    EditFiles(FileEdit),
    TurnKnob {
        id: String,
        value: String,
    },
    /// Puts the rival with this value of the compared knob in the editor.
    ChooseRival(String),
    OpenChartPoint {
        sweep: usize,
        rival: usize,
        value: u32,
    },
    /// A click or a drag in a picture gives an element of the input another value.
    Poke {
        index: u32,
        value: i64,
    },
    Set(SettingChange),
    /// Back to the lesson as it comes. The edits stay among the drafts.
    ResetEdits,
    Undo,
    Redo,

    Pin,
    Unpin(usize),
    /// Puts a pinned run in the editor, and pins the editor's in its place.
    SwapWithPinned(usize),

    Show(Show),
    Enlarge(Panel),
    Stage(Vec<Staged>),
    ChooseCost(CostChoice),
    OpenTab(Tab),
    Watch(Vec<String>),
    ToggleBreakpoint(SourceLine),
    TogglePanel(Panel),
    Present(bool),

    /// With nothing, the question is open again.
    Predict(Option<Prediction>),
    FillIn(Vec<String>),
    /// Files that [`Document::progress_file`] made, here or in another browser.
    BringProgress(Files),
    /// This, which [`Document::to_check`] gave, has passed on every input.
    NotePass(Box<Scenario>),
    Lecture(LectureEdit),
    Write(Writing),
    Course(CourseEdit),
}

/// What a command asks of the world outside the document.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// This was open until now, and the browser's Back button should return to it.
    Leave(Box<Link>),
    /// Another scenario is open, and is to be run up to its [`Document::place`].
    Opened,
    /// The scenario has changed, and is to be run again.
    Changed,
    /// A message that belongs to no one panel, or the end of the last one.
    Notice(Option<Diagnostic>),
    /// A word that something worked.
    Say(String),
}

impl Document {
    /// It is empty until an address is opened.
    pub fn new(store: Box<dyn Store>) -> Self {
        let (course, course_draft) = Course::followed(&*store).unzip();
        Self {
            draft: Scenario::default(),
            starter: Code::default(),
            visit: None,
            lecture: Lecture::default(),
            removed_moment: None,
            pinned: Vec::new(),
            show: Show::Warp,
            staging: Staging::default(),
            tab: Tab::Kernel,
            shown_file: FileName::MAIN,
            watch: None,
            breakpoints: BTreeSet::new(),
            hidden: Vec::new(),
            is_presenting: false,
            filled_in: Vec::new(),
            offered: None,
            openings: 0,
            manuscript: None,
            course,
            joinings: 0,
            built: None,
            edits: Edits::default(),
            last_kernel: String::new(),
            playground: None,
            proposed: None,
            place: RunPlace::default(),
            progress: progress::LessonProgress {
                own: record::Record::load(&*store),
                ..Default::default()
            },
            history: history::UndoHistory::default(),
            drafts: drafts::Drafts::default(),
            course_draft,
            store,
            effects: Vec::new(),
        }
    }

    /// A command that is refused loses nothing.
    pub fn apply(&mut self, command: Command) -> Result<()> {
        match command {
            Command::OpenAddress {
                fragment,
                is_reload,
            } => self.open_address(&fragment, is_reload)?,
            Command::OpenDraft(draft) => self.open_draft(&draft)?,
            Command::DeclineDraft => self.decline_draft(),
            Command::OpenFiles(files) => self.open_files(&files)?,
            Command::OpenLesson(lesson) => self.open_page(Visit::first_page(&lesson))?,
            Command::TurnPage(by) => self.turn_page(by)?,
            Command::OpenPlayground => self.open_playground(),
            Command::New => self.open_new(),
            Command::Detach => self.detach(),
            Command::Type { source, continues } => self.type_source(source, continues),
            Command::ShowFile(file) => self.show_file(file),
            Command::EditFiles(edit) => self.edit_files(edit)?,
            Command::TurnKnob { id, value } => self.turn_knob(&id, &value)?,
            Command::ChooseRival(choice) => self.choose_rival(&choice)?,
            Command::OpenChartPoint {
                sweep,
                rival,
                value,
            } => self.open_chart_point(sweep, rival, value)?,
            Command::Poke { index, value } => self.poke(index, value)?,
            Command::Set(setting) => self.set(setting),
            Command::ResetEdits => self.reset_edits(),
            Command::Undo => self.travel(history::Direction::Back),
            Command::Redo => self.travel(history::Direction::Forwards),
            Command::Pin => self.pin()?,
            Command::Unpin(pin) => self.unpin(pin),
            Command::SwapWithPinned(pin) => self.swap_with_pinned(pin),
            Command::Show(show) => self.choose_show(show),
            Command::Enlarge(panel) => self.enlarge(panel),
            Command::Stage(buffers) => self.stage(buffers)?,
            Command::ChooseCost(choice) => self.choose_cost(choice),
            Command::OpenTab(tab) => self.tab = tab,
            Command::Watch(names) => self.watch = Some(names),
            Command::ToggleBreakpoint(line) => self.toggle_breakpoint(line),
            Command::TogglePanel(panel) => self.toggle_panel(panel),
            Command::Present(is_on) => self.present(is_on),
            Command::Predict(prediction) => self.predict(prediction),
            Command::FillIn(cells) => self.filled_in = cells,
            Command::BringProgress(files) => self.bring_progress(&files)?,
            Command::NotePass(checked) => self.note_pass(&checked),
            Command::Lecture(edit) => self.edit_lecture(edit)?,
            Command::Write(command) => self.write_lesson(command)?,
            Command::Course(edit) => self.edit_course(edit)?,
        }
        Ok(())
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub fn store(&self) -> &dyn Store {
        &*self.store
    }

    pub fn page(&self) -> Option<&Page> {
        self.visit.as_ref().map(Visit::page)
    }

    pub fn title(&self) -> &str {
        self.draft.title.as_deref().unwrap_or("Playground")
    }

    /// Whether the draft is no longer its lesson's.
    pub fn has_edits(&self) -> bool {
        self.built
            .as_ref()
            .is_some_and(|built| *built != self.draft)
    }

    /// Whether the draft has a `main` that could be run, and is not. An exercise leaves no choice.
    pub fn skips_main(&self) -> bool {
        !self.draft.main && self.draft.exercise.is_none() && self.draft.code().has_main()
    }

    /// Whether the draft runs from `main`, and has a kernel that could be run alone.
    pub fn can_skip_main(&self) -> bool {
        let has_kernel = |(_, text)| source::defines_kernel(text);
        self.draft.main && !self.draft.is_checked() && self.draft.texts().any(has_kernel)
    }

    /// Nothing for the kernel's usual ones.
    pub fn watched(&self) -> Option<Vec<String>> {
        self.watch
            .clone()
            .or_else(|| self.page().map(|page| page.watch.clone()))
    }

    pub fn hides(&self, panel: Panel) -> bool {
        self.hidden.iter().any(|name| name == panel.name())
    }

    fn toggle_panel(&mut self, panel: Panel) {
        if self.hides(panel) {
            self.hidden.retain(|name| name != panel.name());
        } else {
            self.hidden.push(panel.name().into());
        }
    }

    fn toggle_breakpoint(&mut self, line: SourceLine) {
        if !self.breakpoints.remove(&line) {
            self.breakpoints.insert(line);
        }
        self.history.forget_breakpoints();
    }
}
