//! Sets a file's view. MPI is given one of plain bytes.

use super::{File, check_hints};
use crate::datatype::Datatype;
use crate::datatype::basic::Basic;
use crate::info::Hints;
use abi::check;
use abi::constants::{self, CARTWHEEL_BYTE};
use abi::ffi;
use errors::{Result, ensure, refuse, reserved};
use layout::file_view::View;
use std::ffi::CStr;

impl File {
    /// Returns the displacement, which `DISPLACEMENT_CURRENT` leaves to the shared pointer.
    pub fn set_view(
        &self,
        disp: i64,
        [etype, filetype]: [&Datatype; 2],
        datarep: &CStr,
        info: &Hints,
    ) -> Result<i64> {
        let is_external = match datarep.to_bytes().to_ascii_lowercase().as_slice() {
            b"native" | b"internal" => false,
            b"external32" => true,
            _ => refuse!(
                UNSUPPORTED_DATAREP,
                "datarep {datarep:?} is none of \"native\", \"internal\" and \"external32\""
            ),
        };
        let is_current = disp == constants::value("DISPLACEMENT_CURRENT").into();
        ensure!(
            is_current == self.mode.is_sequential(),
            ARG,
            "disp must be DISPLACEMENT_CURRENT with MODE_SEQUENTIAL, and only then"
        );
        etype.check_committed()?;
        filetype.check_committed()?;
        check_hints(info)?;
        let (mut disp, unit) = (if is_current { 0 } else { disp }, etype.layout.size);
        let mut view = View::new(disp, unit, &filetype.layout)?;
        let tile = tile(&view)?;

        let (mut state, _seated) = self.start_collective("setView")?;
        self.comm.check_same("the size of etype", unit)?;
        self.comm
            .check_same("datarep == external32", is_external.into())?;
        if is_current {
            disp = state.view.file_offset(self.settled_shared_position()?);
            view.origin += disp;
        }
        let (byte, info) = (CARTWHEEL_BYTE, info.raw());
        let (tile, native) = (tile.as_ref().map_or(byte, |it| it.raw), c"native".as_ptr());
        // SAFETY: the handles are live, and the view has been checked.
        let set =
            unsafe { ffi::MPI_File_set_view(self.raw, view.origin, byte, tile, native, info) };
        if set == 0 {
            (state.view, state.is_external, state.pointer) = (view.into(), is_external, 0);
        }
        self.together(check(set)).map(|()| disp)
    }
}

/// The view's filetype, in bytes and with no lower bound; `None` where plain bytes will do.
fn tile(view: &View) -> Result<Option<Datatype>> {
    if view.size == 0 || view.is_solid() {
        return Ok(None);
    }
    let (byte, count) = (Datatype::basic(Basic::Byte), view.runs().len());
    let (mut lengths, mut offsets, mut series) =
        (reserved(count)?, reserved(count)?, reserved(count)?);
    for runs in view.runs() {
        let (length, part) = match (i32::try_from(runs.len), i32::try_from(runs.times)) {
            (Ok(len), Ok(1)) => (len, None),
            (Ok(len), Ok(times)) => (1, Some(Box::new(byte.vector(times, len, runs.stride)?))),
            (Err(_), Ok(times)) => {
                let run = Datatype::solid(runs.len, Basic::Byte)?;
                (1, Some(Box::new(run.vector(times, 1, runs.stride)?)))
            }
            (_, Err(_)) => refuse!(TYPE, "filetype has {} separate pieces", runs.times),
        };
        lengths.push(length);
        offsets.push(runs.at);
        series.push(part);
    }
    let pieces = if series.iter().all(Option::is_none) {
        byte.indexed(&lengths, &offsets)?
    } else {
        let types = Vec::from_iter(series.iter().map(|it| it.as_deref().unwrap_or(byte)));
        Datatype::structure(&lengths, &offsets, &types)?
    };
    let tile = pieces.resized(0, view.extent)?;
    tile.commit()?;
    Ok(Some(tile))
}
