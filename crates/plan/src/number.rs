//! Java's arithmetic on its numeric types, in forms that vectorise.

/// A number for which every bit pattern is valid.
pub trait Number: Copy {
    fn sum(self, other: Self) -> Self;
    fn least(self, other: Self) -> Self;
    fn greatest(self, other: Self) -> Self;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Number for $integer {
            fn sum(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            fn least(self, other: Self) -> Self {
                self.min(other)
            }

            fn greatest(self, other: Self) -> Self {
                self.max(other)
            }
        }
    )*};
}

// A sum never adds two NaNs: whose bits the result had would depend on the order of the operands,
// which the compiler may choose differently in each loop. As in `Math.min` and `Math.max`, a NaN
// wins and -0.0 is below 0.0.
macro_rules! floats {
    ($($float:ty),*) => {$(
        impl Number for $float {
            fn sum(self, other: Self) -> Self {
                (if other.is_nan() { 0.0 } else { self }) + other
            }

            fn least(self, other: Self) -> Self {
                let tie = Self::from_bits(self.to_bits() | other.to_bits());
                let unequal = if self.is_nan() | (self < other) { self } else { other };
                if self == other { tie } else { unequal }
            }

            fn greatest(self, other: Self) -> Self {
                let tie = Self::from_bits(self.to_bits() & other.to_bits());
                let unequal = if self.is_nan() | (self > other) { self } else { other };
                if self == other { tie } else { unequal }
            }
        }
    )*};
}

integers!(i8, i16, u16, i32, i64);
floats!(f32, f64);
