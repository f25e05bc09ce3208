//! Picking the launch, the block and the warp that the screen follows.

use crate::diagnostic::bail;
use crate::ir::Scalar;
use crate::machine::WarpId;
use crate::scenario::typed;
use crate::trace::Goal;
use crate::ui::state::app;
use crate::ui::widgets::{Field, Menu, icon, icons};
use crate::words::grouped;
use leptos::prelude::*;

/// With more warps in a block than this, a menu takes the place of the buttons.
const MOST_BUTTONS: usize = 4;

#[component]
pub fn WarpPicker() -> impl IntoView {
    let app = app();
    let followed = Memo::new(move |_| app.of_trace(|trace| trace.followed));
    let launches = Memo::new(move |_| {
        app.of_trace(|trace| {
            let names =
                trace.job().launches.iter().map(|launch| &trace.job().program.kernels[launch.kernel].name);
            names
                .enumerate()
                .map(|(index, name)| (index.to_string(), format!("launch {}: {name}", index + 1)))
                .collect::<Vec<_>>()
        })
    });
    let blocks = Memo::new(move |_| {
        app.of_trace(|trace| trace.job().launches[trace.followed.launch as usize].grid.count() as u32)
    });
    let warps = Memo::new(move |_| {
        app.of_trace(|trace| {
            let about = |totals: &crate::trace::Totals| match app.hides_future() {
                true => String::new(),
                false => format!(
                    "{}% busy{}",
                    totals.busy_percent(trace.job().warp_size),
                    if totals.splits > 0 { ", splits" } else { "" }
                ),
            };
            trace.by_warp.iter().map(about).collect::<Vec<String>>()
        })
    });
    let follow = move |warp: WarpId| app.follow(warp, Goal::Step(app.run.position.get_untracked()));
    let to_block = move |block: u32| follow(WarpId { block, ..followed.get() });
    let typed_block = move |text: &str| match typed::one_number(text, Scalar::U32)?
        .as_u64()
        .filter(|&block| block < blocks.get().into())
    {
        Some(block) => {
            to_block(block as u32);
            Ok(())
        }
        None => bail!(None, "there is no such block"; "the last is {}", blocks.get() - 1),
    };
    let button = move |(warp, about): (u32, String)| {
        view! {
            <button
                aria-pressed=move || (followed.get().warp == warp).to_string()
                on:click=move |_| follow(WarpId { warp, ..followed.get() })
            >
                {format!("warp {warp}")}
                <small>{about}</small>
            </button>
        }
    };
    let options = Signal::derive(move || {
        (0..)
            .zip(warps.get())
            .map(|(warp, about): (u32, _)| (warp.to_string(), format!("warp {warp}  {about}")))
            .collect::<Vec<_>>()
    });
    let has_choice = move || launches.read().len() > 1 || blocks.get() > 1 || warps.read().len() > 1;
    view! {
        <Show when=has_choice>
            <div class="warps" role="group" aria-label="Followed warp">
                <Show when=move || { launches.read().len() > 1 }>
                    <Menu
                        label="Launch"
                        options=launches
                        value=Signal::derive(move || followed.get().launch.to_string())
                        choose=move |launch| {
                            app.follow(
                                WarpId {
                                    launch: launch.parse().unwrap_or(0),
                                    block: 0,
                                    warp: 0,
                                },
                                Goal::Start,
                            )
                        }
                    />
                </Show>
                <Show when=move || { blocks.get() > 1 }>
                    <span class="block">
                        "block"
                        <button
                            class="square"
                            aria-label="Previous block"
                            on:click=move |_| to_block(followed.get().block.saturating_sub(1))
                        >
                            {icon(icons::LEFT)}
                        </button>
                        <Field
                            label="Block"
                            value=Signal::derive(move || followed.get().block.to_string())
                            commit=typed_block
                        />
                        <button
                            class="square"
                            aria-label="Next block"
                            on:click=move |_| to_block(followed.get().block + 1)
                        >
                            {icon(icons::RIGHT)}
                        </button> {move || format!("of {}", grouped(blocks.get().into()))}
                    </span>
                </Show>
                <Show
                    when=move || { warps.read().len() > MOST_BUTTONS }
                    fallback=move || {
                        view! {
                            <span class="joined">
                                {move || (0..).zip(warps.get()).map(button).collect_view()}
                            </span>
                        }
                    }
                >
                    <Menu
                        label="Warp"
                        options=options
                        value=Signal::derive(move || followed.get().warp.to_string())
                        choose=move |warp| follow(WarpId {
                            warp: warp.parse().unwrap_or(0),
                            ..followed.get()
                        })
                    />
                </Show>
            </div>
        </Show>
    }
}
