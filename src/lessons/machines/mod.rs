//! The chapter on scalarization, temporal SIMT and regrouping.

use super::*;

pub static LESSONS: &[&Lesson] = &[];
