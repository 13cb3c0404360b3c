//! The one list of numbers that Java and Rust share. `Codes.java` is generated from it.
#![forbid(unsafe_code)]

/// A class of constants in `Codes.java`.
pub struct Group {
    pub name: &'static str,
    pub members: &'static [(&'static str, i64)],
}

/// An `enum` is numbered from 0. A `mod` gives its own values.
macro_rules! codes {
    (
        $($(#[$enum_doc:meta])* enum $enum:ident { $($(#[$variant_doc:meta])* $variant:ident,)+ })+
        ---
        $($(#[$mod_doc:meta])* mod $mod:ident: $type:ty {
            $($(#[$const_doc:meta])* $const:ident = $value:expr,)+
        })+
    ) => {
        $(
            $(#[$enum_doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub enum $enum { $($(#[$variant_doc])* $variant,)+ }

            impl $enum {
                #[inline(always)]
                pub fn from_code(code: i32) -> Self {
                    $(if code == Self::$variant as i32 {
                        return Self::$variant;
                    })+
                    unreachable!("Java passes only the codes that are listed")
                }
            }
        )+
        $($(#[$mod_doc])* pub mod $mod { $($(#[$const_doc])* pub const $const: $type = $value;)+ })+

        pub const GROUPS: &[Group] = &[
            $(Group {
                name: stringify!($enum),
                members: &[$((stringify!($variant), $enum::$variant as i64)),+],
            },)+
            $(Group {
                name: stringify!($mod),
                members: &[$((stringify!($const), $mod::$const as i64)),+],
            },)+
        ];
    };
}

codes! {
    /// Java's primitive types. Half the code is the base-2 logarithm of the width.
    enum Element { Byte, Boolean, Char, Short, Int, Float, Long, Double, }

    /// Why an object is no buffer.
    enum Flaw { None, Null, Nested, Unrelated, Inaccessible, Closed, }

    /// The three ways to run the description of a call.
    enum Form { Blocking, Nonblocking, Persistent, }

    enum SendMode { Standard, Buffered, Synchronous, Ready, }

    /// Which overload of a collective was called.
    enum Overload {
        TwoBuffers,
        InPlace,
        /// In place, with arguments that only the root has.
        RootOnly,
        /// With only the arguments that the other ranks have.
        NotRoot,
    }

    /// Whom an all-gather or an all-to-all involves.
    enum Peers { All, Neighbors, }

    enum Reduction { Reduce, AllReduce, Scan, ExScan, ReduceScatterBlock, ReduceScatter, }

    /// How many requests of a list a wait or a test completes.
    enum Quorum { All, Any, Some, }

    /// What came of a wait or a test.
    enum Progress { Over, NotYet, NoneActive, }

    /// What a pending request keeps reachable.
    enum Kept { Source, Target, Owner, }

    /// A figure of a datatype, in bytes; or the code of its base `Element`.
    enum Measure { Size, Lb, Extent, TrueLb, TrueExtent, Base, }

    /// How `splitType` divides the ranks.
    enum SplitType { Shared, HwGuided, HwUnguided, }

    enum SetOperation { Union, Intersection, Difference, }

    /// The value of a setting.
    enum Choice { Auto, Always, Never, }

    enum Handler { Return, AreFatal, Abort, }

    /// What a round of a halo's messages is for.
    enum HaloFlow { Exchange, BegunExchange, Sum, Min, Max, }

    enum RowOperation { Replace, Sum, Min, Max, }

    enum PartitionMethod { LeastCut, LeastVolume, Bisection, }

    ---

    /// What stands in place of an object's number.
    mod handle: i64 {
        /// MPI's null handle, which is also what a freed object holds.
        NULL = 0,
        JAVA_NULL = -1,
        /// The predefined datatypes have the numbers from 1 to this.
        LAST_PREDEFINED_TYPE = 16,
    }

    /// What stands in place of a predefined operation's number.
    mod op_code: i32 {
        JAVA_NULL = -1,
        FREED = -2,
        USER_ORDERED = -3,
        USER_COMMUTATIVE = -4,
    }

    /// The bits in which Java describes a buffer.
    mod traits: i32 {
        ELEMENT = 7,
        DIRECT = 1 << 3,
        HEAP = 1 << 4,
        READ_ONLY = 1 << 5,
        /// In the byte order that this machine does not use.
        SWAPPED = 1 << 6,
        /// An array that may stay pinned while the call waits for another rank.
        MAY_PIN = 1 << 7,
        /// A `MemorySegment`, whose elements are bytes. It is also `DIRECT` or `HEAP`.
        SEGMENT = 1 << 8,
        /// The element of the array in which a heap segment lies.
        STORED_SHIFT = 9,
        FLAW_SHIFT = 12,
    }

    /// With neither place, a file access uses the individual pointer.
    mod file_access: i32 {
        OWN_POINTER = 0,
        WRITE = 1,
        AT_OFFSET = 2,
        SHARED = 4,
    }

    mod limits: i64 {
        /// Up to this many bytes, copying an array costs less than asking whether it may be pinned.
        ALWAYS_COPIED = 8 << 10,
        /// Large buffers start at a multiple of this.
        ALIGNMENT = 64,
        /// Java keeps the objects of 2 to this power requests in each array.
        KEPT_SHIFT = 10,
        /// How many such arrays there can be.
        KEPT_ARRAYS = 1 << 14,
    }

    /// A list in the mailbox is passed as its first word in the high half, and its length in the low.
    mod list_place: i32 {
        /// In place of a length.
        NULL = -1,
        UNRELATED = -2,
        /// The bit that is set if counts came in a `long[]`.
        LONGS_SHIFT = 62,
    }

    /// The low half of a request's number. The high half counts the uses of its slot.
    mod request_number: i64 {
        SLOT = (1 << 29) - 1,
        /// A wait for it may want to pin an array.
        LARGE_RECEIVE = 1 << 29,
        /// It has an outcome to report, so Java has to name its owner.
        WATCHED = 1 << 30,
    }

    /// The words of a thread's mailbox.
    mod mail: usize {
        /// Whether `ELEMENT` holds the one array element that the call has received.
        HAS_ELEMENT = 0,
        ELEMENT = 1,
        /// The report of a call that has a status.
        STATUS = 2,
        /// How many reports a wait or a test has written after its list of requests.
        REPORTS = 6,
        /// A second number that a native returns.
        RESULT = 7,
        /// The start of the arrays that are passed in.
        LISTS = 8,
    }

    /// The words of a report on a message or a request.
    mod report: usize {
        /// The source in the high half, and the tag in the low.
        ENVELOPE = 0,
        BYTES = 1,
        /// The request's place in its list in the high half, and `report_flag`s in the low.
        FLAGS = 2,
        /// The request's number.
        NUMBER = 3,
        WORDS = 4,
    }

    mod report_flag: i64 {
        CANCELLED = 1,
        /// The request's number is now void.
        ENDED = 2,
        /// This call has vacated the request's slot, so its objects need not be kept.
        VACATED = 4,
        /// The call throws because of this request, whose status means nothing.
        FAILED = 8,
    }
}

impl Element {
    /// The base-2 logarithm of the width.
    #[inline(always)]
    pub fn shift(self) -> u32 {
        self as u32 / 2
    }

    /// The width in bytes.
    #[inline(always)]
    pub fn width(self) -> usize {
        1 << self.shift()
    }

    pub fn java_name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
