//! The values of a graph's nodes for every input of a small box.

use crate::graph::{Graph, Kind, NodeId};
use crate::interval::Interval;
use crate::region::Region;
use std::ops::{BitAnd, BitOr, BitXor};
use std::rc::Rc;

/// A whole-number type that values are computed in. Arithmetic wraps.
pub trait Lane:
    Copy + Ord + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Into<i64>
{
    fn cut(value: i64) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn wrap(values: Rc<Vec<Self>>) -> Buffer;
    fn unwrap(buffer: &Buffer) -> Option<&Rc<Vec<Self>>>;
    fn spare(pool: &mut Pool) -> &mut Vec<Rc<Vec<Self>>>;
}

#[derive(Clone)]
pub enum Buffer {
    I8(Rc<Vec<i8>>),
    I16(Rc<Vec<i16>>),
    I32(Rc<Vec<i32>>),
    I64(Rc<Vec<i64>>),
}

/// Buffers to use again, the most recent first, as they are still in the cache.
#[derive(Default)]
pub struct Pool(Vec<Rc<Vec<i8>>>, Vec<Rc<Vec<i16>>>, Vec<Rc<Vec<i32>>>, Vec<Rc<Vec<i64>>>);

macro_rules! lanes {
    ($($lane:ty, $variant:ident, $index:tt;)*) => {$(
        impl Lane for $lane {
            #[inline] fn cut(value: i64) -> Self { value as Self }
            #[inline] fn plus(self, other: Self) -> Self { self.wrapping_add(other) }
            #[inline] fn minus(self, other: Self) -> Self { self.wrapping_sub(other) }
            #[inline] fn times(self, other: Self) -> Self { self.wrapping_mul(other) }
            fn wrap(values: Rc<Vec<Self>>) -> Buffer { Buffer::$variant(values) }
            fn unwrap(buffer: &Buffer) -> Option<&Rc<Vec<Self>>> {
                if let Buffer::$variant(values) = buffer { Some(values) } else { None }
            }
            fn spare(pool: &mut Pool) -> &mut Vec<Rc<Vec<Self>>> { &mut pool.$index }
        }
    )*};
}
lanes! { i8, I8, 0; i16, I16, 1; i32, I32, 2; i64, I64, 3; }

/// Evaluates `$body` with `$values` bound to a buffer's content, whatever its type.
macro_rules! with_values {
    ($buffer:expr, $values:ident => $body:expr) => {
        match $buffer {
            Buffer::I8($values) => $body,
            Buffer::I16($values) => $body,
            Buffer::I32($values) => $body,
            Buffer::I64($values) => $body,
        }
    };
}

/// Evaluates `$body` with `$lane` as the narrowest type that holds an interval.
macro_rules! with_lane {
    ($interval:expr, $lane:ident => $body:expr) => {
        match $crate::lanes::bits_needed($interval) {
            ..=8 => {
                type $lane = i8;
                $body
            }
            9..=16 => {
                type $lane = i16;
                $body
            }
            17..=32 => {
                type $lane = i32;
                $body
            }
            _ => {
                type $lane = i64;
                $body
            }
        }
    };
}
pub(crate) use with_lane;

pub fn bits_needed(interval: Interval) -> u32 {
    65 - interval.high.max(!interval.low).leading_zeros()
}

/// What has been computed in one box.
#[derive(Default)]
pub struct Lanes {
    /// For each node, its values along some axes: first its own, then wider or converted copies.
    views: Vec<Vec<(u32, Buffer)>>,
    pub pool: Pool,
}

impl Pool {
    #[inline]
    pub fn collect<T: Lane>(&mut self, values: impl Iterator<Item = T>) -> Rc<Vec<T>> {
        self.build(|buffer| buffer.extend(values))
    }

    #[inline]
    fn build<T: Lane>(&mut self, fill: impl FnOnce(&mut Vec<T>)) -> Rc<Vec<T>> {
        let mut shared = T::spare(self).pop().unwrap_or_default();
        let buffer = Rc::make_mut(&mut shared);
        buffer.clear();
        fill(buffer);
        shared
    }
}

impl Lanes {
    pub fn prepare(&mut self, graph: &Graph) {
        self.views.resize_with(self.views.len().max(graph.size()), Vec::new);
    }

    pub fn store(&mut self, node: NodeId, axes: u32, buffer: Buffer) {
        self.views[node as usize].push((axes, buffer));
    }

    pub fn release(&mut self, node: NodeId) {
        for (_, buffer) in self.views[node as usize].drain(..) {
            with_values!(buffer, values => Lane::spare(&mut self.pool).push(values));
        }
    }

    /// A computed node's values along `axes`, which include its own, cut down or widened to `T`.
    pub fn fetch<T: Lane>(
        &mut self,
        graph: &Graph,
        region: &Region,
        node: NodeId,
        axes: u32,
    ) -> Rc<Vec<T>> {
        let views = &self.views[node as usize];
        if let Some(values) =
            views.iter().filter(|view| view.0 == axes).find_map(|view| T::unwrap(&view.1))
        {
            return values.clone();
        }
        let missing = axes & !graph.facts[node as usize].axes;
        let values = if let Kind::Constant(value) = graph.node(node).kind {
            self.pool.collect(std::iter::repeat_n(T::cut(value), region.lanes(axes) as usize))
        } else if missing == 0 {
            with_values!(&views[0].1, own => self.pool.collect(own.iter().map(|&value| T::cut(widen(value)))))
        } else {
            // The outermost axis comes last, so that the largest step copies the longest blocks.
            let position = missing.trailing_zeros();
            let narrower = self.fetch::<T>(graph, region, node, axes & !(1 << position));
            let block = region.lanes(axes & (!1 << position)) as usize;
            let times = region.axes[position as usize].length();
            self.pool.build(|buffer| repeat_blocks(&narrower, block, times, buffer))
        };
        self.store(node, axes, T::wrap(values.clone()));
        values
    }
}

#[inline]
pub fn widen<T: Lane>(value: T) -> i64 {
    value.into()
}

/// Short runs are written as whole chunks, each overwriting the excess of the one before.
fn repeat_blocks<T: Lane>(values: &[T], block: usize, times: usize, output: &mut Vec<T>) {
    const CHUNK: usize = 32;
    if block == 1 && times <= CHUNK {
        output.resize(values.len() * times + CHUNK, values[0]);
        for (index, &value) in values.iter().enumerate() {
            output[index * times..][..CHUNK].fill(value);
        }
        return output.truncate(values.len() * times);
    }
    for part in values.chunks_exact(block) {
        let (start, end) = (output.len(), output.len() + block * times);
        if block == 1 {
            output.resize(end, part[0]);
        } else {
            output.extend_from_slice(part);
        }
        while output.len() < end {
            output.extend_from_within(start..output.len().min(start + end - output.len()));
        }
    }
}
