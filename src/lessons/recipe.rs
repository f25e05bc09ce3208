//! From a lesson's settings and its knobs to a scenario.

use super::entry::{Content, Entry};
use super::formula::{Formula, Scope};
use super::mistake::{Checked, Mistake, Place, unknown};
use super::source::Texts;
use super::{Page, Visit};
use crate::diagnostic::Diagnostic;
use crate::scenario::{Scenario, VERSION};
use serde_json::{Value, json};

/// Those that a misspelt key is most likely to mean. The scenario decides which are known.
const USUAL_KEYS: &str = "source files kernel defines replace grid block shared_bytes args \
    launches warp_size cost step_limit pictures study expect tolerance exercise main argv stdin";
/// A saved scenario may have them, and would ignore them here.
const KEYS_OF_LINKS: [&str; 4] = ["version", "view", "lesson", "lecture"];

/// In formulas, it is true in the runs that a page's `[speed]` times.
pub const TIMED: &str = "timed";

pub struct Recipe {
    /// Each may use those before it.
    pub values: Vec<(Entry, Formula)>,
    pub knobs: Entry,
    pub run: Entry,
    /// The `[[when]]` tables.
    pub changes: Vec<Entry>,
}

pub struct Built {
    pub scenario: Scenario,
    /// The settings that it was made from, with their formulas worked out.
    pub run: Entry,
    /// The files that are joined in its source.
    pub sources: Vec<String>,
}

impl Recipe {
    /// The settings that make up a page's run. The first win.
    pub fn layers<'a>(&'a self, page: &'a Page) -> impl Iterator<Item = &'a Entry> {
        let of_page = page.settings.get("run").into_iter();
        of_page.chain(self.changes.iter().rev()).chain([&self.run])
    }

    pub fn scope(&self, visit: &Visit) -> Checked<Scope> {
        let mut scope = Scope::default();
        scope.values.insert(TIMED.into(), visit.is_timed.into());
        for knob in &visit.lesson.knobs {
            let value = knob.read(visit.value(knob));
            let value = value.map_err(|error| self.run.blame(error))?;
            scope.values.insert(knob.id.clone(), value);
        }
        for (entry, formula) in &self.values {
            let value = scope.value(formula).map_err(|error| entry.blame(error))?;
            scope.values.insert(entry.key.clone(), value);
        }
        Ok(scope)
    }

    /// A run with only those.
    fn arguments_of_knobs(&self, visit: &Visit, scope: &Scope) -> Entry {
        let mut arguments = Vec::new();
        for knob in visit.lesson.knobs.iter().filter(|knob| visit.applies(knob)) {
            let Some(name) = &knob.arg else { continue };
            let mut value = scope.values[&knob.id].clone();
            if knob.is_input() && value.is_string() {
                value = json!({"text": value});
            }
            let place = self.knobs.place_of(&[&knob.id, "arg"]);
            arguments.push(Entry::empty(name, place.clone()).with(Content::Plain(value)));
        }
        let mut keys = Vec::new();
        if let Some(first) = arguments.first() {
            let args = Entry::empty("args", first.place.clone());
            keys.push(args.with(Content::Table(arguments)));
        }
        self.run.with(Content::Table(keys))
    }

    pub fn build(&self, visit: &Visit) -> Checked<Built> {
        let scope = self.scope(visit)?;
        let mut run = self.arguments_of_knobs(visit, &scope);
        for layer in self.layers(visit.page()) {
            if let Some(filled) = scope.fill(layer)? {
                run.complete(&filled, 1);
            }
        }
        drop_nones(&mut run);

        let texts = Texts::new(visit, &scope, &run)?;
        let mut scenario = read_scenario(&run, texts.in_place_of_names()?)?;
        scenario.title = Some(visit.lesson.full_title());
        Ok(Built {
            scenario,
            sources: texts.sources,
            run,
        })
    }
}

impl Built {
    pub fn place_of(&self, keys: &[&str]) -> &Place {
        self.run.place_of(keys)
    }
}

fn drop_nones(entry: &mut Entry) {
    if let Content::List(children) | Content::Table(children) = &mut entry.content {
        children.retain(|child| !matches!(child.content, Content::Plain(Value::Null)));
        for child in children {
            drop_nones(child);
        }
    }
}

/// `keys` are those of `run`, with the files' texts in them.
fn read_scenario(run: &Entry, keys: Value) -> Checked<Scenario> {
    let (scenario, unknown_keys) = from_keys(keys).map_err(|error| refused(run, error))?;
    let mut entries = run.children().iter();
    let is_unknown = |key: &String| unknown_keys.contains(key) || KEYS_OF_LINKS.contains(&&**key);
    if let Some(entry) = entries.find(|entry| is_unknown(&entry.key)) {
        let known = USUAL_KEYS.split_whitespace();
        return Err(entry.blame(unknown("key", &entry.key, known)));
    }
    Ok(scenario)
}

fn from_keys(mut keys: Value) -> Result<(Scenario, Vec<String>), Diagnostic> {
    keys["version"] = VERSION.into();
    Scenario::from_json(&keys.to_string())
}

fn refused(run: &Entry, error: Diagnostic) -> Mistake {
    culprit(run, &|keys| keys, &error).blame(error)
}

/// The innermost entry that is refused by itself just as the whole was. `wrap` puts a value where
/// `entry` stands in a scenario.
fn culprit<'a>(entry: &'a Entry, wrap: &dyn Fn(Value) -> Value, error: &Diagnostic) -> &'a Entry {
    for child in entry.children() {
        let wrap_child = |value: Value| match entry.content {
            Content::List(_) => wrap(json!([value])),
            _ => wrap(json!({&child.key: value})),
        };
        let alone = from_keys(wrap_child(child.to_json()));
        if alone.is_err_and(|own| own.message == error.message) {
            return culprit(child, &wrap_child, error);
        }
    }
    entry
}
