//! The form of a link that can be typed: `#lesson/ID/REVISION?…`.

use super::{LessonLink, Link, ProgramPlace, View};
use crate::figure::shape::Staged;
use crate::machine::WarpId;
use crate::trace::Bookmark;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b',');
const ESCAPED_IN_MEMORY: &AsciiSet = &ESCAPED.remove(b':');

pub fn encode(lesson: &LessonLink, view: &View) -> String {
    let mut query = Vec::new();
    let mut add = |key: &str, value: &str| {
        query.push(format!("{key}={}", utf8_percent_encode(value, ESCAPED)))
    };
    for (id, value) in &lesson.knobs {
        add(id, value);
    }
    if lesson.page > 0 {
        add("page", &(lesson.page + 1).to_string());
    }
    match view.program {
        Some(ProgramPlace::Launch(launch)) => add("in-launch", &launch.to_string()),
        Some(ProgramPlace::Host(steps)) => add("on-host", &steps.to_string()),
        Some(ProgramPlace::End) => add("on-host", "end"),
        None => {}
    }
    if view.warp != WarpId::default() {
        let WarpId {
            launch,
            block,
            warp,
        } = view.warp;
        add("warp", &format!("{launch}.{block}.{warp}"));
    }
    if let Some(at) = view.at {
        let [start, end] = at.span;
        add("at", &format!("{start}.{end}.{}.{}", at.nth, at.steps));
    }
    if let Some(names) = &view.watch {
        add("watch", &names.join(","));
    }
    if !view.breakpoints.is_empty() {
        let lines: Vec<String> = view.breakpoints.iter().map(|line| line.compact()).collect();
        add("break", &lines.join("."));
    }
    if let Some(tab) = &view.tab {
        add("tab", tab);
    }
    if let Some(show) = &view.show {
        add("show", show);
    }
    if let Some(run) = view.run {
        add("run", &run.to_string());
    }
    let hidden = view.hide.join(",");
    if !hidden.is_empty() {
        add("hide", &hidden);
    }
    if let Some(lead) = &view.lead {
        add("lead", lead);
    }
    if view.picks_study {
        add("study", "costliest");
    }
    for (key, switch) in [
        ("estimate", view.estimate.shown),
        ("shares", view.estimate.shares),
    ] {
        if let Some(is_on) = switch {
            add(key, if is_on { "on" } else { "off" });
        }
    }
    if let Some(against) = &view.estimate.against {
        add("against", &against.to_string());
    }
    if let Some(memory) = &view.memory {
        let staged: Vec<String> = memory.iter().cloned().map(String::from).collect();
        let value = staged.join(",");
        query.push(format!(
            "memory={}",
            utf8_percent_encode(&value, ESCAPED_IN_MEMORY)
        ));
    }

    let mut link = format!("#lesson/{}", lesson.id);
    if let Some(revision) = lesson.revision {
        link += &format!("/{revision}");
    }
    if !query.is_empty() {
        link += &format!("?{}", query.join("&"));
    }
    link
}

/// `rest` is what follows `#lesson/`. Mail may have wrapped it, or taken a sentence's closing marks
/// for part of it.
pub fn decode_mailed(rest: &str) -> Option<Link> {
    let lines = rest.lines().map(|line| line.trim_start_matches(['>', ' ']));
    let joined = String::from_iter(lines).replace("&amp;", "&");
    let mut clean = joined.trim_end_matches('>');
    if clean.matches(')').count() > clean.matches('(').count() {
        clean = clean.rsplit_once(')').map_or(clean, |(inside, _)| inside);
    }
    let marked = decode(clean);
    let bare = decode(clean.trim_end_matches(['.', ',', ';', '!']));
    // Only a knob's text can end in such a mark.
    let knobs = |link: &Link| link.lesson.as_ref().map(|lesson| lesson.knobs.clone());
    match (marked, bare) {
        (Some(marked), Some(bare)) if knobs(&marked) != knobs(&bare) => Some(marked),
        (marked, bare) => bare.or(marked),
    }
}

fn decode(rest: &str) -> Option<Link> {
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
            "in-launch" => view.program = Some(ProgramPlace::Launch(value.parse().ok()?)),
            "on-host" if value == "end" => view.program = Some(ProgramPlace::End),
            "on-host" => view.program = Some(ProgramPlace::Host(value.parse().ok()?)),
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
            "lead" => view.lead = Some(value.into()),
            "study" => view.picks_study = value == "costliest",
            "estimate" => view.estimate.shown = Some(value != "off"),
            "shares" => view.estimate.shares = Some(value != "off"),
            "against" => view.estimate.against = Some(value.as_ref().into()),
            "memory" => {
                let staged = value.split_terminator(',').map(String::from);
                view.memory = Some(staged.map(Staged::from).collect());
            }
            knob => {
                lesson.knobs.insert(knob.into(), value.into());
            }
        }
    }
    Some(Link {
        scenario: None,
        lesson: Some(lesson),
        view,
        lecture: None,
    })
}
