//! Draws a [`Row`]. Redrawing keeps the elements, so that their changes can be animated.

use crate::figure::{Cell, Look, Row, Stress};
use crate::trace::Letter;
use leptos::prelude::*;

/// Beyond this many characters across, values take turns on two lines.
const ROOM_FOR_CHARACTERS: usize = 100;

/// The class that gives a path its colour.
pub fn colour(letter: Option<Letter>) -> &'static str {
    letter.map_or("together", |letter| ["p0", "p1", "p2", "p3", "p4", "p5", "p6"][letter.0 as usize % 7])
}

fn cell((lane, cell): (usize, Cell)) -> impl IntoView {
    let (look, style) = match cell.look {
        Look::Bare => ("bare", None),
        Look::Busy => ("busy", None),
        Look::Idle => ("idle", None),
        Look::Exited => ("exited", None),
        Look::Absent => ("absent", None),
        Look::Clear => ("clear", None),
        Look::Waiting => ("waiting", None),
        Look::Queued => ("queued", None),
        Look::Fresh => ("fresh", None),
        Look::Read => ("element read", None),
        Look::Element => ("element", None),
        Look::Wrong => ("wrong", None),
        Look::Share(busy) => ("share", Some(format!("--share:{busy}%"))),
        Look::Heat(idle) => ("heat", Some(format!("--share:{idle}%"))),
    };
    view! {
        <span
            class=format!(
                "{look} {}{}{}",
                colour(cell.letter),
                if cell.travel == 0 { "" } else { " arriving" },
                if cell.is_head { " head" } else { "" },
            )
            style=style.or((cell.travel != 0).then(|| format!("--travel:{}", cell.travel)))
            data-lane=lane
            data-item=cell.item
        >
            {(!cell.text.is_empty()).then(|| view! { <b>{cell.text}</b> })}
        </span>
    }
}

pub fn cells(cells: Vec<Cell>) -> impl IntoView {
    let widest = cells.iter().map(|cell| cell.text.chars().count()).max().unwrap_or(1).max(1);
    let staggered = widest * cells.len() > ROOM_FOR_CHARACTERS;
    // These take turns only where the screen is narrow.
    let crowded = !staggered && widest * cells.len() > ROOM_FOR_CHARACTERS / 2;
    let characters = if staggered { widest.div_ceil(2).max(3) } else { widest };
    view! {
        <div
            class="cells"
            class:staggered=staggered
            class:crowded=crowded
            style=format!("--characters:{characters}")
        >
            {cells.into_iter().enumerate().map(cell).collect_view()}
        </div>
    }
}

/// With `shows_line`, its line's number follows its label. `pointed` is the line to light up.
pub fn row(row: Row, shows_line: bool, pointed: Option<u32>) -> impl IntoView {
    view! {
        <div
            class="row"
            class:current=row.stress == Stress::Current
            class:faint=row.stress == Stress::Faint
            class:lit=row.line.is_some() && row.line == pointed
            data-line=row.line
            data-step=row.step
        >
            <span class="label">
                <span title=row.label.clone()>{row.label.clone()}</span>
                {row
                    .line
                    .filter(|_| shows_line)
                    .map(|line| view! { <small>{format!(" · line {line}")}</small> })}
            </span>
            {cells(row.cells)}
            <span class="note">
                <b>{row.figure}</b>
                " "
                {row.note}
            </span>
        </div>
    }
}

/// One of the views, under its name.
#[component]
pub fn Section(
    /// Its heading and its accessible name.
    name: &'static str,
    /// Its class, by which a lesson's text points at it too.
    id: &'static str,
    /// The rest of its heading's line, and then its rows.
    children: Children,
) -> impl IntoView {
    let app = crate::ui::state::app();
    let is_pointed = move || app.view.pointed_view.with(|pointed| pointed.as_deref() == Some(id));
    view! {
        <section class=format!("view {id}") class:pointed=is_pointed aria-label=name>
            <h2>{name}</h2>
            {children()}
        </section>
    }
}
