//! Opening, reading and writing streams.

use super::cursor::Cursor;
use super::errno::Errno;
use super::files::{OpenStream, STDOUT};
use super::{EOF, int};
use crate::host::call::{Call, Primitive};
use crate::host::faults::Touch;
use crate::host::value::UNSET;
use crate::host::world::World;
use crate::host::{Outcome, Signal, Stop};
use crate::ir::Scalar;
use crate::machine::FindingKind;
use crate::words;

/// Finding a file counts as moving so many bytes.
const COST_OF_OPENING: u64 = 16 << 10;

pub fn primitive(name: &str) -> Option<Primitive> {
    Some(match name {
        "fopen" => fopen,
        "freopen" => freopen,
        "tmpfile" => |call| {
            let opened = call.world.libc.files.open(None, b"w+")?;
            call.world.or_errno(opened, 0)
        },
        "fclose" => |call| {
            let handle = call.bits(0);
            call.world.stream(handle)?;
            call.world.libc.files.close(handle);
            Ok(0)
        },
        "fflush" => |call| {
            if call.bits(0) != 0 {
                stream(call, 0)?;
            }
            Ok(0)
        },
        "fseek" => |call| {
            let offset = call.bits(1) as i64;
            let whence = call.int(2);
            let moved = stream(call, 0)?.seek(offset, whence);
            call.world.or_errno(moved, EOF)
        },
        "ftell" => |call| {
            let position = stream(call, 0)?.tell();
            call.world.or_errno(position, u64::MAX)
        },
        "feof" => |call| Ok(stream(call, 0)?.is_at_end.into()),
        "ferror" => |call| Ok(stream(call, 0)?.has_error.into()),
        "clearerr" => |call| {
            let stream = stream(call, 0)?;
            stream.is_at_end = false;
            stream.has_error = false;
            Ok(0)
        },
        "remove" => |call| rename(call, None),
        "rename" => |call| {
            let to = call.text(1)?;
            rename(call, Some(&to))
        },
        "fread" => fread,
        "fgetc" => |call| {
            let handle = call.bits(0);
            let byte = call.world.get(handle, |cursor| cursor.take_if(|_| true))?;
            Ok(byte.flatten().map_or(EOF, u64::from))
        },
        "ungetc" => |call| {
            let byte = call.int(0);
            let is_kept = byte != -1 && stream(call, 1)?.put_back(byte as u8);
            Ok(if is_kept { int(byte & 0xff) } else { EOF })
        },
        "fgets" => fgets,
        "getdelim" => getdelim,
        "fwrite" => fwrite,
        "fputc" => |call| {
            let byte = call.int(0) as u8;
            let handle = call.bits(1);
            let is_written = call.world.put(handle, &[byte])?;
            Ok(if is_written { byte.into() } else { EOF })
        },
        "fputs" => |call| {
            let text = call.text(0)?;
            let handle = call.bits(1);
            let is_written = call.world.put(handle, &text)?;
            Ok(if is_written { 1 } else { EOF })
        },
        "puts" => |call| {
            let mut line = call.text(0)?;
            line.push(b'\n');
            call.world.put(STDOUT, &line)?;
            Ok(line.len() as u64)
        },
        _ => return None,
    })
}

fn stream<'a>(call: &'a mut Call, index: usize) -> Outcome<&'a mut OpenStream> {
    let handle = call.bits(index);
    call.world.stream(handle)
}

fn fopen(call: &mut Call) -> Outcome<u64> {
    // Programs pass an `argv[1]` that is not there, and glibc only fails.
    if call.bits(0) == 0 {
        return call.world.or_errno(Err(Errno::BadAddress), 0);
    }
    let path = call.text(0)?;
    let mode = call.text(1)?;
    call.world.count_bytes(COST_OF_OPENING);
    let opened = call.world.libc.files.open(Some(&path), &mode)?;
    call.world.or_errno(opened, 0)
}

fn freopen(call: &mut Call) -> Outcome<u64> {
    let handle = call.bits(2);
    call.world.stream(handle)?;
    if call.bits(0) == 0 {
        return Ok(handle);
    }
    let opened = fopen(call)?;
    let files = &mut call.world.libc.files;
    if opened == 0 {
        files.close(handle);
        return Ok(0);
    }
    files.replace(handle, opened);
    Ok(handle)
}

fn rename(call: &mut Call, to: Option<&[u8]>) -> Outcome<u64> {
    let from = call.text(0)?;
    let renamed = call.world.libc.files.rename(&from, to);
    call.world.or_errno(renamed, EOF)
}

fn fread(call: &mut Call) -> Outcome<u64> {
    let to = call.bits(0);
    let size = call.bits(1);
    let wanted = size.saturating_mul(call.bits(2));
    let handle = call.bits(3);
    let bytes = call.world.get(handle, |cursor| cursor.take(wanted))?;
    let bytes = bytes.unwrap_or_default();
    call.world.write(to, &bytes)?;
    Ok((bytes.len() as u64).checked_div(size).unwrap_or(0))
}

