//! Reading `[knobs.NAME]`.

use crate::lessons::entry::{Content, Entry};
use crate::lessons::knob::Needs;
use crate::lessons::mistake::{Checked, unknown};
use crate::lessons::source::defined_names;
use crate::lessons::{DataKind, Knob, KnobKind, LessonFiles};
use crate::scenario::is_source;
use crate::scenario::link::Link;
use strum::VariantNames;

const MOST_KNOBS: usize = 32;
const MOST_CHOICES: usize = 32;
const KINDS: [&str; 4] = ["range", "choices", "code", "data"];
const KEYS: &str = "label default needs define arg replaces";

pub fn read_all(table: &Entry, files: &LessonFiles) -> Checked<Vec<Knob>> {
    let entries = table.entries()?;
    if let Some(entry) = entries.get(MOST_KNOBS) {
        let message = format!("there are more than the limit of {MOST_KNOBS} knobs");
        return Err(entry.place.mistake(message, "make several lessons of it"));
    }
    let mut knobs = Vec::new();
    for entry in entries {
        knobs.push(read(entry, files)?);
    }
    for (index, entry) in entries.iter().enumerate() {
        knobs[index].needs = entry.optional("needs", |needs| read_needs(needs, &knobs))?;
    }
    Ok(knobs)
}

/// The knob that an entry's text names.
pub fn named<'a>(entry: &Entry, knobs: &'a [Knob]) -> Checked<&'a Knob> {
    entry.one_of("knob", knobs, |knob| &knob.id)
}

/// The knob that an entry's key names.
pub fn keyed<'a>(entry: &Entry, knobs: &'a [Knob]) -> Checked<&'a Knob> {
    named(&entry.with(Content::Plain(entry.key.clone().into())), knobs)
}

pub fn value(entry: &Entry, knob: &Knob) -> Checked<String> {
    let value = entry.value()?;
    knob.check(&value).map_err(|error| entry.blame(error))?;
    Ok(value)
}

fn read(entry: &Entry, files: &LessonFiles) -> Checked<Knob> {
    check_name(entry)?;
    entry.allow(&format!("{KEYS} {} unit examples", KINDS.join(" ")))?;
    let label = entry.optional("label", Entry::text)?;
    let kind = read_kind(entry)?;
    let mut knob = Knob {
        id: entry.key.clone(),
        label: label.unwrap_or_else(|| entry.key.clone()),
        default: kind.samples().into_iter().next().unwrap_or_default(),
        kind,
        needs: None,
        define: entry.optional("define", |name| read_define(name, files))?,
        arg: entry.optional("arg", Entry::text)?,
        replaces: entry.optional("replaces", |text| read_replaced(text, files))?,
    };
    for offered in entry.get("examples").or(entry.get("code")).into_iter() {
        for (example, _) in labelled(offered)? {
            value(&example, &knob)?;
        }
    }
    match entry.get("default") {
        Some(default) => knob.default = value(default, &knob)?,
        None if knob.check(&knob.default).is_err() => _ = entry.required("default")?,
        None => {}
    }
    Ok(knob)
}

fn is_word(name: &str) -> bool {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.chars().all(is_plain)
}

/// Formulas and links must both be able to name it.
pub fn can_name_knob(name: &str) -> bool {
    let link = Link::decode(&format!("#lesson/any?{name}=1")).ok();
    let lesson = link.and_then(|link| link.lesson);
    let is_free = lesson.is_some_and(|lesson| !lesson.knobs.is_empty());
    is_word(name) && is_free && !["none", "true", "false"].contains(&name)
}

fn check_name(entry: &Entry) -> Checked<()> {
    let name = &entry.key;
    if !is_word(name) {
        let hint = "start with a letter, and go on with letters, digits and `_`";
        let message = format!("a knob cannot be called `{name}`");
        return Err(entry.place.mistake(message, hint));
    }
    if !can_name_knob(name) {
        let message = format!("`{name}` means something else in a link or a formula");
        return Err(entry.place.mistake(message, "give the knob another name"));
    }
    Ok(())
}

