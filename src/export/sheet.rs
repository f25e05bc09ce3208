//! An SVG that is filled from the top down, with the stage's three columns.

use super::paint::{Theme, paint};
use crate::figure::drawing::Drawing;
use crate::figure::markup::{Tag, number, tag};
use crate::figure::{Cell, Look, Row, Stress, colour, cut};

pub const WIDTH: f64 = 960.0;
pub const MARGIN: f64 = 16.0;
/// The edges of the lanes' columns.
pub const LEFT: f64 = 170.0;
pub const RIGHT: f64 = WIDTH - 150.0;

pub struct Sheet {
    pub body: Tag,
    /// Where the next part goes.
    pub y: f64,
}

/// Centred on `y`.
pub fn label(x: f64, y: f64, size: f64, fill: &str, text: &str) -> Tag {
    tag("text")
        .at(&[("x", x), ("y", y), ("font-size", size)])
        .set("fill", fill)
        .set("text-anchor", "start")
        .set("font-family", "var(--sans)")
        .text(text)
}

pub fn rect(x: f64, y: f64, width: f64, height: f64) -> Tag {
    tag("rect").at(&[("x", x), ("y", y), ("width", width), ("height", height)])
}

pub const HATCHED: &str = "url(#idle)";

impl Sheet {
    pub fn new() -> Self {
        Self {
            body: tag("g"),
            y: MARGIN,
        }
    }

    pub fn heading(&mut self, name: &str) {
        self.body.push(
            label(
                MARGIN,
                self.y + 16.0,
                11.0,
                "var(--muted)",
                &name.to_ascii_uppercase(),
            )
            .set("font-weight", "700"),
        );
        self.y += 28.0;
    }

    pub fn sentence(&mut self, stressed: &str, rest: &str) {
        const LINE_CHARACTERS: usize = 105;
        let mut lines = vec![String::new()];
        for word in rest.replace('`', "").split_whitespace() {
            let indent = if lines.len() == 1 {
                stressed.chars().count()
            } else {
                0
            };
            if lines
                .last()
                .is_some_and(|line| indent + line.chars().count() + word.len() > LINE_CHARACTERS)
            {
                lines.push(String::new());
            }
            lines
                .last_mut()
                .into_iter()
                .for_each(|line| *line += &format!(" {word}"));
        }
        let mut first = Some(
            tag("tspan")
                .set("font-weight", "700")
                .text(&stressed.replace('`', "")),
        );
        for line in lines {
            let start = label(MARGIN, self.y + 10.0, 16.0, "var(--ink)", "")
                .each(&mut first.take().into_iter());
            self.body.push(start.text(&line));
            self.y += 24.0;
        }
    }

    pub fn row(&mut self, row: &Row, height: f64) {
        let (middle, size) = (self.y + height / 2.0, f64::min(12.0, height * 0.85));
        let mut group = tag("g").child(label(
            MARGIN,
            middle,
            size,
            "var(--muted)",
            &cut(&row.label, 24),
        ));
        let mut cells = tag("g").set(
            "opacity",
            if row.stress == Stress::Faint {
                "0.3"
            } else {
                "1"
            },
        );
        let lanes = row.cells.len().max(1) as f64;
        let (pitch, gap) = ((RIGHT - LEFT) / lanes, if lanes > 16.0 { 2.0 } else { 4.0 });
        for (lane, cell) in (0..).zip(&row.cells) {
            cells.push(draw_cell(
                cell,
                [
                    LEFT + f64::from(lane) * pitch,
                    self.y + 1.0,
                    pitch - gap,
                    height - 2.0,
                ],
            ));
        }
        let figure = tag("tspan").set("font-weight", "700").text(&row.figure);
        group.push(
            label(RIGHT + 8.0, middle, size, "var(--ink)", "")
                .child(figure)
                .text(&format!(" {}", cut(&row.note, 20))),
        );
        self.body.push(group.child(cells));
        self.y += height;
    }

