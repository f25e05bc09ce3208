//! SVG and HTML as data. Text can only ever be text in it, whoever wrote it.

use crate::figure::frame::rounded;
use std::fmt::{self, Display, Write};

#[derive(Clone, Debug, PartialEq)]
pub enum Markup {
    Text(String),
    Element(Tag),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    pub name: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    pub children: Vec<Markup>,
}

pub fn tag(name: &'static str) -> Tag {
    Tag {
        name,
        attributes: Vec::new(),
        children: Vec::new(),
    }
}

impl Tag {
    /// A later value takes the place of an earlier one.
    pub fn set(mut self, name: &'static str, value: &str) -> Tag {
        self.attributes.retain(|attribute| attribute.0 != name);
        self.attributes.push((name, value.into()));
        self
    }

    pub fn class(self, class: &str) -> Tag {
        self.set("class", class)
    }

    pub fn at(self, numbers: &[(&'static str, f64)]) -> Tag {
        numbers.iter().fold(self, |tag, &(name, value)| {
            tag.set(name, &rounded(value).to_string())
        })
    }

    pub fn text(mut self, text: &str) -> Tag {
        self.children.push(Markup::Text(text.into()));
        self
    }

    pub fn child(mut self, child: Tag) -> Tag {
        self.push(child);
        self
    }

    pub fn each(mut self, children: impl IntoIterator<Item = Tag>) -> Tag {
        self.children
            .extend(children.into_iter().map(Markup::Element));
        self
    }

    pub fn push(&mut self, child: Tag) {
        self.children.push(Markup::Element(child));
    }
}

fn escape(text: &str, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    for letter in text.chars() {
        match letter {
            '<' => out.write_str("&lt;")?,
            '>' => out.write_str("&gt;")?,
            '&' => out.write_str("&amp;")?,
            '"' => out.write_str("&quot;")?,
            // XML has no way to write these.
            '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}' => {
                out.write_char('\u{fffd}')?
            }
            _ => out.write_char(letter)?,
        }
    }
    Ok(())
}

impl Display for Tag {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "<{}", self.name)?;
        for (name, value) in &self.attributes {
            write!(out, " {name}=\"")?;
            escape(value, out)?;
            out.write_char('"')?;
        }
        out.write_char('>')?;
        for child in &self.children {
            match child {
                Markup::Text(text) => escape(text, out)?,
                Markup::Element(tag) => tag.fmt(out)?,
            }
        }
        write!(out, "</{}>", self.name)
    }
}
