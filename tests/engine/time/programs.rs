//! A whole program's timers read the model.

use crate::host::{Process, Status};
use crate::scenario::Scenario;
use crate::timing::model::Gpu;

/// Its exit code is what `result` gives, of `ms` between two events around a launch.
fn run(result: &str, gpu: Gpu) -> Process {
    let mut scenario = Scenario::of_source(&format!(
        "__global__ void k(float* sum) {{ atomicAdd(sum, 1.0f); }}
        int main() {{
            float *sum, ms;
            cudaMalloc(&sum, 4);
            cudaMemset(sum, 0, 4);
            cudaEvent_t start, end;
            cudaEventCreate(&start);
            cudaEventCreate(&end);
            cudaEventRecord(start);
            k<<<128, 256>>>(sum);
            cudaEventRecord(end);
            cudaEventSynchronize(end);
            return {result};
        }}"
    ));
    scenario.gpu = Some(gpu);
    let mut process = scenario.process().unwrap();
    process.skip_unread_times();
    while process.advance(1 << 20) == Status::Running {}
    process
}

#[test]
fn events_give_the_estimate_for_the_scenarios_gpu() {
    for &gpu in Gpu::ALL {
        let process = run("cudaEventElapsedTime(&ms, start, end), int(ms * 1000)", gpu);
        let estimate = process.gpu().timeline().launches[0].estimate.unwrap();
        assert_eq!(estimate.occupancy.most_warps, gpu.rates().most_warps);
        let microseconds = f64::from(process.end().unwrap().exit_code().unwrap());
        assert!(microseconds > 32.768 * gpu.rates().float_atomic_ns);
        assert!((microseconds - estimate.nanoseconds / 1000.0).abs() < 2.0);
    }
}

#[test]
fn a_time_that_nothing_can_read_need_not_be_estimated() {
    let process = run("0", Gpu::H200);
    assert_eq!(process.gpu().timeline().launches[0].estimate, None);
}
