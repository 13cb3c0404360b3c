//! Shared memory in which the ranks of one host show the large calls that they are in.
//!
//! It takes no message, so a rank that does not look at it, because its count is small or it is no
//! Cartwheel rank, is not disturbed. The others then wait briefly, and go on without it.

use super::{hydra, number};
use crate::system;
use std::fs::OpenOptions;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

const NOTES: usize = 6;

#[repr(C, align(128))]
pub(crate) struct Row {
    /// 0 unless the rank is on this host and has joined; then one more than its number of notes.
    written: AtomicU64,
    /// Keys for the last blocking send and the last blocking receive.
    pub sending: AtomicU64,
    pub receiving: AtomicU64,
    /// The last collectives: a key for each, and a digest of its sizes.
    notes: [[AtomicU64; 2]; NOTES],
}

pub(crate) struct Board {
    /// By rank in the world.
    rows: &'static [Row],
    pub rank: u32,
    ranks_on_host: usize,
    path: PathBuf,
}

static BOARD: OnceLock<Board> = OnceLock::new();

#[inline(always)]
pub(crate) fn get() -> Option<&'static Board> {
    BOARD.get()
}

/// The file, and the variables that give the rank, the size of the job and the ranks on this host.
/// Only the two families' own launchers name a job before MPI starts.
fn place() -> Option<(PathBuf, [&'static str; 3])> {
    if !abi::is_open_mpi() {
        let path = format!("/dev/shm/cartwheel-{}", hydra::proxy()?);
        return Some((path.into(), ["PMI_RANK", "PMI_SIZE", "MPI_LOCALNRANKS"]));
    }
    let job = std::env::var("PMIX_NAMESPACE").ok()?.replace('/', "_");
    let path =
        PathBuf::from(std::env::var_os("PMIX_SERVER_TMPDIR")?).join(format!("cartwheel-{job}"));
    Some((
        path,
        [
            "OMPI_COMM_WORLD_RANK",
            "OMPI_COMM_WORLD_SIZE",
            "OMPI_COMM_WORLD_LOCAL_SIZE",
        ],
    ))
}

pub(super) fn join() -> Option<()> {
    let (path, [rank, size, ranks_on_host]) = place()?;
    let (rank, size, ranks_on_host) = (number(rank)?, number(size)?, number(ranks_on_host)?);
    (size > 1).then_some(())?;
    let mut options = OpenOptions::new();
    options
        .read(true)
        .write(true)
        .create(true)
        .mode(0o600)
        .custom_flags(libc::O_NOFOLLOW);
    let (file, bytes) = (options.open(&path).ok()?, size * size_of::<Row>());
    // SAFETY: the call has no precondition.
    let is_own = file.metadata().ok()?.uid() == unsafe { libc::geteuid() };
    (is_own && system::reserve(&file, bytes as i64) == 0).then_some(())?;
    let start = system::map(bytes, libc::MAP_SHARED, Some(&file))?;
    // SAFETY: the file has room for all rows, any bytes are a valid row, and the mapping stays.
    let rows: &[Row] = unsafe { std::slice::from_raw_parts(start.cast(), size) };
    rows.get(rank)?.written.store(1, Release);
    BOARD
        .set(Board {
            rows,
            rank: rank as u32,
            ranks_on_host,
            path,
        })
        .ok()
}

/// Whether some ranks have not joined, unless those are on other hosts. Call it once all have had
/// their turn: the file goes now.
pub(super) fn has_absent_ranks() -> Option<bool> {
    let board = get()?;
    drop(std::fs::remove_file(&board.path));
    let joined = board.rows.iter().filter(|it| it.has_joined()).count();
    (joined < board.ranks_on_host || joined == board.rows.len())
        .then_some(joined < board.rows.len())
}

impl Board {
    /// That of a rank of the world, if it has joined.
    pub fn row(&self, rank: u32) -> Option<&'static Row> {
        self.rows.get(rank as usize).filter(|it| it.has_joined())
    }

    pub fn own(&self) -> &'static Row {
        &self.rows[self.rank as usize]
    }
}

impl Row {
    fn has_joined(&self) -> bool {
        self.written.load(Acquire) != 0
    }

    pub fn write(&self, key: u64, digest: u64) {
        let [own_key, own_digest] =
            &self.notes[self.written.fetch_add(1, Relaxed) as usize % NOTES];
        own_key.store(0, Relaxed);
        own_digest.store(digest, Release);
        own_key.store(key, Release);
    }

    pub fn read(&self, key: u64) -> Option<u64> {
        let note = self
            .notes
            .iter()
            .find(|note| note[0].load(Acquire) == key)?;
        let digest = note[1].load(Relaxed);
        fence(Acquire);
        (note[0].load(Relaxed) == key).then_some(digest)
    }
}
