//! Counts of the messages between two ranks, which each keeps for itself. Their difference is what
//! has been sent and not received, wherever that is.

use codes::Element;
use layout::order::Order;
use nanoserde::{DeBin, SerBin};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// A prime, so that tags in round steps spread over all of them.
const BUCKETS: usize = 31;
const ELEMENTS: usize = Element::Double as usize + 1;

/// What one end takes a message for.
#[derive(Clone, Copy)]
pub struct Content {
    /// `Element::Byte` agrees with any.
    pub element: Element,
    pub order: Order,
}

impl Content {
    pub const BYTES: Self = Self {
        element: Element::Byte,
        order: Order::Native,
    };
}

/// A message, as it is counted.
#[derive(Clone, Copy)]
pub struct Item {
    pub context: u64,
    pub tag: i32,
    pub content: Content,
    pub bytes: i64,
}

/// A count in the low half and a sum of tags in the high, so that a lone message shows its tag.
#[inline(always)]
fn word(tag: u32) -> u64 {
    u64::from(tag) << 32 | 1
}

#[inline(always)]
fn key(context: u64, tag: i32) -> u32 {
    (context >> 33) as u32 + tag as u32
}

/// The messages in one direction.
#[derive(Default)]
pub struct Tally {
    by_key: [AtomicU64; BUCKETS],
    /// By element, and then once more for each `Order` but the native one.
    by_content: [[AtomicU64; 2]; ELEMENTS + 2],
}

impl Tally {
    /// `is_shared` tells whether other threads may be counting too.
    #[inline(always)]
    pub fn count(&self, item: Item, is_shared: bool) {
        match is_shared {
            true => self.add(item, |sum, more| {
                sum.fetch_add(more, Relaxed);
            }),
            false => self.add(item, |sum, more| {
                sum.store(sum.load(Relaxed).wrapping_add(more), Relaxed)
            }),
        }
    }

    #[inline(always)]
    fn add(&self, item: Item, add: impl Fn(&AtomicU64, u64)) {
        let key = key(item.context, item.tag);
        add(&self.by_key[key as usize % BUCKETS], word(key));
        let add_to = |row: usize| {
            add(&self.by_content[row][0], word(item.tag as u32));
            add(&self.by_content[row][1], item.bytes as u64);
        };
        add_to(if item.bytes == 0 {
            0
        } else {
            item.content.element as usize
        });
        if item.content.order != Order::Native && item.bytes != 0 {
            add_to(ELEMENTS - 1 + item.content.order as usize);
        }
    }

    /// A number for the next such message. Both ends get the same if none is on its way before it.
    pub fn next(&self, context: u64, tag: i32) -> u64 {
        let key = key(context, tag);
        self.by_key[key as usize % BUCKETS]
            .load(Relaxed)
            .wrapping_add(word(key))
    }

    pub fn counts(&self) -> Counts {
        Counts(Vec::from_iter(
            self.by_key.iter().map(|it| it.load(Relaxed)),
        ))
    }

    pub fn statement(&self) -> Statement {
        let sums = self.by_content.iter().map(|[tags, bytes]| Sum {
            tags: tags.load(Relaxed),
            bytes: bytes.load(Relaxed),
        });
        Statement(sums.collect())
    }
}

/// Messages by communicator and tag, of which several share a count.
#[derive(Clone, Debug, Default, SerBin, DeBin)]
pub struct Counts(Vec<u64>);

impl Counts {
    pub fn add(&mut self, other: &Self) {
        self.combine(other, u64::wrapping_add);
    }

    pub fn subtract(&mut self, other: &Self) {
        self.combine(other, u64::wrapping_sub);
    }

    fn combine(&mut self, other: &Self, operation: fn(u64, u64) -> u64) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        for (own, others) in self.0.iter_mut().zip(&other.0) {
            *own = operation(*own, *others);
        }
    }

    /// False only if none of the messages could match. `None` is any tag.
    pub fn may_hold(&self, context: u64, tag: Option<i32>) -> bool {
        let Some(key) = tag.map(|tag| key(context, tag)) else {
            return self.0.iter().any(|&it| it != 0);
        };
        let sum = self.0.get(key as usize % BUCKETS).copied().unwrap_or(0);
        sum != 0 && (sum as u32 != 1 || sum == word(key))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, SerBin, DeBin)]
struct Sum {
    tags: u64,
    bytes: u64,
}

impl Sum {
    fn less(self, other: Self) -> Self {
        Self {
            tags: self.tags.wrapping_sub(other.tags),
            bytes: self.bytes.wrapping_sub(other.bytes),
        }
    }

    fn count(self) -> i32 {
        self.tags as i32
    }

    /// The words " with tag 5", if this is one message.
    fn lone_tag(self) -> String {
        match self.count() {
            1 => format!(
                " with tag {}",
                crate::spelling::tag((self.tags >> 32) as i32)
            ),
            _ => String::new(),
        }
    }
}

/// Messages by type.
#[derive(Clone, Debug, SerBin, DeBin)]
pub struct Statement(Vec<Sum>);

