//! Whole programs: what opens as one, the console, the timeline, findings and links.

use super::{PLAYGROUND, Storage, Tab, file, kernel, link_to, typing};
use crate::diagnostic::FileName;
use crate::document::{self, Command, LectureEdit, SettingChange};
use crate::export::Choice;
use crate::figure::Panel;
use crate::figure::study::VIEW;
use crate::lessons::Show;
use crate::runner::{
    ConsolePart, Inspection, LinkFile, Move, Product, ProgramView, SegmentKind, Stage, Task,
};
use crate::scenario::link::ProgramPlace;
use crate::session::{RunAction, RunState};
use crate::trace::Goal;
use serde_json::json;

pub(super) const DOUBLING: &str = include_str!("doubling.cu");

pub(super) fn pasted(source: &str) -> Tab {
    let mut tab = Tab::open(PLAYGROUND);
    tab.fill(source);
    tab
}

/// It has been running for a while, and goes on.
fn running(source: &str) -> Tab {
    let mut tab = Tab::open(PLAYGROUND);
    tab.session.command(typing(source)).unwrap();
    tab.work(30);
    tab.hear();
    assert!(matches!(tab.session.state, RunState::Recording(_)));
    tab
}

impl Tab {
    #[track_caller]
    pub(super) fn program(&self) -> &ProgramView {
        self.session.program.as_ref().unwrap()
    }

    pub(super) fn go(&mut self, wanted: impl Into<Move>) {
        self.act(RunAction::Move(wanted.into()));
    }

    /// Of one stream.
    fn printed(&self, wants_errors: bool) -> String {
        let mut printed = String::new();
        for part in self.session.console.as_deref().unwrap() {
            match part {
                ConsolePart::Text { text, is_error, .. } if *is_error == wants_errors => {
                    printed += text
                }
                ConsolePart::Text { .. } => {}
                ConsolePart::LeftOut(_) => printed += "[…]",
            }
        }
        printed
    }

    fn ending(&self) -> &str {
        &self.program().ending.as_ref().unwrap().text
    }

    fn labels(&self) -> Vec<&str> {
        let segments = self.program().segments.iter();
        segments.map(|segment| segment.label.as_str()).collect()
    }

    /// The values of the launch's first buffer.
    fn buffer(&mut self) -> String {
        self.command(Command::OpenTab(document::Tab::Memory));
        let Inspection::Memory(regions) = &self.scene().inspection else {
            panic!("no launch is stepped");
        };
        let cells = regions[0].page.cells.iter();
        Vec::from_iter(cells.map(|cell| cell.text.as_str())).join(" ")
    }

    #[track_caller]
    pub(super) fn line(&self) -> u32 {
        self.scene().now.unwrap().line.number
    }
}

#[test]
fn a_pasted_program_runs_from_main_and_opens_on_its_first_launch() {
    let mut tab = pasted(DOUBLING);
    assert_eq!(tab.printed(false), "filled\n102 108 118 132\n");
    assert_eq!(tab.printed(true), "<b>done</b>\n");
    assert_eq!(tab.ending(), "`main` returned 0");
    assert_eq!(
        tab.labels(),
        [
            "allocate d",
            "d to device",
            "twice",
            "add",
            "d to host",
            "free d"
        ]
    );
    assert_eq!(tab.program().launch, Some(0));
    assert_eq!(tab.buffer(), "1 4 9 16");
}

#[test]
fn each_launch_is_stepped_on_the_data_that_it_had() {
    let mut tab = pasted(DOUBLING);
    tab.go(tab.program().segments[3].leads_to);
    assert_eq!(tab.summary().launches, ["add"]);
    assert_eq!(tab.buffer(), "2 8 18 32");
    tab.go_to(u64::MAX);
    assert_eq!(tab.buffer(), "102 108 118 132");
    tab.replace("*= 2", "*= 3");
    assert_eq!(tab.buffer(), "103 112 127 148");
    tab.go(ProgramPlace::Launch(0));
    assert_eq!(tab.buffer(), "1 4 9 16");
}

#[test]
fn main_runs_when_it_is_typed_and_not_when_it_is_commented_out() {
    let mut tab = pasted(&kernel("alone"));
    tab.fill(&format!("{}\nint main() {{ return 3; }}", kernel("alone")));
    assert_eq!(tab.ending(), "`main` returned 3");
    tab.replace("int main", "// int main");
    assert!(tab.session.program.is_none());
    assert_eq!(tab.summary().launches, ["alone"]);
}

