//! The foot of the stage: the controls that move through the run, the model, and the clock.

mod phases;
mod scheduler;
mod scrubber;

use super::stores::{Appearance, DocumentStore, RunStore};
use super::widgets::{Captioned, Glyph, Icon, IconButton, Menu, Popover, options};
use crate::document::SettingChange;
use crate::lessons;
use crate::machine::{Cost, Scheduler};
use crate::runner::{Move, Stage};
use crate::scenario::WARP_SIZES;
use crate::session::{RunAction, SPEEDS};
use crate::trace::Stop;
use crate::words::{grouped, percent};
use leptos::prelude::*;
use scheduler::SchedulerMenu;
use scrubber::Scrubber;

#[component]
pub fn Transport() -> impl IntoView {
    let document: DocumentStore = expect_context();
    play_on_opening();
    let is_on_host = expect_context::<RunStore>().is_on_host;
    let has_no_steps = document.select(move |document| {
        matches!(
            document.show,
            lessons::Show::Chart | lessons::Show::Study | lessons::Show::Speed
        ) && !is_on_host.get()
    });
    view! {
        <div class="transport" class:stepless=has_no_steps>
            <Scrubber />
            <Controls />
            <Model />
            <Clock />
        </div>
    }
}

/// A page may ask for that. A link to one of its steps stays there.
fn play_on_opening() {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let is_motion_unwanted = expect_context::<Appearance>().is_still;
    let openings = document.select(|document| document.openings);
    Effect::new(move || {
        openings.track();
        let plays = document.peek(|document| {
            document.page().is_some_and(|page| page.plays)
                && document.place().at.is_none()
                && document.lecture.current.is_none()
        });
        if plays && !is_motion_unwanted.get_untracked() {
            run.act(RunAction::TogglePlay);
        }
    });
}

#[component]
fn Controls() -> impl IntoView {
    let run: RunStore = expect_context();
    let last = run.of_scene(|scene| scene.last_position);
    let is_at_start = Memo::new(move |_| run.position.get() == 0);
    let is_at_end = Memo::new(move |_| run.position.get() >= last.get());
    view! {
        <div class="controls" role="group" aria-label="Run">
            <IconButton
                label="Restart"
                glyph=Glyph::Restart
                is_spent=is_at_start
                class:extra=true
                on:click=move |_| run.go(Move::To(0))
            />
            <button
                type="button"
                title="One step back (←)"
                class:spent=is_at_start
                on:click=move |_| run.go(Move::By(-1))
            >
                <Icon glyph=Glyph::Left />
                "Back"
            </button>
            <button
                type="button"
                class="primary play"
                title="Play or pause (Space)"
                on:click=move |_| run.act(RunAction::TogglePlay)
            >
                {move || if run.is_playing.get() { "Pause" } else { "Play" }}
            </button>
            <button
                type="button"
                title="One step on (→)"
                class:spent=is_at_end
                on:click=move |_| run.go(Move::By(1))
            >
                "Step"
                <Icon glyph=Glyph::Right />
            </button>
            <Jumps />
        </div>
    }
}

#[component]
fn Jumps() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let has_phases = run.of_summary(|summary| summary.has_phases);
    let has_calls = run.of_summary(|summary| summary.has_calls);
    let has_breakpoints = document.select(|document| !document.breakpoints.is_empty());
    let next = |stop| {
        RunAction::Move(Move::Next {
            stop,
            forwards: true,
        })
    };
    let over = || RunAction::Move(Move::Over { forwards: true });
    let breakpoint = || RunAction::NextBreakpoint { forwards: true };
    view! {
        <span class="joined jumps extra">
            <Show when=move || has_phases.get()>
                <Jump label="Phase" tip="To the end of the next phase (.)" action=next(Stop::Phase)>
                    "Phase"
                </Jump>
            </Show>
            <Show when=move || !run.is_on_host.get()>
                <Jump
                    label="Next line"
                    tip="To the next source line (Shift →)"
                    action=next(Stop::Line)
                >
                    "Line"
                </Jump>
            </Show>
            <Show when=move || has_calls.get() || run.is_on_host.get()>
                <Jump label="Over calls" tip="To the next line, over any call (O)" action=over()>
                    "Over"
                </Jump>
            </Show>
            <Show when=move || !run.is_on_host.get()>
                <Jump
                    label="Next branch or vote"
                    tip="To the next branch or vote ( ] )"
                    action=next(Stop::BranchOrVote)
                >
                    "Branch"
                </Jump>
            </Show>
            <Show when=move || has_breakpoints.get()>
                <Jump label="Next breakpoint" tip="To the next breakpoint (C)" action=breakpoint()>
                    <span class="dot"></span>
                </Jump>
            </Show>
        </span>
    }
}

