//! The program's files and open streams, all in memory.

use super::cursor::Cursor;
use super::errno::Errno;
use crate::diagnostic::{Limit, bail, path};
use crate::host::{Outcome, Setting, Stream};
use crate::words;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The handles that `c_stdio.h` gives these names.
pub const STDIN: u64 = 1;
pub const STDOUT: u64 = 2;
pub const STDERR: u64 = 3;

/// Of all that it adds to files, and of its standard input.
const MAX_BYTES: u64 = 128 << 20;
const MAX_FILES: usize = 10_000;
/// Past these `fopen` fails, as it does on Linux.
const MAX_OPEN_STREAMS: usize = 1024;
const MAX_PATH_BYTES: usize = 4096;
const MOST_MISSING: usize = 8;

#[derive(Default)]
struct Content {
    bytes: Vec<u8>,
    /// Only standard input is ever so.
    is_incomplete: bool,
    is_written: bool,
}

type Shared = Rc<RefCell<Content>>;

#[derive(Default)]
pub struct OpenStream {
    content: Shared,
    /// Where it prints, if it is no file.
    pub console: Option<Stream>,
    position: u64,
    put_back: Vec<u8>,
    pub may_read: bool,
    pub may_write: bool,
    appends: bool,
    pub is_at_end: bool,
    pub has_error: bool,
}

pub struct Files {
    /// The scenario's, until each is first opened.
    given: BTreeMap<String, Rc<[u8]>>,
    named: BTreeMap<String, Shared>,
    input: Shared,
    streams: BTreeMap<u64, OpenStream>,
    /// A handle is never used twice, so that one that was closed is recognised.
    last_handle: u64,
    added_bytes: u64,
    missing: BTreeSet<String>,
}

impl Files {
    pub(super) fn new(setting: &Setting) -> Self {
        let input = Rc::new(RefCell::new(Content {
            bytes: setting.stdin.clone().unwrap_or_default(),
            is_incomplete: setting.stdin.is_none(),
            is_written: false,
        }));
        let stdin = OpenStream {
            content: input.clone(),
            may_read: true,
            ..OpenStream::default()
        };
        let printing = |console| OpenStream {
            console: Some(console),
            may_write: true,
            ..OpenStream::default()
        };
        Self {
            given: setting.files.clone(),
            named: BTreeMap::new(),
            input,
            streams: BTreeMap::from([
                (STDIN, stdin),
                (STDOUT, printing(Stream::Output)),
                (STDERR, printing(Stream::Error)),
            ]),
            last_handle: STDERR,
            added_bytes: 0,
            missing: BTreeSet::new(),
        }
    }

    /// Adds to standard input. No bytes mean that it has ended.
    pub fn give_input(&mut self, bytes: &[u8]) {
        let mut input = self.input.borrow_mut();
        input.bytes.extend(bytes);
        input.is_incomplete = !bytes.is_empty();
    }

    /// How many bytes of standard input have been given, and not yet read.
    pub fn unread_input(&self) -> u64 {
        let mut readers = self.streams.values();
        let reader = readers.rfind(|stream| Rc::ptr_eq(&stream.content, &self.input));
        reader.map_or(0, |stream| stream.length().saturating_sub(stream.position))
    }

    /// Whether it has tried to read standard input, and that was empty.
    pub fn has_lacked_input(&self) -> bool {
        let stdin = self.streams.get(&STDIN);
        stdin.is_some_and(|stream| stream.is_at_end && stream.length() == 0)
    }

    /// The first few paths that it tried to read, and that are not among its files.
    pub fn missing(&self) -> impl Iterator<Item = &str> {
        self.missing.iter().map(String::as_str)
    }

    /// The paths of the files that it has written.
    pub fn written(&self) -> impl Iterator<Item = &str> {
        let written = self.named.iter().filter(|it| it.1.borrow().is_written);
        written.map(|it| it.0.as_str())
    }

    pub(super) fn stream(&mut self, handle: u64) -> Option<&mut OpenStream> {
        self.streams.get_mut(&handle)
    }

