//! Takes the arguments in turn, and notices where a real `printf` would print something wrong.
//!
//! A mismatch that does no harm is let through: `%d` with a small `size_t` prints the right number
//! on the host, and on the device if it happens to be read at the right place.

use super::conversion::{Conversion, Count};
use super::{Argument, Side};
use crate::words;

/// How the arguments do not fit a format.
#[derive(Clone, Debug, PartialEq)]
pub struct Misfit {
    pub message: String,
    pub hint: String,
    /// The format may be right, but is not implemented.
    pub is_unsupported: bool,
}

pub struct Reader<'a> {
    arguments: &'a [Argument],
    side: Side,
    taken: usize,
    /// The device packs the arguments, each aligned to its size. This is how far they reach, and
    /// how far the format has read.
    packed_bytes: usize,
    read_bytes: usize,
    /// A conversion that read less than it was given, which matters if that shifts a later one.
    short_read: Option<Misfit>,
    /// A conversion that C lacks, which matters if its argument is left over.
    unknown: Option<String>,
    misfit: Option<Misfit>,
}

impl<'a> Reader<'a> {
    pub fn new(arguments: &'a [Argument], side: Side) -> Self {
        Self {
            arguments,
            side,
            taken: 0,
            packed_bytes: 0,
            read_bytes: 0,
            short_read: None,
            unknown: None,
            misfit: None,
        }
    }

    fn note(&mut self, message: String, hint: &str) {
        self.misfit.get_or_insert_with(|| Misfit {
            message,
            hint: hint.into(),
            is_unsupported: false,
        });
    }

    /// Whether it prints an argument. Any other conversion is printed as it is written.
    pub fn knows(&mut self, conversion: &Conversion) -> bool {
        let letter = conversion.letter;
        let is_wide = b"cs".contains(&letter) && conversion.length == b"l";
        if self.side == Side::Host && (is_wide || b"nm$SC".contains(&letter)) {
            self.misfit.get_or_insert_with(|| Misfit {
                message: format!("the conversion `{}` is not supported", conversion.shown()),
                hint: "use the plain conversions, with their arguments in order".into(),
                is_unsupported: true,
            });
            return false;
        }
        if !(conversion.is_of_integer() || conversion.is_of_float() || b"csp".contains(&letter)) {
            self.unknown.get_or_insert_with(|| conversion.shown());
            return false;
        }
        if self.side == Side::Device
            && let Some(hint) = lacking_on_device(conversion)
        {
            let shown = conversion.shown();
            self.note(format!("a GPU's `printf` misreads `{shown}`"), hint);
        }
        true
    }

    /// What a `*` stands for.
    pub fn take_count(&mut self, conversion: &Conversion) -> i32 {
        let Some(argument) = self.take(conversion, 4) else {
            return 0;
        };
        if !matches!(argument, Argument::Int(_) | Argument::Long(_)) {
            let shown = conversion.shown();
            let message = format!("the `*` of `{shown}` is given {}", argument.described());
            self.note(message, "pass an `int` for it, before the value");
            return 0;
        }
        argument.bits() as i32
    }

    /// Its bits, and whether they are what the conversion wants.
    pub fn take_value(&mut self, conversion: &Conversion) -> (u64, bool) {
        let reads_word = conversion.letter == b'c'
            || conversion.is_of_integer() && conversion.integer_bits() < 64;
        let Some(argument) = self.take(conversion, if reads_word { 4 } else { 8 }) else {
            return (0, false);
        };
        let fits = self.fits(conversion, argument, reads_word);
        if !fits {
            self.misfit
                .get_or_insert_with(|| mismatch(conversion, argument));
        }
        (argument.bits(), fits)
    }

    fn fits(&self, conversion: &Conversion, argument: Argument, reads_word: bool) -> bool {
        let is_on_device = self.side == Side::Device;
        match argument {
            Argument::Object => false,
            Argument::Double(_) => conversion.is_of_float(),
            Argument::LongDouble(_) => {
                conversion.is_of_float() && !matches!(conversion.length, b"" | b"l")
            }
            _ if conversion.is_of_float() => false,
            Argument::Pointer(_) => !reads_word,
            // The device's registers do not tell a pointer from a number. `NULL` is a number too.
            Argument::Long(bits) if conversion.letter == b's' => is_on_device || bits == 0,
            Argument::Long(bits) if reads_word && b"di".contains(&conversion.letter) => {
                i32::try_from(bits as i64).is_ok()
            }
            Argument::Long(bits) => {
                !reads_word || u32::try_from(bits).is_ok() || i32::try_from(bits as i64).is_ok()
            }
            Argument::Int(_) if reads_word => true,
            // A processor fills the upper half with zeros, and a GPU leaves what was there.
            Argument::Int(bits) => {
                let keeps_value = bits as i32 >= 0 || !b"di".contains(&conversion.letter);
                !is_on_device && conversion.letter != b's' && keeps_value
            }
        }
    }

