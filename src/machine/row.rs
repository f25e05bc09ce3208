//! One 32-bit value for each lane, as vectors of four.
//!
//! The page is compiled for size, which neither vectorises loops nor inlines much. So the vectors
//! are explicit, and what runs for each instruction is `#[inline(always)]`. That code also
//! indexes slices and not `Vec`s, and avoids clearing or copying arrays: in WASM each is a call.

use crate::ir::LANES;
use bytemuck::{cast, must_cast};
use wide::{CmpEq, CmpGt, i8x16, i16x8, i32x4, u32x4};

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
    must_cast(quads)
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

    #[inline(always)]
    pub fn of_words(words: &[u32; LANES]) -> LaneRow {
        let quads: &[[i32; 4]; QUADS] = bytemuck::must_cast_ref(words);
        row!(|q| Quad::new(quads[q]))
    }

    #[inline(always)]
    pub fn copy_to(&self, words: &mut [u32; LANES]) {
        let [a, b, c, d, e, f, g, h]: &mut [[i32; 4]; QUADS] = bytemuck::must_cast_mut(words);
        [*a, *b, *c, *d, *e, *f, *g, *h] = must_cast(self.0);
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
        #[inline(always)]
        fn of_half([a, b, c, d]: [Quad; 4]) -> u32 {
            let low = i16x8::from_i32x8_saturate(must_cast([a, b]));
            let high = i16x8::from_i32x8_saturate(must_cast([c, d]));
            i8x16::from_i16x16_saturate(must_cast([low, high])).move_mask() as u32
        }
        let [a, b, c, d, e, f, g, h] = self.0;
        of_half([a, b, c, d]) | of_half([e, f, g, h]) << 16
    }

    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        let [a, b, c, d, e, f, g, h] = self.0;
        (a | b | c | d | e | f | g | h).cmp_eq(Quad::ZERO).all()
    }

    /// For each lane of a quad, the next lane's value. After the last lane comes the first.
    #[inline(always)]
    pub fn next_of(&self, quad: usize) -> Quad {
        let [_, b, c, d] = self.0[quad].to_array();
        Quad::new([b, c, d, self.0[(quad + 1) % QUADS].to_array()[0]])
    }

    #[inline(always)]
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

#[inline(never)]
pub fn add_to_halves([low, high]: [&LaneRow; 2], addend: u64) -> [LaneRow; 2] {
    let addend = Long::splat(addend);
    [
        row!(|q| low.0[q] + addend.0),
        row!(|q| Long(low.0[q], high.0[q]).add(addend).1),
    ]
}

/// Puts each lane's two halves together.
#[inline(never)]
pub fn join_halves(low: &LaneRow, high: &LaneRow, joined: &mut [u64; LANES]) {
    let [first, second] = if cfg!(target_endian = "little") {
        [low, high]
    } else {
        [high, low]
    };
    let rows: &mut [[u32; LANES]; 2] = bytemuck::must_cast_mut(joined);
    // Two lanes fill a quad.
    #[inline(always)]
    fn pair(first: &LaneRow, second: &LaneRow, quad: usize) -> Quad {
        let [a, b, c, d] = first.0[quad / 2].to_array();
        let [e, f, g, h] = second.0[quad / 2].to_array();
        Quad::new(if quad.is_multiple_of(2) {
            [a, e, b, f]
        } else {
            [c, g, d, h]
        })
    }
    row!(|q| pair(first, second, q)).copy_to(&mut rows[0]);
    row!(|q| pair(first, second, QUADS + q)).copy_to(&mut rows[1]);
}
