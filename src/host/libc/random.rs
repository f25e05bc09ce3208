//! `rand` and `drand48`, with glibc's sequences.

use crate::host::Outcome;
use crate::host::call::{Call, Primitive};
use crate::ir::Scalar;

/// The lags of the additive generator.
const LONG_LAG: usize = 31;
const SHORT_LAG: usize = 3;

pub struct Generators {
    /// The last numbers, of which `oldest` is replaced next.
    table: [u32; LONG_LAG],
    oldest: usize,
    /// Of the 48-bit generator.
    state: u64,
}

impl Default for Generators {
    fn default() -> Self {
        let mut generators = Self {
            table: [0; LONG_LAG],
            oldest: 0,
            state: 0,
        };
        generators.seed(1);
        generators
    }
}

impl Generators {
    fn seed(&mut self, seed: u32) {
        let mut word = i64::from(seed.max(1) as i32);
        for entry in &mut self.table {
            *entry = word as u32;
            word = (word * 16807).rem_euclid(i32::MAX.into());
        }
        self.oldest = SHORT_LAG;
        for _ in 0..10 * LONG_LAG {
            self.next();
        }
    }

    fn next(&mut self) -> u64 {
        let recent = self.table[(self.oldest + LONG_LAG - SHORT_LAG) % LONG_LAG];
        let sum = self.table[self.oldest].wrapping_add(recent);
        self.table[self.oldest] = sum;
        self.oldest = (self.oldest + 1) % LONG_LAG;
        (sum >> 1).into()
    }

    fn next_48(&mut self) -> u64 {
        self.state = successor_48(self.state);
        self.state
    }
}

fn successor_48(state: u64) -> u64 {
    state.wrapping_mul(0x5_deec_e66d).wrapping_add(11) % (1 << 48)
}

fn fraction_48(state: u64) -> u64 {
    (state as f64 / (1u64 << 48) as f64).to_bits()
}

pub fn primitive(name: &str) -> Option<Primitive> {
    Some(match name {
        "rand" | "random" => |call| Ok(call.world.libc.random.next()),
        "srand" | "srandom" => |call| {
            let seed = call.bits(0) as u32;
            call.world.libc.random.seed(seed);
            call.world.count_bytes(4096);
            Ok(0)
        },
        "rand_r" => rand_r,
        "srand48" => |call| {
            call.world.libc.random.state = u64::from(call.bits(0) as u32) << 16 | 0x330e;
            Ok(0)
        },
        "drand48" => |call| Ok(fraction_48(call.world.libc.random.next_48())),
        "lrand48" => |call| Ok(call.world.libc.random.next_48() >> 17),
        "mrand48" => |call| Ok(i64::from((call.world.libc.random.next_48() >> 16) as i32) as u64),
        "erand48" => erand48,
        _ => return None,
    })
}

fn rand_r(call: &mut Call) -> Outcome<u64> {
    let seed_at = call.bits(0);
    let mut seed = call.world.number(seed_at, Scalar::U32)? as u32;
    let mut result = 0;
    for bits in [11, 10, 10] {
        seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12345);
        result = (result << bits) | ((seed >> 16) % (1 << bits));
    }
    call.world.set_number(seed_at, Scalar::U32, seed.into())?;
    Ok(result.into())
}

fn erand48(call: &mut Call) -> Outcome<u64> {
    let state_at = call.bits(0);
    let mut bytes = [0; 8];
    let read = call.world.read(state_at, 6)?;
    bytes[..read.len()].copy_from_slice(&read);
    let state = successor_48(u64::from_le_bytes(bytes));
    call.world
        .write(state_at, &state.to_le_bytes()[..read.len()])?;
    Ok(fraction_48(state))
}