    fn take(&mut self, conversion: &Conversion, bytes: usize) -> Option<Argument> {
        let Some(&argument) = self.arguments.get(self.taken) else {
            let given = words::count(self.arguments.len() as u64, "value");
            self.note(
                format!(
                    "`{}` has no argument: the format is followed by {given}",
                    conversion.shown()
                ),
                "pass one value for each conversion, and write `%%` for a percent sign",
            );
            return None;
        };
        self.taken += 1;
        if self.side == Side::Device {
            let size = argument.size();
            let packed_at = self.packed_bytes.next_multiple_of(size);
            let read_at = self.read_bytes.next_multiple_of(bytes);
            self.packed_bytes = packed_at + size;
            self.read_bytes = read_at + bytes;
            if bytes < size {
                self.short_read
                    .get_or_insert_with(|| mismatch(conversion, argument));
            }
            if packed_at == read_at && bytes == size {
                self.short_read = None;
            } else if packed_at != read_at && self.misfit.is_none() {
                self.misfit = self.short_read.take();
            }
        }
        Some(argument)
    }

    pub fn finish(mut self) -> Option<Misfit> {
        if let Some(shown) = self.unknown.take()
            && self.taken < self.arguments.len()
        {
            self.note(
                format!("`{shown}` is no conversion, so a value is left unprinted"),
                "use `%d` for an `int`, `%f` for a `float` or `double`, and `%s` for a string",
            );
        }
        self.misfit
    }
}

/// What to write in place of a conversion that only the host has.
fn lacking_on_device(conversion: &Conversion) -> Option<&'static str> {
    if conversion.precision == Some(Count::Starred) {
        return Some("write the precision in the format, as in `%.3f`");
    }
    if conversion.has(b'\'') {
        return Some("leave out the `'`");
    }
    match conversion.length {
        b"" => None,
        b"l" if conversion.is_of_float() => None,
        b"h" | b"l" | b"ll" if conversion.is_of_integer() => None,
        b"hh" => Some("leave out the `hh`, since a `char` is passed as an `int`"),
        _ if conversion.is_of_integer() => Some("print a `size_t` with `%lu`, a `long` with `%ld`"),
        _ => Some("leave out the size before the last letter"),
    }
}

fn mismatch(conversion: &Conversion, argument: Argument) -> Misfit {
    let hint = match argument {
        Argument::Int(_) => "print an `int` with `%d` and an `unsigned` with `%u`, or cast it",
        Argument::Long(_) => "print a `long` with `%ld` and a `size_t` with `%lu`, or cast it",
        Argument::Double(_) => "print a `float` or a `double` with `%f` or `%g`, or cast it",
        Argument::LongDouble(_) => "print a `long double` with `%Lf` or `%Lg`",
        Argument::Pointer(_) => "print a pointer with `%p`, or pass what it points to",
        Argument::Object => "print its fields one by one, and a `std::string` by its `.c_str()`",
    };
    Misfit {
        message: format!(
            "`{}` is given {}, so it prints something else",
            conversion.shown(),
            argument.described()
        ),
        hint: hint.into(),
        is_unsupported: false,
    }
}

impl Argument {
    fn bits(self) -> u64 {
        match self {
            Self::Int(bits) => bits.into(),
            Self::Long(bits) | Self::Pointer(bits) => bits,
            Self::Double(value) | Self::LongDouble(value) => value.to_bits(),
            Self::Object => 0,
        }
    }

    fn size(self) -> usize {
        if matches!(self, Self::Int(_)) { 4 } else { 8 }
    }

    fn described(self) -> &'static str {
        match self {
            Self::Int(_) => "a 32-bit integer",
            Self::Long(_) => "a 64-bit integer",
            Self::Double(_) => "a floating-point number",
            Self::LongDouble(_) => "a `long double`",
            Self::Pointer(_) => "a pointer",
            Self::Object => "a struct",
        }
    }
}
