//! Work beside the run: checking, grading, charts and exports.

use super::{BRANCH, Tab, address, file, link_to};
use crate::diagnostic::{ErrorKind, Limit, Result};
use crate::document::{Class, Command, SettingChange};
use crate::export::{self, Choice, csv, print, worksheet};
use crate::runner::{LinkFile, Move, Product, Request, Task};
use crate::scenario::exercise::Standing;
use crate::scenario::link::Link;
use crate::scenario::sliced::at_once;
use crate::session::RunAction;
use serde_json::json;

fn body(statement: &str) -> String {
    format!(
        "__global__ void twice(const int* in, int* out) {{\
         \n  int t = threadIdx.x;\n  {statement}\n}}\n"
    )
}

fn last(tab: &mut Tab, task: Task) -> Result<Product> {
    tab.perform(task).pop().unwrap()
}

#[track_caller]
fn text(tab: &mut Tab, task: Task) -> String {
    match last(tab, task).unwrap() {
        Product::Text(text) => text,
        other => panic!("{other:?}"),
    }
}

fn check(tab: &mut Tab) -> (Standing, String) {
    let scenario = tab.document().running().clone();
    let starter = tab.document().starter.clone();
    match last(tab, Task::Check { scenario, starter }).unwrap() {
        Product::Checked(lines) if lines.len() == 1 => (lines[0].standing, lines[0].told.clone()),
        other => panic!("{other:?}"),
    }
}

/// The start of each row, in the order in which they come.
fn graded(tab: &mut Tab, class: &Class) -> Vec<String> {
    let task = Task::Grade {
        exercise: tab.document().running().clone(),
        class: class.clone(),
    };
    let mut rows = Vec::new();
    for product in tab.perform(task) {
        if let Product::GradeRow(row) = product.unwrap() {
            rows.push(row.cells[..3].join(","));
        }
    }
    rows
}

#[test]
fn a_corrected_file_takes_its_row_and_an_endless_one_comes_last() {
    let right = body("out[t] = 2 * in[t];");
    let mut tab = Tab::open(&link_to(json!({
        "source": body(""),
        "block": 1,
        "step_limit": 2_500_000,
        "args": {"in": [3], "out": {"length": 1}},
        "exercise": {"reference": right, "cases": [{}]},
    })));
    let mut class = Class::of(vec![file("bob.cu", &body("")), file("eve.cu", &right)]);
    class.add_later(Class::of(vec![file("bob.cu", &right)]));
    assert_eq!(
        graded(&mut tab, &class),
        ["bob.cu,passed,1", "eve.cu,passed,1"]
    );
    class.remove(&["eve.cu".into()]);
    let endless = body("for (long i = 1; i > 0; i++) t += i;");
    class.add_later(Class::of(vec![
        file("bob.cu", &endless),
        file("kim.cu", &right),
    ]));
    assert_eq!(
        graded(&mut tab, &class),
        ["kim.cu,passed,1", "bob.cu,failed,0"]
    );
}

#[test]
fn a_file_whose_name_several_students_use_replaces_none_of_theirs() {
    let right = body("out[t] = 2 * in[t];");
    let mut class = Class::of(vec![file("ada/k.cu", &right), file("bob/k.cu", &right)]);
    class.add_later(Class::of(vec![file("k.cu", &body(""))]));
    class.add_later(Class::of(vec![file("k.cu", &body("// Again"))]));
    let submissions = class.submissions(&Default::default());
    let sources = Vec::from_iter(submissions.into_iter().map(|it| it.code.unwrap().source));
    assert_eq!(sources, [body("// Again"), right.clone(), right]);
}

