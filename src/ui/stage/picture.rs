//! The pictures that the scenario asks for.

use super::poke::PokedDrawing;
use super::rows::{RowFit, RowView, use_row_fit};
use super::view::{Arrangement, View};
use crate::diagnostic::{Diagnostic, Result};
use crate::document::Command;
use crate::figure::layout::picture;
use crate::figure::layout::row::{RowKind, cells_top};
use crate::figure::palette::Colour;
use crate::figure::queues::Drawn;
use crate::figure::{Panel, Part, Row, Stress};
use crate::scenario::typed;
use crate::ui::browser;
use crate::ui::figure::{Figure, rems, use_measured};
use crate::ui::stores::{DocumentStore, RunStore};
use crate::ui::widgets::{Explained, Indexed};
use leptos::html::Div;
use leptos::prelude::*;

#[component]
pub fn PictureView() -> impl IntoView {
    let run: RunStore = expect_context();
    let leads = expect_context::<Arrangement>().leads(Panel::Picture);
    let queues = run.of_warp(|views| views.queues.clone());
    let has_queues = Memo::new(move |_| !queues.read().is_empty());
    let has_parts = run.of_warp(|views| views.picture.is_some());
    let has_rows = run.of_warp(|views| {
        views
            .picture
            .iter()
            .flat_map(|picture| &picture.parts)
            .any(|part| matches!(part, Part::Row(_)))
    });
    let first_queues = Memo::new(move |_| queues.read().first().cloned().and_then(Result::ok));
    let caption = run.of_warp(move |views| match &views.picture {
        Some(picture) => picture.caption.clone(),
        None => first_queues
            .get()
            .map(|drawn| drawn.caption)
            .unwrap_or_default(),
    });
    let title = Signal::derive(move || match (has_parts.get(), leads.get()) {
        (false, _) => "Queues",
        (true, true) => "Picture",
        (true, false) => "Data",
    });
    let winner = move || {
        let (name, letter) = first_queues.get()?.winner?;
        let colour = Colour::of_path(Some(letter));
        let style = format!(
            "background: var(--{}); color: var(--{})",
            colour.name(),
            colour.for_text().name()
        );
        Some(view! { <p class="winner">{name}" "<b style=style>{letter.to_string()}</b></p> })
    };
    let header = move || {
        view! {
            <p class="caption">{caption}</p>
            {winner}
            <Show when=move || has_rows.get()>
                <p class="legend">
                    <span>
                        <i class="fresh"></i>
                        "just written"
                    </span>
                    <span>
                        <i class="absent"></i>
                        "not yet"
                    </span>
                </p>
            </Show>
        }
    };
    view! {
        <Show when=move || has_queues.get() || has_parts.get()>
            <View panel=Panel::Picture title header>
                <Indexed items=queues row=|_, queues| view! { <Queues queues /> } />
                <Show when=move || has_parts.get()>
                    <Parts />
                </Show>
            </View>
        </Show>
    }
}

fn in_place_of_picture(error: Diagnostic) -> impl IntoView {
    view! {
        <p class="empty">
            <Explained error />
        </p>
    }
}

#[component]
fn Queues(queues: Memo<Result<Drawn>>) -> impl IntoView {
    let columns = expect_context::<Arrangement>().columns;
    let rows = Memo::new(move |_| queues.get().map(|drawn| drawn.rows).unwrap_or_default());
    let RowFit {
        body,
        least,
        growth,
    } = use_row_fit(Panel::Picture, move || {
        vec![(RowKind::Queue, rows.read().len())]
    });
    view! {
        <div class="body queues" style:min-height=move || rems(least.get()) node_ref=body>
            <div class="rows">
                <Indexed
                    items=rows
                    row=move |_, row| view! { <RowView row kind=RowKind::Queue columns growth /> }
                />
                {move || queues.get().err().map(in_place_of_picture)}
            </div>
        </div>
    }
}

