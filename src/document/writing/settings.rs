//! Reading and changing one block of TOML. Its comments and its layout stay.

use crate::diagnostic::{Diagnostic, Result};
use serde_json::Value as Json;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, Value};

/// These are written as `args.n = 8`, and other tables under a `[heading]`.
const DOTTED: [&str; 3] = ["args", "set", "defines"];

/// Null if it is not TOML.
pub fn read(text: &str) -> Json {
    let Ok(document) = text.parse::<DocumentMut>() else {
        return Json::Null;
    };
    to_json(&document.into_table().into_inline_table().into())
}

fn to_json(value: &Value) -> Json {
    match value {
        Value::String(text) => text.value().as_str().into(),
        Value::Integer(whole) => (*whole.value()).into(),
        Value::Float(real) => (*real.value()).into(),
        Value::Boolean(flag) => (*flag.value()).into(),
        Value::Datetime(time) => time.value().to_string().into(),
        Value::Array(items) => items.iter().map(to_json).collect(),
        Value::InlineTable(table) => table.iter().map(|it| (it.0, to_json(it.1))).collect(),
    }
}

/// With null, the key is removed, and so is any table that this leaves empty.
pub fn with_value(text: &str, path: &[&str], value: &Json) -> Result<String> {
    let mut document: DocumentMut = text.parse().map_err(|_| in_the_way())?;
    set(document.as_table_mut(), path, value)?;
    Ok(document.to_string().trim_start_matches('\n').into())
}

fn in_the_way() -> Diagnostic {
    Diagnostic::new("these settings have a mistake, so the form cannot change them")
        .hint("mend it under Files first")
}

fn set(table: &mut dyn TableLike, path: &[&str], value: &Json) -> Result<()> {
    let Some((&key, rest)) = path.split_first() else {
        return Ok(());
    };
    if rest.is_empty() {
        set_entry(table, key, value);
        return Ok(());
    }
    if !table.contains_key(key) {
        let mut new = Table::new();
        new.set_implicit(true);
        new.set_dotted(DOTTED.contains(&key));
        table.insert(key, Item::Table(new));
    }
    let inner = table.get_mut(key).and_then(Item::as_table_like_mut);
    let inner = inner.ok_or_else(in_the_way)?;
    set(inner, rest, value)?;
    if inner.is_empty() {
        table.remove(key);
    }
    Ok(())
}

fn set_entry(table: &mut dyn TableLike, key: &str, value: &Json) {
    let Some(mut new) = to_toml(value) else {
        table.remove(key);
        return;
    };
    if let Some(list) = new.as_array_mut() {
        spread(list);
    }
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        None => _ = table.insert(key, Item::Value(new)),
    }
}

/// Several tables in a list each get a line.
fn spread(list: &mut Array) {
    if list.len() < 2 || !list.iter().all(Value::is_inline_table) {
        return;
    }
    for item in list.iter_mut() {
        item.decor_mut().set_prefix("\n  ");
    }
    list.set_trailing_comma(true);
    list.set_trailing("\n");
}

fn to_toml(value: &Json) -> Option<Value> {
    Some(match value {
        Json::Null => return None,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => whole.into(),
            // TOML has no such whole number, and a scenario reads it from a text.
            None if number.is_u64() => number.to_string().into(),
            None => number.as_f64()?.into(),
        },
        Json::String(text) => on_one_line(text),
        Json::Array(items) => Value::Array(items.iter().filter_map(to_toml).collect()),
        Json::Object(entries) => {
            let mut table = InlineTable::new();
            for (key, value) in entries {
                if let Some(value) = to_toml(value) {
                    table.insert(key, value);
                }
            }
            Value::InlineTable(table)
        }
    })
}

/// A line of a longer text could be taken for the end of the settings, or for a page's title.
fn on_one_line(text: &str) -> Value {
    let quoted = Json::from(text).to_string().replace('\x7f', "\\u007f");
    let escaped = quoted.parse().ok().filter(|_| text.contains('\n'));
    escaped.unwrap_or_else(|| text.into())
}
