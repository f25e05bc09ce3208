//! `printf`'s formats, for the device and the host alike.

mod conversion;
mod device;
mod fit;
mod numbers;

pub use conversion::take_run;
pub use fit::Misfit;

use conversion::{Conversion, Count};
use fit::Reader;

/// Widths and precisions of numbers are cut to this, so that one cannot exhaust memory.
const WIDEST: usize = 60_000;

/// Whose `printf` it is. The device's knows fewer conversions, and packs its arguments.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Host,
    Device,
}

/// A value after the default promotions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Argument {
    Int(u32),
    Long(u64),
    Double(f64),
    LongDouble(f64),
    Pointer(u64),
    /// A struct, which no conversion prints.
    Object,
}

/// Gives the bytes of the string at an address, but no more than so many.
pub type ReadString<'a, E> = &'a mut dyn FnMut(u64, usize) -> Result<Vec<u8>, E>;

pub struct Rendered {
    pub text: Vec<u8>,
    /// The first way in which the arguments do not fit.
    pub misfit: Option<Misfit>,
}

/// Stops soon after the text is longer than `most` bytes.
pub fn render<E>(
    mut format: &[u8],
    arguments: &[Argument],
    side: Side,
    most: usize,
    read_string: ReadString<E>,
) -> Result<Rendered, E> {
    let mut reader = Reader::new(arguments, side);
    let mut text = Vec::new();
    while !format.is_empty() && text.len() <= most {
        let plain = format.iter().take_while(|&&byte| byte != b'%').count();
        text.extend_from_slice(&format[..plain]);
        format = &format[plain..];
        if format.is_empty() {
            break;
        }
        let conversion = Conversion::take(&mut format);
        if conversion.letter == b'%' {
            text.push(b'%');
        } else if reader.knows(&conversion) {
            convert(&conversion, &mut reader, read_string, &mut text)?;
        } else {
            text.extend_from_slice(conversion.written);
        }
    }
    let misfit = reader.finish();
    Ok(Rendered { text, misfit })
}

fn convert<E>(
    conversion: &Conversion,
    reader: &mut Reader,
    read_string: ReadString<E>,
    text: &mut Vec<u8>,
) -> Result<(), E> {
    let mut count = |count| match count {
        Count::Written(number) => number,
        Count::Starred => i64::from(reader.take_count(conversion)),
    };
    let width = count(conversion.width);
    let precision = conversion.precision.map(count);
    let precision = precision.and_then(|digits| usize::try_from(digits).ok());
    let (bits, fits) = reader.take_value(conversion);
    let field = match conversion.letter {
        b'c' => Field::plain(vec![bits as u8]),
        b's' if !fits => Field::plain(Vec::new()),
        b's' if bits == 0 && precision.is_some_and(|most| most < 6) => Field::plain(Vec::new()),
        b's' if bits == 0 => Field::plain("(null)".into()),
        b's' => Field::plain(read_string(bits, precision.unwrap_or(usize::MAX))?),
        _ => numbers::field(conversion, precision.map(|it| it.min(WIDEST)), bits),
    };
    let pads_right = width < 0 || conversion.has(b'-');
    let width = width.unsigned_abs().min(WIDEST as u64) as usize;
    let padding = width.saturating_sub(field.prefix.len() + field.body.len());
    let pads_with_zeros = !pads_right && field.takes_zeros && conversion.has(b'0');
    if !pads_right && !pads_with_zeros {
        text.resize(text.len() + padding, b' ');
    }
    text.extend(field.prefix.bytes());
    if pads_with_zeros {
        text.resize(text.len() + padding, b'0');
    }
    text.extend(field.body);
    if pads_right {
        text.resize(text.len() + padding, b' ');
    }
    Ok(())
}

/// One conversion's text, before it is padded.
struct Field {
    /// A sign or `0x`, which stands before any zeros.
    prefix: String,
    body: Vec<u8>,
    takes_zeros: bool,
}

impl Field {
    fn plain(body: Vec<u8>) -> Self {
        Self {
            prefix: String::new(),
            body,
            takes_zeros: false,
        }
    }
}
