//! The parts of one conversion, such as `%-8.3lf`.

#[derive(Clone, Copy, PartialEq)]
pub enum Count {
    Written(i64),
    /// An argument gives it.
    Starred,
}

pub struct Conversion<'a> {
    /// All of it, from the `%` on.
    pub written: &'a [u8],
    flags: &'a [u8],
    pub width: Count,
    pub precision: Option<Count>,
    pub length: &'a [u8],
    /// Zero if the format ends first.
    pub letter: u8,
}

impl<'a> Conversion<'a> {
    /// `format` starts with `%`.
    pub fn take(format: &mut &'a [u8]) -> Self {
        let mut rest = &format[1..];
        let flags = take_run(&mut rest, b"-+ #0'");
        let width = take_count(&mut rest);
        let mut precision = None;
        if let Some(after) = rest.strip_prefix(b".") {
            rest = after;
            precision = Some(take_count(&mut rest));
        }
        let length = take_run(&mut rest, b"hlzjtLq");
        let letter = rest.split_off_first().copied().unwrap_or(0);
        let written = &format[..format.len() - rest.len()];
        *format = rest;
        Self {
            written,
            flags,
            width,
            precision,
            length,
            letter,
        }
    }

    pub fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    pub fn is_of_integer(&self) -> bool {
        b"diuoxXb".contains(&self.letter)
    }

    pub fn is_of_float(&self) -> bool {
        b"fFeEgGaA".contains(&self.letter)
    }

    /// How many bits of an integer it prints.
    pub fn integer_bits(&self) -> u32 {
        match self.length {
            b"hh" => 8,
            b"h" => 16,
            b"" => 32,
            _ => 64,
        }
    }

    /// To quote in a message.
    pub fn shown(&self) -> String {
        let start = &self.written[..self.written.len().min(24)];
        start.escape_ascii().to_string()
    }
}

/// Takes as many bytes of `set` as come next.
pub fn take_run<'a>(rest: &mut &'a [u8], set: &[u8]) -> &'a [u8] {
    let length = rest.iter().take_while(|byte| set.contains(byte)).count();
    let (run, after) = rest.split_at(length);
    *rest = after;
    run
}

fn take_count(rest: &mut &[u8]) -> Count {
    if let Some(after) = rest.strip_prefix(b"*") {
        *rest = after;
        return Count::Starred;
    }
    let mut number = 0;
    for digit in take_run(rest, b"0123456789") {
        number = (number * 10 + i64::from(digit - b'0')).min(i32::MAX.into());
    }
    Count::Written(number)
}
