//! Trunk's last step: puts the program, the fonts and the logo inside `index.html`.
//!
//! A sandboxed frame and a page on disk may fetch none of them, and one file can be cached whole. The
//! WASM, its script and the style sheets are packed with LZMA, which is a quarter smaller than the gzip
//! that static hosts offer.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use lzma_rust2::{LzmaOptions, LzmaWriter};
use std::error::Error;
use std::io::Write;
use std::path::PathBuf;
use std::{env, fs};

const INLINED: [(&str, &str); 3] = [
    ("logo.svg", "image/svg+xml"),
    ("fonts/inter.woff2", "font/woff2"),
    ("fonts/jetbrains-mono.woff2", "font/woff2"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::var("TRUNK_STAGING_DIR")?);
    let take = |name: &str| {
        fs::read(folder.join(name))
            .and_then(|bytes| fs::remove_file(folder.join(name)).map(|()| bytes))
    };
    let mut page = fs::read_to_string(folder.join("index.html"))?;
    for (name, media_type) in INLINED {
        page = page.replace(
            &format!("\"{name}\""),
            &format!(
                "\"data:{media_type};base64,{}\"",
                STANDARD.encode(take(name)?)
            ),
        );
    }
    let (page, style) = without_style(&page);
    let script = without_comments(&String::from_utf8(take("warpscope-web.js")?)?);
    let program = [
        style.as_bytes(),
        script.as_bytes(),
        &take("warpscope-web_bg.wasm")?,
    ]
    .join(&0);
    let program = without_hashes(program, &script);
    let scripts = format!(
        "<script id=\"program\" type=\"text/plain\">{}</script>\n<script>{}</script>\n</body>",
        as_text(&compress(
            &program,
            env::var("TRUNK_PROFILE")? == "release"
        )?),
        without_comments(include_str!("start.js"))
    );
    Ok(fs::write(
        folder.join("index.html"),
        page.replacen("</body>", &scripts, 1),
    )?)
}

/// Also gives the rules that it takes out. The fonts' stay, since fonts do not pack any further.
fn without_style(page: &str) -> (String, String) {
    let (Some(start), Some(end)) = (page.find("<style"), page.rfind("</style>")) else {
        return (page.into(), String::new());
    };
    let is_font = |line: &&str| line.starts_with("@font-face");
    let sheets = page[start..end]
        .split("<style")
        .filter_map(|sheet| sheet.split_once('>'));
    let (fonts, rules): (Vec<&str>, Vec<&str>) = sheets
        .flat_map(|(_, sheet)| sheet.split("</style>").take(1).flat_map(str::lines))
        .map(str::trim)
        .filter(|line| !(line.starts_with("/*") && line.find("*/") == Some(line.len() - 2)))
        .partition(is_font);
    (
        format!(
            "{}<style>{}{}",
            &page[..start],
            fonts.concat(),
            &page[end..]
        ),
        rules.join(" "),
    )
}

fn without_comments(script: &str) -> String {
    let is_code = |line: &&str| {
        !["//", "/*", "*"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    script
        .lines()
        .map(str::trim)
        .filter(is_code)
        .collect::<Vec<_>>()
        .join("\n")
}

/// Each of the program's imports ends in a random hash, which does not pack. A count of the same length does.
fn without_hashes(mut program: Vec<u8>, script: &str) -> Vec<u8> {
    const DIGITS: usize = 16;
    let is_import = |word: &&str| {
        let hash = word
            .strip_prefix("__wbg_")
            .and_then(|name| name.rsplit_once('_'))
            .map_or("", |parts| parts.1);
        hash.len() == DIGITS && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
    };
    let names = script
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(is_import);
    let starts: Vec<usize> = (0..program.len())
        .filter(|&at| program[at..].starts_with(b"__wbg_"))
        .collect();
    for (count, name) in names.enumerate() {
        for &start in &starts {
            if program[start..].starts_with(name.as_bytes()) {
                let end = start + name.len();
                program[end - DIGITS..end].copy_from_slice(format!("{count:0DIGITS$}").as_bytes());
            }
        }
    }
    program
}

/// Printable ASCII without `<`: 35 characters stand for 6 bits, and 58 for 7. Gzip takes that back to
/// within 0.5% of the bytes, and base64 only to within 1%.
fn as_text(bytes: &[u8]) -> String {
    const SHORT: u8 = 35;
    let alphabet: Vec<char> = ('!'..='~').filter(|&character| character != '<').collect();
    let mut bits = bytes
        .iter()
        .flat_map(|byte| (0..8).rev().map(move |place| byte >> place & 1))
        .peekable();
    let mut text = String::new();
    while bits.peek().is_some() {
        let mut extended = |code: u8| 2 * code + bits.next().unwrap_or(0);
        let code = (0..6).fold(0, |code, _| extended(code));
        text.push(
            alphabet[usize::from(if code < SHORT {
                code
            } else {
                extended(code) - SHORT
            })],
        );
    }
    text
}

/// With the header of an `.lzma` file. `start.js` relies on `lp` and `pb` being 0, which suits WASM.
fn compress(bytes: &[u8], is_release: bool) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut options = LzmaOptions::with_preset(if is_release { 7 } else { 0 });
    (options.lc, options.lp, options.pb) = (6, 0, 0);
    if is_release {
        (options.nice_len, options.depth_limit) = (273, 512);
    }
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}
