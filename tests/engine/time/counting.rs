//! Sectors, turns, caches and queues, and what they add up to.

use super::{counts, counts_of, counts_with, scenario, sectors};
use crate::diagnostic::ErrorKind;
use crate::scenario::sliced::{at_once, counted_outcome};
use crate::timing::model::{Bound, Counts, Direction, Gpu, Occupancy, Resource, Storage};
use serde_json::json;
use std::rc::Rc;

#[test]
fn sectors_follow_from_where_the_lanes_fall() {
    for (value, wanted) in [
        ("a[t]", 4),
        ("a[t + 1]", 5),
        ("a[31 - t]", 4),
        ("a[2 * t]", 8),
        ("a[64 * t]", 32),
        ("a[0]", 1),
        ("((char*)a)[t]", 1),
        ("((double*)a)[t]", 8),
        ("(t % 2 ? a : b)[t]", 8),
    ] {
        assert_eq!(sectors(&format!("c[t] = {value};"))[0], wanted, "{value}");
    }
}

/// The picture of an access works its cost out by itself.
#[test]
fn any_access_costs_what_its_picture_shows() {
    let mut random = fastrand::Rng::with_seed(16);
    for _ in 0..24 {
        let ty = ["char", "short", "float", "double"][random.usize(..4)];
        let index = format!(
            "(t / {} * {} + {}) % 256",
            random.u32(1..4),
            random.u32(..70),
            random.u32(..9)
        );
        let body = format!(
            "__shared__ {ty} s[256];
            if ({}u >> t & 1) {{ s[{index}] = (({ty}*)a)[{index}]; c[t] = s[255 - {index}]; }}",
            random.u32(..) | random.u32(1..)
        );
        let counts = counts(&body);
        assert_eq!(counts.accesses().count(), 4);
        for worst in counts.accesses().filter_map(|access| access.worst.as_ref()) {
            assert_eq!(worst.pattern.cost().0, u64::from(worst.cost), "{body}");
        }
    }
}

#[test]
fn a_pointer_may_lead_some_lanes_to_shared_memory_and_others_to_global() {
    let counts = counts("__shared__ float s[32]; *(t < 8 ? a + t : s + t) = 1;");
    assert_eq!(counts.sectors(Direction::Store), 1);
    assert_eq!(counts.shared_turns(Direction::Store), 1);
}

#[test]
fn the_worst_access_is_the_first_that_wastes_the_most() {
    let counts = counts_with(
        "b[i] = a[i * (i / 32 % 3 + 1)];",
        json!({"grid": 3, "block": 64}),
    );
    let worst = counts.accesses().next().unwrap().worst.as_ref().unwrap();
    assert_eq!([worst.warp.block, worst.warp.warp], [1, 0]);
    assert_eq!([worst.cost, worst.least], [12, 4]);
}

#[test]
fn caches_keep_what_fits_and_start_each_launch_empty() {
    let body = "float v = 0; for (int k = 0; k < 4 * n; k++) v += a[(32 * k + t) % 256]; b[i] = v;";
    let launches = counts_of(&scenario(body, json!({"grid": 3, "launches": [{}, {}]})));
    let load = launches[0].accesses().next().unwrap();
    assert_eq!([load.sectors, load.l2_sectors], [3.0 * 256.0, 3.0 * 32.0]);
    assert_eq!(launches[0].dram_bytes(), 1024);
    assert_eq!(launches[0].estimate(), launches[1].estimate());
    // Twice through 128 KiB, which only an H200's L1 holds.
    let body =
        "float v = 0; for (int k = 0; k < 4 * n; k++) v += a[(32 * k + t) % 1024 * 32]; b[t] = v;";
    let misses = |gpu: &str| {
        let counts = counts_with(body, json!({"gpu": gpu}));
        counts.accesses().next().unwrap().l2_sectors
    };
    assert_eq!(misses("h200"), 1024.0);
    assert!(misses("t4") > 1800.0);
}

#[test]
fn atomics_queue_unless_the_warp_can_add_up_first() {
    let queued = |body: &str| -> f64 {
        let counts = counts_with(body, json!({"grid": 4}));
        counts
            .accesses()
            .map(|it| it.hot_atomics)
            .sum::<f64>()
            .round()
    };
    assert_eq!(queued("atomicAdd(a, 1.0f);"), 128.0);
    assert_eq!(queued("atomicAdd(c, t);"), 4.0);
    assert_eq!(queued("atomicAdd(c + t / 32, t);"), 128.0);
    assert_eq!(queued("atomicAdd(c + i * 128, t);"), 1.0);
}

#[test]
fn constant_memory_serves_one_address_at_a_time() {
    let turns = |index: &str| -> f64 {
        let counts = counts(&format!("b[t] = table[{index}];"));
        let constant = counts
            .accesses()
            .filter(|it| it.storage == Storage::Constant);
        constant.map(|access| access.turns).sum()
    };
    assert_eq!(["3", "n", "t"].map(turns), [0.0, 1.0, 63.0]);
}

