//! Solving an exercise in the page: its check, its picture, its solution, and coming back to it.

use super::{Storage, Tab, link_to};
use crate::document::{Command, SettingChange};
use crate::figure::{Look, Part};
use crate::lessons;
use crate::runner::{CaseLine, Move, Product, Task};
use crate::scenario::Code;
use crate::scenario::exercise::Standing;
use crate::scenario::sliced::at_once;
use crate::session::RunAction;
use crate::trace::Goal;
use serde_json::json;

/// As the check's card does.
fn check(tab: &mut Tab) -> Vec<CaseLine> {
    let scenario = tab.document().to_check();
    let answer = Box::new(scenario.clone());
    let starter = tab.document().starter.clone();
    let Some(Ok(Product::Checked(lines))) = tab.perform(Task::Check { scenario, starter }).pop()
    else {
        panic!("nothing was checked")
    };
    if lines.iter().all(|line| line.standing == Standing::Passed) {
        tab.command(Command::NotePass(answer));
    }
    lines
}

fn open_lesson(tab: &mut Tab, id: &str) {
    tab.command(Command::OpenLesson(lessons::find(id).unwrap().clone()));
}

fn is_done(tab: &Tab, id: &str) -> bool {
    let lesson = lessons::find(id).unwrap();
    tab.document().record().attainment(lesson).is_done()
}

fn looks(tab: &Tab, label: &str) -> Vec<(Look, String)> {
    for part in &tab.warp().picture.as_ref().unwrap().parts {
        if let Part::Row(row) = part
            && row.label == label
        {
            return Vec::from_iter(row.cells.iter().map(|cell| (cell.look, cell.text.clone())));
        }
    }
    panic!("there is no row `{label}`")
}

#[test]
fn a_bugs_lesson_is_done_once_mended_and_the_mend_is_there_on_return() {
    let storage = Storage::default();
    let mut tab = Tab::open_in(&storage, "#lesson/data-race");
    tab.command(Command::TurnPage(1));
    check(&mut tab);
    assert!(!is_done(&tab, "data-race"));
    tab.replace("int next", "__syncthreads(); int next");
    check(&mut tab);
    assert!(is_done(&tab, "data-race"));
    let mended = tab.source().to_string();
    tab.save();

    let mut later = Tab::open_in(&storage, "#lesson/start");
    assert!(is_done(&later, "data-race"));
    open_lesson(&mut later, "data-race");
    assert_eq!(later.source(), mended);
    later.replace("int next", "const int next");
    later.save();
    assert_eq!(storage.titles().len(), 1, "its draft is carried on");

    later.command(Command::ResetEdits);
    open_lesson(&mut later, "start");
    open_lesson(&mut later, "data-race");
    assert!(!later.document().has_edits());
}

#[test]
fn another_launch_does_not_mend_a_lessons_kernel() {
    let mut tab = Tab::open("#lesson/out-of-bounds");
    tab.command(Command::Set(SettingChange::Argument {
        launch: None,
        name: "n".into(),
        value: json!(49),
    }));
    assert_eq!(tab.summary().finding_count, 0);
    assert_eq!(check(&mut tab)[0].standing, Standing::Failed);
    assert!(!is_done(&tab, "out-of-bounds"));
}

#[test]
fn the_picture_marks_what_is_wrong_and_what_is_missing() {
    let mut tab = Tab::open("#lesson/write-add");
    let body = "int i = threadIdx.x; if (i > 0) out[i] = a[i] + b[i] + (i == 2);";
    tab.replace("// Each thread adds one pair.", body);
    let number = |label: &str| looks(&tab, label)[2].1.parse::<i32>().unwrap();
    assert_eq!(number("wanted out"), number("a") + number("b"));
    assert_eq!(number("your out"), number("wanted out") + 1);
    let own = Vec::from_iter(looks(&tab, "your out").into_iter().map(|cell| cell.0));
    assert_eq!(own[..3], [Look::Absent, Look::Element, Look::Wrong]);
    tab.go_to(1);
    assert_eq!(looks(&tab, "your out")[2].0, Look::Absent);
}

