//! Small things that the browser does for us.

use super::reactive::{document, spawn, untrack, window};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::js_sys::{Function, Promise, Reflect};
use web_sys::{Element, Event, HtmlElement};

/// How long work may hold the main thread before the page gets its turn.
const SLICE_MS: f64 = 10.0;

pub fn now() -> f64 {
    window()
        .performance()
        .map_or(0.0, |performance| performance.now())
}

pub async fn sleep(milliseconds: u32) {
    until_called(&mut |call| call_after(&call, milliseconds)).await;
}

/// What follows has the most time before the next frame. A page that is out of sight gets no frames,
/// and waits a tenth of a second.
pub async fn after_frame() {
    until_called(&mut |call| {
        let _ = window().request_animation_frame(&call);
        call_after(&call, 100);
    })
    .await;
    sleep(0).await;
}

fn call_after(call: &Function, milliseconds: u32) {
    let _ =
        window().set_timeout_with_callback_and_timeout_and_arguments_0(call, milliseconds as i32);
}

fn until_called(hand_over: &mut dyn FnMut(Function)) -> impl Future + use<> {
    wasm_bindgen_futures::JsFuture::from(Promise::new(&mut |resolve, _| hand_over(resolve)))
}

/// Calls `work` until it says that it is done, or one slice of time is up.
pub fn slice(work: &mut dyn FnMut() -> bool) -> bool {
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

/// Of the control that an event comes from.
pub fn value(event: &Event) -> String {
    target(event)
        .map(|control| value_of(&control))
        .unwrap_or_default()
}

pub fn value_of(control: &Element) -> String {
    Reflect::get(control, &"value".into())
        .ok()
        .and_then(|value| value.as_string())
        .unwrap_or_default()
}

pub fn set_value(control: &Element, value: &str) {
    let _ = Reflect::set(control, &"value".into(), &value.into());
}

pub fn is_within(event: &Event, selector: &str) -> bool {
    target(event).is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

/// The value of the nearest `data-NAME` at or around an event's target.
pub fn data(event: &Event, name: &str) -> Option<String> {
    let attribute = format!("data-{name}");
    target(event)?
        .closest(&format!("[{attribute}]"))
        .ok()??
        .get_attribute(&attribute)
}

pub fn number<T: TryFrom<u64>>(event: &Event, name: &str) -> Option<T> {
    data(event, name)?.parse::<u64>().ok()?.try_into().ok()
}

pub fn find(selector: &str) -> Option<HtmlElement> {
    document()
        .query_selector(selector)
        .ok()?
        .map(JsCast::unchecked_into)
}

pub fn create<T: JsCast>(tag: &str) -> Option<T> {
    document()
        .create_element(tag)
        .ok()
        .map(JsCast::unchecked_into)
}

/// Gives a text box the focus, so that typing replaces its text.
pub fn select(text_box: &HtmlElement) {
    let _ = text_box.focus();
    text_box
        .unchecked_ref::<web_sys::HtmlTextAreaElement>()
        .select();
}

pub fn focused() -> Option<Element> {
    document().active_element()
}

/// Listens on the window, for good.
pub fn listen<E: JsCast>(event: &str, listener: impl Fn(&E) + 'static) {
    fn erased(event: &str, listener: Box<dyn Fn(Event)>) {
        let callback = Closure::<dyn Fn(Event)>::new(move |event| untrack(|| listener(event)));
        let _ = window()
            .add_event_listener_with_callback(event, callback.into_js_value().unchecked_ref());
    }
    erased(
        event,
        Box::new(move |event| listener(event.unchecked_ref())),
    );
}

/// The page's address, without its query and its fragment.
pub fn site() -> String {
    window()
        .location()
        .href()
        .unwrap_or_default()
        .split(['?', '#'])
        .next()
        .unwrap_or_default()
        .into()
}

/// False if the browser does not allow it.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined()
        && wasm_bindgen_futures::JsFuture::from(clipboard.write_text(text))
            .await
            .is_ok()
}

/// `web_sys` drops the promise, whose refusal would then be an uncaught error.
pub fn ask_for_full_screen() {
    let ask = |root: Element| {
        Reflect::get(&root, &"requestFullscreen".into())
            .ok()?
            .dyn_into::<Function>()
            .ok()?
            .call0(&root)
            .ok()
    };
    if let Some(answer) = document().document_element().and_then(ask) {
        spawn(
            async move { _ = wasm_bindgen_futures::JsFuture::from(Promise::resolve(&answer)).await },
        );
    }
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
    let resized = std::rc::Rc::new(resized);
    // In a task of its own, or the frame that it belongs to would be laid out twice.
    let callback = Closure::<dyn Fn()>::new(move || {
        let (resized, height) = (resized.clone(), watched.client_height().into());
        spawn(async move {
            sleep(0).await;
            resized(height);
        });
    });
    if let Ok(observer) = web_sys::ResizeObserver::new(callback.into_js_value().unchecked_ref()) {
        observer.observe(element);
    }
}

/// The size of `1rem`, in pixels.
pub fn rem() -> f64 {
    let style = document()
        .document_element()
        .and_then(|root| window().get_computed_style(&root).ok()?);
    style
        .and_then(|style| {
            crate::decimal::read(
                style
                    .get_property_value("font-size")
                    .ok()?
                    .strip_suffix("px")?,
            )
        })
        .unwrap_or(16.0)
}
