//! The headers of a whole program.

use super::parts::Scope::Standard;
use super::parts::{self, Part, parts};
use super::words::{Words, has_any};
use super::{read, texts, wanted};
use crate::cuda::Result;
use crate::cuda::lexer::Token;
use crate::cuda::preprocess::Preprocessed;
use std::collections::{BTreeMap, BTreeSet};

/// What the checker itself calls.
const LANGUAGE: &[&str] = &[include_str!("language.h")];

/// nvcc includes the C library and the runtime by itself, so these are always read. A macro that
/// one of them defines, and does not `#undef`, reaches the source.
const C_LIBRARY: &[&str] = &[
    include_str!("c_stdio.h"),
    include_str!("c_stdlib.h"),
    include_str!("c_string.h"),
    include_str!("c_math.h"),
    include_str!("c_time.h"),
    include_str!("c_unistd.h"),
];

const RUNTIME: &[&str] = &[
    include_str!("runtime_errors.h"),
    include_str!("runtime_properties.h"),
    include_str!("runtime_device.h"),
    include_str!("runtime_streams.h"),
    include_str!("runtime_memory.h"),
    include_str!("runtime_copies.h"),
    include_str!("runtime_launches.h"),
];

pub(super) const PARTS: &[Part] = parts! {
    "c_names" Standard, "": "std";
    "text" Standard, "": "";
    "stdexcept" Standard, "text": "logic_error invalid_argument domain_error length_error \
        out_of_range runtime_error range_error overflow_error underflow_error terminate at";
    "iterator" Standard, "initializer_list ranges swap utility": "iterator* input_iterator_tag \
        output_iterator_tag forward_iterator_tag bidirectional_iterator_tag \
        random_access_iterator_tag distance advance next prev reverse_iterator make_reverse* \
        make_move* cbegin cend rbegin rend empty back_insert* front_insert* insert_iterator \
        inserter equal lexicographical_compare";
    "allocator" Standard, "iterator": "allocator destroy* uninitialized_*";
    "string" Standard, "iterator stdexcept": "string string_* literals to_string stoi stol stoll \
        stoul stoull stof stod stold";
    "vector" Standard, "allocator stdexcept": "vector";

    "ios" Standard, "string": "ios ios_base streamsize streampos streamoff";
    "ostream" Standard, "ios": "ostream* cout cerr clog endl flush";
    "istream" Standard, "ios limits": "istream* cin getline";
    "iostream" Standard, "istream ostream": "iostream";
    "sstream" Standard, "iostream": "stringstream istringstream ostringstream";
    "fstream" Standard, "iostream": "fstream ifstream ofstream";

    "searching" Standard, "iterator pair": "for_each* find find_* all_of any_of none_of count \
        count_if mismatch search adjacent_find is_permutation min_element max_element \
        minmax* is_sorted* partition_point lower_bound upper_bound equal_range \
        binary_search";
    "changing" Standard, "allocator searching": "copy copy_* move move_backward fill fill_n \
        generate generate_n transform replace replace_if remove remove_if unique iter_swap \
        swap_ranges reverse reverse_copy rotate partition stable_partition random_shuffle \
        next_permutation merge set_*";
    "sorting" Standard, "changing vector": "sort stable_sort partial_sort nth_element push_heap \
        pop_heap make_heap sort_heap inplace_merge";
    "sums" Standard, "functional iterator": "iota accumulate inner_product reduce \
        transform_reduce inclusive_scan exclusive_scan partial_sum adjacent_difference";

    "function" Standard, "iterator": "function bind invoke ref cref reference_wrapper \
        bad_function_call";
    "pointers" Standard, "iterator more_traits": "unique_ptr make_unique shared_ptr make_shared \
        weak_ptr default_delete";
    "optional" Standard, "allocator": "optional make_optional nullopt";
    "chrono" Standard, "limits numeric": "chrono* literals this_thread ratio nano micro milli";
    "engines" Standard, "vector": "seed_seq minstd_* default_random_engine mt19937* \
        mersenne_twister_engine random_device";
    "distributions" Standard, "limits searching vector": "generate_canonical uniform_* \
        normal_distribution lognormal_distribution exponential_distribution \
        bernoulli_distribution discrete_distribution shuffle";

    "links" Standard, "iterator": "";
    "list" Standard, "links sorting": "list";
    "keyed" Standard, "functional links pair stdexcept": "";
    "map" Standard, "keyed": "map multimap set multiset";
    "unordered" Standard, "keyed vector": "unordered_map unordered_set hash";
    "queues" Standard, "functional sorting": "deque queue stack priority_queue";
    "bitset" Standard, "ostream": "bitset";
    "complex_numbers" Standard, "sstream": "complex polar";
};

