//! Runs a `Transfer` whose data is `Solid`.

use super::kind::Kind;
use super::raw::Issued;
use super::starting::{abandon, activate, describe};
use super::sweep;
use super::table::{self, Claim};
use super::transfer::{Outcome, Transfer};
use crate::buffer::{Solid, solid};
use crate::overrun::NoDirectCopies;
use codes::Form;
use errors::Result;
use layout::array::Keeper;
use std::any::Any;
use std::sync::Arc;

impl Transfer<'_> {
    /// As `run`, with `sides` in place of its messages. The form is not the persistent one, and the
    /// caller of a collective has the turn. `lists` gives what a request has to keep alive.
    #[inline(always)]
    pub fn run_solid(
        self,
        keeper: &dyn Keeper,
        form: Form,
        sides: [Solid; 2],
        lists: impl FnOnce() -> Option<Arc<dyn Any>>,
        issue: impl FnOnce([*mut u8; 2], Form) -> Result<Issued>,
    ) -> Result<Outcome> {
        let off = self.forbids_direct_copies.then(NoDirectCopies::new);
        if form == Form::Blocking {
            let status = solid::run(
                sides,
                #[inline(always)]
                |addresses| {
                    self.wait_in(
                        #[inline(always)]
                        || issue(addresses, Form::Blocking),
                    )
                },
            )?;
            drop(off);
            return Ok(self.over(keeper, status));
        }
        let held = sides[0].buffer_bytes + sides[1].buffer_bytes;
        let mut claim = sweep::make_room(keeper, held)?;
        let started = expose_solid(&mut claim, sides, lists()).and_then(
            #[inline(always)]
            |addresses| issue(addresses, Form::Nonblocking),
        );
        let mut raw = match started {
            Ok(issued) => issued.into_request(),
            Err(error) => return Err(errors::out_of_line(move || abandon(claim, error))),
        };
        // MPI has mostly finished with a short send already, and then nothing needs keeping.
        if let Kind::Send(to) = self.kind
            && abi::is_born_complete(raw.0)
        {
            to.count_sent(&self.comm.context);
            claim.release_copies();
            claim.give_back();
            return raw.wait().map(|_| Outcome::Request(table::OVER));
        }
        describe(&mut claim, keeper, self.kind);
        activate(&mut claim, raw);
        Ok(Outcome::Request(self.register(&mut claim, off)))
    }
}

#[inline(always)]
fn expose_solid(
    claim: &mut Claim,
    [send, recv]: [Solid; 2],
    lists: Option<Arc<dyn Any>>,
) -> Result<[*mut u8; 2]> {
    if let Some(lists) = lists {
        claim.copies().lists = Some(lists);
    }
    Ok([claim.expose_solid(0, send)?, claim.expose_solid(1, recv)?])
}
