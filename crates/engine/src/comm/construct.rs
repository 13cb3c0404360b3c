//! The collective calls that make a communicator of another.

mod hardware;

use super::{Comm, Errhandler, agreement, check_tag};
use crate::group::Group;
use crate::info::{Hints, Info};
use crate::name::Name;
use crate::owner::Owner;
use crate::waiting::Wait;
use abi::constants::UNDEFINED;
use abi::{check, ffi, handle, optional, output};
use codes::SplitType;
use codes::handle::NULL;
use errors::{Result, ensure, refuse};
use handles::{Handle, Id, Ref, lock};
use std::collections::BTreeMap;
use std::ffi::c_int;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Release;

impl Comm {
    /// Runs the collective constructor `call`, and returns the number of what it made.
    pub(crate) fn construct(
        &self,
        call: &str,
        create: impl FnOnce(*mut ffi::MPI_Comm) -> c_int,
    ) -> Result<i64> {
        let _turn = self.context.take_turn()?;
        agreement::check_call(self, call)?;
        let lineage = self.context.next_key();
        let _seated = self.context.enter(call, !self.is_inter);
        self.child(call, lineage, self.owner, create)
            .inspect_err(|_| self.context.fail(None))
    }

    /// The `lineage` is the same on all members, or 0 if they cannot know one.
    pub(super) fn child(
        &self,
        call: &str,
        lineage: u64,
        owner: Owner,
        create: impl FnOnce(*mut ffi::MPI_Comm) -> c_int,
    ) -> Result<i64> {
        // SAFETY: the output is a handle.
        let raw = unsafe { output(create)? };
        if raw == handle!(RSMPI_COMM_NULL) {
            return Ok(NULL);
        }
        let mut child = Self::new(raw)?;
        child.owner = owner;
        let origin = watch::spelling::call(call.split('(').next().unwrap_or(call));
        child.identify(lineage, format!("a communicator from {origin}"))?;
        child.errhandler.set(self.errhandler.get());
        Ok(Self::table().insert(child))
    }

    pub fn dup(&self, info: &Hints) -> Result<i64> {
        // SAFETY: the communicator and the info are live.
        self.construct("dup", |it| unsafe {
            match info.raw() {
                none if none == Hints::NONE.raw() => ffi::MPI_Comm_dup(self.raw, it),
                info => ffi::MPI_Comm_dup_with_info(self.raw, info, it),
            }
        })
    }

    /// Returns the duplicate's number. It is refused until `finish_dup`.
    ///
    /// # Safety
    /// `request` must be valid for writing, and `info` be null or live until it is over.
    pub(crate) unsafe fn start_dup(
        &self,
        info: ffi::MPI_Info,
        request: *mut ffi::MPI_Request,
    ) -> Result<i64> {
        let mut raw = handle!(RSMPI_COMM_NULL);
        // SAFETY: the communicator is live, and both families store the handle before returning.
        check(unsafe {
            match optional::MPI_Comm_idup_with_info().filter(|_| info != Hints::NONE.raw()) {
                Some(with_info) => with_info(self.raw, info, &mut raw, request),
                None => ffi::MPI_Comm_idup(self.raw, &mut raw, request),
            }
        })?;
        let copy = Self {
            raw,
            topology: self.topology.clone(),
            errhandler: Errhandler(self.errhandler.get().into()),
            name: Name::default(),
            ready: AtomicBool::new(false),
            context: self
                .context
                .sibling(self.context.next_key(), "a communicator from iDup"),
            known_neighbors: Default::default(),
            plans: Default::default(),
            ..*self
        };
        Ok(copy.into_number())
    }

    pub(crate) fn finish_dup(&self, info: &Hints) {
        if info.raw() != Hints::NONE.raw() && optional::MPI_Comm_idup_with_info().is_none() {
            // SAFETY: the communicator and the info are live. Any hint may be ignored.
            unsafe {
                // It changes how messages are numbered, and another rank may have sent some already.
                ffi::MPI_Info_delete(info.raw(), c"mpi_assert_allow_overtaking".as_ptr());
                ffi::MPI_Comm_set_info(self.raw, info.raw());
            }
        }
        self.ready.store(true, Release);
    }

