//! Default-value plans: an ordinary row, and each other value tried against it.

use crate::solver::Solver;
use crate::{Choice, Design, Parameter, Row};

/// How many of a suite's first rows are tried as its default row.
const MAX_DEFAULT_CANDIDATES: usize = 40;

impl Design {
    /// The default row, then one row for each other value. A parameter's default is its heaviest
    /// valid value, the first among equals. Where constraints demand it, other values change too.
    pub fn default_value_plan(&self) -> Vec<Row> {
        let mut solver = Solver::new(&self.model);
        let base = self.default_row(&mut solver);
        let mut rows = vec![base.clone()];
        for (_, row) in self.variations(&base, &mut solver) {
            if !rows.contains(&row) {
                rows.push(row);
            }
        }
        rows
    }

    /// For each possible value, whether allowed rows try it as a default-value plan would. Any
    /// valid row may be the default, and the one that makes the suite look best is taken.
    pub fn default_value_coverage(&self, rows: &[Row]) -> Vec<(Choice, bool)> {
        let mut solver = Solver::new(&self.model);
        let usual = self.default_row(&mut solver);
        let valid = |row: &&Row| {
            (0..row.len()).all(|column| !self.model.value((column, row[column])).invalid)
        };
        let against = |base: &Row| -> Vec<(Choice, bool)> {
            let changes = |row: &Row| row.iter().zip(base).filter(|(a, b)| a != b).count();
            let distances: Vec<usize> = rows.iter().map(changes).collect();
            let tried = |((column, value), planned): (Choice, Row)| {
                let most = changes(&planned);
                (
                    (column, value),
                    rows.iter()
                        .zip(&distances)
                        .any(|(row, far)| *far <= most && row[column] == value),
                )
            };
            self.variations(base, &mut solver).into_iter().map(tried).collect()
        };
        let bases = rows.iter().filter(valid).take(MAX_DEFAULT_CANDIDATES).chain([&usual]);
        bases
            .map(against)
            .max_by_key(|values| values.iter().filter(|value| value.1).count())
            .unwrap_or_default()
    }

    fn default_row(&self, solver: &mut Solver) -> Row {
        let default = |parameter: &Parameter| {
            let rank = |v: &usize| (parameter.values[*v].invalid, !parameter.values[*v].weight);
            (0..parameter.values.len()).min_by_key(rank).unwrap_or(0)
        };
        let mut row: Row = self.model.parameters.iter().map(default).collect();
        solver.repair(&mut row, &[]);
        row
    }

    /// Each possible value, in a row that is otherwise as like the base as the constraints allow.
    fn variations(&self, base: &Row, solver: &mut Solver) -> Vec<(Choice, Row)> {
        let vary = |choice: Choice| {
            let mut row = base.clone();
            solver.repair(&mut row, &[choice]).then_some((choice, row))
        };
        self.model.choices().filter_map(vary).collect()
    }
}
