//! A lesson's words. `# Title` and one paragraph introduce it, and each `## Title` starts a page.
//!
//! A link to `term:NAME` opens the glossary, and one to `view:NAME` points at a view.

use pulldown_cmark::{Event, Options, Parser, Tag};

#[derive(Clone, Copy)]
pub struct LessonText {
    markdown: &'static str,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PageText {
    pub title: &'static str,
    markdown: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    /// HTML in the Markdown stays text.
    Words(String),
    Code(String),
    Element(Element, Vec<Node>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Element {
    Paragraph,
    Strong,
    Emphasis,
    List {
        is_numbered: bool,
    },
    Item,
    Term(String),
    View(String),
    /// Markup that lessons do not use. Only its contents are shown.
    Other,
}

impl LessonText {
    pub const fn new(markdown: &'static str) -> Self {
        Self { markdown }
    }

    /// The introduction, and then each page.
    fn sections(&self) -> impl Iterator<Item = PageText> + use<> {
        let sections = self.markdown.trim_start_matches("# ").split("\n## ");
        sections.map(|section| {
            let (title, markdown) = section.split_once('\n').unwrap_or((section, ""));
            PageText {
                title: title.trim(),
                markdown: markdown.trim(),
            }
        })
    }

    pub fn title(&self) -> &'static str {
        self.sections().next().unwrap_or_default().title
    }

    pub fn summary(&self) -> &'static str {
        self.sections().next().unwrap_or_default().markdown
    }

    pub fn pages(&self) -> impl Iterator<Item = PageText> + use<> {
        self.sections().skip(1)
    }

    pub fn page(&self, index: usize) -> PageText {
        self.pages().nth(index).unwrap_or_default()
    }
}

impl PageText {
    pub fn nodes(&self) -> Vec<Node> {
        read_nodes(&mut Parser::new_ext(
            self.markdown,
            Options::ENABLE_SMART_PUNCTUATION,
        ))
    }
}

/// Up to the end of the element that is open.
fn read_nodes(events: &mut Parser) -> Vec<Node> {
    let mut nodes = Vec::new();
    while let Some(event) = events.next() {
        match event {
            Event::Start(tag) => nodes.push(Node::Element(element(&tag), read_nodes(events))),
            Event::End(_) => break,
            Event::Code(code) => nodes.push(Node::Code(code.into_string())),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                nodes.push(Node::Words(text.into_string()));
            }
            _ => nodes.push(Node::Words(" ".into())),
        }
    }
    nodes
}

fn element(tag: &Tag) -> Element {
    match tag {
        Tag::Paragraph => Element::Paragraph,
        Tag::Strong => Element::Strong,
        Tag::Emphasis => Element::Emphasis,
        Tag::List(start) => Element::List {
            is_numbered: start.is_some(),
        },
        Tag::Item => Element::Item,
        Tag::Link { dest_url, .. } => match dest_url.split_once(':') {
            Some(("term", name)) => Element::Term(name.into()),
            Some(("view", name)) => Element::View(name.into()),
            _ => Element::Other,
        },
        _ => Element::Other,
    }
}
