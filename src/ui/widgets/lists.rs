//! Keyed lists whose rows stay in the document and follow their items, so that a field in one keeps
//! its focus, and only what has changed is drawn again.

use super::{Glyph, IconButton};
use leptos::prelude::*;
use std::hash::Hash;

/// A row for each key. One whose item has gone shows the last until it is removed.
#[component]
pub fn Keyed<T, K, Row, V>(
    #[prop(into)] items: Signal<Vec<T>>,
    key: fn(&T) -> K,
    row: Row,
) -> impl IntoView
where
    T: Clone + PartialEq + Send + Sync + 'static,
    K: Clone + Eq + Hash + Send + Sync + 'static,
    Row: Fn(Memo<T>) -> V + Clone + Send + 'static,
    V: IntoView + 'static,
{
    let children = move |first: T| {
        let own = key(&first);
        row(Memo::new(move |last: Option<&T>| {
            let items = items.read();
            items
                .iter()
                .find(|item| key(item) == own)
                .or(last)
                .unwrap_or(&first)
                .clone()
        }))
    };
    view! { <For each=move || items.get() key children /> }
}

/// A row for each index.
#[component]
pub fn Indexed<T, Row, V>(#[prop(into)] items: Signal<Vec<T>>, row: Row) -> impl IntoView
where
    T: Clone + PartialEq + Send + Sync + 'static,
    Row: Fn(usize, Memo<T>) -> V + Clone + Send + 'static,
    V: IntoView + 'static,
{
    let count = Memo::new(move |_| items.read().len());
    let children = move |index: usize| {
        let first = items.read_untracked()[index].clone();
        row(
            index,
            Memo::new(move |last: Option<&T>| {
                items.read().get(index).or(last).unwrap_or(&first).clone()
            }),
        )
    };
    view! { <For each=move || 0..count.get() key=|index| *index children /> }
}

/// The buttons that move a row and remove it. `move_down` swaps a row with the next.
#[component]
pub fn Reorder(
    noun: &'static str,
    index: usize,
    #[prop(into)] move_down: Callback<(usize,)>,
    #[prop(into)] remove: Callback<()>,
) -> impl IntoView {
    let name = format!("{noun} {}", index + 1);
    let move_up = move |_| {
        if index > 0 {
            move_down.run((index - 1,));
        }
    };
    view! {
        <IconButton label=format!("Move {name} up") glyph=Glyph::Up quiet=true on:click=move_up />
        <IconButton
            label=format!("Move {name} down")
            glyph=Glyph::Down
            quiet=true
            on:click=move |_| move_down.run((index,))
        />
        <IconButton
            label=format!("Remove {name}")
            glyph=Glyph::Close
            quiet=true
            on:click=move |_| remove.run(())
        />
    }
}
