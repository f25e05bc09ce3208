//! Links. Everything is in the URL's fragment, in one of two forms:
//!
//! - `#v1.…` is the scenario with its view and lesson, as JSON, deflated, in base64.
//! - `#lesson/ID/REVISION?…` names an unedited lesson, in words that can be typed.

use super::lecture::Lecture;
use super::{Scenario, VERSION, json_error};
use crate::diagnostic::{Diagnostic, ErrorKind, Limit, Result, bail};
use crate::figure::Panel;
use crate::machine::WarpId;
use crate::trace::Bookmark;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

pub const MAX_INFLATED_BYTES: usize = 4 << 20;
/// What a link or a file may hold beside its scenario's own keys.
pub(super) const KEYS: [&str; 3] = ["view", "lesson", "lecture"];
/// Past this, a lesson's link is deflated too.
const LONGEST_PLAIN: usize = 400;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b',');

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
}

/// What the sender was looking at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    pub warp: WarpId,
    /// Absent before the first step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Bookmark>,
    /// Absent while the watched variables are the usual ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub watch: Option<Vec<String>>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub breakpoints: BTreeSet<u32>,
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
}

impl View {
    pub fn hides(&self, panel: Panel) -> bool {
        self.hide.iter().any(|name| name == panel.name())
    }
}

fn damaged(how: &str) -> Diagnostic {
    Diagnostic::new(format!("this link is damaged: {how}")).with_kind(ErrorKind::DamagedLink).hint(
        "it may have been cut short or changed on its way. Ask for it again, and copy all of it",
    )
}

