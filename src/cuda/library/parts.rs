//! The table of the built-in headers that are read on demand.

use Scope::{Anywhere, Beside, MissingHeader, Standard};

/// Lists have a space between each word and the next.
pub struct Part {
    pub name: &'static str,
    pub text: &'static str,
    /// The words that call for it. One that ends in `*` stands for all that start so.
    pub words: &'static str,
    pub scope: Scope,
    /// Parts above it.
    pub needs: &'static str,
}

/// Where a part's words count.
#[derive(Clone, Copy)]
pub enum Scope {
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
pub(super) use parts;

/// Those for kernels. The host uses them too.
pub const PARTS: &[Part] = parts! {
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
