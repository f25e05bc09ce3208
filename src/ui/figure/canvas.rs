//! A frame on a canvas.

use crate::figure::frame::{Anchor, Form, Frame, Point, Shape, Text};
use crate::figure::palette::{Colour, Theme};
use crate::figure::style::{Fill, HATCH_PERIOD, HATCH_STRIPES, Paint, Style};
use crate::ui::stores::Appearance;
use leptos::html::Canvas;
use leptos::prelude::*;
use leptos_use_raf_fn::{UseRafFnOptions, use_raf_fn_with_options};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::js_sys::Array;
use web_sys::{CanvasPattern, CanvasRenderingContext2d, HtmlCanvasElement, Path2d};

/// Outlines and labels may reach this far beyond their frame.
const OVERHANG: f64 = 8.0;
/// As long as `.arriving` takes in the style sheet.
const ARRIVAL_MS: f64 = 700.0;
/// Round corners take three times as long to fill, and do not show on a smaller box.
const SMALLEST_ROUNDED: f64 = 16.0;

#[component]
pub fn CanvasFigure(frame: Signal<Frame>) -> impl IntoView {
    let appearance: Appearance = expect_context();
    let canvas = NodeRef::<Canvas>::new();
    // From 0, where arriving shapes start out, to 1.
    let arrived = RwSignal::new(1.0);
    let is_due = RwSignal::new(false);
    // Setting a font makes the browser lay out the page, so drawing waits for the frame that does so anyway.
    let frames = use_raf_fn_with_options(
        move |tick| {
            let now = f64::min(
                arrived.get_untracked() + tick.delta.min(50.0) / ARRIVAL_MS,
                1.0,
            );
            arrived.set(now);
            is_due.set(now < 1.0);
            if let Some(canvas) = canvas.get_untracked() {
                let scale =
                    appearance.unit.get_untracked() * appearance.pixel_ratio.get_untracked();
                draw(
                    &canvas,
                    &frame.read_untracked(),
                    appearance.theme.get_untracked(),
                    scale,
                    now,
                );
            }
        },
        UseRafFnOptions::default().immediate(false),
    );
    let moving = Memo::new(move |_| {
        let is_moving = |shape: &&Shape| matches!(shape.form, Form::Arriving { .. });
        frame
            .read()
            .shapes
            .iter()
            .filter(is_moving)
            .cloned()
            .collect::<Vec<_>>()
    });
    Effect::new(move || {
        if !moving.read().is_empty() && !appearance.is_still.get_untracked() {
            arrived.set(0.0);
        }
    });
    Effect::new(move || {
        canvas.track();
        frame.track();
        appearance.theme.track();
        appearance.unit.track();
        appearance.pixel_ratio.track();
        is_due.set(true);
    });
    Effect::new(move || {
        if is_due.get() {
            untrack(&frames.resume);
        } else {
            untrack(&frames.pause);
        }
    });
    view! { <canvas node_ref=canvas style=("--overhang", super::rems(OVERHANG))></canvas> }
}

fn context_of(canvas: &HtmlCanvasElement) -> Option<CanvasRenderingContext2d> {
    Some(canvas.get_context("2d").ok()??.unchecked_into())
}

fn draw(
    canvas: &HtmlCanvasElement,
    frame: &Frame,
    theme: Theme,
    scale: f64,
    arrived: f64,
) -> Option<()> {
    let pixels = |units: f64| ((units + 2.0 * OVERHANG) * scale).round() as u32;
    if (canvas.width(), canvas.height()) != (pixels(frame.width), pixels(frame.height)) {
        canvas.set_width(pixels(frame.width));
        canvas.set_height(pixels(frame.height));
    }
    let context = context_of(canvas)?;
    context.reset_transform().ok()?;
    context.clear_rect(0.0, 0.0, canvas.width().into(), canvas.height().into());
    let margin = (OVERHANG * scale).round();
    context.translate(margin, margin).ok()?;
    let eased = arrived * arrived * (3.0 - 2.0 * arrived);
    let mut painter = Painter {
        hatching: None,
        context,
        theme,
        scale,
        left_to_go: 1.0 - eased,
        style: None,
        font: None,
    };
    for shape in &frame.shapes {
        painter.draw(shape, (0.0, 0.0));
    }
    Some(())
}

fn hatching(context: &CanvasRenderingContext2d, theme: Theme, scale: f64) -> Option<CanvasPattern> {
    let tile: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    let side = (HATCH_PERIOD * scale).round();
    tile.set_width(side as u32);
    tile.set_height(side as u32);
    let pen = context_of(&tile)?;
    pen.set_fill_style_str(Colour::Wash.hex(theme));
    pen.fill_rect(0.0, 0.0, side, side);
    pen.scale(side / HATCH_PERIOD, side / HATCH_PERIOD).ok()?;
    pen.set_stroke_style_str(Colour::Hatch.hex(theme));
    pen.stroke_with_path(&Path2d::new_with_path_string(HATCH_STRIPES).ok()?);
    context
        .create_pattern_with_html_canvas_element(&tile, "repeat")
        .ok()?
}

