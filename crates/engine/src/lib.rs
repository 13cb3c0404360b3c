//! What Cartwheel knows about MPI, with no JNI.

pub mod quirks;
