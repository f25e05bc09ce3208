//! One word for one thing.

pub const TERMS: &[(&str, &str)] = &[
    (
        "atomic",
        "A read, a change and a write of one address, as a single step that no other thread can \
         come between.",
    ),
    (
        "ballot",
        "A vote in which each lane sets one bit of a 32-bit number. Every lane that takes part \
         gets that same number.",
    ),
    (
        "bank",
        "One of shared memory's 32 parts. Word w lies in bank w mod 32, and a bank serves one \
         word at a time.",
    ),
    (
        "barrier",
        "A place that no thread of a block passes until all of them have reached it: \
         `__syncthreads()`.",
    ),
    (
        "block",
        "A group of up to 1,024 threads that can share memory and wait for each other. The GPU \
         cuts it into warps.",
    ),
    (
        "blockDim",
        "The number of threads in a block. `blockDim.x` is its width.",
    ),
    (
        "blockIdx",
        "The number of a thread's block within the grid, from 0. All lanes of a warp have the \
         same.",
    ),
    (
        "cache",
        "Fast memory in which the GPU keeps, by itself, what has lately been read from global \
         memory.",
    ),
    (
        "coalesced",
        "A warp's access is coalesced if its lanes' addresses lie side by side, so that it \
         takes the fewest sectors.",
    ),
    (
        "critical path",
        "The longest chain of operations that must follow one another. No number of processors \
         beats it.",
    ),
    (
        "cycle",
        "One tick of a warp's clock. The cost model says what takes a cycle.",
    ),
    (
        "divergence",
        "The lanes of one warp want different code, so the warp runs each side in turn while the \
         others wait.",
    ),
    (
        "doWork",
        "`doWork(n)` keeps a lane busy for n cycles. It is Warpscope's stand-in for real work.",
    ),
    (
        "global memory",
        "The GPU's large, slow memory, which every thread can reach. A kernel's arrays lie \
         there.",
    ),
    ("grid", "All the blocks of one launch of a kernel."),
    (
        "halo",
        "The ring of elements around a block's own part, which it must read but does not write.",
    ),
    (
        "host",
        "The CPU and its memory. It runs `main`, copies data to and from the GPU, and launches \
         kernels.",
    ),
    (
        "kernel",
        "A function that the GPU runs once in each of many threads. It is marked `__global__`.",
    ),
    (
        "lane",
        "One thread's seat in its warp. On the screen, each lane is one column.",
    ),
    (
        "latency",
        "How long one job takes, from its start to its result.",
    ),
    (
        "lockstep",
        "All active lanes of a warp run the same instruction in the same cycle.",
    ),
    (
        "mask",
        "One bit for each lane. A 1 means that the lane takes part; a 0, that it sits this out.",
    ),
    (
        "multiprocessor",
        "One of a GPU's many cores. It holds dozens of warps at once, and runs whichever is ready.",
    ),
    (
        "occupancy",
        "The warps that a multiprocessor holds, as a share of the most that it can.",
    ),
    (
        "pass",
        "One execution of a path by the warp, for at least one lane.",
    ),
    (
        "path",
        "Code that only some lanes may run, such as one side of an `if`. Each has a letter and a \
         colour.",
    ),
    (
        "phase",
        "All that a block does between two barriers, such as a map, one level of a scan, or a \
         scatter.",
    ),
    (
        "pinned memory",
        "Memory of the host that stays in one place, so that the GPU can copy it without help. \
         `cudaMallocHost` gives it.",
    ),
    (
        "register",
        "The fastest place for a value. Each thread has its own, out of its multiprocessor's \
         supply.",
    ),
    (
        "rejoin",
        "Lanes that took different sides run together again. Also called reconvergence.",
    ),
    (
        "round",
        "One turn of a scheduling loop. It can hold two passes, one, or none.",
    ),
    (
        "scan",
        "Gives each element all the elements up to it, combined: for a sum, the running total. \
         Also called a prefix sum.",
    ),
    (
        "sector",
        "32 bytes of global memory, fetched as one. A warp's access costs each sector that it \
         touches, however little of that it uses.",
    ),
    (
        "segment",
        "A run of neighbouring elements that is treated as an array of its own. A head flag marks \
         its first.",
    ),
    (
        "shared memory",
        "Memory that the threads of one block have in common. It is marked `__shared__`.",
    ),
    (
        "shuffle",
        "An instruction in which each lane reads a register of another lane of its warp.",
    ),
    ("slot", "One lane for one cycle. It is either busy or idle."),
    (
        "stack",
        "The warp's list of who runs now, who runs next, and where they meet again. The top entry \
         runs.",
    ),
    (
        "starvation",
        "A lane keeps losing the vote, so it gets nothing done while the others finish.",
    ),
    (
        "step",
        "One press of Step: to the next cycle, split, switch of sides, rejoin or vote.",
    ),
    (
        "stream",
        "A queue of copies and launches, which run in order. Different streams may overlap.",
    ),
    (
        "thread",
        "One run of the kernel, with its own variables. `threadIdx` tells it which one it is.",
    ),
    (
        "threadIdx",
        "The number of a thread within its block, from 0. `threadIdx.x` counts along the block's \
         width.",
    ),
    (
        "throughput",
        "How much work is finished in each second, over all jobs together.",
    ),
    (
        "tile",
        "A part of an array that a block copies into shared memory, to use it many times or in \
         another order.",
    ),
    (
        "turn",
        "One round of shared memory, in which each bank hands out one word.",
    ),
    (
        "warp",
        "A group of threads that share one instruction stream: 32 on NVIDIA's GPUs. Some lessons \
         use fewer, to stay readable.",
    ),
    (
        "work",
        "How many operations an algorithm does in all, on however many processors.",
    ),
];

pub fn meaning(term: &str) -> Option<&'static str> {
    TERMS
        .iter()
        .find(|known| known.0 == term)
        .map(|known| known.1)
}
