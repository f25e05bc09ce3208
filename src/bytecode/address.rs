//! A pointer into the host's own memory is a flag, a block's slot, the slot's generation and an
//! offset. The offset is biased, so running off either end of a block never lands in a neighbour.

const OFFSET_BITS: u32 = 34;
const GENERATION_BITS: u32 = 6;
const SLOT_SHIFT: u32 = OFFSET_BITS + GENERATION_BITS;
const OF_HOST: u64 = 1 << 62;
const BIAS: u64 = 1 << (OFFSET_BITS - 1);

/// How many blocks can be alive at once.
pub const SLOTS: usize = (OF_HOST >> SLOT_SHIFT) as usize;

/// The first byte of the first block in a slot.
pub fn to(slot: usize) -> u64 {
    OF_HOST | (slot as u64) << SLOT_SHIFT | BIAS
}

/// Past [`SLOTS`] for a pointer that is not the host's.
#[inline(always)]
pub fn slot(address: u64) -> usize {
    ((address ^ OF_HOST) >> SLOT_SHIFT) as usize
}

/// The first byte of the block that it points into, or near.
pub fn start(address: u64) -> u64 {
    address >> OFFSET_BITS << OFFSET_BITS | BIAS
}

/// The first byte of the block that takes this one's slot next.
#[inline(always)]
pub fn successor(start: u64) -> u64 {
    const GENERATION: u64 = (1 << SLOT_SHIFT) - (1 << OFFSET_BITS);
    start & !GENERATION | (start + (1 << OFFSET_BITS)) & GENERATION
}
