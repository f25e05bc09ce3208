//! A photograph for kernels to work on: "camera" of scikit-image, CC0 by Lav Varshney.

const FILE: &[u8] = include_bytes!("photo.pgm");
const SIDE: u64 = 192;

/// From 0 for black to 255, when the photograph is `side` pixels wide and high. Further rows repeat
/// it. Stored scenarios depend on every bit of this.
pub fn brightness(index: u32, side: u32) -> u8 {
    let pixels = &FILE[FILE.len() - (SIDE * SIDE) as usize..];
    let side = u64::from(side.max(1));
    let covered = |place: u64| {
        let first = place % side * SIDE / side;
        first..((place % side + 1) * SIDE / side).max(first + 1)
    };
    let mut sum = 0;
    let mut count = 0;
    for row in covered(u64::from(index) / side) {
        for column in covered(index.into()) {
            sum += u32::from(pixels[(row * SIDE + column) as usize]);
            count += 1;
        }
    }
    (sum / count) as u8
}
