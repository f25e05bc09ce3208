//! The stage's analyses of the kernel.

use leptos::prelude::*;

pub fn study() -> AnyView {
    ().into_any()
}
