//! Stepping a program's host, and breakpoints on both sides.

use super::Tab;
use super::programs::{DOUBLING, pasted};
use crate::runner::{HostView, Move, Stage};
use crate::scenario::link::{Link, ProgramPlace};
use crate::session::RunAction;

impl Tab {
    #[track_caller]
    fn host(&self) -> &HostView {
        match &self.scene().stage {
            Stage::Host(view) => view,
            _ => panic!("the stage does not show the host"),
        }
    }

    /// Of the innermost call.
    #[track_caller]
    fn value_of(&self, name: &str) -> &str {
        let mut variables = self.host().calls[0].variables.iter();
        &variables.find(|it| it.name == name).unwrap().value
    }

    fn run_to(&mut self, breakpoints: &[u32]) {
        for &line in breakpoints {
            self.act(RunAction::ToggleBreakpoint(Some(line.into())));
        }
        self.session.run_main();
        self.settle();
    }

    fn next_breakpoint(&mut self, forwards: bool) {
        self.act(RunAction::NextBreakpoint { forwards });
    }
}

#[test]
fn run_main_stops_at_a_breakpoint_with_the_calls_and_their_variables() {
    let mut tab = pasted(DOUBLING);
    tab.run_to(&[10]);
    let calls = tab.host().calls.iter();
    let calls = Vec::from_iter(calls.map(|call| (call.function.as_str(), call.line.number)));
    assert_eq!(calls, [("square", 10), ("main", 15)]);
    assert_eq!(tab.program().printed_so_far, Some(0));
    tab.next_breakpoint(true);
    tab.next_breakpoint(true);
    assert_eq!(tab.value_of("result"), "9");
    tab.next_breakpoint(false);
    assert_eq!(tab.value_of("result"), "4");
}

#[test]
fn back_retraces_every_step_also_with_nothing_remembered() {
    let mut tab = pasted(DOUBLING);
    tab.go(ProgramPlace::End);
    tab.go_to(0);
    let mut seen = Vec::new();
    while tab.scene().position < tab.scene().last_position {
        seen.push((tab.scene().position, tab.line()));
        tab.go(Move::By(1));
    }
    let lines = Vec::from_iter(seen.iter().map(|&(_, line)| line));
    assert!(
        lines.ends_with(&[16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26]),
        "{lines:?}"
    );
    let mut fresh = Tab::open(&tab.address());
    for expected in seen.into_iter().rev() {
        for tab in [&mut tab, &mut fresh] {
            tab.go(Move::By(-1));
            assert_eq!((tab.scene().position, tab.line()), expected);
        }
    }
}

#[test]
fn over_passes_calls_in_both_directions_however_long_they_are() {
    let slow = "int result = 0; for (int i = 0; i < 20000; i++) result = n * n;";
    let source = DOUBLING.replace("int result = n * n;", slow);
    let mut tab = pasted(&source.replace("printf(\"filled\\n\");", "square(5);"));
    tab.run_to(&[16]);
    tab.go(Move::Over { forwards: true });
    assert_eq!((tab.line(), tab.value_of("h")), (17, "{1, 4, 9, 16}"));
    tab.go(Move::Over { forwards: false });
    assert_eq!(tab.line(), 16);
    tab.go(Move::By(1));
    assert_eq!((tab.line(), tab.value_of("n")), (9, "5"));
}

#[test]
fn breakpoints_lead_from_the_host_into_a_launch_and_out_again() {
    let mut tab = pasted(DOUBLING);
    tab.run_to(&[6, 16, 22]);
    assert_eq!(tab.line(), 16);
    tab.next_breakpoint(true);
    assert_eq!((tab.program().launch, tab.line()), (Some(1), 6));
    tab.go_to(u64::MAX);
    tab.next_breakpoint(true);
    assert_eq!((tab.program().launch, tab.line()), (None, 22));
    assert_eq!(tab.program().printed_so_far, Some("filled\n".len()));
}

#[test]
fn playing_stops_at_a_breakpoint() {
    let mut tab = pasted(DOUBLING);
    tab.run_to(&[13, 19]);
    let breakpoints = tab.document().breakpoints.clone();
    tab.go(Move::Play {
        steps: 1000,
        breakpoints,
    });
    assert_eq!(tab.line(), 19);
}

#[test]
fn a_link_keeps_the_hosts_place_or_else_its_line() {
    let mut tab = pasted(DOUBLING);
    tab.run_to(&[10]);
    tab.next_breakpoint(true);
    assert_eq!(Tab::open(&tab.address()).value_of("result"), "4");
    let mut link = Link::decode(&tab.address()).unwrap();
    link.view.program = Some(ProgramPlace::Host(1));
    assert_eq!(Tab::open(&link.encode().unwrap()).line(), 10);
}

#[test]
fn containers_show_their_elements_and_pointers_their_memory() {
    let source = r#"#include <string>
        #include <vector>
        struct Tree { std::vector<Tree> children; };
        int main() {
          std::vector<int> primes = {2, 3, 5};
          std::string name = "warp";
          Tree tree;
          int* d;
          cudaMalloc(&d, 16);
          cudaFree(d);
        }"#;
    let mut tab = pasted(source);
    tab.run_to(&[10]);
    assert_eq!(tab.value_of("primes"), "{2, 3, 5} (size 3)");
    assert_eq!(tab.value_of("name"), "\"warp\"");
    assert_eq!(tab.value_of("tree"), "{children: {} (size 0)}");
    assert_eq!(tab.value_of("d"), "→ device memory, 16 bytes");
}

#[test]
fn a_program_without_streams_has_a_row_for_each_engine() {
    let mut tab = pasted(DOUBLING);
    tab.go(ProgramPlace::End);
    let captions = &tab.host().streams.as_ref().unwrap().captions;
    let rows = Vec::from_iter(captions.iter().map(|caption| caption.1.as_str()));
    assert_eq!(rows, ["to the device", "kernels", "to the host"]);
}
