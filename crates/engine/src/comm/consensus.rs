//! Makes all ranks of a file or a window reach the same outcome. In a collective call only some
//! ranks touch the disk or run out of memory, and MPI tells only those that it failed.

use crate::comm::Comm;
use crate::datatype::basic::Basic;
use abi::check;
use abi::constants::{self, CARTWHEEL_IN_PLACE};
use abi::ffi;
use abi::handle;
use errors::{Cause, Class, Error, Result, failed};

/// An error class and as much of a message as anyone reads.
const REPORT_BYTES: usize = 1024;

impl Comm {
    /// The largest of the ranks' values, or the same error on every rank if any rank has one.
    pub(crate) fn agree(&self, outcome: Result<i64>) -> Result<i64> {
        let own = match &outcome {
            Ok(value) => [*value, i64::MIN],
            // The lowest rank speaks, but one that knows a reason goes before a bare I/O error.
            Err(fault) => {
                let is_vague = fault.class() == Class::IO;
                [
                    i64::MIN,
                    -(i64::from(is_vague) << 32 | i64::from(self.rank)),
                ]
            }
        };
        let [largest, failed] = self.largest(own)?;
        if failed == i64::MIN {
            return Ok(largest);
        }
        let speaker = -failed as i32;
        let report = |error: Error| format!("{} {error}", constants::class_of(&error));
        let mut report = outcome.err().map(report).unwrap_or_default().into_bytes();
        report.resize(REPORT_BYTES, 0);
        let (address, len) = (report.as_mut_ptr().cast(), REPORT_BYTES as i32);
        // SAFETY: the communicator is live, and the report has this length on every rank.
        check(unsafe { ffi::MPI_Bcast(address, len, Basic::Byte.raw(), speaker, self.raw) })?;
        let report = String::from_utf8_lossy(&report);
        let (class, cause) = report
            .trim_end_matches('\0')
            .split_once(' ')
            .unwrap_or_default();
        let class = class.parse().expect("a report starts with its class");
        let text = format!("on rank {speaker}, {cause}");
        Err(Cause::Mpi {
            class,
            code: class,
            text,
        }
        .into())
    }

    /// Fails on every rank unless all give the same value. Also a barrier.
    pub(crate) fn check_same(&self, name: &str, value: i64) -> Result<()> {
        let [most, least] = self.largest([value, !value])?;
        let least = !least;
        if least == most {
            return Ok(());
        }
        let cause = format!("{name} is {least} on one rank and {most} on another");
        Err(failed(Class::NOT_SAME, cause))
    }

    /// Every rank's value, in rank order. Also a barrier.
    pub(crate) fn each(&self, value: i64) -> Result<Vec<i64>> {
        let (mut all, long) = (vec![0_i64; self.size as usize], Basic::Long.raw());
        let (own, into) = ((&raw const value).cast(), all.as_mut_ptr().cast());
        // SAFETY: the communicator is live, and there is room for every rank's value.
        check(unsafe { ffi::MPI_Allgather(own, 1, long, into, 1, long, self.raw) })?;
        Ok(all)
    }

    /// Each value's largest over the ranks. Also a barrier.
    pub(crate) fn largest<const N: usize>(&self, mut values: [i64; N]) -> Result<[i64; N]> {
        let (address, long) = (values.as_mut_ptr().cast(), Basic::Long.raw());
        let (in_place, max) = (CARTWHEEL_IN_PLACE, handle!(RSMPI_MAX));
        // SAFETY: the communicator is live, and the array holds this many such values.
        check(unsafe { ffi::MPI_Allreduce(in_place, address, N as i32, long, max, self.raw) })?;
        Ok(values)
    }
}
