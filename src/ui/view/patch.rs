//! Brings the document into line with a view.

use super::{Kind, Listener, Node, View, list};
use crate::ui::pace;
use crate::ui::reactive::{document, render_effect, run_again, untrack, with_own_lifetime};
use leptos::prelude::{Owner, RenderEffect};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::js_sys::Reflect;
use web_sys::{Element, Event};

const SVG_TAGS: [&str; 10] = [
    "svg", "g", "path", "line", "circle", "rect", "polygon", "polyline", "text", "title",
];

/// A view as it stands in the document.
enum Mounted {
    Text(web_sys::Node, String),
    Element(Box<MountedElement>),
    /// The node is an empty text after the items, which marks their place.
    List(Vec<Mounted>, web_sys::Node, u64),
    Live(Rc<RefCell<Mounted>>, Option<RenderEffect<()>>),
    Kept {
        key: String,
        inner: Box<Mounted>,
        _owner: Owner,
    },
}

struct MountedElement {
    element: Element,
    tag: &'static str,
    attributes: Vec<(&'static str, String)>,
    /// The events that the element has been told to report, to whichever listeners it has by then.
    events: Vec<&'static str>,
    listeners: Rc<RefCell<Vec<Listener>>>,
    children: Vec<Mounted>,
}

/// Adds a view to an element, for good.
pub fn mount(parent: &Element, view: View) {
    let mut mounted = Mounted::blank(parent, None);
    mounted.patch(view, parent);
    std::mem::forget(mounted);
}

fn insert(parent: &web_sys::Node, node: &web_sys::Node, before: Option<&web_sys::Node>) {
    let _ = parent.insert_before(node, before);
}

impl Mounted {
    fn blank(parent: &web_sys::Node, before: Option<&web_sys::Node>) -> Self {
        let marker = document().create_text_node("").into();
        insert(parent, &marker, before);
        Self::List(Vec::new(), marker, 0)
    }

    fn first_node(&self) -> web_sys::Node {
        match self {
            Self::Text(node, _) => node.clone(),
            Self::Element(mounted) => mounted.element.clone().into(),
            Self::List(items, marker, _) => items
                .first()
                .map_or_else(|| marker.clone(), Self::first_node),
            Self::Live(inner, _) => inner.borrow().first_node(),
            Self::Kept { inner, .. } => inner.first_node(),
        }
    }

    fn remove(&mut self, parent: &web_sys::Node) {
        match self {
            Self::Text(node, _) => _ = parent.remove_child(node),
            Self::Element(mounted) => {
                // Removing an element that has the focus sends events, which nobody should hear now.
                mounted.silence();
                mounted.element.remove();
            }
            Self::List(items, marker, _) => {
                items.iter_mut().for_each(|item| item.remove(parent));
                let _ = parent.remove_child(marker);
            }
            Self::Live(inner, _) => inner.borrow_mut().remove(parent),
            Self::Kept { inner, .. } => inner.remove(parent),
        }
    }

    /// Makes the document's part for a view, with nothing of its contents yet.
    fn start(kind: &Kind, parent: &web_sys::Node, before: Option<&web_sys::Node>) -> Self {
        let started = match kind {
            Kind::Text(text) => Self::Text(document().create_text_node(text).into(), text.clone()),
            Kind::Element(tag) => {
                let space = if SVG_TAGS.contains(tag) {
                    "2000/svg"
                } else {
                    "1999/xhtml"
                };
                let made =
                    document().create_element_ns(Some(&format!("http://www.w3.org/{space}")), tag);
                let element = wasm_bindgen::UnwrapThrowExt::unwrap_throw(made.ok());
                let (attributes, events, listeners, children) = Default::default();
                Self::Element(Box::new(MountedElement {
                    element,
                    tag,
                    attributes,
                    events,
                    listeners,
                    children,
                }))
            }
            Kind::Live(_) => {
                return Self::Live(Rc::new(RefCell::new(Self::blank(parent, before))), None);
            }
            Kind::List(_) | Kind::Kept(..) => return Self::blank(parent, before),
        };
        insert(parent, &started.first_node(), before);
        started
    }

