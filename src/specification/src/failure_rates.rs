//! How often a faulty program fails: within each class of a partition, and under a profile.

use crate::Profile;
use edgebook_engine::{Error, Executable, Progress, Subject, techniques};
use std::rc::Rc;

/// One combination of a partition's valid classes.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassRate {
    pub name: String,
    pub size: u64,
    pub failing: u64,
}

impl ClassRate {
    pub fn rate(&self) -> f64 {
        self.failing as f64 / self.size as f64
    }
}

/// The combinations that have inputs, in the partition's order.
pub fn class_rates(
    subject: &Subject,
    partition: &str,
    faulty: &Rc<Executable>,
    progress: Progress,
) -> Result<Vec<ClassRate>, Error> {
    let mut dimensions = techniques::partition(subject, Some(partition))?;
    dimensions.retain(|dimension| dimension.valid > 1);
    let expressions: Vec<_> =
        dimensions.iter().map(|dimension| dimension.expression.clone()).collect();
    let census = subject.census_against(&expressions, std::slice::from_ref(faulty), progress)?;
    let width = dimensions.len();
    let rate = |same: &[edgebook_engine::Class]| {
        let classes = dimensions
            .iter()
            .zip(&same[0].values)
            .map(|(dimension, place)| dimension.classes.get((*place as usize).wrapping_sub(1)));
        let names: Vec<&str> =
            classes.map(|class| class.map_or("in no class", |class| &class.name)).collect();
        ClassRate {
            name: if names.is_empty() { "all valid inputs".into() } else { names.join("; ") },
            size: same.iter().map(|class| class.count).sum(),
            failing: same
                .iter()
                .filter(|class| class.values[width] == 1)
                .map(|class| class.count)
                .sum(),
        }
    };
    Ok(census.chunk_by(|a, b| a.values[..width] == b.values[..width]).map(rate).collect())
}

impl Profile {
    /// The exact chance that one test fails. Reliability is one minus this.
    pub fn failure_rate(
        &self,
        subject: &Subject,
        faulty: &Rc<Executable>,
        progress: Progress,
    ) -> Result<f64, String> {
        let census = subject.census_against(
            &self.predicates(subject)?,
            std::slice::from_ref(faulty),
            progress,
        );
        let failing = census
            .map_err(|error| error.to_string())?
            .into_iter()
            .filter(|class| class.values.last() == Some(&1));
        let chances = failing.map(|class| {
            self.chance(subject, class.values.iter().map(|value| *value != 0), class.count)
        });
        Ok(chances.fold(0.0, |sum: f64, chance| sum + chance).min(1.0))
    }
}
