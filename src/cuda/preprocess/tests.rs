//! The rules of the preprocessor, on texts that need not be programs.

use super::{Preprocessed, run, run_files, with_headers};
use crate::cuda::Result;
use crate::diagnostic::{ErrorKind, Limit, Sources};
use std::collections::BTreeMap;

fn joined(result: Result<Preprocessed>) -> String {
    let tokens = result.unwrap().tokens;
    let texts = Vec::from_iter(tokens.iter().map(|token| &*token.text));
    texts.join(" ").trim_end().into()
}

fn expanded(source: &str) -> String {
    joined(run(source, &BTreeMap::new()))
}

fn holds(condition: &str) -> bool {
    let source = format!("#define ONE 1\n#define HAS defined(ONE)\n#if {condition}\nyes\n#endif");
    expanded(&source) == "yes"
}

fn program(main: &str, folders: &[&str], files: &[(&str, &str)]) -> Sources {
    let folders = Vec::from_iter(folders.iter().map(|&folder| folder.into()));
    let mut sources = Sources::new("main.cu", main, &folders).unwrap();
    for (path, text) in files {
        sources.add(path, text).unwrap();
    }
    sources
}

fn included(main: &str, folders: &[&str], files: &[(&str, &str)]) -> String {
    joined(run_files(&program(main, folders, files), &BTreeMap::new()))
}

/// Its kind, and the line that it points at.
fn refusal(main: &str, files: &[(&str, &str)]) -> (ErrorKind, String) {
    let sources = program(main, &[], files);
    let error = run_files(&sources, &BTreeMap::new()).err().unwrap();
    let line = sources.line_of(error.span.unwrap().start);
    (error.kind, line.compact())
}

#[test]
fn conditions_count_in_64_bits() {
    for condition in [
        "0xFFFFFFFF > -1",
        "-1 > 0u",
        "(1 ? -1 : 0u) > 0",
        "(0 ? 1u / 0 : -1) > 0",
        "0x8000000000000000 > 0",
        "-1 >> 70 == -1 && 1 << 64 == 0 && 8 << -1 == 4",
        "(-1 >> 1u) < 0",
        "-7 / 2 == -3 && -7 % 2 == -1",
        "1 + 2 * 3 == 7 && 8 - 2 - 1 == 5 && (1 | 2 ^ 3 & 4) == 3",
        "1 || 1 / 0",
        "'\\xff' < 0 && 'a' == 97",
        "not UNKNOWN and true",
        "HAS && defined ONE && !defined(TWO) && defined(__LINE__)",
        "ULONG_MAX == -1 && LONG_MAX > INT_MAX && __BYTE_ORDER__ != __ORDER_BIG_ENDIAN__",
        "defined(__has_include) && __has_include(<stdint.h>) && __has_include(<cuda/atomic>)",
        "!__has_include(\"mine.h\") && !__has_include(<mine>) && !__has_include(<windows.h>)",
    ] {
        assert!(holds(condition), "{condition}");
        assert!(!holds(&format!("!({condition})")), "{condition}");
    }
}

#[test]
fn unreadable_directives_are_refused_at_their_line() {
    for directive in [
        "#if 1 +\n#endif",
        "#if (1\n#endif",
        "#if 1 2\n#endif",
        "#if 1.5\n#endif",
        "#if N = 1\n#endif",
        "#if 1 ? 2\n#endif",
        "#if defined\n#endif",
        "#if __has_include\n#endif",
        "#include util.h",
        "#include <util.h",
        "#line x",
        "#pragma pack(3)",
        "#pragma pack(pop, never)",
        "#pragma push_macro(N)",
        "_Pragma(once)",
        "#define F(...) __VA_OPT__\nF()",
    ] {
        let refused = refusal(&format!("\n{directive}"), &[]);
        assert_eq!(refused, (ErrorKind::Syntax, "2".into()), "{directive}");
    }
}

#[test]
fn optional_parts_follow_the_variable_arguments() {
    let macros = "#define NONE\n#define F(a, ...) f(a __VA_OPT__(, (__VA_ARGS__)))\n\
        #define G(a, ...) a ## __VA_OPT__(x) #__VA_OPT__(a b)\n";
    assert_eq!(
        expanded(&format!("{macros}F(1) F(1, NONE) F(1, 2, 3) G(p) G(p, 1)")),
        r#"f ( 1 ) f ( 1 ) f ( 1 , ( 2 , 3 ) ) p "" px "p b""#
    );
}

