//! The parts of CUDA's and C++'s headers that are plain C++ themselves. Each is read only if the
//! source seems to use it.

use super::ast::LIBRARY;
use super::lexer::{Kind, Token, is_among};
use super::preprocess::{self, Preprocessed};
use crate::cuda::Result;
use Scope::{Anywhere, Beside, MissingHeader, Standard};
use std::collections::{BTreeMap, BTreeSet};

/// Lists have a space between each word and the next.
struct Part {
    name: &'static str,
    text: &'static str,
    /// The words that call for it. One that ends in `*` stands for all that start so.
    words: &'static str,
    scope: Scope,
    /// Parts above it in [`PARTS`].
    needs: &'static str,
}

/// Where a part's words count.
#[derive(Clone, Copy)]
enum Scope {
    Anywhere,
    /// Where they may name something in `std` or `cuda`. A file's own `array` is not one.
    Standard,
    /// If one of these parts, which are above, is called for too.
    Beside(&'static str),
    /// If a header is missing, which may be `helper_math.h` or a copy of it under another name.
    MissingHeader,
}

macro_rules! parts {
    ($($name:literal $scope:expr, $needs:literal: $words:literal;)*) => {
        &[$(Part {
            name: $name,
            text: include_str!(concat!($name, ".h")),
            words: $words,
            scope: $scope,
            needs: $needs,
        }),*]
    };
}

const PARTS: &[Part] = parts! {
    "memory" Anywhere, "": "memcpy memset";
    "caches" Anywhere, "": "__ldc* __ldlu __stc* __stw*";
    "rounding" Anywhere, "": "__int2float* __uint2float* __ll2* __ull2* __double2float*";
    "dots" Anywhere, "": "__dp2a* __dp4a __fns";
    "packed" Anywhere, "": "__va* __vc* __vh* __vm* __vn* __vs*";
    "dynamic" Anywhere, "packed": "__via* __vib* __vim*";
    "random" Anywhere, "": "curand*";
    "complex" Anywhere, "": "cuComplex cuFloatComplex cuDoubleComplex make_cu*";
    "vectors" MissingHeader, "": "float2 float3 float4 int2 int3 int4 make_float* make_int*";
    "clamp" MissingHeader, "": "clamp";

    "initializer_list" Standard, "": "initializer_list";
    "swap" Standard, "": "swap";
    "ranges" Standard, "": "begin end size data";
    "functional" Standard, "": "plus minus multiplies divides modulus negate bit_* logical_* equal_to \
        not_equal_to less less_equal greater greater_equal";
    "traits" Standard, "": "integral_constant bool_constant true_type false_type void_t nullptr_t \
        declval enable_if* conditional* decay* remove_c* remove_v* remove_r* is_same* is_void* \
        is_integral* is_floating_point* is_arithmetic* is_const is_const_v is_lvalue* is_rvalue* \
        is_reference* is_function* is_pointer*";
    "more_traits" Standard, "traits": "is_arr* is_as* is_base* is_class* is_com* is_constr* is_conv* \
        is_copy* is_default* is_e* is_fund* is_invocable* is_move* is_null* is_object* is_scalar* \
        is_signed* is_trivially* is_un* is_volatile* add_* remove_p* remove_e* remove_all* \
        make_signed* make_unsigned* underlying_type* type_identity* alignment_of* rank rank_v extent \
        extent_v conjunction* disjunction* negation* common_type* invoke_result*";
    "bounds" Standard, "initializer_list": "min max clamp";
    "numeric" Standard, "traits": "gcd lcm addressof";
    "limits" Standard, "traits": "numeric_limits";
    "utility" Standard, "traits": "move forward as_const exchange integer_sequence index_sequence* \
        make_integer_sequence make_index_sequence";
    "elements" Standard, "traits": "tuple_size* tuple_element*";
    "pair" Standard, "elements swap": "pair make_pair minmax";
    "array" Standard, "elements swap": "array";
    "tuple" Standard, "pair utility": "tuple make_tuple forward_as_tuple tie ignore apply";
    "atomic" Standard, "traits": "atomic atomic_ref atomic_thread_fence memory_order* thread_scope*";

    "half" Anywhere, "": "half half2 __half* nv_half* __nv_half* make_half2 __float2half* \
        __floats2half* __float22half* __double2half __int2half* __uint2half* __short2half* \
        __ushort2half* __ll2half* __ull2half* __short_as_half __ushort_as_half";
    "bfloat" Anywhere, "": "__nv_bfloat* nv_bfloat* __bfloat* make_bfloat162 __float2bfloat* \
        __floats2bfloat* __float22bfloat* __double2bfloat16 __int2bfloat* __uint2bfloat* \
        __short2bfloat* __ushort2bfloat* __ll2bfloat* __ull2bfloat* __short_as_bfloat16 \
        __ushort_as_bfloat16";
    "narrow" Beside("half bfloat"), "": "*";
    "narrow_maths" Beside("narrow"), "": "__hab* __had* __hc* __hd* __h2div __hf* __hm* __hneg* __hs* \
        h2* hceil hcos hexp* hfloor hlog* hrcp hrint hrsqrt hsin hsqrt htanh htrunc";
    "narrow_tests" Beside("narrow"), "": "__hb* __he* __hg* __his* __hl* __hne __hne2* __hneu*";
    "narrow_rounding" Beside("narrow"), "": "__int2* __uint2* __short2* __ushort2* __ll2* __ull2* \
        __float2half_r* __half2i* __half2u* __half2s* __half2l* __half2c* __float2bfloat16_r* \
        __bfloat162i* __bfloat162u* __bfloat162s* __bfloat162l* __bfloat162c*";
    "narrow_limits" Beside("narrow"), "limits": "numeric_limits";

    "places" Anywhere, "": "meta_group_*";
    "gaps" Anywhere, "": "coalesced_* binary_partition labeled_partition";
    "groups" Anywhere, "": "cooperative_groups";
    "collectives" Beside("groups"), "": "reduce inclusive_scan exclusive_scan plus less greater bit_* \
        invoke_one* memcpy_async wait wait_prior";
};

/// Names that a header gives, but that files without the header often declare for themselves.
const CONTESTED: &str = "half half2 clamp";
/// No word that counts anywhere is shorter.
const SHORTEST_WORD: usize = 4;

/// The words of a source.
#[derive(Default)]
struct Words<'a> {
    anywhere: BTreeSet<&'a str>,
    standard: BTreeSet<&'a str>,
}

