//! A pointer is a region's number, plus one, above a 40-bit offset. The offset is biased to the
//! middle of its range, so running off either end of a region never lands in a neighbour.
//!
//! A routine's first activation has its local regions as they are. A pointer into a later one's
//! copy has its top bit set, then the activation's number, the region's and a shorter offset.
//!
//! A pointer into the host's ordinary memory has its top bit clear and the next one set.

const OFFSET_BITS: u32 = 40;

const IN_COPY: u64 = 1 << 63;
const COPY_OFFSET_BITS: u32 = 36;
const COPY_REGION_BITS: u32 = 17;
const ACTIVATION_SHIFT: u32 = COPY_OFFSET_BITS + COPY_REGION_BITS;

/// The bit that marks a pointer as the host's.
pub const OF_HOST: u64 = 1 << 62;

/// How many activations of one routine pointers can tell apart.
pub const ACTIVATIONS: u32 = 1 << (63 - ACTIVATION_SHIFT);
/// Only the regions below this can have copies.
pub const COPIED_REGIONS: usize = (1 << COPY_REGION_BITS) - 2;

/// The address of a region's first byte.
pub fn to(region: usize) -> u64 {
    start(region, OFFSET_BITS)
}

/// Likewise, in an activation's copy of it.
pub fn to_copy(region: usize, activation: u32) -> u64 {
    if activation == 0 {
        return to(region);
    }
    IN_COPY | u64::from(activation) << ACTIVATION_SHIFT | start(region, COPY_OFFSET_BITS)
}

/// The region and the offset in it. A null pointer gives a region that never exists.
#[inline(always)]
pub fn split(pointer: u64) -> (usize, i64) {
    if pointer & IN_COPY == 0 {
        fields(pointer, OFFSET_BITS)
    } else {
        fields(pointer % (1 << ACTIVATION_SHIFT), COPY_OFFSET_BITS)
    }
}

/// Whether it points into memory that only the host can reach.
#[inline(always)]
pub fn is_of_host(pointer: u64) -> bool {
    pointer & (IN_COPY | OF_HOST) == OF_HOST
}

/// Whose copy of its region it points into.
#[inline(always)]
pub fn activation(pointer: u64) -> u32 {
    if pointer & IN_COPY == 0 {
        0
    } else {
        (pointer >> ACTIVATION_SHIFT) as u32 % ACTIVATIONS
    }
}

fn start(region: usize, offset_bits: u32) -> u64 {
    ((region as u64 + 1) << offset_bits) + (1 << (offset_bits - 1))
}

#[inline(always)]
fn fields(pointer: u64, offset_bits: u32) -> (usize, i64) {
    let region = ((pointer >> offset_bits) as u32).wrapping_sub(1);
    (
        region as usize,
        (pointer & ((1 << offset_bits) - 1)) as i64 - (1 << (offset_bits - 1)),
    )
}
