//! A sheet's drawings and tables.

use crate::figure::drawing::{Drawing, Form};
use crate::figure::markup::Markup;
use crate::figure::study::{Body, Focus, Line, Section, Sheet, Slider, Table, Text};
use crate::ui::prelude::*;
use std::rc::Rc;

/// Changes where the reader has turned.
pub type Turn = Rc<dyn Fn(&dyn Fn(&mut Focus))>;

pub fn range(
    name: &str,
    [least, value, most]: [u32; 3],
    reading: &str,
    slide: Rc<dyn Fn(&str)>,
) -> View {
    let input = el("input")
        .set("type", "range")
        .label(name)
        .set("aria-valuetext", reading)
        .set("min", &least.to_string())
        .set("max", &most.to_string())
        .set(".value", &value.to_string())
        .on("input", move |event: &Event| slide(&browser::value(event)));
    el("span.setting")
        .child(el("span").state("aria-hidden", true).text(name))
        .child(input)
        .child(el("b").text(reading))
}

pub fn slider(slider: &Slider, turn: Turn) -> View {
    let slide = move |text: &str| turn(&|focus| focus.position = text.parse().ok());
    range(
        slider.name,
        [0, slider.value, slider.most],
        &slider.reading,
        Rc::new(slide),
    )
}

pub fn sections(sheet: &Sheet, turn: Turn) -> View {
    let together = |group: &[Section]| {
        // With its answer beside it, a line is picked by pointing alone.
        let picked_by = if group.len() > 1 {
            "pointerover"
        } else {
            "click"
        };
        let section = |own: &Section| {
            let body = match &own.body {
                Body::Drawing(drawn)
                    if drawn
                        .shapes
                        .iter()
                        .any(|shape| matches!(shape.form, Form::Group { .. })) =>
                {
                    // It is made anew when it changes, so that its parts move again.
                    let made = drawing(drawn);
                    keep(&drawn.svg().to_string(), || made)
                }
                Body::Drawing(drawn) => drawing(drawn),
                Body::Table(lines) => table(lines, own.title, sheet.pick, (picked_by, &turn)),
            };
            el("section.view")
                .label(own.title)
                .child(el("h2").text(own.title))
                .child(el("span.hint").child(prose(&own.caption)))
                .child(el("div.body").set("tabindex", "0").child(body))
        };
        match group {
            [only] => section(only),
            _ => el("div.beside")
                .child(section(&group[0]))
                .child(el("div.answers").each(group[1..].iter().map(section))),
        }
    };
    list()
        .each(
            sheet
                .sections
                .chunk_by(|_, next| next.is_aside)
                .map(together),
        )
        .child(el("p.whole-run").child(prose(&sheet.rules)))
}

fn drawing(drawing: &Drawing) -> View {
    // Live parts can be made in different frames, and a drawing may have a thousand shapes.
    const SHAPES_IN_A_PART: usize = 48;
    let mut svg = drawing.svg();
    let shapes = std::mem::take(&mut svg.children);
    let part =
        |shapes: Vec<Markup>| live(move || list().each(shapes.iter().cloned().map(View::from)));
    let parts = shapes.chunks(SHAPES_IN_A_PART).map(<[_]>::to_vec).map(part);
    el("div.canvas")
        .role(
            "img",
            &format!(
                "Picture: {}. The sentence above says what it shows",
                drawing.label
            ),
        )
        .set("style", &format!("--height:{}", drawing.height))
        .child(View::from(svg).state("aria-hidden", true).each(parts))
}

fn text(parts: &Text) -> View {
    list().each(parts.iter().map(|(class, part)| match *class {
        "" => prose(part),
        class => el("span").class(class).text(part),
    }))
}

fn table(
    table: &Table,
    name: &str,
    picked: Option<u32>,
    (picked_by, turn): (&'static str, &Turn),
) -> View {
    let line = |line: &Line| {
        let mut row = el("tr").class(line.class);
        row = line
            .source_line
            .into_iter()
            .fold(row, |row, number| row.set("data-line", &number.to_string()));
        for (column, cell) in line.cells.iter().enumerate() {
            let spanned = if column + 1 == line.cells.len() {
                table.head.len() - column
            } else {
                1
            };
            let radio = || {
                let (turn, pick) = (turn.clone(), line.pick);
                let words: Vec<&str> = line.cells.iter().flatten().map(|part| &*part.1).collect();
                el("input")
                    .set("type", "radio")
                    .set("name", name)
                    .label(&words.join(" ").replace('`', ""))
                    .set(".checked", if pick == picked { "on" } else { "" })
                    .on("change", move |_: &Event| turn(&|focus| focus.pick = pick))
            };
            let cell = el("td")
                .when(column == 0 && line.pick.is_some(), radio)
                .child(text(cell));
            row = row.child(cell.set_if(spanned > 1, "colspan", &spanned.to_string()));
        }
        let (turn, pick) = (turn.clone(), line.pick);
        row.class_if(pick.is_some(), "pickable")
            .class_if(pick.is_some() && pick == picked, "picked")
            .on(picked_by, move |_: &Event| {
                turn(&|focus| focus.pick = pick.or(focus.pick))
            })
    };
    el("table")
        .child(el("thead").child(el("tr").each(table.head.iter().map(|name| el("th").text(name)))))
        .child(el("tbody").each(table.lines.iter().map(line)))
}
