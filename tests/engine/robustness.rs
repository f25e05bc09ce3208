//! No text, however mangled, panics a reader, and how a file was saved does not change what it means.

use super::{cases, hardware};
use crate::document::Intake;
use crate::fuzz;
use crate::scenario::link::Link;
use crate::scenario::{Scenario, decode_text, text_of};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

/// The recorded kernels that are about C++.
fn samples() -> Vec<String> {
    let mut names = Vec::new();
    for folder in ["cpp", "language", "rules"] {
        for entry in std::fs::read_dir(format!(
            "{}/tests/hardware/{folder}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap()
        {
            let file = entry.unwrap().file_name().into_string().unwrap();
            names.extend(
                file.strip_suffix(".cu")
                    .map(|name| format!("{folder}/{name}")),
            );
        }
    }
    names.sort();
    names
}

const NOTEBOOK: &str = include_str!("../lab.ipynb");
const ZIPS: [&[u8]; 2] = [
    include_bytes!("../lab.zip"),
    include_bytes!("../released/lesson.zip"),
];
const WORDS: &str = "( ) [ ] { } < > >> <<< >>> , ; : :: . -> * & = ? ~ # ## ... \" ' “ ” \\ /* // R\"( 0 1 -1 1e99 4294967296 \
    int float void auto const static struct union enum typedef using template typename operator namespace friend \
    __global__ __device__ __shared__ __constant__ extern if else for switch case break return sizeof this threadIdx \
    constexpr decltype goto class new explicit mutable alignas && T N t out \n#define \n#if \n#else \n#endif \n#error \n#include defined __VA_ARGS__ \n é";

/// Of TOML, Markdown and formulas.
const LESSON_WORDS: &str = "\n+++\n \n##\t \n#\t \n```\n \n>\t \n-\t \n \
    \n[run]\n \n[[when]]\n \n[question]\n \n[knobs.k]\n \
    [ ] { } {{ ( ) \" ' \"\"\" = , . ? : / % * _ ` \\ < &#0; ](term: ](view: ](#lesson/ \
    0 -1 0.5 1e99 4294967296 9223372036854775807 nan true none if timed range( repeat( é";
const NOTEBOOK_WORDS: &str =
    r#"[ ] { } " , \n \u0000 \ud800 null 0 code %%cuda %%writefile -a ../ / /content/ .cu é"#;

fn word(words: &'static str) -> impl Strategy<Value = &'static str> {
    select(words.split(' ').collect::<Vec<_>>())
}

fn kernels() -> Vec<String> {
    let source = |name: &String| hardware(name).source().to_string();
    samples().iter().map(source).collect()
}

fn programs() -> Vec<String> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs");
    let mut sources = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|it| it == "cu") {
            sources.push(std::fs::read_to_string(path).unwrap());
        }
    }
    sources.sort();
    sources
}

/// Lessons that need only common files and one kernel, as [`fuzz::lesson`] takes them.
fn lessons() -> Vec<String> {
    let mut texts = Vec::new();
    for id in [
        "start",
        "branch-cost",
        "native",
        "race-of-policies",
        "latency-hiding",
        "data-race",
    ] {
        let files = &crate::lessons::find(id).unwrap().files;
        let (_, kernel) = files.iter().find(|it| it.0.ends_with(".cu")).unwrap();
        texts.push(format!("{}\0{kernel}", files["lesson.md"]));
    }
    texts
}

/// With as much stack as the page has.
fn feed(reader: fn(&[u8]), source: String) {
    let thread = std::thread::Builder::new().stack_size(4 << 20);
    let feeding = thread.spawn(move || reader(source.as_bytes()));
    feeding.unwrap().join().unwrap();
}

/// A real source with a few of its words dropped, replaced or copied from elsewhere in it.
fn mangled(sources: Vec<String>, words: &'static str) -> impl Strategy<Value = String> {
    let edits = prop::collection::vec((any::<Index>(), any::<Index>(), word(words), 0..4), 1..4);
    (select(sources), edits).prop_map(|(source, edits)| {
        let mut words: Vec<&str> = source
            .split_inclusive(|c: char| !c.is_alphanumeric() && c != '_')
            .collect();
        for (at, other, word, how) in edits {
            let at = at.index(words.len());
            let other = words[other.index(words.len())];
            match how {
                0 => words[at] = "",
                1 => words[at] = other,
                2 => words[at] = word,
                _ => words.insert(at, word),
            }
        }
        words.concat()
    })
}

/// A real zip with a few of its bytes changed. Random bytes would never get past its directory.
fn damaged_zip() -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![Just(0), Just(0xff), any::<u8>()];
    let edits = prop::collection::vec((any::<Index>(), byte, 1..5usize), 1..4);
    (select(&ZIPS[..]), edits).prop_map(|(zip, edits)| {
        let mut zip = zip.to_vec();
        for (at, byte, length) in edits {
            let at = at.index(zip.len() - length);
            zip[at..at + length].fill(byte);
        }
        zip
    })
}

