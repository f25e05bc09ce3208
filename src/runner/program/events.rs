//! What a program has asked of the GPU, in words.

use crate::host::gpu::{Deed, Direction, Entry, LaunchRecord, Residence};
use crate::machine::Dim3;
use crate::scenario::link::ProgramPlace;
use crate::scenario::typed::show_dimensions;
use crate::words::{count, grouped};

pub struct Event {
    pub entry: Entry,
    /// Events in a row that have the same are one segment of the timeline: "free", "to host", or a
    /// kernel's name.
    pub sort: String,
    /// The memory that it is about. May be empty.
    pub name: String,
    /// A launch's grid and block.
    shape: [[u32; 3]; 2],
}

fn bytes_in_words(bytes: u64) -> String {
    for (unit, size) in [("MiB", 1 << 20), ("KiB", 1 << 10)] {
        if bytes >= size && bytes.is_multiple_of(size) {
            return format!("{} {unit}", grouped(bytes / size));
        }
    }
    count(bytes, "byte")
}

impl Event {
    pub fn new(entry: &Entry, launches: &[LaunchRecord]) -> Self {
        let mut shape = [[1; 3]; 2];
        let (sort, name) = match &entry.deed {
            Deed::Allocate { name, .. } => ("allocate".into(), name.as_str()),
            Deed::Free { name, .. } => ("free".into(), name.as_str()),
            Deed::Set { name, .. } => ("set".into(), name.as_str()),
            Deed::Copy {
                to,
                from,
                direction,
                ..
            } => match direction {
                Direction::ToDevice => ("to device".into(), to.as_str()),
                Direction::ToHost => ("to host".into(), from.as_str()),
                Direction::WithinHost | Direction::WithinDevice => ("copy".into(), from.as_str()),
            },
            Deed::Launch(number) => {
                let launch = &launches[*number as usize];
                shape = [launch.grid, launch.block];
                (launch.kernel.clone(), "")
            }
            Deed::RefusedLaunch {
                kernel,
                grid,
                block,
            } => {
                shape = [*grid, *block];
                (format!("{kernel} does not run"), "")
            }
            Deed::Wait => ("wait".into(), ""),
        };
        Self {
            entry: entry.clone(),
            sort,
            name: name.into(),
            shape,
        }
    }

    pub fn launch(&self) -> Option<u32> {
        match self.entry.deed {
            Deed::Launch(number) => Some(number),
            _ => None,
        }
    }

    pub fn place(&self) -> ProgramPlace {
        let on_host = ProgramPlace::Host(self.entry.step);
        self.launch().map_or(on_host, ProgramPlace::Launch)
    }

    /// Its sort, with the names of one or more events of that sort.
    pub fn label(&self, names: &str) -> String {
        let label = match self.entry.deed {
            Deed::Copy {
                direction: Direction::ToDevice | Direction::ToHost,
                ..
            } => format!("{names} {}", self.sort),
            _ => format!("{} {names}", self.sort),
        };
        label.trim().into()
    }

    pub fn detail(&self) -> String {
        let [grid, block] = self.shape.map(|sides| show_dimensions(Dim3(sides)));
        let detail = match self.entry.deed {
            Deed::Allocate {
                bytes, residence, ..
            } if residence != Residence::Device => {
                format!("{}, {}", bytes_in_words(bytes), residence.adjective())
            }
            Deed::Allocate { bytes, .. }
            | Deed::Free { bytes, .. }
            | Deed::Set { bytes, .. }
            | Deed::Copy { bytes, .. } => bytes_in_words(bytes),
            Deed::Launch(_) | Deed::RefusedLaunch { .. } => format!("grid {grid}, block {block}"),
            Deed::Wait => "for the device".into(),
        };
        match self.entry.stream {
            Some(stream @ 1..) => format!("{detail}, stream {stream}"),
            _ => detail,
        }
    }
}
