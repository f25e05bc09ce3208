//! Small things that the browser does for us.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event};

/// How long work may hold the main thread before the page gets its turn.
const SLICE_MS: f64 = 12.0;

pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

pub async fn sleep(milliseconds: u32) {
    gloo_timers::future::TimeoutFuture::new(milliseconds).await;
}

/// Calls `work` until it says that it is done, or one slice of time is up.
pub fn slice(mut work: impl FnMut() -> bool) -> bool {
    let deadline = now() + SLICE_MS;
    while !work() {
        if now() > deadline {
            return false;
        }
    }
    true
}

pub fn target(event: &Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}

/// The value of the nearest `data-NAME` at or around an event's target.
pub fn data<T: std::str::FromStr>(event: &Event, name: &str) -> Option<T> {
    let attribute = format!("data-{name}");
    target(event)?.closest(&format!("[{attribute}]")).ok()??.get_attribute(&attribute)?.parse().ok()
}

pub fn has_focus(element: &Element) -> bool {
    document().active_element().as_ref() == Some(element)
}

/// Runs an editing command on the focused text box, which keeps the browser's undo history.
pub fn edit_command(command: &str, value: &str) -> bool {
    document()
        .unchecked_into::<web_sys::HtmlDocument>()
        .exec_command_with_show_ui_and_value(command, false, value)
        .unwrap_or(false)
}

/// Calls `resized` with the element's height in pixels, now and whenever that changes.
pub fn watch_height(element: &Element, resized: impl Fn(f64) + 'static) {
    let watched = element.clone();
    let callback =
        wasm_bindgen::closure::Closure::<dyn Fn()>::new(move || resized(watched.client_height().into()));
    if let Ok(observer) = web_sys::ResizeObserver::new(callback.into_js_value().unchecked_ref()) {
        observer.observe(element);
    }
}

/// The size of `1rem`, in pixels.
pub fn rem() -> f64 {
    let style = document().document_element().and_then(|root| window().get_computed_style(&root).ok()?);
    style
        .and_then(|style| style.get_property_value("font-size").ok()?.trim_end_matches("px").parse().ok())
        .unwrap_or(16.0)
}

/// After a panic no Rust runs again, so the page says so in plain HTML.
pub fn report_panic(panic: &std::panic::PanicHookInfo) {
    leptos::logging::error!("{panic}");
    if let (Ok(banner), Some(body)) = (document().create_element("p"), document().body()) {
        banner.set_class_name("crash");
        banner.set_text_content(Some(&format!("Warpscope has hit a fault of its own. Your kernel is still in the editor: copy it, then reload. ({panic})")));
        let _ = body.prepend_with_node_1(&banner);
    }
}
