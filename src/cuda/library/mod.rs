//! The parts of CUDA's headers that are plain CUDA themselves. Each is read only if the source seems to use it.

use super::ast::LIBRARY;
use super::lexer::Token;
use super::preprocess::{self, Preprocessed};
use crate::cuda::Result;
use std::collections::BTreeMap;

/// Each text, after the starts of the words that call for it.
const PARTS: [(&str, &str); 5] = [
    (
        "cooperative_groups this_thread_block tiled_partition",
        include_str!("groups.h"),
    ),
    (
        "mem swap clamp numeric_limits is_same is_integral is_floating conditional __ld __st",
        include_str!("standard.h"),
    ),
    ("curand", include_str!("random.h")),
    (
        "cuComplex cuFloatComplex cuDoubleComplex make_cu",
        include_str!("complex.h"),
    ),
    (
        "__int2 __uint2 __ll2 __ull2 __double2float",
        include_str!("rounding.h"),
    ),
];
/// Vectors have arithmetic only through a header of CUDA's samples, or a copy of it under another name.
const VECTORS: (&str, &str) = (
    "float2 float3 float4 int2 int3 int4",
    include_str!("vectors.h"),
);

pub fn tokens(source: &Preprocessed) -> Result<Vec<Token>> {
    let mut text = String::new();
    for (starts, part) in PARTS
        .into_iter()
        .chain(source.missing_header.as_ref().map(|_| VECTORS))
    {
        if starts.split(' ').any(|start| {
            source
                .tokens
                .iter()
                .any(|token| token.text.starts_with(start))
        }) {
            text += part;
        }
    }
    let mut tokens = if text.is_empty() {
        Vec::new()
    } else {
        preprocess::run(&text, &BTreeMap::new())?.tokens
    };
    tokens.extend(source.tokens.last().filter(|_| text.is_empty()).cloned());
    tokens.iter_mut().for_each(|token| token.span = LIBRARY);
    Ok(tokens)
}
