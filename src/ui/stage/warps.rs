//! Picking the launch, the block and the warp that the screen follows.

use super::scales::SmallMap;
use super::view::{Arrangement, LARGER_SCALES};
use crate::diagnostic::{Result, bail};
use crate::document::Command;
use crate::figure::Panel;
use crate::ir::Scalar;
use crate::machine::WarpId;
use crate::runner::{Move, SegmentKind};
use crate::scenario::link::ProgramPlace;
use crate::scenario::typed;
use crate::trace::Goal;
use crate::ui::stores::{DocumentStore, RunStore};
use crate::ui::widgets::{Choices, Field, Glyph, IconButton, Indexed, Menu};
use crate::words::grouped;
use leptos::prelude::*;

/// With more warps in a block than this, a menu takes the place of the buttons.
const MOST_BUTTONS: usize = 4;

#[component]
pub fn WarpPicker() -> impl IntoView {
    let run: RunStore = expect_context();
    let followed = run.of_summary(|summary| summary.followed);
    let blocks = run.of_summary(|summary| summary.blocks);
    let warps = run.of_summary(|summary| summary.warps.clone());
    let launches = run.of_summary(|summary| {
        let option = |(index, name): (usize, &String)| {
            (index.to_string(), format!("launch {}: {name}", index + 1))
        };
        summary
            .launches
            .iter()
            .enumerate()
            .map(option)
            .collect::<Vec<_>>()
    });
    let follow_launch = move |launch: String| {
        let warp = WarpId {
            launch: launch.parse().unwrap_or(0),
            block: 0,
            warp: 0,
        };
        run.go(Move::Follow {
            warp,
            goal: Some(Goal::Start),
        });
    };
    let follow_warp = move |warp: u32| {
        run.go(Move::Follow {
            warp: WarpId {
                warp,
                ..followed.get()
            },
            goal: None,
        })
    };
    let buttons = move || {
        let button = move |warp: usize, about: Memo<String>| {
            view! {
                <button
                    type="button"
                    aria-pressed=move || (followed.get().warp as usize == warp).to_string()
                    on:click=move |_| follow_warp(warp as u32)
                >
                    "warp "
                    {warp}
                    <small>{about}</small>
                </button>
            }
        };
        view! {
            <span class="joined">
                <Indexed items=warps row=button />
            </span>
        }
    };
    let listed = Signal::derive(move || {
        let option = |(warp, about): (usize, &String)| {
            (warp.to_string(), format!("warp {warp}\u{2003}{about}"))
        };
        warps
            .read()
            .iter()
            .enumerate()
            .map(option)
            .collect::<Vec<_>>()
    });
    let lead = expect_context::<Arrangement>().lead;
    let is_at_larger_scale =
        Memo::new(move |_| lead.get().is_some_and(|lead| LARGER_SCALES.contains(&lead)));
    view! {
        <Show when=move || {
            launches.read().len() > 1 || blocks.get() > 1 || warps.read().len() > 1
                || is_at_larger_scale.get() || run.program.read().is_some()
        }>
            <div class="warps" role="group" aria-label="Followed warp">
                <ScaleChoice lead />
                <LaunchPicker />
                <Show when=move || { launches.read().len() > 1 }>
                    <Menu
                        label="Launch"
                        options=launches
                        value=Signal::derive(move || followed.get().launch.to_string())
                        choose=follow_launch
                    />
                </Show>
                <Show when=move || { blocks.get() > 1 }>
                    <BlockPicker followed blocks />
                </Show>
                <Show
                    when=move || { warps.read().len() > MOST_BUTTONS }
                    fallback=move || (warps.read().len() > 1).then(buttons)
                >
                    <Menu
                        label="Warp"
                        options=listed
                        value=Signal::derive(move || followed.get().warp.to_string())
                        choose=move |warp: String| follow_warp(warp.parse().unwrap_or(0))
                    />
                </Show>
            </div>
        </Show>
    }
}

