//! The warps of the followed block, and the blocks of the grid. A click follows another warp.

use super::fitted::{FittedFigure, use_body_room};
use super::view::{Arrangement, View};
use crate::figure::Panel;
use crate::figure::frame::Point;
use crate::figure::layout::{block, grid};
use crate::machine::WarpId;
use crate::runner::Move;
use crate::ui::figure::{Figure, use_point};
use crate::ui::stores::RunStore;
use leptos::ev::MouseEvent;
use leptos::prelude::*;

/// The room of the small map beside the block's number.
const SMALL_MAP: Point = (176.0, 26.0);
/// What a compact grid takes of the labels' column, as `.scales` does in the style sheet.
const GRID_WIDTH: f64 = 96.0;
const LOWEST_GRID: f64 = 56.0;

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
    let arrangement: Arrangement = expect_context();
    let columns = Memo::new(move |_| {
        let is_beside_grid = arrangement.has_small_grid.get();
        let indent = if is_beside_grid { GRID_WIDTH } else { 0.0 };
        arrangement.columns.get().indented(indent)
    });
    let room = use_body_room();
    let block = expect_context::<RunStore>().of_warp(|views| views.block.clone());
    let least = Memo::new(move |_| block::extent(&block.read(), &columns.get()).0);
    let frame = Memo::new(move |_| block::block(&block.read(), &columns.get(), room.height.get()));
    let warp_at = move |at| block::warp_at(&block.read(), &columns.get(), room.height.get(), at);
    let follow = use_follow();
    let description = Signal::derive(move || block.read().description());
    let tip = Callback::new(move |at| block.read().tip(warp_at(at)?.warp));
    let pick = Callback::new(move |at| follow(warp_at(at)));
    let caption = move || {
        let block = block.read();
        let census = block.census().join(", ");
        format!("{}, {}: {census}", block.title, block.about)
    };
    view! {
        <View panel=Panel::Block header=move || view! { <p class="caption kept">{caption}</p> }>
            <FittedFigure room least frame description tip pick />
        </View>
    }
}

/// Where it does not lead, it is the map alone.
#[component]
pub fn GridView() -> impl IntoView {
    let arrangement: Arrangement = expect_context();
    let columns = arrangement.columns;
    let leads = arrangement.leads(Panel::Grid);
    let room = use_body_room();
    let small_room = move || (GRID_WIDTH - 12.0, room.height.get());
    let blocks = expect_context::<RunStore>().of_warp(|views| views.blocks.clone());
    let least = Memo::new(move |_| match leads.get() {
        true => grid::extent(&blocks.read(), &columns.get()).0,
        false => LOWEST_GRID,
    });
    let frame = Memo::new(move |_| match leads.get() {
        true => grid::grid(&blocks.read(), &columns.get(), room.height.get()),
        false => grid::map(&blocks.read(), small_room()),
    });
    let tile_at = move |at| match leads.get() {
        true => grid::tile_at(&blocks.read(), &columns.get(), room.height.get(), at),
        false => grid::tile_on_map(&blocks.read(), small_room(), at),
    };
    let follow = use_follow();
    let description = Signal::derive(move || blocks.read().description());
    let tip = Callback::new(move |at| blocks.read().tip(tile_at(at)?));
    let pick = Callback::new(move |at| {
        let warp = tile_at(at).and_then(|tile| blocks.read().warp_in(tile));
        follow(warp);
    });
    let caption = move || blocks.read().about.clone();
    view! {
        <View panel=Panel::Grid header=move || view! { <p class="caption kept">{caption}</p> }>
            <FittedFigure room least frame description tip pick />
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
        let tile = grid::tile_on_map(&blocks.read(), SMALL_MAP, point(&event));
        let warp = tile.and_then(|tile| blocks.read().warp_in(tile));
        follow(warp);
    };
    view! { <Figure frame dense=true class:clickable=true on:click=click /> }
}
