//! Sets of inputs that are the product of a few axes.

use crate::interval::Interval;
use std::ops::Range;
use std::rc::Rc;

/// One input to a program: a value for each column.
pub type Point = Vec<i64>;

/// Every combination of one position on each axis. The axes' columns follow each other.
#[derive(Clone, Debug)]
pub struct Region {
    pub axes: Vec<Axis>,
}

#[derive(Clone, Debug)]
pub enum Axis {
    /// One column that counts up.
    Run(Range<i64>),
    /// Some of the listed rows of several columns.
    Table { columns: Rc<[Vec<i64>]>, rows: Range<usize> },
}

impl Region {
    /// The given points, of which there is at least one.
    pub fn of_points<P: AsRef<[i64]>>(points: &[P]) -> Self {
        Self { axes: vec![Axis::of_rows(points)] }
    }

    pub fn size(&self) -> u64 {
        self.axes.iter().fold(1, |size: u64, axis| size.saturating_mul(axis.length() as u64))
    }

    /// Each column's bounds.
    pub fn bounds(&self) -> impl Iterator<Item = Interval> {
        self.axes.iter().flat_map(|axis| (0..axis.width()).map(|column| axis.bounds(column)))
    }

    /// The `index`th point, with the last axis counting fastest.
    pub fn point(&self, index: u64) -> Point {
        let mut point = Vec::new();
        self.fill_point(u32::MAX, [index, 0], &mut point);
        point
    }

    /// Like `point`, with one index that counts along the axes in a mask, and one along the others.
    pub fn fill_point(&self, axes: u32, mut indices: [u64; 2], point: &mut Point) {
        point.clear();
        for (position, axis) in self.axes.iter().enumerate().rev() {
            let index = &mut indices[usize::from(axes >> position & 1 == 0)];
            let row = (*index % axis.length() as u64) as usize;
            point.extend((0..axis.width()).rev().map(|column| axis.value(column, row)));
            *index /= axis.length() as u64;
        }
        point.reverse();
    }

    /// How many combinations the axes in a mask have.
    pub(crate) fn lanes(&self, axes: u32) -> u64 {
        let chosen = self.axes.iter().enumerate().filter(|(position, _)| axes >> position & 1 == 1);
        chosen.map(|(_, axis)| axis.length() as u64).product()
    }

    /// The position of the axis that holds a column, and the column's place in it.
    pub(crate) fn locate(&self, mut column: usize) -> (usize, usize) {
        let mut position = 0;
        while column >= self.axes[position].width() {
            column -= self.axes[position].width();
            position += 1;
        }
        (position, column)
    }

    /// The part before `row` on one axis, and the rest.
    pub(crate) fn split(&self, position: usize, row: usize) -> [Self; 2] {
        [0..row, row..self.axes[position].length()].map(|part| {
            let mut region = self.clone();
            match &mut region.axes[position] {
                Axis::Run(run) => *run = run.start + part.start as i64..run.start + part.end as i64,
                Axis::Table { rows, .. } => *rows = rows.start + part.start..rows.start + part.end,
            }
            region
        })
    }
}

impl Axis {
    pub fn of_values(values: Vec<i64>) -> Self {
        Self::Table { rows: 0..values.len(), columns: Rc::new([values]) }
    }

    pub fn of_rows<P: AsRef<[i64]>>(rows: &[P]) -> Self {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let column = |column| rows.iter().map(|row| row.as_ref()[column]).collect();
        Self::Table { columns: (0..width).map(column).collect(), rows: 0..rows.len() }
    }

    pub fn length(&self) -> usize {
        match self {
            Self::Run(run) => (run.end - run.start) as usize,
            Self::Table { rows, .. } => rows.len(),
        }
    }

    pub(crate) fn width(&self) -> usize {
        match self {
            Self::Run(_) => 1,
            Self::Table { columns, .. } => columns.len(),
        }
    }

    #[inline]
    pub(crate) fn value(&self, column: usize, row: usize) -> i64 {
        match self {
            Self::Run(run) => run.start + row as i64,
            Self::Table { columns, rows } => columns[column][rows.start + row],
        }
    }

    pub(crate) fn bounds(&self, column: usize) -> Interval {
        match self {
            Self::Run(run) => Interval::whole(run.start, run.end - 1),
            Self::Table { columns, rows } => {
                let values = columns[column][rows.clone()].iter();
                values
                    .map(|&value| Interval::exactly(value))
                    .reduce(Interval::hull)
                    .unwrap_or(Interval::ANY)
            }
        }
    }
}
