//! Each error has its kind, and the kind decides what happens next, whatever the message says.

use super::trace;
use crate::cuda::Missing;
use crate::diagnostic::{Diagnostic, ErrorKind, Limit};
use crate::ir::Scalar;
use crate::scenario::link::Link;
use crate::scenario::report::{self, MismatchKind};
use crate::scenario::{Scenario, typed};
use crate::trace::CellId;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::{Value, json};

fn kernel(body: &str) -> String {
    format!("__global__ void k(int* out) {{ {body} }}")
}

fn refusal(source: &str) -> Diagnostic {
    Scenario::of_source(source).prepare().unwrap_err()
}

/// A scenario of one kernel, with these keys besides.
fn scenario(body: &str, mut keys: Value) -> Scenario {
    keys["version"] = json!(1);
    keys["source"] = json!(kernel(body));
    Scenario::from_json(&keys.to_string()).unwrap().0
}

fn link_error(contents: &str) -> Diagnostic {
    let deflated = miniz_oxide::deflate::compress_to_vec_zlib(contents.as_bytes(), 1);
    Link::decode(&format!("#v1.{}", URL_SAFE_NO_PAD.encode(deflated))).unwrap_err()
}

#[test]
fn compile_errors_have_their_kinds() {
    let deep = format!("out[0] = {}1{};", "(".repeat(200), ")".repeat(200));
    let cases = [
        ("out[0] = nothing;", ErrorKind::BadInput),
        ("out[0] = ;", ErrorKind::Syntax),
        ("out[0] = 1 @;", ErrorKind::Syntax),
        (
            "out[0] = 1 out[1] = 2;",
            ErrorKind::MissingToken(";".into()),
        ),
        ("out[0] = (1\n;", ErrorKind::MissingToken(")".into())),
        ("static_assert(1 == 2);", ErrorKind::StaticAssert),
        ("throw 1;", ErrorKind::Unsupported),
        (&deep, Limit::Nesting.into()),
        ("int a[5000]; a[0] = 1;", Limit::LocalMemory.into()),
        (
            "__shared__ int a[20000]; a[0] = 1;",
            Limit::SharedMemory.into(),
        ),
    ];
    for (body, kind) in cases {
        assert_eq!(refusal(&kernel(body)).kind, kind, "{body}");
    }
    assert_eq!(refusal(&" ".repeat(3 << 20)).kind, Limit::SourceSize.into());
}

#[test]
fn the_limit_on_temporaries_is_the_one_that_is_named() {
    let body = "struct S { int a[4000]; }; out[0] = S{}.a[0] + (S{}.a[1] + (S{}.a[2] + (S{}.a[3] + \
        S{}.a[4])));";
    let error = refusal(&kernel(body));
    assert_eq!(error.kind, Limit::Temporaries.into());
    assert!(error.message.contains("64 KiB"), "{error}");
}

#[test]
fn a_missing_name_comes_with_its_data() {
    let with_header = |body| format!("#include \"own.h\"\n{}", kernel(body));
    let demanding = "#ifndef TILE\n#error no tile\n#endif\n".to_string();
    for (source, name, is_type) in [
        (with_header("out[0] = WIDTH;"), "WIDTH", false),
        (with_header("REAL x = 0;"), "REAL", true),
        (demanding, "TILE", false),
    ] {
        assert_eq!(
            Missing::of(&refusal(&source)),
            Some(Missing { name, is_type })
        );
    }
    assert_eq!(Missing::of(&Diagnostic::new("`N` needs a value")), None);
}

#[test]
fn a_launch_names_the_limit_that_it_meets() {
    for (keys, kind) in [
        (json!({"block": 2048}), Limit::Threads.into()),
        (json!({"shared_bytes": 1 << 20}), Limit::SharedMemory.into()),
        (json!({"step_limit": u64::MAX}), Limit::Steps.into()),
        (json!({"step_limit": 0}), ErrorKind::BadInput),
        (
            json!({"args": {"out": {"length": 1 << 30}}}),
            Limit::DeviceMemory.into(),
        ),
    ] {
        assert_eq!(scenario("", keys).prepare().unwrap_err().kind, kind);
    }
}

#[test]
fn a_link_is_damaged_unless_only_its_version_or_its_size_is_wrong() {
    assert_eq!(
        Link::decode("#v2.AAAA").unwrap_err().kind,
        ErrorKind::Version
    );
    assert_eq!(
        Link::decode("#v1.!").unwrap_err().kind,
        ErrorKind::DamagedLink
    );
    assert_eq!(link_error(r#"{"version": 2}"#).kind, ErrorKind::Version);
    assert_eq!(link_error("{}").kind, ErrorKind::Version);
    assert_eq!(link_error(r#"{"version": 1"#).kind, ErrorKind::DamagedLink);
    assert_eq!(
        link_error(&" ".repeat(5 << 20)).kind,
        Limit::LinkSize.into()
    );
    assert_eq!(
        Scenario::from_json("{").unwrap_err().kind,
        ErrorKind::Syntax
    );
}

#[test]
fn a_name_in_a_message_is_not_taken_for_a_limit() {
    let source = "__global__ void a(int* out) { out[0] = structs; }\n__global__ void b(int* out) { \
        out[0] = 1; }";
    let proposal = Scenario::of_source(source).propose(false).unwrap();
    assert_eq!(proposal.program.kernels[0].name, "b");
}

#[test]
fn only_a_list_speaks_of_items_and_commas() {
    let listed = typed::numbers("x", Scalar::I32).unwrap_err();
    assert_eq!(
        listed.to_string(),
        "item 1: `x` is not a number: put commas or spaces between the numbers"
    );
    let alone = typed::one_number("x", Scalar::I32).unwrap_err();
    assert_eq!(alone.to_string(), "`x` is not a number");
    assert_eq!(alone.kind, ErrorKind::Syntax);
    let too_large = typed::one_number("300", Scalar::U8).unwrap_err();
    assert_eq!(too_large.kind, ErrorKind::BadInput);
    assert!(too_large.hint.is_some());
}

#[test]
fn mismatches_have_their_kinds() {
    let expect = json!({"buffers": {"out": [7]}, "printed": "x", "findings": [{"kind": "race"}]});
    let scenario = scenario(
        "out[1] = 1;",
        json!({"args": {"out": [0]}, "expect": expect}),
    );
    let mismatches = report::mismatches(&scenario, &trace(&scenario).outcome).unwrap();
    let kinds: Vec<_> = mismatches.iter().map(|mismatch| mismatch.kind).collect();
    assert_eq!(
        kinds,
        [
            MismatchKind::Element(CellId {
                region: 0,
                index: 0
            }),
            MismatchKind::Printed,
            MismatchKind::MissingFinding,
            MismatchKind::UnexpectedFinding(0)
        ]
    );
}
