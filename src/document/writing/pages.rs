//! The forms for a page: its question, its pictures, and how it opens.

use super::text::{Of, Text, spelt, typed};
use crate::diagnostic::Result;
use crate::document::Document;
use crate::figure::shape::Staged;
use crate::figure::{Panel, Picture};
use crate::lessons::measures::MEASURES;
use crate::lessons::{Page, Visit};
use serde_json::{Value, json};
use strum::{EnumString, IntoStaticStr, VariantArray};

const QUESTION: &str = "question";
const FILL_IN: &str = "fill_in";

/// What students predict.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Predicted {
    #[default]
    Nothing,
    /// A measure or an element, as `answer` spells it.
    Number(String),
    /// The row of this buffer.
    Row(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct QuestionForm {
    pub predicted: Predicted,
    pub ask: String,
    pub because: String,
}

impl QuestionForm {
    /// Until the author words the question, it follows what is predicted.
    pub fn predict(&mut self, predicted: Predicted) {
        if self.ask.is_empty() || self.ask == self.predicted.usual_words() {
            self.ask = predicted.usual_words();
        }
        self.predicted = predicted;
    }
}

impl Predicted {
    fn usual_words(&self) -> String {
        match self {
            Self::Nothing => String::new(),
            Self::Number(name) => match MEASURES.iter().find(|(known, _)| known == name) {
                Some((_, words)) => format!("Predict {words}."),
                None => format!("Predict `{name}`."),
            },
            Self::Row(buffer) => format!("Fill in the row `{buffer}`."),
        }
    }
}

/// How a page shows a buffer.
#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr, VariantArray)]
pub enum Drawn {
    Hidden,
    Row,
    Bars,
    Arrows,
    Network,
    Memory,
}

impl Drawn {
    pub fn label(self) -> &'static str {
        match self {
            Self::Hidden => "not shown",
            Self::Row => "a row of cells",
            Self::Bars => "bars",
            Self::Arrows => "arrows from its writers",
            Self::Network => "how it is computed",
            Self::Memory => "as memory, in its shape",
        }
    }

    fn pictures(self, buffer: &str) -> Vec<Value> {
        let row = json!({"array": {"buffer": buffer}});
        match self {
            Self::Hidden | Self::Memory => Vec::new(),
            Self::Row => vec![row],
            Self::Bars => vec![json!({"bars": {"buffer": buffer}})],
            Self::Arrows => vec![json!({"moves": buffer}), row],
            Self::Network => vec![json!({"network": buffer})],
        }
    }

    /// Nothing for a picture that only the files can describe.
    fn of(picture: &Picture) -> Option<(&str, Self)> {
        match picture {
            Picture::Array(array) => Some((&array.buffer, Self::Row)),
            Picture::Bars(bars) => Some((&bars.buffer, Self::Bars)),
            Picture::Moves(buffer) => Some((buffer, Self::Arrows)),
            Picture::Network(buffer) => Some((buffer, Self::Network)),
            _ => None,
        }
    }
}

impl Text {
    pub fn question_form(&self) -> QuestionForm {
        let (predicted, keys) = match (self.of_page(QUESTION), self.of_page(FILL_IN)) {
            (Value::Null, Value::Null) => return QuestionForm::default(),
            (Value::Null, keys) => (Predicted::Row(spelt(&keys["buffer"])), keys),
            (keys, _) => (Predicted::Number(spelt(&keys["answer"])), keys),
        };
        QuestionForm {
            predicted,
            ask: spelt(&keys["ask"]),
            because: spelt(&keys["because"]),
        }
    }

    /// Keys that the form lacks stay while it is the same kind of question.
    pub fn set_question(&mut self, form: &QuestionForm) -> Result<()> {
        let (table, other, key, subject) = match &form.predicted {
            Predicted::Nothing => {
                self.set(Of::Page, &[QUESTION], Value::Null)?;
                return self.set(Of::Page, &[FILL_IN], Value::Null);
            }
            Predicted::Number(measure) => (QUESTION, FILL_IN, "answer", measure),
            Predicted::Row(buffer) => (FILL_IN, QUESTION, "buffer", buffer),
        };
        self.set(Of::Page, &[other], Value::Null)?;
        let because = Some(form.because.as_str()).filter(|text| !text.is_empty());
        let keys = [
            ("ask", Some(form.ask.as_str())),
            (key, Some(subject.as_str())),
            ("because", because),
        ];
        for (key, text) in keys {
            if self.get(Of::Page, &[table, key]).as_str() != text {
                self.set(Of::Page, &[table, key], text)?;
            }
        }
        Ok(())
    }