impl<'a> Words<'a> {
    fn of(tokens: &'a [Token]) -> Self {
        let mut words = Self::default();
        let mut declared = Vec::new();
        let mut uses_std = false;
        let mut uses_cuda = false;
        let text = |at: usize| tokens.get(at).map_or("", |token| &*token.text);
        for (at, token) in tokens.iter().enumerate() {
            let before = |count| text(at.wrapping_sub(count));
            let word = &*token.text;
            if token.kind != Kind::Word {
                if word == "{" && (before(1) == ":" || before(1) == "=" && before(3) == "auto") {
                    words.standard.insert("initializer_list");
                }
                continue;
            }
            if before(1) == "namespace" {
                uses_std |= word == "std";
                uses_cuda |= word == "cuda";
            }
            // Device code can call no function of the host's `std`, so only its templates count,
            // and `move`, which nvcc allows.
            let through_std = uses_std && (text(at + 1) == "<" || word == "move");
            if before(1) == "::" && before(2) != ">" || uses_cuda || through_std {
                words.standard.insert(word);
            }
            if word.len() >= SHORTEST_WORD
                && words.anywhere.insert(word)
                && is_among(word, CONTESTED)
                && (ends_type(before(1)) || text(at + 1) == "=")
            {
                declared.push(word);
            }
        }
        for word in declared {
            words.anywhere.remove(word);
        }
        words
    }
}

fn ends_type(text: &str) -> bool {
    let others = "const constexpr else extern inline new operator return static typedef volatile";
    text.starts_with(char::is_alphabetic) && !is_among(text, others)
}

fn has_any(words: &BTreeSet<&str>, patterns: &'static str) -> bool {
    !words.is_empty()
        && patterns
            .split(' ')
            .any(|pattern| match pattern.strip_suffix('*') {
                Some(start) => words
                    .range(start..)
                    .next()
                    .is_some_and(|word| word.starts_with(start)),
                None => words.contains(pattern),
            })
}

/// The names of the parts that `source` calls for, and of those that they need.
fn wanted(source: &Preprocessed) -> Vec<&'static str> {
    let words = Words::of(&source.tokens);
    let mut names = Vec::new();
    for part in PARTS {
        let among = match part.scope {
            Standard => &words.standard,
            Anywhere => &words.anywhere,
            MissingHeader if source.missing_header.is_some() => &words.anywhere,
            Beside(others) if names.iter().any(|&name| is_among(name, others)) => &words.anywhere,
            MissingHeader | Beside(_) => continue,
        };
        if has_any(among, part.words) {
            names.push(part.name);
        }
    }
    for part in PARTS.iter().rev() {
        if names.contains(&part.name) {
            names.extend(part.needs.split_whitespace());
        }
    }
    names
}

pub fn tokens(source: &Preprocessed) -> Result<Vec<Token>> {
    let names = wanted(source);
    let mut tokens = if names.is_empty() {
        Vec::from_iter(source.tokens.last().cloned())
    } else {
        let mut text = String::from(include_str!("base.h"));
        for part in PARTS {
            if names.contains(&part.name) {
                text += part.text;
            }
        }
        preprocess::run(&text, &BTreeMap::new())?.tokens
    };
    for token in &mut tokens {
        token.span = LIBRARY;
    }
    Ok(tokens)
}

#[cfg(test)]
mod tests {
    use super::{BTreeMap, PARTS, preprocess, wanted};

    fn parts(source: &str) -> String {
        let mut names = wanted(&preprocess::run(source, &BTreeMap::new()).unwrap());
        names.sort_unstable();
        names.dedup();
        names.join(" ")
    }

    #[test]
    fn a_part_needs_only_parts_above_it() {
        for (at, part) in PARTS.iter().enumerate() {
            for name in part.needs.split_whitespace() {
                assert!(PARTS[..at].iter().any(|above| above.name == name), "{name}");
            }
        }
    }

    #[test]
    fn words_call_for_parts_and_what_those_need() {
        assert_eq!(parts("std::pair<int, int> p;"), "elements pair swap traits");
        assert_eq!(parts("using namespace std; less<int> f;"), "functional");
        assert_eq!(
            parts("const half* p = hexp(x);"),
            "half narrow narrow_maths"
        );
        assert_eq!(parts("using namespace std; f(move(x));"), "traits utility");
        assert_eq!(parts("std::numeric_limits<int>::max();"), "limits traits");
        assert_eq!(parts("for (int x : {1, 2}) {}"), "initializer_list");
    }

    #[test]
    fn a_files_own_names_call_for_nothing() {
        assert_eq!(parts("using namespace std; int array[4], reduce;"), "");
        assert_eq!(parts("int half = n / 2; f(half * 2);"), "");
        assert_eq!(parts("#include \"own.h\"\nint clamp(int); clamp(1);"), "");
    }
}
