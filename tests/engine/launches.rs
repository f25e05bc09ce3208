//! One launch of a whole program, stepped by itself on the memory that it had.

use super::buffer;
use crate::figure::memory;
use crate::host::{Process, Status};
use crate::machine::{FindingKind, WarpId};
use crate::scenario::Scenario;
use crate::trace::{Goal, Recording};

const PROGRAM: &str = "
__global__ void add(int* to, const int* from, int n) {
    if (threadIdx.x < n) to[threadIdx.x] = from[threadIdx.x] + 1;
}
int main() {
    int host[3] = {10, 20, 30}, *a, *b, *to, *gone;
    cudaMalloc(&a, 16); cudaMalloc(&b, 16); cudaMalloc(&to, 16); cudaMalloc(&gone, 16);
    cudaFree(gone);
    cudaMemcpy(a, host, sizeof host, cudaMemcpyHostToDevice);
    add<<<1, 32>>>(b, a, 3);
    add<<<1, 32>>>(a, b, 4);
    cudaMemset(a, 0, 16);
}";

fn process() -> Process {
    Scenario::of_source(PROGRAM).process().unwrap()
}

#[test]
fn it_has_the_data_the_names_and_the_findings_of_the_whole_run() {
    let mut process = process();
    assert_eq!(process.advance_to_launch(1, 1 << 30), Status::Paused);
    let job = process.gpu().job().unwrap();
    assert!(matches!(process.advance(1 << 30), Status::Ended(_)));

    let name = |index| job.region(index).unwrap().name.clone();
    let names = Vec::from_iter(memory::regions(&job).into_iter().map(name));
    assert_eq!(names, ["to", "from", "to#2"]);

    let followed = Some((WarpId::default(), Goal::Start));
    let trace = Recording::new(job, followed).into_trace().unwrap();
    assert_eq!(buffer(&trace, "to")[..3], [12, 22, 32]);
    let metrics = process.gpu().timeline().launches[1].metrics;
    assert_eq!(trace.outcome.totals.cycles, metrics.cycles);

    let [found] = process.findings() else {
        panic!("{:?}", process.findings())
    };
    assert_eq!(found.kind, FindingKind::Uninitialized);
    let (launch, own) = found.in_launch.clone().unwrap();
    assert_eq!((launch, vec![own]), (1, trace.outcome.journal.findings));
}