#[test]
fn stringizing_keeps_the_spelling() {
    let text = |argument: &str| {
        expanded(&format!(
            "#define NONE\n#define TWO 2\n#define S(...) #__VA_ARGS__\n#define X(a) S(a)\n{argument}"
        ))
    };
    assert_eq!(text("S(  a  +/**/b ,c )"), r#""a + b ,c""#);
    assert_eq!(text(r#"S("a\n" '"' \n)"#), r#""\"a\\n\" '\"' \n""#);
    assert_eq!(text("X(a and -TWO NONE+b>>1)"), r#""a and -2 +b>>1""#);
}

#[test]
fn a_backslash_joins_lines_even_within_a_token() {
    assert_eq!(expanded("#define F\\\n(x) x+\\\n+\nF(lo\\\nng)"), "long ++");
}

#[test]
fn assert_follows_ndebug_at_each_include() {
    let source = "assert(a)\n#define NDEBUG\nassert(b)\n#include <cassert>\nassert(c)\n\
        #undef NDEBUG\nassert(d)\n#include <assert.h>\nassert(e)";
    let off = "( ( void ) 0 )";
    assert_eq!(
        expanded(source),
        format!("assert ( a ) assert ( b ) {off} {off} assert ( e )")
    );
    let defines = [("NDEBUG".into(), "1".into())].into();
    assert_eq!(joined(run("assert(a)", &defines)), off);
}

#[test]
fn macros_are_pushed_and_popped() {
    let source = "#define N 1\n#pragma push_macro(\"N\")\n_Pragma(\"push_macro(\\\"M\\\")\")\n\
        #undef N\n#define N 2\n#define M 3\nN M\n#pragma pop_macro(\"N\")\n\
        N M _Pragma(\"pop_macro(\\\"M\\\")\") M";
    assert_eq!(expanded(source), "2 3 1 3 M");
}

#[test]
fn tokens_know_their_packing() {
    let source = "#define S(x) #x\n#define PACKED(x) _Pragma(S(pack(push, 4))) x _Pragma(\"pack(pop)\")\n\
        a\n#pragma pack(2)\nb\n#pragma pack(push, outer, 1)\nc PACKED(d) e\n#pragma pack(push)\n\
        #pragma pack(pop, outer)\nf\n#pragma pack()\ng";
    let tokens = run(source, &BTreeMap::new()).unwrap().tokens;
    let packs = Vec::from_iter(tokens.iter().map(|token| token.pack.unwrap_or(0)));
    assert_eq!(packs, [0, 2, 1, 4, 1, 2, 0, 0]);
}

#[test]
fn each_file_has_its_own_name_and_lines() {
    let header = "#define HERE __FILE__ __LINE__\nHERE __FILE_NAME__\n#line 50 \"b.y\"\n\nHERE";
    assert_eq!(
        included(
            "#include \"lib/a.h\"\nHERE\n# 7\nHERE",
            &[],
            &[("lib/a.h", header)]
        ),
        r#""lib/a.h" 2 "a.h" "b.y" 51 "main.cu" 2 "main.cu" 7"#
    );
}

#[test]
fn a_header_is_sought_beside_its_includer_and_then_in_the_folders() {
    let files = [
        ("a.h", "top"),
        ("lib/a.h", "lib"),
        (
            "lib/b.h",
            "#include \"a.h\"\n#include \"..\\a.h\"\n#include \"c.h\"",
        ),
        ("first/a.h", "first\n#include_next <a.h>"),
        ("../second/a.h", "second"),
        ("../second/c.h", "c"),
    ];
    let main = "#include \"./lib/b.h\"\n#define A <a.h>\n#include A\n#if __has_include(<c.h>)\nhas\n#endif";
    assert_eq!(
        included(main, &["first", "../second/"], &files),
        "lib top c first second has"
    );
}

#[test]
fn guards_and_pragma_once_end_repeats_and_cycles() {
    let files = [
        ("a.h", "#pragma once\n#include \"b.h\"\na"),
        ("../src/a.h", "#pragma once\n#include \"b.h\"\na"),
        ("b.h", "#ifndef B\n#define B\n#include \"a.h\"\nb\n#endif"),
        ("c.h", "#ifndef C\n#define C\n#else\nagain\n#endif"),
        ("d.h", "#ifndef D\n#define D\n#endif\nd"),
    ];
    let once: String = files
        .map(|(path, _)| format!("#include \"{path}\"\n"))
        .concat();
    assert_eq!(included(&once.repeat(2), &[], &files), "b a d again d");
}

#[test]
fn faults_of_a_header_are_placed_in_it() {
    let main = "#if 1\n#include \"a.h\"\n#endif";
    let placed = |text: &str| refusal(main, &[("a.h", text)]);
    assert_eq!(placed("\n#if 1"), (ErrorKind::Syntax, "a.h:2".into()));
    assert_eq!(placed("#endif"), (ErrorKind::Syntax, "a.h:1".into()));
    assert_eq!(
        placed("#include \"a.h\""),
        (Limit::Nesting.into(), "a.h:1".into())
    );
}

#[test]
fn headers_that_double_each_other_end() {
    let mut sources = Sources::lone("#include \"0\"");
    for number in 0..60 {
        let text = format!("#include \"{}\"\n", number + 1).repeat(2);
        sources.add(&number.to_string(), &text).unwrap();
    }
    let error = run_files(&sources, &BTreeMap::new()).err().unwrap();
    assert_eq!(error.kind, Limit::Tokens.into());
}

#[test]
fn only_a_header_that_is_nowhere_is_missing() {
    let main = "#include <stdio.h>\n#include \"a.h\"\n#include \"/a.h\"\n#include \"b.h\"";
    let result = run_files(&program(main, &[], &[("a.h", "")]), &BTreeMap::new());
    assert_eq!(result.unwrap().missing_header.as_deref(), Some("/a.h"));
}

#[test]
fn only_the_headers_that_are_reached_are_gathered() {
    let main =
        "#include \"a.h\"\n#error later\n#if WIDE\n#include NEXT\n#else\n#include \"c.h\"\n#endif";
    let mut asked = Vec::new();
    let mut read = |path: &str| {
        asked.push(path.to_string());
        Ok(Some("#define NEXT \"b.h\"".into()))
    };
    let defines = [("WIDE".into(), "1".into())].into();
    let sources = with_headers(Sources::lone(main), &defines, &mut read).unwrap();
    assert_eq!(asked, ["a.h", "b.h"]);
    assert_eq!(sources.0.files().len(), 3);
}
