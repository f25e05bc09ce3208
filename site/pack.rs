//! Trunk's last step: puts the program, the fonts and the logo inside `index.html`.
//!
//! A sandboxed frame and a page on disk may fetch none of them, and one file can be cached whole. The
//! WASM is packed with LZMA, which is a quarter smaller than the gzip that static hosts offer.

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
        fs::read(folder.join(name)).and_then(|bytes| fs::remove_file(folder.join(name)).map(|()| bytes))
    };
    let mut page = fs::read_to_string(folder.join("index.html"))?;
    for (name, media_type) in INLINED {
        page = page.replace(
            &format!("\"{name}\""),
            &format!("\"data:{media_type};base64,{}\"", STANDARD.encode(take(name)?)),
        );
    }
    let packed =
        STANDARD.encode(compress(&take("warpscope-web_bg.wasm")?, env::var("TRUNK_PROFILE")? == "release")?);
    let code = String::from_utf8(take("warpscope-web.js")?)? + include_str!("start.js");
    let code: Vec<&str> = code
        .lines()
        .map(str::trim)
        .filter(|line| !["//", "/*", "*"].iter().any(|start| line.starts_with(start)))
        .collect();
    let scripts = format!(
        "<script id=\"program\" type=\"text/plain\">{packed}</script>\n<script>{}</script>\n</body>",
        code.join("\n")
    );
    Ok(fs::write(folder.join("index.html"), page.replacen("</body>", &scripts, 1))?)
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
