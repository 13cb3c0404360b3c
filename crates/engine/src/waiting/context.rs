//! A communicator, window or exchange, as all of its ranks know it.

use super::{Seated, Wait, seat};
use codes::Form;
use errors::{Result, ensure};
use handles::gate::CallLock;
use handles::lock;
use std::collections::{BTreeMap, VecDeque};
use std::ops::Deref;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, Mutex};
use watch::journal::Journal;
use watch::mix;

/// How many freed contexts can still be named in a report.
const MOST_RETIRED: usize = 64;

/// Which ranks of the world a context has.
#[derive(Clone)]
pub(crate) struct Members {
    /// Those that can be addressed, or nothing if each has its rank in the world.
    pub peers: Option<Arc<[i32]>>,
    /// In both groups.
    pub count: u32,
    /// Whether this process has the lowest rank of them.
    pub is_first: bool,
}

pub(crate) struct Context {
    /// The same on all members, and different for any other context; or 0 if unknown.
    pub id: u64,
    /// Nothing unless all are in this job, and the id is known.
    pub members: Option<Members>,
    pub name: String,
    pub journal: CallLock<Journal>,
    is_in_collective: AtomicBool,
}

struct Registry {
    live: BTreeMap<u64, Arc<Context>>,
    retired: VecDeque<Arc<Context>>,
    /// The sums of the terms of those that have been forgotten.
    forgotten: [u64; 3],
}

static REGISTRY: Mutex<Registry> = Mutex::new(Registry {
    live: BTreeMap::new(),
    retired: VecDeque::new(),
    forgotten: [0; 3],
});

/// Lists a context for the watcher, and for some time after it is dropped.
pub(crate) struct Watched(Arc<Context>);

impl Watched {
    pub fn new(id: u64, members: Option<Members>, name: String) -> Self {
        let members = members.filter(|_| id != 0);
        let journal = Journal::new(id, members.as_ref().map_or(0, |it| it.count));
        // SAFETY: only calls that may wait use the journal, and the watcher while it has MPI.
        let journal = unsafe { CallLock::new(journal) };
        let context = Arc::new(Context {
            id,
            members,
            name,
            journal,
            is_in_collective: AtomicBool::new(false),
        });
        if context.members.is_some() {
            lock(&REGISTRY).live.insert(id, context.clone());
        }
        Self(context)
    }

    pub fn unknown() -> Self {
        Self::new(0, None, "a communicator".into())
    }

    pub fn share(&self) -> Arc<Context> {
        self.0.clone()
    }
}

impl Deref for Watched {
    type Target = Context;

    #[inline(always)]
    fn deref(&self) -> &Context {
        &self.0
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        let registry = &mut *lock(&REGISTRY);
        registry.retired.extend(
            self.members
                .as_ref()
                .and_then(|_| registry.live.remove(&self.id)),
        );
        if registry.retired.len() > MOST_RETIRED
            && let Some(oldest) = registry.retired.pop_front()
        {
            oldest.add_terms(&mut registry.forgotten);
        }
    }
}

/// Those that are live or were freed lately.
pub(crate) fn all() -> Vec<Arc<Context>> {
    let registry = lock(&REGISTRY);
    registry
        .live
        .values()
        .chain(&registry.retired)
        .cloned()
        .collect()
}

/// This rank's part of the sums that `Journal::terms` describes.
pub(crate) fn terms() -> [u64; 3] {
    let mut sums = lock(&REGISTRY).forgotten;
    all().iter().for_each(|it| it.add_terms(&mut sums));
    sums
}

/// Keeps other threads out of a context's collectives until it is dropped.
pub(crate) struct Turn<'a>(&'a AtomicBool);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.store(false, Release);
    }
}

impl Context {
    /// Ranks would match overlapping collectives in any order, and MPI would mix their data.
    #[inline(always)]
    pub fn take_turn(&self) -> Result<Option<Turn<'_>>> {
        if !seat::is_shared() {
            return Ok(None);
        }
        ensure!(
            !self.is_in_collective.swap(true, Acquire),
            OTHER,
            "another thread is in a collective on {}; give each thread a dup() of its own",
            self.name
        );
        Ok(Some(Turn(&self.is_in_collective)))
    }

    /// Nothing for a wildcard, `PROC_NULL`, or a context that is not watched.
    #[inline(always)]
    pub fn world_rank(&self, peer: i32) -> Option<u32> {
        let (members, peer) = (self.members.as_ref()?, u32::try_from(peer).ok()?);
        Some(
            members
                .peers
                .as_ref()
                .map_or(peer, |it| it[peer as usize] as u32),
        )
    }

    /// A number for the next collective that is the same on all members, or 0 if there is none.
    #[inline(always)]
    pub fn next_key(&self) -> u64 {
        match self.id {
            0 => 0,
            id => mix(id, self.journal.with(|it| it.standing().count + 1)) | 1,
        }
    }

    /// Another context of the same members, which each makes with the same `key`.
    pub fn sibling(&self, key: u64, name: &str) -> Watched {
        let id = if self.id == 0 {
            0
        } else {
            mix(self.id, key) | 1
        };
        Watched::new(id, self.members.clone(), name.into())
    }

    /// Logs a collective that moves none of the program's data, and returns its index.
    pub fn log(&self, call: &str, form: Form, synchronises: bool) -> u64 {
        self.journal.with(|it| {
            let signature = it.signature_of(call, form, synchronises);
            it.log(&signature)
        })
    }

    /// As `log`, and shows that the caller waits in it.
    pub fn enter(&self, call: &str, synchronises: bool) -> Seated<'_> {
        Wait::Collective(self, self.log(call, Form::Blocking, synchronises)).begin()
    }

    /// Notes that the call with this index, or else the last one, has thrown.
    #[cold]
    pub fn fail(&self, index: Option<u64>) {
        self.journal
            .with(|it| it.fail(index.unwrap_or(it.standing().count)));
    }

    fn add_terms(&self, sums: &mut [u64; 3]) {
        let is_first = self.members.as_ref().is_some_and(|it| it.is_first);
        for (sum, term) in sums
            .iter_mut()
            .zip(self.journal.with(|it| it.terms(is_first)))
        {
            *sum = sum.wrapping_add(term);
        }
    }
}