/// `lead` is the view that leads a warp's stage.
#[component]
pub fn ScaleChoice(#[prop(into)] lead: Signal<Option<Panel>>) -> impl IntoView {
    const PROGRAM: &str = "program";
    const ONE_WARP: &str = "warp";
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let is_program = run.of_program(|_| true);
    let has_launches = run.of_program(|program| program.launch_count > 0);
    let offers_access = document.select(|document| {
        let is_pages_own = document
            .page()
            .is_some_and(|page| page.lead == Panel::Access);
        is_pages_own || document.lead() == Some(Panel::Access)
    });
    let choices = run.of_summary(move |summary| {
        let are_there = [
            summary.warps.len() > 1,
            summary.blocks > 1,
            !summary.stageable.is_empty(),
            offers_access.get() && !summary.stageable.is_empty(),
        ];
        let mut choices = Vec::from_iter(is_program.get().then_some((PROGRAM, "Program")));
        if has_launches.get() || !is_program.get() {
            choices.push((ONE_WARP, "Warp"));
        }
        for (panel, is_there) in LARGER_SCALES.into_iter().zip(are_there) {
            choices.extend(is_there.then(|| (panel.name(), panel.title())));
        }
        choices
    });
    let value = Signal::derive(move || match lead.get() {
        _ if run.is_on_host.get() => PROGRAM.to_string(),
        Some(lead) if LARGER_SCALES.contains(&lead) => lead.name().into(),
        _ => ONE_WARP.into(),
    });
    let choose = move |name: &str| {
        if name == PROGRAM {
            return run.go(Move::ToHost);
        }
        if run.is_on_host.get_untracked() {
            run.go(Move::ToNearestLaunch);
        }
        let pages_own = document.peek(|document| document.page().map(|page| page.lead));
        let of_warp = pages_own
            .filter(|lead| !LARGER_SCALES.contains(lead))
            .unwrap_or(Panel::Picture);
        document.send(Command::Enlarge(name.parse().unwrap_or(of_warp)));
    };
    view! { <Choices label="Scale" choices value choose /> }
}

/// Among those of a whole program.
#[component]
fn LaunchPicker() -> impl IntoView {
    let run: RunStore = expect_context();
    let count = run.of_program(|program| program.launch_count);
    let index = run.of_program(|program| program.launch.unwrap_or(0));
    let pick = move |launch| run.go(ProgramPlace::Launch(launch).into());
    let are_all_in_timeline = run.of_program(|program| {
        let segments = program.segments.iter();
        let shown = segments.filter(|segment| segment.kind == SegmentKind::Launches);
        shown.count() == program.launch_count as usize
    });
    view! {
        <Show when=move || count.get() != 0 && !are_all_in_timeline.get()>
            <Picker noun="launch" label="Launch" first=1 index count pick />
        </Show>
    }
}

#[component]
fn BlockPicker(followed: Memo<WarpId>, blocks: Memo<u32>) -> impl IntoView {
    let run: RunStore = expect_context();
    let arrangement: Arrangement = expect_context();
    let has_map =
        move || arrangement.has_small_grid.get() || arrangement.lead.get() == Some(Panel::Grid);
    let index = Memo::new(move |_| followed.get().block);
    let pick = move |block: u32| {
        let warp = WarpId {
            block,
            ..followed.get()
        };
        run.go(Move::Follow { warp, goal: None });
    };
    view! {
        <Picker noun="block" label="Block" first=0 index count=blocks pick>
            <Show when=move || !has_map()>
                <SmallMap />
            </Show>
        </Picker>
    }
}

/// One of `count`, by its number. The one at index 0 is shown as `first`.
#[component]
fn Picker(
    noun: &'static str,
    label: &'static str,
    first: u32,
    index: Memo<u32>,
    count: Memo<u32>,
    #[prop(into)] pick: Callback<(u32,)>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let commit = move |text: String| -> Result<()> {
        let last = first + count.get() - 1;
        match typed::one_number(&text, Scalar::U32)?.as_u64() {
            Some(number) if (first.into()..=last.into()).contains(&number) => {
                pick.run((number as u32 - first,))
            }
            _ => bail!(None, "there is no such {noun}"; "the last is {last}"),
        }
        Ok(())
    };
    view! {
        <span class="block-picker">
            {noun}
            <IconButton
                label=format!("Previous {noun}")
                glyph=Glyph::Left
                on:click=move |_| pick.run((index.get().saturating_sub(1),))
            />
            <Field label value=Signal::derive(move || (first + index.get()).to_string()) commit />
            <IconButton
                label=format!("Next {noun}")
                glyph=Glyph::Right
                on:click=move |_| pick.run(((index.get() + 1).min(count.get() - 1),))
            /> "of "{move || grouped(count.get().into())} {children.map(|children| children())}
        </span>
    }
}
