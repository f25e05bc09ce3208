//! From the bytes of a file to its text.

use crate::diagnostic::{Result, bail};

/// How files of other kinds begin, what they are, and what to do.
const OTHER_KINDS: [(&[u8], &str, &str); 5] = [
    (b"{\\rtf", "rich text (RTF)", "save it as plain text"),
    (b"%PDF-", "a PDF", "copy its code into a `.cu` file"),
    (
        b"PK\x03\x04",
        "a zip, or a Word document",
        "let a zip's name end in `.zip`, and copy a document's code into a `.cu` file",
    ),
    (b"\x1f\x8b", "packed by gzip", "unpack it first"),
    (b"\x7fELF", "a compiled program", "give its source"),
];

/// UTF-8, unless a byte-order mark says UTF-16. A byte that does not fit becomes U+FFFD.
pub fn decode_text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// That of a source, a scenario or any other file that people write.
pub fn text_of(bytes: &[u8]) -> Result<String> {
    for (start, kind, advice) in OTHER_KINDS {
        if bytes.starts_with(start) {
            bail!(None, "it is {kind}"; "{advice}");
        }
    }
    let text = decode_text(bytes);
    if text.contains("\0\0") {
        bail!(None, "it is not text"; "open a source (`.cu`) or a scenario (`.json`)");
    }
    // Like a C compiler, it passes over a null character, and takes a lone return for a line's end.
    let text = text.replace('\0', "");
    Ok(if text.contains('\n') {
        text
    } else {
        text.replace('\r', "\n")
    })
}
