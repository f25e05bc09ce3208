//! The forms for knobs: making one of a `#define` or an argument, changing it and removing it.

use super::text::{Of, Text, spelt, spelt_list, typed};
use crate::diagnostic::{Result, bail};
use crate::document::Document;
use crate::ir::Input;
use crate::lessons::{self, Knob, whole};
use crate::machine::MAX_BLOCK_THREADS;
use crate::scenario::{arguments, data};
use serde_json::{Value, json};

/// A wider range gets a field, since a slider would skip most of it.
const WIDEST_SLIDER: i64 = 128;

/// What a knob can be made of, with its value now.
#[derive(Clone, Debug, PartialEq)]
pub enum KnobTarget {
    Define { name: String, value: String },
    Argument { input: Input, value: Value },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KnobPart {
    Label,
    Default,
    Least,
    Most,
    /// Those to choose from or to try, one on each line.
    Values,
}

#[derive(Clone, Debug, PartialEq)]
pub struct KnobForm {
    pub id: String,
    /// The macro or the argument that it sets, or else its own name.
    pub subject: String,
    pub is_shown: bool,
    /// None for a knob of an included file.
    pub fields: Vec<(KnobPart, String)>,
}

impl KnobPart {
    pub fn caption(self) -> &'static str {
        match self {
            Self::Label => "Label",
            Self::Default => "Start",
            Self::Least => "Least",
            Self::Most => "Most",
            Self::Values => "Values, one to a line",
        }
    }
}

impl KnobTarget {
    pub fn name(&self) -> &str {
        match self {
            Self::Define { name, .. } => name,
            Self::Argument { input, .. } => &input.name,
        }
    }

    fn is_set_by(&self, knob: &Knob) -> bool {
        let own = match self {
            Self::Define { .. } => &knob.define,
            Self::Argument { .. } => &knob.arg,
        };
        own.as_deref() == Some(self.name())
    }
}

/// From around nothing to twice the value, which is where it starts.
fn range_around(value: i64) -> Vec<(&'static str, Value)> {
    let reach = value.saturating_abs().saturating_mul(2).max(8);
    let least = if value < 0 { -reach } else { value.min(1) };
    let mut keys = vec![("range", json!([least, reach]))];
    if reach > WIDEST_SLIDER {
        keys.push(("examples", json!([value / 2, value])));
    }
    keys.push(("default", value.into()));
    keys
}

/// A short buffer of whole numbers, as it would be typed.
fn typed_numbers(input: &Input, value: &Value) -> Option<String> {
    let most = MAX_BLOCK_THREADS;
    let listed = data::listed(value, input.ty, input.record.as_deref(), most).ok()?;
    let mut numbers = Vec::new();
    for number in listed.as_array()? {
        let number = number.as_f64().filter(|number| number.fract() == 0.0)?;
        numbers.push((number as i64).to_string());
    }
    Some(numbers.join(" "))
}

impl Text {
    fn free_knob_id(&self, name: &str, others: &[Knob]) -> String {
        let letter = |it: char| if it.is_ascii_alphanumeric() { it } else { '_' };
        let word = String::from_iter(name.to_lowercase().chars().map(letter));
        let mut id = word.trim_matches('_').to_string();
        let is_taken = |id: &str| {
            others.iter().any(|knob| knob.id == id)
                || !self.get(Of::Lesson, &["knobs", id]).is_null()
                || !self.get(Of::Lesson, &["values", id]).is_null()
        };
        while is_taken(&id) || !lessons::can_name_knob(&id) {
            id.insert_str(0, "my_");
        }
        id
    }

