//! What a whole program can read: its arguments, its standard input and its files.

use super::Scenario;
use crate::diagnostic::{Limit, MAX_FILES, Result, bail, check_path, path};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Of a program's files and its input together.
pub const MAX_DATA_BYTES: usize = 128 << 20;
/// Of all arguments together.
const MAX_ARGUMENT_BYTES: usize = 128 << 10;

impl Scenario {
    /// Puts it among `files` if it is text, and among `binary_files` otherwise.
    pub fn add_data(&mut self, name: &str, bytes: Vec<u8>) {
        self.files.remove(name);
        self.binary_files.remove(name);
        match String::from_utf8(bytes) {
            Ok(text) if !text.contains('\0') => self.files.insert(name.into(), text),
            Ok(text) => self.binary_files.insert(name.into(), STANDARD.encode(text)),
            Err(error) => {
                let encoded = STANDARD.encode(error.as_bytes());
                self.binary_files.insert(name.into(), encoded)
            }
        };
    }

    pub fn check_data_size(&self) -> Result<()> {
        if self.files.len() + self.binary_files.len() >= MAX_FILES {
            bail!(
                Limit::Files => None,
                "the program has more than the limit of {MAX_FILES} files";
                "keep only the files that it needs"
            );
        }
        let text: usize = self.files.values().map(String::len).sum();
        let encoded: usize = self.binary_files.values().map(String::len).sum();
        if text + encoded / 4 * 3 + self.stdin.len() > MAX_DATA_BYTES {
            bail!(
                Limit::DataSize => None,
                "the program's files and input are over the limit of {} MiB", MAX_DATA_BYTES >> 20;
                "give it less data, or let it make its own"
            );
        }
        Ok(())
    }

    /// Every file that the program may open, by its normal path.
    pub fn readable_files(&self) -> Result<BTreeMap<String, Rc<[u8]>>> {
        self.check_data_size()?;
        let mut files = BTreeMap::new();
        for (file, name) in self.paths() {
            let bytes = self.text_of(file).unwrap_or_default().as_bytes();
            files.insert(path::normal(&name), bytes.into());
        }
        for (name, encoded) in &self.binary_files {
            check_path(name)?;
            let Ok(bytes) = STANDARD.decode(encoded) else {
                bail!(
                    None,
                    "`{name}` of `binary_files` is not base64";
                    "write what `base64 -w0 FILE` prints"
                );
            };
            if files.insert(path::normal(name), bytes.into()).is_some() {
                bail!(None, "there are two files `{name}`"; "give one of them another name");
            }
        }
        Ok(files)
    }

    /// What `main` is given: the program's name, then `argv`.
    pub fn arguments(&self) -> Result<Vec<String>> {
        let bytes: usize = self.argv.iter().map(|argument| argument.len() + 1).sum();
        if bytes > MAX_ARGUMENT_BYTES {
            bail!(
                Limit::DataSize => None,
                "`argv` is longer than the limit of {} KiB", MAX_ARGUMENT_BYTES >> 10;
                "give the program its data as `stdin` or among `files`"
            );
        }
        if self.argv.iter().any(|argument| argument.contains('\0')) {
            bail!(None, "an argument in `argv` has a zero byte"; "a C string ends there");
        }
        let file = path::last_part(self.main_name());
        let stem = file.rsplit_once('.').map_or(file, |parts| parts.0);
        let mut arguments = vec![format!("./{stem}")];
        arguments.extend(self.argv.iter().cloned());
        Ok(arguments)
    }
}
