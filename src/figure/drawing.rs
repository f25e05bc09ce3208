//! Free-form pictures. Across and down both run from 0 to 100, over the lanes' columns.

use super::markup::{Tag, number, tag};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub label: String,
    /// What stands to its right: each figure, with its name.
    pub notes: Vec<(String, String)>,
    /// In rows of the other views.
    pub height: f64,
    /// It keeps this width for each unit of height, and does not fill the columns.
    pub aspect: Option<f64>,
    pub shapes: Vec<Shape>,
    pub handle: Option<Handle>,
    /// The values that [`Handle::Heights`] changes.
    pub heights: Vec<f64>,
}

/// How a pointer or the keys change the input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    /// Each of `count` values is dragged up and down. `top` and `bottom` are the values at the edges.
    Heights {
        columns: u32,
        count: u32,
        top: f64,
        bottom: f64,
    },
    /// One cell of a grid is chosen.
    Cell {
        width: u32,
        height: u32,
        chosen: u32,
    },
}

pub type Point = (f64, f64);

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// Its classes in the style sheet.
    pub class: &'static str,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Line(Point, Point),
    /// Two opposite corners, how far across it has just come from, and how strongly it is filled.
    Box {
        from: Point,
        to: Point,
        travel: f64,
        strength: f64,
    },
    Dot(Point),
    Text(Point, String),
    Area(Vec<Point>),
    /// Shapes that have just come from this far away.
    Group {
        from: Point,
        shapes: Vec<Shape>,
    },
}

impl Drawing {
    pub fn new(label: &str, height: f64) -> Self {
        Self {
            label: label.into(),
            height,
            ..Self::default()
        }
    }

    pub fn add(&mut self, class: &'static str, form: Form) {
        self.shapes.push(Shape { class, form });
    }

    pub fn add_box(&mut self, class: &'static str, from: Point, to: Point) {
        self.add(
            class,
            Form::Box {
                from,
                to,
                travel: 0.0,
                strength: 1.0,
            },
        );
    }

    pub fn note(&mut self, figure: impl ToString, name: &str) {
        self.notes.push((figure.to_string(), name.into()));
    }

    /// Its shapes stretch to whatever size it is given, while text and lines keep theirs.
    pub fn svg(&self) -> Tag {
        tag("svg").each(&mut self.shapes.iter().map(Shape::svg))
    }
}

impl Shape {
    fn svg(&self) -> Tag {
        let placed = |name: &'static str, shares: &[(&'static str, f64)]| {
            shares
                .iter()
                .fold(tag(name).class(self.class), |tag, &(name, share)| {
                    tag.set(name, &(number(share) + "%"))
                })
        };
        match &self.form {
            Form::Line(a, b) => placed(
                "line",
                &[("x1", a.0), ("y1", a.1), ("x2", b.0), ("y2", b.1)],
            ),
            Form::Dot(at) => placed("circle", &[("cx", at.0), ("cy", at.1)]).set("r", "3"),
            Form::Text(at, text) => placed("text", &[("x", at.0), ("y", at.1)]).text(text),
            Form::Box {
                from,
                to,
                travel,
                strength,
            } => {
                let mut shape = placed(
                    "rect",
                    &[
                        ("x", from.0),
                        ("y", from.1),
                        ("width", to.0 - from.0),
                        ("height", to.1 - from.1),
                    ],
                );
                if *travel != 0.0 {
                    shape = shape
                        .class(&format!("{} arriving", self.class))
                        .set("style", &format!("--travel:{}%", number(*travel)));
                }
                if *strength == 1.0 {
                    shape
                } else {
                    shape.at(&[("fill-opacity", *strength)])
                }
            }
            Form::Group { from, shapes } => {
                let style = format!("--from:{}%,{}%", number(from.0), number(from.1));
                placed("g", &[])
                    .set("style", &style)
                    .each(&mut shapes.iter().map(Shape::svg))
            }
            Form::Area(corners) => {
                let points: Vec<String> = corners
                    .iter()
                    .map(|&(x, y)| format!("{},{}", number(x), number(y)))
                    .collect();
                let area = placed("polygon", &[]).set("points", &points.join(" "));
                tag("svg")
                    .set("viewBox", "0 0 100 100")
                    .set("preserveAspectRatio", "none")
                    .child(area)
            }
        }
    }
}

/// The middle of a column, of `columns`.
pub fn across(column: f64, columns: u32) -> f64 {
    (column + 0.5) * 100.0 / f64::from(columns)
}

/// The least and the greatest, at least 1 apart.
pub fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let finite = values
        .filter(|value| value.is_finite())
        .map(|value| (value, value));
    let (least, most) = finite
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or_default();
    (least, most.max(least + 1.0))
}
