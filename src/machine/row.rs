//! One 32-bit value for each lane, as vectors of four.
//!
//! The page is compiled for size, which neither vectorises loops nor inlines much. So the vectors
//! are explicit, and what runs for each instruction is `#[inline(always)]`. That code also
//! indexes slices and not `Vec`s, and avoids clearing or copying arrays: in WASM each is a call.

use crate::ir::LANES;
use bytemuck::cast;
use wide::{CmpEq, CmpGt, i32x4, u32x4};

pub type Quad = i32x4;
const QUADS: usize = LANES / 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LaneRow(pub [Quad; QUADS]);

/// A row, from an expression for its quad number `$q`.
macro_rules! row {
    (|$q:ident| $quad:expr) => { row!($q, $quad, 0 1 2 3 4 5 6 7) };
    ($q:ident, $quad:expr, $($n:literal)*) => { LaneRow([$({ let $q: usize = $n; $quad }),*]) };
}
pub(super) use row;

/// For each four bits of a mask, all ones in their lanes.
static NIBBLES: [Quad; 16] = {
    let mut quads = [[0; 4]; 16];
    let mut at = 0;
    while at < 64 {
        quads[at / 4][at % 4] = -((at as i32 / 4) >> (at % 4) & 1);
        at += 1;
    }
    bytemuck::must_cast(quads)
};

#[inline(always)]
pub fn splat(value: u32) -> Quad {
    // `[value; 4]` would be compiled as a loop.
    let value = value as i32;
    Quad::new([value, value, value, value])
}

/// Shifts in zeros, where `>>` copies the sign.
#[inline(always)]
pub fn shift_down(quad: Quad, by: u32) -> Quad {
    cast(cast::<_, u32x4>(quad) >> by)
}

/// Compares without sign, where `cmp_gt` compares with it.
#[inline(always)]
pub fn above(a: Quad, b: Quad) -> Quad {
    (a ^ splat(1 << 31)).cmp_gt(b ^ splat(1 << 31))
}

impl LaneRow {
    pub const ZERO: LaneRow = LaneRow([Quad::ZERO; QUADS]);

    #[inline(always)]
    pub fn splat(value: u32) -> LaneRow {
        let quad = splat(value);
        row!(|_q| quad)
    }

    /// Each lane's number, plus `first`.
    #[inline(always)]
    pub fn counting(first: u32) -> LaneRow {
        let start = splat(first) + Quad::new([0, 1, 2, 3]);
        row!(|q| start + splat(4 * q as u32))
    }

    /// All ones in the lanes of `mask`.
    #[inline(always)]
    pub fn of_mask(mask: u32) -> LaneRow {
        row!(|q| NIBBLES[(mask >> (4 * q) & 15) as usize])
    }

    /// The lanes whose top bit is set.
    #[inline(always)]
    pub fn mask(&self) -> u32 {
        let [a, b, c, d, e, f, g, h] = self.0;
        let low = a.move_mask() | b.move_mask() << 4 | c.move_mask() << 8 | d.move_mask() << 12;
        let high = e.move_mask() | f.move_mask() << 4 | g.move_mask() << 8 | h.move_mask() << 12;
        (low | high << 16) as u32
    }

    pub fn equal_to(&self, value: u32) -> u32 {
        let value = splat(value);
        row!(|q| self.0[q].cmp_eq(value)).mask()
    }

    #[inline(always)]
    pub fn lanes(&self) -> &[u32; LANES] {
        bytemuck::must_cast_ref(&self.0)
    }

    #[inline(always)]
    pub fn lanes_mut(&mut self) -> &mut [u32; LANES] {
        bytemuck::must_cast_mut(&mut self.0)
    }

    /// Takes the lanes of `mask` from `new`.
    #[inline(always)]
    pub fn blend(&mut self, mask: u32, new: LaneRow) {
        if mask == !0 {
            *self = new;
        } else {
            let taken = LaneRow::of_mask(mask);
            *self = row!(|q| taken.0[q].blend(new.0[q], self.0[q]));
        }
    }
}

/// Four 64-bit integers, as their low and their high halves.
#[derive(Clone, Copy)]
pub struct Long(pub Quad, pub Quad);

impl Long {
    #[inline(always)]
    pub fn splat(value: u64) -> Long {
        Long(splat(value as u32), splat((value >> 32) as u32))
    }

    #[inline(always)]
    pub fn add(self, other: Long) -> Long {
        let low = self.0 + other.0;
        Long(low, self.1 + other.1 - above(self.0, low))
    }

    #[inline(always)]
    pub fn sub(self, other: Long) -> Long {
        Long(self.0 - other.0, self.1 - other.1 + above(other.0, self.0))
    }

    #[inline(always)]
    pub fn mul(self, other: Long) -> Long {
        let carried: Quad = cast(cast::<_, u32x4>(self.0).mul_keep_high(cast(other.0)));
        Long(
            self.0 * other.0,
            carried + self.0 * other.1 + self.1 * other.0,
        )
    }

    /// `by` is from 1 to 31.
    #[inline(always)]
    pub fn shift_up(self, by: u32) -> Long {
        Long(self.0 << by, self.1 << by | shift_down(self.0, 32 - by))
    }

    /// `by` is from 1 to 31. `sign` is all ones to copy the sign, and zero to shift in zeros.
    #[inline(always)]
    pub fn shift_down(self, by: u32, sign: Quad) -> Long {
        let fill = (self.1 & sign) >> 31u32;
        Long(
            shift_down(self.0, by) | self.1 << (32 - by),
            shift_down(self.1, by) | fill << (32 - by),
        )
    }
}

/// Fills the low and the high row of a 64-bit register, a quad at a time.
#[inline(always)]
pub fn fill_longs(rows: &mut [LaneRow; 2], of_quad: impl Fn(usize) -> Long) {
    let mut q = 0;
    while q < QUADS {
        Long(rows[0].0[q], rows[1].0[q]) = of_quad(q);
        q += 1;
    }
}

/// Puts each lane's two halves together.
pub fn join_halves(low: &LaneRow, high: &LaneRow, joined: &mut [u64; LANES]) {
    let low = low.lanes();
    let high = high.lanes();
    let mut lane = 0;
    while lane < LANES {
        joined[lane] = u64::from(high[lane]) << 32 | u64::from(low[lane]);
        lane += 1;
    }
}