impl Statement {
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|it| *it == Sum::default())
    }

    fn less(&self, received: &Self) -> Vec<Sum> {
        Vec::from_iter(
            self.0
                .iter()
                .zip(&received.0)
                .map(|(sent, received)| sent.less(*received)),
        )
    }

    /// Describes what has been sent and not received, if there is anything.
    pub fn unreceived(&self, received: &Self) -> Option<String> {
        let left = self.less(received).into_iter().take(ELEMENTS);
        let total = left.fold(Sum::default(), |sum, it| sum.less(Sum::default().less(it)));
        let (count, tag, bytes) = (total.count(), total.lone_tag(), total.bytes);
        match count {
            ..=0 => None,
            1 => Some(format!("a message of {bytes} bytes{tag}")),
            _ => Some(format!("{count} messages of {bytes} bytes in all")),
        }
    }

    /// Describes data that was received as another type than it was sent as, if there is any.
    pub fn mistyped(&self, received: &Self) -> Option<String> {
        let left = self.less(received);
        let typed = || left[..ELEMENTS].iter().copied().enumerate().skip(1);
        // A view is converted, and a `ByteBuffer` is not.
        let (views, bytes) = (left[ELEMENTS], left[ELEMENTS + 1]);
        if views != Sum::default() && views == Sum::default().less(bytes) {
            return Some("a view and received as a ByteBuffer, or the other way round, both in the other byte \
                order; use views at both ends, or ByteOrder.nativeOrder()".into());
        }
        let surplus = |it: Sum| (it.bytes as i64).min(0).unsigned_abs();
        // Bytes may be received as anything. They explain nothing if they have arrived as bytes.
        let are_bytes_apart = left[0] == Sum::default();
        let explained = if are_bytes_apart { 0 } else { self.0[0].bytes };
        let name = |element: usize| {
            Element::from_code(element as i32)
                .java_name()
                .to_uppercase()
        };
        if typed().map(|it| surplus(it.1)).sum::<u64>() > explained {
            let got = name(typed().max_by_key(|it| surplus(it.1))?.0);
            let (sent, sum) = typed().max_by_key(|it| it.1.bytes as i64)?;
            return Some(format!(
                "{}{} and received as {got}",
                name(sent),
                sum.lone_tag()
            ));
        }
        // Equally many of each type, but under other tags.
        let is_crossed = |it: &(usize, Sum)| it.1.count() == 0 && it.1.tags != 0;
        let mut crossed = typed().filter(is_crossed).map(|it| name(it.0));
        let (first, second) = crossed.next().zip(crossed.next())?;
        (are_bytes_apart && self.unreceived(received).is_none())
            .then(|| format!("{first} and received as {second}, or the other way round"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Element::{Byte, Double, Float, Int};

    fn tally(messages: &[(i32, Element, i64)]) -> Tally {
        let (tally, context) = (Tally::default(), u64::MAX);
        for &(tag, element, bytes) in messages {
            tally.count(
                Item {
                    context,
                    tag,
                    content: Content {
                        element,
                        ..Content::BYTES
                    },
                    bytes,
                },
                false,
            );
        }
        tally
    }

    #[test]
    fn a_difference_holds_the_tags_that_are_left() {
        let mut left = tally(&[(5, Int, 4), (5, Int, 4), (i32::MAX, Int, 4), (6, Int, 4)]).counts();
        left.subtract(&tally(&[(5, Int, 4), (5, Int, 4)]).counts());
        let holds = |tag| left.may_hold(u64::MAX, tag);
        assert!(holds(Some(6)) && holds(Some(i32::MAX)) && holds(None));
        assert!(!holds(Some(5)) && !holds(Some(6 + BUCKETS as i32)));
        assert!(!Counts::default().may_hold(1, None));
    }

    #[test]
    fn types_differ_only_if_neither_is_bytes() {
        type Messages<'a> = &'a [(i32, Element, i64)];
        let cases: [(Messages, Messages, Option<&str>); 8] = [
            (
                &[(3, Int, 8)],
                &[(3, Double, 8)],
                Some("INT with tag 3 and received as DOUBLE"),
            ),
            (
                &[(3, Int, 4), (4, Byte, 99)],
                &[(3, Float, 4), (4, Byte, 99)],
                Some("INT with tag 3 and received as FLOAT"),
            ),
            (
                &[(1, Int, 4), (2, Float, 4)],
                &[(1, Float, 4), (2, Int, 4)],
                Some("INT and received as FLOAT, or the other way round"),
            ),
            (&[(3, Int, 4)], &[(3, Byte, 4)], None),
            (&[(3, Byte, 4)], &[(3, Int, 4)], None),
            (
                &[(1, Byte, 4), (2, Int, 4)],
                &[(1, Float, 4), (2, Byte, 4)],
                None,
            ),
            (&[(3, Int, 0)], &[(3, Float, 0)], None),
            (&[(1, Int, 4), (2, Float, 4)], &[(2, Float, 4)], None),
        ];
        for (sent, received, expected) in cases {
            let found = tally(sent)
                .statement()
                .mistyped(&tally(received).statement());
            assert_eq!(found.as_deref(), expected, "{sent:?} as {received:?}");
        }
    }

    #[test]
    fn what_is_left_is_described() {
        let sent = tally(&[(1, Int, 4), (7, Double, 16), (8, Int, 0)]).statement();
        let left = |received| sent.unreceived(&tally(received).statement());
        assert_eq!(
            left(&[(1, Int, 4), (8, Int, 0)]).unwrap(),
            "a message of 16 bytes with tag 7"
        );
        assert_eq!(
            left(&[(1, Byte, 4)]).unwrap(),
            "2 messages of 16 bytes in all"
        );
        assert_eq!(sent.unreceived(&sent), None);
    }
}
