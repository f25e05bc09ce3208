//! The lessons' kernels leave in their buffers what they left on a real GPU.

use serde_json::{Map, Value};
use std::process::Command;

/// `expf`, `sinf` and `atanf` may differ from the GPU's in their last bits.
const TOLERANCE: f64 = 1e-6;

fn agree(ours: &Value, recorded: &Value) -> bool {
    match (ours.as_f64(), recorded.as_f64()) {
        (Some(a), Some(b)) if recorded.is_f64() => (a - b).abs() <= TOLERANCE * b.abs().max(1.0),
        _ => ours == recorded,
    }
}

#[test]
fn every_recorded_page() {
    let pages: Map<String, Value> =
        serde_json::from_str(include_str!("hardware/lessons.json")).unwrap();
    assert!(pages.len() >= 135);
    for (link, buffers) in pages {
        let (path, _) = link.split_once('?').unwrap();
        assert!(
            path.rsplit('/').next().unwrap().parse::<u32>().is_ok(),
            "{link} does not name the revision that was recorded"
        );
        let run = Command::new(env!("CARGO_BIN_EXE_warpscope"))
            .args(["run", &link, "--json"])
            .output()
            .unwrap();
        let report: Value = serde_json::from_slice(&run.stdout).unwrap();
        for (name, recorded) in buffers.as_object().unwrap() {
            let ours = report["buffers"][name].as_array().unwrap();
            let recorded = recorded.as_array().unwrap();
            let same =
                ours.len() == recorded.len() && ours.iter().zip(recorded).all(|(a, b)| agree(a, b));
            assert!(
                same,
                "{link}: `{name}` is {ours:?}, and the GPU gave {recorded:?}"
            );
        }
    }
}
