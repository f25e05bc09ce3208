//! Names that the source leaves to a header, or to the compiler's command line.

use super::Error;
use super::lexer::is_among;
use crate::diagnostic::{Diagnostic, ErrorKind, Span, fault};

/// Headers whose names we know, or that only host code uses. So do all without an ending, and `cu….h`.
const STANDARD: &str = "assert ctype device_functions device_launch_parameters device_atomic_functions errno float \
    inttypes limits math math_constants memory omp stdbool stddef stdint stdio stdlib string time unistd \
    vector_types windows cooperative_groups";

/// The header that `#include` names, unless it is a standard one.
pub fn header(written: &str) -> Option<String> {
    let path = written.trim_matches(['"', '<', '>', ' ']);
    let (stem, ending) = path.rsplit_once('.')?;
    let is_standard = is_among(stem, STANDARD)
        || [
            "sys/",
            "thrust/",
            "cooperative_groups/",
            "cuda_runtime",
            "curand",
            "cublas",
            "sm_",
        ]
        .iter()
        .any(|start| stem.starts_with(start))
        || (stem, ending) == ("cuda", "h");
    (!is_standard).then(|| path.into())
}

/// Macros are named in capitals.
pub fn looks_like_macro(name: &str) -> bool {
    name.bytes()
        .all(|byte| byte.is_ascii() && !byte.is_ascii_lowercase())
}

/// A name that a compile error asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Missing<'a> {
    pub name: &'a str,
    pub is_type: bool,
}

impl<'a> Missing<'a> {
    pub fn of(error: &'a Diagnostic) -> Option<Self> {
        match error.kind {
            ErrorKind::MissingName { ref name, is_type } => Some(Self { name, is_type }),
            _ => None,
        }
    }

    fn kind(self) -> ErrorKind {
        ErrorKind::MissingName {
            name: self.name.into(),
            is_type: self.is_type,
        }
    }

    pub fn error(self, header: &str, span: Span) -> Error {
        let name = self.name;
        let (needed, example) = if self.is_type {
            ("type", "float")
        } else {
            ("value", "16")
        };
        fault!(
            self.kind() => span,
            "`{name}` needs a {needed}: it is not declared here, so it may come from a header such \
             as `{header}`";
            "headers are not read. Copy its definition into this file, or define it for the \
             launch, as in `-D {name}={example}`"
        )
    }
}

/// For an `#error` that is reached because the macro `name` is not defined.
pub fn demanded(name: &str, complaint: &str, span: Span) -> Error {
    let missing = Missing {
        name,
        is_type: false,
    };
    fault!(
        missing.kind() => span,
        "`{name}` needs a value, or the source stops itself: {complaint}";
        "define it for the launch, as in `-D {name}=16`"
    )
}
