//! The body of a view that is one figure, laid out to the height that there is.

use crate::figure::frame::{Frame, Point};
use crate::ui::figure::{Figure, rems, use_measured, use_point};
use leptos::ev::{KeyboardEvent, MouseEvent, PointerEvent};
use leptos::html::Div;
use leptos::prelude::*;

/// The measured height of a view's body, which its figure is laid out to.
#[derive(Clone, Copy)]
pub struct BodyRoom {
    element: NodeRef<Div>,
    pub height: Memo<f64>,
}

pub fn use_body_room() -> BodyRoom {
    let element = NodeRef::new();
    BodyRoom {
        element,
        height: use_measured(element).height,
    }
}

/// `tip` and `pick` take a point of the frame. With `walk` it takes the focus, and its keys.
#[component]
pub fn FittedFigure(
    room: BodyRoom,
    least: Memo<f64>,
    frame: Memo<Frame>,
    #[prop(into)] description: Signal<String>,
    tip: Callback<Point, Option<String>>,
    #[prop(optional)] pick: Option<Callback<Point>>,
    #[prop(optional)] walk: Option<Callback<KeyboardEvent>>,
) -> impl IntoView {
    let point = use_point();
    let title = RwSignal::new(None);
    let key = move |event| {
        if let Some(walk) = walk {
            walk.run(event);
        }
    };
    let click = move |event: MouseEvent| {
        if let Some(pick) = pick {
            pick.run(point(&event));
        }
    };
    view! {
        <div class="body parts" style:min-height=move || rems(least.get()) node_ref=room.element>
            <div class="rows">
                <div
                    class="row"
                    class:clickable=pick.is_some()
                    role=if walk.is_some() { "application" } else { "img" }
                    tabindex=walk.map(|_| 0)
                    aria-label=description
                    title=title
                    on:pointermove=move |event: PointerEvent| title.set(tip.run(point(&event)))
                    on:click=click
                    on:keydown=key
                >
                    <Figure frame dense=true />
                </div>
            </div>
        </div>
    }
}
