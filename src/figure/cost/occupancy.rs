//! How full a launch keeps a multiprocessor.

use crate::timing::profile::LaunchProfile;
use crate::words::percent;
use serde::{Deserialize, Serialize};

/// All in warps, of one multiprocessor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OccupancyView {
    /// What this grid gives the busiest, what would fit, and what there is room for at most.
    pub reached: u32,
    pub warps: u32,
    pub most_warps: u32,
    /// What runs out: in a few words, and as a sentence.
    pub limiter: String,
    pub sentence: String,
}

impl OccupancyView {
    pub fn new(launch: &LaunchProfile) -> Self {
        let occupancy = launch.estimate.occupancy;
        let reached = launch.figures().resident_warps as u32;
        let resource = occupancy.limited_by.label();
        let mut limiter = match occupancy.warps < occupancy.most_warps {
            _ if !occupancy.block_fits() => format!("too little room for a block's {resource}"),
            true => format!("limited by {resource}"),
            false => "all warps fit".into(),
        };
        if reached < occupancy.warps {
            let share = percent(reached.into(), occupancy.most_warps.into());
            limiter += &format!("; this grid fills {share}%");
        }
        Self {
            reached,
            warps: occupancy.warps,
            most_warps: occupancy.most_warps,
            limiter,
            sentence: launch.occupancy_sentence(),
        }
    }

    pub fn headline(&self) -> String {
        let share = percent(self.warps.into(), self.most_warps.into());
        format!("{share}% occupancy")
    }
}
