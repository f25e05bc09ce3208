//! A profile, as JSON.

use super::{LaunchRow, Profile};
use crate::diagnostic::SourceLine;
use crate::host::Process;
use crate::machine::Dim3;
use crate::scenario::{program_report, report};
use crate::timing::model::{Bound, Gpu};
use crate::timing::profile::{Advice, AdviceKind};
use crate::trace::Outcome;
use serde::Serialize;
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct ProfileReport<'a> {
    gpu: Gpu,
    gpu_is_measured: bool,
    nanoseconds: u64,
    launches: Vec<LaunchReport<'a>>,
    findings: Vec<Value>,
    cut_short: bool,
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exit_code: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scheduler_note: Option<&'a str>,
}

#[derive(Serialize)]
struct LaunchReport<'a> {
    kernel: &'a str,
    grid: Dim3,
    block: Dim3,
    nanoseconds: u64,
    bound_by: Bound,
    /// The nanoseconds that each alone would take.
    limits: BTreeMap<Bound, u64>,
    occupancy: f64,
    load_sectors: u64,
    store_sectors: u64,
    shared_load_turns: u64,
    shared_store_turns: u64,
    instructions: u64,
    dram_bytes: u64,
    registers: u32,
    /// Only for the launches that the text has a sentence on.
    #[serde(flatten)]
    told: Option<Told>,
}

#[derive(Serialize)]
struct Told {
    sentence: String,
    advice: Vec<AdviceReport>,
}

#[derive(Serialize)]
struct AdviceReport {
    kind: AdviceKind,
    line: SourceLine,
    message: String,
    saves_nanoseconds: u64,
}

impl<'a> ProfileReport<'a> {
    pub fn of_kernels(profile: &'a Profile, outcome: &Outcome) -> Self {
        let findings = outcome.journal.findings.iter().map(report::finding_json);
        Self::new(profile, findings.collect())
    }

    pub fn of_program(profile: &'a Profile, process: &Process) -> Self {
        let findings = process.findings().iter();
        let findings = findings.map(|finding| program_report::finding_json(process, finding));
        Self {
            stopped: program_report::refusal(process),
            ..Self::new(profile, findings.collect())
        }
    }

    fn new(profile: &'a Profile, findings: Vec<Value>) -> Self {
        let mut launches = Vec::from_iter(profile.launches.iter().map(LaunchReport::new));
        for group in profile.groups() {
            let advice = group.slowest.advice().into_iter();
            launches[group.number].told = Some(Told {
                sentence: group.slowest.sentence(),
                advice: advice.map(AdviceReport::new).collect(),
            });
        }
        Self {
            gpu: profile.gpu,
            gpu_is_measured: profile.gpu.is_measured(),
            nanoseconds: profile.total.nanoseconds.round() as u64,
            launches,
            findings,
            cut_short: profile.is_cut_short,
            notes: profile.notes(),
            exit_code: profile.exit_code,
            scheduler_note: profile.scheduler_note.as_deref(),
            stopped: None,
        }
    }
}

impl<'a> LaunchReport<'a> {
    fn new(row: &'a LaunchRow) -> Self {
        let figures = &row.figures;
        let limit = |&bound: &Bound| (bound, figures.time_of(bound).round() as u64);
        Self {
            kernel: &row.kernel,
            grid: row.grid,
            block: row.block,
            nanoseconds: figures.nanoseconds.round() as u64,
            bound_by: row.bound_by,
            limits: Bound::LIMITS.iter().map(limit).collect(),
            occupancy: row.occupancy,
            load_sectors: figures.load_sectors,
            store_sectors: figures.store_sectors,
            shared_load_turns: figures.shared_load_turns,
            shared_store_turns: figures.shared_store_turns,
            instructions: figures.instructions,
            dram_bytes: figures.dram_bytes,
            registers: row.registers,
            told: None,
        }
    }
}

impl AdviceReport {
    fn new(advice: Advice) -> Self {
        Self {
            kind: advice.kind,
            line: advice.line,
            message: advice.text,
            saves_nanoseconds: advice.saves.unwrap_or(0.0).round() as u64,
        }
    }
}
