//! C's types, with the sizes that gcc gives them on 64-bit Linux.

use std::fmt;
use std::rc::Rc;

/// An arithmetic type, in order of conversion rank. A value of any of them is held in an `i64`:
/// a whole number as itself, a real as the bits of an `f64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Scalar {
    Bool,
    Char,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    Unsigned,
    Long,
    /// `unsigned long` and `size_t`. Above `LONG_MAX` it is held as its bits, and `bounds` leaves that out.
    Size,
    Float,
    Double,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Void,
    Scalar(Scalar),
    Array(Rc<Type>, usize),
    Pointer(Rc<Type>),
}

impl Scalar {
    #[inline]
    pub fn is_real(self) -> bool {
        self >= Self::Float
    }

    /// The least and greatest value of a whole-number type.
    #[inline]
    pub fn bounds(self) -> (i64, i64) {
        match self {
            Self::Bool => (0, 1),
            Self::Char => (-128, 127),
            Self::UnsignedChar => (0, 255),
            Self::Short => (-32768, 32767),
            Self::UnsignedShort => (0, 65535),
            Self::Int => (i32::MIN.into(), i32::MAX.into()),
            Self::Unsigned => (0, u32::MAX.into()),
            Self::Size => (0, i64::MAX),
            Self::Long | Self::Float | Self::Double => (i64::MIN, i64::MAX),
        }
    }

    pub fn bytes(self) -> usize {
        match self {
            Self::Bool | Self::Char | Self::UnsignedChar => 1,
            Self::Short | Self::UnsignedShort => 2,
            Self::Int | Self::Unsigned | Self::Float => 4,
            Self::Long | Self::Size | Self::Double => 8,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bool => "_Bool",
            Self::Char => "char",
            Self::UnsignedChar => "unsigned char",
            Self::Short => "short",
            Self::UnsignedShort => "unsigned short",
            Self::Int => "int",
            Self::Unsigned => "unsigned",
            Self::Long => "long",
            Self::Size => "unsigned long",
            Self::Float => "float",
            Self::Double => "double",
        }
    }

    pub(crate) fn promoted(self) -> Self {
        self.max(Self::Int)
    }

    /// The type in which a binary operator works on these two.
    pub(crate) fn common(self, other: Self) -> Self {
        self.promoted().max(other)
    }
}

impl Type {
    pub const INT: Self = Self::Scalar(Scalar::Int);

    pub fn scalar(&self) -> Option<Scalar> {
        match self {
            Self::Scalar(scalar) => Some(*scalar),
            _ => None,
        }
    }

    /// What an array holds or a pointer points to.
    pub fn element(&self) -> Option<&Self> {
        match self {
            Self::Array(element, _) | Self::Pointer(element) => Some(element),
            _ => None,
        }
    }

    pub fn is_string(&self) -> bool {
        self.element() == Some(&Self::Scalar(Scalar::Char))
    }

    /// How many memory cells a value takes.
    pub fn cells(&self) -> usize {
        match self {
            Self::Array(element, length) => element.cells().saturating_mul(*length),
            _ => 1,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Void => 1,
            Self::Scalar(scalar) => scalar.bytes(),
            Self::Array(element, length) => element.bytes().saturating_mul(*length),
            Self::Pointer(_) => 8,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Void => formatter.write_str("void"),
            Self::Scalar(Scalar::Bool) => formatter.write_str("bool"),
            Self::Scalar(scalar) => formatter.write_str(scalar.name()),
            Self::Array(element, length) => write!(formatter, "{element}[{length}]"),
            Self::Pointer(element) => write!(formatter, "{element} *"),
        }
    }
}
