//! The collectives that one rank has made on one communicator or window.

use crate::history::{History, Line};
use crate::snapshot::{Need, Standing};
use crate::{digest, mix};
use codes::{Element, Form};
use std::time::Duration;

/// How many of the first calls are remembered, and how many of the last.
const FIRST: u64 = 32;
const LAST: u64 = 64;
const TEXTS: usize = 32;

/// A collective that does not synchronise may end without a member, so it gets this long, and time
/// for its data to cross a slow network.
const GRACE: Duration = Duration::from_secs(3);
const BYTES_IN_A_MILLISECOND: u64 = 10_000;

/// A name that is hashed when the library is compiled.
pub struct Name {
    text: &'static str,
    hash: u64,
}

impl Name {
    pub const fn new(text: &'static str) -> Self {
        let (mut hash, mut at) = (0xcbf2_9ce4_8422_2325_u64, 0);
        while at < text.len() {
            hash = (hash ^ text.as_bytes()[at] as u64).wrapping_mul(0x100_0000_01b3);
            at += 1;
        }
        Self { text, hash }
    }

    pub fn text(&self) -> &'static str {
        self.text
    }
}

/// Spells out the codes of a `Signature::operation`.
pub type OperationNames = fn([u8; 2]) -> [&'static str; 2];

static NO_NAME: Name = Name::new("");

/// One call. All members must give the same, but for `element`, `balance` and `largest`.
#[derive(Clone, Copy)]
pub struct Signature {
    /// That of the plain, blocking form.
    pub name: &'static Name,
    /// The letter that ends the name, or 0. `V` is a `v` that matches only others with long counts.
    pub suffix: u8,
    pub form: Form,
    /// Whether it cannot end before every member has entered it.
    pub synchronises: bool,
    /// `Element::Byte` agrees with any.
    pub element: Element,
    /// Negative if there is none.
    pub root: i32,
    /// Codes for the operation and for the type that it combines, or 0.
    pub operation: [u8; 2],
    /// The size of a block, or negative if they may differ.
    pub bytes: i64,
    /// A hash of the bytes sent less one of the bytes expected, if blocks may differ.
    pub balance: u64,
    /// The bytes in this rank's largest block.
    pub largest: i64,
}

impl Signature {
    #[inline(always)]
    pub fn new(name: &'static Name, form: Form) -> Self {
        Self {
            name,
            suffix: 0,
            form,
            synchronises: false,
            element: Element::Byte,
            root: -1,
            operation: [0; 2],
            bytes: -1,
            balance: 0,
            largest: 0,
        }
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        let codes = u32::from_le_bytes([
            self.suffix,
            self.form as u8,
            self.operation[0],
            self.operation[1],
        ]);
        mix(
            self.name.hash ^ (u64::from(self.root as u32) << 32 | u64::from(codes)),
            self.bytes as u64,
        )
    }

    /// The name of the blocking form.
    pub fn plain_name(&self) -> String {
        let suffix = (self.suffix != 0).then_some(char::from(self.suffix.to_ascii_lowercase()));
        self.name.text.chars().chain(suffix).collect()
    }

    fn describe(&self, names: OperationNames) -> String {
        let mut name = self.plain_name();
        match self.form {
            Form::Blocking => {}
            Form::Nonblocking => name = format!("i{}{}", name[..1].to_uppercase(), &name[1..]),
            Form::Persistent => name += "Init",
        }
        let [op, operand] = names(self.operation);
        let element = match self.element {
            Element::Byte => operand.to_owned(),
            typed => typed.java_name().to_uppercase(),
        };
        let data = match (self.bytes, element.is_empty()) {
            (..=0, _) => element,
            (bytes, true) => format!("{bytes} bytes"),
            (bytes, false) => format!("{bytes} bytes of {element}"),
        };
        let root = if self.root < 0 {
            String::new()
        } else {
            format!("root {}", self.root)
        };
        let counts = if self.suffix == b'V' {
            "long counts"
        } else {
            ""
        };
        let parts = [op, &data, counts, &root];
        let parts = Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty()));
        format!("{name}({})", parts.join(", "))
    }
}

#[derive(Clone, Copy)]
struct Record {
    /// 0 for none.
    index: u64,
    signature: Signature,
    has_failed: bool,
}

pub struct Journal {
    standing: Standing,
    /// Sums over the calls that have a type, and over the places of those that have none.
    typed: u64,
    untyped: u64,
    has_failed: bool,
    records: Vec<Record>,
    /// The descriptions of the latest calls that have no `Name`, by hash.
    texts: Vec<(i64, String)>,
}

