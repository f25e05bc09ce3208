//! Draws a [`Drawing`], and turns the pointer and the keys into changes of the input.

use crate::figure::drawing::{Drawing, Form, Handle, Point, Shape, across};
use crate::ui::state::app;
use leptos::prelude::*;
use web_sys::{KeyboardEvent, PointerEvent};

fn percent(value: f64) -> String {
    format!("{value:.2}%")
}

fn shape(Shape { class, form }: Shape) -> AnyView {
    match form {
        Form::Line(a, b) => {
            view! { <line class=class x1=percent(a.0) y1=percent(a.1) x2=percent(b.0) y2=percent(b.1) /> }
                .into_any()
        }
        Form::Dot(at) => view! { <circle class=class cx=percent(at.0) cy=percent(at.1) r="3" /> }.into_any(),
        Form::Text(at, text) => view! {
            <text class=class x=percent(at.0) y=percent(at.1)>
                {text}
            </text>
        }
        .into_any(),
        Form::Box { from, to, travel, strength } => {
            let class = format!("{class}{}", if travel == 0.0 { "" } else { " arriving" });
            let style = format!("--travel:{};fill-opacity:{strength:.2}", percent(travel));
            view! {
                <rect
                    class=class
                    style=style
                    x=percent(from.0)
                    y=percent(from.1)
                    width=percent(to.0 - from.0)
                    height=percent(to.1 - from.1)
                />
            }
            .into_any()
        }
        Form::Area(corners) => {
            let points: Vec<String> = corners.iter().map(|(x, y)| format!("{x:.2},{y:.2}")).collect();
            view! {
                <svg viewBox="0 0 100 100" preserveAspectRatio="none">
                    <polygon class=class points=points.join(" ") />
                </svg>
            }
            .into_any()
        }
    }
}

/// The element at a point, and the value that it would get there.
fn at_point(handle: Handle, (x, y): Point) -> (u32, i64) {
    let nth = |share: f64, of: u32| ((share / 100.0 * f64::from(of)) as u32).min(of - 1);
    match handle {
        Handle::Heights { columns, count, top, bottom } => (
            nth(x, columns).min(count - 1),
            (top + (bottom - top) * y.clamp(0.0, 100.0) / 100.0).round() as i64,
        ),
        Handle::Cell { width, height, .. } => (nth(y, height) * width + nth(x, width), 0),
    }
}

#[component]
pub fn Canvas(
    /// What to draw.
    drawing: Memo<Drawing>,
) -> impl IntoView {
    let (app, canvas) = (app(), NodeRef::<leptos::html::Div>::new());
    let can_poke =
        move || app.doc.visit.with(|visit| visit.as_ref().is_some_and(|visit| visit.page().poke.is_some()));
    let handle = Memo::new(move |_| drawing.read().handle.filter(|_| can_poke()));
    // A drag keeps the scale that it began with, or the terrain would run away under the pointer.
    let (dragged, chosen) = (StoredValue::new(None::<(Handle, (u32, i64))>), RwSignal::new(1));
    let poke = move |(index, value): (u32, i64)| {
        if !app.hides_future() {
            app.go_to(u64::MAX);
        }
        chosen.set(index);
        app.poke(index, value);
    };
    let point = move |event: &PointerEvent| {
        let frame = canvas.get_untracked()?.get_bounding_client_rect();
        Some((
            100.0 * (f64::from(event.client_x()) - frame.left()) / frame.width(),
            100.0 * (f64::from(event.client_y()) - frame.top()) / frame.height(),
        ))
    };
    let press = move |event: PointerEvent| {
        let (Some(handle), Some(point), Some(canvas)) = (handle.get(), point(&event), canvas.get()) else {
            return;
        };
        let _ = canvas.set_pointer_capture(event.pointer_id());
        dragged.set_value(Some((handle, at_point(handle, point))));
        poke(at_point(handle, point));
    };
    let drag = move |event: PointerEvent| {
        let (Some((handle, last)), Some(point)) = (dragged.get_value(), point(&event)) else { return };
        if at_point(handle, point) != last {
            dragged.set_value(Some((handle, at_point(handle, point))));
            poke(at_point(handle, point));
        }
    };
    let key = move |event: KeyboardEvent| {
        let arrows =
            [("ArrowLeft", (-1, 0)), ("ArrowRight", (1, 0)), ("ArrowUp", (0, -1)), ("ArrowDown", (0, 1))];
        let (Some(handle), Some((_, (right, down)))) =
            (handle.get(), arrows.into_iter().find(|arrow| arrow.0 == event.key()))
        else {
            return;
        };
        event.prevent_default();
        let moved = |from: u32, by: i32, count: u32| from.saturating_add_signed(by).min(count - 1);
        match handle {
            Handle::Cell { width, height, chosen } => {
                poke((moved(chosen / width, down, height) * width + moved(chosen % width, right, width), 0))
            }
            Handle::Heights { count, .. } if down == 0 => chosen.set(moved(chosen.get(), right, count)),
            Handle::Heights { count, top, bottom, .. } => {
                let index = chosen.get().min(count - 1);
                let now = drawing.read_untracked().heights.get(index as usize).copied().unwrap_or(0.0);
                poke((index, (now - f64::from(down) * ((top - bottom) / 40.0).ceil()) as i64));
            }
        }
    };
    let name = move || match handle.get() {
        Some(Handle::Heights { .. }) => {
            format!("Terrain, at point {}. Left and right choose a point; up and down move it", chosen.get())
        }
        Some(Handle::Cell { chosen, .. }) => {
            format!("Map, with the observer on cell {chosen}. The arrow keys move it")
        }
        None => format!("Picture of {}", drawing.read().label),
    };
    let cursor = move || match handle.get()? {
        Handle::Heights { columns, .. } => {
            let x = percent(across(chosen.get().into(), columns));
            Some(view! { <line class="cursor" x1=x.clone() x2=x y1="0" y2="100%" /> })
        }
        Handle::Cell { .. } => None,
    };
    let note = |(figure, name): (String, String)| {
        let key = figure.is_empty().then(|| view! { <i class=name.split(' ').next().map(String::from) /> });
        view! {
            <p>
                <b>{figure}</b>
                {key}
                {name}
            </p>
        }
    };
    view! {
        <div class="row drawing" style=("--height", move || drawing.read().height.to_string())>
            <span class="label">{move || drawing.read().label.clone()}</span>
            <div
                class="canvas"
                class:handled=move || handle.get().is_some()
                class:map=move || drawing.read().aspect.is_some()
                style:aspect-ratio=move || drawing.read().aspect.map(|aspect| aspect.to_string())
                node_ref=canvas
                role=move || if handle.get().is_some() { "application" } else { "img" }
                tabindex=move || handle.get().map(|_| 0)
                aria-label=name
                on:pointerdown=press
                on:pointermove=drag
                on:lostpointercapture=move |_| dragged.set_value(None)
                on:keydown=key
            >
                <svg aria-hidden="true">
                    {move || drawing.get().shapes.into_iter().map(shape).collect_view()} {cursor}
                </svg>
            </div>
            <div class="notes">{move || drawing.get().notes.into_iter().map(note).collect_view()}</div>
        </div>
    }
}
