//! The pictures that a scenario can ask for. Each finds its data by name, in the run's memory.

use crate::diagnostic::{Result, bail};
use crate::ir::Scalar;
use crate::trace::Moment;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Picture {
    Queues(super::queues::Queues),
}

/// A buffer or an array of the run, at one step.
#[derive(Clone, Copy)]
pub struct Bound<'a> {
    moment: &'a Moment,
    pub region: usize,
    pub ty: Scalar,
    pub length: u32,
}

impl<'a> Bound<'a> {
    pub fn find(moment: &'a Moment, name: &str) -> Result<Self> {
        let job = moment.trace.job();
        let Some((region, ty)) =
            job.region_named(name).and_then(|index| Some((index, job.region(index)?.element)))
        else {
            bail!(None, "this picture shows `{name}`, and the kernel has no buffer or shared array of that name"; "bring that name back to see it");
        };
        Ok(Self { moment, region, ty, length: moment.memory_of(region).bytes_of(region) / ty.size() })
    }

    pub fn bits(self, index: u32) -> Option<u64> {
        self.moment.memory_of(self.region).element(self.region, self.ty, index)
    }
}

pub fn require_variable(moment: &Moment, name: &str) -> Result<()> {
    if moment.trace.job().program.variables.iter().all(|variable| variable.name != name) {
        bail!(None, "this picture follows the variable `{name}`, and the kernel has none of that name"; "bring that name back to see it");
    }
    Ok(())
}
