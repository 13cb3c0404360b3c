//! A datatype: MPI's handle, and our own account of the bytes that it touches.

pub mod basic;
pub mod derived;
pub(crate) mod ucx;
mod widths;

use crate::name::Name;
use crate::quirks::Quirk;
use abi::check;
use abi::constants::{CARTWHEEL_BYTE, UNDEFINED};
use abi::ffi;
use abi::output;
use basic::{Basic, Category};
use codes::Element;
use errors::{Class, Result, ensure};
use handles::lock;
use handles::{Handle, Ref, Table};
use layout::{Layout, bounded};
use std::ffi::CStr;
use std::fmt;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::atomic::{AtomicBool, AtomicI32};
use std::sync::{Arc, Mutex, OnceLock};
use widths::Widths;

pub struct Datatype {
    pub(crate) raw: ffi::MPI_Datatype,
    pub layout: Arc<Layout>,
    pub lb: i64,
    /// The unit of the Java API's sizes, and the kind of array that the type describes.
    pub base: Element,
    /// The one predefined type that this is made of, if there is only one.
    pub content: Option<Basic>,
    pub is_predefined: bool,
    /// Whether MPI agrees about the layout. If not, MPI gets the data only in packed form.
    pub is_trusted: bool,
    /// The size, once the type is committed, if it is plain and below 2 GiB; else 0.
    plain_size: AtomicI32,
    name: Name,
    committed: AtomicBool,
    committing: Mutex<()>,
    packed: OnceLock<Ref<Datatype>>,
    widths: OnceLock<Widths>,
}

impl Handle for Datatype {
    const NOUN: &'static str = "datatype";
    const CLASS: Class = Class::TYPE;

    #[inline]
    fn table() -> &'static Table<Self> {
        static TABLE: Table<Datatype> = Table::new();
        &TABLE
    }
}

pub(crate) fn predefine() {
    for basic in Basic::all() {
        let mut datatype = Datatype::new(basic.raw(), basic.layout(), basic.base(), Some(basic));
        datatype.is_predefined = true;
        datatype.mark_committed();
        assert_eq!(Datatype::table().predefine(datatype), basic.id());
    }
}

/// Programs rarely free their datatypes, and MPICH would print a warning about each job.
pub(crate) fn free_all() {
    Datatype::table().clear();
    for packed in Basic::all().flat_map(|it| Datatype::basic(it).packed.get()) {
        // SAFETY: no call runs any more, and a predefined type never drops its packed one.
        unsafe { ffi::MPI_Type_free(&mut { packed.raw }) };
    }
}

impl Datatype {
    fn new(raw: ffi::MPI_Datatype, layout: Layout, base: Element, content: Option<Basic>) -> Self {
        Self {
            raw,
            layout: Arc::new(layout),
            lb: 0,
            base,
            content,
            is_predefined: false,
            is_trusted: true,
            plain_size: AtomicI32::new(0),
            name: Name::default(),
            committed: AtomicBool::new(false),
            committing: Mutex::new(()),
            packed: OnceLock::new(),
            widths: OnceLock::new(),
        }
    }

