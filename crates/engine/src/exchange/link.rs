//! Shared memory for one message between two ranks of a host. For middling sizes, two plain copies
//! cost less than MPI's handshake and its copy through the kernel.
//!
//! The sender fills a slot, and sends MPI a notice in place of the message. If no slot is free it
//! sends the message itself. So only MPI ever waits, and it makes progress and yields as usual.
//! The memory has no name in any file system, so it ends with the processes.

use std::fs::{self, File, Metadata};
use std::ops::RangeInclusive;
use std::os::fd::AsRawFd;
use std::os::unix::fs::MetadataExt;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Release};

/// MPI is as fast for smaller messages, and its single copy is faster for larger ones.
const MESSAGE_BYTES: RangeInclusive<usize> = 1 << 10..=96 << 10;
/// The rows that a link is made for: from one `float` to four `double`s.
const ROW_BYTES: RangeInclusive<usize> = 4..=32;
/// With two for each direction, a rank can be a round ahead of its neighbour.
const SLOTS: usize = 2;
/// A slot starts with the number of bytes in it, or 0 if it is free.
const HEADER_BYTES: usize = 64;

/// Room for the text of an offer.
pub const OFFER_BYTES: usize = 128;

pub struct Link {
    start: *mut u8,
    capacity: usize,
}

/// The bytes of a slot for a message of so many rows, if that is worth a link.
pub fn capacity(rows: usize) -> Option<usize> {
    let (least, most) = (rows * ROW_BYTES.start(), rows * ROW_BYTES.end());
    (most >= *MESSAGE_BYTES.start() && least <= *MESSAGE_BYTES.end()).then(|| {
        most.min(*MESSAGE_BYTES.end())
            .next_multiple_of(HEADER_BYTES)
    })
}

fn length(capacity: usize) -> usize {
    2 * SLOTS * (HEADER_BYTES + capacity)
}

/// Differs between hosts, and between the starts of one.
fn host() -> Option<String> {
    let id = fs::read_to_string("/proc/sys/kernel/random/boot_id").ok()?;
    Some(id.trim().into())
}

fn identity(file: &Metadata) -> String {
    format!("{}:{}:{}", file.dev(), file.ino(), file.len())
}

impl Link {
    /// Makes a link, and writes how to find it. The offer holds while the file is open, and the
    /// link must not be used unless it is accepted.
    pub fn offer(capacity: usize, offer: &mut [u8]) -> Option<(Self, File)> {
        let file = crate::system::memory_file()?;
        let number = file.as_raw_fd();
        file.set_len(length(capacity) as u64).ok()?;
        let link = Self::map(&file, capacity)?;
        let (process, identity) = (std::process::id(), identity(&file.metadata().ok()?));
        let text = format!("{} /proc/{process}/fd/{number} {identity} ", host()?);
        offer
            .get_mut(..text.len())?
            .copy_from_slice(text.as_bytes());
        Some((link, file))
    }

    /// `None` if the offer is empty, or comes from another host or a process that is out of reach.
    pub fn accept(capacity: usize, offer: &[u8]) -> Option<Self> {
        let mut words = std::str::from_utf8(offer).ok()?.split(' ');
        let (its_host, path, expected) = (words.next()?, words.next()?, words.next()?);
        // In another container the path may lead to an unrelated file, which must not be opened.
        if its_host != host()? || identity(&fs::metadata(path).ok()?) != expected {
            return None;
        }
        let file = File::options().read(true).write(true).open(path).ok()?;
        // Taking the memory now makes a shortage an error here, and not a SIGBUS later.
        let code = crate::system::reserve(&file, length(capacity) as i64);
        (code == 0).then(|| Self::map(&file, capacity))?
    }

    fn map(file: &File, capacity: usize) -> Option<Self> {
        let start = crate::system::map(length(capacity), libc::MAP_SHARED, Some(file))?.cast();
        Some(Self { start, capacity })
    }

    /// A slot's header and its data.
    fn slot(&self, towards_owners: bool, slot: usize) -> (&AtomicUsize, *mut u8) {
        assert!(slot < SLOTS);
        let index = usize::from(towards_owners) * SLOTS + slot;
        let at = self
            .start
            .wrapping_add(index * (HEADER_BYTES + self.capacity));
        // SAFETY: the header is aligned and within the mapping, and both ranks use it atomically.
        let header = unsafe { AtomicUsize::from_ptr(at.cast()) };
        (header, at.wrapping_add(HEADER_BYTES))
    }

    /// Copies a message into a free slot, and returns the length of the notice that names the slot.
    /// A linked message has too many rows to be that short.
    pub fn put(&self, towards_owners: bool, message: &[u8]) -> Option<i32> {
        if !(*MESSAGE_BYTES.start()..=self.capacity).contains(&message.len()) {
            return None;
        }
        let slot = (0..SLOTS).find(|&it| self.slot(towards_owners, it).0.load(Acquire) == 0)?;
        let (header, data) = self.slot(towards_owners, slot);
        // SAFETY: the message fits, and the other rank leaves a free slot alone.
        unsafe { data.copy_from_nonoverlapping(message.as_ptr(), message.len()) };
        header.store(message.len(), Release);
        Some(slot as i32 + 1)
    }

    /// Empties the slot that a notice of this length names. Tells whether there is such a slot, and
    /// it held a message of just the size of `into`.
    pub fn take(&self, towards_owners: bool, notice: i64, into: &mut [u8]) -> bool {
        if !(1..=SLOTS as i64).contains(&notice) {
            return false;
        }
        let (header, data) = self.slot(towards_owners, notice as usize - 1);
        let fits = header.load(Acquire) == into.len() && into.len() <= self.capacity;
        if fits {
            // SAFETY: the bytes lie within the slot, which the other rank leaves alone until freed.
            unsafe { data.copy_to_nonoverlapping(into.as_mut_ptr(), into.len()) };
        }
        header.store(0, Release);
        fits
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // SAFETY: this is the link's own mapping. The other rank's keeps the memory alive for it.
        unsafe { libc::munmap(self.start.cast(), length(self.capacity)) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BYTES: usize = 2048;

    #[test]
    fn a_sender_gets_two_messages_ahead_and_no_more() {
        let mut offer = [0; OFFER_BYTES];
        let (sender, _file) = Link::offer(BYTES, &mut offer).unwrap();
        let receiver = Link::accept(BYTES, &offer).unwrap();
        assert_eq!(sender.put(false, &[9; BYTES + 1]), None);
        let notices = [1, 2, 3].map(|value| sender.put(false, &[value; BYTES]));
        assert_eq!(notices, [Some(1), Some(2), None]);
        assert_eq!(receiver.put(true, &[4; BYTES]), Some(1));
        let mut got = [0; BYTES];
        assert!(!receiver.take(false, 1, &mut got[1..]));
        assert!(receiver.take(false, 2, &mut got));
        assert_eq!(got, [2; BYTES]);
        assert_eq!(sender.put(false, &[5; BYTES]), Some(1));
    }

    #[test]
    fn an_offer_of_nothing_or_from_elsewhere_is_declined() {
        let mut offer = [0; OFFER_BYTES];
        assert!(Link::accept(BYTES, &offer).is_none());
        let _offered = Link::offer(BYTES, &mut offer).unwrap();
        let text = std::str::from_utf8(&offer).unwrap();
        let other_host = text.replace(&host().unwrap(), "elsewhere");
        let other_file = text.replace(':', ":1");
        assert!(Link::accept(BYTES, other_host.as_bytes()).is_none());
        assert!(Link::accept(BYTES, other_file.as_bytes()).is_none());
    }
}
