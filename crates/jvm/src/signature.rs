//! How a parameter or a result of a native appears in Java.

/// What the generated Java does with a value, besides passing it on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Plain,
    Source,
    Target,
    WholeBuffer,
    /// An array that is copied into the mailbox.
    List,
    Count,
    Datatype,
    /// The number of a request, or 0.
    Request,
}

#[derive(Clone, Copy)]
pub struct JavaType {
    pub source: &'static str,
    /// Of all the values that the native itself takes for it.
    pub descriptor: &'static str,
    pub role: Role,
}

impl JavaType {
    pub const DATATYPE: Self = Self::long(Role::Datatype);
    pub const WHOLE_BUFFER: Self = Self {
        descriptor: "Ljava/lang/Object;IJJ",
        ..Self::buffer(Role::WholeBuffer)
    };

    pub const fn new(source: &'static str, descriptor: &'static str) -> Self {
        Self {
            source,
            descriptor,
            role: Role::Plain,
        }
    }

    pub const fn long(role: Role) -> Self {
        Self {
            source: "long",
            descriptor: "J",
            role,
        }
    }

    pub const fn buffer(role: Role) -> Self {
        Self {
            source: "@Nullable Object",
            descriptor: "Ljava/lang/Object;IJIJ",
            role,
        }
    }
}
