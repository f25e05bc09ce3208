//! The browser's own menu.

use leptos::html::Select;
use leptos::prelude::*;

/// Each value with its label.
pub type Options = Vec<(String, String)>;

pub fn options<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Options {
    pairs
        .into_iter()
        .map(|(value, label)| (value.into(), label.into()))
        .collect()
}

/// It shows `value` again if choosing does not change that.
#[component]
pub fn Menu(
    #[prop(into)] label: Signal<String>,
    #[prop(into)] options: Signal<Options>,
    #[prop(optional, into)] value: Signal<String>,
    #[prop(into)] choose: Callback<(String,)>,
) -> impl IntoView {
    let select = NodeRef::<Select>::new();
    let change = move |event| {
        let chosen = event_target_value(&event);
        if let Some(select) = select.get_untracked() {
            select.set_value(&value.get_untracked());
        }
        choose.run((chosen,));
    };
    let option = move |(own, label): (String, String)| {
        let is_selected = {
            let own = own.clone();
            move || *value.read() == own
        };
        view! {
            <option value=own prop:selected=is_selected>
                {label}
            </option>
        }
    };
    view! {
        <select aria-label=label node_ref=select on:change=change>
            <For each=move || options.get() key=Clone::clone children=option />
        </select>
    }
}
