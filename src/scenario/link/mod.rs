//! Links. Everything is in the URL's fragment, in one of two forms:
//!
//! - `#v1.…` is the scenario with its view and lesson, as JSON, deflated, in base64.
//! - `#lesson/ID/REVISION?…` names an unedited lesson, in words that can be typed.

mod mail;
mod plain;

use super::costing::CostLook;
use super::lecture::Lecture;
use super::{Scenario, ScenarioFile, VERSION};
use crate::diagnostic::{Diagnostic, ErrorKind, FileName, Limit, Result, SourceLine, bail};
use crate::figure::Panel;
use crate::figure::shape::Staged;
use crate::machine::WarpId;
use crate::trace::Bookmark;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

pub const MAX_INFLATED_BYTES: usize = 4 << 20;
/// What a link or a file may hold beside its scenario's own keys.
pub(super) const KEYS: [&str; 3] = ["view", "lesson", "lecture"];
/// Past this, a lesson's link is deflated too.
const LONGEST_PLAIN: usize = 400;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Link {
    /// Absent for a lesson that has not been edited.
    #[serde(skip)]
    pub scenario: Option<Scenario>,
    pub lesson: Option<LessonLink>,
    pub view: View,
    pub lecture: Option<Lecture>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LessonLink {
    pub id: String,
    /// Absent in a link that means whichever is current.
    pub revision: Option<u32>,
    /// From 0.
    pub page: usize,
    /// Those that differ from the page's own settings.
    pub knobs: BTreeMap<String, String>,
    /// The texts of a lesson that is not built in, by their paths.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
}

/// A place in the run of a whole program.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ProgramPlace {
    /// Inside the launch of this number, from 0.
    Launch(u32),
    /// On the host, when it has made so many steps.
    Host(u64),
    End,
}

/// What the sender was looking at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// In a program, `warp` and `at` are within this launch. Absent for the usual place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<ProgramPlace>,
    pub warp: WarpId,
    /// Absent before the first step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Bookmark>,
    /// Absent while the watched variables are the usual ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub watch: Option<Vec<String>>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub breakpoints: BTreeSet<SourceLine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tab: Option<String>,
    /// What was guessed for the launch, and is guessed again after an edit.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub guessed: BTreeSet<String>,
    /// What the stage shows, where that is not what the page opens on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub show: Option<String>,
    /// In a race, which of the runs `at` is a place in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<usize>,
    /// Runs that are kept for comparing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pinned: Vec<Scenario>,
    /// The lesson's other racing kernels that have been edited, by their knob's value.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub rivals: BTreeMap<String, Scenario>,
    /// The panels that are left out when it is presented, embedded or exported.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hide: Vec<String>,
    /// The buffers on the stage. Absent while they are the usual ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory: Option<Vec<Staged>>,
    /// The name of the panel that the user enlarged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lead: Option<String>,
    /// Where the scenario names no analysis, the one about what costs the most is shown, and not
    /// the first, as in links from before there was this choice.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub picks_study: bool,
    #[serde(skip_serializing_if = "CostLook::is_usual")]
    pub estimate: CostLook,
}

impl View {
    /// Nothing for a name that is not one of the stage's.
    pub fn leading(&self) -> Option<Panel> {
        let named: Panel = self.lead.as_ref()?.parse().ok()?;
        Panel::STAGE.contains(&named).then_some(named)
    }

    pub fn hides(&self, panel: Panel) -> bool {
        self.hide.iter().any(|name| name == panel.name())
    }
}

pub fn damaged(how: &str) -> Diagnostic {
    Diagnostic::new(format!("this link is damaged: {how}")).with_kind(ErrorKind::DamagedLink).hint(
        "it may have been cut short or changed on its way. Ask for it again, and copy all of it",
    )
}

impl Link {
    /// From `#` on.
    pub fn encode(&self) -> Result<String> {
        let has_plain_form = self.scenario.is_none()
            && self.lecture.is_none()
            && self.view.guessed.is_empty()
            && self.view.pinned.is_empty()
            && self.view.rivals.is_empty()
            && self
                .view
                .breakpoints
                .iter()
                .all(|line| line.file == FileName::MAIN);
        if has_plain_form
            && let Some(lesson) = &self.lesson
            && lesson.files.is_empty()
        {
            let plain = plain::encode(lesson, &self.view);
            if plain.len() <= LONGEST_PLAIN {
                return Ok(plain);
            }
        }
        Ok(format!("#v1.{}", pack(&self.to_json().to_string())?))
    }

    fn to_json(&self) -> Value {
        let mut object = self
            .scenario
            .as_ref()
            .map_or(json!({"version": VERSION}), |scenario| json!(scenario));
        let parts = [
            json!(Some(&self.view).filter(|view| **view != View::default())),
            json!(self.lesson),
            json!(self.lecture),
        ];
        for (key, part) in KEYS.into_iter().zip(parts) {
            if !part.is_null() {
                object[key] = part;
            }
        }
        object
    }

