//! Keyed lists whose rows stay in the document and follow their items, so that a field in one keeps
//! its focus, and only what has changed is drawn again.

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