#[test]
fn a_link_without_the_key_runs_a_kernel_until_main_is_asked_for() {
    let mut tab = Tab::open(&link_to(json!({"source": DOUBLING, "warp_size": 8})));
    tab.replace("*= 2", "*= 5");
    assert!(tab.document().skips_main() && tab.session.program.is_none());
    tab.session.run_main();
    tab.settle();
    assert_eq!(tab.printed(false), "filled\n105 120 145 180\n");
    tab.command(Command::Set(SettingChange::Main(false)));
    assert!(tab.session.console.is_none());
    assert_eq!(tab.session.state, RunState::Ready);
}

#[test]
fn a_main_that_does_not_compile_says_why_and_leaves_the_kernel() {
    let mut tab = pasted(&DOUBLING.replace("cudaFree(d)", "release(d)"));
    assert!(
        tab.session
            .state
            .problem()
            .unwrap()
            .message
            .contains("release")
    );
    assert!(tab.document().can_skip_main());
    tab.command(Command::Set(SettingChange::Main(false)));
    assert_eq!(tab.session.state, RunState::Ready);
}

#[test]
fn it_reads_its_arguments_its_input_and_dropped_data() {
    let source = r#"#include <cstdio>
        int main(int argc, char** argv) {
          int typed = 0, stored = 0;
          scanf("%d", &typed);
          if (argc > 1) fscanf(fopen(argv[1], "r"), "%d", &stored);
          printf("%d", typed + stored);
        }"#;
    let mut tab = pasted(source);
    tab.command(Command::Set(SettingChange::Input("40".into())));
    tab.command(Command::OpenFiles(vec![file("two.txt", "2")]));
    tab.command(Command::Set(SettingChange::Arguments(vec![
        "two.txt".into(),
    ])));
    assert_eq!(tab.printed(false), "42");
    assert_eq!(Tab::open(&tab.address()).printed(false), "42");
}

#[test]
fn sources_that_share_one_main_are_linked() {
    let host = "int seven();\nint main() { return seven(); }";
    let mut tab = Tab::open(PLAYGROUND);
    tab.command(Command::OpenFiles(vec![
        file("host.cpp", host),
        file("seven.cu", "int seven() { return 7; }"),
    ]));
    assert_eq!(tab.ending(), "`main` returned 7");
    tab.command(Command::ShowFile(FileName::new("seven.cu")));
    assert!(!tab.document().shows_unused_file());
}

#[test]
fn a_finding_leads_to_the_kernel_and_to_the_host() {
    let mut tab = pasted(&DOUBLING.replace("add<<<1, 4>>>", "add<<<1, 5>>>"));
    assert_eq!(tab.program().launch, Some(1));
    assert!(tab.program().segments[3].has_finding && !tab.program().segments[2].has_finding);
    let finding = tab.program().findings[0].clone();
    tab.go(ProgramPlace::Host(finding.host.unwrap().steps));
    assert_eq!(tab.line(), 21);
    let site = finding.site.unwrap();
    tab.go(Move::IntoLaunch {
        launch: finding.launch.unwrap(),
        warp: site.warp,
        goal: Goal::Tick(site.tick),
    });
    assert_eq!(tab.line(), 6);
}

#[test]
fn a_fault_of_the_host_opens_at_its_line() {
    let tab = pasted(&DOUBLING.replace("twice<<<1, 4>>>", "twice<<<1, 2048>>>"));
    assert_eq!(tab.program().finding_count, 1);
    assert_eq!(tab.line(), 20);
    assert!(tab.labels().contains(&"twice does not run"));
}

#[test]
fn cancel_keeps_what_an_endless_loop_has_printed_and_found() {
    let source = DOUBLING.replace("cudaFree(d);", "h[h[0]] = 1;\n  while (true) h[1]++;");
    let mut tab = running(&source.replace("h[h[0]] = 1", "printf(\"%d\\n\", 0.5)"));
    assert!(tab.printed(false).starts_with("filled\n"));
    assert_eq!(tab.program().finding_count, 1);
    assert!(tab.program().ending.is_none());
    tab.session.cancel();
    tab.settle();
    assert_eq!(tab.ending(), "Cancelled on line 24");
    assert_eq!((tab.restarts, tab.program().finding_count), (0, 1));
    tab.go(ProgramPlace::Launch(1));
    assert_eq!(tab.buffer(), "2 8 18 32");
}

#[test]
fn a_click_on_an_endless_launch_ends_it_and_steps_what_has_run() {
    let endless = "for (long i = n; i != 0; i++) x[7] = 1;";
    let mut tab = running(&DOUBLING.replace("x[threadIdx.x] += n;", endless));
    assert_eq!(tab.program().findings[0].launch, Some(1));
    tab.go(ProgramPlace::Launch(1));
    assert!(tab.program().is_cut_short);
    assert_eq!(tab.program().findings[0].title, "Out of bounds");
    assert!(tab.scene().last_position > 1000);
}

