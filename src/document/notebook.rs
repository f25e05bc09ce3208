//! The files that a Jupyter notebook's cells write or run.

use crate::diagnostic::{Diagnostic, Limit, Result, bail, path};
use crate::scenario::is_source;
use crate::words::grouped;
use serde::Deserialize;

const MAX_CELLS: usize = 2000;
/// The first word of a cell that is a program by itself.
const RUNNING: [&str; 3] = ["%%cuda", "%%cu", "%%gpu"];
/// And of one that is saved under a name.
const WRITING: [&str; 4] = ["%%writefile", "%%file", "%%cuda_group_save", "%%cuda"];

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Lines,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Lines {
    Joined(String),
    Apart(Vec<String>),
}

pub fn is_notebook(name: &str, text: &str) -> bool {
    let has_its_keys = text.contains("\"nbformat\"") && text.contains("\"cells\"");
    path::has_ending(name, "ipynb") || text.trim_start().starts_with('{') && has_its_keys
}

/// Each by its name, as it is once all the cells have run. A program without one is `cell-N.cu`.
pub fn files(text: &str) -> Result<Vec<(String, String)>> {
    let notebook: Notebook = serde_json::from_str(text).map_err(|error| {
        Diagnostic::new(format!("it is not a whole notebook: {error}")).hint("download it again")
    })?;
    if notebook.cells.len() > MAX_CELLS {
        bail!(
            Limit::Files => None,
            "it has more than the limit of {} cells", grouped(MAX_CELLS as u64);
            "copy the program's cell into a `.cu` file"
        );
    }
    let mut files: Vec<(String, String)> = Vec::new();
    for (index, cell) in notebook.cells.into_iter().enumerate() {
        let text = match cell.source {
            _ if cell.cell_type != "code" => continue,
            Lines::Joined(text) => text,
            Lines::Apart(lines) => lines.concat(),
        };
        let (magic, body) = text.trim_start().split_once('\n').unwrap_or_default();
        let words = Vec::from_iter(magic.split_whitespace());
        let Some(name) = name_given(&words, index) else {
            continue;
        };
        let appends = words.contains(&"-a") || words.contains(&"--append");
        match files.iter_mut().find(|(known, _)| *known == name) {
            Some((_, earlier)) if appends => *earlier += &format!("\n{body}"),
            Some((_, earlier)) => *earlier = body.into(),
            None => files.push((name, body.into())),
        }
    }
    if !files.iter().any(|(name, _)| is_source(name)) {
        bail!(
            None,
            "it is a notebook with no cell of CUDA C++";
            "start that cell with `%%writefile NAME.cu`, or with `%%cuda`"
        );
    }
    Ok(files)
}

fn name_given(words: &[&str], index: usize) -> Option<String> {
    let (magic, options) = words.split_first()?;
    let mut bare = options.iter().map(|word| word.trim_matches(['"', '\'']));
    let is_running = RUNNING.contains(magic);
    let named = bare.find(|word| !word.starts_with('-') && word.contains('.'));
    match named.filter(|name| WRITING.contains(magic) && (!is_running || is_source(name))) {
        // Colab's own folder is where its notebooks run.
        Some(name) => Some(path::normal(name.trim_start_matches("/content/")).replace("../", "")),
        None => is_running.then(|| format!("cell-{}.cu", index + 1)),
    }
}
