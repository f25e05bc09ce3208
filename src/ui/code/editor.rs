//! The editor. `js/editor.ts` has the other end of [`Change`] and [`EditorReport`].

use super::gutter::Gutter;
use crate::cuda::highlight;
use crate::diagnostic::{FileName, SourceLine, Sources, Span};
use crate::document::Command;
use crate::session::{RunAction, RunState};
use crate::ui::glue;
use crate::ui::stores::{DocumentStore, Pointer, RunStore, change};
use crate::ui::widgets::sentence;
use leptos::html::Div;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use std::cell::LazyCell;
use std::collections::BTreeSet;
use wasm_bindgen::closure::Closure;

/// A line from 1, and a column from 0 in UTF-16 units.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Position(pub u32, pub u32);

impl Position {
    fn of(source: &str, offset: u32) -> Self {
        let before = &source[..source.floor_char_boundary(offset as usize)];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        Self(
            line as u32,
            before[line_start..].encode_utf16().count() as u32,
        )
    }
}

/// A span, as the editor counts.
#[derive(Clone, Copy, PartialEq)]
pub struct Stretch {
    pub file: FileName,
    pub at: [Position; 2],
}

impl Stretch {
    pub fn of(sources: &Sources, span: Span) -> Self {
        let (file, within) = sources.locate(span);
        Self {
            file: file.name,
            at: [within.start, within.end].map(|offset| Position::of(&file.text, offset)),
        }
    }

    pub fn line(self) -> SourceLine {
        self.file.line(self.at[0].0)
    }
}

/// Its lines and positions are those of the file that the latest text is of.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Change<'a> {
    Text {
        text: &'a str,
        file: FileName,
        /// Counts what has been opened.
        opening: u64,
    },
    Breakpoints {
        lines: Vec<u32>,
    },
    /// Each line's percentage: of the time if `are_shares`, and otherwise of its lanes that were busy.
    Bars {
        lines: Vec<(u32, u64)>,
        are_shares: bool,
    },
    Step {
        at: Option<[Position; 2]>,
    },
    Problems {
        problems: Vec<Problem>,
        barriers_after: BTreeSet<u32>,
    },
    Lit {
        line: Option<u32>,
    },
    /// Scrolls to a line, unless the user is typing.
    Reveal {
        line: u32,
    },
    Select {
        at: Position,
    },
}

#[derive(Serialize)]
struct Problem {
    at: [Position; 2],
    message: String,
    is_error: bool,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum EditorReport {
    Typed {
        text: String,
        continues: bool,
    },
    Undo,
    Redo,
    Breakpoint {
        line: u32,
    },
    /// A click on the bar beside a line.
    Bar {
        line: u32,
    },
    Caret {
        line: u32,
    },
    Pointed {
        line: Option<u32>,
    },
}

struct Mounted {
    editor: glue::Editor,
    _listener: Closure<dyn Fn(String)>,
}

impl Drop for Mounted {
    fn drop(&mut self) {
        self.editor.destroy();
    }
}

#[derive(Clone, Copy)]
struct EditorHandle {
    mounted: RwSignal<Option<Mounted>, LocalStorage>,
    /// The one whose text was sent last. Marks follow this, so that they come after their text.
    file: RwSignal<FileName>,
    document: DocumentStore,
    run: RunStore,
}

impl EditorHandle {
    fn send(self, change: &Change) {
        if let Some(mounted) = &*self.mounted.read() {
            mounted
                .editor
                .change(&serde_json::json!(change).to_string());
        }
    }

    fn sources(self) -> Sources {
        self.document
            .peek(|document| document.draft.sources().unwrap_or_default())
    }