    pub(super) fn was_ever_open(&self, handle: u64) -> bool {
        (STDIN..=self.last_handle).contains(&handle)
    }

    pub(super) fn close(&mut self, handle: u64) -> Option<OpenStream> {
        self.streams.remove(&handle)
    }

    /// Gives a stream the handle of another.
    pub(super) fn replace(&mut self, handle: u64, by: u64) {
        if let Some(stream) = self.close(by) {
            self.streams.insert(handle, stream);
        }
    }

    fn find(&mut self, name: &str) -> Option<Shared> {
        if let Some(bytes) = self.given.remove(name) {
            let content = Content {
                bytes: bytes.to_vec(),
                ..Content::default()
            };
            self.named.insert(name.into(), Rc::new(content.into()));
        }
        self.named.get(name).cloned()
    }

    /// A program names its data by the folders of its author's disk, which the scenario lacks. So
    /// the last part of a path is enough, if just one of the scenario's files has it.
    fn find_to_read(&mut self, name: &str) -> Option<Shared> {
        if let Some(found) = self.find(name) {
            return Some(found);
        }
        let unwritten = self.named.iter().filter(|it| !it.1.borrow().is_written);
        let names = self.given.keys().chain(unwritten.map(|it| it.0));
        let alike = names.filter(|other| path::last_part(other) == path::last_part(name));
        match Vec::from_iter(alike.cloned()).as_slice() {
            [only] => self.find(only),
            _ => None,
        }
    }

    /// Without a path, the file has no name.
    pub(super) fn open(&mut self, path: Option<&[u8]>, mode: &[u8]) -> Outcome<Result<u64, Errno>> {
        if self.named.len() >= MAX_FILES {
            bail!(
                Limit::Files => None,
                "the program has made more than the limit of {} files",
                words::grouped(MAX_FILES as u64);
                "write fewer files"
            );
        }
        Ok(self.open_within_limit(path, mode))
    }

    fn open_within_limit(&mut self, path: Option<&[u8]>, mode: &[u8]) -> Result<u64, Errno> {
        let Some(&letter @ (b'r' | b'w' | b'a')) = mode.first() else {
            return Err(Errno::Invalid);
        };
        if self.streams.len() >= MAX_OPEN_STREAMS {
            return Err(Errno::TooManyOpen);
        }
        let mut stream = OpenStream {
            may_read: letter == b'r' || mode.contains(&b'+'),
            may_write: letter != b'r' || mode.contains(&b'+'),
            appends: letter == b'a',
            ..OpenStream::default()
        };
        match path {
            None => {}
            Some(b"/dev/stdout") => stream.console = Some(Stream::Output),
            Some(b"/dev/stderr") => stream.console = Some(Stream::Error),
            Some(b"/dev/stdin") if letter == b'r' => stream.content = self.input.clone(),
            Some(path) => stream.content = self.content_for(name_of(path)?, mode)?,
        }
        if mode.starts_with(b"a") && !stream.may_read {
            stream.position = stream.length();
        }
        self.last_handle += 1;
        self.streams.insert(self.last_handle, stream);
        Ok(self.last_handle)
    }

    fn content_for(&mut self, name: String, mode: &[u8]) -> Result<Shared, Errno> {
        if mode.starts_with(b"r") {
            let found = self.find_to_read(&name);
            if found.is_none() && self.missing.len() < MOST_MISSING {
                self.missing.insert(name);
            }
            return found.ok_or(Errno::NoSuchFile);
        }
        if self.find(&name).is_some() && mode.contains(&b'x') {
            return Err(Errno::Exists);
        }
        let shared = self.named.entry(name).or_default();
        let mut content = shared.borrow_mut();
        if mode.starts_with(b"w") {
            let freed = std::mem::take(&mut content.bytes).len() as u64;
            self.added_bytes = self.added_bytes.saturating_sub(freed);
        }
        content.is_written = true;
        Ok(shared.clone())
    }

