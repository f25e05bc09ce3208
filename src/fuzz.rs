//! What the targets in `fuzz/` and the property tests feed: no input may panic.