/// It draws in the screen's own pixels, so that boxes get sharp edges.
struct Painter {
    context: CanvasRenderingContext2d,
    /// Made when a shape needs it.
    hatching: Option<CanvasPattern>,
    theme: Theme,
    scale: f64,
    /// How much of their way the arriving shapes have before them.
    left_to_go: f64,
    /// What the context is set to. Setting it costs more than most shapes do.
    style: Option<(Style, f64)>,
    font: Option<(Style, f64, Anchor)>,
}

impl Painter {
    fn draw(&mut self, shape: &Shape, offset: Point) {
        let scale = self.scale;
        let place = |point: &Point| ((point.0 + offset.0) * scale, (point.1 + offset.1) * scale);
        let paint = shape.style.paint();
        self.take_style(shape, &paint);
        let context = &self.context;
        context.begin_path();
        match &shape.form {
            Form::Box(from, to) => return self.draw_box(place(from), place(to), &paint),
            Form::Text(text) => {
                return self.draw_text(text, place(&(text.at.0, text.baseline())), shape.style);
            }
            Form::Arriving { from, shapes } => {
                for shape in shapes {
                    self.draw(shape, (from.0 * self.left_to_go, from.1 * self.left_to_go));
                }
                return;
            }
            Form::Pixels(pixels) => {
                for layer in pixels.layers() {
                    context.set_fill_style_str(&layer.colour);
                    for (from, to) in &layer.boxes {
                        let (left, top) = place(from);
                        let (right, bottom) = place(to);
                        let [left, top, right, bottom] = [left, top, right, bottom].map(f64::round);
                        context.fill_rect(left, top, right - left, bottom - top);
                    }
                }
                self.style = None;
                return;
            }
            Form::Dot(at) => {
                let _ = context.arc(
                    place(at).0,
                    place(at).1,
                    paint.radius * scale,
                    0.0,
                    std::f64::consts::TAU,
                );
            }
            Form::Line(from, to) => self.trace([from, to].map(place)),
            Form::Path(points) => self.trace(points.iter().map(place)),
            Form::Area(points) => {
                self.trace(points.iter().map(place));
                context.close_path();
            }
        }
        self.finish(&paint);
    }

    fn take_style(&mut self, shape: &Shape, paint: &Paint) {
        if self.style.replace((shape.style, shape.opacity)) == Some((shape.style, shape.opacity)) {
            return;
        }
        self.context.set_global_alpha(shape.opacity * paint.opacity);
        match paint.fill {
            Fill::Solid(colour) => self.context.set_fill_style_str(colour.hex(self.theme)),
            Fill::Hatched => {
                if self.hatching.is_none() {
                    self.hatching = hatching(&self.context, self.theme, self.scale);
                }
                if let Some(pattern) = &self.hatching {
                    self.context.set_fill_style_canvas_pattern(pattern);
                }
            }
            Fill::Nothing => {}
        }
        if let Some(stroke) = paint.stroke {
            self.context
                .set_stroke_style_str(stroke.colour.hex(self.theme));
            self.context.set_line_width(stroke.width * self.scale);
            let dashes = stroke
                .dashes
                .iter()
                .flatten()
                .map(|length| JsValue::from(length * self.scale));
            let _ = self.context.set_line_dash(&dashes.collect::<Array>());
        }
    }

    fn trace(&self, points: impl IntoIterator<Item = Point>) {
        for (x, y) in points {
            self.context.line_to(x, y);
        }
    }

    fn finish(&self, paint: &Paint) {
        if paint.fill != Fill::Nothing {
            self.context.fill();
        }
        if paint.stroke.is_some() {
            self.context.stroke();
        }
    }

    fn draw_box(&self, from: Point, to: Point, paint: &Paint) {
        // A box that is thinner than a pixel must not vanish.
        let snapped = |from: f64, to: f64| {
            if to - from < 2.0 {
                (from, to - from)
            } else {
                (from.round(), to.round() - from.round())
            }
        };
        let (left, width) = snapped(from.0, to.0);
        let (top, height) = snapped(from.1, to.1);
        let is_square = paint.radius == 0.0 || width.min(height) < SMALLEST_ROUNDED * self.scale;
        if is_square && paint.stroke.is_none() {
            return self.context.fill_rect(left, top, width, height);
        }
        let _ =
            self.context
                .round_rect_with_f64(left, top, width, height, paint.radius * self.scale);
        self.finish(paint);
    }

    fn draw_text(&mut self, text: &Text, (x, y): Point, style: Style) {
        let paint = style.paint();
        let font = Some((style, text.size, text.anchor));
        if std::mem::replace(&mut self.font, font) != font {
            self.context.set_font(&format!(
                "{} {}px {}",
                paint.weight,
                text.size * self.scale,
                paint.font_family()
            ));
            self.context
                .set_text_align(if text.anchor == Anchor::Middle {
                    "center"
                } else {
                    text.anchor.name()
                });
        }
        if paint.stroke.is_some() {
            let _ = self.context.stroke_text(&text.text, x, y);
        }
        let _ = self.context.fill_text(&text.text, x, y);
    }
}
