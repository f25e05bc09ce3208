//! The page. Knows nothing of how anything is computed.

mod author;
mod browser;
mod code;
mod dialogs;
mod files;
mod findings;
mod header;
mod keys;
mod lecture;
mod lesson;
mod pace;
mod present;
mod reactive;
mod script;
mod stage;
mod state;
mod storage;
mod study;
mod transport;
mod view;
mod widgets;

/// What every component needs.
mod prelude {
    pub(super) use super::browser;
    pub use super::reactive::{Signal, document, effect, memo, memo_after, spawn, untrack, window};
    pub use super::state::{App, Status, app};
    pub use super::view::{Handle, View, el, keep, list, live};
    pub use super::widgets::*;
    pub use web_sys::{Event, KeyboardEvent, MouseEvent};
}

use prelude::*;

/// Starts the app in this document.
pub fn mount() {
    #[cfg(debug_assertions)]
    std::panic::set_hook(Box::new(|panic| leptos::logging::error!("{panic}")));
    document()
        .get_element_by_id("loading")
        .into_iter()
        .for_each(|placeholder| placeholder.remove());
    pace::start();
    leptos::mount::mount_to_body(|| {
        app().start();
        present::apply_settings();
        keys::listen();
        files::listen();
        script::offer();
        // As a live part it can wait for the next turn, since opening the first scenario has used this one.
        document()
            .body()
            .into_iter()
            .for_each(|body| view::mount(&body, live(|| keep("app", workbench))));
    });
}

fn workbench() -> View {
    let (app, root) = (app(), Handle::default());
    effect(move || {
        root.read()
            .iter()
            .for_each(|root| root.set_class_name(&present::classes(app)))
    });
    let side = el("div.side").child(lesson::card()).child(code::card());
    let bench = el("div.bench")
        .child(transport::transport())
        .child(stage::stage());
    let main = el("main").child(lecture::bar()).child(
        el("div.desk")
            .child(side)
            .child(bench)
            .child(author::panel()),
    );
    el("div.app")
        .handle(root)
        .child(header::header())
        .child(header::notices())
        .child(main)
        .child(dialogs::dialog())
}
