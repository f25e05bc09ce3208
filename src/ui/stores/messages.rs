//! What the page tells the user outside any one panel.

use crate::diagnostic::{Diagnostic, Result};
use crate::scenario::link::Link;
use crate::ui::browser;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

#[derive(Clone, Copy, Default)]
pub struct Messages {
    pub notice: RwSignal<Option<Diagnostic>>,
    /// A word that something worked, which goes by itself.
    pub toast: RwSignal<String>,
    toasts: StoredValue<u64>,
}

impl Messages {
    pub fn say(self, text: String) {
        let reading_time = 1200 + 60 * text.len() as u32;
        let number = self.toasts.get_value() + 1;
        self.toasts.set_value(number);
        self.toast.set(text);
        spawn_local(async move {
            TimeoutFuture::new(reading_time).await;
            if self.toasts.get_value() == number {
                self.toast.set(String::new());
            }
        });
    }

    /// Says `done` once it is copied. Otherwise a notice says why not.
    pub fn copy(self, text: Result<String>, done: &'static str) {
        self.copy_or_advise(text, done, "allow it for this site, and try again");
    }

    pub fn copy_or_advise(self, text: Result<String>, done: &'static str, advice: &'static str) {
        spawn_local(async move {
            let refusal = match text {
                Ok(text) if browser::copy(&text).await => return self.say(done.into()),
                Ok(_) => Diagnostic::new("the browser did not allow copying").hint(advice),
                Err(error) => error,
            };
            self.notice.set(Some(refusal));
        });
    }

    pub fn copy_link(self, link: &Link) {
        let done = if link.is_private() {
            "Link copied. It holds your reference kernel: keep it from students"
        } else {
            "Link copied"
        };
        self.copy_or_advise(
            link.encode().map(|fragment| browser::site() + &fragment),
            done,
            "the address bar holds this page's link: copy it from there",
        );
    }
}
