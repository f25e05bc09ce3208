//! Says how programs fail, in as few words as can be acted on.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::generator::{LANES, Program};

const KINDS_SHOWN: usize = 25;
const OTHER_SEEDS_SHOWN: usize = 8;

#[derive(Clone)]
pub struct Fault {
    /// The same for faults that probably have one cause.
    pub kind: String,
    pub evidence: String,
}

pub struct Failure {
    pub seed: u64,
    source_bytes: usize,
    file: PathBuf,
    fault: Fault,
}

impl Failure {
    pub fn new(program: &Program, file: PathBuf, fault: Fault) -> Self {
        Self {
            seed: program.seed,
            source_bytes: program.source.len(),
            file,
            fault,
        }
    }
}

/// Each as `line type value`. Lanes may print in any order among themselves.
fn shown_by(lane: usize, printed: &str) -> Vec<&str> {
    let prefix = format!("{lane} ");
    printed
        .lines()
        .filter_map(|line| line.strip_prefix(&prefix))
        .collect()
}

/// The statement that showed a value, and a sentence about it.
fn describe<'a>(source: &'a str, shown: Option<&&str>) -> (&'a str, String) {
    let Some(shown) = shown else {
        return ("", "nothing more".into());
    };
    let (line, value) = shown.split_once(' ').unwrap_or(("", shown));
    let index = line.parse::<usize>().unwrap_or(0).wrapping_sub(1);
    let statement = source.lines().nth(index).unwrap_or_default().trim();
    (statement, format!("{value}, from line {line}: {statement}"))
}

/// The generator ends a pattern's lines with its name.
fn topic(statement: &str) -> &str {
    statement
        .split_once("// ")
        .map_or("plain statements", |(_, name)| name)
}

fn first_difference(source: &str, expected: &str, actual: &str) -> Option<Fault> {
    for lane in 0..LANES {
        let (expected, actual) = (shown_by(lane, expected), shown_by(lane, actual));
        assert!(!expected.is_empty(), "a program must show something");
        for index in 0..expected.len().max(actual.len()) {
            if expected.get(index) != actual.get(index) {
                let (statement, expected) = describe(source, expected.get(index));
                let (_, actual) = describe(source, actual.get(index));
                return Some(Fault {
                    kind: format!("another value in {}", topic(statement)),
                    evidence: format!(
                        "value {index} of lane {lane}\nexpected: {expected}\nactual:   {actual}"
                    ),
                });
            }
        }
    }
    None
}

pub fn fault_between(
    program: &Program,
    expected: Result<String, Fault>,
    actual: Result<String, Fault>,
) -> Option<Fault> {
    match (expected, actual) {
        (Ok(expected), Ok(actual)) => first_difference(&program.source, &expected, &actual),
        (Err(fault), _) | (_, Err(fault)) => Some(fault),
    }
}

pub fn summary(mut failures: Vec<Failure>) -> String {
    failures.sort_by_key(|failure| (failure.source_bytes, failure.seed));
    let mut by_kind: BTreeMap<&str, Vec<&Failure>> = BTreeMap::new();
    for failure in &failures {
        by_kind
            .entry(&failure.fault.kind)
            .or_default()
            .push(failure);
    }
    let mut groups: Vec<_> = by_kind.into_values().collect();
    groups.sort_by_key(|group| Reverse(group.len()));
    let mut text = String::new();
    for group in groups.iter().take(KINDS_SHOWN) {
        let shortest = group[0];
        text += &format!(
            "\n{} × {}\nseed {}: {}\n{}\n",
            group.len(),
            shortest.fault.kind,
            shortest.seed,
            shortest.file.display(),
            shortest.fault.evidence
        );
        if group.len() > 1 {
            let others = group[1..].iter().take(OTHER_SEEDS_SHOWN);
            let seeds: Vec<u64> = others.map(|failure| failure.seed).collect();
            text += &format!("the next shortest: {seeds:?}\n");
        }
    }
    if groups.len() > KINDS_SHOWN {
        text += &format!("\nand {} more kinds\n", groups.len() - KINDS_SHOWN);
    }
    text
}

#[test]
fn a_difference_names_its_lane_and_statement() {
    let source = "first;\nsecond;";
    let line = |lane| format!("{lane} 2 int 7\n");
    let expected: String = (0..LANES).map(line).collect();
    let evidence = |actual: &str| first_difference(source, &expected, actual).map(|f| f.evidence);

    assert_eq!(
        evidence(&(0..LANES).rev().map(line).collect::<String>()),
        None
    );
    assert_eq!(
        evidence(&expected.replace("3 2 int 7", "3 2 int 8")).unwrap(),
        "value 0 of lane 3\nexpected: int 7, from line 2: second;\n\
         actual:   int 8, from line 2: second;"
    );
    let (short, long) = (expected.replace(&line(1), ""), expected.clone() + &line(1));
    assert!(
        evidence(&short)
            .unwrap()
            .ends_with("actual:   nothing more")
    );
    assert!(evidence(&long).unwrap().contains("expected: nothing more"));
}
