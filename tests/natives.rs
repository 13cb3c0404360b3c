//! Keeps the generated Java in step with the Rust.

use cartwheel as _;

#[test]
fn the_declarations_are_current() {
    assert!(jvm::declarations::check_natives() > 10);
}

#[test]
fn the_codes_are_current() {
    jvm::declarations::check_codes();
}
