//! The launches that a GPU refuses.

use super::{Dim3, MAX_BLOCK_THREADS, MAX_OPTED_SHARED_BYTES};
use crate::ir::Kernel;
use crate::words::{count, grouped};

const LARGEST_BLOCK: [u32; 3] = [1024, 1024, 64];
const LARGEST_GRID: [u32; 3] = [i32::MAX as u32, 65_535, 65_535];
const AXES: [char; 3] = ['x', 'y', 'z'];

/// What is wrong with a launch, and how to mend it. `shared_limit` is on a block's shared memory
/// in all, of which `dynamic_bytes` are the launch's.
pub fn fault(
    kernel: &Kernel,
    grid: Dim3,
    block: Dim3,
    dynamic_bytes: u64,
    shared_limit: u64,
) -> Option<(String, String)> {
    const MORE_BLOCKS: &str = "use smaller blocks, such as 256 threads, and more of them. The grid \
                               comes first, as in `<<<blocks, threads>>>`";
    let threads = block.count();
    let shared = dynamic_bytes.saturating_add(kernel.shared_bytes.into());
    let (problem, hint) = if grid.count() == 0 {
        let hint = "round the division up, as in `(n + threads - 1) / threads`, and skip the \
                    launch if there is no data";
        ("its grid has no blocks".into(), hint)
    } else if threads == 0 {
        let hint = "each side of a block is at least 1";
        ("its blocks have no threads".into(), hint)
    } else if threads > MAX_BLOCK_THREADS {
        let threads = count(threads, "thread");
        let problem = format!("its blocks have {threads}, and a GPU allows 1,024");
        (problem, MORE_BLOCKS)
    } else if let Some(problem) = too_long("blocks are", block, LARGEST_BLOCK) {
        (problem, "lay the block out along x and y")
    } else if let Some(problem) = too_long("grid is", grid, LARGEST_GRID) {
        let hint = "put the long side in x, and see that the size is not negative";
        (problem, hint)
    } else if let Some(most) = kernel.most_threads.filter(|&most| threads > most.into()) {
        let threads = count(threads, "thread");
        let problem = format!("its blocks have {threads}, and `__launch_bounds__` allows {most}");
        (problem, "use smaller blocks, or raise the bound")
    } else if shared > shared_limit {
        let problem = format!(
            "a block needs {} of shared memory, and may have {}",
            count(shared, "byte"),
            grouped(shared_limit)
        );
        let hint = if shared <= MAX_OPTED_SHARED_BYTES.into() {
            "use less, or raise `cudaFuncAttributeMaxDynamicSharedMemorySize` with \
             `cudaFuncSetAttribute`"
        } else {
            "the size is that of one block's share, not of all the data"
        };
        (problem, hint)
    } else {
        return None;
    };
    Some((problem, hint.into()))
}

fn too_long(subject: &str, size: Dim3, largest: [u32; 3]) -> Option<String> {
    let axis = (0..3).find(|&axis| size.0[axis] > largest[axis])?;
    Some(format!(
        "its {subject} {} long in {}, and a GPU allows {}",
        grouped(size.0[axis].into()),
        AXES[axis],
        grouped(largest[axis].into())
    ))
}
