//! Each module imports only from those before it, as `docs/architecture.md` has them.

use std::path::Path;

const LAYERS: [&str; 19] = [
    "diagnostic",
    "words",
    "ir",
    "bytecode",
    "cuda",
    "machine",
    "analysis",
    "trace",
    "timing",
    "host",
    "figure",
    "scenario",
    "lessons",
    "export",
    "document",
    "runner",
    "session",
    "cli",
    "ui",
];

fn text_of(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries
            .map(|entry| text_of(&entry.unwrap().path()))
            .collect(),
        Err(_) => std::fs::read_to_string(path.with_extension("rs")).unwrap_or_default(),
    }
}

#[test]
fn imports_run_one_way() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let text = text_of(&Path::new("src").join(layer));
        assert!(!text.is_empty() && !text.contains("crate::{"), "{layer}");
        for later in &LAYERS[index + 1..] {
            assert!(
                !text.contains(&format!("crate::{later}")),
                "`{layer}` imports from `{later}`"
            );
        }
    }
}
