//! Panes that resize, fold and remember.

use super::storage::BrowserStore;
use super::widgets::{Glyph, IconButton};
use crate::document::store::Store;
use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::html::Div;
use leptos::prelude::*;

/// In percent of the room that two panes share.
const SHARES: std::ops::RangeInclusive<f64> = 12.0..=75.0;
const KEY_STEP: f64 = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    Across,
    Down,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Size {
    /// Nothing leaves it to the style sheet.
    share: Option<f64>,
    is_folded: bool,
}

/// The size of the first of two panes.
#[derive(Clone, Copy)]
pub struct Split {
    key: Memo<String>,
    size: RwSignal<Size>,
}

impl Split {
    /// Each `layout` has sizes of its own.
    pub fn new(pane: &'static str, layout: Signal<&'static str>) -> Self {
        let key = Memo::new(move |_| format!("pane.{}.{pane}", layout.get()));
        let size = RwSignal::default();
        Effect::new(move || {
            let stored = BrowserStore.get(&key.read()).unwrap_or_default();
            let share = stored
                .split(' ')
                .next()
                .and_then(|share| share.parse().ok());
            size.set(Size {
                share: share.filter(|share| SHARES.contains(share)),
                is_folded: stored.ends_with("folded"),
            });
        });
        Self { key, size }
    }

    fn set(self, size: Size) {
        let share = size.share.map_or("-".into(), |share| format!("{share:.1}"));
        let state = if size.is_folded { "folded" } else { "open" };
        BrowserStore.set(&self.key.read_untracked(), &format!("{share} {state}"));
        self.size.set(size);
    }

    fn resize(self, share: f64) {
        self.set(Size {
            share: Some(share.clamp(*SHARES.start(), *SHARES.end())),
            is_folded: false,
        });
    }

    pub fn is_folded(self) -> Signal<bool> {
        Signal::derive(move || self.size.get().is_folded)
    }

    pub fn is_resized(self) -> Signal<bool> {
        Signal::derive(move || self.size.get().share.is_some())
    }

    /// As the value of a variable. `initial` lets the style sheet's fallback stand.
    pub fn length(self) -> Signal<String> {
        Signal::derive(move || {
            self.size
                .get()
                .share
                .map_or("initial".into(), |share| format!("{share}%"))
        })
    }
}

/// Stands between two panes of one parent. `name` is that of the first.
#[component]
pub fn Splitter(split: Split, axis: Axis, name: &'static str) -> impl IntoView {
    let bar = NodeRef::<Div>::new();
    let share_at = move |x: f64, y: f64| {
        let room = bar
            .get_untracked()?
            .parent_element()?
            .get_bounding_client_rect();
        Some(match axis {
            Axis::Across => 100.0 * (x - room.left()) / room.width(),
            Axis::Down => 100.0 * (y - room.top()) / room.height(),
        })
    };
    let share_now = move || {
        let own = bar.get_untracked()?.get_bounding_client_rect();
        share_at(own.left(), own.top())
    };
    let is_dragged = StoredValue::new(false);
    let press = move |event: PointerEvent| {
        event.prevent_default();
        is_dragged.set_value(true);
        let _ = event_target::<web_sys::Element>(&event).set_pointer_capture(event.pointer_id());
    };
    let drag = move |event: PointerEvent| {
        if is_dragged.get_value()
            && let Some(share) = share_at(event.client_x().into(), event.client_y().into())
        {
            split.resize(share);
        }
    };
    let key = move |event: KeyboardEvent| {
        let by = match (axis, event.key().as_str()) {
            (Axis::Across, "ArrowLeft") | (Axis::Down, "ArrowUp") => -KEY_STEP,
            (Axis::Across, "ArrowRight") | (Axis::Down, "ArrowDown") => KEY_STEP,
            _ => return,
        };
        event.prevent_default();
        split.resize(share_now().unwrap_or(0.0) + by);
    };
    let is_folded = split.is_folded();
    let fold = move |_| {
        split.set(Size {
            is_folded: !is_folded.get(),
            ..split.size.get()
        })
    };
    let glyph = Signal::derive(move || match (axis, is_folded.get()) {
        (Axis::Across, false) => Glyph::Left,
        (Axis::Across, true) => Glyph::Right,
        (Axis::Down, false) => Glyph::Up,
        (Axis::Down, true) => Glyph::Down,
    });
    let label = Signal::derive(move || {
        format!("{} {name}", if is_folded.get() { "Unfold" } else { "Fold" })
    });
    view! {
        <div class="splitter" class:across=axis == Axis::Across node_ref=bar>
            <div
                role="separator"
                tabindex="0"
                title="Drag to resize. Double-click for the usual size"
                aria-label=format!("Size of {name}")
                aria-orientation=if axis == Axis::Across { "vertical" } else { "horizontal" }
                aria-valuenow=move || split.size.get().share.unwrap_or(33.0).round()
                on:pointerdown=press
                on:pointermove=drag
                on:lostpointercapture=move |_| is_dragged.set_value(false)
                on:dblclick=move |_| split.set(Size::default())
                on:keydown=key
            ></div>
            <IconButton label glyph quiet=true on:click=fold />
        </div>
    }
}
