//! Programs of several files: opening them, their tabs, and keeping them.

use super::{BRANCH, PLAYGROUND, Storage, Tab, file, kernel, typing};
use crate::diagnostic::{FileName, Limit};
use crate::document::store::Draft;
use crate::document::{Command, FileEdit};
use crate::runner::Move;
use crate::session::{RunAction, RunState};

const MAIN: &str = "#include \"lib/twice.h\"\n__global__ void k(int* out) {\n  int t = threadIdx.x;\n  out[t] = twice(t);\n}";
const TWICE: &str = "__device__ int twice(int x) {\n  return x * 2;\n}";

fn dropping(files: &[(&str, &str)]) -> Command {
    Command::OpenFiles(files.iter().map(|(name, text)| file(name, text)).collect())
}

fn opened(files: &[(&str, &str)]) -> Tab {
    let mut tab = Tab::open(BRANCH);
    tab.command(dropping(files));
    tab
}

fn lab() -> Tab {
    opened(&[("twice.h", TWICE), ("main.cu", MAIN)])
}

fn header() -> FileName {
    FileName::new("lib/twice.h")
}

fn paths(tab: &Tab) -> Vec<String> {
    let paths = tab.document().draft.paths().into_iter();
    paths.map(|(_, path)| path).collect()
}

#[test]
fn loose_headers_go_where_they_are_included() {
    let tab = lab();
    assert_eq!(paths(&tab), ["main.cu", "lib/twice.h"]);
    assert_eq!(tab.session.state, RunState::Ready);
}

#[test]
fn a_folder_opens_on_the_file_with_the_kernel_and_finds_its_headers() {
    let tab = opened(&[
        ("lab/host.cpp", "#include \"k.h\"\nint main() {}"),
        ("lab/k.h", "__global__ void k(int* out);"),
        ("lab/notes.txt", "Due on Friday"),
        ("lab/src/k.cu", MAIN),
        ("lab/include/lib/twice.h", TWICE),
    ]);
    assert_eq!(
        paths(&tab),
        ["src/k.cu", "host.cpp", "include/lib/twice.h", "k.h"]
    );
    assert_eq!(tab.document().draft.include_dirs, ["include"]);
    assert_eq!(tab.session.state, RunState::Ready);
}

#[test]
fn a_scenario_beside_the_main_file_gives_the_launch() {
    let scenario = r#"{"version": 1, "title": "Lab", "block": 2, "args": {"out": [0, 0]}}"#;
    let tab = opened(&[
        ("a.cu", &kernel("a")),
        ("b.cu", MAIN),
        ("b.json", scenario),
        ("twice.h", TWICE),
    ]);
    assert_eq!((tab.document().title(), tab.source()), ("Lab", MAIN));
    assert_eq!(tab.session.state, RunState::Ready);
}

#[test]
fn past_the_limit_only_what_is_included_must_fit() {
    let names = Vec::from_iter((0..70).map(|number| format!("{number}.h")));
    let mut files = Vec::from_iter(names.iter().map(|name| (name.as_str(), "")));
    files.extend([("main.cu", MAIN), ("twice.h", TWICE)]);
    let mut tab = opened(&files);
    assert_eq!(tab.session.state, RunState::Ready);
    assert!(
        tab.notice
            .take()
            .unwrap()
            .message
            .contains("left out 8 sources")
    );

    let all: String = names
        .iter()
        .map(|it| format!("#include \"{it}\"\n"))
        .collect();
    files[71].1 = &all;
    let refusal = tab.session.command(dropping(&files)).unwrap_err();
    assert_eq!(refusal.kind, Limit::Files.into());
    assert_eq!(tab.document().draft.text_of(header()), Some(TWICE));
}

#[test]
fn a_dropped_header_joins_the_program_and_the_one_that_it_replaces_is_kept() {
    let mut tab = Tab::open(PLAYGROUND);
    tab.fill(MAIN);
    assert!(tab.session.state.problem().is_some());
    tab.command(dropping(&[("twice.h", TWICE)]));
    assert_eq!(tab.session.state, RunState::Ready);

    let newer = TWICE.replace("* 2", "+ x");
    tab.command(dropping(&[("twice.h", &newer)]));
    tab.save();
    assert_eq!(tab.document().shown_text(), newer);
    assert_eq!(tab.storage.titles(), ["k", "k"]);
}

