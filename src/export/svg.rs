//! Writes a frame as SVG in plain attributes, which slide programs and editors understand too.

use super::markup::{Tag, tag};
use crate::figure::frame::{Form, Frame, Shape, point_list, rounded};
use crate::figure::palette::{Colour, Theme};
use crate::figure::pixels::Layer;
use crate::figure::style::{HATCH_PERIOD, HATCH_STRIPES, Paint};

const MARGIN: f64 = 16.0;

/// With a margin, on the colour of a card.
pub fn document(frame: &Frame, title: &str, theme: Theme) -> Tag {
    let width = frame.width + 2.0 * MARGIN;
    let height = (frame.height + 2.0 * MARGIN).ceil();
    let mut body = tag("g").set("transform", &format!("translate({MARGIN} {MARGIN})"));
    for shape in &frame.shapes {
        body.push(element(shape, theme));
    }
    let size = [("width", width), ("height", height)];
    tag("svg")
        .set("xmlns", "http://www.w3.org/2000/svg")
        .set("role", "img")
        .at(&size)
        .set(
            "viewBox",
            &format!("0 0 {} {}", rounded(width), rounded(height)),
        )
        .child(tag("title").text(title))
        .child(tag("defs").child(hatching(theme)))
        .child(tag("rect").at(&size).set("fill", Colour::Card.hex(theme)))
        .child(body)
}

fn hatching(theme: Theme) -> Tag {
    let size = [("width", HATCH_PERIOD), ("height", HATCH_PERIOD)];
    tag("pattern")
        .set("id", "idle")
        .set("patternUnits", "userSpaceOnUse")
        .at(&size)
        .child(tag("rect").at(&size).set("fill", Colour::Wash.hex(theme)))
        .child(
            tag("path")
                .set("d", HATCH_STRIPES)
                .set("stroke", Colour::Hatch.hex(theme)),
        )
}

fn element(shape: &Shape, theme: Theme) -> Tag {
    let paint = shape.style.paint();
    let bare = match &shape.form {
        Form::Box(from, to) => tag("rect").at(&[
            ("x", from.0),
            ("y", from.1),
            ("width", to.0 - from.0),
            ("height", to.1 - from.1),
            ("rx", paint.radius),
        ]),
        Form::Dot(at) => tag("circle").at(&[("cx", at.0), ("cy", at.1), ("r", paint.radius)]),
        Form::Line(from, to) => {
            tag("line").at(&[("x1", from.0), ("y1", from.1), ("x2", to.0), ("y2", to.1)])
        }
        Form::Path(points) => tag("polyline").set("points", &point_list(points)),
        Form::Area(points) => tag("polygon").set("points", &point_list(points)),
        Form::Text(text) => tag("text")
            .at(&[
                ("x", text.at.0),
                ("y", text.baseline()),
                ("font-size", text.size),
            ])
            .set("text-anchor", text.anchor.name())
            .set("font-family", paint.font_family())
            .set("font-weight", &paint.weight.to_string())
            .set("paint-order", "stroke")
            .text(&text.text),
        Form::Pixels(pixels) => {
            let path = |layer: Layer| {
                tag("path")
                    .set("d", &layer.path())
                    .set("fill", &layer.colour)
            };
            return tag("g")
                .set("shape-rendering", "crispEdges")
                .at(&[("opacity", shape.opacity)])
                .each(pixels.layers().into_iter().map(path));
        }
        Form::Arriving { shapes, .. } => {
            return tag("g").each(shapes.iter().map(|shape| element(shape, theme)));
        }
    };
    painted(bare, &paint, shape.opacity, theme)
}

fn painted(mut element: Tag, paint: &Paint, opacity: f64, theme: Theme) -> Tag {
    element = element.set("fill", paint.fill.in_svg(theme));
    if let Some(stroke) = paint.stroke {
        element = element
            .set("stroke", stroke.colour.hex(theme))
            .at(&[("stroke-width", stroke.width)]);
        if let Some([dash, gap]) = stroke.dashes {
            element = element.set("stroke-dasharray", &format!("{dash} {gap}"));
        }
    }
    if opacity * paint.opacity < 1.0 {
        element = element.at(&[("opacity", opacity * paint.opacity)]);
    }
    element
}
