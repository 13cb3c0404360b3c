//! What nearly every file of natives needs.

pub use codes::Form;
pub use engine::buffer::{Message, Shape};
pub use engine::comm::Comm;
pub use engine::datatype::Datatype;
pub use engine::info::{Hints, Info};
pub use engine::request::{Outcome, Status};
pub use errors::{Result, apart, ensure, refuse};
pub use handles::{Handle, Id, List, Live, Named};
pub use jvm::{
    Call, Counts, Mailbox, Object, Source, Started, Target, Values, WholeBuffer, native,
};
pub use layout::array::Keeper;
pub use layout::buffer::{Access, Buffer};
pub use std::ffi::CString;

use codes::{report, report_flag};

/// A count of items, with the name of its parameter.
pub type Count = Named<i64>;

#[inline(always)]
pub fn message<'a>(
    buffer: Buffer<'a>,
    count: Count,
    datatype: &'a Live<Datatype>,
    access: Access,
) -> Result<Message<'a>> {
    Message::new(
        buffer,
        Shape::new(count.name, count.value, datatype)?,
        access,
    )
}

/// The result of a call whose blocking form has no status.
#[inline(always)]
pub fn started(outcome: Outcome) -> Started {
    Started(outcome.number())
}

/// The result of a call whose blocking form leaves its status in the mailbox.
#[inline(always)]
pub fn reported(mailbox: Mailbox, outcome: Outcome) -> Started {
    if let Outcome::Over(status) = outcome {
        mailbox.set_status(words(status));
    }
    started(outcome)
}

#[inline(always)]
pub fn words(status: Status) -> [i64; report::WORDS] {
    let mut words = [0; report::WORDS];
    words[report::ENVELOPE] = i64::from(status.source) << 32 | i64::from(status.tag as u32);
    words[report::BYTES] = status.bytes;
    words[report::FLAGS] = i64::from(status.is_cancelled()) * report_flag::CANCELLED;
    words
}
