//! Puts a laid-out [`Frame`] on the screen: as SVG or, if it is dense, on a canvas.

mod canvas;
mod svg;

use super::stores::Appearance;
use crate::figure::frame::{Frame, Point};
use canvas::CanvasFigure;
use leptos::ev::MouseEvent;
use leptos::html::Div;
use leptos::prelude::*;
use leptos_use_element_size::use_element_size;
use svg::SvgFigure;
use wasm_bindgen::JsCast;
use web_sys::Element;

/// More elements than this take the browser longer than a frame to lay out.
const MOST_ELEMENTS: usize = 160;

/// It says nothing to a screen reader: the caller gives the words.
#[component]
pub fn Figure(
    #[prop(into)] frame: Signal<Frame>,
    /// It goes on a canvas however few shapes it has just now.
    #[prop(optional)]
    dense: bool,
) -> impl IntoView {
    let is_dense = Memo::new(move |_| dense || frame.read().shape_count() > MOST_ELEMENTS);
    view! {
        <div
            class="figure"
            aria-hidden="true"
            style:width=move || rems(frame.read().width)
            style:height=move || rems(frame.read().height)
        >
            <Show when=move || is_dense.get() fallback=move || view! { <SvgFigure frame /> }>
                <CanvasFigure frame />
            </Show>
        </div>
    }
}

/// A length of a frame, for a style sheet.
pub fn rems(units: f64) -> String {
    format!("{:.4}rem", units / 16.0)
}

/// An element's size, in a frame's units.
#[derive(Clone, Copy)]
pub struct Measured {
    pub width: Memo<f64>,
    pub height: Memo<f64>,
}

pub fn use_measured(element: NodeRef<Div>) -> Measured {
    let unit = expect_context::<Appearance>().unit;
    let size = use_element_size(element);
    Measured {
        width: Memo::new(move |_| (size.width.get() / unit.get()).floor()),
        height: Memo::new(move |_| (size.height.get() / unit.get()).floor()),
    }
}

/// Gives where in the listening element an event happened, in a frame's units.
pub fn use_point() -> impl Fn(&MouseEvent) -> Point + Copy + Send + Sync {
    let unit = expect_context::<Appearance>().unit;
    move |event| {
        let Some(element) = event.current_target() else {
            return (0.0, 0.0);
        };
        let corner = element
            .unchecked_into::<Element>()
            .get_bounding_client_rect();
        let unit = unit.get_untracked();
        (
            (f64::from(event.client_x()) - corner.left()) / unit,
            (f64::from(event.client_y()) - corner.top()) / unit,
        )
    }
}