    pub fn basic(basic: Basic) -> &'static Ref<Self> {
        static ALL: OnceLock<Vec<Ref<Datatype>>> = OnceLock::new();
        let get = |it: Basic| {
            Self::table()
                .get(it.id(), it.name())
                .expect("MPI has started")
        };
        &ALL.get_or_init(|| Basic::all().map(get).collect())[basic as usize]
    }

    /// Takes over a type that MPI has just made from these parts, with MPI's bounds.
    pub(crate) fn derived(
        raw: ffi::MPI_Datatype,
        layout: Layout,
        base: Element,
        parts: &[&Self],
    ) -> Result<Self> {
        let content = parts.first().and_then(|first| first.content);
        let content = content.filter(|_| parts.iter().all(|part| part.content == content));
        let mut new = Self::new(raw, Layout::solid(0), base, content);
        let (mut lb, mut extent, mut size, mut true_lb, mut true_extent) = (0, 0, 0, 0, 0);
        // SAFETY: the type is live, and all outputs are integers.
        unsafe {
            check(ffi::MPI_Type_get_extent_x(raw, &mut lb, &mut extent))?;
            check(ffi::MPI_Type_size_x(raw, &mut size))?;
            check(ffi::MPI_Type_get_true_extent_x(
                raw,
                &mut true_lb,
                &mut true_extent,
            ))?;
        }
        new.lb = lb;
        // Collectives size their scratch memory wrongly for items that do not step forward.
        new.is_trusted = parts.iter().all(|part| part.is_trusted)
            && size == layout.size
            && (size == 0 || extent > 0 && layout.reach == (true_lb..true_lb + true_extent));
        new.layout = Arc::new(layout.with_extent(bounded(extent.into())?));
        Ok(new)
    }

    fn mark_committed(&self) {
        let size = i32::try_from(self.layout.size)
            .ok()
            .filter(|_| self.is_plain());
        self.plain_size.store(size.unwrap_or(0), Release);
        self.committed.store(true, Release);
    }

    /// The size of a committed, plain type that is below 2 GiB; else 0.
    #[inline(always)]
    pub(crate) fn plain_size(&self) -> i64 {
        self.plain_size.load(Acquire).into()
    }

    /// A committed type of this many bytes in a row, made of `unit`s, that Java never sees.
    pub(crate) fn solid(bytes: i64, unit: Basic) -> Result<Ref<Self>> {
        Self::basic(unit)
            .contiguous(bytes / unit.width())?
            .adopted()
    }

    /// Commits a type that Java never sees.
    pub(crate) fn adopted(self) -> Result<Ref<Self>> {
        self.commit().map(|()| Self::table().adopt(self))
    }

    /// The type of one of this type's items with the gaps squeezed out. It has the same size, as
    /// collectives that split a message by items need.
    pub(crate) fn packed(this: &Ref<Self>) -> Result<&Ref<Self>> {
        if this.is_plain() {
            return Ok(this);
        }
        if let Some(packed) = this.packed.get() {
            return Ok(packed);
        }
        let unit = this.content.filter(|it| it.category() != Category::Pair);
        let made = Self::solid(this.layout.size, unit.unwrap_or(Basic::Byte))?;
        Ok(this.packed.get_or_init(|| made))
    }

    /// Whether any value may be wider than a byte.
    #[inline]
    pub(crate) fn has_byte_order(&self) -> bool {
        self.content.is_none_or(|it| it.width() > 1)
    }

    /// Turns packed items of this type from one byte order into the other.
    pub(crate) fn reverse_values(&self, packed: &mut [u8]) -> Result<()> {
        let widths = match self.widths.get() {
            Some(known) => known,
            None => {
                // SAFETY: the type is live.
                let found = unsafe { Widths::of(self.raw)? };
                self.widths.get_or_init(|| found)
            }
        };
        widths.reverse(packed);
        Ok(())
    }

    /// Whether MPI can receive into this type's gaps. A fragment of a long message never ends
    /// inside a value if all are narrow and equally wide.
    #[inline]
    pub fn takes_fragments(&self) -> bool {
        !Quirk::LosesSplitValues.is_present()
            || self.layout.is_solid(2)
            || self.element_width().is_some_and(|it| it <= 8)
    }

    /// Whether any number of items form one run that starts at the origin.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.layout.is_solid(2) && self.layout.reach.start == 0 && self.is_trusted
    }

    pub fn commit(&self) -> Result<()> {
        let _one_thread = lock(&self.committing);
        if !self.is_committed() {
            // SAFETY: the type is live, and committing does not change its handle.
            check(unsafe { ffi::MPI_Type_commit(&mut { self.raw }) })?;
            self.mark_committed();
        }
        Ok(())
    }

    #[inline]
    pub fn is_committed(&self) -> bool {
        self.committed.load(Acquire)
    }

    pub fn name(&self) -> Result<String> {
        // SAFETY: the type is live.
        unsafe { self.name.get(self.raw, ffi::MPI_Type_get_name) }
    }

    pub fn set_name(&self, name: &CStr) -> Result<()> {
        // SAFETY: the type is live.
        unsafe { self.name.set(self.raw, ffi::MPI_Type_set_name, name) }
    }

    /// The number of basic elements in the first `bytes` bytes, or `UNDEFINED` if one is split.
    pub fn elements_in(&self, bytes: i64) -> Result<i64> {
        self.check_committed()?;
        if let Some(width) = self.element_width() {
            let whole = bytes % width == 0;
            return Ok(if whole {
                bytes / width
            } else {
                UNDEFINED.into()
            });
        }
        // SAFETY: the status is local, and the type is live and committed.
        unsafe {
            let status = output(|it| ffi::MPI_Status_set_elements_x(it, CARTWHEEL_BYTE, bytes))?;
            output(|it| ffi::MPI_Get_elements_x(&status, self.raw, it))
        }
    }

    /// The inverse of `elements_in`.
    pub fn bytes_in(&self, elements: i64) -> Result<i64> {
        self.check_committed()?;
        ensure!(elements >= 0, COUNT, "count {elements} is negative");
        if let Some(width) = self.element_width() {
            return bounded(i128::from(elements) * i128::from(width));
        }
        let per_item = self.elements_in(self.layout.size)?.max(1);
        let mut part = 0;
        while part < self.layout.size && self.elements_in(part)? != elements % per_item {
            part += 1;
        }
        Ok(self.layout.size_of(elements / per_item)? + part)
    }

    fn element_width(&self) -> Option<i64> {
        let content = self.content.filter(|it| it.category() != Category::Pair);
        content.map(Basic::width)
    }

    #[inline]
    pub fn check_committed(&self) -> Result<()> {
        ensure!(
            self.is_committed(),
            TYPE,
            "{self} is not committed; call commit() first"
        );
        Ok(())
    }
}

impl fmt::Display for Datatype {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.content {
            Some(basic) if self.is_predefined => out.write_str(basic.name()),
            Some(basic) => write!(out, "a datatype derived from {}", basic.name()),
            None => out.write_str("a struct datatype"),
        }
    }
}

impl Drop for Datatype {
    fn drop(&mut self) {
        // SAFETY: predefined types are never dropped, and nothing uses this one any more.
        unsafe { ffi::MPI_Type_free(&mut self.raw) };
    }
}