impl Link {
    /// From `#` on.
    pub fn encode(&self) -> Result<String> {
        let plain = self
            .lesson
            .as_ref()
            .filter(|_| {
                self.scenario.is_none()
                    && self.lecture.is_none()
                    && self.view.guessed.is_empty()
                    && self.view.pinned.is_empty()
                    && self.view.rivals.is_empty()
            })
            .map(|lesson| self.plain(lesson));
        if let Some(plain) = plain.filter(|plain| plain.len() <= LONGEST_PLAIN) {
            return Ok(plain);
        }
        let text = self.to_json().to_string();
        if text.len() > MAX_INFLATED_BYTES {
            bail!(Limit::LinkSize => None, "the scenario is over the limit of 4 MiB for a link"; "describe long buffers with a generator in place of a list");
        }
        Ok(format!(
            "#v1.{}",
            URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(
                text.as_bytes(),
                6
            ))
        ))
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
        KEYS.into_iter()
            .zip(parts)
            .filter(|part| !part.1.is_null())
            .for_each(|(key, part)| object[key] = part);
        object
    }

    /// The text of a file that opens as this link does.
    pub fn to_file(&self) -> String {
        let mut object = self.to_json();
        object["view"] = json!(self.view);
        format!("{object:#}\n")
    }

    /// Whether a scenario's JSON has more than the scenario.
    pub fn is_saved_view(text: &str) -> bool {
        super::versioned_object(text)
            .is_ok_and(|object| KEYS.iter().any(|key| object.contains_key(*key)))
    }

    /// An error's span is in `text`.
    pub fn from_json(text: &str) -> Result<Link> {
        let scenario =
            Some(Scenario::from_json(text)?.0).filter(|scenario| scenario.source.is_some());
        let mut link = Link {
            scenario,
            ..serde_json::from_str(text).map_err(|error| json_error(text, &error))?
        };
        link.lecture.iter().try_for_each(Lecture::check)?;
        if link.scenario.is_none() && link.lesson.is_none() {
            let Some((mut lecture, first)) = link
                .lecture
                .and_then(|lecture| Some((lecture.clone(), lecture.link_to(0)?)))
            else {
                bail!(None, "it holds neither a kernel nor a lesson"; "give the scenario a `source`, or open its `.cu` file together with it");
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
        if text.trim_start().starts_with('{') {
            return Some(Link::from_json(text));
        }
        // A link may come with a greeting, and may have been wrapped.
        let start = ["#v1.", "#lesson/"]
            .iter()
            .find_map(|tag| text.find(tag))
            .filter(|_| !text.contains("__global__"))?;
        let rest = &text[start..];
        let first_word = text[start..].split_whitespace().next()?;
        Some(
            Link::decode(first_word)
                .or_else(|_| Link::decode(rest.split("\n\n").next().unwrap_or(rest))),
        )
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

    fn plain(&self, lesson: &LessonLink) -> String {
        let View {
            warp,
            at,
            watch,
            breakpoints,
            tab,
            show,
            run,
            hide,
            ..
        } = &self.view;
        let dotted = |numbers: &[u64]| {
            numbers
                .iter()
                .map(u64::to_string)
                .collect::<Vec<_>>()
                .join(".")
        };
        let view = [
            (
                "page",
                Some((lesson.page + 1).to_string()).filter(|_| lesson.page > 0),
            ),
            (
                "warp",
                Some(dotted(&[warp.launch, warp.block, warp.warp].map(u64::from)))
                    .filter(|_| *warp != WarpId::default()),
            ),
            (
                "at",
                at.map(|at| dotted(&[at.span[0].into(), at.span[1].into(), at.nth, at.steps])),
            ),
            ("watch", watch.as_ref().map(|names| names.join(","))),
            (
                "break",
                Some(dotted(&Vec::from_iter(
                    breakpoints.iter().map(|&line| line.into()),
                )))
                .filter(|lines| !lines.is_empty()),
            ),
            ("tab", tab.clone()),
            ("show", show.clone()),
            ("run", run.map(|run| run.to_string())),
            (
                "hide",
                Some(hide.join(",")).filter(|names| !names.is_empty()),
            ),
        ];
        let knobs = lesson
            .knobs
            .iter()
            .map(|(id, value)| (id.as_str(), value.clone()));
        let pairs = knobs.chain(
            view.into_iter()
                .filter_map(|(key, value)| Some((key, value?))),
        );
        let query: Vec<String> = pairs
            .map(|(key, value)| format!("{key}={}", utf8_percent_encode(&value, ESCAPED)))
            .collect();
        let revision = lesson
            .revision
            .map_or(String::new(), |revision| format!("/{revision}"));
        format!(
            "#lesson/{}{revision}{}{}",
            lesson.id,
            if query.is_empty() { "" } else { "?" },
            query.join("&")
        )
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
            return decode_plain(rest)
                .ok_or_else(|| damaged("its lesson or its position cannot be read"));
        }
        let tagged = fragment
            .strip_prefix('v')
            .and_then(|rest| rest.split_once('.'));
        match tagged.and_then(|(version, packed)| Some((version.parse::<u64>().ok()?, packed))) {
            Some((VERSION, packed)) => decode_packed(packed),
            Some((later @ 2.., _)) => {
                bail!(ErrorKind::Version => None, "this link is of version {later}, and this Warpscope reads version {VERSION}"; "open it in a newer Warpscope")
            }
            _ => Err(damaged("it starts with neither `#v1.` nor `#lesson/`")),
        }
    }
}

fn decode_packed(packed: &str) -> Result<Link> {
    // Mail and chat wrap long lines, and take a sentence's closing marks for part of the link.
    let unescaped = percent_decode_str(packed).decode_utf8_lossy();
    let packed: String = unescaped
        .trim_end_matches(['.', ',', ')', '>', '='])
        .split_whitespace()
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
    let text = String::from_utf8(inflated).map_err(|_| damaged("its contents are not text"))?;
    Link::from_json(&text).map_err(|error| {
        if error.kind == ErrorKind::Version {
            error
        } else {
            damaged(&error.message)
        }
    })
}

fn decode_plain(rest: &str) -> Option<Link> {
    fn dotted<T: std::str::FromStr>(text: &str) -> Option<Vec<T>> {
        text.split('.').map(|number| number.parse().ok()).collect()
    }
    let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (id, revision) = path
        .trim_end_matches('/')
        .split_once('/')
        .map_or((path.trim_end_matches('/'), None), |(id, revision)| {
            (id, Some(revision))
        });
    let mut lesson = LessonLink {
        id: id.into(),
        revision: revision.map(str::parse).transpose().ok()?,
        ..LessonLink::default()
    };
    let mut view = View::default();
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        let (key, value) = pair.split_once('=')?;
        let value = percent_decode_str(value).decode_utf8().ok()?;
        match key {
            "page" => lesson.page = value.parse::<usize>().ok()?.checked_sub(1)?,
            "warp" => {
                view.warp =
                    <[u32; 3]>::try_from(dotted(&value)?)
                        .ok()
                        .map(|[launch, block, warp]| WarpId {
                            launch,
                            block,
                            warp,
                        })?
            }
            "at" => {
                let [start, end, nth, steps] = <[u64; 4]>::try_from(dotted(&value)?).ok()?;
                view.at = Some(Bookmark {
                    span: [start.try_into().ok()?, end.try_into().ok()?],
                    nth,
                    steps,
                });
            }
            "watch" => view.watch = Some(value.split_terminator(',').map(String::from).collect()),
            "break" => view.breakpoints = dotted(&value)?.into_iter().collect(),
            "tab" => view.tab = Some(value.into()),
            "show" => view.show = Some(value.into()),
            "run" => view.run = Some(value.parse().ok()?),
            "hide" => view.hide = value.split_terminator(',').map(String::from).collect(),
            knob => _ = lesson.knobs.insert(knob.into(), value.into()),
        }
    }
    Some(Link {
        scenario: None,
        lesson: Some(lesson),
        view,
        lecture: None,
    })
}