    /// The page shows it. `others` are the lesson's, with those that it includes.
    pub fn add_knob(&mut self, target: &KnobTarget, others: &[Knob]) -> Result<()> {
        let name = target.name();
        let id = self.free_knob_id(name, others);
        let mut label = name.to_string();
        let mut sets = match target {
            KnobTarget::Define { .. } => Some(("define", name.into())),
            KnobTarget::Argument { .. } => Some(("arg", name.into())),
        };
        let kind = match target {
            KnobTarget::Define { value, .. } => match typed(value).as_i64() {
                Some(number) => range_around(number),
                None => vec![("code", json!([value]))],
            },
            KnobTarget::Argument { input, value } if !input.is_buffer => {
                match (value.as_i64(), value.as_f64()) {
                    (_, Some(real)) if input.ty.is_float() => {
                        let step = if real == 0.0 { 1.0 } else { real };
                        let choices = json!([real - step / 2.0, real, real + step]);
                        vec![("choices", choices), ("default", real.into())]
                    }
                    (Some(number), _) => range_around(number),
                    _ if value.is_boolean() => {
                        let start = u8::from(*value == true);
                        vec![("choices", json!([0, 1])), ("default", start.into())]
                    }
                    _ => vec![("choices", json!([value]))],
                }
            }
            KnobTarget::Argument { input, value } => match typed_numbers(input, value) {
                Some(numbers) => vec![("data", "numbers".into()), ("default", numbers.into())],
                None => {
                    let Some(length) = value["length"].as_i64() else {
                        bail!(
                            None,
                            "a knob holds up to 1,024 whole numbers, and `{name}` does not";
                            "under Launch, generate it. Its length can then be a knob"
                        );
                    };
                    let mut buffer = super::run::without_formulas(value.clone());
                    buffer["length"] = format!("{{{id}}}").into();
                    self.set(Of::Lesson, &["run", "args", name], buffer)?;
                    label = format!("Length of {name}");
                    sets = None;
                    range_around(length)
                }
            },
        };
        for (key, value) in [("label", label.into())]
            .into_iter()
            .chain(kind)
            .chain(sets)
        {
            self.set(Of::Lesson, &["knobs", &id, key], value)?;
        }
        self.show_knob(&id, true)
    }

    pub fn show_knob(&mut self, id: &str, is_shown: bool) -> Result<()> {
        let mut shown = spelt_list(&self.of_page("knobs"));
        shown.retain(|other| other != id);
        shown.extend(is_shown.then(|| id.to_string()));
        self.set_list("knobs", shown)
    }

    /// No page shows it or sets it any more. A formula that uses it becomes a mistake.
    pub fn remove_knob(&mut self, id: &str) -> Result<()> {
        let open = self.page;
        self.set(Of::Lesson, &["knobs", id], Value::Null)?;
        let mut usual = spelt_list(&self.get(Of::Lesson, &["every_page", "knobs"]));
        usual.retain(|other| other != id);
        let usual = (!usual.is_empty()).then_some(usual);
        self.set(Of::Lesson, &["every_page", "knobs"], usual)?;
        for page in 0..self.script.pages.len() {
            self.page = page;
            self.set(Of::Page, &["set", id], Value::Null)?;
            if !self.get(Of::Page, &["knobs"]).is_null() {
                self.show_knob(id, false)?;
            }
        }
        self.page = open;
        Ok(())
    }

    pub fn set_knob(&mut self, id: &str, part: KnobPart, text: &str) -> Result<()> {
        let (key, value) = match part {
            KnobPart::Label => ("label", text.into()),
            KnobPart::Default if text.trim().is_empty() => ("default", Value::Null),
            KnobPart::Default => ("default", typed(text)),
            KnobPart::Least | KnobPart::Most => {
                let Some(number) = whole(text) else {
                    bail!(None, "a range ends at a whole number"; "such as `32`");
                };
                let old = self.get(Of::Lesson, &["knobs", id, "range"]);
                let mut range = [old[0].clone(), old[1].clone()];
                range[usize::from(part == KnobPart::Most)] = number.into();
                ("range", json!(range))
            }
            KnobPart::Values => {
                let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
                let keys = self.get(Of::Lesson, &["knobs", id]);
                let key = values_key(&keys).unwrap_or("examples");
                (key, lines.map(typed).collect())
            }
        };
        self.set(Of::Lesson, &["knobs", id, key], value)
    }

