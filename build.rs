//! Picks from the style sheets what an exported SVG needs, so that it has the page's colours.
//!
//! That is the variables of `:root`, of `.picture` and of the paths' classes, and each rule of the form
//! `.canvas SHAPE` or `.plot SHAPE`, where SHAPE is a tag, classes, or both.

use std::error::Error;
use std::fs;
use std::path::Path;

const SVG_PROPERTIES: [&str; 11] = [
    "--",
    "fill",
    "stroke",
    "opacity",
    "font-",
    "text-anchor",
    "dominant-baseline",
    "paint-order",
    "vector-effect",
    "shape-rendering",
    "rx",
];

pub fn compile(folder: &Path, output: &Path) -> Result<(), Box<dyn Error>> {
    let mut paths = fs::read_dir(folder)?
        .map(|file| Ok(file?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    let mut rules = Vec::new();
    for path in paths {
        // Rules under `@media` are indented, and stay out.
        let sheet = fs::read_to_string(path)?
            .replace("\r\n", "\n")
            .replace("{\n", "{")
            .replace(";\n", ";")
            .replace(";}", ";}\n");
        for (selectors, body) in sheet
            .lines()
            .filter(|line| !line.starts_with([' ', '@']))
            .filter_map(|line| line.split_once(" {"))
        {
            let declarations: Vec<_> = body.split(';').filter_map(declaration).collect();
            let mut depth = 0;
            let is_separator = move |letter: char| {
                depth += i32::from(letter == '(') - i32::from(letter == ')');
                letter == ',' && depth == 0
            };
            let shapes = selectors
                .split(is_separator)
                .filter_map(|selector| shape(selector.trim(), body));
            rules.extend(
                shapes
                    .filter(|_| !declarations.is_empty())
                    .map(|shape| (shape, declarations.clone())),
            );
        }
    }
    rules.sort_by_key(|(shape, _)| (shape.matches('.').count(), !shape.starts_with('.')));
    let entries: String = rules
        .iter()
        .map(|(shape, declarations)| format!("({shape:?}, &{declarations:?}),"))
        .collect();
    Ok(fs::write(output, format!("[{entries}]"))?)
}

fn shape(selector: &str, body: &str) -> Option<String> {
    let shape = match selector.split_once(' ') {
        Some((".canvas" | ".plot", shape)) => shape,
        None if [":root", ".picture"].contains(&selector) => ".root",
        None if body.starts_with(" --path:") => selector,
        _ => return None,
    };
    shape
        .chars()
        .all(|letter| letter.is_alphanumeric() || ".-".contains(letter))
        .then(|| shape.into())
}

fn declaration(text: &str) -> Option<(String, String)> {
    let (name, value) = text.trim().split_once(": ")?;
    let is_wanted = name == "r"
        || SVG_PROPERTIES.iter().any(|start| name.starts_with(start))
            && !value.contains("gradient");
    let number = |unit: &str| value.strip_suffix(unit)?.parse::<f64>().ok();
    let pixels = number("px").or(number("rem").map(|rems| rems * 16.0));
    is_wanted.then(|| {
        (
            name.into(),
            pixels.map_or(value.into(), |pixels| pixels.to_string()),
        )
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let output = Path::new(&std::env::var("OUT_DIR")?).join("style.rs");
    compile(Path::new("style"), &output)
}
