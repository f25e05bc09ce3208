//! Small things that the browser does for us.

use leptos::ev::KeyboardEvent;
use leptos::prelude::{document, window};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::{Date, Function, Promise, Reflect};
use web_sys::{Element, Event, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

pub fn find(selector: &str) -> Option<HtmlElement> {
    document()
        .query_selector(selector)
        .ok()?
        .map(JsCast::unchecked_into)
}

pub fn focus(selector: &str) -> bool {
    find(selector).is_some_and(|element| element.focus().is_ok())
}

pub fn blur(selector: &str) {
    if let Some(element) = find(selector) {
        let _ = element.blur();
    }
}

/// Scrolls no further than it takes.
pub fn bring_into_view(selector: &str) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    if let Some(element) = find(selector) {
        element.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

/// A time in milliseconds since 1970, as the user writes it.
pub fn date(time: f64) -> String {
    let date = Date::new(&time.into());
    date.to_locale_string("default", &JsValue::UNDEFINED).into()
}

pub fn close_menus() {
    if let Some(menu) = find(":popover-open") {
        let _ = menu.hide_popover();
    }
}

pub fn is_within(event: &Event, selector: &str) -> bool {
    let target = event
        .target()
        .and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

/// The page's address, without its query and its fragment.
pub fn site() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split(['?', '#']).next().unwrap_or_default().into()
}

/// False if the browser does not allow it.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

/// `web_sys` drops the promise, whose refusal would then be an uncaught error.
pub async fn ask_for_full_screen() -> Option<()> {
    let root = document().document_element()?;
    let ask: Function = Reflect::get(&root, &"requestFullscreen".into())
        .ok()?
        .dyn_into()
        .ok()?;
    JsFuture::from(Promise::resolve(&ask.call0(&root).ok()?))
        .await
        .ok()?;
    Some(())
}

/// The size of `1rem`, in pixels.
pub fn rem() -> Option<f64> {
    let style = window()
        .get_computed_style(&document().document_element()?)
        .ok()??;
    style
        .get_property_value("font-size")
        .ok()?
        .strip_suffix("px")?
        .parse()
        .ok()
}

/// The tab that an arrow key leads to, from the one at `index` in a row of `count`.
pub fn tab_beside(event: &KeyboardEvent, index: usize, count: usize) -> Option<usize> {
    let by = match event.key().as_str() {
        _ if event.shift_key() => return None,
        "ArrowLeft" => count - 1,
        "ArrowRight" => 1,
        _ => return None,
    };
    event.prevent_default();
    Some((index + by) % count)
}
