//! What Tab, Enter and `}` do in the editor. Positions count UTF-16 units, as the browser's do.

use std::ops::Range;

const INDENT: &str = "  ";

/// Replace `range` with `text`, and select it afterwards if `selects`.
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
    pub selects: bool,
}

pub fn edit_for(key: &str, shift: bool, source: &[u16], selection: Range<usize>) -> Option<Edit> {
    let is_break = |&unit: &u16| unit == u16::from(b'\n');
    let line_start = source[..selection.start]
        .iter()
        .rposition(is_break)
        .map_or(0, |at| at + 1);
    let before = String::from_utf16_lossy(&source[line_start..selection.start]);
    let margin = &before[..before.len() - before.trim_start().len()];
    let insert = |range, text: String| {
        Some(Edit {
            range,
            text,
            selects: false,
        })
    };
    match key {
        "Enter" => insert(
            selection,
            format!(
                "\n{margin}{}",
                if before.trim_end().ends_with('{') {
                    INDENT
                } else {
                    ""
                }
            ),
        ),
        "}" if !before.is_empty() && before == margin => insert(
            line_start..selection.end,
            format!("{}}}", outdented(margin)),
        ),
        "Tab" if !shift && !source[selection.clone()].iter().any(is_break) => {
            insert(selection, INDENT.into())
        }
        "Tab" => {
            let last = selection.end.saturating_sub(1).max(selection.start);
            let end = source[last..]
                .iter()
                .position(is_break)
                .map_or(source.len(), |length| last + length);
            let block = String::from_utf16_lossy(&source[line_start..end]);
            let lines = block.split('\n').map(|line| {
                if shift {
                    outdented(line).into()
                } else {
                    format!("{INDENT}{line}")
                }
            });
            Some(Edit {
                range: line_start..end,
                text: lines.collect::<Vec<String>>().join("\n"),
                selects: !selection.is_empty(),
            })
        }
        _ => None,
    }
}

fn outdented(line: &str) -> &str {
    line.strip_prefix(INDENT)
        .or(line.strip_prefix([' ', '\t']))
        .unwrap_or(line)
}
