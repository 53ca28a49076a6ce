//! A compiled program: register code over one array of memory cells.

use crate::arithmetic::{Binary, Fault, Unary};
use crate::{Piece, Point, PointId, Scalar, Site, Span, Type, Variable};

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub functions: Vec<Function>,
    pub code: Vec<Op>,
    /// Where each op comes from. Empty for library code.
    pub spans: Vec<Span>,
    /// How many slots of the frame may still be read when each op starts.
    pub live: Vec<u32>,
    /// The first values of globals, constants and string literals.
    pub statics: Vec<i64>,
    pub pieces: Vec<Piece>,
    /// Filled by [`crate::Options::analyse`], as are `variables` and `sites`.
    pub points: Vec<Point>,
    pub variables: Vec<Variable>,
    pub sites: Vec<Site>,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub span: Span,
    pub parameters: Vec<(String, Type)>,
    pub returns: Type,
    /// The constants of the enum that it returns.
    pub labels: Vec<(String, i64)>,
    /// Its ops; empty while it is only declared.
    pub code: std::ops::Range<usize>,
    pub frame: usize,
    /// Whether it is library or driver code, not the user's.
    pub hidden: bool,
    /// Whether a call changes nothing but its own variables.
    pub pure: bool,
}

/// A memory cell: one of the current frame's if not negative, otherwise a static one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub i32);

/// The content of a cell that has no value yet. As a real it would be a NaN, which is a fault.
pub const UNSET: i64 = 0x7FF8_6B1D_93A5_C2E7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Copy {
        to: Slot,
        from: Slot,
    },
    Binary {
        op: Binary,
        scalar: Scalar,
        to: Slot,
        left: Slot,
        right: Slot,
    },
    Unary {
        op: Unary,
        scalar: Scalar,
        to: Slot,
        from: Slot,
    },
    /// Faults if the slot is [`UNSET`].
    Check {
        slot: Slot,
        fault: Fault,
    },
    /// Sets a run of cells to zero, or to [`UNSET`].
    Clear {
        first: Slot,
        cells: u32,
        zero: bool,
    },
    Address {
        to: Slot,
        first: Slot,
        cells: u32,
    },
    /// A pointer to row `index` of `cells` cells; with 0 cells, to everything from `index` on.
    Offset {
        to: Slot,
        pointer: Slot,
        index: Slot,
        cells: u32,
    },
    Load {
        to: Slot,
        pointer: Slot,
        index: Slot,
    },
    Store {
        pointer: Slot,
        index: Slot,
        from: Slot,
    },
    Jump {
        target: u32,
    },
    /// Jumps if whether `test` is non-zero equals `when`.
    Branch {
        test: Slot,
        when: bool,
        target: u32,
    },
    /// The arguments stand in consecutive slots.
    Call {
        function: u32,
        to: Slot,
        arguments: Slot,
    },
    Return {
        from: Slot,
    },
    Exit {
        status: Slot,
    },
    Fail(Fault),
    Print {
        piece: u32,
        from: Slot,
    },
    PrintString {
        piece: u32,
        pointer: Slot,
    },
    HasInput {
        to: Slot,
    },
    /// Takes the next input, or ends the run if there is none.
    Input {
        scalar: Scalar,
        to: Slot,
    },
    Mark(PointId),
}

/// A run of cells. A pointer can reach nothing else, so every bad index is caught.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    pub first: usize,
    pub cells: usize,
}

impl Program {
    pub fn function(&self, name: &str) -> Option<usize> {
        let defined = |function: &Function| function.name == name && !function.code.is_empty();
        self.functions.iter().position(defined)
    }

    /// The functions that the user's source defines, with their indices.
    pub fn own_functions(&self) -> impl Iterator<Item = (usize, &Function)> {
        let own = |function: &Function| !function.hidden && !function.code.is_empty();
        self.functions.iter().enumerate().filter(move |(_, function)| own(function))
    }

    /// Whether an op that satisfies `wanted` can be reached from a function, through calls.
    pub fn reaches(&self, function: usize, wanted: impl Fn(&Op) -> bool) -> bool {
        let mut called = vec![function];
        let mut next = 0;
        while let Some(&function) = called.get(next) {
            next += 1;
            for op in &self.code[self.functions[function].code.clone()] {
                match *op {
                    _ if wanted(op) => return true,
                    Op::Call { function, .. } if !called.contains(&(function as usize)) => {
                        called.push(function as usize);
                    }
                    _ => {}
                }
            }
        }
        false
    }
}

impl Slot {
    #[inline(always)]
    pub fn address(self, frame: usize) -> usize {
        if self.0 < 0 { !self.0 as usize } else { frame + self.0 as usize }
    }

    pub(crate) fn plus(self, cells: usize) -> Self {
        Self(if self.0 < 0 { self.0 - cells as i32 } else { self.0 + cells as i32 })
    }
}

impl Pointer {
    pub fn unpack(value: i64) -> Self {
        Self { first: (value >> 24 & 0xFF_FFFF) as usize, cells: (value & 0xFF_FFFF) as usize }
    }

    pub fn pack(self) -> i64 {
        (self.first as i64) << 24 | self.cells as i64
    }

    /// The address of one element.
    #[inline]
    pub fn element(self, index: i64) -> Option<usize> {
        (0..self.cells as i64).contains(&index).then(|| self.first + index as usize)
    }

    /// The characters up to the closing zero.
    pub fn string(self, memory: &[i64]) -> Result<Vec<u8>, Fault> {
        let cells = memory.get(self.first..self.first + self.cells).ok_or(Fault::BadIndex)?;
        let end =
            cells.iter().position(|&cell| cell == 0 || cell == UNSET).ok_or(Fault::BadIndex)?;
        let text = cells[..end].iter().map(|&cell| cell as u8).collect();
        if cells[end] == 0 { Ok(text) } else { Err(Fault::Uninitialised) }
    }

    /// See [`Op::Offset`].
    pub fn offset(self, index: i64, cells: usize) -> Option<Self> {
        let skip = usize::try_from(index).ok()?.checked_mul(cells.max(1))?;
        let rest = self.cells.checked_sub(skip).filter(|&rest| rest >= cells)?;
        Some(Self { first: self.first + skip, cells: if cells == 0 { rest } else { cells } })
    }
}