#[component]
fn Parts() -> impl IntoView {
    let run: RunStore = expect_context();
    let columns = expect_context::<Arrangement>().columns;
    let body = NodeRef::<Div>::new();
    let room = use_measured(body).height;
    let parts = run.of_warp(|views| {
        views
            .picture
            .as_ref()
            .map(|picture| picture.parts.clone())
            .unwrap_or_default()
    });
    let least = Memo::new(move |_| picture::total_extent(&parts.read(), &columns.get()).0);
    let stretch = Memo::new(move |_| picture::stretch(&parts.read(), &columns.get(), room.get()));
    view! {
        <div class="body parts" style:min-height=move || rems(least.get()) node_ref=body>
            <div class="rows">
                <Indexed items=parts row=move |_, part| view! { <OnePart part stretch /> } />
            </div>
        </div>
    }
}

#[component]
fn OnePart(part: Memo<Part>, stretch: Memo<f64>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let columns = expect_context::<Arrangement>().columns;
    let frame = Memo::new(move |_| picture::part(&part.read(), &columns.get(), stretch.get()));
    let description = move || match &*part.read() {
        Part::Row(row) | Part::Blanks(row) => row.description(),
        Part::Drawing(drawing) => drawing.description(),
        Part::Problem(error) => error.message.clone(),
    };
    let can_poke = document.select(|document| {
        document
            .page()
            .is_some_and(|page| !page.picture_sets.is_empty())
    });
    let poked = Memo::new(move |_| match &*part.read() {
        Part::Drawing(drawing) if can_poke.get() && drawing.handle.is_some() => {
            Some(drawing.clone())
        }
        _ => None,
    });
    let blanks = Memo::new(move |_| match &*part.read() {
        Part::Blanks(row) => Some(row.clone()),
        _ => None,
    });
    let problem = Memo::new(move |_| match &*part.read() {
        Part::Problem(error) => Some(error.clone()),
        _ => None,
    });
    view! {
        <div
            class="part"
            class:faint=move || {
                matches!(&*part.read(), Part::Row(row) if row.stress == Stress::Faint)
            }
        >
            <div class="row" role="img" aria-label=description>
                <Figure frame />
            </div>
            <Show when=move || poked.read().is_some()>
                <PokedDrawing
                    drawing=Memo::new(move |_| poked.get().unwrap_or_default())
                    height=Signal::derive(move || frame.read().height)
                />
            </Show>
            {move || blanks.get().map(|row| view! { <Blanks row /> })}
            {move || problem.get().map(in_place_of_picture)}
        </div>
    }
}

/// A row for the student to write. Enter in any cell checks it.
#[component]
fn Blanks(row: Row) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let columns = expect_context::<Arrangement>().columns;
    let filled_in = document.select(|document| document.filled_in.clone());
    let count = row.cells.len();
    // A separator moves on to the next cell, so that a whole row can be typed or pasted into one.
    let write = move |index: usize, text: String| {
        let items: Vec<&str> = typed::items(&text).map(|(item, _)| item).collect();
        let mut cells = filled_in.get();
        cells.resize(count, String::new());
        cells[index].clear();
        for (cell, item) in cells[index..].iter_mut().zip(&items) {
            *cell = item.to_string();
        }
        let shown = cells[index].clone();
        document.send(Command::FillIn(cells));
        let is_ended = !text.ends_with(items.last().unwrap_or(&""));
        let next = index + (items.len() + usize::from(is_ended)).saturating_sub(1);
        browser::focus(&format!("#blank-{}", next.min(count - 1)));
        shown
    };
    let blank = |index: usize| {
        view! {
            <input
                id=format!("blank-{index}")
                form="prediction"
                autocomplete="off"
                aria-label=format!("{}[{index}]", row.label)
                prop:value=move || filled_in.read().get(index).cloned().unwrap_or_default()
                on:input:target=move |event| {
                    event.target().set_value(&write(index, event.target().value()))
                }
            />
        }
    };
    let inputs = (0..count).map(blank).collect_view();
    view! {
        <div
            class="blanks"
            style:top=move || rems(cells_top(&row, &columns.get()))
            style=("--pitch", move || rems(columns.get().pitch()))
        >
            {inputs}
        </div>
    }
}
