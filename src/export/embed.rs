//! A link as a frame, for slides and course pages.

use super::markup::tag;

/// `site` is the page's address, without a query or a fragment.
pub fn snippet(site: &str, fragment: &str, title: &str) -> String {
    tag("iframe")
        .set("src", &format!("{site}?embed{fragment}"))
        .set("title", &format!("Warpscope: {title}"))
        .set(
            "sandbox",
            "allow-scripts allow-popups allow-popups-to-escape-sandbox",
        )
        .set("width", "100%")
        .set("height", "720")
        .set("style", "border:0")
        .to_string()
}
