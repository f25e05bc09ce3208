//! A link as a QR code.

use crate::diagnostic::{Limit, Result, bail};
use crate::words::grouped;
use qrcodegen::{QrCode, QrCodeEcc};

/// The blank border that scanners need, in squares.
const QUIET: i32 = 4;

/// A square of black and white squares, with its border.
#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    pub side: i32,
    /// The black ones, as an SVG path.
    pub squares: String,
}

pub fn code(link: &str) -> Result<Code> {
    let Ok(code) = QrCode::encode_binary(link.as_bytes(), QrCodeEcc::Low) else {
        bail!(Limit::QrCode => None, "this link has {} characters, and a QR code holds 2,953",
            grouped(link.len() as u64);
            "put the link on your course page, or share one scenario at a time");
    };
    let mut squares = String::new();
    for y in 0..code.size() {
        for x in (0..code.size()).filter(|&x| code.get_module(x, y)) {
            squares += &format!("M{} {}h1v1h-1z", x + QUIET, y + QUIET);
        }
    }
    Ok(Code {
        side: code.size() + 2 * QUIET,
        squares,
    })
}