    pub fn split(&self, colour: i32, key: i32) -> Result<i64> {
        ensure!(
            colour >= 0 || colour == UNDEFINED,
            ARG,
            "colour {colour} is negative and not MPI.UNDEFINED"
        );
        // SAFETY: the communicator is live.
        self.construct("split", |it| unsafe {
            ffi::MPI_Comm_split(self.raw, colour, key, it)
        })
    }

    /// `kind` is the code of a `SplitType`, or `UNDEFINED`.
    pub fn split_type(&self, kind: i32, key: i32, info: Id<Info>) -> Result<i64> {
        let hints = Hints::of(info)?;
        let by = |kind| {
            // SAFETY: the communicator and the info are live.
            self.construct("splitType", |it| unsafe {
                ffi::MPI_Comm_split_type(self.raw, kind, key, hints.raw(), it)
            })
        };
        let by_host = || by(handle!(RSMPI_COMM_TYPE_SHARED));
        match kind {
            UNDEFINED => by(UNDEFINED),
            _ if kind == SplitType::Shared as i32 => by_host(),
            _ if kind == SplitType::HwGuided as i32 => {
                let resource = hardware::Resource::named_in(&hints)?;
                resource.split(by_host()?, key)
            }
            _ if kind == SplitType::HwUnguided as i32 => {
                let (part, resource) = hardware::split_further(self, by_host()?, key)?;
                resource
                    .filter(|_| info.number != NULL)
                    .map(|it| it.name_in(info))
                    .transpose()?;
                Ok(part)
            }
            _ => refuse!(
                ARG,
                "splitType {kind} is neither one of Comm's TYPE_ constants nor MPI.UNDEFINED"
            ),
        }
    }

    pub fn create(&self, group: &Group) -> Result<i64> {
        group.check_within(&self.group()?)?;
        // SAFETY: the communicator and the group are live.
        self.construct("create", |it| unsafe {
            ffi::MPI_Comm_create(self.raw, group.raw, it)
        })
    }

    /// The same on all members: only they make the call, so it is counted by its arguments.
    pub(super) fn lineage_of_group(&self, members: &[i32], tag: i32) -> u64 {
        static MADE: Mutex<BTreeMap<u64, u64>> = Mutex::new(BTreeMap::new());
        if self.context.id == 0 {
            return 0;
        }
        let key = watch::digest(&(self.context.id, members, tag));
        let made = &mut *lock(&MADE);
        watch::mix(key, *made.entry(key).and_modify(|it| *it += 1).or_default()) | 1
    }

    pub fn create_group(&self, group: &Group, tag: i32) -> Result<i64> {
        let members = group.check_within(&self.group()?)?;
        check_tag(tag)?;
        if group.rank()? == UNDEFINED {
            return Ok(NULL);
        }
        let (parent, parents_tag) = self.gather(group, tag)?;
        let _seated = Wait::Unknown.begin();
        // SAFETY: the communicator and the group are live.
        self.child(
            "createGroup",
            self.lineage_of_group(&members, tag),
            self.owner,
            |it| unsafe { ffi::MPI_Comm_create_group(parent, group.raw, parents_tag, it) },
        )
    }

    /// Joins this group to another. `bridge` and `remote_leader` count on the leader only.
    pub fn create_intercomm(
        &self,
        leader: i32,
        bridge: impl FnOnce() -> Result<Ref<Self>>,
        remote_leader: i32,
        tag: i32,
    ) -> Result<i64> {
        self.check_intra("localComm")?;
        self.check_peer("localLeader", leader)?;
        check_tag(tag)?;
        let bridge = (self.rank == leader).then(bridge).transpose()?;
        if let Some(bridge) = &bridge {
            bridge.check_peer("remoteLeader", remote_leader)?;
            let here = bridge
                .peer_group()?
                .translate(&[remote_leader], &self.group()?)?;
            ensure!(
                here == [UNDEFINED],
                RANK,
                "remoteLeader {remote_leader} is a member of localComm, but the groups must be disjoint"
            );
        }
        let bridge = bridge.as_ref().map_or(self.raw, |it| it.raw);
        // SAFETY: both communicators are live.
        self.construct("createIntercomm", |it| unsafe {
            ffi::MPI_Intercomm_create(self.raw, leader, bridge, remote_leader, tag, it)
        })
    }

    pub fn merge(&self, high: bool) -> Result<i64> {
        // SAFETY: the communicator is live.
        self.construct("merge", |it| unsafe {
            ffi::MPI_Intercomm_merge(self.raw, high.into(), it)
        })
    }
}
