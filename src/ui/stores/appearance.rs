//! The theme and the size of things. The style sheets get both from here.

use super::{Chrome, DocumentStore, change};
use crate::document::store::Store;
use crate::figure::palette::{Colour, MONO, SANS, Theme};
use crate::ui::browser;
use crate::ui::storage::BrowserStore;
use leptos::prelude::*;
use leptos_use_device_pixel_ratio::use_device_pixel_ratio;
use leptos_use_media_query::use_media_query;
use leptos_use_window_size::use_window_size;
use strum::VariantArray;

#[derive(Clone, Copy)]
pub struct Appearance {
    /// `light`, `dark`, or nothing for the system's.
    pub chosen_theme: RwSignal<String>,
    /// A presentation's, in percent.
    pub scale: RwSignal<u32>,
    pub theme: Memo<Theme>,
    /// The pixels in one unit of a frame.
    pub unit: RwSignal<f64>,
    pub pixel_ratio: Signal<f64>,
    pub is_still: Signal<bool>,
}

impl Appearance {
    pub(super) fn new() -> Self {
        let store = BrowserStore;
        let chosen_theme = RwSignal::new(store.get("theme").unwrap_or_default());
        let prefers_dark = use_media_query("(prefers-color-scheme: dark)");
        let is_projected =
            expect_context::<DocumentStore>().select(|document| document.is_presenting);
        let appearance = Self {
            chosen_theme,
            scale: RwSignal::new(
                store
                    .get("scale")
                    .and_then(|scale| scale.parse().ok())
                    .unwrap_or(100),
            ),
            theme: Memo::new(move |_| Theme {
                is_dark: match chosen_theme.read().as_str() {
                    "dark" => true,
                    "light" => false,
                    _ => prefers_dark.get(),
                },
                is_projected: is_projected.get(),
            }),
            unit: RwSignal::new(1.0),
            pixel_ratio: use_device_pixel_ratio(),
            is_still: use_media_query("(prefers-reduced-motion: reduce)"),
        };
        let is_authoring = expect_context::<Chrome>().is_authoring;
        let size = use_window_size();
        Effect::new(move || {
            size.width.track();
            size.height.track();
            appearance.apply(is_authoring.get());
        });
        appearance
    }

    fn apply(self, is_authoring: bool) {
        let Some(root) = browser::find(":root") else {
            return;
        };
        let theme = self.theme.get();
        let scheme = if theme.is_dark { "dark" } else { "light" };
        let mut style = format!(
            "color-scheme:{scheme};--sans:{SANS};--mono:{MONO};--scale:{};",
            self.scale.get()
        );
        for colour in Colour::VARIANTS {
            style += &format!("--{}:{};", colour.name(), colour.hex(theme));
        }
        // Only the root can set the size of a rem.
        root.set_class_name(match (theme.is_projected, is_authoring) {
            (true, _) => "projected",
            (false, true) => "compact",
            (false, false) => "",
        });
        let _ = root.set_attribute("style", &style);
        change(self.unit, browser::rem().unwrap_or(16.0) / 16.0);
    }

    pub fn choose_theme(self, name: &str) {
        BrowserStore.set("theme", name);
        self.chosen_theme.set(name.into());
    }

    pub fn choose_scale(self, percent: u32) {
        BrowserStore.set("scale", &percent.to_string());
        self.scale.set(percent);
    }
}
