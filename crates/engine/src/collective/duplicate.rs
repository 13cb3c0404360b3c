//! The nonblocking duplicate of a communicator.

use crate::buffer::Data;
use crate::comm::Comm;
use crate::info::Hints;
use crate::request::raw::Request;
use crate::request::{Kind, note_collective, start_other};
use codes::Form;
use errors::Result;
use handles::{Handle, Ref};
use layout::array::Keeper;
use std::cell::OnceCell;
use std::rc::Rc;

/// The numbers of the duplicate, and of the request that makes it usable.
pub fn start_dup(keeper: &dyn Keeper, comm: &Ref<Comm>, info: Hints) -> Result<[i64; 2]> {
    let raw_info = info.raw();
    let (mut number, duplicate) = (0, Rc::new(OnceCell::<Ref<Comm>>::new()));
    let start = |_: Data, _: Data| {
        let mut request = Request::finished();
        // SAFETY: the request is ours to write, and the info lasts until it is over.
        number = unsafe { comm.start_dup(raw_info, &mut request.0)? };
        let _ = duplicate.set(Comm::table().get(number, "comm")?);
        Ok(request)
    };
    let kept = duplicate.clone();
    let on_success = move || kept.get().into_iter().for_each(|it| it.finish_dup(&info));
    let request = start_other(keeper, Kind::Silent(0), [None, None], start, on_success)?;
    note_collective(
        request,
        comm,
        comm.context.log("iDup", Form::Nonblocking, !comm.is_inter),
    );
    Ok([number, request])
}