fn read_kind(entry: &Entry) -> Checked<KnobKind> {
    let given = Vec::from_iter(KINDS.iter().filter_map(|kind| entry.get(kind)));
    let [given] = given[..] else {
        return Err(entry.place.mistake(
            format!("the knob `{}` must be of one kind", entry.key),
            "give it one of `range`, `choices`, `code` and `data`",
        ));
    };
    let allow = |more: &str| entry.allow(&format!("{KEYS} {}{more}", given.key));
    match given.key.as_str() {
        "choices" => {
            allow("")?;
            Ok(KnobKind::Choice(at_least_one(given)?))
        }
        "code" => {
            allow("")?;
            Ok(KnobKind::Code(without_labels(given)?))
        }
        "data" => {
            allow(" examples")?;
            let known = DataKind::VARIANTS.iter().copied();
            let name = given.text()?;
            let refused = |_| given.blame(unknown("kind of data", &name, known));
            let examples = entry.or_default("examples", at_least_one)?;
            Ok(KnobKind::Data {
                kind: name.parse().map_err(refused)?,
                examples: examples.into_iter().map(|it| (it.1, it.0)).collect(),
            })
        }
        _ => {
            let [least, most] = read_range(given)?;
            let Some(examples) = entry.optional("examples", without_labels)? else {
                let unit = entry.or_default("unit", Entry::text)?;
                return Ok(KnobKind::Number { least, most, unit });
            };
            allow(" examples")?;
            Ok(KnobKind::Amount {
                least,
                most,
                examples,
            })
        }
    }
}

fn read_range(entry: &Entry) -> Checked<[i64; 2]> {
    let ends = Vec::from_iter(entry.items().iter().map(|end| end.to_json().as_i64()));
    match ends[..] {
        [Some(least), Some(most)] if least <= most => Ok([least, most]),
        _ => Err(entry.is_not("two whole numbers, the smaller first", "[0, 12]")),
    }
}

/// Each value with its label. In a table, `choices` are keys and `examples` are values.
fn labelled(entry: &Entry) -> Checked<Vec<(Entry, String)>> {
    let mut pairs = Vec::new();
    if let Content::Table(entries) = &entry.content {
        for item in entries {
            pairs.push(if entry.key == "choices" {
                let key = item.with(Content::Plain(item.key.clone().into()));
                (key, item.value()?)
            } else {
                (item.clone(), item.key.clone())
            });
        }
    } else {
        for item in entry.items() {
            let label = item.value()?;
            pairs.push((item, label));
        }
    }
    Ok(pairs)
}

fn at_least_one(entry: &Entry) -> Checked<Vec<(String, String)>> {
    let mut pairs = Vec::new();
    for (item, label) in labelled(entry)? {
        pairs.push((item.value()?, label));
    }
    if !(1..=MOST_CHOICES).contains(&pairs.len()) {
        return Err(entry.is_not(&format!("from 1 to {MOST_CHOICES} values"), "[8, 16, 32]"));
    }
    Ok(pairs)
}

fn without_labels(entry: &Entry) -> Checked<Vec<String>> {
    Ok(at_least_one(entry)?.into_iter().map(|it| it.0).collect())
}

fn sources(files: &LessonFiles) -> impl Iterator<Item = &String> {
    let sources = files.iter().filter(|(name, _)| is_source(name));
    sources.map(|(_, text)| text)
}

fn read_define(entry: &Entry, files: &LessonFiles) -> Checked<String> {
    let mut known = Vec::from_iter(sources(files).flat_map(|text| defined_names(text)));
    known.sort();
    known.dedup();
    Ok(entry
        .one_of("`#define` of", &known, |name| name)?
        .to_string())
}

fn read_replaced(entry: &Entry, files: &LessonFiles) -> Checked<String> {
    let text = entry.text()?;
    if text.is_empty() || !sources(files).any(|source| source.contains(&text)) {
        let message = format!("no source has `{text}` to replace");
        return Err(entry.place.mistake(message, "copy it letter for letter"));
    }
    Ok(text)
}

fn read_needs(entry: &Entry, knobs: &[Knob]) -> Checked<Needs> {
    let [only] = entry.entries()? else {
        return Err(entry.is_not("one knob", "{ version = [\"tiled\"] }"));
    };
    let other = keyed(only, knobs)?;
    at_least_one(only)?;
    Ok(Needs {
        knob: other.id.clone(),
        values: only.list(|item| value(item, other))?,
    })
}