#[test]
fn an_exercise_is_made_graded_and_solved_from_the_students_link() {
    let mut tab = Tab::open(&link_to(json!({
        "source": body("out[t] = 2 * in[t];"),
        "block": 2,
        "args": {"in": [2, 2], "out": {"length": 2}},
    })));
    for setting in [
        SettingChange::StartExercise {
            outputs: vec!["out".into()],
            tolerance: None,
        },
        SettingChange::Argument {
            launch: None,
            name: "in".into(),
            value: json!([3, 5]),
        },
        SettingChange::AddCase,
        SettingChange::ToggleCasePrivacy(1),
    ] {
        tab.command(Command::Set(setting));
    }
    let handout = |tab: &mut Tab| last(tab, Task::Handout(tab.document().running().clone()));
    assert!(
        handout(&mut tab)
            .unwrap_err()
            .message
            .contains("passes already")
    );
    tab.fill(&body("// Your code"));
    let Ok(Product::Scenario(theirs)) = handout(&mut tab) else {
        panic!("there is no handout")
    };

    let submissions = vec![
        file("ada.cu", &body("out[t] = in[t] + in[t];")),
        file("=bob.cu", &body("out[t] = in[t] * in[t];")),
        file("eve.cu", "?"),
    ];
    assert!(tab.document().grades_every_drop());
    let class = Class::of(submissions);
    assert_eq!(
        graded(&mut tab, &class),
        ["ada.cu,passed,2", "=bob.cu,failed,1", "eve.cu,broken,0"]
    );

    let students = file("ada.cu", &body("out[t] = in[t] * in[t];"));
    tab.command(Command::OpenFiles(vec![students]));
    assert!(tab.document().draft.source().contains("in[t] * in[t]"));
    let mut reloaded = Tab::open(&tab.document().link().encode().unwrap());
    assert!(matches!(handout(&mut reloaded), Ok(Product::Scenario(again)) if again == theirs));
    tab.command(Command::Set(SettingChange::RestoreStarter));
    assert_eq!(tab.document().draft.source(), body("// Your code"));

    let link = Link {
        scenario: Some(*theirs),
        ..Link::default()
    };
    let mut student = Tab::open(&link.encode().unwrap());
    assert!(
        check(&mut student)
            .1
            .contains("`out[0]` is 0, but 4 is expected")
    );
    student.fill(&body("out[t] = in[t] << 1;"));
    assert_eq!(check(&mut student).0, Standing::Passed);
    student.fill(&body("out[t] = in[t] + 1;").replace("twice", "under_another_name"));
    assert!(
        check(&mut student)
            .1
            .contains("`out[0]` is 3, but 4 is expected")
    );
}

#[test]
fn exports_are_the_commands() {
    for fragment in ["#lesson/line-of-sight/1", "#lesson/race-of-policies/1"] {
        let mut tab = Tab::open(fragment);
        tab.go_to(3);
        let link = Link::decode(&tab.address()).unwrap();
        let file = LinkFile::of(&tab.document().link());
        let figure = at_once(export::figure(&link, Choice::default())).unwrap();
        let made = text(&mut tab, Task::Figure(file.clone(), Choice::default()));
        assert_eq!(made, format!("{figure}\n"));
        let table = at_once(csv::trace(&link, 0..=u64::MAX)).unwrap();
        assert_eq!(
            text(&mut tab, Task::Table(file.clone(), 0..=u64::MAX)),
            table
        );
        let pages = at_once(print::steps(&link, 1..=2)).unwrap();
        assert_eq!(text(&mut tab, Task::Pages(file, 1..=2)), pages);
    }
}

#[test]
fn worksheets_are_the_commands_up_to_their_limit() {
    let mut tab = Tab::open(BRANCH);
    let task = |variants| Task::Worksheets {
        seed: 7,
        variants,
        is_key: true,
    };
    assert_eq!(
        text(&mut tab, task(2)),
        at_once(worksheet::worksheets(7, 2)).unwrap().key
    );
    let error = last(&mut tab, task(worksheet::MOST_VARIANTS + 1)).unwrap_err();
    assert_eq!(error.kind, ErrorKind::Limit(Limit::Pages));
}

#[test]
fn a_chart_comes_in_parts_and_a_point_opens_its_run() {
    let mut tab = Tab::open("#lesson/payoff/1?page=2");
    let task = Task::Sweep(LinkFile::of(&tab.document().link()));
    let parts = tab.perform(task.clone());
    let Some(Ok(Product::Charts(charts))) = parts.last() else {
        panic!("there is no chart")
    };
    assert!(parts.len() > 1 && charts.runs > 0 && charts.runs_done == charts.runs);
    assert_eq!(tab.perform(task).len(), 1, "its runs are remembered");

    let sweep = charts.plots.len() - 1;
    tab.command(Command::OpenChartPoint {
        sweep,
        rival: 2,
        value: 2048,
    });
    assert!(tab.source().contains("COST_A 2048") && tab.scene().is_racing);
    tab.command(address(&tab.left[0].encode().unwrap()));
    assert!(tab.source().contains("COST_A 128"));
}

#[test]
fn a_task_gives_way_to_the_run_and_can_be_stopped() {
    let mut tab = Tab::open(BRANCH);
    let task = Box::new(Task::Worksheets {
        seed: 1,
        variants: 200,
        is_key: false,
    });
    tab.post(&Request::StartTask { id: 1, task });
    tab.work(2);
    tab.session.act(RunAction::Move(Move::To(3)));
    tab.work(8);
    tab.hear();
    assert_eq!(tab.scene().position, 3);
    tab.post(&Request::StopTask { id: 1 });
    tab.settle();
    assert!(tab.products().is_empty());
}
