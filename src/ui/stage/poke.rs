//! Turns the pointer and the keys over a drawing into changes of the lesson's input.

use super::view::Arrangement;
use crate::document::Command;
use crate::figure::drawing::{Drawing, Handle, across};
use crate::figure::layout::picture;
use crate::runner::Move;
use crate::ui::figure::{rems, use_point};
use crate::ui::stores::{DocumentStore, RunStore};
use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::prelude::*;

/// It lies over the drawing, in a frame that has this `height`.
#[component]
pub fn PokedDrawing(drawing: Memo<Drawing>, height: Signal<f64>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let columns = expect_context::<Arrangement>().columns;
    let area = Memo::new(move |_| picture::area(&drawing.read(), &columns.get(), height.get()));
    let handle = Memo::new(move |_| drawing.read().handle);
    let chosen = RwSignal::new(1);
    let poke = move |(index, value): (u32, i64)| {
        chosen.set(index);
        document.send(Command::Poke { index, value });
        if !document.peek(|document| document.has_open_question()) {
            run.go(Move::To(u64::MAX));
        }
    };

    // A drag keeps the scale that it began with, or the terrain would run away under the pointer.
    let dragged = StoredValue::new(None::<(Handle, (u32, i64))>);
    let point = use_point();
    let drag = move |handle: Handle, event: &PointerEvent| {
        let (x, y) = point(event);
        let (_, (width, height)) = area.get_untracked();
        let Some(target) = handle.at((100.0 * x / width, 100.0 * y / height)) else {
            return;
        };
        if dragged.get_value() != Some((handle, target)) {
            dragged.set_value(Some((handle, target)));
            poke(target);
        }
    };
    let press = move |event: PointerEvent| {
        if let Some(handle) = handle.get_untracked().filter(|_| event.button() == 0) {
            let _ =
                event_target::<web_sys::Element>(&event).set_pointer_capture(event.pointer_id());
            drag(handle, &event);
        }
    };
    let follow = move |event: PointerEvent| {
        if let Some((handle, _)) = dragged.get_value() {
            drag(handle, &event);
        }
    };
    let key = move |event: KeyboardEvent| {
        let (right, down) = match event.key().as_str() {
            "ArrowLeft" => (-1, 0),
            "ArrowRight" => (1, 0),
            "ArrowUp" => (0, -1),
            "ArrowDown" => (0, 1),
            _ => return,
        };
        event.prevent_default();
        let moved = |from: u32, by: i32, count: u32| from.saturating_add_signed(by).min(count - 1);
        match handle.get_untracked() {
            Some(Handle::Cell {
                width,
                height,
                chosen,
            }) => poke((
                moved(chosen / width, down, height) * width + moved(chosen % width, right, width),
                0,
            )),
            Some(Handle::Heights { count, .. }) if down == 0 => {
                chosen.set(moved(chosen.get(), right, count))
            }
            Some(Handle::Heights {
                count, top, bottom, ..
            }) => {
                let index = chosen.get().min(count - 1);
                let height = drawing
                    .read()
                    .heights
                    .get(index as usize)
                    .copied()
                    .unwrap_or(0.0);
                poke((
                    index,
                    (height - f64::from(down) * ((top - bottom) / 40.0).ceil()) as i64,
                ));
            }
            None => {}
        }
    };
    let name = move || match handle.get() {
        Some(Handle::Cell { chosen, .. }) => {
            format!("Map, with the observer on cell {chosen}. The arrow keys move it")
        }
        _ => format!(
            "Terrain, at point {}. Left and right choose a point; up and down move it",
            chosen.get()
        ),
    };
    let cursor = move || match handle.get()? {
        Handle::Heights { columns, .. } => {
            Some(view! { <i style:left=format!("{}%", across(chosen.get().into(), columns))></i> })
        }
        Handle::Cell { .. } => None,
    };
    let style = move || {
        let ((left, top), (width, height)) = area.get();
        format!(
            "left:{};top:{};width:{};height:{}",
            rems(left),
            rems(top),
            rems(width),
            rems(height)
        )
    };
    view! {
        <div
            class="handle"
            class:map=move || matches!(handle.get(), Some(Handle::Cell { .. }))
            style=style
            role="application"
            aria-label=name
            tabindex="0"
            on:pointerdown=press
            on:pointermove=follow
            on:lostpointercapture=move |_| dragged.set_value(None)
            on:keydown=key
        >
            {cursor}
        </div>
    }
}
