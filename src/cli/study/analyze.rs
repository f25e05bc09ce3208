//! `warpscope analyze`.

use super::{SAMPLED_INSTRUCTIONS, write_table};
use crate::analysis::{Analysis, Liveness, Rule, VariableVerdict};
use crate::cli::input::Failure;
use crate::cli::overrides::Overrides;
use crate::diagnostic::Result;
use crate::scenario::Scenario;
use crate::timing::Sample;
use crate::words::{grouped, percent};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::rc::Rc;

struct KernelReport {
    name: String,
    /// For each rule, the scalar instructions and all of them.
    written: [(u64, u64); 2],
    /// Nothing if no launch could be made.
    executed: Option<[(u64, u64); 2]>,
    is_cut: bool,
    /// With no scalars, and then by each rule. Nothing if the kernel is too large to allocate.
    bytes_per_warp: Option<Vec<u64>>,
}

pub fn run(
    argument: &str,
    json: bool,
    overrides: &Overrides,
    out: &mut impl Write,
) -> std::result::Result<(), Failure> {
    let input = overrides.read_kernels(argument)?;
    let mut kernels = Vec::new();
    let mut variables = Vec::new();
    let mut errors = String::new();
    for scenario in each_kernel(&input.scenario).map_err(|error| input.failure(&error))? {
        match analyse(&scenario, &mut variables) {
            Ok(kernel) => kernels.push(kernel),
            Err(error) => errors += &input.failure(&error).0,
        }
    }
    if kernels.is_empty() {
        return Err(Failure(errors));
    } else if !errors.is_empty() {
        eprintln!("{errors}warning: only the kernels that compile are analysed");
    }
    if json {
        let variable = |variable: &VariableVerdict| {
            let mut verdict = json!({
                "name": variable.name,
                "line": variable.line.number,
                "convergent": variable.marks[0].is_none(),
                "lifetime": variable.marks[1].is_none(),
            });
            if let Some(path) = variable.line.file.path() {
                verdict["file"] = json!(path);
            }
            verdict
        };
        let variables: Vec<Value> = variables.iter().map(variable).collect();
        writeln!(
            out,
            "{}",
            json!({"variables": variables, "kernels": Vec::from_iter(kernels.iter().map(to_json))})
        )?;
    } else {
        summary(out, &variables, &kernels)?;
    }
    Ok(())
}

/// The scenario itself if it says what to run, or else one for each kernel of its source.
fn each_kernel(scenario: &Scenario) -> Result<Vec<Scenario>> {
    let unit = scenario.parse()?;
    let names = unit.kernel_names();
    if scenario.kernel.is_some() || !scenario.launches.is_empty() || names.len() < 2 {
        return Ok(vec![scenario.clone()]);
    }
    let with_kernel = |name: String| {
        let mut scenario = scenario.clone();
        scenario.kernel = Some(name);
        scenario
    };
    Ok(names.into_iter().map(with_kernel).collect())
}

fn analyse(scenario: &Scenario, variables: &mut Vec<VariableVerdict>) -> Result<KernelReport> {
    let proposal = scenario.propose(false)?;
    let analysis = Analysis::new(proposal.program.clone())?;
    analysis.add_variables(variables);
    let names: Vec<&str> = proposal
        .program
        .kernels
        .iter()
        .map(|kernel| &*kernel.name)
        .collect();
    let sample = match proposal.scenario.job(proposal.program.clone()) {
        Ok(job) => Some(Sample::new(Rc::new(job), SAMPLED_INSTRUCTIONS)),
        Err(error) => {
            eprintln!("warning: `{}` was not run: {error}", names[0]);
            None
        }
    };
    let bytes = |rule| {
        Ok(analysis
            .allocate(rule, Liveness::Warp)?
            .bytes_per_warp(scenario.warp_size()))
    };
    let bytes_per_warp: Result<Vec<u64>> = [None, Some(Rule::Convergent), Some(Rule::Lifetime)]
        .into_iter()
        .map(bytes)
        .collect();
    Ok(KernelReport {
        name: match &proposal.scenario.kernel {
            Some(name) if names.len() == 1 => name.clone(),
            _ => names.join(", "),
        },
        written: Rule::ALL.map(|rule| analysis.as_written(rule)),
        executed: sample
            .as_ref()
            .map(|sample| Rule::ALL.map(|rule| sample.scalar_share(&analysis, rule))),
        is_cut: sample.is_some_and(|sample| sample.is_cut),
        bytes_per_warp: bytes_per_warp.ok(),
    })
}

fn to_json(kernel: &KernelReport) -> Value {
    let share = |[convergent, lifetime]: [(u64, u64); 2]| {
        json!({
            "instructions": lifetime.1,
            "convergent": convergent.0,
            "lifetime": lifetime.0,
        })
    };
    let bytes =
        |bytes: &Vec<u64>| json!({"plain": bytes[0], "convergent": bytes[1], "lifetime": bytes[2]});
    json!({
        "name": kernel.name,
        "written": share(kernel.written),
        "executed": kernel.executed.map(share),
        "run_was_cut": kernel.is_cut,
        "register_bytes": kernel.bytes_per_warp.as_ref().map(bytes),
    })
}

fn summary(
    out: &mut impl Write,
    variables: &[VariableVerdict],
    kernels: &[KernelReport],
) -> io::Result<()> {
    let variable = |variable: &VariableVerdict| {
        let verdicts = variable
            .marks
            .map(|mark| if mark.is_some() { "vector" } else { "scalar" }.to_string());
        [variable.name.clone(), variable.line.compact()]
            .into_iter()
            .chain(verdicts)
            .collect()
    };
    write_table(
        out,
        &["variable", "line", "convergent", "lifetime"],
        &Vec::from_iter(variables.iter().map(variable)),
    )?;
    for kernel in kernels {
        let row = |label: String, cells: [String; 2]| [label].into_iter().chain(cells).collect();
        let share = |(scalar, all): (u64, u64)| {
            format!(
                "{} of {} ({}%)",
                grouped(scalar),
                grouped(all),
                percent(scalar, all)
            )
        };
        let mut rows: Vec<Vec<String>> =
            vec![row("scalar as written".into(), kernel.written.map(share))];
        let cut = if kernel.is_cut {
            ", at the run's start"
        } else {
            ""
        };
        rows.extend(
            kernel
                .executed
                .map(|shares| row(format!("scalar as executed{cut}"), shares.map(share))),
        );
        rows.extend(kernel.bytes_per_warp.as_ref().map(|bytes| {
            row(
                format!("register bytes a warp, from {}", grouped(bytes[0])),
                [bytes[1], bytes[2]].map(grouped),
            )
        }));
        writeln!(out)?;
        write_table(out, &[&kernel.name, "convergent", "lifetime"], &rows)?;
    }
    Ok(())
}
