//! The names of CUDA's built-in variables and functions, and what each stands for.

pub mod maths;

use super::basic;
use crate::ir::{Arith, Atomic, BlockVote, Scalar, Shuffle, Special, Vote};
use maths::Maths;
use std::ops::RangeInclusive;

pub const VARIABLES: [&str; 5] = ["threadIdx", "blockIdx", "blockDim", "gridDim", "warpSize"];

pub fn axes(name: &str) -> Option<fn(u8) -> Special> {
    let specials = [
        Special::ThreadIdx,
        Special::BlockIdx,
        Special::BlockDim,
        Special::GridDim,
    ];
    VARIABLES
        .iter()
        .zip(specials)
        .find(|(known, _)| **known == name)
        .map(|(_, special)| special)
}

#[derive(Clone, Copy)]
pub enum Builtin {
    Maths(Maths),
    Collective(Collective),
    /// The form from before Volta, without a mask: whoever is active takes part.
    Unmasked(Collective),
    Atomic(Atomic),
    Barrier(Option<BlockVote>),
    SyncWarp,
    ActiveMask,
    LaneId,
    Clock,
    Fence {
        is_for_block: bool,
    },
    Work,
    Print,
    Assert,
    Trap,
    CachedLoad,
    MakeVector,
    /// A built-in header names what it lacks with this.
    Refuse,
}

#[derive(Clone, Copy)]
pub enum Collective {
    Vote(Vote),
    Shuffle(Shuffle),
    Match { all: bool },
    Reduce(Arith),
}

const TABLE: &[(&str, Builtin)] = &[
    (
        "__ballot_sync",
        Builtin::Collective(Collective::Vote(Vote::Ballot)),
    ),
    (
        "__any_sync",
        Builtin::Collective(Collective::Vote(Vote::Any)),
    ),
    (
        "__all_sync",
        Builtin::Collective(Collective::Vote(Vote::All)),
    ),
    (
        "__uni_sync",
        Builtin::Collective(Collective::Vote(Vote::Uniform)),
    ),
    (
        "__shfl_sync",
        Builtin::Collective(Collective::Shuffle(Shuffle::Index)),
    ),
    (
        "__shfl_up_sync",
        Builtin::Collective(Collective::Shuffle(Shuffle::Up)),
    ),
    (
        "__shfl_down_sync",
        Builtin::Collective(Collective::Shuffle(Shuffle::Down)),
    ),
    (
        "__shfl_xor_sync",
        Builtin::Collective(Collective::Shuffle(Shuffle::Xor)),
    ),
    (
        "__match_any_sync",
        Builtin::Collective(Collective::Match { all: false }),
    ),
    (
        "__match_all_sync",
        Builtin::Collective(Collective::Match { all: true }),
    ),
    (
        "__reduce_add_sync",
        Builtin::Collective(Collective::Reduce(Arith::Add)),
    ),
    (
        "__reduce_min_sync",
        Builtin::Collective(Collective::Reduce(Arith::Min)),
    ),
    (
        "__reduce_max_sync",
        Builtin::Collective(Collective::Reduce(Arith::Max)),
    ),
    (
        "__reduce_and_sync",
        Builtin::Collective(Collective::Reduce(Arith::And)),
    ),
    (
        "__reduce_or_sync",
        Builtin::Collective(Collective::Reduce(Arith::Or)),
    ),
    (
        "__reduce_xor_sync",
        Builtin::Collective(Collective::Reduce(Arith::Xor)),
    ),
    ("atomicAdd", Builtin::Atomic(Atomic::Apply(Arith::Add))),
    ("atomicSub", Builtin::Atomic(Atomic::Apply(Arith::Sub))),
    ("atomicMin", Builtin::Atomic(Atomic::Apply(Arith::Min))),
    ("atomicMax", Builtin::Atomic(Atomic::Apply(Arith::Max))),
    ("atomicAnd", Builtin::Atomic(Atomic::Apply(Arith::And))),
    ("atomicOr", Builtin::Atomic(Atomic::Apply(Arith::Or))),
    ("atomicXor", Builtin::Atomic(Atomic::Apply(Arith::Xor))),
    ("atomicExch", Builtin::Atomic(Atomic::Exchange)),
    ("atomicCAS", Builtin::Atomic(Atomic::CompareAndSwap)),
    ("atomicInc", Builtin::Atomic(Atomic::Increment)),
    ("atomicDec", Builtin::Atomic(Atomic::Decrement)),
    ("__syncthreads", Builtin::Barrier(None)),
    (
        "__syncthreads_count",
        Builtin::Barrier(Some(BlockVote::Count)),
    ),
    ("__syncthreads_and", Builtin::Barrier(Some(BlockVote::And))),
    ("__syncthreads_or", Builtin::Barrier(Some(BlockVote::Or))),
    ("__syncwarp", Builtin::SyncWarp),
    ("__activemask", Builtin::ActiveMask),
    ("__lane_id", Builtin::LaneId),
    ("clock", Builtin::Clock),
    ("clock64", Builtin::Clock),
    (
        "__threadfence",
        Builtin::Fence {
            is_for_block: false,
        },
    ),
    ("doWork", Builtin::Work),
    ("printf", Builtin::Print),
    ("assert", Builtin::Assert),
    ("__trap", Builtin::Trap),
    ("__ldg", Builtin::CachedLoad),
];

