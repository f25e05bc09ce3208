//! What a component gives: a tree of one type. Leptos's `view!` gives each tree a type of its own, and
//! compiles its renderer again for each, which would not fit in the download.
//!
//! A [`live`] part is drawn again when a signal that it read changes. Only what differs then reaches
//! the document, so elements keep their focus and their animations.

mod patch;

pub use patch::mount;

use super::reactive::Signal;
use crate::figure::markup::{Markup, Tag};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement};

/// Holds an element once it has been made.
pub type Handle = Signal<Option<HtmlElement>>;
type Listener = (&'static str, Rc<dyn Fn(Event)>);

pub struct View(Box<Node>);

struct Node {
    kind: Kind,
    /// A name that starts with a dot is a property's.
    attributes: Vec<(&'static str, String)>,
    listeners: Vec<Listener>,
    children: Vec<View>,
    handle: Option<Handle>,
}

enum Kind {
    Text(String),
    Element(&'static str),
    /// With the place of its first item, if it is a window on a longer list.
    List(u64),
    Live(Box<dyn Fn() -> View>),
    Kept(String, Box<dyn FnOnce() -> View>),
}

fn node(kind: Kind) -> View {
    View(Box::new(Node {
        kind,
        attributes: Vec::new(),
        listeners: Vec::new(),
        children: Vec::new(),
        handle: None,
    }))
}

/// A tag and its classes: `button.quiet.square`.
pub fn el(selector: &'static str) -> View {
    match selector.split_once('.') {
        Some((tag, classes)) => node(Kind::Element(tag)).set("class", &classes.replace('.', " ")),
        None => node(Kind::Element(selector)),
    }
}

/// Views that stand side by side. With none added, it is nothing.
pub fn list() -> View {
    scrolled(0)
}

/// The items of a longer list from `first` on. When it scrolls, those that stay keep their elements.
pub fn scrolled(first: u64) -> View {
    node(Kind::List(first))
}

pub fn live(draw: impl Fn() -> View + 'static) -> View {
    node(Kind::Live(Box::new(draw)))
}

/// Made once, with its own signals, and left alone while it has the same key in the same place.
pub fn keep(key: &str, make: impl FnOnce() -> View + 'static) -> View {
    node(Kind::Kept(key.into(), Box::new(make)))
}

impl View {
    pub fn set(mut self, name: &'static str, value: &str) -> Self {
        self.0.attributes.push((name, value.into()));
        self
    }

    pub fn set_if(self, is_set: bool, name: &'static str, value: &str) -> Self {
        if is_set { self.set(name, value) } else { self }
    }

    /// An ARIA state: `true` or `false`.
    pub fn state(self, name: &'static str, is_on: bool) -> Self {
        self.set(name, if is_on { "true" } else { "false" })
    }

    pub fn label(self, name: &str) -> Self {
        self.set("aria-label", name)
    }

    pub fn role(self, role: &str, name: &str) -> Self {
        self.set("role", role)
            .set_if(!name.is_empty(), "aria-label", name)
    }

    pub fn class(mut self, class: &str) -> Self {
        match self
            .0
            .attributes
            .iter_mut()
            .find(|attribute| attribute.0 == "class")
        {
            Some((_, classes)) => classes.extend([" ", class]),
            None => return self.set("class", class),
        }
        self
    }

    pub fn class_if(self, is_on: bool, class: &str) -> Self {
        if is_on { self.class(class) } else { self }
    }

    pub fn text(self, text: &str) -> Self {
        self.child(node(Kind::Text(text.into())))
    }

    pub fn child(mut self, child: View) -> Self {
        self.0.children.push(child);
        self
    }

    pub fn maybe(self, child: Option<View>) -> Self {
        self.child(child.unwrap_or_default())
    }

    /// Adds what `child` gives if `is_shown`, and otherwise keeps its place.
    pub fn when(self, is_shown: bool, child: impl FnOnce() -> View) -> Self {
        self.maybe(is_shown.then(child))
    }

    pub fn each(self, mut children: impl Iterator<Item = View>) -> Self {
        fn erased(children: &mut dyn Iterator<Item = View>) -> View {
            children.fold(list(), View::child)
        }
        self.child(erased(&mut children))
    }

    pub fn on<E: JsCast>(self, event: &'static str, listener: impl Fn(&E) + 'static) -> Self {
        self.listen((
            event,
            Rc::new(move |event: Event| listener(event.unchecked_ref())),
        ))
    }

    pub fn click(self, listener: impl Fn() + 'static) -> Self {
        self.listen(("click", Rc::new(move |_| listener())))
    }

    fn listen(mut self, listener: Listener) -> Self {
        self.0.listeners.push(listener);
        self
    }

    pub fn handle(mut self, handle: Handle) -> Self {
        self.0.handle = Some(handle);
        self
    }
}

impl Default for View {
    fn default() -> Self {
        list()
    }
}

impl From<Tag> for View {
    fn from(tag: Tag) -> Self {
        let mut view = node(Kind::Element(tag.name));
        view.0.attributes = tag.attributes;
        tag.children
            .into_iter()
            .map(View::from)
            .fold(view, View::child)
    }
}

impl From<Markup> for View {
    fn from(markup: Markup) -> Self {
        match markup {
            Markup::Text(text) => node(Kind::Text(text)),
            Markup::Element(tag) => tag.into(),
        }
    }
}
