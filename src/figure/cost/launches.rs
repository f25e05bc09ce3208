//! A whole program's launches, by what they take.

use crate::host::gpu::LaunchRecord;
use serde::{Deserialize, Serialize};

const MOST_LISTED: usize = 24;

/// One launch or, in a program that makes many, all those of one kernel and shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LaunchCost {
    pub kernel: String,
    /// The number of the first, from 0, and what sets its time.
    pub launch: u32,
    pub bound_by: String,
    pub count: u64,
    /// Of all of them together.
    pub nanoseconds: f64,
}

impl LaunchCost {
    /// Launches that come after the list is full, and are like none in it, are left out.
    pub fn list(records: &[LaunchRecord]) -> Vec<Self> {
        let mut list: Vec<Self> = Vec::new();
        for (launch, record) in (0..).zip(records) {
            let Some(estimate) = record.estimate else {
                continue;
            };
            let is_alike = |cost: &Self| {
                let first = &records[cost.launch as usize];
                records.len() > MOST_LISTED
                    && first.kernel == record.kernel
                    && (first.grid, first.block) == (record.grid, record.block)
            };
            if let Some(alike) = list.iter().position(is_alike) {
                list[alike].count += 1;
                list[alike].nanoseconds += estimate.nanoseconds;
            } else if list.len() < MOST_LISTED {
                list.push(Self {
                    kernel: record.kernel.clone(),
                    launch,
                    bound_by: estimate.bound_by().label().into(),
                    count: 1,
                    nanoseconds: estimate.nanoseconds,
                });
            }
        }
        list
    }
}