fn fgets(call: &mut Call) -> Outcome<u64> {
    let to = call.bits(0);
    let Ok(most) = u64::try_from(i64::from(call.int(1)) - 1) else {
        return Ok(0);
    };
    let handle = call.bits(2);
    let line = call.world.get(handle, |it| it.take_line(most, b'\n'))?;
    let Some(line) = line.filter(|line| !line.is_empty() || most == 0) else {
        return Ok(0);
    };
    call.world.write_text(to, &line)?;
    Ok(to)
}

fn getdelim(call: &mut Call) -> Outcome<u64> {
    /// What glibc starts with.
    const LEAST_BYTES: u64 = 120;
    let buffer_at = call.bits(0);
    let size_at = call.bits(1);
    let delimiter = call.int(2) as u8;
    let handle = call.bits(3);
    let world = &mut *call.world;
    let line = world.get(handle, |cursor| cursor.take_line(u64::MAX, delimiter))?;
    let line = line.unwrap_or_default();
    let mut buffer = world.number(buffer_at, Scalar::U64)?;
    let needed = line.len() as u64 + 1;
    if buffer == 0 || world.number(size_at, Scalar::U64)? < needed {
        let size = LEAST_BYTES.max(2 * needed);
        buffer = world.realloc(buffer, size)?;
        world.set_number(buffer_at, Scalar::U64, buffer)?;
        world.set_number(size_at, Scalar::U64, size)?;
    }
    if line.is_empty() {
        return Ok(u64::MAX);
    }
    world.write_text(buffer, &line)?;
    Ok(line.len() as u64)
}

fn fwrite(call: &mut Call) -> Outcome<u64> {
    let from = call.bits(0);
    let size = call.bits(1);
    let count = call.bits(2);
    let handle = call.bits(3);
    let world = &mut *call.world;
    let length = size.saturating_mul(count);
    if length == 0 {
        return Ok(0);
    }
    let fetched = world.fetch(from, length)?;
    // A struct's padding is unset, and may go to a file. It is never an element's first byte.
    let stride = match size {
        _ if world.stream(handle)?.console.is_some() => 1,
        1 => usize::MAX,
        _ => usize::try_from(size).unwrap_or(usize::MAX),
    };
    let mut offsets = (0..fetched.marks.len()).step_by(stride);
    if let Some(offset) = offsets.find(|&offset| fetched.marks[offset] == UNSET) {
        world.number(from + offset as u64, Scalar::U8)?;
    }
    let is_written = world.put(handle, &fetched.bytes)?;
    Ok(if is_written { count } else { 0 })
}

impl World {
    /// A stream that is not open ends the program.
    fn stream(&mut self, handle: u64) -> Outcome<&mut OpenStream> {
        if self.libc.files.stream(handle).is_none() {
            self.report_stream(handle);
        }
        let stream = self.libc.files.stream(handle);
        stream.ok_or(Stop::Killed(Signal::Segmentation))
    }

    fn report_stream(&mut self, handle: u64) {
        if self.libc.files.was_ever_open(handle) {
            self.report(FindingKind::UseAfterFree, |world| {
                let message = format!("`{}` uses a stream that has been closed", world.code());
                (message, "close it once, after its last use".into())
            });
            return;
        }
        self.report(FindingKind::OutOfBounds, |world| {
            let mut hint = String::from("check whether `fopen` has given `NULL`");
            let missing = words::code_list(world.libc.files.missing(), "or");
            if !missing.is_empty() {
                hint += &format!(". The program's files do not include {missing}");
            }
            let message = format!("`{}` uses a stream that was never opened", world.code());
            (message, hint)
        });
    }

    /// False if the stream is not for writing.
    pub(super) fn put(&mut self, handle: u64, bytes: &[u8]) -> Outcome<bool> {
        let stream = self.stream(handle)?;
        if !stream.may_write {
            stream.has_error = true;
            self.set_errno(Errno::BadStream)?;
            return Ok(false);
        }
        match stream.console {
            Some(console) => self.console.print(console, bytes)?,
            None => {
                let growth = self.libc.files.write(handle, bytes)?;
                self.count_bytes(growth);
            }
        }
        Ok(true)
    }

    /// Nothing if the stream is not for reading.
    pub(super) fn get<T>(
        &mut self,
        handle: u64,
        read: impl FnOnce(&mut Cursor) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        let stream = self.stream(handle)?;
        if !stream.may_read {
            stream.has_error = true;
            self.set_errno(Errno::BadStream)?;
            return Ok(None);
        }
        let (result, taken) = stream.read(read)?;
        self.count_bytes(8 * taken);
        Ok(Some(result))
    }

    /// Writes these bytes and a zero. What has no room is one fault, and the rest is still ended.
    pub(super) fn write_text(&mut self, to: u64, text: &[u8]) -> Outcome<()> {
        let mut kept = text.len();
        if !self.fits(to, kept as u64 + 1, Touch::Write)? {
            let Some(room) = self.room(to).checked_sub(1) else {
                return Ok(());
            };
            kept = room as usize;
        }
        self.write(to, &[&text[..kept], &[0]].concat())
    }
}
