//! Turns each lesson's `lesson.md` into a Rust value, so that no Markdown parser is downloaded.
//!
//! `# Title` and one paragraph introduce the lesson, and each `## Title` starts a page. A link to
//! `term:NAME` opens the glossary, and one to `view:NAME` points at a view.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};
use std::error::Error;
use std::fs;
use std::path::Path;

/// A chapter may keep its lessons in a folder of its own.
pub fn compile_folders(parent: &Path, output: &Path) -> Result<(), Box<dyn Error>> {
    for folder in fs::read_dir(parent)? {
        let folder = folder?;
        if let Ok(markdown) = fs::read_to_string(folder.path().join("lesson.md")) {
            let text = lesson(&markdown.replace("\r\n", "\n"))
                .ok_or(format!("{}: a title is missing", folder.path().display()))?;
            fs::write(output.join(folder.file_name()).with_extension("rs"), text)?;
        } else if folder.file_type()?.is_dir() {
            compile_folders(&folder.path(), output)?;
        }
    }
    Ok(())
}

fn lesson(markdown: &str) -> Option<String> {
    let mut sections = markdown.strip_prefix("# ")?.split("\n## ").map(|section| section.split_once('\n'));
    let (title, summary) = sections.next()??;
    let pages =
        sections.map(|page| page.map(|(title, body)| (title, to_html(body)))).collect::<Option<Vec<_>>>()?;
    let summary = summary.trim().replace('\n', " ");
    Some(format!("Text {{ title: {title:?}, summary: {summary:?}, pages: &{pages:?} }}"))
}

fn to_html(markdown: &str) -> String {
    let mut in_own_link = false;
    let events = Parser::new_ext(markdown, Options::ENABLE_SMART_PUNCTUATION).map(|event| match &event {
        Event::Start(Tag::Link { dest_url, .. }) => match dest_url.split_once(':') {
            Some((kind @ ("term" | "view"), name)) => {
                in_own_link = true;
                Event::InlineHtml(format!(r#"<a role="link" tabindex="0" data-{kind}="{name}">"#).into())
            }
            _ => event,
        },
        Event::End(TagEnd::Link) if std::mem::take(&mut in_own_link) => Event::InlineHtml("</a>".into()),
        _ => event,
    });
    let mut text = String::new();
    html::push_html(&mut text, events);
    text
}
