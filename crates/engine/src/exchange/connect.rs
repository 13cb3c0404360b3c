//! How neighbours on one host come by their links: the owner's side offers, and the other replies.

use super::link::{self, Link, OFFER_BYTES};
use super::{Exchange, Message, Round};
use errors::Result;

impl Exchange {
    /// Links the messages that are worth it and stay on this host. It waits for the neighbours.
    pub(super) fn connect(&mut self) -> Result<()> {
        let candidates = self.sides.each_ref().map(|side| {
            let sized = side.iter().enumerate();
            Vec::from_iter(sized.filter_map(|(index, it)| Some((index, link::capacity(it.rows)?))))
        });
        let [offered, asked] = &candidates;
        if offered.is_empty() && asked.is_empty() {
            return Ok(());
        }
        let one_row_each = [0, 1].map(|side| {
            Vec::from_iter(candidates[side].iter().map(|&(index, _)| Message {
                peer: self.sides[side][index].peer,
                rows: 1,
                in_field: None,
            }))
        });
        let mut talks = Self::unlinked(self.comm.clone(), 1, 0, one_row_each, self.mismatch);

        let rows = talks.stage(OFFER_BYTES)?.chunks_mut(OFFER_BYTES);
        let offers = Vec::from_iter(rows.zip(offered).map(|(row, it)| Link::offer(it.1, row)));
        let rows = talks.talk(false, OFFER_BYTES)?.chunks(OFFER_BYTES);
        for (row, &(index, capacity)) in rows.skip(offered.len()).zip(asked) {
            self.links[1][index] = Link::accept(capacity, row);
        }

        for (reply, &(index, _)) in talks.stage(1)?.iter_mut().zip(asked) {
            *reply = self.links[1][index].is_some().into();
        }
        let replies = &talks.talk(true, 1)?[asked.len()..];
        for ((offer, &reply), &(index, _)) in offers.into_iter().zip(replies).zip(offered) {
            self.links[0][index] = offer.filter(|_| reply != 0).map(|(link, _file)| link);
        }
        Ok(())
    }

    fn talk(&mut self, towards_owners: bool, row_bytes: usize) -> Result<&[u8]> {
        self.begin(Round {
            towards_owners,
            row_bytes,
            signature: 0,
        })?;
        self.end()?;
        Ok(self.stage(row_bytes)?)
    }
}
