//! Shared memory in which the ranks of one host show the sizes of their large collectives.
//!
//! It takes no message, so a rank that does not look at it, because its count is small or it is no
//! Cartwheel rank, is not disturbed. The others then wait briefly, and go on without direct copies.

use crate::comm::{Comm, WORLD, mix};
use abi::{ffi, handle};
use codes::Form;
use handles::Handle;
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};
use std::time::{Duration, Instant};

/// A smaller block gains nothing from a direct copy.
const LEAST_BYTES: i64 = 12 << 10;
const NOTES: usize = 7;

#[repr(C, align(128))]
struct Row {
    /// 0 unless the rank is on this host and has joined; then one more than its number of notes.
    written: AtomicU64,
    /// The last calls: a key for each, and a digest of its sizes.
    notes: [[AtomicU64; 2]; NOTES],
}

struct Board {
    /// By rank in the world.
    rows: &'static [Row],
    own: &'static Row,
}

static BOARD: OnceLock<Board> = OnceLock::new();

fn number(variable: &str) -> Option<usize> {
    std::env::var(variable).ok()?.parse().ok()
}

/// Without Open MPI's launcher, which removes the folder when the job ends, there is no board.
pub(super) fn join() -> Option<()> {
    let (rank, size) = (
        number("OMPI_COMM_WORLD_RANK")?,
        number("OMPI_COMM_WORLD_SIZE")?,
    );
    let job = std::env::var("PMIX_NAMESPACE").ok()?.replace('/', "_");
    let path = std::path::PathBuf::from(std::env::var_os("PMIX_SERVER_TMPDIR")?)
        .join(format!("cartwheel-{job}"));
    let mut options = std::fs::OpenOptions::new();
    options
        .read(true)
        .write(true)
        .create(true)
        .mode(0o600)
        .custom_flags(libc::O_NOFOLLOW);
    let (file, bytes) = (options.open(path).ok()?, size * size_of::<Row>());
    let access = libc::PROT_READ | libc::PROT_WRITE;
    // SAFETY: the file has room on disk for all rows, any bytes are a valid row, and the mapping
    // is never removed.
    let rows: &[Row] = unsafe {
        (libc::posix_fallocate(file.as_raw_fd(), 0, bytes as i64) == 0).then_some(())?;
        let start = libc::mmap(
            std::ptr::null_mut(),
            bytes,
            access,
            libc::MAP_SHARED,
            file.as_raw_fd(),
            0,
        );
        (start != libc::MAP_FAILED).then(|| std::slice::from_raw_parts(start.cast(), size))?
    };
    let own = rows.get(rank)?;
    own.written.store(1, Release);
    BOARD.set(Board { rows, own }).ok()
}

/// Whether this host has ranks that have not joined, as a C program behind a wrapper script.
pub(super) fn has_absent_ranks() -> bool {
    let joined = |board: &Board| {
        board
            .rows
            .iter()
            .filter(|it| it.written.load(Acquire) != 0)
            .count()
    };
    BOARD
        .get()
        .map(joined)
        .zip(number("OMPI_COMM_WORLD_LOCAL_SIZE"))
        .is_some_and(|(joined, local)| joined < local)
}

/// What a rank knows of a collective's sizes.
pub(crate) enum Sizes<F> {
    /// Every rank must have this many bytes in a block.
    Same(i64),
    /// Gives the bytes sent to a rank, and those expected from it.
    ByRank(F),
}

/// Counts a collective, and tells whether it may use direct copies. `kind` stands for the call
/// and its root.
#[inline(always)]
pub(crate) fn all_agree(
    comm: &Comm,
    kind: u64,
    sizes: Sizes<impl Fn(usize) -> [i64; 2]>,
    form: Form,
) -> bool {
    let call = comm.count_collective();
    // The digests of the ranks add up to 0 if they agree.
    let (digest, largest) = match sizes {
        Sizes::Same(bytes) if bytes < LEAST_BYTES => return false,
        Sizes::Same(bytes) => {
            let weight = if comm.rank == 0 {
                1 - i64::from(comm.size)
            } else {
                1
            };
            (mix(kind, bytes as u64).wrapping_mul(weight as u64), bytes)
        }
        Sizes::ByRank(bytes_with) => {
            let (own, mut digest, mut largest) = (comm.rank as u64, 0_u64, 0);
            for peer in (0..comm.size as u64).filter(|&peer| peer != own) {
                let [sent, expected] = bytes_with(peer as usize);
                let of =
                    |from: u64, to: u64, bytes: i64| mix(kind ^ (from << 32 | to), bytes as u64);
                digest = digest
                    .wrapping_add(of(own, peer, sent))
                    .wrapping_sub(of(peer, own, expected));
                largest = largest.max(sent);
            }
            (digest, largest)
        }
    };
    form != Form::Persistent && compare(comm, call, (digest, largest), form)
}

#[inline(never)]
fn compare(comm: &Comm, call: Option<u64>, (digest, largest): (u64, i64), form: Form) -> bool {
    let (Some(board), Some(key)) = (BOARD.get(), call) else {
        return false;
    };
    board.own.write(key, digest);
    if largest < LEAST_BYTES {
        return false;
    }
    // Waiting longer would cost more than the direct copies save.
    let patience =
        Duration::from_nanos(largest as u64 / if form == Form::Blocking { 1 } else { 16 });
    let (start, mut sum) = (Instant::now(), 0_u64);
    let Some(members) = comm.members_on_board.get_or_init(|| board.members(comm)) else {
        return false;
    };
    for &member in members {
        sum = sum.wrapping_add(loop {
            match board.rows[member as usize].read(key) {
                Some(digest) => break digest,
                None if start.elapsed() > patience => return false,
                None => make_progress(),
            }
        });
    }
    sum == 0
}

/// The rank that is awaited may itself be waiting for a message from this one.
fn make_progress() {
    // SAFETY: a probe takes nothing out of the queue, and its outputs are ignored.
    unsafe {
        ffi::MPI_Iprobe(
            0,
            0,
            handle!(RSMPI_COMM_SELF),
            &mut 0,
            ffi::RSMPI_STATUS_IGNORE,
        )
    };
}

impl Board {
    /// Their ranks in the world, if all have joined.
    fn members(&self, comm: &Comm) -> Option<Vec<i32>> {
        let world = Comm::table().get(WORLD, "COMM_WORLD").ok()?.group().ok()?;
        let members = comm.group().ok()?.check_within(&world).ok()?;
        let has_joined = |&rank: &i32| {
            self.rows
                .get(rank as usize)
                .is_some_and(|it| it.written.load(Acquire) != 0)
        };
        members.iter().all(has_joined).then_some(members)
    }
}

impl Row {
    fn write(&self, key: u64, digest: u64) {
        let [own_key, own_digest] =
            &self.notes[self.written.fetch_add(1, Relaxed) as usize % NOTES];
        own_key.store(0, Relaxed);
        own_digest.store(digest, Release);
        own_key.store(key, Release);
    }

    fn read(&self, key: u64) -> Option<u64> {
        let note = self
            .notes
            .iter()
            .find(|note| note[0].load(Acquire) == key)?;
        let digest = note[1].load(Relaxed);
        fence(Acquire);
        (note[0].load(Relaxed) == key).then_some(digest)
    }
}
