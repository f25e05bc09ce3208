//! What the targets in `tests/.fuzz/` and the property tests feed.
//! No input may panic, and each refusal must be usable.

use crate::cuda::{self, Unit};
use crate::diagnostic::{Diagnostic, Sources};
use crate::document::{Class, Intake};
use crate::lessons::{self, Lesson, LessonFiles, Script, Visit};
use crate::machine::{Job, Journal, Machine};
use crate::scenario::link::Link;
use crate::scenario::{Scenario, decode_text};
use std::collections::BTreeMap;
use std::rc::Rc;

fn check_refusal(error: &Diagnostic, text: &str) {
    assert!(!error.message.is_empty());
    assert!(
        error
            .span
            .is_none_or(|span| text.get(span.range()).is_some()),
        "{error}: points outside the text"
    );
}

fn check_refusal_in(error: &Diagnostic, scenario: &Scenario) {
    assert!(!error.message.is_empty());
    if let Some(span) = error.span {
        let sources = scenario
            .sources()
            .expect("an error has a place only in sources that were read");
        let (file, within) = sources.locate(span);
        assert!(
            file.text.get(within.range()).is_some(),
            "{error}: points outside the text"
        );
    }
}

/// Only its start, since a run may rightly be long.
fn start(job: Job) {
    let mut machine = Machine::new(Rc::new(job));
    let mut journal = Journal::default();
    for _ in 0..2000 {
        if machine.tick(&mut journal).is_none() && !machine.next_block() {
            break;
        }
    }
}

/// The lexer and the preprocessor.
pub fn preprocessor(bytes: &[u8]) {
    let text = decode_text(bytes);
    if let Err(error) = cuda::preprocess::run(&text, &BTreeMap::new()) {
        check_refusal(&error, &text);
    }
}

/// The parser and the lowering of every kernel, and the reading of its launch.
pub fn compiler(bytes: &[u8]) {
    let text = decode_text(bytes);
    let unit = match Unit::parse(Sources::lone(&text), &BTreeMap::new()) {
        Ok(unit) => unit,
        Err(error) => return check_refusal(&error, &text),
    };
    for name in unit.kernel_names() {
        if let Err(error) = unit.check(&name) {
            check_refusal(&error, &text);
        }
    }
}

/// A pasted file, through to the start of the launch that is guessed for it.
pub fn paste(bytes: &[u8]) {
    let text = decode_text(bytes);
    match Scenario::of_source(&text)
        .propose(true)
        .and_then(|it| it.scenario.job(it.program))
    {
        Ok(job) => {
            assert!(
                job.program
                    .code
                    .iter()
                    .all(|it| text.get(it.span.range()).is_some())
            );
            start(job);
        }
        Err(error) => check_refusal(&error, &text),
    }
}

/// A whole program, through to the start of its run.
pub fn program(bytes: &[u8]) {
    let text = decode_text(bytes);
    let mut scenario = Scenario::of_source(&text);
    scenario.main = true;
    match scenario.process() {
        Ok(mut process) => {
            process.advance(200_000);
            process.frames();
            for finding in process.findings() {
                assert!(text.get(finding.span.range()).is_some(), "{finding:?}");
            }
        }
        Err(error) => check_refusal(&error, &text),
    }
}

pub fn scenario(bytes: &[u8]) {
    let text = decode_text(bytes);
    match Scenario::from_json(&text) {
        Ok((scenario, _)) => match scenario.prepare() {
            Ok(job) => start(job),
            Err(error) => check_refusal_in(&error, &scenario),
        },
        Err(error) => check_refusal(&error, &text),
    }
}

/// A dropped zip.
pub fn zip(bytes: &[u8]) {
    bundle("a.zip", bytes);
}

pub fn notebook(bytes: &[u8]) {
    bundle("a.ipynb", bytes);
}

/// As one program, and as what a class has handed in.
fn bundle(name: &str, bytes: &[u8]) {
    let mut intake = Intake::default();
    let added = intake.add(name, Ok(bytes.to_vec()));
    match added.and_then(|()| intake.finish()) {
        Ok(files) => {
            let is_inside = |it: &str| it.starts_with(&format!("{name}/")) && !it.contains("/../");
            assert!(files.iter().all(|(name, _)| is_inside(name)));
        }
        Err(error) => check_refusal(&error, ""),
    }
    let mut class = Class::default();
    if class.add("", name, Ok(bytes.to_vec())).is_ok() {
        class.finish().submissions(&Scenario::default());
    }
}

/// The bytes as a link, and as what a link holds, which random text would never inflate to.
pub fn link(bytes: &[u8]) {
    use base64::Engine;
    let packed = base64::engine::general_purpose::URL_SAFE_NO_PAD
        .encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 1));
    Link::all_in(&decode_text(bytes));
    for text in [decode_text(bytes), format!("#v1.{packed}")] {
        if let Ok((scenario, _)) = Link::decode(&text).and_then(|link| lessons::open(&link))
            && let Ok(job) = scenario.prepare()
        {
            start(job);
        }
    }
}

/// A `lesson.md`, and after a zero byte its kernel, through to each page's words and scenario.
pub fn lesson(bytes: &[u8]) {
    let text = decode_text(bytes);
    let (pages, kernel) = text.split_once('\0').unwrap_or((&text, ""));
    // The page's forms read it in parts, and write it out again.
    if let Ok(script) = Script::read(pages) {
        let _ = Script::read(&script.to_string());
    }
    let files = [(lessons::files::MAIN, pages), ("kernel.cu", kernel)];
    let files = LessonFiles::from(files.map(|(name, text)| (name.into(), text.into())));
    match Lesson::read(&files) {
        Ok(lesson) => {
            for visit in Visit::of_each_page(&lesson) {
                visit.page().nodes();
                visit.poked(1, 1);
                for sweep in &visit.page().sweeps {
                    sweep.plot(&visit, &|_| None);
                }
                for knob in &lesson.knobs {
                    let value = knob.kind.samples().pop().unwrap_or_default();
                    let _ = visit.turn(&knob.id, &value).and_then(|it| it.scenario());
                }
            }
        }
        Err(mistakes) => {
            assert!(!mistakes.is_empty());
            for mistake in mistakes {
                assert!(
                    mistake.line > 0 && mistake.error.hint.is_some(),
                    "{mistake:?}"
                );
                if let Some(text) = files.get(&mistake.file) {
                    check_refusal(&mistake.error, &lessons::files::tidy(&mistake.file, text));
                }
            }
        }
    }
}
