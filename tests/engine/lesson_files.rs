//! Lessons as files: what released ones build, copies of them, formulas and text.

use crate::lessons::text::{Element, Node, nodes};
use crate::lessons::{self, Knob, KnobKind, Lesson, LessonFiles, Visit};
use crate::scenario::Scenario;
use crate::scenario::data::mix;
use serde_json::{Value, json};
use std::sync::Arc;

/// Without its words and pictures, which may change within a revision.
fn substance(visit: &Visit) -> Value {
    let mut scenario = visit.scenario().unwrap();
    scenario.title = None;
    scenario.notes = None;
    scenario.pictures.clear();
    if let Some(exercise) = &mut scenario.exercise {
        exercise.hints.clear();
    }
    json!(scenario)
}

/// Examples are only offers, so typed values are tried in their place.
fn probes(knob: &Knob) -> Vec<String> {
    match knob.kind {
        KnobKind::Code(_) | KnobKind::Data { .. } => ["1", "1 0 1\n0 1 1", "AB,B", "1..40"]
            .map(String::from)
            .into(),
        _ => knob.kind.samples(),
    }
}

/// Of each page's scenario, as it opens and with each knob turned.
fn fingerprint(lesson: &Arc<Lesson>) -> u32 {
    let mut hash = 0;
    let mut add = |value: Value| {
        for byte in value.to_string().bytes() {
            hash = mix(hash ^ u32::from(byte), 1);
        }
    };
    for visit in Visit::of_each_page(lesson) {
        add(substance(&visit));
        for knob in &lesson.knobs {
            add(json!([knob.id, visit.value(knob)]));
            for value in probes(knob) {
                let turned = visit.turn(&knob.id, &value).ok();
                add(json!([json!(value), json!(turned.as_ref().map(substance))]));
            }
        }
    }
    hash
}

/// Short links name a revision, so what it builds must never change: see `docs/lessons.md`.
#[test]
fn released_revisions_build_what_they_did() {
    let released = include_str!("../released/lessons.txt").lines();
    let released = Vec::from_iter(released.filter(|line| !line.starts_with("//")));
    let mut built = Vec::new();
    for lesson in lessons::every_revision() {
        let hash = fingerprint(lesson);
        built.push(format!("{}/{} {hash:08x}", lesson.id, lesson.revision));
    }
    let built = Vec::from_iter(built.iter().map(String::as_str));
    let beyond = |all: &[&str], others: &[&str]| {
        let lines = all.iter().filter(|line| !others.contains(line));
        String::from_iter(lines.map(|line| format!("{line}\n")))
    };
    let lost = beyond(&released, &built);
    let new = beyond(&built, &released);
    assert!(
        lost.is_empty() && new.is_empty(),
        "these have changed or gone, and need a new revision:\n{lost}\
         these are not yet in tests/released/lessons.txt:\n{new}"
    );
}

fn changed(id: &str, file: &str, old: &str, new: &str) -> Arc<Lesson> {
    let mut files = lessons::find(id).unwrap().files.clone();
    assert!(files[file].contains(old), "{old}");
    files.insert(file.into(), files[file].replacen(old, new, 1));
    Lesson::read(&files).unwrap()
}

#[test]
fn a_fingerprint_follows_kernels_inputs_knobs_and_pages_but_not_words() {
    let released = fingerprint(lessons::find("simt").unwrap());
    for (file, old, new, is_same) in [
        ("lesson.md", "How many", "Say how many", true),
        ("lesson.md", "lead = \"block\"", "lead = \"grid\"", true),
        ("clamp.cu", "50", "51", false),
        ("lesson.md", "seed = 3", "seed = 4", false),
        ("lesson.md", "[1, 8]", "[1, 7]", false),
        ("lesson.md", "default = 32", "default = 64", false),
        ("lesson.md", "\n## ", "\n## First\n## ", false),
    ] {
        let now = fingerprint(&changed("simt", file, old, new));
        assert_eq!(now == released, is_same, "{new}");
    }
}

#[test]
fn a_copy_of_any_lesson_is_whole_and_builds_the_same() {
    for lesson in lessons::every_revision() {
        let copy = Lesson::read(&lesson.files).unwrap();
        assert!(!copy.is_built_in && copy.id != lesson.id && copy.newer().is_none());
        assert_eq!(copy.files, lesson.files, "{}", lesson.id);
        assert_eq!(copy.knobs, lesson.knobs, "{}", lesson.id);
        for (own, built_in) in Visit::of_each_page(&copy).zip(Visit::of_each_page(lesson)) {
            let untitled = |visit: &Visit| {
                let mut scenario = visit.scenario().unwrap();
                scenario.title = None;
                scenario
            };
            assert_eq!(untitled(&own), untitled(&built_in), "{}", lesson.id);
            assert_eq!(own.page().nodes(), built_in.page().nodes());
        }
    }
}

