//! What a collective has worked out from its arguments, kept for the next call that has the same.

use super::key::{Key, OwnedKey};
use crate::buffer::{Data, Message, OwnedShape, Solid, pool};
use crate::comm::{Comm, agreement};
use crate::request::raw::Issued;
use crate::request::{Kind, Outcome, Transfer};
use codes::limits::ALWAYS_COPIED;
use codes::{Form, Kept};
use errors::Result;
use handles::Ref;
use layout::array::Keeper;
use layout::buffer::{Access, Buffer, Place};
use std::cell::{Cell, UnsafeCell};
use std::sync::Arc;
use watch::journal::Signature;

/// For each communicator.
const MOST_PLANS: usize = 16;
/// Once there are that many, one in so many other calls replaces a plan. It is a prime, so that each
/// call of a loop gets its turn.
const MISSES_FOR_A_PLAN: usize = 31;

/// No request has this number. The buffers need more care than those for which the plan was made.
const UNFIT: i64 = -1;

/// Makes the MPI call, on the addresses to send from and to receive at.
type Issue = dyn Fn(&Comm, [*mut u8; 2], Form) -> Result<Issued>;

/// Where one side of the call has its data.
#[derive(Clone, Copy)]
enum Origin {
    /// So many bytes of a buffer.
    Buffer(Kept, i64, Access),
    /// An address that stands for no data, or the plan's scratch. Null if the side is left out.
    Fixed(*mut u8),
}

struct Plan {
    origins: [Origin; 2],
    signature: Signature,
    received: i64,
    metered_bytes: i64,
    /// Whether MPI reads lists that `issue` owns.
    has_lists: bool,
    issue: Box<Issue>,
    /// Room for a result that nobody will see.
    _scratch: Vec<u64>,
}

// SAFETY: MPI lets any thread use its handles, and only the call that has the turn uses the scratch.
unsafe impl Send for Plan {}
// SAFETY: as above, and nothing else in it changes.
unsafe impl Sync for Plan {}

/// Only the call that has the turn of the communicator's context may use these.
#[derive(Default)]
pub(crate) struct Plans(UnsafeCell<Known>);

#[derive(Default)]
struct Known {
    plans: Vec<(OwnedKey, Arc<Plan>)>,
    misses: usize,
}

/// The call from Java, for a collective that has no plan yet.
#[derive(Clone, Copy)]
pub(super) struct Caller<'a> {
    pub keeper: &'a dyn Keeper,
    /// Where to leave a plan, if one is wanted.
    draft: Option<&'a Cell<Option<Plan>>>,
}

impl Caller<'_> {
    /// Runs a call that depends on nothing but its key, and so may be repeated.
    #[inline(always)]
    pub fn run(
        self,
        transfer: Transfer,
        form: Form,
        issue: impl Fn(&Comm, Data, Data, Form) -> Result<Issued> + Copy + 'static,
    ) -> Result<Outcome> {
        if let Some(draft) = self.draft {
            errors::out_of_line(move || draft.set(Plan::of(transfer, issue)));
        }
        transfer.run(self.keeper, form, issue)
    }
}

/// Follows the plan for this key, or else has `work_out` check and run the call. Returns the number
/// of its request, or 0.
#[inline(always)]
pub(super) fn follow_or(
    keeper: &dyn Keeper,
    comm: &Ref<Comm>,
    key: Key,
    work_out: impl FnOnce(Caller) -> Result<Outcome>,
) -> Result<i64> {
    let turn = comm.context.take_turn()?;
    // SAFETY: this call has the turn.
    let known = unsafe { &mut *comm.plans.0.get() };
    if let Some((_, plan)) = known.plans.iter().find(
        #[inline(always)]
        |it| it.0.matches(&key),
    ) {
        let [source, target] = key.buffers;
        match follow(plan, keeper, comm, source, target)? {
            UNFIT => {}
            number => return Ok(number),
        }
    }
    errors::apart(move || {
        let wants_plan = known.wants_plan(&key);
        drop(turn);
        let draft = Cell::new(None);
        let outcome = work_out(Caller {
            keeper,
            draft: wants_plan.then_some(&draft),
        })?;
        if let Some(plan) = draft.into_inner()
            && let Ok(_turn) = comm.context.take_turn()
        {
            // SAFETY: this call has the turn again.
            unsafe { &mut *comm.plans.0.get() }.add(key.to_owned(), plan);
        }
        Ok(outcome.number())
    })
}

