//! The launches written in a file that a GPU would refuse. No guess may take their place unsaid.

use crate::cuda::{HostLaunch, MAX_SHARED_BYTES, Unit};
use crate::diagnostic::SourceLine;
use crate::ir::{Kernel, Program};
use crate::machine::{Dim3, Finding, FindingKind, MAX_OPTED_SHARED_BYTES, shape};

#[derive(Clone, Debug, Default)]
pub struct IllegalLaunches {
    pub findings: Vec<Finding>,
    /// The lines of those that are illegal only if the host's code has been read rightly.
    pub suspected: Vec<SourceLine>,
}

/// What is not known of it is taken to be the least that is legal.
struct Written {
    grid: Option<[u32; 3]>,
    block: Option<[u32; 3]>,
    shared_bytes: Option<u64>,
}

impl Written {
    fn fault(&self, kernel: &Kernel, shared_limit: u64) -> Option<(String, String)> {
        let grid = self.grid.map_or(Dim3::linear(1), Dim3);
        let block = self.block.map_or(Dim3::linear(1), Dim3);
        let shared_bytes = self.shared_bytes.unwrap_or(0);
        shape::fault(kernel, grid, block, shared_bytes, shared_limit)
    }
}

impl IllegalLaunches {
    pub fn of(unit: &Unit, program: &Program) -> Self {
        let mut illegal = Self::default();
        let names = unit.kernel_names();
        for launch in unit.host_launches() {
            let kernel = launched_kernel(&launch, &names, program);
            let shared_limit = if launch.may_raise_shared_limit() {
                MAX_OPTED_SHARED_BYTES.into()
            } else {
                MAX_SHARED_BYTES
            };
            let likely = Written {
                grid: launch.written_grid(),
                block: launch.written_block(),
                shared_bytes: launch.shared_bytes(),
            };
            if likely.fault(&kernel, shared_limit).is_none() {
                continue;
            }
            let sure = Written {
                grid: launch.surely(HostLaunch::written_grid),
                block: launch.surely(HostLaunch::written_block),
                shared_bytes: launch.surely(HostLaunch::shared_bytes),
            };
            let span = launch.span();
            let line = program.sources.line_of(span.start);
            let Some((problem, hint)) = sure.fault(&kernel, shared_limit) else {
                illegal.suspected.push(line);
                continue;
            };
            let message = format!("on a GPU, `{}` never runs: {problem}", launch.kernel());
            let finding = Finding::new(FindingKind::BadLaunch, span, line, message, hint);
            if !illegal.findings.iter().any(|it| it.key() == finding.key()) {
                illegal.findings.push(finding);
            }
        }
        illegal
    }
}

/// Unless it is surely one that has been compiled, a kernel that asks for nothing.
fn launched_kernel(launch: &HostLaunch, names: &[String], program: &Program) -> Kernel {
    let name = launch.kernel();
    let is_alone = launch.template_argument(0).is_none() && !names.contains(&format!("{name}#2"));
    match program.kernels.iter().find(|kernel| kernel.name == name) {
        Some(kernel) if is_alone => kernel.clone(),
        _ => Kernel {
            shared_bytes: 0,
            most_threads: None,
            ..program.kernels[0].clone()
        },
    }
}