#[test]
fn a_failure_on_an_unseen_input_leads_to_its_step() {
    let mut tab = Tab::open("#lesson/write-blocks");
    tab.replace("= threadIdx.x", "= blockIdx.x * blockDim.x + threadIdx.x");
    tab.replace("k * in[i]", "i == 200 ? 1 : k * in[i]");
    let lines = check(&mut tab);
    assert_eq!(lines[0].standing, Standing::Passed);
    assert!(
        lines[1]
            .told
            .ends_with("Written by thread 8 of block 3, on line 4.")
    );
    let (warp, tick) = lines[1].clues[0].place.unwrap();
    let run = |line: &CaseLine| Command::Set(SettingChange::RunCase(Box::new(line.case.clone())));
    tab.command(run(&lines[1]));
    let goal = Some(Goal::Tick(tick));
    tab.act(RunAction::Move(Move::Follow { warp, goal }));
    assert_eq!(tab.scene().place.warp.block, 3);
    assert!(tab.account().contains("out["), "{}", tab.account());
    assert_eq!(check(&mut tab), lines, "the inputs stay what they were");
    tab.command(Command::Detach);
    assert_eq!(check(&mut tab), lines);
}

#[test]
fn the_solution_is_stepped_without_losing_the_answer_or_counting_as_one() {
    let mut tab = Tab::open("#lesson/write-guard");
    tab.replace("out[i] =", "/* mine */ out[i] =");
    let own = tab.source().to_string();
    tab.command(Command::TurnPage(1));
    assert!(tab.source().contains("if (i < n)") && !tab.source().contains("mine"));
    assert!(!tab.document().to_check().is_checked() && !is_done(&tab, "write-guard"));
    tab.command(Command::TurnPage(-1));
    assert_eq!(tab.source(), own);
    tab.command(Command::TurnPage(1));
    tab.reload();
    tab.command(Command::TurnPage(-1));
    assert_eq!(tab.source(), own);
}

#[test]
fn a_new_exercise_on_floats_takes_a_sum_in_any_order_but_not_a_short_one() {
    let sum = |body: &str| {
        format!(
            "__global__ void sum(const float* in, float* out, int n) {{
               __shared__ float s[64];
               int t = threadIdx.x;
               float own = 0;
               {body}
             }}"
        )
    };
    let serial = sum("if (t) return; for (int i = 0; i < n; i++) own += in[i]; *out = own;");
    let atomic = sum("for (int i = t; i < n; i += 64) atomicAdd(out, in[n - 1 - i]);");
    let tree = sum("for (int i = t; i < n; i += 64) own += in[i];
         s[t] = own;
         for (int d = 32; d; d /= 2) { __syncthreads(); if (t < d) s[t] += s[t + d]; }
         if (t == 0) *out = s[0];");
    let short = tree.replace("i < n", "i < n - 1");
    for (n, range) in [
        (256, [-9.0, 9.0]),
        (10_000, [1.0, 2.0]),
        (512, [1e-9, 2e-9]),
    ] {
        let mut tab = Tab::open(&link_to(json!({
            "source": tree,
            "block": 64,
            "args": {"in": {"length": n, "random": range}, "out": {"length": 1}, "n": n},
        })));
        tab.session.measure(|room| room.is_authoring = true);
        tab.settle();
        tab.command(Command::Set(SettingChange::StartExercise {
            outputs: tab.summary().changed_buffers.clone(),
            tolerance: tab.summary().usual_tolerance,
        }));
        let passes = |tab: &Tab, source: &str| {
            let scenario = tab.document().running();
            let exercise = at_once(scenario.solved()).unwrap();
            let verdict = at_once(scenario.check(&exercise, &scenario.code(), &Code::lone(source)));
            verdict.standing() == Standing::Passed
        };
        let all = [&tree, &atomic, &serial, &short];
        assert_eq!(
            all.map(|it| passes(&tab, it)),
            [true, true, true, false],
            "{n}"
        );
        tab.command(Command::Set(SettingChange::Tolerance(None)));
        assert!(!passes(&tab, &atomic) || !passes(&tab, &serial), "{n}");
    }
}