fn odd_value() -> impl Strategy<Value = Value> {
    let leaves = json!([
        null,
        true,
        0,
        -1,
        1,
        33,
        1025,
        0.5,
        1e300,
        4294967296u64,
        u64::MAX,
        "",
        "nan",
        "out",
        "k<",
        [],
        {}
    ]);
    let keys = select(
        "length random seed start step text offset buffer records count kernel args grid in out"
            .split(' ')
            .collect::<Vec<_>>(),
    );
    select(leaves.as_array().cloned().unwrap()).prop_recursive(3, 12, 3, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((keys.clone(), inner), 0..3).prop_map(Value::from_iter),
        ]
    })
}

/// A real scenario with one or two values replaced.
fn odd_scenario() -> impl Strategy<Value = String> {
    let keys = "kernel defines grid block shared_bytes args args/in args/out launches warp_size cost step_limit expect tolerance pictures view lesson";
    let edits = prop::collection::vec(
        (select(keys.split(' ').collect::<Vec<_>>()), odd_value()),
        1..3,
    );
    edits.prop_map(|edits| {
        let mut scenario = json!(hardware("cpp/cooperative_groups"));
        for (key, value) in edits {
            match scenario.pointer_mut(&format!("/{key}")) {
                Some(old) => *old = value,
                None => scenario[key] = value,
            }
        }
        scenario.to_string()
    })
}

fn instructions(source: &str, kernel: &Option<String>) -> Vec<String> {
    let mut scenario = Scenario::of_source(source);
    scenario.kernel = kernel.clone();
    let program = scenario.compile(&scenario.parse().unwrap()).unwrap();
    program
        .code
        .iter()
        .map(|instruction| format!("{} {:?}", instruction.line, instruction.op))
        .collect()
}

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn the_preprocessor_survives_any_words(
        words in prop::collection::vec(word(WORDS), 0..60),
        gap in select(&["", " "][..])
    ) {
        fuzz::preprocessor(words.join(gap).as_bytes());
    }

    #[test]
    fn the_parser_survives_any_words(
        words in prop::collection::vec(word(WORDS), 0..30),
        is_inside: bool
    ) {
        let head = if is_inside { "__global__ void k(int* out, int t) {" } else { "" };
        fuzz::compiler(format!("{head} {} }}", words.join(" ")).as_bytes());
    }

    #[test]
    fn a_mangled_file_runs_or_is_refused_at_a_place(source in mangled(kernels(), WORDS)) {
        feed(fuzz::paste, source);
    }

    #[test]
    fn so_does_a_mangled_program(source in mangled(programs(), WORDS)) {
        feed(fuzz::program, source);
    }

    #[test]
    fn a_mangled_lesson_opens_or_is_refused_at_a_line(text in mangled(lessons(), LESSON_WORDS)) {
        fuzz::lesson(text.as_bytes());
    }

    #[test]
    fn an_odd_scenario_runs_or_is_refused(text in odd_scenario()) {
        fuzz::scenario(text.as_bytes());
        fuzz::link(text.as_bytes());
    }

    #[test]
    fn any_bytes_are_refused_by_every_reader(bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        for reader in [fuzz::paste, fuzz::scenario, fuzz::link, fuzz::zip, fuzz::notebook] {
            reader(&bytes);
        }
        fuzz::lesson(&bytes);
        let text = decode_text(&bytes);
        prop_assert!(Scenario::of_source(&text).propose(true).is_err());
        prop_assert!(Scenario::from_json(&text).is_err());
        prop_assert!(Link::decode(&text).is_err());
        for name in ["a.zip", "a.ipynb"] {
            prop_assert!(Intake::unpack(name, &bytes).is_err());
        }
    }

    #[test]
    fn a_mangled_notebook_opens_or_is_refused(
        text in mangled(vec![NOTEBOOK.into()], NOTEBOOK_WORDS)
    ) {
        fuzz::notebook(text.as_bytes());
    }

    #[test]
    fn so_does_a_damaged_zip(zip in damaged_zip()) {
        fuzz::zip(&zip);
    }
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    for sample in samples().iter().step_by(12).map(|name| hardware(name)) {
        let text = format!("/* Größe */ {}", sample.source());
        let wide = |unit: fn(u16) -> [u8; 2], mark: &str| {
            format!("{mark}{text}")
                .encode_utf16()
                .flat_map(unit)
                .collect()
        };
        let saved: [Vec<u8>; 9] = [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\u{feff}{text}").into(),
            text.chars().map(|letter| letter as u8).collect(),
            wide(u16::to_le_bytes, "\u{feff}"),
            wide(u16::to_be_bytes, "\u{feff}"),
            wide(u16::to_le_bytes, ""),
            text.replace("    ", "\u{a0}\u{a0}")
                .replace(" - ", " – ")
                .into(),
            text.replace("'a'", "‘a’")
                .replace("\" failed }\"", "“ failed }”")
                .into(),
        ];
        let expected = instructions(&text, &sample.kernel);
        for (index, bytes) in saved.iter().enumerate() {
            assert!(
                instructions(&text_of(bytes).unwrap(), &sample.kernel) == expected,
                "form {index} of {text}"
            );
        }
    }
}
