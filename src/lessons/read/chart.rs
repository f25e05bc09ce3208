//! Reading a page's `[chart]`.

use super::knob;
use crate::lessons::entry::Entry;
use crate::lessons::formula::{Formula, Names, check_templates};
use crate::lessons::mistake::{Checked, Place, unknown};
use crate::lessons::source::named_file;
use crate::lessons::sweep::Measured;
use crate::lessons::{LessonFiles, Sweep};
use std::sync::Arc;

const MOST_SWEEPS: usize = 4;
const MOST_POINTS: usize = 32;

pub fn read(chart: &Entry, names: &Names, files: &LessonFiles) -> Checked<Vec<Sweep>> {
    chart.allow("headline footnote claims measured sweeps")?;
    let measured = chart.optional("measured", |it| read_measured(it, names, files))?;
    let listed = chart.required("sweeps")?;
    let entries = listed.items();
    if entries.len() > MOST_SWEEPS {
        return Err(listed.is_not(&format!("at most {MOST_SWEEPS} charts"), "[{ … }]"));
    }
    let mut sweeps = Vec::new();
    for entry in &entries {
        entry.allow("title knob values axis unit logarithmic mark")?;
        let knob = knob::named(entry.required("knob")?, names.knobs)?;
        let is_logarithmic = entry.or_default("logarithmic", Entry::truth)?;
        let values = entry.required("values")?;
        values.list(|value| knob::value(value, knob))?;
        let axis = entry.optional("axis", Entry::text)?;
        sweeps.push(Sweep {
            headline: chart.or_default("headline", Entry::text)?,
            footnote: chart.or_default("footnote", Entry::text)?,
            claims: chart.or_default("claims", read_claims)?,
            measured: measured.clone(),
            mark: entry.optional("mark", |mark| read_mark(mark, names))?,
            title: entry.or_default("title", Entry::text)?,
            knob: knob.id.clone(),
            axis: axis.unwrap_or_else(|| knob.label.clone()),
            unit: entry.or_default("unit", Entry::text)?,
            values: read_values(values, is_logarithmic)?,
            is_logarithmic,
        });
    }
    Ok(sweeps)
}

fn read_values(entry: &Entry, is_logarithmic: bool) -> Checked<Vec<u32>> {
    let values = entry.list(Entry::whole)?;
    if !(2..=MOST_POINTS).contains(&values.len()) || !values.is_sorted_by(|a, b| a < b) {
        let wanted = format!("from 2 to {MOST_POINTS} rising numbers");
        return Err(entry.is_not(&wanted, "[1, 2, 4]"));
    }
    if is_logarithmic && values[0] == 0 {
        return Err(entry.is_not("no 0 on a logarithmic axis", "[1, 2, 4]"));
    }
    Ok(values)
}

fn read_claims(entry: &Entry) -> Checked<Vec<(f64, String)>> {
    let mut claims = Vec::new();
    for claim in entry.entries()? {
        let level = claim.to_json().as_f64().filter(|it| it.abs() <= 100.0);
        let level = level.ok_or_else(|| claim.is_not("a saving in percent", "48"))?;
        claims.push((level, claim.key.clone()));
    }
    Ok(claims)
}

fn read_mark(entry: &Entry, names: &Names) -> Checked<Entry> {
    entry.allow("at label if")?;
    entry.required("at")?;
    entry.required("label")?;
    check_templates(entry, names)?;
    Ok(entry.clone())
}

pub fn read_measured(entry: &Entry, names: &Names, files: &LessonFiles) -> Checked<Arc<Measured>> {
    entry.allow("name file column if")?;
    let (file, text) = named_file(files, entry.required("file")?)?;
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    // Text in memory, in rows of any length, cannot fail to be read.
    let mut records = reader.records().flatten();
    let head = records.next().unwrap_or_default();
    let column = entry.required("column")?;
    let name = column.text()?;
    let Some(wanted) = head.iter().position(|known| known == name) else {
        return Err(column.blame(unknown("column", &name, &head)));
    };
    let is_knob = |at: &usize| names.knobs.iter().any(|knob| knob.id == head[*at]);
    let chosen = Vec::from_iter((0..head.len()).filter(is_knob));
    let mut rows = Vec::new();
    for row in records {
        match row.get(wanted).map(|cycles| cycles.parse()) {
            _ if row.iter().all(str::is_empty) => {}
            Some(Ok(cycles)) if row.len() == head.len() => {
                rows.push((chosen.iter().map(|&at| row[at].into()).collect(), cycles));
            }
            _ => {
                let line = row.position().map_or(1, |start| start.line() as u32);
                return Err(Place::of_line(file, text, line).mistake(
                    format!("this row has no whole number under `{name}`"),
                    "give each column a value, with commas between them",
                ));
            }
        }
    }
    let condition = |entry: &Entry| {
        Formula::checked(&entry.value()?, names).map_err(|error| entry.blame(error))
    };
    Ok(Arc::new(Measured {
        name: entry.required("name")?.text()?,
        condition: entry.optional("if", condition)?,
        knobs: chosen.iter().map(|&at| head[at].into()).collect(),
        rows,
    }))
}