    /// It opens as the page before it does, and has no question yet.
    pub fn add_page(&mut self) -> Result<()> {
        let page = self.part(Of::Page).clone();
        self.page += 1;
        self.script.pages.insert(self.page, page);
        let page = self.part(Of::Page);
        page.title = "A new page".into();
        page.words.clear();
        self.set_question(&QuestionForm::default())
    }

    /// `pictures` and `page` are as they are now. What has been added leads.
    pub fn draw(
        &mut self,
        buffer: &str,
        how: Drawn,
        pictures: &[Picture],
        page: &Page,
    ) -> Result<()> {
        let is_of_it = |picture: &Picture| Drawn::of(picture).is_some_and(|it| it.0 == buffer);
        let place = pictures.iter().position(is_of_it);
        let others = pictures.iter().filter(|picture| !is_of_it(picture));
        let mut wanted = Vec::from_iter(others.map(|picture| json!(picture)));
        let at = place.unwrap_or(wanted.len());
        wanted.splice(at..at, how.pictures(buffer));

        let mut memory = page.memory.clone();
        memory.retain(|staged| staged.name != buffer);
        memory.extend((how == Drawn::Memory).then(|| Staged::named(buffer)));
        let lead = match (how, page.lead) {
            (Drawn::Memory, _) => Panel::Memory,
            (Drawn::Hidden, Panel::Picture) if wanted.is_empty() => Panel::Lanes,
            (Drawn::Hidden, Panel::Memory) if memory.is_empty() => Panel::Lanes,
            (Drawn::Hidden, lead) => lead,
            _ => Panel::Picture,
        };
        if json!(wanted) != json!(pictures) {
            self.set_run(Of::Page, &["pictures".into()], wanted.into())?;
        }
        self.set_stage(lead, memory)
    }

    pub fn set_stage(&mut self, lead: Panel, memory: Vec<Staged>) -> Result<()> {
        let is_usual = self.get(Of::Lesson, &["every_page", "lead"]).is_null();
        let is_named = lead != Panel::Picture || !is_usual;
        self.set(Of::Page, &["lead"], is_named.then(|| lead.name()))?;
        self.set_list("memory", memory.into_iter().map(String::from).collect())
    }
}

impl Document {
    /// Each of the run's `buffers`, and any other that the page still names.
    pub fn drawn_buffers(&self, buffers: &[String]) -> Vec<(String, Drawn)> {
        let mut drawn = Vec::from_iter(buffers.iter().map(|it| (it.clone(), Drawn::Hidden)));
        let memory = self.page().map_or(&[][..], |page| &page.memory);
        let staged = memory.iter().map(|it| (it.name.as_str(), Drawn::Memory));
        for (name, how) in self
            .draft
            .pictures
            .iter()
            .filter_map(Drawn::of)
            .chain(staged)
        {
            match drawn.iter_mut().find(|known| known.0 == name) {
                Some((_, known @ Drawn::Hidden)) => *known = how,
                Some(_) => {}
                None => drawn.push((name.into(), how)),
            }
        }
        drawn
    }

    /// Whether the author has turned a knob or arranged the stage since the page opened.
    pub fn has_left_page_start(&self) -> bool {
        let Some(visit) = &self.visit else {
            return false;
        };
        let page = visit.page();
        !visit.link().knobs.is_empty()
            || self.show != page.opens_on
            || self.lead() != Some(page.lead)
            || self.watched().unwrap_or_default() != page.watch
            || self
                .staging
                .memory
                .as_ref()
                .is_some_and(|it| *it != page.memory)
    }

    /// The page is to open as the screen is now.
    pub(super) fn write_screen(&self, text: &mut Text, visit: &Visit) -> Result<()> {
        let page = visit.page();
        for (id, value) in visit.link().knobs {
            text.set(Of::Page, &["set", &id], typed(&value))?;
        }
        if self.show != page.opens_on {
            text.set(Of::Page, &["opens_on"], self.show.name())?;
        }
        text.set_list("watch", self.watched().unwrap_or_default())?;
        let memory = self.staging.memory.as_ref().unwrap_or(&page.memory);
        text.set_stage(self.lead().unwrap_or(page.lead), memory.clone())
    }
}