#[test]
fn a_measured_table_may_be_quoted_and_a_bad_row_is_named() {
    let savings = |lesson: &Arc<Lesson>| {
        let visit = Visit::at(lesson, 1).unwrap();
        visit.page().sweeps[0].measured_savings(&visit).unwrap()
    };
    let quoted = "\u{feff}\"percent\",\"length\", policy";
    let saved = changed("payoff", "h100.csv", "percent,length,policy", quoted);
    assert_eq!(savings(&saved), savings(lessons::find("payoff").unwrap()));

    let mut files = saved.files.clone();
    files.insert("h100.csv".into(), "length,clock_cycles\n8,1\n9,1.5".into());
    let mistakes = Lesson::read(&files).err().unwrap();
    assert_eq!((&*mistakes[0].file, mistakes[0].line), ("h100.csv", 3));
    assert_eq!(mistakes.len(), 1);
}

#[test]
fn only_a_retired_revision_offers_a_newer_one() {
    for lesson in lessons::every_revision() {
        let current = lessons::find(&lesson.id).unwrap();
        assert!(lesson.newer() == (lesson != current).then_some(current));
    }
}

const KERNEL: &str = "  # define N 4 // cells\n#define NN 5\n__global__ void k(int n) {}\n";

fn built(settings: &str) -> Scenario {
    let text = format!("+++\n{settings}\n+++\n# Title\n## Page\n");
    let files = [("k.cu".into(), KERNEL.into()), ("lesson.md".into(), text)];
    let lesson = Lesson::read(&LessonFiles::from(files)).unwrap();
    Visit::first_page(&lesson).scenario().unwrap()
}

#[test]
fn formulas_work_as_in_c() {
    for (text, value) in [
        ("{1 + 2 * 3 - -4}", json!(11)),
        ("{(1 + 2) * 3 % 5}", json!(4)),
        ("{-7 / 2}", json!(-3)),
        ("{7 / 2.0}", json!(3.5)),
        ("{8 - 2 - 1}", json!(5)),
        ("{1 < 2 == !0}", json!(true)),
        ("{(1 < 2) + 1}", json!(2)),
        ("{(1 < 2) == 1}", json!(true)),
        ("{0 && 1 / 0 || 2 >= 2}", json!(true)),
        ("{0 ? 1 : 0 ? 2 : 'three'}", json!("three")),
        ("{pad(range(2, 3), 4, 9)}", json!([2, 3, 9, 9])),
        ("{{{max(1, 2)}}} and {min(1, 2)}", json!("{2} and 1")),
        ("{none}", Value::Null),
    ] {
        let scenario = built(&format!("run.args.n = \"{text}\""));
        assert_eq!(json!(scenario.args)["n"], value, "{text}");
    }
}

#[test]
fn a_knob_goes_into_its_line_or_its_argument_while_it_applies() {
    let scenario = built("knobs.n = { range = [7, 9], define = 'N', arg = 'n' }");
    assert_eq!(scenario.source(), KERNEL.replace("N 4", "N 7"));
    assert_eq!(json!(scenario.args), json!({"n": 7}));

    let scenario = built(
        "knobs.on.choices = ['no', 'yes']
        knobs.n = { range = [7, 9], define = 'N', arg = 'n', needs.on = 'yes' }
        run.defines = { NN = 6, OTHER = 1 }",
    );
    assert_eq!(scenario.source(), KERNEL.replace("NN 5", "NN 6"));
    assert_eq!(json!(scenario.defines), json!({"OTHER": 1}));
    assert!(scenario.args.is_empty());
}

/// The words of some Markdown, and its elements but for paragraphs.
fn flattened(markdown: &str) -> (String, Vec<Element>) {
    let mut words = String::new();
    let mut elements = Vec::new();
    let mut rest = Vec::from_iter(nodes(markdown).into_iter().rev());
    while let Some(node) = rest.pop() {
        match node {
            Node::Words(text) | Node::Code(text) => words += &text,
            Node::Element(element, children) => {
                elements.extend(Some(element).filter(|it| *it != Element::Paragraph));
                rest.extend(children.into_iter().rev());
            }
        }
    }
    (words, elements)
}

#[test]
fn html_stays_text_and_only_https_and_inner_links_are_links() {
    for html in ["<script>alert(1)</script>", "a <img src=x onerror=f()> b"] {
        assert_eq!(flattened(html), (html.into(), Vec::new()));
    }
    let https = "https://example.org/a";
    for (markdown, element) in [
        (&*format!("[a]({https})"), Element::Link(https.into())),
        (
            "[a](#lesson/scan)",
            Element::InnerLink("#lesson/scan".into()),
        ),
        ("[a](http://example.org)", Element::Other),
        ("[a](javascript:f())", Element::Other),
        ("[a](JaVa&#83;cript:f())", Element::Other),
        ("[a](data:text/html,https://b)", Element::Other),
        ("[a](//example.org)", Element::Other),
        ("[a](other.html)", Element::Other),
        ("![a](https://example.org/a.png)", Element::Other),
    ] {
        assert_eq!(flattened(markdown), ("a".into(), vec![element]));
    }
    let (words, elements) = flattened(&(">".repeat(50_000) + "deep"));
    assert!(words == "deep" && elements.len() <= 16);
}