    /// The text of a file that opens as this link does.
    pub fn to_file(&self) -> String {
        let mut object = self.to_json();
        object["view"] = json!(self.view);
        format!("{object:#}\n")
    }

    /// An error's span is in `text`.
    pub fn from_json(text: &str) -> Result<Link> {
        ScenarioFile::read(text)?.into_link()
    }

    /// A lecture by itself opens on its first moment.
    pub(super) fn checked(self) -> Result<Link> {
        let mut link = self;
        if let Some(lecture) = &link.lecture {
            lecture.check()?;
        }
        if link.scenario.is_none() && link.lesson.is_none() {
            let Some((mut lecture, first)) = link
                .lecture
                .and_then(|lecture| Some((lecture.clone(), lecture.link_to(0)?)))
            else {
                bail!(
                    None,
                    "it holds neither a kernel nor a lesson";
                    "give the scenario a `source`, or open its `.cu` file together with it"
                );
            };
            lecture.current = Some(0);
            link = Link {
                lecture: Some(lecture),
                ..first
            };
        }
        Ok(link)
    }

    /// Reads a file that holds a scenario or a link. Nothing if it holds neither, as a kernel's does.
    pub fn from_text(text: &str) -> Option<Result<Link>> {
        Self::all_in(text).into_iter().next()
    }

    /// Whether [`Self::from_text`] gives something. It unpacks and parses nothing.
    pub fn is_in(text: &str) -> bool {
        text.trim_start().starts_with('{') || mail::has_link(text)
    }

    /// Like [`Self::from_text`], for a message that may hold several.
    pub fn all_in(text: &str) -> Vec<Result<Link>> {
        if text.trim_start().starts_with('{') {
            return vec![Link::from_json(text)];
        }
        mail::links_in(text)
    }

    /// It holds what students must not see.
    pub fn is_private(&self) -> bool {
        let marked = self
            .lecture
            .iter()
            .flat_map(|lecture| &lecture.scenarios)
            .flat_map(|subject| &subject.scenario);
        self.scenario
            .iter()
            .chain(&self.view.pinned)
            .chain(marked)
            .any(Scenario::is_private)
    }

    /// Takes a whole address, or its fragment.
    pub fn decode(address: &str) -> Result<Link> {
        let fragment = address
            .split_once('#')
            .map_or(address, |(_, fragment)| fragment)
            .trim();
        if fragment == "playground" {
            return Ok(Link::default());
        }
        if let Some(rest) = fragment.strip_prefix("lesson/") {
            return plain::decode_mailed(rest)
                .ok_or_else(|| damaged("its lesson or its position cannot be read"));
        }
        if fragment.starts_with("course.") {
            bail!(None, "this link is to a whole course"; "open it in a browser's address bar");
        }
        let tagged = fragment
            .strip_prefix('v')
            .and_then(|rest| rest.split_once('.'));
        match tagged.and_then(|(version, packed)| Some((version.parse::<u64>().ok()?, packed))) {
            Some((VERSION, packed)) => decode_packed(packed),
            Some((later @ 2.., _)) => {
                bail!(
                    ErrorKind::Version => None,
                    "this link is of version {later}, and this Warpscope reads version {VERSION}";
                    "open it in a newer Warpscope"
                )
            }
            _ => Err(damaged("it starts with neither `#v1.` nor `#lesson/`")),
        }
    }
}

/// A text, as it stands in a link.
pub fn pack(text: &str) -> Result<String> {
    if text.len() > MAX_INFLATED_BYTES {
        bail!(
            Limit::LinkSize => None,
            "the scenario is over the limit of 4 MiB for a link";
            "describe long buffers with a generator in place of a list"
        );
    }
    let deflated = miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 6);
    Ok(URL_SAFE_NO_PAD.encode(deflated))
}

pub fn unpack(packed: &str) -> Result<String> {
    // Mail and chat wrap long lines, and take a sentence's closing marks for part of the link.
    let unescaped = percent_decode_str(packed).decode_utf8_lossy();
    let packed: String = unescaped
        .trim_end_matches(['.', ',', ')', '>', '='])
        .split(|letter: char| letter.is_whitespace() || letter == '>')
        .collect();
    let deflated = URL_SAFE_NO_PAD
        .decode(packed)
        .map_err(|_| damaged("it is cut short, or holds a character that no link has"))?;
    let inflated =
        decompress_to_vec_zlib_with_limit(&deflated, MAX_INFLATED_BYTES).map_err(|error| {
            match error.status {
                TINFLStatus::HasMoreOutput => {
                    Diagnostic::new("this link unpacks to more than the limit of 4 MiB")
                        .with_kind(Limit::LinkSize)
                        .hint("ask for a smaller scenario")
                }
                _ => damaged("its contents do not unpack"),
            }
        })?;
    String::from_utf8(inflated).map_err(|_| damaged("its contents are not text"))
}

fn decode_packed(packed: &str) -> Result<Link> {
    Link::from_json(&unpack(packed)?).map_err(|error| {
        if error.kind == ErrorKind::Version {
            error
        } else {
            damaged(&error.message)
        }
    })
}
