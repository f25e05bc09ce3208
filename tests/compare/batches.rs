//! Checks the programs that the environment asks for, in batches, on every core.

use std::env::var;
use std::fs::{create_dir_all, remove_dir_all, remove_file, write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{available_parallelism, scope};

use crate::failure::{Failure, summary};
use crate::generator::Program;

const QUICK_COUNT: u64 = 200;
/// Enough to hide what starting `g++` and linking cost.
const PROGRAMS_IN_A_BATCH: u64 = 50;

/// Is given programs, and the folder that holds their files.
type Check = fn(&[Program], &Path) -> Vec<Failure>;

fn number_in(variable: &str) -> Option<u64> {
    let number = var(variable).ok()?.parse();
    Some(number.unwrap_or_else(|_| panic!("{variable} must be a whole number")))
}

fn wanted_seeds() -> Range<u64> {
    let (first, default_count) = match number_in("COMPARE_SEED") {
        Some(seed) => (seed, 1),
        None => (1, QUICK_COUNT),
    };
    let count = number_in("COMPARE_COUNT").unwrap_or(default_count);
    assert!(count > 0, "COMPARE_COUNT must be at least 1");
    first..first + count
}

/// Each range has its own, so that trying one seed keeps the failures of a long run.
fn empty_folder(name: &str, seeds: &Range<u64>) -> PathBuf {
    let name = format!("compare/{name}-{}-{}", seeds.start, seeds.end - 1);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if folder.exists() {
        remove_dir_all(&folder).unwrap();
    }
    create_dir_all(&folder).unwrap();
    folder
}

/// Only the programs that fail leave their files.
fn check_batch(seeds: Range<u64>, folder: &Path, check: Check) -> Vec<Failure> {
    let programs: Vec<Program> = seeds.map(Program::generate).collect();
    for program in &programs {
        write(program.file_in(folder), &program.source).unwrap();
    }
    let failures = check(&programs, folder);
    for program in &programs {
        if !failures.iter().any(|failure| failure.seed == program.seed) {
            remove_file(program.file_in(folder)).unwrap();
        }
    }
    failures
}

pub fn check_programs(folder_name: &str, check: Check) {
    let seeds = wanted_seeds();
    let folder = empty_folder(folder_name, &seeds);
    let next = AtomicU64::new(seeds.start);
    let work = || {
        let mut failures = Vec::new();
        loop {
            let start = next.fetch_add(PROGRAMS_IN_A_BATCH, Ordering::Relaxed);
            if start >= seeds.end {
                return failures;
            }
            let end = seeds.end.min(start + PROGRAMS_IN_A_BATCH);
            failures.extend(check_batch(start..end, &folder, check));
        }
    };
    let mut failures = Vec::new();
    scope(|scope| {
        let cores = available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        for worker in workers {
            failures.extend(worker.join().unwrap());
        }
    });
    assert!(
        failures.is_empty(),
        "{} failures in {} programs. COMPARE_SEED=n runs one alone. The shortest of each kind:\n{}",
        failures.len(),
        seeds.end - seeds.start,
        summary(failures)
    );
}
