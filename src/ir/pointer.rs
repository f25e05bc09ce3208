//! A pointer is a region's number, plus one, above a 40-bit offset. The offset is biased to the
//! middle of its range, so running off either end of a region never lands in a neighbour.

const OFFSET_BITS: u32 = 40;
const BIAS: i64 = 1 << (OFFSET_BITS - 1);

/// The address of a region's first byte.
pub fn to(region: usize) -> u64 {
    ((region as u64 + 1) << OFFSET_BITS) + BIAS as u64
}

/// The region and the offset in it. A null pointer gives a region that never exists.
#[inline(always)]
pub fn split(pointer: u64) -> (usize, i64) {
    let region = ((pointer >> OFFSET_BITS) as u32).wrapping_sub(1);
    (
        region as usize,
        (pointer & ((1 << OFFSET_BITS) - 1)) as i64 - BIAS,
    )
}
