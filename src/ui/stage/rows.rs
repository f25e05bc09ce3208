//! Rows in the lanes' columns. Pointing at one lights its line, and a click goes to its step.

use super::view::Arrangement;
use crate::document::Command;
use crate::figure::layout::Columns;
use crate::figure::layout::row::{self, RowKind};
use crate::figure::{Panel, Row, Stress};
use crate::runner::Move;
use crate::ui::figure::{Figure, use_measured, use_point};
use crate::ui::stores::{DocumentStore, Pointer, RunStore, change};
use leptos::ev::MouseEvent;
use leptos::html::Div;
use leptos::prelude::*;

/// How many times its usual height a row may take when its view leads.
const MOST_GROWTH: f64 = 4.5;

/// `growth` is how many times its usual height it has.
#[component]
pub fn RowView(
    #[prop(into)] row: Signal<Row>,
    kind: RowKind,
    columns: Memo<Columns>,
    #[prop(into)] growth: Signal<f64>,
) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let pointer: Pointer = expect_context();
    let point = use_point();
    let frame = Memo::new(move |_| {
        let columns = columns.get();
        row::row_of_height(
            &row.read(),
            kind,
            &columns,
            (kind.height(&columns) * growth.get()).floor(),
        )
    });
    let line = Memo::new(move |_| row.read().line.filter(|_| kind != RowKind::Lanes));
    let click = move |event: MouseEvent| {
        let Row { cells, step, .. } = row.get_untracked();
        let cell = columns
            .get_untracked()
            .lane_at(point(&event).0)
            .and_then(|lane| cells.get(lane));
        match (cell.and_then(|cell| cell.item), step) {
            (Some(index), _) => document.send(Command::Poke { index, value: 0 }),
            (None, Some(step)) => run.go(Move::To(step)),
            (None, None) => {}
        }
    };
    view! {
        <div
            class="row"
            class:current=move || row.read().stress == Stress::Current
            class:lit=move || line.get().is_some() && line.get() == pointer.line.get()
            class:clickable=move || {
                row
                    .with(|row| {
                        row.step.is_some() || row.cells.iter().any(|cell| cell.item.is_some())
                    })
            }
            role="img"
            aria-label=move || row.read().description()
            on:click=click
            on:pointerenter=move |_| change(pointer.line, line.get_untracked())
        >
            <Figure frame />
        </div>
    }
}

/// How the rows of a view fit its body.
#[derive(Clone, Copy)]
pub struct RowFit {
    pub body: NodeRef<Div>,
    /// At their usual heights.
    pub least: Memo<f64>,
    /// How far they grow to fill the body, when the view leads.
    pub growth: Memo<f64>,
}

/// `rows` gives how many of each kind to leave room for.
pub fn use_row_fit(
    panel: Panel,
    rows: impl Fn() -> Vec<(RowKind, usize)> + Send + Sync + 'static,
) -> RowFit {
    let arrangement: Arrangement = expect_context();
    let leads = arrangement.leads(panel);
    let body = NodeRef::new();
    let room = use_measured(body).height;
    let heights = Memo::new(move |_| {
        let columns = arrangement.columns.get();
        let mut cells = 0.0;
        let mut words = 0.0;
        for (kind, count) in rows() {
            cells += count as f64 * kind.height(&columns);
            words += count as f64 * kind.words_height(&columns);
        }
        (cells, words)
    });
    let growth = Memo::new(move |_| {
        let (cells, words) = heights.get();
        let most = if leads.get() { MOST_GROWTH } else { 1.0 };
        ((room.get() - words) / cells.max(1.0)).clamp(1.0, most)
    });
    RowFit {
        body,
        least: Memo::new(move |_| heights.get().0 + heights.get().1),
        growth,
    }
}
