//! The native half of Cartwheel.
