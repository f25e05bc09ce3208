//! A link as a QR code.

use crate::diagnostic::{Result, bail};
use crate::figure::markup::{Tag, tag};
use crate::words::grouped;
use qrcodegen::{QrCode, QrCodeEcc};

/// The blank border that scanners need, in squares.
const QUIET: i32 = 4;

/// Black on white in either theme, since not every scanner reads the reverse.
pub fn svg(link: &str) -> Result<Tag> {
    let Ok(code) = QrCode::encode_binary(link.as_bytes(), QrCodeEcc::Low) else {
        bail!(None, "this link has {} characters, and a QR code holds 2,953", grouped(link.len() as u64);
            "put the link on your course page, or share one scenario at a time");
    };
    let (size, mut squares) = (code.size(), String::new());
    for (x, y) in (0..size * size)
        .map(|at| (at % size, at / size))
        .filter(|&(x, y)| code.get_module(x, y))
    {
        squares += &format!("M{} {}h1v1h-1z", x + QUIET, y + QUIET);
    }
    let side = size + 2 * QUIET;
    Ok(tag("svg")
        .set("viewBox", &format!("0 0 {side} {side}"))
        .set("role", "img")
        .set("aria-label", "QR code of the link")
        .set("shape-rendering", "crispEdges")
        .child(
            tag("path")
                .set("d", &format!("M0 0h{side}v{side}H0z"))
                .set("fill", "#fff"),
        )
        .child(tag("path").set("d", &squares).set("fill", "#000")))
}