    /// Without a new path, it removes the file.
    pub(super) fn rename(&mut self, from: &[u8], to: Option<&[u8]>) -> Result<u64, Errno> {
        let from = name_of(from)?;
        let to = to.map(name_of).transpose()?;
        let content = self.find(&from).ok_or(Errno::NoSuchFile)?;
        self.named.remove(&from);
        if let Some(to) = to {
            self.given.remove(&to);
            self.named.insert(to, content);
        }
        Ok(0)
    }

    /// The stream is a file's, and open for writing. Gives how much the file has grown.
    pub(super) fn write(&mut self, handle: u64, bytes: &[u8]) -> Outcome<u64> {
        let Some(stream) = self.streams.get_mut(&handle).filter(|_| !bytes.is_empty()) else {
            return Ok(0);
        };
        if stream.appends {
            stream.position = stream.length();
        }
        let end = stream.position.saturating_add(bytes.len() as u64);
        let growth = end.saturating_sub(stream.length());
        if self.added_bytes.saturating_add(growth) > MAX_BYTES {
            bail!(
                Limit::Output => None,
                "the program has written more than the limit of {} MiB to files", MAX_BYTES >> 20;
                "write less, and see that the loop around this ends"
            );
        }
        self.added_bytes += growth;
        let mut content = stream.content.borrow_mut();
        if growth > 0 {
            content.bytes.resize(end as usize, 0);
        }
        content.bytes[stream.position as usize..end as usize].copy_from_slice(bytes);
        content.is_written = true;
        stream.position = end;
        Ok(growth)
    }
}

fn name_of(path: &[u8]) -> Result<String, Errno> {
    if path.is_empty() || path.len() > MAX_PATH_BYTES {
        return Err(Errno::NoSuchFile);
    }
    let root = if path.starts_with(b"/") { "/" } else { "" };
    Ok(root.to_owned() + &path::normal(&String::from_utf8_lossy(path)))
}

impl OpenStream {
    fn length(&self) -> u64 {
        self.content.borrow().bytes.len() as u64
    }

    /// Moves on by what `read` takes, unless that fails. Also gives how many bytes that was.
    pub fn read<T>(&mut self, read: impl FnOnce(&mut Cursor) -> Outcome<T>) -> Outcome<(T, u64)> {
        let content = self.content.borrow();
        if content.is_incomplete && content.bytes.len() as u64 > MAX_BYTES {
            bail!(
                Limit::DataSize => None,
                "the program's input is over the limit of {} MiB", MAX_BYTES >> 20;
                "give it less data, or let it make its own"
            );
        }
        let start = self.position.min(content.bytes.len() as u64) as usize;
        let rest = &content.bytes[start..];
        let mut cursor = Cursor::new(&self.put_back, rest, !content.is_incomplete);
        let result = read(&mut cursor)?;
        let taken = cursor.taken;
        self.is_at_end |= cursor.has_met_end;
        let of_put_back = taken.min(self.put_back.len());
        self.put_back.drain(..of_put_back);
        self.position += (taken - of_put_back) as u64;
        Ok((result, taken as u64))
    }

    /// False if too many are waiting already.
    pub fn put_back(&mut self, byte: u8) -> bool {
        const MOST: usize = 1024;
        if self.put_back.len() >= MOST {
            return false;
        }
        self.put_back.insert(0, byte);
        self.is_at_end = false;
        true
    }

    pub fn tell(&self) -> Result<u64, Errno> {
        if self.console.is_some() || self.content.borrow().is_incomplete {
            return Err(Errno::CannotSeek);
        }
        Ok(self.position.saturating_sub(self.put_back.len() as u64))
    }

    pub fn seek(&mut self, offset: i64, whence: i32) -> Result<u64, Errno> {
        let origins = [0, self.tell()?, self.length()];
        let origin = origins.get(whence as usize).ok_or(Errno::Invalid)?;
        let position = (*origin as i64).checked_add(offset).filter(|&it| it >= 0);
        self.position = position.ok_or(Errno::Invalid)? as u64;
        self.put_back.clear();
        self.is_at_end = false;
        Ok(0)
    }
}