#[test]
fn a_source_dropped_alone_keeps_the_headers_that_it_includes() {
    let main = MAIN.replace("lib/", "../lib/");
    let mut tab = opened(&[
        ("lab/src/main.cu", &main),
        ("lab/lib/twice.h", TWICE),
        ("lab/lib/unused.h", ""),
    ]);
    tab.command(dropping(&[("main.cu", &main.replace("(t)", "(t + 1)"))]));
    assert_eq!(paths(&tab), ["src/main.cu", "lib/twice.h"]);
    assert_eq!(tab.session.state, RunState::Ready);

    tab.command(dropping(&[("other.cu", MAIN)]));
    assert_eq!(paths(&tab), ["other.cu", "lib/twice.h"]);
    tab.command(dropping(&[("other.cu", &kernel("alone"))]));
    assert_eq!(paths(&tab), ["other.cu"]);
}

#[test]
fn absent_headers_and_unused_files_are_told() {
    let nested = format!("#include \"math.h\"\n#include \"twice.h\"\n#include \"more.h\"\n{TWICE}");
    let mut tab = opened(&[
        ("main.cu", MAIN),
        ("twice.h", &format!("#pragma once\n{nested}")),
        ("unused.h", "#include \"elsewhere.h\""),
    ]);
    assert_eq!(tab.document().absent_header().as_deref(), Some("more.h"));
    tab.command(dropping(&[("more.h", "")]));
    assert_eq!(tab.document().absent_header(), None);
    assert!(!tab.document().shows_unused_file());
    tab.command(Command::ShowFile(FileName::new("unused.h")));
    assert!(tab.document().shows_unused_file());
}

#[test]
fn the_tab_follows_steps_but_not_the_runs_that_typing_starts() {
    let mut tab = lab();
    tab.command(Command::ToggleBreakpoint(header().line(2)));
    tab.act(RunAction::NextBreakpoint { forwards: true });
    assert_eq!(tab.scene().now.unwrap().line, header().line(2));
    assert_eq!(tab.document().shown_file, header());

    tab.reload();
    assert_eq!(tab.document().shown_file, header());
    assert!(tab.document().breakpoints.contains(&header().line(2)));

    tab.command(Command::ShowFile(FileName::MAIN));
    tab.replace("int t", "int  t");
    assert_eq!(tab.scene().now.unwrap().line.file, header());
    assert_eq!(tab.document().shown_file, FileName::MAIN);
    tab.act(RunAction::Move(Move::To(tab.scene().position)));
    assert_eq!(tab.document().shown_file, header());
}

#[test]
fn a_program_opens_on_the_file_with_its_error() {
    let tab = opened(&[("twice.h", &TWICE.replace("x * 2", "y")), ("main.cu", MAIN)]);
    assert_eq!(tab.document().shown_file, header());
}

#[test]
fn typing_in_a_header_is_kept_and_undone_there() {
    let mut tab = lab();
    let edited = format!("// mine\n{TWICE}");
    tab.command(Command::ShowFile(header()));
    tab.command(typing(&edited));
    tab.save();
    let later = Tab::open_in(&tab.storage, "");
    assert_eq!(later.document().draft.text_of(header()), Some(&*edited));
    assert_eq!(later.source(), MAIN);

    tab.command(Command::ShowFile(FileName::MAIN));
    tab.command(Command::Undo);
    assert_eq!(tab.document().shown_text(), TWICE);
}

#[test]
fn files_are_added_renamed_removed_and_made_main() {
    let storage = Storage::default();
    let mut tab = Tab::open_in(&storage, PLAYGROUND);
    let edit = |tab: &mut Tab, edit| tab.command(Command::EditFiles(edit));
    edit(&mut tab, FileEdit::Add(" ./b.cu".into()));
    tab.fill(&kernel("second"));
    for name in ["b.cu", "kernel.cu", "", "/a.h"] {
        let adding = Command::EditFiles(FileEdit::Add(name.into()));
        assert!(tab.session.command(adding).is_err(), "{name}");
    }
    edit(
        &mut tab,
        FileEdit::Rename(FileName::new("b.cu"), "c.cu".into()),
    );
    assert_eq!(tab.document().shown_text(), kernel("second"));
    tab.save();
    assert_eq!(Draft::all(&storage).len(), 1);

    edit(&mut tab, FileEdit::Remove(FileName::new("c.cu")));
    tab.save();
    assert_eq!(paths(&tab), ["kernel.cu"]);
    assert_eq!(Draft::all(&storage).len(), 2);

    tab.command(Command::Undo);
    edit(&mut tab, FileEdit::MakeMain(FileName::new("c.cu")));
    assert_eq!(paths(&tab), ["c.cu", "kernel.cu"]);
    assert_eq!(tab.source(), kernel("second"));
}
