//! Buttons, and what they open.

use super::options;
use leptos::ev::MouseEvent;
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Glyph {
    Left,
    Right,
    Down,
    Up,
    Close,
    Tick,
    Restart,
    Plus,
    Minus,
    Enlarge,
}

impl Glyph {
    /// A line drawing on a 16 by 16 grid.
    fn path(self) -> &'static str {
        match self {
            Self::Left => "M10 3.5 5.5 8l4.5 4.5",
            Self::Right => "M6 3.5 10.5 8 6 12.5",
            Self::Down => "M4 6l4 4 4-4",
            Self::Up => "M4 10l4-4 4 4",
            Self::Close => "M4 4l8 8M12 4l-8 8",
            Self::Tick => "M3 8.5 6.5 12 13 4.5",
            Self::Restart => "M3 8a5 5 0 1 0 1.6-3.7L3 5.8M3 2.5v3.3h3.3",
            Self::Plus => "M8 3.5v9M3.5 8h9",
            Self::Minus => "M3.5 8h9",
            Self::Enlarge => "M9.5 3H13v3.5M13 3 9 7M6.5 13H3V9.5M3 13l4-4",
        }
    }
}

#[component]
pub fn Icon(#[prop(into)] glyph: Signal<Glyph>) -> impl IntoView {
    view! {
        <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
            <path d=move || glyph.get().path() />
        </svg>
    }
}

/// `is_spent` says that it has nothing left to do. It keeps the focus all the same.
#[component]
pub fn IconButton(
    #[prop(into)] label: Signal<String>,
    #[prop(into)] glyph: Signal<Glyph>,
    #[prop(optional)] quiet: bool,
    #[prop(optional, into)] is_spent: Signal<bool>,
) -> impl IntoView {
    view! {
        <button
            type="button"
            class="square"
            class:quiet=quiet
            class:spent=is_spent
            aria-label=label
            title=label
        >
            <Icon glyph />
        </button>
    }
}

#[component]
pub fn Checkbox(text: &'static str, #[prop(into)] is_on: Signal<bool>) -> impl IntoView {
    view! {
        <button
            type="button"
            class="checkbox"
            role="checkbox"
            aria-checked=move || is_on.get().to_string()
        >
            <Icon glyph=Glyph::Tick />
            {text}
        </button>
    }
}

/// A row of buttons, of which one is pressed. Each has a value and a label.
#[component]
pub fn Choices(
    label: &'static str,
    #[prop(into)] choices: Signal<Vec<(&'static str, &'static str)>>,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] choose: Callback<(&'static str,)>,
) -> impl IntoView {
    let owned = Signal::derive(move || options(choices.get()));
    let choose = move |chosen: String| {
        let found = choices.get().into_iter().find(|choice| choice.0 == chosen);
        if let Some((own, _)) = found {
            choose.run((own,));
        }
    };
    view! { <Buttons label choices=owned value choose /> }
}

/// [`Choices`] that are known only as the page runs.
#[component]
pub fn Buttons(
    #[prop(into)] label: String,
    #[prop(into)] choices: Signal<Vec<(String, String)>>,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] choose: Callback<(String,)>,
) -> impl IntoView {
    let button = move |(own, name): (String, String)| {
        let chosen = own.clone();
        view! {
            <button
                type="button"
                aria-pressed=move || (*value.read() == own).to_string()
                on:click=move |_| choose.run((chosen.clone(),))
            >
                {name}
            </button>
        }
    };
    view! {
        <span class="joined" role="group" aria-label=label>
            <For each=move || choices.get() key=|choice| choice.clone() children=button />
        </span>
    }
}

/// A link within the app. A click that asks for a new tab or window is left to the browser.
#[component]
pub fn InnerLink(
    #[prop(into)] fragment: String,
    #[prop(into)] open: Callback<()>,
    children: Children,
) -> impl IntoView {
    let click = move |event: MouseEvent| {
        if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
            event.prevent_default();
            open.run(());
        }
    };
    view! {
        <a href=fragment on:click=click>
            {children()}
        </a>
    }
}

/// A button, and the menu that it opens.
#[component]
pub fn Popover(
    id: &'static str,
    #[prop(into)] name: Signal<String>,
    children: Children,
) -> impl IntoView {
    view! {
        <button type="button" class="opener" popovertarget=id>
            {name}
            <Icon glyph=Glyph::Down />
        </button>
        <div id=id class="menu" popover="auto">
            {children()}
        </div>
    }
}
