//! Turns the page's classes and colour variables into plain attributes, which slide programs and
//! editors understand too. The rules are the style sheets' own: see `build/style.rs`.

use crate::figure::markup::{Markup, Tag};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

type Declaration = (&'static str, &'static str);

/// A tag and classes, as in `text.haloed`, with what they set. The weakest come first.
static RULES: &[(&str, &[Declaration])] = &include!(concat!(env!("OUT_DIR"), "/style.rs"));

fn matches(selector: &str, tag: &Tag) -> bool {
    let (mut parts, classes) = (selector.split('.'), tag.get("class").unwrap_or_default());
    parts
        .next()
        .is_some_and(|name| name.is_empty() || name == tag.name)
        && parts.all(|class| classes.split(' ').any(|own| own == class))
}

fn resolve(value: &str, variables: &[Declaration], theme: Theme) -> String {
    if let Some(name) = value
        .strip_prefix("var(")
        .and_then(|rest| rest.strip_suffix(')'))
    {
        let (name, fallback) = name.split_once(", ").unwrap_or((name, "none"));
        return resolve(
            variables
                .iter()
                .rfind(|variable| variable.0 == name)
                .map_or(fallback, |variable| variable.1),
            variables,
            theme,
        );
    }
    match value
        .strip_prefix("light-dark(")
        .and_then(|rest| rest.strip_suffix(')')?.split_once(", "))
    {
        Some((light, dark)) => resolve(
            if theme == Theme::Light { light } else { dark },
            variables,
            theme,
        ),
        None => value.into(),
    }
}

pub fn paint(mut tag: Tag, inherited: &[Declaration], theme: Theme) -> Tag {
    let (mut variables, own) = (inherited.to_vec(), tag.attributes.clone());
    let declared: Vec<Declaration> = RULES
        .iter()
        .filter(|rule| matches(rule.0, &tag))
        .flat_map(|rule| rule.1)
        .copied()
        .collect();
    for (name, value) in declared {
        if name.starts_with("--") {
            variables.push((name, value))
        } else {
            tag = tag.set(name, value)
        }
    }
    // A dot's radius is the one thing that a rule overrides.
    tag = own
        .iter()
        .filter(|own| own.0 != "r")
        .fold(tag, |tag, (name, value)| tag.set(name, value));
    tag.attributes
        .retain(|(name, _)| !["class", "style"].contains(name) && !name.starts_with("data-"));
    for (_, value) in tag
        .attributes
        .iter_mut()
        .filter(|attribute| ["fill", "stroke", "font-family"].contains(&attribute.0))
    {
        *value = resolve(value, &variables, theme);
    }
    let painted = |child| match child {
        Markup::Element(child) => Markup::Element(paint(child, &variables, theme)),
        text => text,
    };
    tag.children = std::mem::take(&mut tag.children)
        .into_iter()
        .map(painted)
        .collect();
    tag
}
