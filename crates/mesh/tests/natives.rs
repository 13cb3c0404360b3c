//! Keeps the generated Java in step with the Rust.

use cartwheel_mesh as _;

#[test]
fn the_declarations_are_current() {
    assert_eq!(jvm::declarations::check_natives(), 1);
}