/// What only the built-in headers call.
const INTERNAL: &[(&str, Builtin)] = &[
    ("__builtin_refuse", Builtin::Refuse),
    ("__atomic_add_half", Builtin::Atomic(Atomic::AddHalf)),
    ("__atomic_add_half2", Builtin::Atomic(Atomic::AddHalf2)),
    (
        "__half_bits_to_float",
        Builtin::Maths(maths::on(Scalar::U32, Arith::HalfToFloat)),
    ),
    (
        "__float_to_half_bits",
        Builtin::Maths(maths::on(Scalar::F32, Arith::FloatToHalf)),
    ),
];

pub fn find(name: &str) -> Option<Builtin> {
    let listed = |name: &str| {
        TABLE
            .iter()
            .chain(INTERNAL)
            .find(|known| known.0 == name)
            .map(|known| known.1)
    };
    // There is one device, and every write is visible at once, so a scope changes no value.
    let unscoped = name.strip_suffix("_block").or(name.strip_suffix("_system"));
    match (unscoped.and_then(listed), listed(&format!("{name}_sync"))) {
        (Some(atomic @ Builtin::Atomic(_)), _) => Some(atomic),
        (Some(Builtin::Fence { .. }), _) => Some(Builtin::Fence {
            is_for_block: name.ends_with("_block"),
        }),
        (_, Some(Builtin::Collective(old @ (Collective::Vote(_) | Collective::Shuffle(_))))) => {
            Some(Builtin::Unmasked(old))
        }
        _ if name.strip_prefix("make_").and_then(basic::vector).is_some() => {
            Some(Builtin::MakeVector)
        }
        _ => listed(name).or_else(|| maths::find(name).map(Builtin::Maths)),
    }
}

/// Names that nvcc does not have, so that a file's own function hides them wholly.
pub fn is_only_ours(name: &str) -> bool {
    matches!(
        name,
        "doWork" | "saturate" | "saturatef" | "__lane_id" | "make_dim3"
    )
}

pub fn is_builtin(name: &str) -> bool {
    VARIABLES.contains(&name) || find(name).is_some()
}

/// For suggestions after a misspelling.
pub fn add_function_names(names: &mut Vec<&str>) {
    names.extend(TABLE.iter().map(|known| known.0));
    maths::add_names(names);
}

impl Builtin {
    pub fn is_on_host_too(self) -> bool {
        matches!(
            self,
            Self::Maths(_) | Self::Print | Self::Assert | Self::Clock | Self::MakeVector
        )
    }

    pub fn arity(self, name: &str) -> RangeInclusive<usize> {
        let collective = |which| match which {
            Collective::Shuffle(_) => (2, 3),
            Collective::Match { all: true } => (2, 2),
            _ => (1, 1),
        };
        let exactly = |count| count..=count;
        match self {
            Builtin::Maths(maths) => exactly(maths.arity()),
            Builtin::Collective(which) => collective(which).0 + 1..=collective(which).1 + 1,
            Builtin::Unmasked(which) => collective(which).0..=collective(which).1,
            Builtin::Atomic(op) => exactly(2 + usize::from(op == Atomic::CompareAndSwap)),
            Builtin::Barrier(vote) => exactly(vote.is_some().into()),
            Builtin::SyncWarp => 0..=1,
            Builtin::ActiveMask
            | Builtin::LaneId
            | Builtin::Clock
            | Builtin::Fence { .. }
            | Builtin::Trap => exactly(0),
            Builtin::Work | Builtin::Assert | Builtin::CachedLoad => exactly(1),
            Builtin::Print => 1..=33,
            Builtin::Refuse => exactly(2),
            Builtin::MakeVector => exactly(
                name.chars()
                    .last()
                    .and_then(|length| length.to_digit(10))
                    .unwrap_or(0) as usize,
            ),
        }
    }
}