/// The macros that the source is preprocessed with: those of the headers, and then `given`.
pub fn defines(given: &BTreeMap<String, String>) -> BTreeMap<String, String> {
    let mut defines = BTreeMap::new();
    for header in [LANGUAGE, C_LIBRARY, RUNTIME].concat() {
        add_macros(header, &mut defines);
    }
    defines.extend(given.clone());
    defines
}

fn add_macros(header: &str, defines: &mut BTreeMap<String, String>) {
    for line in header.replace("\\\n", " ").lines() {
        if let Some(definition) = line.strip_prefix("#define ") {
            let mut end = definition.find([' ', '(']).unwrap_or(definition.len());
            if definition[end..].starts_with('(') {
                end = definition.find(')').map_or(end, |close| close + 1);
            }
            let (head, body) = definition.split_at(end);
            defines.insert(head.into(), body.into());
        } else if let Some(name) = line.strip_prefix("#undef ") {
            defines.retain(|head, _| head.split('(').next() != Some(name));
        }
    }
}

/// What a whole program needs, kernels included.
pub fn tokens(source: &Preprocessed) -> Result<Vec<Token>> {
    let all: Vec<&Part> = parts::PARTS.iter().chain(PARTS).collect();
    let mut parts = wanted(&all, &Words::of_whole_program(&source.tokens), source);
    parts.retain(|part| part.name != "memory");

    // These hold more than nvcc would declare. In a namespace of their own, they give way to the
    // source's own `index` or `sleep`.
    let mut text = String::from("#define IS_WHOLE_PROGRAM\n");
    text += include_str!("../memory.h");
    text += "inline namespace __libc {\n";
    text += &C_LIBRARY.concat();
    text += "}\n";
    text += &LANGUAGE.concat();
    text += &RUNTIME.concat();
    text += &texts(&parts);
    for name in algorithms_without_std(&source.tokens, &parts) {
        text += &format!("using std::{name};\n");
    }
    read(&text)
}

/// `sort(v.begin(), v.end())` needs no `std::`, since its arguments' type is in `std`. Our
/// iterators are pointers, which lead to no namespace.
fn algorithms_without_std<'a>(tokens: &'a [Token], parts: &[&Part]) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    for call in tokens.windows(6) {
        if let [before, name, open, _, dot, member] = call
            && open.is("(")
            && dot.is(".")
            && member.is_any("begin cbegin")
            && !before.is_any(":: . ->")
        {
            let word = BTreeSet::from([&*name.text]);
            if parts.iter().any(|part| has_any(&word, part.words)) {
                names.insert(&*name.text);
            }
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::{BTreeMap, add_macros};

    #[test]
    fn a_header_gives_the_macros_that_it_leaves_defined() {
        let header = "#define EOF (-1)\n#define OWN(a) a\n#define ADD(a, b) a \\\n+ b\n#undef OWN";
        let mut defines = BTreeMap::new();
        add_macros(header, &mut defines);
        assert_eq!(Vec::from_iter(defines.keys()), ["ADD(a, b)", "EOF"]);
        assert_eq!(defines["ADD(a, b)"], " a  + b");
    }
}
