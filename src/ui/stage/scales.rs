//! The warps of the followed block, and the blocks of the grid. A click follows another warp.

use super::view::{Arrangement, View};
use crate::figure::Panel;
use crate::figure::frame::Point;
use crate::figure::layout::{block, grid};
use crate::machine::WarpId;
use crate::runner::Move;
use crate::ui::figure::{Figure, rems, use_measured, use_point};
use crate::ui::stores::RunStore;
use leptos::ev::{MouseEvent, PointerEvent};
use leptos::html::Div;
use leptos::prelude::*;

/// The room of the small map beside the block's number.
const SMALL_MAP: Point = (176.0, 26.0);

fn use_follow() -> impl Fn(Option<WarpId>) + Copy + Send + Sync {
    let run: RunStore = expect_context();
    move |warp| {
        if let Some(warp) = warp {
            run.go(Move::Follow { warp, goal: None });
        }
    }
}

#[component]
pub fn BlockView() -> impl IntoView {
    let run: RunStore = expect_context();
    let columns = expect_context::<Arrangement>().columns;
    let body = NodeRef::<Div>::new();
    let room = use_measured(body).height;
    let block = run.of_warp(|views| views.block.clone());
    let least = Memo::new(move |_| block::extent(&block.read(), &columns.get()).0);
    let frame = Memo::new(move |_| block::block(&block.read(), &columns.get(), room.get()));
    let point = use_point();
    let warp_at = move |event: &MouseEvent| {
        block::warp_at(&block.read(), &columns.get(), room.get(), point(event))
    };
    let follow = use_follow();
    let tip = RwSignal::new(None);
    let show_tip = move |event: PointerEvent| {
        tip.set(warp_at(&event).and_then(|id| block.read().tip(id.warp)))
    };
    let caption = move || {
        block.with(|block| {
            format!(
                "{}, {}: {}",
                block.title,
                block.about,
                block.census().join(", ")
            )
        })
    };
    view! {
        <View panel=Panel::Block header=move || view! { <p class="caption kept">{caption}</p> }>
            <div class="body parts" style:min-height=move || rems(least.get()) node_ref=body>
                <div class="rows">
                    <div
                        class="row clickable"
                        role="img"
                        aria-label=move || block.read().description()
                        title=tip
                        on:pointermove=show_tip
                        on:click=move |event| follow(warp_at(&event))
                    >
                        <Figure frame dense=true />
                    </div>
                </div>
            </div>
        </View>
    }
}

#[component]
pub fn GridView() -> impl IntoView {
    let run: RunStore = expect_context();
    let columns = expect_context::<Arrangement>().columns;
    let body = NodeRef::<Div>::new();
    let room = use_measured(body).height;
    let blocks = run.of_warp(|views| views.blocks.clone());
    let least = Memo::new(move |_| grid::extent(&blocks.read(), &columns.get()).0);
    let frame = Memo::new(move |_| grid::grid(&blocks.read(), &columns.get(), room.get()));
    let point = use_point();
    let tile_at = move |event: &MouseEvent| {
        grid::tile_at(&blocks.read(), &columns.get(), room.get(), point(event))
    };
    let follow = use_follow();
    let tip = RwSignal::new(None);
    let show_tip = move |event: PointerEvent| {
        tip.set(tile_at(&event).and_then(|tile| blocks.read().tip(tile)))
    };
    let click = move |event: MouseEvent| {
        follow(tile_at(&event).and_then(|tile| blocks.get().warp_in(tile)))
    };
    view! {
        <View
            panel=Panel::Grid
            header=move || {
                view! { <p class="caption kept">{move || blocks.read().about.clone()}</p> }
            }
        >
            <div class="body parts" style:min-height=move || rems(least.get()) node_ref=body>
                <div class="rows">
                    <div
                        class="row clickable"
                        role="img"
                        aria-label=move || blocks.read().description()
                        title=tip
                        on:pointermove=show_tip
                        on:click=click
                    >
                        <Figure frame dense=true />
                    </div>
                </div>
            </div>
        </View>
    }
}

/// A short cut for the pointer. The block's number does the same for the keyboard.
#[component]
pub fn SmallMap() -> impl IntoView {
    let blocks = expect_context::<RunStore>().of_warp(|views| views.blocks.clone());
    let frame = Memo::new(move |_| grid::map(&blocks.read(), SMALL_MAP));
    let point = use_point();
    let follow = use_follow();
    let click = move |event: MouseEvent| {
        let blocks = blocks.get();
        follow(
            grid::tile_on_map(&blocks, SMALL_MAP, point(&event))
                .and_then(|tile| blocks.warp_in(tile)),
        );
    };
    view! { <Figure frame dense=true class:clickable=true on:click=click /> }
}
