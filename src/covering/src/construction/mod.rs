//! Covering arrays from algebra, for unconstrained columns. Symbols past a column's size are free.

mod field;
mod hash_family;
mod orbits;

use crate::Row;
use fastrand::Rng;
use field::Field;

/// What is to be covered.
pub(crate) struct Shape {
    /// Each column's number of values, largest first.
    pub sizes: Vec<usize>,
    pub strength: usize,
}

/// The smallest array that a formula gives, if it has fewer rows than `limit`.
pub(crate) fn direct(shape: &Shape, limit: usize) -> Option<Vec<Row>> {
    let (columns, strength) = (shape.sizes.len(), shape.strength);
    if strength < 2 || columns <= strength {
        return None;
    }
    if columns == strength + 1 {
        return Some(check_digit(&shape.sizes));
    }
    let values = shape.sizes[0];
    if values == 2 && strength == 2 {
        return Some(binary_pairs(columns));
    }
    let fits = |order: &usize| power(*order, strength) < limit as u64;
    let fields = (values..).take_while(fits).filter_map(Field::new);
    let arrays = fields.filter_map(|field| match strength {
        2 => Some(products_of_planes(&field, columns)),
        _ => polynomials(&field, columns, strength),
    });
    arrays.filter(|rows| rows.len() < limit).min_by_key(Vec::len)
}

/// The smallest array under `limit` rows that a search among highly structured ones finds.
pub(crate) fn searched(
    shape: &Shape,
    limit: usize,
    steps: &mut u64,
    random: &mut Rng,
) -> Option<Vec<Row>> {
    let (columns, strength) = (shape.sizes.len(), shape.strength);
    if strength < 2 || columns <= strength + 1 || (strength == 2 && shape.sizes[0] == 2) {
        return None;
    }
    // These arrays give every column the most values, which wastes too much on uneven models.
    if shape.sizes[columns / 2] + 1 < shape.sizes[0] || shape.sizes[columns / 3] < shape.sizes[0] {
        return None;
    }
    let hashed = hash_family::search(shape, limit, steps, random);
    orbits::search(shape, hashed.as_ref().map_or(limit, Vec::len), steps, random).or(hashed)
}

/// Every combination of all columns but the smallest, which holds their sum.
fn check_digit(sizes: &[usize]) -> Vec<Row> {
    let (free, last) = (&sizes[..sizes.len() - 1], sizes[sizes.len() - 1]);
    let with_sum = |mut row: Row| {
        row.push(row.iter().sum::<usize>() % last);
        row
    };
    counting(free).map(with_sum).collect()
}

/// The optimal arrays of Kleitman, Spencer and Katona: under a row of zeros, the columns are
/// different subsets of just over half of the other rows.
fn binary_pairs(columns: usize) -> Vec<Row> {
    let mut rows = 4u32;
    loop {
        let subsets = (0..1usize << (rows - 1)).filter(|set| set.count_ones() == rows.div_ceil(2));
        let subsets: Vec<usize> = subsets.take(columns).collect();
        if subsets.len() == columns {
            return (0..rows)
                .map(|row| subsets.iter().map(|set| set >> row & 1).collect())
                .collect();
        }
        rows += 1;
    }
}

/// Bush's orthogonal arrays: a row is a polynomial and a column is a point to evaluate it at. The
/// leading coefficient is one more column, and in even fields at strength 3 so is the middle one.
fn polynomials(field: &Field, columns: usize, strength: usize) -> Option<Vec<Row>> {
    let extra = if strength == 3 && field.order.is_multiple_of(2) { 2 } else { 1 };
    let row = |coefficients: Row| {
        let at = |x| coefficients.iter().fold(0, |sum, c| field.add(field.multiply(sum, x), *c));
        (0..field.order).map(at).chain(coefficients[..extra].iter().copied()).collect()
    };
    (columns <= field.order + extra)
        .then(|| counting(&vec![field.order; strength]).map(row).collect())
}

/// Strength 2 on any number of columns, by the product of Colbourn and others. Each block of rows
/// is an affine plane, and a column has a slope in each. Columns whose slopes differ in a block
/// show every unequal pair there. The blocks share their constant rows, which works as long as no
/// column is upright twice.
fn products_of_planes(field: &Field, columns: usize) -> Vec<Row> {
    let (order, upright) = (field.order, field.order);
    let mut slopes: Vec<Row> = vec![Vec::new()];
    while slopes.len() < columns {
        let extend = |old: &Row| {
            let (old, count) = (old.clone(), order + usize::from(!old.contains(&upright)));
            (0..count).map(move |slope| [&old[..], &[slope]].concat())
        };
        slopes = slopes.iter().flat_map(extend).collect();
    }
    slopes.truncate(columns);
    let constant = |b| slopes.iter().map(|s| if s.contains(&upright) { 0 } else { b }).collect();
    let mut rows: Vec<Row> = (0..order).map(constant).collect();
    let line =
        |a, b, slope| if slope == upright { a } else { field.add(field.multiply(a, slope), b) };
    for block in 0..slopes[0].len() {
        for (a, b) in (1..order).flat_map(|a| (0..order).map(move |b| (a, b))) {
            rows.push(slopes.iter().map(|slopes| line(a, b, slopes[block])).collect());
        }
    }
    rows
}

/// Every row over these sizes, the last column changing fastest.
fn counting(sizes: &[usize]) -> impl Iterator<Item = Row> + use<> {
    let sizes = sizes.to_vec();
    (0..sizes.iter().product()).map(move |mut number: usize| {
        let mut row = vec![0; sizes.len()];
        for (cell, size) in row.iter_mut().zip(&sizes).rev() {
            (*cell, number) = (number % size, number / size);
        }
        row
    })
}

fn power(base: usize, exponent: usize) -> u64 {
    (base as u64).saturating_pow(exponent as u32)
}
