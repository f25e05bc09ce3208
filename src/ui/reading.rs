//! Reading the files that were chosen or dropped. `js/folders.ts` lists them.

use crate::diagnostic::{Diagnostic, ErrorKind, Limit, Result};
use crate::document::{Class, Files, Intake};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::File;
use web_sys::js_sys::{Array, Promise, RangeError, Uint8Array};

pub async fn texts(list: Array) -> Result<Files> {
    let mut intake = Intake::default();
    for file in list.iter().map(File::unchecked_from_js) {
        let name = file.name();
        if Intake::is_wanted(&name) {
            let bytes = match Intake::check_size(file.size()) {
                Ok(()) => bytes_of(&file).await,
                Err(error) => Err(error),
            };
            intake.add(&name, bytes)?;
        }
    }
    intake.finish()
}

pub async fn class(list: Array) -> Result<Class> {
    let mut class = Class::default();
    for file in list.iter().map(File::unchecked_from_js) {
        let name = file.name();
        let (pack, path) = name.split_once('/').unwrap_or(("", &name));
        let bytes = match Class::check_file(pack, path, file.size() as u64) {
            Ok(()) => bytes_of(&file).await,
            Err(error) => Err(error),
        };
        class.add(pack, path, bytes)?;
    }
    Ok(class.finish())
}

pub async fn dropped(listing: Promise) -> Result<Array> {
    let list = JsFuture::from(listing).await.map_err(unlisted)?;
    Ok(list.unchecked_into())
}

async fn bytes_of(file: &File) -> Result<Vec<u8>> {
    let unreadable = |_| Diagnostic::new("the file cannot be read").with_kind(ErrorKind::Io);
    let buffer = JsFuture::from(file.array_buffer()).await;
    Ok(Uint8Array::new(&buffer.map_err(unreadable)?).to_vec())
}

fn unlisted(cause: JsValue) -> Diagnostic {
    if cause.is_instance_of::<RangeError>() {
        Diagnostic::new("the folder holds too many files to look through")
            .with_kind(Limit::Files)
            .hint("drop only the folder with the program")
    } else {
        Diagnostic::new("the browser did not let the folder be read")
            .with_kind(ErrorKind::Io)
            .hint("choose it under File, or drop a zip of it")
    }
}
