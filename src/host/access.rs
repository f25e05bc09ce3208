//! The host's reads and writes, of any memory. A bad read gives spoiled zeros and a bad write is
//! dropped, unless a real program would be killed for it.

use super::faults::Touch;
use super::value::{Bytes, SET, SPOILED, UNSET, Value};
use super::world::World;
use super::{Outcome, gpu};
use crate::ir::{Scalar, pointer};

/// Long copies go in pieces of this size, so that they need no room of their own.
const PIECE: usize = 1024;

impl World {
    /// Copies bytes out with their marks, so unset ones are no fault.
    pub fn read_marked(&mut self, from: u64, bytes: &mut [u8], marks: &mut [u8]) -> Outcome<()> {
        let length = bytes.len() as u64;
        if let Some(found) = self.memory.get(from, length) {
            bytes.copy_from_slice(found.0);
            marks.copy_from_slice(found.1);
        } else if self.is_gpus(from) {
            gpu::read(self, from, bytes, marks)?;
        } else if length > 0 {
            bytes.fill(0);
            marks.fill(SPOILED);
            self.report_access(from, length, Touch::Read)?;
        }
        Ok(())
    }

    pub fn write_marked(&mut self, to: u64, bytes: &[u8], marks: &[u8]) -> Outcome<()> {
        let length = bytes.len() as u64;
        if self.memory.write(to, bytes, marks).is_some() {
            return Ok(());
        } else if self.is_gpus(to) {
            gpu::write(self, to, bytes, marks)?;
        } else if length > 0 {
            self.report_access(to, length, Touch::Write)?;
        }
        Ok(())
    }

    /// Whether it points into or near memory that the CUDA runtime has handed out.
    pub fn is_gpus(&self, address: u64) -> bool {
        !pointer::is_of_host(address) && self.gpu.room(address).is_some()
    }

    /// How many bytes lie from here to the end of the allocation. 0 if it is outside, or dead.
    pub fn room(&self, address: u64) -> u64 {
        match self.memory.block(address) {
            Some(block) if address >= block.start => {
                (block.bytes.len() as u64).saturating_sub(address - block.start)
            }
            Some(_) => 0,
            None => self.gpu.room(address).unwrap_or(0),
        }
    }

    /// Whether so many bytes are all there. If not, that is reported.
    pub fn fits(&mut self, address: u64, length: u64, touch: Touch) -> Outcome<bool> {
        let room = self.room(address);
        if length <= room {
            return Ok(true);
        } else if !self.is_gpus(address) {
            self.report_access(address, length, touch)?;
        } else if touch == Touch::Read {
            gpu::read(self, address + room, &mut [0], &mut [0])?;
        } else {
            gpu::write(self, address + room, &[0], &[SPOILED])?;
        }
        Ok(false)
    }

    pub fn load(&mut self, address: u64, ty: Scalar) -> Outcome<Value> {
        let size = ty.size() as usize;
        let mut bytes = [0; 8];
        let mut marks = [SET; 8];
        self.read_marked(address, &mut bytes[..size], &mut marks[..size])?;
        let bits = ty.normalize(u64::from_le_bytes(bytes));
        Ok(if marks == [SET; 8] {
            Value::set(bits)
        } else if marks.contains(&SPOILED) {
            Value::spoiled(bits)
        } else {
            self.unset_sources.insert(self.pc, address);
            Value::unset(bits, self.pc)
        })
    }

    pub fn store(&mut self, address: u64, ty: Scalar, value: Value) -> Outcome<()> {
        let size = ty.size() as usize;
        let marks = [value.byte_mark(); 8];
        self.write_marked(address, &value.bits.to_le_bytes()[..size], &marks[..size])
    }

    /// Loads a number that is about to be used, so an unset one is a finding.
    pub fn number(&mut self, address: u64, ty: Scalar) -> Outcome<u64> {
        let value = self.load(address, ty)?;
        Ok(self.used(value).bits)
    }

    pub fn set_number(&mut self, address: u64, ty: Scalar, bits: u64) -> Outcome<()> {
        self.store(address, ty, Value::set(bits))
    }

