//! A place in some input. Reading only moves the cursor, so a call that runs out of standard input
//! has changed nothing, and can be made again.

use crate::host::{Outcome, Stop};

pub struct Cursor<'a> {
    /// What `ungetc` has put back, which comes first.
    put_back: &'a [u8],
    bytes: &'a [u8],
    /// Otherwise more may follow.
    is_complete: bool,
    pub taken: usize,
    pub has_met_end: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(put_back: &'a [u8], bytes: &'a [u8], is_complete: bool) -> Self {
        Self {
            put_back,
            bytes,
            is_complete,
            taken: 0,
            has_met_end: false,
        }
    }

    /// The byte so far past the next one. To look there is not to meet the end.
    pub fn look(&self, ahead: usize) -> Outcome<Option<u8>> {
        let at = self.taken.saturating_add(ahead);
        let byte = match at.checked_sub(self.put_back.len()) {
            Some(at) => self.bytes.get(at),
            None => self.put_back.get(at),
        };
        if byte.is_none() && !self.is_complete {
            return Err(Stop::WantsInput);
        }
        Ok(byte.copied())
    }

    pub fn peek(&mut self) -> Outcome<Option<u8>> {
        let byte = self.look(0)?;
        self.has_met_end |= byte.is_none();
        Ok(byte)
    }

    pub fn take_if(&mut self, is_wanted: impl Fn(u8) -> bool) -> Outcome<Option<u8>> {
        let byte = self.peek()?.filter(|&byte| is_wanted(byte));
        self.taken += usize::from(byte.is_some());
        Ok(byte)
    }

    pub fn take_while(&mut self, most: u64, is_wanted: impl Fn(u8) -> bool) -> Outcome<Vec<u8>> {
        let mut run = Vec::new();
        while (run.len() as u64) < most
            && let Some(byte) = self.take_if(&is_wanted)?
        {
            run.push(byte);
        }
        Ok(run)
    }

    /// So many bytes, or as many as there are.
    pub fn take(&mut self, count: u64) -> Outcome<Vec<u8>> {
        if let Some(last) = count.checked_sub(1) {
            // Asks for more input before anything is copied.
            self.look(usize::try_from(last).unwrap_or(usize::MAX))?;
        }
        self.take_while(count, |_| true)
    }

    /// With its delimiter, if that comes within `most` bytes.
    pub fn take_line(&mut self, most: u64, delimiter: u8) -> Outcome<Vec<u8>> {
        let mut line = self.take_while(most, |byte| byte != delimiter)?;
        if (line.len() as u64) < most {
            line.extend(self.take_if(|_| true)?);
        }
        Ok(line)
    }

    pub fn skip_spaces(&mut self) -> Outcome<()> {
        while self.take_if(is_space)?.is_some() {}
        Ok(())
    }
}

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
