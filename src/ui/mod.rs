//! The page, as Leptos components. Knows nothing of how anything is computed.

mod browser;
mod code;
mod header;
mod help;
mod keys;
mod lesson;
mod stage;
mod state;
mod study;
mod transport;
mod widgets;

use leptos::prelude::*;
use state::App;

/// Starts the app in this document.
pub fn mount() {
    std::panic::set_hook(Box::new(browser::report_panic));
    if let Some(placeholder) = document().get_element_by_id("loading") {
        placeholder.remove();
    }
    leptos::mount::mount_to_body(Workbench);
}

#[component]
fn Workbench() -> impl IntoView {
    let app = App::new();
    provide_context(app);
    app.follow_address();
    keys::listen(app);
    view! {
        <div class="app" class:presenting=move || app.view.presenting.get()>
            <header::Header />
            <header::Notice />
            <main>
                <div class="side">
                    <lesson::LessonCard />
                    <code::CodeCard />
                </div>
                <div class="bench">
                    <transport::Transport />
                    <stage::Stage />
                </div>
            </main>
            <help::Help />
        </div>
    }
}