    /// The page opens with it so: by its own `set` if it has one, or else by the knob's default.
    pub fn start_knob_at(&mut self, id: &str, value: &str) -> Result<()> {
        if self.of_page("set")[id].is_null() {
            self.set(Of::Lesson, &["knobs", id, "default"], typed(value))
        } else {
            self.set(Of::Page, &["set", id], typed(value))
        }
    }

    /// `known` are those of the last version that had no mistake.
    pub fn knob_forms(&self, known: &[Knob]) -> Vec<KnobForm> {
        let table = self.get(Of::Lesson, &["knobs"]);
        let shown = spelt_list(&self.of_page("knobs"));
        let has_included = !self.get(Of::Lesson, &["include"]).is_null();
        let mut ids = Vec::from_iter(known.iter().map(|knob| &knob.id));
        ids.retain(|id| has_included || table.get(id).is_some());
        let written = table.as_object().into_iter().flat_map(|it| it.keys());
        ids.extend(written.filter(|id| known.iter().all(|knob| knob.id != **id)));
        let form = |id: &String| {
            let keys = &table[id];
            let subject = keys.get("define").or(keys.get("arg"));
            KnobForm {
                id: id.clone(),
                subject: subject.map_or(id.clone(), spelt),
                is_shown: shown.contains(id),
                fields: fields(keys, known.iter().find(|knob| knob.id == *id)),
            }
        };
        ids.into_iter().map(form).collect()
    }
}

/// The key of a knob's list of values, if a field can show that.
fn values_key(keys: &Value) -> Option<&'static str> {
    let mut lists = ["choices", "code", "examples"].into_iter();
    lists.find(|key| keys[key].is_array())
}

/// What its keys leave unsaid is shown as the `known` knob has it.
fn fields(keys: &Value, known: Option<&Knob>) -> Vec<(KnobPart, String)> {
    if keys.is_null() {
        return Vec::new();
    }
    let text = |key: &str, usual: Option<&String>| {
        let own = keys.get(key).map(spelt);
        own.or(usual.cloned()).unwrap_or_default()
    };
    let mut fields = vec![
        (KnobPart::Label, text("label", known.map(|it| &it.label))),
        (
            KnobPart::Default,
            text("default", known.map(|it| &it.default)),
        ),
    ];
    if let Some(range) = keys.get("range") {
        fields.push((KnobPart::Least, spelt(&range[0])));
        fields.push((KnobPart::Most, spelt(&range[1])));
    }
    if let Some(key) = values_key(keys) {
        fields.push((KnobPart::Values, spelt_list(&keys[key]).join("\n")));
    }
    fields
}

impl Document {
    /// The macros and the arguments that have no knob yet. `inputs` are the kernel's parameters.
    pub fn knob_targets(&self, inputs: &[Input]) -> Vec<KnobTarget> {
        let mut targets = Vec::new();
        let mut add = |target: KnobTarget| {
            let mut knobs = self.visit.iter().flat_map(|visit| &visit.lesson.knobs);
            let is_known = |other: &KnobTarget| other.name() == target.name();
            if !targets.iter().any(is_known) && !knobs.any(|knob| target.is_set_by(knob)) {
                targets.push(target);
            }
        };
        for (_, text) in self.draft.texts() {
            for (name, value) in lessons::defined_values(text) {
                add(KnobTarget::Define {
                    name: name.into(),
                    value: value.into(),
                });
            }
        }
        for input in inputs {
            if let Some(value) = arguments::find(&self.running().args, &input.name) {
                add(KnobTarget::Argument {
                    input: input.clone(),
                    value: value.clone(),
                });
            }
        }
        targets
    }
}
