//! The editor. `js/editor.ts` has the other end of [`Change`] and [`EditorReport`].

use crate::cuda::highlight;
use crate::diagnostic::Span;
use crate::document::Command;
use crate::runner::Move;
use crate::session::{RunAction, RunState};
use crate::trace::Stop;
use crate::ui::glue;
use crate::ui::stores::{DocumentStore, Pointer, RunStore, change};
use crate::ui::widgets::sentence;
use leptos::html::Div;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use wasm_bindgen::closure::Closure;

/// A line from 1, and a column from 0 in UTF-16 units.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Position(pub u32, pub u32);

impl Position {
    pub fn of(source: &str, offset: u32) -> Self {
        let before = &source[..source.floor_char_boundary(offset as usize)];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        Self(
            line as u32,
            before[line_start..].encode_utf16().count() as u32,
        )
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Change<'a> {
    Text {
        text: &'a str,
        is_another: bool,
    },
    Breakpoints {
        lines: &'a BTreeSet<u32>,
    },
    Busy {
        lines: &'a [(u32, u64)],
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

    fn stretch(self, span: Span) -> [Position; 2] {
        self.document.peek(|document| {
            [span.start, span.end].map(|offset| Position::of(document.draft.source(), offset))
        })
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
        document,
        run,
    };
    let hear = move |report: String| match serde_json::from_str(&report)
        .expect("the editor sends reports")
    {
        EditorReport::Typed { text, continues } => document.send(Command::Type {
            source: text,
            continues,
        }),
        EditorReport::Undo => document.send(Command::Undo),
        EditorReport::Redo => document.send(Command::Redo),
        EditorReport::Breakpoint { line } => run.act(RunAction::ToggleBreakpoint(Some(line))),
        EditorReport::Bar { line } => run.go(Move::Around(Stop::Breakpoint([line].into()))),
        EditorReport::Caret { line } => change(pointer.caret_line, Some(line)),
        EditorReport::Pointed { line } => change(pointer.line, line),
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
    show_run(handle);
    show_problems(handle);
    Effect::new(move || {
        handle.send(&Change::Lit {
            line: pointer.line.get(),
        })
    });
    Effect::new(move || {
        if let Some(line) = pointer.caret_line.get() {
            handle.send(&Change::Reveal { line });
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
            .draft
            .source()
            .lines()
            .map(str::len)
            .max()
            .unwrap_or(0)
    });
    view! {
        <div class="editor" style=("--columns", move || columns.get().max(1).to_string())>
            <div class="mount" node_ref=parent></div>
            <p id="editor-keys">"Tab indents. Esc leaves the editor."</p>
            <span id="after-editor" tabindex="-1"></span>
        </div>
    }
}

fn show_text(handle: EditorHandle) {
    let text = handle.document.select(|document| {
        (
            document.draft.source().to_string(),
            document.openings,
            document.breakpoints.clone(),
        )
    });
    Effect::new(move |last_opening: Option<u64>| {
        let (text, opening, lines) = &*text.read();
        handle.send(&Change::Text {
            text,
            is_another: last_opening != Some(*opening),
        });
        handle.send(&Change::Breakpoints { lines });
        *opening
    });
}

/// While the text is ahead of the run, the editor moves the marks along with it.
fn show_run(handle: EditorHandle) {
    let run = handle.run;
    let busy = run.of_summary(|summary| {
        summary
            .overview
            .iter()
            .flat_map(|overview| overview.busy_lines.clone())
            .collect::<Vec<_>>()
    });
    Effect::new(move || {
        if run.is_ready.get() {
            handle.send(&Change::Busy {
                lines: &busy.read(),
            });
        }
    });
    let now = run.of_scene(|scene| scene.now);
    Effect::new(move || {
        let at = now.get().map(|now| handle.stretch(now.span));
        match &*run.state.read() {
            RunState::Ready => handle.send(&Change::Step { at }),
            RunState::Compiling { .. } | RunState::Recording(_) => return,
            _ => return handle.send(&Change::Step { at: None }),
        }
        if let Some([Position(line, _), _]) = at {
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
            handle.send(&Change::Reveal { line });
        }
    });
}

fn show_problems(handle: EditorHandle) {
    let EditorHandle { document, run, .. } = handle;
    let findings = run.of_summary(|summary| summary.findings.clone());
    // A bug lesson's hint is on its second page.
    let shows_gaps = document.select(|document| {
        !document.draft.is_checked()
            || document
                .visit
                .as_ref()
                .is_some_and(|visit| visit.page_index > 0)
    });
    Effect::new(move || {
        let mut problems = Vec::new();
        let mut barriers_after = BTreeSet::new();
        let mut add = |span: Span, message: &str, is_error: bool| {
            problems.push(Problem {
                at: handle.stretch(span),
                message: sentence(message).replace('`', ""),
                is_error,
            });
        };
        match &*run.state.read() {
            RunState::Compiling { .. } | RunState::Recording(_) => return,
            RunState::Failed(error) => {
                if let Some(span) = error.span {
                    add(span, &error.to_string(), true);
                    handle.send(&Change::Reveal {
                        line: handle.stretch(span)[0].0,
                    });
                }
            }
            RunState::Ready => {
                for finding in findings.read().iter() {
                    let message = format!("{}: {}", finding.title, finding.message);
                    let earlier = finding
                        .accesses
                        .first()
                        .map(|(site, _)| site.span)
                        .filter(|&span| span != finding.site.span);
                    for span in earlier.into_iter().chain([finding.site.span]) {
                        add(span, &message, false);
                    }
                    if shows_gaps.get() {
                        barriers_after.extend(finding.barrier_after);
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