/// Returns the number of its request, 0 or `UNFIT`. Any richer result would go through memory.
#[inline(never)]
fn follow(
    plan: &Arc<Plan>,
    keeper: &dyn Keeper,
    comm: &Ref<Comm>,
    source: Option<&Buffer>,
    target: Option<&Buffer>,
) -> Result<i64> {
    let buffers = [source, target];
    let Some(send) = plan.origins[0].find_in(buffers) else {
        return Ok(UNFIT);
    };
    let Some(recv) = plan.origins[1].find_in(buffers) else {
        return Ok(UNFIT);
    };
    if errors::seldom(send.collides_with(recv) || pool::collectives_are_guarded()) {
        return Ok(UNFIT);
    }
    handles::meter::count(plan.metered_bytes);
    let transfer = Transfer::collective(comm, &plan.signature, (plan.received, false), None, None);
    let outcome = transfer.run_solid(
        keeper,
        plan.signature.form,
        [send, recv],
        #[inline(always)]
        || plan.has_lists.then(|| plan.clone() as _),
        #[inline(always)]
        |addresses, form| (plan.issue)(comm, addresses, form),
    );
    outcome.map(Outcome::number)
}

impl Known {
    fn wants_plan(&mut self, key: &Key) -> bool {
        self.misses = self.misses.wrapping_add(1);
        (self.plans.len() < MOST_PLANS || self.misses.is_multiple_of(MISSES_FOR_A_PLAN))
            && key.is_worth_keeping()
            && !self.plans.iter().any(|it| it.0.matches(key))
    }

    fn add(&mut self, key: OwnedKey, plan: Plan) {
        if self.plans.len() == MOST_PLANS {
            self.plans.remove(0);
        }
        self.plans.push((key, Arc::new(plan)));
    }
}

impl Plan {
    /// Nothing for a call that needs more than plain copies, or an object that may be freed.
    fn of(
        transfer: Transfer,
        issue: impl Fn(&Comm, Data, Data, Form) -> Result<Issued> + 'static,
    ) -> Option<Self> {
        let (Some(signature), Kind::Silent(received)) = (transfer.signature, transfer.kind) else {
            return None;
        };
        let messages = [transfer.send, transfer.recv];
        let is_simple = |it| can_be_planned(it, signature.form);
        if agreement::is_enabled()
            || transfer.user_op.is_some()
            || !messages.iter().flatten().all(is_simple)
        {
            return None;
        }
        let discarded = transfer.recv.filter(|it| it.place.is_none());
        let mut scratch = vec![0; discarded.map_or(0, |it| it.shape.end as usize / 8 + 1)];
        let [sent, expected] = messages.map(|side| side.map(|it| it.shape.to_owned()).transpose());
        let (sent, expected) = (sent.ok()?, expected.ok()?);
        Some(Self {
            origins: messages.map(|it| Origin::of(it, scratch.as_mut_ptr().cast())),
            signature: *signature,
            received,
            metered_bytes: transfer.metered_bytes(),
            has_lists: messages
                .iter()
                .flatten()
                .any(|it| it.shape.blocks.is_some()),
            issue: Box::new(move |comm, [out, into], form| {
                // SAFETY: each address has its side's reach, and a request keeps the plan's lists.
                let (out, into) = unsafe { (data(out, &sent), data(into, &expected)) };
                issue(comm, out, into, form)
            }),
            _scratch: scratch,
        })
    }
}

fn can_be_planned(message: &Message, form: Form) -> bool {
    let shape = message.shape;
    let mut types = shape.blocks.iter().flat_map(|it| &it.types);
    let is_short = shape.end <= ALWAYS_COPIED;
    let has_place = match message.place {
        // Requests that are pending together could not share the scratch.
        None => is_short && form == Form::Blocking,
        Some(Place::Array(_)) => is_short && message.is_solid(),
        Some(Place::Direct(_)) => message.is_solid(),
    };
    has_place && shape.datatype.is_predefined && types.all(|it| it.is_predefined)
}

/// # Safety
/// As for `Data::new`.
#[inline(always)]
unsafe fn data(address: *mut u8, shape: &Option<OwnedShape>) -> Data<'_> {
    match shape {
        // SAFETY: passed on from the caller.
        Some(shape) => unsafe { Data::new(address, shape.borrow()) },
        None => Data::none(),
    }
}

impl Origin {
    fn of(side: Option<Message>, scratch: *mut u8) -> Self {
        let Some(message) = side else {
            return Self::Fixed(std::ptr::null_mut());
        };
        match message.place {
            None => Self::Fixed(scratch),
            // A buffer with data in it has some bytes.
            Some(Place::Direct(placeholder)) if message.buffer_bytes == 0 => {
                Self::Fixed(placeholder)
            }
            Some(_) => Self::Buffer(message.kept, message.shape.end, message.access),
        }
    }

    #[inline(always)]
    fn find_in<'a>(self, [source, target]: [Option<&'a Buffer>; 2]) -> Option<Solid<'a>> {
        match self {
            Self::Buffer(kept, bytes, access) => {
                let buffer = if kept == Kept::Source { source } else { target };
                Solid::of(buffer?, bytes, access)
            }
            Self::Fixed(address) => Some(Solid::at(address)),
        }
    }
}