    pub fn drawing(&mut self, drawing: &Drawing) {
        let height = drawing.height * 21.0;
        let width = drawing.aspect.map_or(RIGHT - LEFT, |aspect| {
            f64::min(RIGHT - LEFT, height * aspect)
        });
        let frame = [
            ("x", (LEFT + RIGHT - width) / 2.0 - 2.0),
            ("y", self.y + 4.0),
            ("width", width),
            ("height", height),
        ];
        self.body
            .push(drawing.svg().at(&frame).set("overflow", "visible"));
        let middle = self.y + height / 2.0;
        self.body.push(label(
            MARGIN,
            middle,
            12.0,
            "var(--muted)",
            &cut(&drawing.label, 24),
        ));
        for (index, (figure, name)) in (0..).zip(&drawing.notes) {
            let y = middle + (f64::from(index) - (drawing.notes.len() - 1) as f64 / 2.0) * 17.0;
            let key = rect(RIGHT + 8.0, y - 5.0, 10.0, 10.0).class(&format!(
                "key {}",
                name.split(' ').next().unwrap_or_default()
            ));
            if figure.is_empty() {
                self.body.push(key);
            }
            let indent = if figure.is_empty() { 23.0 } else { 8.0 };
            self.body.push(label(
                RIGHT + indent,
                y,
                11.0,
                "var(--ink)",
                &format!("{figure} {name}"),
            ));
        }
        self.y += height + 8.0;
    }

    pub fn finish(self, title: &str, theme: Theme) -> Tag {
        let height = (self.y + MARGIN).ceil();
        let stripes = tag("path")
            .set("d", "M-1 1l2-2M0 6l6-6M5 7l2-2")
            .set("stroke", "var(--hatch)");
        let hatching = tag("pattern")
            .set("id", "idle")
            .set("patternUnits", "userSpaceOnUse")
            .at(&[("width", 6.0), ("height", 6.0)])
            .child(rect(0.0, 0.0, 6.0, 6.0).set("fill", "var(--wash)"))
            .child(stripes);
        let svg = tag("svg")
            .set("xmlns", "http://www.w3.org/2000/svg")
            .set("role", "img")
            .class("root")
            .at(&[("width", WIDTH), ("height", height)])
            .set(
                "viewBox",
                &format!("0 0 {} {}", number(WIDTH), number(height)),
            )
            .child(tag("title").text(title))
            .child(tag("defs").child(hatching))
            .child(rect(0.0, 0.0, WIDTH, height).set("fill", "var(--card)"))
            .child(self.body);
        paint(svg, &[], theme)
    }
}

fn draw_cell(cell: &Cell, [x, y, width, height]: [f64; 4]) -> Tag {
    let shape = |fill: &str, share: u8| {
        rect(x, y, width * f64::from(share) / 100.0, height)
            .set("rx", "3")
            .set("fill", fill)
    };
    let outlined = |fill: &str, stroke: &str| {
        shape(fill, 100)
            .set("stroke", stroke)
            .set("stroke-width", "1.5")
    };
    let (under, over) = match cell.look {
        Look::Bare => (None, None),
        Look::Busy => (Some(shape("var(--path)", 100)), None),
        Look::Idle => (Some(shape(HATCHED, 100)), None),
        Look::Exited => (Some(shape("var(--rule)", 100)), None),
        Look::Absent => (
            Some(
                shape("none", 100)
                    .set("stroke", "var(--edge)")
                    .set("stroke-dasharray", "3 2"),
            ),
            None,
        ),
        Look::Clear | Look::Element => (Some(shape("var(--wash)", 100)), None),
        Look::Waiting => (Some(outlined("none", "var(--path)")), None),
        Look::Queued => (
            Some(shape("var(--path)", 100).set("fill-opacity", "0.3")),
            None,
        ),
        Look::Fresh => (Some(outlined("var(--accent-wash)", "var(--accent)")), None),
        Look::Read => (Some(outlined("var(--wash)", "var(--ink)")), None),
        Look::Wrong => (Some(shape("var(--warning-wash)", 100)), None),
        Look::Share(busy) => (Some(shape(HATCHED, 100)), Some(shape("var(--path)", busy))),
        Look::Heat(idle) => (
            Some(shape("var(--wash)", 100)),
            Some(shape("var(--heat)", 100).at(&[("fill-opacity", f64::from(idle) / 100.0)])),
        ),
    };
    let head = cell
        .is_head
        .then(|| rect(x - 3.0, y - 1.0, 3.0, height + 2.0).set("fill", "var(--ink)"));
    let size = f64::min(13.0, width * 1.55 / cell.text.chars().count().max(1) as f64);
    let text = (!cell.text.is_empty()).then(|| {
        let ink = if cell.look == Look::Busy {
            "var(--on-path)"
        } else {
            "var(--ink)"
        };
        tag("text")
            .at(&[
                ("x", x + width / 2.0),
                ("y", y + height / 2.0),
                ("font-size", size),
            ])
            .set("fill", ink)
            .text(&cell.text)
    });
    tag("g")
        .class(colour(cell.letter))
        .each(&mut [under, over, head, text].into_iter().flatten())
}
