//! A page's words, from Markdown to nodes.
//!
//! A link to `term:NAME` opens the glossary, and one to `view:NAME` points at a view.

use pulldown_cmark::{Event, Options, Parser, Tag};

/// Markup that is nested deeper is shown as its words.
const DEEPEST: usize = 16;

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
    Heading,
    Quote,
    CodeBlock,
    Strong,
    Emphasis,
    List {
        is_numbered: bool,
    },
    Item,
    Term(String),
    View(String),
    /// An `https` address.
    Link(String),
    /// An address within Warpscope, from its `#` on.
    InnerLink(String),
    /// Other markup, and a link to anything else. Only its contents are shown.
    Other,
}

fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_SMART_PUNCTUATION)
}

pub fn nodes(markdown: &str) -> Vec<Node> {
    read_nodes(&mut parser(markdown), 0)
}

/// Each element, with the offset at which it starts.
pub(super) fn elements(markdown: &str) -> impl Iterator<Item = (Element, usize)> {
    let events = parser(markdown).into_offset_iter();
    events.filter_map(|(event, range)| match event {
        Event::Start(tag) => Some((element(&tag), range.start)),
        _ => None,
    })
}

/// Up to the end of the element that is open.
fn read_nodes(events: &mut Parser, depth: usize) -> Vec<Node> {
    let mut nodes = Vec::new();
    let mut flattened = 0;
    while let Some(event) = events.next() {
        match event {
            Event::Start(_) if depth == DEEPEST => flattened += 1,
            Event::Start(tag) => {
                nodes.push(Node::Element(element(&tag), read_nodes(events, depth + 1)));
            }
            Event::End(_) if flattened > 0 => flattened -= 1,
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
        Tag::Paragraph | Tag::HtmlBlock => Element::Paragraph,
        Tag::Heading { .. } => Element::Heading,
        Tag::BlockQuote(_) => Element::Quote,
        Tag::CodeBlock(_) => Element::CodeBlock,
        Tag::Strong => Element::Strong,
        Tag::Emphasis => Element::Emphasis,
        Tag::List(start) => Element::List {
            is_numbered: start.is_some(),
        },
        Tag::Item => Element::Item,
        Tag::Link { dest_url, .. } => link(dest_url),
        _ => Element::Other,
    }
}

fn link(address: &str) -> Element {
    match address.split_once(':') {
        _ if address.starts_with('#') => Element::InnerLink(address.into()),
        Some(("term", name)) => Element::Term(name.into()),
        Some(("view", name)) => Element::View(name.into()),
        Some((scheme, rest)) if scheme.eq_ignore_ascii_case("https") && rest.starts_with("//") => {
            Element::Link(address.into())
        }
        _ => Element::Other,
    }
}
