//! The stage, while it shows an analysis of the kernel.

use super::prelude::*;

pub fn study() -> View {
    list()
}
