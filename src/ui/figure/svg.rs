//! A frame as SVG. A shape that stays keeps its element, so only what is new arrives or fades in.

use crate::figure::frame::{Form, Frame, Shape, point_list, rounded};
use crate::figure::palette::Theme;
use crate::figure::pixels::Layer;
use crate::ui::stores::Appearance;
use leptos::prelude::*;
use std::collections::HashMap;

#[component]
pub fn SvgFigure(frame: Signal<Frame>) -> impl IntoView {
    let theme = expect_context::<Appearance>().theme;
    let view_box = Memo::new(move |_| {
        frame.with(|frame| format!("0 0 {} {}", frame.width.max(0.0), frame.height.max(0.0)))
    });
    let keyed_shapes = move || {
        let theme = theme.get();
        let mut copies = HashMap::new();
        let mut keyed = Vec::new();
        for shape in &frame.read().shapes {
            let contents = postcard::to_allocvec(&(shape, theme)).unwrap_or_default();
            let copy = *copies
                .entry(contents.clone())
                .and_modify(|count| *count += 1)
                .or_insert(0u32);
            keyed.push(((contents, copy), shape.clone(), theme));
        }
        keyed
    };
    view! {
        <svg viewBox=view_box>
            <For each=keyed_shapes key=|keyed| keyed.0.clone() let((_, shape, theme))>
                {element(shape, theme)}
            </For>
        </svg>
    }
}

fn element(shape: Shape, theme: Theme) -> AnyView {
    let paint = shape.style.paint();
    let class = shape.style.name();
    let style = painted(&shape, theme);
    match shape.form {
        Form::Box(from, to) => {
            let width = rounded(to.0 - from.0).max(0.0);
            let height = rounded(to.1 - from.1).max(0.0);
            view! {
                <rect
                    class=class
                    style=style
                    x=rounded(from.0)
                    y=rounded(from.1)
                    width=width
                    height=height
                    rx=paint.radius
                />
            }.into_any()
        }
        Form::Dot(at) => view! { <circle class=class style=style cx=rounded(at.0) cy=rounded(at.1) r=paint.radius /> }.into_any(),
        Form::Line(from, to) => view! { <polyline class=class style=style points=point_list(&[from, to]) /> }.into_any(),
        Form::Path(points) => view! { <polyline class=class style=style points=point_list(&points) /> }.into_any(),
        Form::Area(points) => view! { <polygon class=class style=style points=point_list(&points) /> }.into_any(),
        Form::Text(text) => {
            let font = format!("font:{} {}px {}", paint.weight, rounded(text.size), paint.font_family());
            let style = format!("{style}{font};text-anchor:{}", text.anchor.name());
            let y = rounded(text.baseline());
            view! {
                <text class=class style=style x=rounded(text.at.0) y=y>
                    {text.text}
                </text>
            }.into_any()
        }
        Form::Pixels(pixels) => {
            let path = |layer: Layer| view! { <path d=layer.path() fill=layer.colour /> };
            let paths = pixels.layers().into_iter().map(path).collect_view();
            view! { <g style=style>{paths}</g> }.into_any()
        }
        Form::Arriving { from, shapes } => {
            let style = format!("--from:{}px {}px", rounded(from.0), rounded(from.1));
            let children = shapes.into_iter().map(|shape| element(shape, theme)).collect_view();
            view! {
                <g class="arriving" style=style>
                    {children}
                </g>
            }.into_any()
        }
    }
}

fn painted(shape: &Shape, theme: Theme) -> String {
    let paint = shape.style.paint();
    let mut style = format!("fill:{};", paint.fill.in_svg(theme));
    if let Some(stroke) = paint.stroke {
        style += &format!(
            "stroke:{};stroke-width:{};",
            stroke.colour.hex(theme),
            stroke.width
        );
        if let Some([dash, gap]) = stroke.dashes {
            style += &format!("stroke-dasharray:{dash} {gap};");
        }
    }
    // Unlike `opacity`, these need no layer of their own.
    let opacity = rounded(shape.opacity * paint.opacity);
    if opacity < 1.0 {
        style += &format!("fill-opacity:{opacity};stroke-opacity:{opacity};");
    }
    style
}