    /// So many bytes with their marks, or as many of them as there are.
    pub fn fetch(&mut self, address: u64, length: u64) -> Outcome<Bytes> {
        self.fits(address, length, Touch::Read)?;
        let mut fetched = Bytes::filled(length.min(self.room(address)) as usize, 0, SET);
        self.read_marked(address, &mut fetched.bytes, &mut fetched.marks)?;
        self.count_bytes(length);
        Ok(fetched)
    }

    /// Likewise, for bytes that are about to be used.
    pub fn read(&mut self, address: u64, length: u64) -> Outcome<Vec<u8>> {
        let fetched = self.fetch(address, length)?;
        if let Some(offset) = fetched.marks.iter().position(|&mark| mark == UNSET) {
            self.number(address + offset as u64, Scalar::U8)?;
        }
        Ok(fetched.bytes)
    }

    /// Writes these bytes, or as many of them as there is room for.
    pub fn write(&mut self, address: u64, bytes: &[u8]) -> Outcome<()> {
        self.fits(address, bytes.len() as u64, Touch::Write)?;
        let kept = (bytes.len() as u64).min(self.room(address)) as usize;
        for (index, piece) in bytes[..kept].chunks(PIECE).enumerate() {
            let to = address + (index * PIECE) as u64;
            self.write_marked(to, piece, &[SET; PIECE][..piece.len()])?;
        }
        self.count_bytes(kept as u64);
        Ok(())
    }

    /// The C string here, without its zero, up to `most` bytes of it.
    pub fn text_up_to(&mut self, address: u64, most: u64) -> Outcome<Vec<u8>> {
        let mut text = Vec::new();
        while (text.len() as u64) < most {
            let next = address.wrapping_add(text.len() as u64);
            let byte = match self.memory.load::<1>(next) {
                Some(byte) => byte,
                None => self.number(next, Scalar::U8)?,
            };
            if byte == 0 {
                break;
            }
            text.push(byte as u8);
        }
        self.count_bytes(8 * text.len() as u64);
        Ok(text)
    }

    pub fn text(&mut self, address: u64) -> Outcome<Vec<u8>> {
        self.text_up_to(address, u64::MAX)
    }

    /// As `memmove`. What could not be read arrives spoiled.
    pub fn copy(&mut self, to: u64, from: u64, length: u64) -> Outcome<()> {
        if self.memory.copy_small(to, from, length).is_some() {
            return Ok(());
        }
        if self.fits(from, length, Touch::Read)? {
            self.fits(to, length, Touch::Write)?;
        }
        let wanted = length.min(self.room(to));
        let length = wanted.min(self.room(from));
        let mut bytes = [0; PIECE];
        let mut marks = [0; PIECE];
        let mut done = 0;
        while done < length {
            let size = (length - done).min(PIECE as u64);
            let offset = if to > from {
                length - done - size
            } else {
                done
            };
            let bytes = &mut bytes[..size as usize];
            let marks = &mut marks[..size as usize];
            self.read_marked(from + offset, bytes, marks)?;
            self.write_marked(to + offset, bytes, marks)?;
            done += size;
        }
        self.count_bytes(length);
        self.fill_marked(to.wrapping_add(length), 0, SPOILED, wanted - length)
    }

    /// As `memset`.
    pub fn fill(&mut self, to: u64, byte: u8, length: u64) -> Outcome<()> {
        self.fill_marked(to, byte, SET, length)
    }

    pub fn fill_marked(&mut self, to: u64, byte: u8, mark: u8, length: u64) -> Outcome<()> {
        if self.memory.fill(to, length, byte, mark).is_some() {
            self.count_bytes(length);
            return Ok(());
        }
        self.fits(to, length, Touch::Write)?;
        let length = length.min(self.room(to));
        for offset in (0..length).step_by(PIECE) {
            let size = (length - offset).min(PIECE as u64) as usize;
            self.write_marked(to + offset, &[byte; PIECE][..size], &[mark; PIECE][..size])?;
        }
        self.count_bytes(length);
        Ok(())
    }
}
