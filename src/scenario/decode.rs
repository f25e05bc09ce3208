//! From the bytes of a file to its text.

/// UTF-16 by its byte-order mark or its zero bytes. Otherwise UTF-8, where a byte that does not fit is Latin-1.
pub fn decode_text(bytes: &[u8]) -> String {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(
            rest.as_chunks().0.iter().copied().map(unit),
        ))
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] | rest @ [1..=255, 0, 1..=255, 0, ..] => {
            wide(rest, u16::from_le_bytes)
        }
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=255, 0, 1..=255, ..] => {
            wide(rest, u16::from_be_bytes)
        }
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            let mut text = String::new();
            for chunk in rest.utf8_chunks() {
                text.push_str(chunk.valid());
                text.extend(chunk.invalid().iter().map(|&byte| windows_latin(byte)));
            }
            text
        }
    };
    // Old Macs ended lines with a carriage return alone.
    if text.contains('\n') {
        text
    } else {
        text.replace('\r', "\n")
    }
}

/// Windows keeps its quotes and dashes where Latin-1 has control codes.
fn windows_latin(byte: u8) -> char {
    match byte {
        0x91..=0x97 => ['‘', '’', '“', '”', '•', '–', '—'][usize::from(byte - 0x91)],
        _ => byte.into(),
    }
}
