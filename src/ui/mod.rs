//! The page. Knows nothing of how anything is computed.

mod address;
mod app;
mod author;
mod browser;
mod code;
mod dialogs;
mod engine;
mod figure;
mod files;
mod findings;
mod glue;
mod header;
mod index;
mod keys;
mod lecture;
mod lesson;
mod panes;
mod present;
mod program;
mod reading;
mod room;
mod script;
mod stage;
mod storage;
mod stores;
mod transport;
mod widgets;
mod worker;

/// Starts the app in this document or, in the app's worker, the runner.
pub fn mount() {
    if web_sys::window().is_none() {
        return worker::serve();
    }
    std::panic::set_hook(Box::new(|panic| glue::show_crash(&panic.to_string())));
    if let Some(placeholder) = browser::find("#loading") {
        placeholder.remove();
    }
    script::offer();
    leptos::mount::mount_to_body(app::App);
    leptos::task::spawn_local(index::read_lessons_ahead());
}
