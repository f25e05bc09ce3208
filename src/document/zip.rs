//! Reading and writing a zip that is in memory.

use crate::diagnostic::{Diagnostic, Result, bail, path};
use crate::scenario::decode_text;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::{
    CompressionMethod, ZipArchive, ZipArchiveWriter, ZipFileHeaderRecord, ZipSliceArchive,
};
use std::collections::BTreeMap;
use std::io::Write;

pub struct ZippedFile<'a> {
    /// That of a folder ends in `/`, or is empty for the outermost.
    pub path: String,
    archive: &'a ZipSliceArchive<&'a [u8]>,
    record: ZipFileHeaderRecord<'a>,
}

/// Shows each of its plain files and folders to `visit`, and unpacks none by itself.
pub fn visit_files(bytes: &[u8], visit: &mut dyn FnMut(ZippedFile) -> Result<()>) -> Result<()> {
    let archive = ZipArchive::from_slice(bytes).map_err(|_| damaged())?;
    // Entries that share their data could have it inflated again and again.
    let mut packed = 0;
    for record in archive.entries() {
        let record = record.map_err(|_| damaged())?;
        if record.mode().is_symlink() {
            continue;
        }
        packed = record.compressed_size_hint().saturating_add(packed);
        if packed > bytes.len() as u64 {
            return Err(damaged());
        }
        // Windows may write backslashes.
        let written = decode_text(record.file_path().as_bytes());
        let mut path = path::normal(&written);
        if written.ends_with(['/', '\\']) && !path.is_empty() {
            path.push('/');
        }
        visit(ZippedFile {
            path,
            archive: &archive,
            record,
        })?;
    }
    Ok(())
}

impl ZippedFile<'_> {
    /// As the zip states it. [`Self::bytes`] gives no more.
    pub fn size(&self) -> u64 {
        self.record.uncompressed_size_hint()
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        if self.record.flags().is_encrypted() {
            bail!(None, "it has a password"; "unpack it, and give the folder");
        }
        let stored = self.archive.get_entry(self.record.wayfinder());
        let data = stored.map_err(|_| damaged())?.data();
        let length = self.size() as usize;
        let bytes = match self.record.compression_method() {
            CompressionMethod::STORE => data.to_vec(),
            CompressionMethod::DEFLATE => {
                decompress_to_vec_with_limit(data, length + 1).map_err(|_| damaged())?
            }
            _ => bail!(
                None,
                "it is not packed by the usual method, Deflate";
                "unpack it, and give the folder"
            ),
        };
        if bytes.len() != length || rawzip::crc32(&bytes) != self.record.crc32() {
            return Err(damaged());
        }
        Ok(bytes)
    }
}

fn damaged() -> Diagnostic {
    Diagnostic::new("it is damaged, or is not a zip").hint("download it again, or pack it anew")
}

/// The texts, by their paths, in one folder.
pub fn of_folder(
    folder: &str,
    files: &BTreeMap<String, String>,
) -> std::result::Result<Vec<u8>, rawzip::Error> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, text) in files {
        let path = format!("{folder}/{name}");
        let (mut entry, config) = archive.new_file(&path).start()?;
        let mut writer = config.wrap(&mut entry);
        writer.write_all(text.as_bytes())?;
        let (_, descriptor) = writer.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()
}
