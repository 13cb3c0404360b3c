//! Copies boxes of cells between a field and a message.
//!
//! A strided face costs a cache miss a run, and the processor overlaps more misses the fewer
//! instructions lie between them. So bounds are checked once a line, not once a run.

use plan::halo::{Line, Slot, Sweeps};

pub fn pack(sweeps: &Sweeps, field: &[u8], wire: &mut [u8], slot: Slot) {
    let wire = &raw mut *wire;
    // SAFETY: both are borrowed, and only the message is written.
    sweeps.each_line(slot, |line| unsafe {
        copy::<false>(line, (&raw const *field).cast_mut(), wire)
    });
}

pub fn unpack(sweeps: &Sweeps, field: &mut [u8], wire: &[u8], slot: Slot) {
    let field = &raw mut *field;
    // SAFETY: both are borrowed, and only the field is written.
    sweeps.each_line(slot, |line| unsafe {
        copy::<true>(line, field, (&raw const *wire).cast_mut())
    });
}

/// Unpacks boxes whose "message" is another part of the same field.
pub fn copy_within(sweeps: &Sweeps, field: &mut [u8], width: usize) {
    let field = &raw mut *field;
    // SAFETY: the field is borrowed for writing.
    sweeps.each_line(Slot::alone(width), |line| unsafe {
        copy::<true>(line, field, field)
    });
}

/// # Safety
/// The source must be valid for reading and the target for writing. They may overlap.
#[inline(never)]
unsafe fn copy<const TO_FIELD: bool>(line: Line, field: *mut [u8], wire: *mut [u8]) {
    let end = line.end();
    assert!(end.0 <= field.len() && end.1 <= wire.len());
    let (field, wire) = (field.cast::<u8>(), wire.cast::<u8>());
    // A length known to the compiler makes a short run one move.
    macro_rules! copy_runs {
        ($bytes:expr) => {
            line.each_run(|(f, w)| {
                let (field, wire) = (field.wrapping_add(f), wire.wrapping_add(w));
                let (from, to) = if TO_FIELD {
                    (wire, field)
                } else {
                    (field, wire)
                };
                // SAFETY: no run passes the end of the line, which has been checked.
                unsafe { to.copy_from(from, $bytes) }
            })
        };
    }
    match line.run {
        1 => copy_runs!(1),
        2 => copy_runs!(2),
        4 => copy_runs!(4),
        8 => copy_runs!(8),
        16 => copy_runs!(16),
        24 => copy_runs!(24),
        32 => copy_runs!(32),
        bytes => copy_runs!(bytes),
    }
}