#[component]
fn Jump(
    label: &'static str,
    tip: &'static str,
    action: RunAction,
    children: Children,
) -> impl IntoView {
    let run: RunStore = expect_context();
    view! {
        <button type="button" aria-label=label title=tip on:click=move |_| run.act(action.clone())>
            {children()}
        </button>
    }
}

/// The machine's width, its scheduler, what costs a cycle, and how fast it plays.
#[component]
fn Model() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let lanes = document.select(|document| document.draft.warp_size().to_string());
    let counts_work = document.select(|document| document.draft.cost == Some(Cost::Work));
    let is_fixed = document
        .select(|document| document.draft.exercise.is_some() && !document.draft.is_private());
    let why_fixed = move || is_fixed.get().then_some("The exercise sets this");
    let is_program = document.select(|document| document.draft.main);
    let is_apart = document.select(|document| document.draft.scheduler() == Scheduler::Independent);
    let name = Signal::derive(move || {
        format!(
            "{} lanes{}{}",
            lanes.read(),
            if is_apart.get() { ", Volta" } else { "" },
            if counts_work.get() { ", work only" } else { "" }
        )
    });
    let speeds: Vec<_> = (0..)
        .zip(SPEEDS)
        .map(|(index, speed): (usize, _)| {
            (index.to_string(), format!("{}/s", grouped(speed.into())))
        })
        .collect();
    view! {
        <div class="model extra" role="group" aria-label="Model">
            <Popover id="model" name>
                <Captioned name="Warp size">
                    <Menu
                        label="Warp size"
                        options=WARP_SIZES
                            .map(|size| (size.to_string(), format!("{size} lanes")))
                            .to_vec()
                        value=lanes
                        choose=move |lanes: String| {
                            document.set(SettingChange::WarpSize(lanes.parse().unwrap_or(32)))
                        }
                        attr:disabled=move || is_fixed.get() || is_program.get()
                        attr:title=why_fixed
                    />
                </Captioned>
                <SchedulerMenu />
                <Captioned name="What costs a cycle">
                    <Menu
                        label="What costs a cycle"
                        options=options([
                            ("instructions", "every instruction"),
                            ("work", "work only"),
                        ])
                        value=Signal::derive(move || {
                            if counts_work.get() { "work" } else { "instructions" }.to_string()
                        })
                        choose=move |cost: String| {
                            document.set(SettingChange::Cost((cost == "work").then_some(Cost::Work)))
                        }
                        attr:disabled=is_fixed
                        attr:title=why_fixed
                    />
                </Captioned>
                <p class="hint">
                    "The model leaves out memory delays, and that a real compiler turns short branches into predicated code."
                </p>
            </Popover>
            <Menu
                label="Speed"
                options=speeds
                value=Memo::new(move |_| run.playback.get().speed.to_string())
                choose=move |index: String| run.set_speed(index.parse().unwrap_or(0))
            />
        </div>
    }
}

#[component]
fn Clock() -> impl IntoView {
    let run: RunStore = expect_context();
    let lanes = run.of_summary(|summary| u64::from(summary.lanes));
    let counted = |count: u64, one: &'static str, many: &'static str| {
        (grouped(count), if count == 1 { one } else { many })
    };
    let figures = run.of_scene(move |scene| {
        if let Stage::Host(_) = scene.stage {
            return Vec::new();
        }
        if scene.is_racing {
            return vec![counted(
                scene.position,
                "cycle, on one clock",
                "cycles, on one clock",
            )];
        }
        let slots = scene.cycles * lanes.get();
        let mut figures = vec![
            counted(scene.cycles, "cycle, this warp", "cycles, this warp"),
            counted(scene.busy_slots, "busy slot", "busy slots"),
            counted(scene.idle.by_branch, "idle slot", "idle slots"),
            (
                if slots == 0 {
                    "–".into()
                } else {
                    format!("{}%", percent(scene.busy_slots, slots))
                },
                "lanes busy",
            ),
        ];
        if scene.idle.unused() > 0 {
            figures[2].1 = "idle by branch";
            figures.insert(
                3,
                (
                    grouped(scene.idle.unused()),
                    match (scene.idle.finished, scene.idle.absent) {
                        (_, 0) => "finished",
                        (0, _) => "no thread",
                        _ => "done or absent",
                    },
                ),
            );
        }
        figures
    });
    let figure = |(value, name)| {
        view! {
            <p>
                <b>{value}</b>
                " "
                <span>{name}</span>
            </p>
        }
    };
    view! {
        <div class="clock" role="group" aria-label="Clock">
            {move || figures.get().into_iter().map(figure).collect_view()}
        </div>
    }
}