    fn patch(&mut self, View(node): View, parent: &web_sys::Node) {
        let can_stay = match (&*self, &node.kind) {
            (Self::Kept { key, .. }, Kind::Kept(wanted, _)) if key == wanted => return,
            (Self::Element(mounted), Kind::Element(tag)) => mounted.tag == *tag,
            (Self::List(items, ..), Kind::Kept(..)) => items.is_empty(),
            (Self::Text(..), Kind::Text(_))
            | (Self::List(..), Kind::List(_))
            | (Self::Live(..), Kind::Live(_)) => true,
            _ => false,
        };
        if !can_stay {
            let started = Self::start(&node.kind, parent, Some(&self.first_node()));
            std::mem::replace(self, started).remove(parent);
        }
        match (&mut *self, *node) {
            (
                Self::Text(node, old),
                Node {
                    kind: Kind::Text(text),
                    ..
                },
            ) if *old != text => {
                node.set_node_value(Some(&text));
                *old = text;
            }
            (Self::Element(mounted), node) => mounted.patch(node),
            (
                Self::Live(inner, effect),
                Node {
                    kind: Kind::Live(draw),
                    ..
                },
            ) => {
                let (inner, parent) = (Rc::downgrade(inner), parent.clone());
                // Only a new part may wait: an old one's signals have gone with its parent's last drawing.
                let waits = Cell::new(effect.is_none() && pace::is_turn_over());
                let redraw = move || {
                    if waits.take() {
                        return run_again();
                    }
                    inner
                        .upgrade()
                        .into_iter()
                        .for_each(|inner| inner.borrow_mut().patch(draw(), &parent))
                };
                *effect = Some(render_effect(Box::new(redraw)));
            }
            (
                _,
                Node {
                    kind: Kind::Kept(key, make),
                    ..
                },
            ) => {
                let mut make = Some(make);
                let _owner = with_own_lifetime(&mut || {
                    self.patch(list().maybe(make.take().map(|make| make())), parent)
                });
                let inner = Box::new(std::mem::replace(
                    self,
                    Self::List(Vec::new(), parent.clone(), 0),
                ));
                *self = Self::Kept { key, inner, _owner };
            }
            (
                Self::List(items, marker, old_first),
                Node {
                    kind: Kind::List(first),
                    children,
                    ..
                },
            ) => {
                scroll(
                    items,
                    first.wrapping_sub(std::mem::replace(old_first, first)) as i64,
                    parent,
                );
                patch_all(items, children, parent, Some(marker));
            }
            _ => {}
        }
    }
}

/// After a longer jump, it is cheaper to change every item than to make most of them anew.
fn scroll(items: &mut Vec<Mounted>, by: i64, parent: &web_sys::Node) {
    if by.unsigned_abs() > items.len() as u64 / 4 {
        return;
    }
    for _ in 0..by.unsigned_abs() {
        match by > 0 {
            true => items.remove(0).remove(parent),
            false => items.insert(0, Mounted::blank(parent, Some(&items[0].first_node()))),
        }
    }
}

fn patch_all(
    items: &mut Vec<Mounted>,
    views: Vec<View>,
    parent: &web_sys::Node,
    end: Option<&web_sys::Node>,
) {
    items
        .drain(views.len().min(items.len())..)
        .for_each(|mut gone| gone.remove(parent));
    for (index, view) in views.into_iter().enumerate() {
        if index == items.len() {
            items.push(Mounted::start(&view.0.kind, parent, end));
        }
        items[index].patch(view, parent);
    }
}

impl MountedElement {
    fn silence(&self) {
        self.listeners.take();
    }

    fn patch(&mut self, node: Node) {
        let Node {
            attributes,
            listeners,
            children,
            handle,
            ..
        } = node;
        let element = &self.element;
        for (name, _) in self
            .attributes
            .iter()
            .filter(|old| attributes.iter().all(|new| new.0 != old.0))
        {
            let _ = element.remove_attribute(name);
        }
        for (name, value) in attributes
            .iter()
            .filter(|new| !new.0.starts_with('.') && !self.attributes.contains(new))
        {
            let _ = element.set_attribute(name, value);
        }
        patch_all(&mut self.children, children, element, None);
        // A menu's value needs its options, and a slider's its ends. The user may have changed either.
        for (name, value) in attributes
            .iter()
            .filter_map(|(name, value)| Some((name.strip_prefix('.')?, value)))
        {
            let name = JsValue::from_str(name);
            if Reflect::get(element, &name)
                .ok()
                .and_then(|now| now.as_string())
                .as_ref()
                != Some(value)
            {
                let _ = Reflect::set(element, &name, &JsValue::from_str(value));
            }
        }
        self.attributes = attributes;
        for &(name, _) in &listeners {
            if !self.events.contains(&name) {
                self.events.push(name);
                self.report(name);
            }
        }
        self.listeners.replace(listeners);
        handle
            .into_iter()
            .for_each(|handle| handle.change(Some(element.clone().unchecked_into())));
    }

    fn report(&self, name: &'static str) {
        let listeners = Rc::downgrade(&self.listeners);
        let hear = move |event: Event| {
            let listener = listeners.upgrade().and_then(|all| {
                all.borrow()
                    .iter()
                    .find(|own| own.0 == name)
                    .map(|own| own.1.clone())
            });
            listener
                .into_iter()
                .for_each(|listener| untrack(|| listener(event.clone())));
        };
        let _ = self.element.add_event_listener_with_callback(
            name,
            Closure::<dyn Fn(Event)>::new(hear)
                .into_js_value()
                .unchecked_ref(),
        );
    }
}
