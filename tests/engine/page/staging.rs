//! What leads the stage, the buffers on it, and the pictures in the list of lessons.

use super::Tab;
use crate::document::{Command, SettingChange};
use crate::export::thumbnail::SIZE;
use crate::figure::Panel;
use crate::figure::buffers::MemoryView;
use crate::figure::shape::Staged;
use crate::lessons::{self, Show};
use crate::machine::Cost;
use crate::runner::{Product, Stage, Task, Turn};
use crate::session::RunAction;

fn memory(tab: &Tab) -> Option<MemoryView> {
    match &tab.scene().stage {
        Stage::Warp(views) => views.memory.clone(),
        _ => None,
    }
}

fn staged_names(tab: &Tab) -> Vec<String> {
    let buffers = memory(tab).unwrap_or_default().buffers;
    buffers.into_iter().map(|buffer| buffer.name).collect()
}

#[test]
fn a_staged_buffer_leads_and_travels_in_the_link() {
    let mut tab = Tab::open("#lesson/filter");
    assert_eq!(memory(&tab), None);
    let name = tab.summary().stageable[0].clone();
    tab.command(Command::Stage(vec![format!("{name}:matrix:4").into()]));
    tab.reload();
    assert_eq!(tab.document().lead(), Some(Panel::Memory));
    assert_eq!(staged_names(&tab), [name]);
    assert_eq!(memory(&tab).unwrap().buffers[0].shape.width, 4);

    tab.command(Command::Stage(Vec::new()));
    assert_eq!(tab.document().lead(), Some(Panel::Picture));
    assert!(
        tab.session
            .command(Command::Stage(vec![Staged::named("a"); 9]))
            .is_err()
    );
}

#[test]
fn an_enlarged_memory_shows_what_the_block_uses_until_the_page_turns() {
    let mut tab = Tab::open("#lesson/filter");
    tab.command(Command::Enlarge(Panel::Memory));
    assert_eq!(staged_names(&tab).len(), tab.summary().usual_memory.len());
    assert!(staged_names(&tab).len() > 1);
    tab.command(Command::TurnPage(1));
    assert_eq!(
        (memory(&tab), tab.document().lead()),
        (None, Some(Panel::Picture))
    );
}

#[test]
fn keys_walk_the_cells_of_a_matrix_and_stop_at_its_ends() {
    let mut tab = Tab::open("#lesson/grid?page=3");
    let mut walk = |across, down| {
        let cell = memory(&tab).unwrap().beside_chosen(across, down, 0);
        tab.session.turn(Turn::Cell(cell));
        tab.settle();
        tab.scene().story.as_ref().unwrap().name.clone()
    };
    assert_eq!(walk(1, 0), "side[0][0]");
    assert_eq!(walk(0, -1), "side[0][0]");
    assert_eq!(walk(0, 1), "side[1][0]");
    assert_eq!(walk(1, 0), "side[1][1]");
}

#[test]
fn analyse_opens_on_the_greatest_cost_and_a_released_link_on_scalars() {
    let view = |tab: &Tab| match &tab.scene().stage {
        Stage::Study(Some(Ok(sheet))) => sheet.view,
        _ => panic!("no analysis"),
    };
    let mut tab = Tab::open("#lesson/branch-cost/1?page=3&show=study");
    tab.act(RunAction::Reveal(None));
    tab.command(Command::OpenAddress {
        fragment: "#lesson/branch-cost/1?page=3&show=study".into(),
        is_reload: false,
    });
    assert_eq!(view(&tab), 0);
    tab.command(Command::Show(Show::Study));
    tab.reload();
    assert_ne!(view(&tab), 0);
}

#[test]
fn a_new_page_counts_on_its_own_cost_model() {
    let mut tab = Tab::open("#lesson/branch-cost");
    assert_eq!(tab.document().draft.cost, Some(Cost::Work));
    tab.command(Command::Set(SettingChange::Cost(None)));
    tab.command(Command::TurnPage(1));
    assert_eq!(tab.document().draft.cost, Some(Cost::Work));
}

#[test]
fn another_input_makes_a_marked_row_a_new_question() {
    let mut tab = Tab::open("#lesson/line-of-sight?page=3");
    tab.command(Command::FillIn(vec!["1".into(); 8]));
    tab.act(RunAction::Reveal(None));
    assert!(!tab.document().has_open_question());
    tab.turn_knob("input", "1 2 3 4");
    assert!(tab.document().has_open_question() && tab.document().filled_in.is_empty());
}

#[test]
fn a_vote_of_nobody_is_explained_beside_the_queues() {
    let mut tab = Tab::open("#lesson/balanced?layout=typed&queues=A,BAA,BAA");
    tab.act(RunAction::Reveal(None));
    let mut explained = Vec::new();
    for step in 0..tab.scene().last_position {
        tab.go_to(step);
        let Stage::Warp(views) = &tab.scene().stage else {
            panic!("no warp")
        };
        let caption = &views.queues[0].as_ref().unwrap().caption;
        explained.extend(caption.contains("0 to 0").then(|| caption.clone()));
    }
    assert!(explained[0].starts_with("round 3"), "{explained:?}");
}

#[test]
fn every_lesson_has_a_thumbnail_with_something_in_it() {
    let mut drawn = Vec::new();
    let links = lessons::all().map(|lesson| lessons::Visit::first_page(lesson).link());
    for product in Tab::open("").perform(Task::Thumbnails(links.collect())) {
        if let Product::Thumbnail { lesson, frame } = product.unwrap() {
            assert!(frame.shapes.len() > 3, "{lesson}");
            assert_eq!((frame.width, frame.height), SIZE);
            drawn.push(lesson);
        }
    }
    assert_eq!(
        drawn,
        lessons::all()
            .map(|lesson| lesson.id.as_str())
            .collect::<Vec<_>>()
    );
}