#[test]
fn a_flood_of_output_keeps_its_two_ends() {
    let tab = pasted(
        "#include <cstdio>\nint main() { for (int i = 0; i < 50000; i++) printf(\"%d\\n\", i); }",
    );
    let printed = tab.printed(false);
    assert!(printed.starts_with("0\n1\n") && printed.ends_with("49999\n"));
    assert!(printed.contains("\n[…]") && printed.len() < 140_000);
}

#[test]
fn a_long_timeline_is_folded_around_the_launch_that_is_stepped() {
    let launches = "for (int i = 0; i < 1000; i++) { add<<<1, 4>>>(d, 1); add<<<1, 4>>>(d, 1);";
    let rounds = format!("{launches} cudaDeviceSynchronize(); twice<<<1, 1>>>(d); }}");
    let mut tab = pasted(&DOUBLING.replace("add<<<1, 4>>>(d, 100);", &rounds));
    assert_eq!(tab.program().launch_count, 3001);
    tab.go(ProgramPlace::Launch(1501));
    assert!(tab.buffer().ends_with(" 1008 1018 1032"));
    let segments = &tab.program().segments;
    let folds = segments.iter().filter(|it| it.kind == SegmentKind::Fold);
    assert_eq!((segments.len(), folds.count()), (11, 2));
    assert!(segments[5].is_current && segments[5].label == "add × 2");
}

#[test]
fn a_link_a_draft_and_a_lecture_keep_the_launch_and_the_step() {
    let mut tab = pasted(DOUBLING);
    tab.go(ProgramPlace::Launch(1));
    tab.go_to(3);
    let is_there = |tab: &Tab| tab.program().launch == Some(1) && tab.scene().position == 3;
    assert!(is_there(&Tab::open(&tab.address())));
    tab.act(RunAction::MarkMoment);
    tab.go(ProgramPlace::End);
    assert!(matches!(
        Tab::open(&tab.address()).scene().stage,
        Stage::Host(_)
    ));
    tab.command(Command::Lecture(LectureEdit::Open(0)));
    assert!(is_there(&tab));

    let storage = Storage::default();
    let mut first = Tab::open_in(&storage, PLAYGROUND);
    first.fill(DOUBLING);
    first.save();
    assert_eq!(Tab::open_in(&storage, "").ending(), "`main` returned 0");
}

#[test]
fn a_launch_is_raced_against_a_pinned_programs_and_is_exported() {
    let mut tab = pasted(DOUBLING);
    tab.go(ProgramPlace::Launch(1));
    let link = LinkFile::of(&tab.document().link());
    let table = tab.perform(Task::Table(link.clone(), 1..=u64::MAX));
    assert!(matches!(&table[0], Ok(Product::Text(text)) if text.contains(",6,")));
    assert!(tab.perform(Task::Figure(link, Choice::default()))[0].is_ok());
    tab.act(RunAction::Pin);
    tab.replace("+= n;", "+= n; doWork(50);");
    tab.go_to(u64::MAX);
    let cycles = tab.score("cycles");
    let [pinned, now] = [0, 1].map(|run| cycles[run].parse::<u64>().unwrap());
    assert_eq!(now - pinned, 50);
}

#[test]
fn a_launch_has_every_analysis_and_its_memory_starts_unchanged() {
    let mut tab = pasted(DOUBLING);
    tab.go(ProgramPlace::Launch(1));
    tab.command(Command::Enlarge(Panel::Memory));
    let buffer = &tab.warp().memory.as_ref().unwrap().buffers[0];
    assert!(
        buffer
            .marks
            .iter()
            .all(|marks| *marks == Default::default())
    );
    tab.command(Command::Show(Show::Study));
    for (view, _) in VIEW.choices {
        let text = view.to_string();
        tab.command(Command::Set(SettingChange::Study { id: VIEW.id, text }));
        assert!(
            matches!(tab.scene().stage, Stage::Study(Some(Ok(_)))),
            "{view}"
        );
    }
}

#[test]
fn lanes_watch_only_the_variables_of_the_kernel_that_is_stepped() {
    let mut tab = pasted(
        "__global__ void one(int first) { int a = first; }
         __global__ void two(int second) { int b = second; }
         int main() { one<<<1, 1>>>(1); two<<<1, 1>>>(2); }",
    );
    for (launch, names) in [(0, ["first", "a"]), (1, ["second", "b"])] {
        tab.go(ProgramPlace::Launch(launch));
        assert_eq!(tab.summary().watchable, names);
        let watched = Vec::from_iter(tab.warp().watched.iter().map(|row| &row.label));
        assert_eq!(watched, [names[1]]);
    }
    tab.command(Command::Watch(vec!["a".into(), "second".into()]));
    assert_eq!(tab.warp().watched.len(), 1);
}
