//! Text boxes that take effect as they are typed in.

use super::Explained;
use crate::diagnostic::{Diagnostic, Result};
use crate::scenario::typed;
use crate::ui::browser;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

/// What the user last typed, and why it was refused.
#[derive(Clone, PartialEq)]
struct Typed {
    text: String,
    error: Option<Diagnostic>,
    /// The field's value just after. Once something else changes that, the field shows it.
    value: String,
}

/// What `commit` refuses stays, with the reason under it.
#[component]
pub fn Field(
    #[prop(into)] label: Signal<String>,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] commit: Callback<(String,), Result<()>>,
    /// It has room for a list, or for several lines.
    #[prop(optional)]
    long: bool,
    #[prop(optional)] words: bool,
) -> impl IntoView {
    let typed = RwSignal::new(None::<Typed>);
    let has_focus = RwSignal::new(false);
    let shown = Memo::new(move |_| {
        let is_kept =
            |typed: &Typed| has_focus.get() || typed.error.is_some() && typed.value == value.get();
        typed.get().filter(is_kept)
    });
    let error = Memo::new(move |_| {
        shown
            .get()
            .and_then(|typed| Some((typed.error?, typed.text)))
    });
    let input = move |event| {
        let text = event_target_value(&event);
        let error = commit.run((text.clone(),)).err();
        typed.set(Some(Typed {
            text,
            error,
            value: value.get_untracked(),
        }));
    };
    let blur = move |_| {
        has_focus.try_set(false);
        typed.try_update(|typed| typed.take_if(|typed| typed.error.is_none()));
    };
    let key = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" if !long => event.prevent_default(),
        "Escape" => browser::blur("textarea:focus:not(dialog *)"),
        _ => {}
    };
    view! {
        <span class="field">
            <textarea
                class:long=long
                class:words=words
                rows=if long { 2 } else { 1 }
                aria-label=label
                aria-invalid=move || error.read().is_some().to_string()
                spellcheck=words.to_string()
                autocapitalize=if words { "sentences" } else { "off" }
                prop:value=move || shown.get().map_or_else(|| value.get(), |typed| typed.text)
                on:input=input
                on:focus=move |_| has_focus.set(true)
                on:blur=blur
                on:keydown=key
            ></textarea>
            {move || error.get().map(|(error, text)| view! { <Refusal error text /> })}
        </span>
    }
}

#[component]
fn Refusal(error: Diagnostic, text: String) -> impl IntoView {
    const AROUND: usize = 14;
    let span = error
        .span
        .filter(|span| text.len() > 3 && text.get(span.range()).is_some());
    let place = span.map(|span| {
        let before = &text[..span.start as usize];
        let before: String = before
            .chars()
            .skip(before.chars().count().saturating_sub(AROUND))
            .collect();
        let after: String = text[span.end as usize..].chars().take(AROUND).collect();
        view! { <code class="place">{before}<mark>{span.excerpt(&text)}</mark>{after}</code> }
    });
    view! {
        <span class="field-error" role="alert">
            {place}
            <Explained error />
        </span>
    }
}

/// A field for words, of which any will do.
#[component]
pub fn Words(
    #[prop(into)] label: Signal<String>,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] commit: Callback<(String,)>,
    #[prop(optional)] long: bool,
) -> impl IntoView {
    let commit = move |text: String| {
        commit.run((text,));
        Ok(())
    };
    view! { <Field label value commit long words=true /> }
}

#[component]
pub fn WholeNumber(
    #[prop(into)] label: Signal<String>,
    #[prop(into)] value: Signal<u64>,
    #[prop(into)] commit: Callback<(u64,)>,
) -> impl IntoView {
    let commit = move |text: String| {
        commit.run((typed::whole_number(&text)?,));
        Ok(())
    };
    view! { <Field label value=Signal::derive(move || value.get().to_string()) commit /> }
}

/// A control under its name, which the control repeats for screen readers.
#[component]
pub fn Captioned(#[prop(into)] name: Signal<String>, children: Children) -> impl IntoView {
    view! {
        <div class="captioned">
            <small aria-hidden="true">{name}</small>
            {children()}
        </div>
    }
}
