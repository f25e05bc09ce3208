//! Dropped folders and zips.

use super::cases;
use crate::diagnostic::{Limit, Result};
use crate::document::{Files, Intake};
use crate::fuzz;
use proptest::prelude::*;
use proptest::sample::Index;

/// Made by Info-ZIP's `zip -r`.
const LAB: &[u8] = include_bytes!("../lab.zip");

fn unzipped(bytes: &[u8]) -> Result<Files> {
    let mut intake = Intake::default();
    intake.add("a.ZIP", Ok(bytes.to_vec()))?;
    intake.finish()
}

fn stored(names: impl IntoIterator<Item = String>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for name in names {
        let (mut entry, config) = archive.new_file(&name).start().unwrap();
        let (_, descriptor) = config.wrap(&mut entry).finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

/// With these bytes at `offset` in each record of its directory.
fn with_field(offset: usize, field: &[u8]) -> Vec<u8> {
    let mut bytes = LAB.to_vec();
    for start in 0..LAB.len() {
        if LAB[start..].starts_with(b"PK\x01\x02") {
            bytes[start + offset..][..field.len()].copy_from_slice(field);
        }
    }
    bytes
}

#[test]
fn a_zip_gives_its_sources_and_nothing_else() {
    let mut files = unzipped(LAB).unwrap();
    files.sort_by_key(|(name, _)| name.clone());
    let names = Vec::from_iter(files.iter().map(|(name, _)| name));
    assert_eq!(
        names,
        ["a.ZIP/lab/include/scale.cuh", "a.ZIP/lab/src/main.cu"]
    );
    assert!(files[0].1.as_ref().unwrap().starts_with("#pragma once"));
}

#[test]
fn a_zip_that_cannot_be_read_says_why() {
    let says = |bytes: &[u8], words: &str| {
        let message = unzipped(bytes).unwrap_err().message;
        assert!(message.contains(words), "{message}");
    };
    says(&LAB[..LAB.len() / 2], "cannot open a.ZIP: it is damaged");
    says(&with_field(8, &[1]), "password");
    says(&with_field(10, &[12]), "Deflate");
    says(&with_field(16, &[0; 4]), "damaged");
    says(&with_field(24, &[1, 0]), "damaged");
    says(&with_field(27, &[3]), "limit of 32 MiB");
    says(&stored(["report.pdf".into()]), "no source");
}

#[test]
fn one_drop_has_limits() {
    let headers = |count: u32| stored((0..count).map(|number| format!("{number}.h")));
    assert_eq!(unzipped(&headers(2000)).unwrap().len(), 2000);
    assert_eq!(
        unzipped(&headers(2001)).unwrap_err().kind,
        Limit::Files.into()
    );
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn a_mangled_zip_opens_or_is_refused(edits in prop::collection::vec(any::<(Index, u8)>(), 1..6)) {
        let mut bytes = LAB.to_vec();
        for (at, byte) in edits {
            *at.get_mut(&mut bytes) = byte;
        }
        fuzz::zip(&bytes);
    }
}
