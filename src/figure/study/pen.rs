//! Draws with `x` in percent and `y` in rows of text, so that a drawing is as tall as what it holds.

use super::Focus;
use crate::figure::drawing::{Drawing, Form, Point};

/// How many characters fit across a drawing, where nobody has measured that.
const USUAL_COLUMNS: u32 = 120;
const FEWEST_COLUMNS: u32 = 48;

pub struct Pen {
    drawing: Drawing,
    /// About how wide one is, in percent.
    pub character: f64,
}

impl Pen {
    pub fn new(focus: Focus) -> Self {
        let columns = focus.columns.unwrap_or(USUAL_COLUMNS).max(FEWEST_COLUMNS);
        Self {
            drawing: Drawing::default(),
            character: 100.0 / f64::from(columns),
        }
    }

    /// Names then stand above what they name, not beside it.
    pub fn is_narrow(&self) -> bool {
        self.character > 1.25
    }

    pub fn width(&self, text: &str) -> f64 {
        self.character * text.chars().count() as f64
    }

    /// Numbers columns that are `pitch` apart, or every few where that is tight. `at` is the first's middle.
    pub fn number(&mut self, numbers: std::ops::Range<usize>, at: Point, pitch: f64) {
        for (column, number) in numbers
            .enumerate()
            .step_by((2.3 * self.character / pitch).ceil() as usize)
        {
            self.text(
                "remark",
                (at.0 + column as f64 * pitch, at.1),
                &number.to_string(),
            );
        }
    }

    fn add(&mut self, class: &'static str, form: Form, lowest: f64) {
        self.drawing.add(class, form);
        self.drawing.height = self.drawing.height.max(lowest);
    }

    pub fn rect(&mut self, class: &'static str, from: Point, size: Point) {
        let to = (from.0 + size.0.max(0.0), from.1 + size.1.max(0.0));
        self.add(
            class,
            Form::Box {
                from,
                to,
                travel: 0.0,
                strength: 1.0,
            },
            to.1,
        );
    }

    /// A box, with a label if there is room for that.
    pub fn cell(
        &mut self,
        [class, label_class]: [&'static str; 2],
        from: Point,
        size: Point,
        label: &str,
    ) {
        self.rect(class, from, size);
        if size.1 >= 0.52 && size.0 >= self.width(label) {
            self.text(
                label_class,
                (from.0 + size.0 / 2.0, from.1 + size.1 / 2.0),
                label,
            );
        }
    }

    pub fn text(&mut self, class: &'static str, at: Point, text: &str) {
        if !text.is_empty() {
            self.add(class, Form::Text(at, text.into()), at.1 + 0.4);
        }
    }

    pub fn line(&mut self, class: &'static str, from: Point, to: Point) {
        self.add(class, Form::Line(from, to), from.1.max(to.1));
    }

    /// What `draw` adds arrives from this far away. All that goes the same way is one group, since each
    /// group costs the browser time in every frame.
    pub fn arriving(&mut self, from: Point, draw: &mut dyn FnMut(&mut Pen)) {
        let first = self.drawing.shapes.len();
        draw(self);
        let shapes = self.drawing.shapes.split_off(first);
        for shape in &mut self.drawing.shapes {
            if let Form::Group {
                from: other,
                shapes: group,
            } = &mut shape.form
                && (other.0 - from.0).abs() + (other.1 - from.1).abs() < 1e-6
            {
                return shapes.into_iter().for_each(|shape| group.push(shape));
            }
        }
        self.drawing.add("regrouped", Form::Group { from, shapes });
    }

    /// A row of keys under all that is drawn so far: the class of each, and its meaning.
    pub fn legend(&mut self, keys: &[(&'static str, &str)]) {
        let (mut x, mut y) = (0.2, self.drawing.height + 0.7);
        for (class, meaning) in keys {
            let width = 4.5 * self.character + 0.85 * self.width(meaning);
            if x + width > 100.0 {
                (x, y) = (0.2, y + 0.9);
            }
            self.rect(class, (x, y - 0.25), (1.6 * self.character, 0.5));
            self.text("remark start", (x + 2.4 * self.character, y), meaning);
            x += width;
        }
    }

    /// Bars that share a scale. Each has a name, parts with their classes and labels, and a reading.
    pub fn bars(&mut self, bars: &[Bar]) {
        let length = |bar: &Bar| bar.parts.iter().map(|part| part.1).sum::<u64>();
        let named = 15.0 * self.character;
        let (left, room, drop) = if self.is_narrow() {
            (0.0, 100.0, 0.9)
        } else {
            (named, 100.0 - 3.0 * named, 0.0)
        };
        let scale = room / bars.iter().map(length).max().unwrap_or(0).max(1) as f64;
        for bar in bars {
            let (mut x, y) = (left, self.drawing.height + 0.15);
            self.text("title start", (0.0, y + 0.45), bar.name);
            for (classes, size, label) in bar.parts.iter().filter(|part| part.1 > 0) {
                self.cell(*classes, (x, y + drop), (*size as f64 * scale, 0.9), label);
                x += *size as f64 * scale;
            }
            self.text(
                "remark start",
                (if self.is_narrow() { named } else { x + 1.0 }, y + 0.45),
                &bar.reading,
            );
        }
    }

    pub fn finish(self, label: &str) -> Drawing {
        let mut drawing = Drawing {
            label: label.into(),
            height: self.drawing.height + 0.1,
            ..self.drawing
        };
        let scale = 100.0 / drawing.height;
        drawing
            .shapes
            .iter_mut()
            .for_each(|shape| stretch(&mut shape.form, scale));
        drawing
    }
}

pub struct Bar {
    pub name: &'static str,
    pub parts: Vec<([&'static str; 2], u64, String)>,
    pub reading: String,
}

fn stretch(form: &mut Form, scale: f64) {
    match form {
        Form::Line(from, to) | Form::Box { from, to, .. } => {
            (from.1, to.1) = (from.1 * scale, to.1 * scale)
        }
        Form::Text(at, _) => at.1 *= scale,
        Form::Group { from, shapes } => {
            from.1 *= scale;
            shapes
                .iter_mut()
                .for_each(|shape| stretch(&mut shape.form, scale));
        }
        _ => {}
    }
}

/// The classes of a box, and of the text on it.
pub const SCALAR: [&str; 2] = ["scalar", "on-scalar"];
pub const VECTOR: [&str; 2] = ["vector", "on-vector"];
pub const PLAIN: [&str; 2] = ["unused", "remark"];

/// Round numbers within `cycles`, at most about eight.
pub fn ticks(cycles: &std::ops::Range<u64>) -> impl Iterator<Item = u64> + use<> {
    let gap = [1, 2, 4, 8, 16, 32, 64]
        .into_iter()
        .find(|gap| gap * 8 >= cycles.end - cycles.start)
        .unwrap_or(128);
    (cycles.start.next_multiple_of(gap)..=cycles.end).step_by(gap as usize)
}