#[inline(always)]
fn place(index: u64) -> usize {
    match index.checked_sub(FIRST + 1) {
        None => (index - 1) as usize,
        Some(later) => (FIRST + later % LAST) as usize,
    }
}

impl Journal {
    pub fn new(context: u64, members: u32) -> Self {
        Self {
            standing: Standing {
                context,
                members,
                ..Standing::default()
            },
            typed: 0,
            untyped: 0,
            has_failed: false,
            records: Vec::new(),
            texts: Vec::new(),
        }
    }

    /// Returns the call's index, from 1.
    #[inline(always)]
    pub fn log(&mut self, signature: &Signature) -> u64 {
        let index = self.count();
        let weight = mix(self.standing.context, index) | 1;
        let add = |sum: &mut u64, more: u64| *sum = sum.wrapping_add(more.wrapping_mul(weight));
        add(&mut self.standing.digest, signature.hash());
        add(&mut self.standing.balance, signature.balance);
        add(&mut self.typed, signature.element as u64);
        add(
            &mut self.untyped,
            u64::from(signature.element == Element::Byte),
        );
        let record = Record {
            index,
            signature: *signature,
            has_failed: false,
        };
        match self.records.get_mut(place(index)) {
            Some(known) => *known = record,
            None => self.records.push(record),
        }
        index
    }

    /// Counts a round of an exchange, which has its own way to compare calls.
    #[inline(always)]
    pub fn count(&mut self) -> u64 {
        self.standing.count += 1;
        self.standing.count
    }

    /// The signature of a call that moves none of the program's data, and is known by this text.
    pub fn signature_of(&mut self, text: &str, form: Form, synchronises: bool) -> Signature {
        let bytes = digest(&text) as i64;
        if !self.texts.iter().any(|it| it.0 == bytes) {
            self.texts.truncate(TEXTS - 1);
            self.texts.insert(0, (bytes, text.to_owned()));
        }
        Signature {
            bytes,
            synchronises,
            ..Signature::new(&NO_NAME, form)
        }
    }

    /// Notes that the program has had an exception from a call, and so needs no report on it.
    pub fn fail(&mut self, index: u64) {
        self.has_failed = true;
        if let Some(record) = self
            .records
            .get_mut(place(index))
            .filter(|it| it.index == index)
        {
            record.has_failed = true;
        }
    }

    pub fn standing(&self) -> Standing {
        self.standing
    }

    /// What a rank needs that has waited this long for the call with this index.
    pub fn need(&self, index: u64, waited: Duration) -> Need {
        let Some(record) = self
            .records
            .get(place(index))
            .filter(|it| it.index == index)
        else {
            return Need::Unknown;
        };
        let volume = (record.signature.largest as u64).saturating_mul(self.standing.members.into());
        Need::Collective {
            context: self.standing.context,
            index,
            synchronises: record.signature.synchronises,
            is_overdue: waited > GRACE + Duration::from_millis(volume / BYTES_IN_A_MILLISECOND),
        }
    }

    /// The terms that this member adds to three sums over the job: of the calls, of their types,
    /// and of the failures. The first two come to 0 if all agree. One member `is_first`.
    pub fn terms(&self, is_first: bool) -> [u64; 3] {
        let weight = if is_first {
            1_u64.wrapping_sub(self.standing.members.into())
        } else {
            1
        };
        [
            self.standing
                .digest
                .wrapping_mul(weight)
                .wrapping_add(self.standing.balance),
            self.typed.wrapping_mul(weight),
            self.has_failed.into(),
        ]
    }

    pub fn history(&self, name: String, names: OperationNames) -> History {
        let mut texts = Vec::new();
        let line = |record: &Record| {
            let (signature, text) = (&record.signature, self.describe(&record.signature, names));
            let text = crate::spelling::call(&text);
            let known = texts.iter().position(|it| *it == text);
            let text = known.unwrap_or_else(|| {
                texts.push(text);
                texts.len() - 1
            });
            Line {
                index: record.index,
                hash: signature.hash(),
                balance: signature.balance,
                element: signature.element as u8,
                text: text as u8,
                has_failed: record.has_failed,
            }
        };
        let lines = self.records.iter().map(line).collect();
        let (standing, has_failed) = (self.standing, self.has_failed);
        History {
            standing,
            name,
            typed: self.typed,
            untyped: self.untyped,
            has_failed,
            lines,
            texts,
        }
    }

    fn describe(&self, signature: &Signature, names: OperationNames) -> String {
        if !signature.name.text.is_empty() {
            return signature.describe(names);
        }
        let known = self.texts.iter().find(|it| it.0 == signature.bytes);
        known.map_or("another call".into(), |it| it.1.clone())
    }
}