#[test]
fn each_limit_can_be_the_slowest() {
    let strided =
        "__shared__ volatile float s[1024]; for (int k = 0; k < n; k++) s[t % 32 * 32] = k;";
    for (body, [grid, block], slowest) in [
        ("doWork(100000);", [1, 1024], Bound::Instructions),
        (
            "for (int k = 0; k < n; k++) b[i * 32 + k] = 1;",
            [1, 1024],
            Bound::Sectors,
        ),
        (strided, [1, 256], Bound::SharedMemory),
        ("atomicAdd(a, 1.0f);", [8, 256], Bound::Atomics),
        (
            "for (int k = 0; k < n; k++) i += 64 + c[i]; b[t] = i;",
            [1, 32],
            Bound::Waiting,
        ),
        ("", [2000, 32], Bound::Blocks),
    ] {
        let counts = counts_with(body, json!({"grid": grid, "block": block}));
        assert_eq!(counts.estimate().slowest(), slowest, "{body}");
        assert!((counts.shares().iter().sum::<f64>() - 1.0).abs() < 1e-9);
    }
    let keys = json!({"grid": 16, "block": 256, "gpu": "t4"});
    let counts = counts_with("if (a[i * 16] > 0) b[i] = 1;", keys);
    assert_eq!(counts.estimate().slowest(), Bound::Bandwidth);
    assert_eq!(
        super::counts("b[t] = a[t];").estimate().bound_by(),
        Bound::Launch
    );
}

#[test]
fn loads_that_need_no_other_are_waited_for_together() {
    let waiting = |body: &str| counts(body).estimate().time_of(Bound::Waiting);
    let one = waiting("b[t] = a[t];");
    assert!(waiting("b[t] = a[t] + a[t + 64] + a[t + 128] + a[t + 192];") < 1.2 * one);
    assert!(waiting("b[t] = a[c[c[t] + 64]];") > 2.6 * one);
}

#[test]
fn the_cost_model_and_the_scheduler_change_no_count_of_a_plain_kernel() {
    let body = "__shared__ float s[64]; s[t] = a[i]; __syncthreads();
        float v = 0;
        for (int k = 0; k < t % 5; k++) v += s[63 - t] * r[t];
        if (t % 3) doWork(7); else b[i] = v;";
    let with = |key: &str, value: &str| -> Counts {
        counts_with(body, json!({"grid": 2, "block": 64, key: value}))
    };
    let plain = with("cost", "instructions");
    assert_eq!(with("cost", "work"), plain);
    let apart = with("scheduler", "independent");
    assert_eq!(apart.issued(), plain.issued());
    assert_eq!(
        apart.sectors(Direction::Load),
        plain.sectors(Direction::Load)
    );
    let ratio = apart.estimate().nanoseconds / plain.estimate().nanoseconds;
    assert!((0.95..1.05).contains(&ratio), "{ratio}");
}

#[test]
fn a_narrow_warp_has_no_estimate() {
    let job = scenario("", json!({"warp_size": 8})).prepare().unwrap();
    let error = at_once(counted_outcome(Rc::new(job), Gpu::H200)).unwrap_err();
    assert_eq!(error.kind, ErrorKind::Unsupported);
}

#[test]
fn every_recorded_kernel_has_a_finite_estimate() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/hardware");
    for folder in ["core", "cpp", "faults", "language", "masks", "rules"] {
        for entry in std::fs::read_dir(format!("{root}/{folder}")).unwrap() {
            let file = entry.unwrap().file_name().into_string().unwrap();
            let Some(name) = file.strip_suffix(".json") else {
                continue;
            };
            let mut scenario = crate::tests::hardware(&format!("{folder}/{name}"));
            scenario.step_limit = Some(20_000);
            for counts in counts_of(&scenario) {
                let work = counts.estimate().work();
                assert!(
                    counts.is_optimised && work > 0.0 && work < 1e7,
                    "{name}: {work}"
                );
            }
        }
    }
}

#[test]
fn occupancy_is_limited_by_what_runs_out_first() {
    for (threads, registers, shared, fraction, resource) in [
        (256, 32, 0, 1.0, Resource::Threads),
        (32, 32, 0, 0.5, Resource::Blocks),
        (768, 32, 0, 0.75, Resource::Threads),
        (256, 64, 0, 0.5, Resource::Registers),
        (256, 32, 48 << 10, 0.5, Resource::SharedMemory),
    ] {
        let occupancy = Occupancy::new(Gpu::H200.rates(), threads, registers, shared);
        assert_eq!(
            (occupancy.fraction(), occupancy.limited_by),
            (fraction, resource)
        );
    }
}
