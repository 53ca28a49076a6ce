//! Scores any suite against a design.

use crate::{Choice, Design, Row};

/// What a suite covers.
pub struct Coverage<'a> {
    design: &'a Design,
    /// How many rows cover each combination.
    pub(crate) hits: Vec<u32>,
    /// For each row, how many combinations it is the first to cover, or why it earns nothing.
    pub rows: Vec<Result<usize, RowFault>>,
    pub covered: usize,
}

/// Why a row earns nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct RowFault {
    pub column: Option<usize>,
    pub message: String,
}

impl Design {
    /// Scores rows of text, one cell for each parameter.
    pub fn score(&self, rows: &[Vec<String>]) -> Coverage<'_> {
        self.tally(rows.iter().map(|cells| self.read_row(cells)))
    }

    /// Scores rows that are known to be allowed, such as generated ones.
    pub fn coverage(&self, rows: &[Row]) -> Coverage<'_> {
        self.tally(rows.iter().cloned().map(Ok))
    }

    /// The row that the cells name, if the model allows it.
    pub fn read_row(&self, cells: &[String]) -> Result<Row, RowFault> {
        let mut row = Row::new();
        for (column, parameter) in self.model.parameters.iter().enumerate() {
            let text = cells.get(column).map_or("", |cell| cell.trim());
            row.push(parameter.find(text).ok_or_else(|| {
                let message = match text {
                    "" => format!("{} has no value", parameter.name),
                    _ => format!("`{text}` is not a value of {}", parameter.name),
                };
                RowFault { column: Some(column), message }
            })?);
        }
        if let Some(second) = self.invalid_columns(&row).nth(1) {
            let message = "a second invalid value: the first one would mask it".to_owned();
            return Err(RowFault { column: Some(second), message });
        }
        match self.model.constraints.iter().find(|constraint| !constraint.formula.holds(&row)) {
            None => Ok(row),
            Some(broken) => {
                let message = format!("breaks the constraint on line {}", broken.place.line);
                Err(RowFault { column: None, message })
            }
        }
    }

    fn invalid_columns(&self, row: &[usize]) -> impl Iterator<Item = usize> {
        (0..row.len()).filter(|column| self.model.value((*column, row[*column])).invalid)
    }

    /// A row with an invalid value covers only the combinations that hold that value.
    fn tally(&self, rows: impl Iterator<Item = Result<Row, RowFault>>) -> Coverage<'_> {
        let mut hits = vec![0; self.tuples.count];
        let mut add = |row: Row| {
            let invalid = self.invalid_columns(&row).next();
            let mut fresh = 0;
            for group in &self.tuples.groups {
                if invalid.is_none_or(|invalid| group.columns().any(|column| column == invalid)) {
                    let hits = &mut hits[group.tuple_in(&row)];
                    fresh += usize::from(*hits == 0);
                    *hits += 1;
                }
            }
            fresh
        };
        let rows: Vec<_> = rows.map(|row| row.map(&mut add)).collect();
        Coverage { design: self, hits, covered: rows.iter().flatten().sum(), rows }
    }
}

impl Coverage<'_> {
    /// The feasible combinations that no row covers.
    pub fn missed(&self) -> impl Iterator<Item = Vec<Choice>> {
        let missed = |tuple: &usize| self.design.feasible[*tuple] && self.hits[*tuple] == 0;
        (0..self.hits.len()).filter(missed).map(|tuple| self.design.tuples.choices(tuple))
    }

    /// How many rows cover a combination, given in parameter order. `None` when it is infeasible
    /// or not asked for.
    pub fn hits(&self, choices: &[Choice]) -> Option<u32> {
        let columns: Vec<usize> = choices.iter().map(|choice| choice.0).collect();
        let mut row = vec![0; self.design.model.parameters.len()];
        choices.iter().for_each(|(column, value)| row[*column] = *value);
        let tuple = self.design.tuples.find(&columns)?.tuple_in(&row);
        self.design.feasible[tuple].then(|| self.hits[tuple])
    }
}
