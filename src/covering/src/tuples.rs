//! Numbers every combination of values that a strength asks for.

use crate::{Choice, Diagnostic, Model};
use std::collections::BTreeSet;
use std::ops::Range;

pub const MAX_STRENGTH: usize = 6;
const MAX_TUPLES: u64 = 8_000_000;
const MAX_GROUPS: usize = 500_000;
/// No array is smaller than its largest group.
const MAX_GROUP_TUPLES: u64 = 100_000;
/// The least number of rows times the number of groups: the cost of one pass over an array.
const MAX_PASS_STEPS: u64 = 50_000_000;

/// A group is a set of columns, and a tuple is one value for each column of a group.
#[derive(Debug)]
pub(crate) struct Tuples {
    pub groups: Vec<Group>,
    /// For each column, the groups that hold it, and its stride in each.
    pub touching: Vec<Vec<(u32, u32)>>,
    pub count: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    first: u32,
    count: u32,
    width: u32,
    /// Columns in rising order, each with what its value is multiplied by.
    terms: [(u32, u32); MAX_STRENGTH],
}

impl Tuples {
    /// Each sub-model is combined at its own strength. Across the model, a group takes no more
    /// columns from a sub-model than that strength.
    pub fn of_model(model: &Model, strength: usize) -> Result<Self, Diagnostic> {
        let sizes: Vec<usize> = model.parameters.iter().map(|p| p.values.len()).collect();
        let limits: Vec<(&[usize], usize)> = (model.sub_models.iter())
            .map(|sub| (&sub.parameters[..], sub.strength.unwrap_or(strength)))
            .map(|(columns, strength)| (columns, strength.min(columns.len())))
            .collect();
        let admits = |set: &[usize], extra: usize| {
            let full = |(columns, limit): &(&[usize], usize)| {
                columns.contains(&extra)
                    && set.iter().filter(|c| columns.contains(c)).count() >= *limit
            };
            !set.contains(&extra) && !limits.iter().any(full)
        };
        let too_large = || {
            Diagnostic::general(format!(
                "at strength {strength} the model has too many combinations (the limit is \
                 {MAX_TUPLES}, and {MAX_GROUP_TUPLES} for one set of parameters); lower the \
                 strength, or keep a high one for a sub-model"
            ))
        };
        let all: Vec<usize> = (0..sizes.len()).collect();
        let mut sets = subsets(&all, strength, &admits).ok_or_else(too_large)?;
        for (columns, strength) in &limits {
            let apart = |set: &[usize], extra| !set.contains(&extra);
            sets.extend(subsets(columns, *strength, &apart).ok_or_else(too_large)?);
        }
        Self::of_sets(&sizes, sets).ok_or_else(too_large)
    }

    /// Every set of `strength` columns, where all columns have the same number of values.
    pub fn uniform(columns: usize, values: usize, strength: usize) -> Option<Self> {
        let all: Vec<usize> = (0..columns).collect();
        Self::of_sets(&vec![values; columns], subsets(&all, strength, &|set, c| !set.contains(&c))?)
    }

    fn of_sets(sizes: &[usize], sets: BTreeSet<Vec<usize>>) -> Option<Self> {
        let mut tuples = Self { groups: vec![], touching: vec![vec![]; sizes.len()], count: 0 };
        for set in &sets {
            let count: u64 = set.iter().map(|column| sizes[*column] as u64).product();
            if count > MAX_GROUP_TUPLES
                || count + tuples.count as u64 > MAX_TUPLES
                || count * sets.len() as u64 > MAX_PASS_STEPS
            {
                return None;
            }
            let mut terms = [(0, 0); MAX_STRENGTH];
            let mut stride = count as u32;
            for (term, column) in terms.iter_mut().zip(set) {
                stride /= sizes[*column] as u32;
                *term = (*column as u32, stride);
                tuples.touching[*column].push((tuples.groups.len() as u32, stride));
            }
            let (first, width) = (tuples.count as u32, set.len() as u32);
            tuples.groups.push(Group { first, count: count as u32, width, terms });
            tuples.count += count as usize;
        }
        Some(tuples)
    }

    pub fn group_of(&self, tuple: usize) -> &Group {
        &self.groups[self.groups.partition_point(|group| group.tuples().end <= tuple)]
    }

    /// The group of exactly these columns, which are in rising order.
    pub fn find(&self, columns: &[usize]) -> Option<&Group> {
        let order = |group: &Group| group.columns().cmp(columns.iter().copied());
        self.groups.binary_search_by(order).ok().map(|index| &self.groups[index])
    }

    pub fn choices(&self, tuple: usize) -> Vec<Choice> {
        self.group_of(tuple).choices(tuple).collect()
    }
}

impl Group {
    pub fn tuples(&self) -> Range<usize> {
        self.first as usize..(self.first + self.count) as usize
    }

    pub fn columns(&self) -> impl ExactSizeIterator<Item = usize> {
        self.terms().iter().map(|(column, _)| *column as usize)
    }

    #[inline]
    pub fn tuple_in(&self, row: &[usize]) -> usize {
        let term = |(column, stride): &(u32, u32)| row[*column as usize] * *stride as usize;
        self.first as usize + self.terms().iter().map(term).sum::<usize>()
    }

    pub fn choices(&self, tuple: usize) -> impl Iterator<Item = Choice> {
        let mut rest = tuple as u32 - self.first;
        self.terms().iter().map(move |(column, stride)| {
            let value = rest / stride;
            rest %= stride;
            (*column as usize, value as usize)
        })
    }

    #[inline]
    fn terms(&self) -> &[(u32, u32)] {
        &self.terms[..self.width as usize]
    }
}

/// The admissible sets of `size` columns, and smaller ones that admit no further column.
fn subsets(
    columns: &[usize],
    size: usize,
    admits: &dyn Fn(&[usize], usize) -> bool,
) -> Option<BTreeSet<Vec<usize>>> {
    let mut found = BTreeSet::new();
    let mut pending = vec![Vec::new()];
    let mut visited = 0;
    while let Some(set) = pending.pop() {
        visited += 1;
        if found.len() > MAX_GROUPS || visited > 4 * MAX_GROUPS {
            return None;
        }
        if set.len() == size || !columns.iter().any(|column| admits(&set, *column)) {
            found.insert(set);
            continue;
        }
        let later = columns.iter().filter(|c| set.last() < Some(c) && admits(&set, **c));
        pending.extend(later.map(|column| [&set[..], &[*column]].concat()));
    }
    Some(found)
}
