#![no_main]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| warpscope::fuzz::lesson(bytes));
