//! The followed warp's latest access, as lanes that fall into sectors or banks.

use super::fitted::{FittedFigure, use_body_room};
use super::view::{Arrangement, View};
use crate::figure::frame::{Frame, Point};
use crate::figure::layout::picture;
use crate::figure::{Panel, Part};
use crate::runner::Move;
use crate::trace::Stop;
use crate::ui::stores::RunStore;
use crate::ui::widgets::{Glyph, IconButton, Prose};
use leptos::prelude::*;

#[component]
pub fn AccessView() -> impl IntoView {
    let run: RunStore = expect_context();
    let columns = expect_context::<Arrangement>().columns;
    let room = use_body_room();
    let access = run.of_warp(|views| views.access.clone().unwrap_or_default());
    let parts = Memo::new(move |_| Vec::from_iter(access.get().drawing.map(Part::Drawing)));
    let least = Memo::new(move |_| picture::total_extent(&parts.read(), &columns.get()).0);
    let frame = Memo::new(move |_| {
        let parts = parts.read();
        let stretch = picture::stretch(&parts, &columns.get(), room.height.get());
        let laid_out = |part| picture::part(part, &columns.get(), stretch);
        parts.first().map_or(Frame::default(), laid_out)
    });
    let description = Signal::derive(move || {
        let access = access.read();
        let drawing = access.drawing.as_ref();
        drawing.map_or(access.headline.clone(), |drawing| drawing.description())
    });
    let tip = Callback::new(move |at: Point| {
        let lane = columns.get().lane_at(at.0)?;
        access.read().tips.get(lane)?.clone()
    });
    let turn = move |forwards: bool| {
        run.go(Move::Next {
            stop: Stop::Access,
            forwards,
        })
    };
    let header = move || {
        view! {
            <p class="caption kept">{move || access.read().caption.clone()}</p>
            <IconButton
                label="Previous access"
                glyph=Glyph::Left
                quiet=true
                on:click=move |_| turn(false)
            />
            <IconButton
                label="Next access"
                glyph=Glyph::Right
                quiet=true
                on:click=move |_| turn(true)
            />
        }
    };
    view! {
        <View panel=Panel::Access header>
            <p class="verdict">
                <b>
                    <Prose text=Signal::derive(move || access.read().headline.clone()) />
                </b>
                " "
                <Prose text=Signal::derive(move || access.read().detail.clone()) />
            </p>
            <FittedFigure room least frame description tip />
        </View>
    }
}
