//! Draws a [`Drawing`], and turns the pointer and the keys into changes of the input.

use crate::figure::drawing::{Drawing, Form, Handle, Point, across};
use crate::ui::prelude::{App, Event, KeyboardEvent, Signal, View, app, browser, el, keep, live};
use web_sys::PointerEvent;

/// The element at a point, and the value that it would get there.
fn at_point(handle: Handle, (x, y): Point) -> (u32, i64) {
    let nth = |share: f64, of: u32| ((share / 100.0 * f64::from(of)) as u32).min(of - 1);
    match handle {
        Handle::Heights {
            columns,
            count,
            top,
            bottom,
        } => (
            nth(x, columns).min(count - 1),
            (top + (bottom - top) * y.clamp(0.0, 100.0) / 100.0).round() as i64,
        ),
        Handle::Cell { width, height, .. } => (nth(y, height) * width + nth(x, width), 0),
    }
}

/// A drawing in the lanes' columns, between its label and its notes.
pub fn canvas(drawing: &Drawing) -> View {
    frame(drawing, &|canvas| {
        canvas.role("img", &format!("Picture of {}", drawing.label))
    })
}

fn frame(drawing: &Drawing, finish: &dyn Fn(View) -> View) -> View {
    let note = |(figure, name): &(String, String)| {
        let key = || {
            el("rect.key")
                .class(name.split(' ').next().unwrap_or_default())
                .set("width", "100%")
                .set("height", "100%")
        };
        el("p")
            .child(el("b").text(figure))
            .when(figure.is_empty(), || {
                el("svg.canvas").state("aria-hidden", true).child(key())
            })
            .text(name)
    };
    let canvas = el("div.canvas")
        .class_if(drawing.aspect.is_some(), "map")
        .set_if(
            drawing.aspect.is_some(),
            "style",
            &format!("aspect-ratio:{}", drawing.aspect.unwrap_or(1.0)),
        )
        .child(View::from(drawing.svg()).state("aria-hidden", true));
    el("div.row.drawing")
        .set("style", &format!("--height:{}", drawing.height))
        .child(el("span.label").text(&drawing.label))
        .child(finish(canvas))
        .child(el("div.notes").each(drawing.notes.iter().map(note)))
}

/// Likewise, but the pointer and the keys change the lesson's input. `drawn` gives the drawing as it is now.
pub fn poked_canvas(key: &str, drawn: impl Fn() -> Drawing + 'static) -> View {
    keep(key, || {
        let poker = Poker {
            app: app(),
            dragged: Signal::default(),
            chosen: Signal::new(1),
        };
        live(move || poker.draw(drawn()))
    })
}

#[derive(Clone, Copy)]
struct Poker {
    app: App,
    /// A drag keeps the scale that it began with, or the terrain would run away under the pointer.
    dragged: Signal<Option<(Handle, (u32, i64))>>,
    chosen: Signal<u32>,
}

impl Poker {
    fn draw(self, mut drawing: Drawing) -> View {
        let (Some(handle), chosen) = (drawing.handle, self.chosen.get()) else {
            return canvas(&drawing);
        };
        let name = match handle {
            Handle::Heights { columns, .. } => {
                let x = across(chosen.into(), columns);
                drawing.add("cursor", Form::Line((x, 0.0), (x, 100.0)));
                format!(
                    "Terrain, at point {chosen}. Left and right choose a point; up and down move it"
                )
            }
            Handle::Cell { chosen, .. } => {
                format!("Map, with the observer on cell {chosen}. The arrow keys move it")
            }
        };
        let height = drawing
            .heights
            .get(chosen as usize)
            .or(drawing.heights.last())
            .copied()
            .unwrap_or(0.0);
        let press = move |event: &PointerEvent| {
            let _ = browser::target(event)
                .and_then(|target| target.closest(".canvas").ok()?)
                .map(|canvas| canvas.set_pointer_capture(event.pointer_id()));
            self.drag(handle, event);
        };
        frame(&drawing, &|canvas| {
            canvas
                .class("handled")
                .role("application", &name)
                .set("tabindex", "0")
                .on("pointerdown", press)
                .on("pointermove", move |event: &PointerEvent| {
                    self.dragged
                        .get()
                        .into_iter()
                        .for_each(|(handle, _)| self.drag(handle, event))
                })
                .on("lostpointercapture", move |_: &Event| {
                    self.dragged.set(None)
                })
                .on("keydown", move |event: &KeyboardEvent| {
                    self.press_key(handle, height, event)
                })
        })
    }

    fn poke(self, (index, value): (u32, i64)) {
        if !self.app.hides_future() {
            self.app.go_to(u64::MAX);
        }
        self.chosen.set(index);
        self.app.poke(index, value);
    }

    fn drag(self, handle: Handle, event: &PointerEvent) {
        let Some(canvas) =
            browser::target(event).and_then(|target| target.closest(".canvas").ok()?)
        else {
            return;
        };
        let frame = canvas.get_bounding_client_rect();
        let x = 100.0 * (f64::from(event.client_x()) - frame.left()) / frame.width();
        let target = at_point(
            handle,
            (
                x,
                100.0 * (f64::from(event.client_y()) - frame.top()) / frame.height(),
            ),
        );
        if self.dragged.get() != Some((handle, target)) {
            self.dragged.set(Some((handle, target)));
            self.poke(target);
        }
    }

    /// `height` is the chosen point's.
    fn press_key(self, handle: Handle, height: f64, event: &KeyboardEvent) {
        let arrows = [
            ("ArrowLeft", (-1, 0)),
            ("ArrowRight", (1, 0)),
            ("ArrowUp", (0, -1)),
            ("ArrowDown", (0, 1)),
        ];
        let Some((_, (right, down))) = arrows.into_iter().find(|arrow| arrow.0 == event.key())
        else {
            return;
        };
        event.prevent_default();
        let moved = |from: u32, by: i32, count: u32| from.saturating_add_signed(by).min(count - 1);
        match handle {
            Handle::Cell {
                width,
                height,
                chosen,
            } => self.poke((
                moved(chosen / width, down, height) * width + moved(chosen % width, right, width),
                0,
            )),
            Handle::Heights { count, .. } if down == 0 => {
                self.chosen.set(moved(self.chosen.get(), right, count))
            }
            Handle::Heights {
                count, top, bottom, ..
            } => self.poke((
                self.chosen.get().min(count - 1),
                (height - f64::from(down) * ((top - bottom) / 40.0).ceil()) as i64,
            )),
        }
    }
}
