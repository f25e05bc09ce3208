//! Numbers as they are typed, generated and guessed.

use super::{hardware, trace};
use crate::ir::Scalar;
use crate::machine::Dim3;
use crate::scenario::{Scenario, data, typed};
use serde_json::json;

#[test]
fn lists_are_read_as_people_write_them() {
    for text in [
        "3, -1, 4",
        "3 -1 4",
        "3;-1;4;",
        "[3,\t−1,\r\n4,]",
        "{ +3 –1 0x4 }",
        "(3.0, -1, 4)",
    ] {
        let bits: Vec<u64> = typed::numbers(text, Scalar::I32)
            .unwrap()
            .iter()
            .map(|value| data::bits(value, Scalar::I32).unwrap())
            .collect();
        assert_eq!(bits, [3, 0xffff_ffff, 4], "{text}");
    }
}

#[test]
fn a_bad_item_is_named_at_its_place() {
    for (text, ty, item, cause) in [
        (
            "1, é2, 3",
            Scalar::I32,
            "é2",
            "item 2: `é2` is not a number",
        ),
        (
            "1 2 2.5",
            Scalar::I32,
            "2.5",
            "item 3: 2.5 is not a whole number",
        ),
        (
            "256",
            Scalar::U8,
            "256",
            "item 1: 256 does not fit in the type `unsigned char`",
        ),
    ] {
        let error = typed::numbers(text, ty).unwrap_err();
        assert_eq!(
            (error.span.unwrap().text(text), error.message.as_str()),
            (item, cause)
        );
    }
}

#[test]
fn dimensions_read_back() {
    assert_eq!(typed::dimensions("8x4"), Ok(Dim3([8, 4, 1])));
    assert_eq!(
        typed::dimensions(&typed::show_dimensions(Dim3([2, 1, 3]))),
        Ok(Dim3([2, 1, 3]))
    );
}

/// Stored scenarios rely on these very numbers. They were worked out apart from the engine.
#[test]
fn generators_give_what_they_always_have() {
    let listed = |generator, ty| data::listed(&generator, ty, None, 9).unwrap();
    assert_eq!(
        listed(
            json!({"length": 5, "random": [-5, 94], "seed": 7}),
            Scalar::I32
        ),
        json!([21, 80, 73, 52, 66])
    );
    assert_eq!(
        listed(json!({"length": 3, "start": 1, "step": -0.5}), Scalar::F32),
        json!([1.0, 0.5, 0.0])
    );
    assert_eq!(
        listed(json!({"text": "aé", "length": 4}), Scalar::I8),
        json!([97, -61, -87, 0])
    );
}

#[test]
fn a_generator_gives_the_same_numbers_in_every_type_that_holds_them() {
    let listed = |generator: &_, ty| data::listed(generator, ty, None, 99).unwrap();
    let signed = json!({"length": 5, "random": [-5, 94], "seed": 7});
    let negative = json!({"length": 40, "random": [-128, -1]});
    let records = json!({"length": 40, "records": {"count": 35, "percent": 30, "flip": [3]}});
    for ty in [Scalar::I8, Scalar::I16, Scalar::I64] {
        assert_eq!(listed(&signed, ty), json!([21, 80, 73, 52, 66]));
        assert_eq!(listed(&negative, ty), listed(&negative, Scalar::I32));
        let letters: Vec<f64> = serde_json::from_value(listed(&records, ty)).unwrap();
        assert_eq!(json!(letters), listed(&records, Scalar::F64));
    }
    let wide = json!({"length": 5, "random": [5_000_000_000u64, 5_000_000_099u64], "seed": 7});
    assert_eq!(listed(&wide, Scalar::U64)[1], 5_000_000_085u64);
}

#[test]
fn a_guess_fits_the_buffers_to_the_kernel_and_fills_only_the_inputs() {
    let source =
        "__global__ void k(const int* a, int* sums, int n) { extern __shared__ int s[]; int t = threadIdx.x;
        s[t + 8] = a[2 * t] + a[2 * t + 1]; if (t < n / 2) sums[t] = s[t + 8]; }";
    let guess = Scenario::of_source(source).propose(false).unwrap().scenario;
    assert_eq!(
        json!(guess.args),
        json!({"a": {"length": 64, "random": [0.0, 99.0], "seed": 1}, "sums": {"length": 16}, "n": 32})
    );
    assert_eq!(guess.shared_bytes, Some(160));
    assert_eq!(trace(&guess).outcome.journal.findings, []);
}

#[test]
fn a_kernel_in_two_dimensions_gets_a_square_block_that_fits() {
    let proposal = Scenario::of_source(hardware("core/tiled_matmul").source())
        .propose(false)
        .unwrap();
    assert_eq!(
        (proposal.scenario.block, &proposal.scenario.args["n"]),
        (Some(Dim3([4, 4, 1])), &json!(4))
    );
    assert_eq!(trace(&proposal.scenario).outcome.journal.findings, []);
}
