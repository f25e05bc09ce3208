//! A page's words, with their terms and their pointers to the views.

use crate::figure::Panel;
use crate::lessons::glossary;
use crate::lessons::text::{Element, Node};
use crate::ui::browser;
use crate::ui::stores::{Pointer, change};
use crate::ui::widgets::Prose;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

#[component]
pub fn PageWords(nodes: Vec<Node>) -> impl IntoView {
    let pointer: Pointer = expect_context();
    let open_term = RwSignal::new(None::<String>);
    on_cleanup(move || change(pointer.view, None));
    let meaning = move || {
        let term = open_term.get()?;
        let meaning = glossary::meaning(&term)?;
        Some(view! {
            <p class="meaning">
                <b>{term}</b>
                " "
                <Prose text=meaning />
            </p>
        })
    };
    view! {
        <div class="text">{render(nodes, open_term)}</div>
        <div role="status">{meaning}</div>
    }
}

fn render(nodes: Vec<Node>, open_term: RwSignal<Option<String>>) -> Vec<AnyView> {
    let one = |node: Node| match node {
        Node::Words(words) => words.into_any(),
        Node::Code(code) => view! { <code>{code}</code> }.into_any(),
        Node::Element(element, children) => {
            let inner = render(children, open_term);
            match element {
                Element::Paragraph => view! { <p>{inner}</p> }.into_any(),
                Element::Heading => view! { <h3>{inner}</h3> }.into_any(),
                Element::Quote => view! { <blockquote>{inner}</blockquote> }.into_any(),
                Element::CodeBlock => view! { <pre>{inner}</pre> }.into_any(),
                Element::Link(address) => view! {
                    <a href=address target="_blank" rel="noopener noreferrer">
                        {inner}
                    </a>
                }
                .into_any(),
                Element::InnerLink(fragment) => view! { <a href=fragment>{inner}</a> }.into_any(),
                Element::Strong => view! { <strong>{inner}</strong> }.into_any(),
                Element::Emphasis => view! { <em>{inner}</em> }.into_any(),
                Element::List { is_numbered: true } => view! { <ol>{inner}</ol> }.into_any(),
                Element::List { is_numbered: false } => view! { <ul>{inner}</ul> }.into_any(),
                Element::Item => view! { <li>{inner}</li> }.into_any(),
                Element::Term(term) => view! {
                    <Term term open_term>
                        {inner}
                    </Term>
                }
                .into_any(),
                Element::View(name) => {
                    view! { <ViewLink panel=name.parse().ok()>{inner}</ViewLink> }.into_any()
                }
                Element::Other => inner.into_any(),
            }
        }
    };
    nodes.into_iter().map(one).collect()
}

/// Words within a sentence that act like a link. A button could not break across lines.
#[component]
fn Inline(#[prop(into)] activate: Callback<()>, children: Children) -> impl IntoView {
    let key = move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            activate.run(());
        }
    };
    view! {
        <a role="link" tabindex="0" on:click=move |_| activate.run(()) on:keydown=key>
            {children()}
        </a>
    }
}

#[component]
fn Term(term: String, open_term: RwSignal<Option<String>>, children: Children) -> impl IntoView {
    let toggle = move || {
        open_term.update(|open| *open = (open.as_ref() != Some(&term)).then(|| term.clone()))
    };
    view! {
        <Inline activate=toggle class:term=true>
            {children()}
        </Inline>
    }
}

#[component]
fn ViewLink(panel: Option<Panel>, children: Children) -> impl IntoView {
    let pointed = expect_context::<Pointer>().view;
    // On a phone, the view is far below.
    let bring_into_sight = move || {
        let height = window()
            .inner_height()
            .ok()
            .and_then(|height| height.as_f64());
        let view = panel.and_then(|panel| browser::find(&format!(".view.{}", panel.name())));
        if let Some(view) = view.filter(|view| Some(view.get_bounding_client_rect().top()) > height)
        {
            view.scroll_into_view();
        }
    };
    view! {
        <Inline
            activate=bring_into_sight
            class:to-view=true
            on:pointerenter=move |_| change(pointed, panel)
            on:focus=move |_| change(pointed, panel)
            on:pointerleave=move |_| change(pointed, None)
            on:blur=move |_| change(pointed, None)
        >
            {children()}
        </Inline>
    }
}