    /// It does not follow the file, since one that is picked again is to be found as it was left.
    fn reveal(self, line: SourceLine) {
        if let Some(line) = line.number_in(self.file.get_untracked()) {
            self.send(&Change::Reveal { line });
        }
    }
}

/// Setting `caret` puts the caret there.
#[component]
pub fn Editor(caret: RwSignal<Option<Position>>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let pointer: Pointer = expect_context();
    let parent = NodeRef::<Div>::new();
    let handle = EditorHandle {
        mounted: RwSignal::new_local(None),
        file: RwSignal::new(FileName::MAIN),
        document,
        run,
    };
    let gutter = Gutter::new();
    let shown = move |line: u32| handle.file.get_untracked().line(line);
    let hear = move |report: String| match serde_json::from_str(&report)
        .expect("the editor sends reports")
    {
        EditorReport::Typed { text, continues } => document.send(Command::Type {
            source: text,
            continues,
        }),
        EditorReport::Undo => document.send(Command::Undo),
        EditorReport::Redo => document.send(Command::Redo),
        EditorReport::Breakpoint { line } => {
            run.act(RunAction::ToggleBreakpoint(Some(shown(line))))
        }
        EditorReport::Bar { line } => gutter.click(shown(line)),
        EditorReport::Caret { line } => change(pointer.caret_line, Some(shown(line))),
        EditorReport::Pointed { line } => change(pointer.line, line.map(shown)),
    };
    parent.on_load(move |parent| {
        let listener = Closure::new(hear);
        let editor = glue::Editor::new(
            &parent,
            &serde_json::json!(highlight::names()).to_string(),
            &listener,
        );
        handle.mounted.set(Some(Mounted {
            editor,
            _listener: listener,
        }));
    });
    show_text(handle);
    show_run(handle, gutter);
    show_problems(handle);
    Effect::new(move || {
        let file = handle.file.get();
        handle.send(&Change::Lit {
            line: pointer.line.get().and_then(|line| line.number_in(file)),
        })
    });
    Effect::new(move || {
        if let Some(line) = pointer.caret_line.get() {
            handle.reveal(line);
        }
    });
    Effect::new(move || {
        if let Some(at) = caret.get() {
            handle.send(&Change::Select { at });
        }
    });
    // A presentation makes the type as large as lets the longest line fit.
    let columns = document.select(|document| {
        document
            .shown_text()
            .lines()
            .map(str::len)
            .max()
            .unwrap_or(0)
    });
    view! {
        <div
            class="editor"
            class:shares=gutter.has_shares
            style=("--columns", move || columns.get().max(1).to_string())
        >
            <div class="mount" node_ref=parent></div>
            <p id="editor-keys">"Tab indents. Esc leaves the editor."</p>
            <span id="after-editor" tabindex="-1"></span>
        </div>
    }
}

fn show_text(handle: EditorHandle) {
    let text = handle.document.select(|document| {
        (
            document.shown_text().to_string(),
            document.shown_file,
            document.openings,
            document.breakpoints.clone(),
        )
    });
    Effect::new(move || {
        let (ref text, file, opening, ref breakpoints) = *text.read();
        handle.send(&Change::Text {
            text,
            file,
            opening,
        });
        let lines = breakpoints.iter().filter_map(|line| line.number_in(file));
        handle.send(&Change::Breakpoints {
            lines: lines.collect(),
        });
        change(handle.file, file);
    });
}

/// While the text is ahead of the run, the editor moves the marks along with it.
fn show_run(handle: EditorHandle, gutter: Gutter) {
    let run = handle.run;
    Effect::new(move || {
        if run.is_ready.get() && !gutter.is_waiting.get() {
            let file = handle.file.get();
            let own = |&(line, percent): &(SourceLine, u64)| Some((line.number_in(file)?, percent));
            handle.send(&Change::Bars {
                lines: gutter.bars.read().iter().filter_map(own).collect(),
                are_shares: gutter.has_shares.get(),
            });
        }
    });
    let now = run.of_scene(|scene| scene.now);
    let revealed = StoredValue::new(None);
    let last_file = StoredValue::new(FileName::MAIN);
    Effect::new(move || {
        let file = handle.file.get();
        let is_switch = std::mem::replace(&mut *last_file.write_value(), file) != file;
        let stretch = now
            .get()
            .map(|now| Stretch::of(&handle.sources(), now.span));
        let at = stretch.filter(|it| it.file == file).map(|it| it.at);
        match &*run.state.read() {
            RunState::Ready => handle.send(&Change::Step { at }),
            RunState::Compiling { .. } | RunState::Recording(_) => return,
            _ => return handle.send(&Change::Step { at: None }),
        }
        // A file that the user comes back to stays where it was left.
        let is_return = is_switch && revealed.get_value() == stretch;
        if !is_switch {
            revealed.set_value(None);
        }
        if let Some([Position(line, _), _]) = at.filter(|_| !is_return) {
            revealed.set_value(stretch);
            handle.send(&Change::Reveal { line });
        }
    });
    // The kernel that runs may be anywhere in a pasted file.
    let kernel = Memo::new(move |_| {
        run.setup
            .read()
            .as_ref()
            .and_then(|setup| Some(setup.launches.first()?.name.clone()))
    });
    Effect::new(move || {
        kernel.track();
        let line = run
            .setup
            .read_untracked()
            .as_ref()
            .and_then(|setup| Some(setup.launches.first()?.line));
        if let Some(line) = line
            && handle
                .document
                .peek(|document| document.visit.is_none() || document.is_presenting)
        {
            handle.reveal(line);
        }
    });
}

fn show_problems(handle: EditorHandle) {
    let EditorHandle { document, run, .. } = handle;
    let findings = run.findings;
    // A bug lesson's hint is on its second page.
    let shows_gaps = document.select(|document| {
        !document.draft.is_checked()
            || document
                .visit
                .as_ref()
                .is_some_and(|visit| visit.page_index > 0)
    });
    Effect::new(move || {
        let file = handle.file.get();
        let sources = LazyCell::new(|| handle.sources());
        let mut problems = Vec::new();
        let mut barriers_after = BTreeSet::new();
        let mut add = |span: Span, message: &str, is_error: bool| {
            let stretch = Stretch::of(&sources, span);
            if stretch.file == file {
                problems.push(Problem {
                    at: stretch.at,
                    message: sentence(message).replace('`', ""),
                    is_error,
                });
            }
        };
        match &*run.state.read() {
            RunState::Compiling { .. } | RunState::Recording(_) => return,
            RunState::Failed(error) => {
                if let Some(span) = error.span {
                    add(span, &error.to_string(), true);
                    handle.reveal(sources.line_of(span.start));
                }
            }
            RunState::Ready => {
                for finding in findings.read().iter() {
                    let message = format!("{}: {}", finding.title, finding.message);
                    for span in finding.spans() {
                        add(span, &message, false);
                    }
                    if shows_gaps.get() {
                        barriers_after
                            .extend(finding.barrier_after.and_then(|it| it.number_in(file)));
                    }
                }
            }
            RunState::Cancelled | RunState::Crashed(_) => {}
        }
        handle.send(&Change::Problems {
            problems,
            barriers_after,
        });
    });
}
