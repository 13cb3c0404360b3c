//! Native memory that messages are copied through, reused up to a cap.

use codes::limits::ALIGNMENT;
use errors::{Cause, Result};
use handles::gate::CallLock;
use std::ptr::{NonNull, null_mut};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// Address space behind a guarded block. It takes memory only if an oversized message lands in it.
const SPILL_BYTES: usize = 16 << 30;
const SMALLEST_BLOCK: usize = 256;
/// From here on a block is mapped, so that freeing it returns the memory to the system.
const MAPPED_FROM: usize = 128 << 10;
/// Where a mapped block starts in its page. A large array often starts 16 bytes into one, and some
/// processors copy twenty times more slowly between places that close.
const SKEW: usize = 2048;

static GUARDS_COLLECTIVES: AtomicBool = AtomicBool::new(false);
// SAFETY: blocks are taken and dropped only in exclusive calls, and the cap is set before any.
static POOL: CallLock<Pool> = unsafe {
    CallLock::new(Pool {
        shelves: [const { Vec::new() }; 128],
        kept: 0,
        cap: 0,
    })
};

struct Pool {
    /// Idle memory, a shelf for each power of two, with and without a guard.
    shelves: [Vec<Memory>; 128],
    kept: usize,
    cap: usize,
}

pub(crate) fn guard_collectives() {
    GUARDS_COLLECTIVES.store(true, Relaxed);
}

#[inline(always)]
pub(crate) fn collectives_are_guarded() -> bool {
    GUARDS_COLLECTIVES.load(Relaxed)
}

pub(crate) fn set_cap(bytes: usize) {
    POOL.lock().cap = bytes;
}

pub fn kept_bytes() -> usize {
    POOL.lock().kept
}

/// Memory on loan from the pool, with arbitrary contents.
pub struct Block(Option<Memory>);

impl Block {
    /// A block of at least this size. A guarded one survives writes far past its end.
    pub fn take(bytes: usize, guarded: bool) -> Result<Self> {
        let rounded = bytes.max(SMALLEST_BLOCK).next_power_of_two();
        let mut pool = POOL.lock();
        if let Some(memory) = pool.shelves[shelf(rounded, guarded)].pop() {
            pool.kept -= rounded;
            return Ok(Self(Some(memory)));
        }
        let size = if rounded <= pool.cap { rounded } else { bytes };
        drop(pool);
        let memory = Memory::new(size, guarded).or_else(|| {
            POOL.lock().shrink_to(0);
            Memory::new(bytes, guarded)
        });
        Ok(Self(Some(memory.ok_or(Cause::OutOfMemory(bytes))?)))
    }

    #[inline]
    pub fn address(&self) -> *mut u8 {
        self.0
            .as_ref()
            .map_or(null_mut(), |it| it.start.as_ptr().wrapping_add(it.skew()))
    }

    /// Gives back the memory that an oversized message may have taken behind a guarded block.
    pub fn clear_spill(&self) {
        if let Some(memory) = self.0.as_ref().filter(|it| it.guarded) {
            let start = memory.start.as_ptr().cast();
            // SAFETY: the range is this block's own mapping, and its contents are not needed.
            unsafe { libc::madvise(start, memory.mapped_len(), libc::MADV_DONTNEED) };
        }
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        let Some(memory) = self.0.take() else { return };
        let mut pool = POOL.lock();
        let room = pool.cap.checked_sub(memory.size);
        if let Some(room) = room.filter(|_| memory.size.is_power_of_two()) {
            pool.shrink_to(room);
            pool.kept += memory.size;
            pool.shelves[shelf(memory.size, memory.guarded)].push(memory);
        }
    }
}

impl Pool {
    fn shrink_to(&mut self, bytes: usize) {
        if self.kept <= bytes {
            return;
        }
        for shelf in self.shelves.iter_mut().rev() {
            while let Some(memory) = shelf.pop_if(|_| self.kept > bytes) {
                self.kept -= memory.size;
            }
        }
    }
}

fn shelf(size: usize, guarded: bool) -> usize {
    size.ilog2() as usize * 2 + usize::from(guarded)
}

struct Memory {
    start: NonNull<u8>,
    size: usize,
    guarded: bool,
}

// SAFETY: the memory is owned, and belongs to no thread.
unsafe impl Send for Memory {}

impl Memory {
    fn new(size: usize, guarded: bool) -> Option<Self> {
        let size = size.max(SMALLEST_BLOCK);
        let start = if guarded {
            map(size + SPILL_BYTES, libc::MAP_NORESERVE)
        } else if size >= MAPPED_FROM {
            map(size + SKEW, 0)
        } else {
            // SAFETY: any size may be asked for.
            unsafe { libc::calloc(size + ALIGNMENT as usize, 1) }
        };
        NonNull::new(start.cast()).map(|start| Self {
            start,
            size,
            guarded,
        })
    }

    fn mapped_len(&self) -> usize {
        self.size + if self.guarded { SPILL_BYTES } else { SKEW }
    }

    #[inline]
    fn skew(&self) -> usize {
        match self.guarded || self.size >= MAPPED_FROM {
            true => SKEW,
            false => self.start.align_offset(ALIGNMENT as usize),
        }
    }
}

fn map(len: usize, flags: i32) -> *mut libc::c_void {
    let Some(start) = crate::system::map(len, flags | libc::MAP_PRIVATE, None) else {
        return null_mut();
    };
    if flags & libc::MAP_NORESERVE == 0 {
        crate::system::prefer_huge_pages(start, len);
    }
    start
}

impl Drop for Memory {
    fn drop(&mut self) {
        let start = self.start.as_ptr().cast();
        // SAFETY: the memory is released once, in the way that it was obtained.
        unsafe {
            if self.guarded || self.size >= MAPPED_FROM {
                libc::munmap(start, self.mapped_len());
            } else {
                libc::free(start);
            }
        }
    }
}
