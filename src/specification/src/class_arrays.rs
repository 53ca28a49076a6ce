//! Covering arrays over a problem's classes.

use edgebook_covering::{Constraint, Design, Formula, Model, Place};
use edgebook_engine::{Error, Point, Progress, Subject, techniques};

/// Inputs that meet a `pairwise` criterion in as few tests as the array generator can manage.
/// The survey says which combinations of classes have an input, and those are the constraint.
pub fn covering_suite(
    subject: &Subject,
    criterion: &str,
    progress: Progress,
) -> Result<Vec<Point>, Error> {
    let greedy = subject.generate(&[criterion], progress)?;
    let (dimensions, strength) =
        techniques::combined(subject, criterion.split_once(':').map(|parts| parts.1))?;
    let sizes: Vec<usize> = dimensions.iter().map(|dimension| dimension.valid).collect();
    let expressions: Vec<_> =
        dimensions.into_iter().map(|dimension| dimension.expression).collect();
    let row = |class: edgebook_engine::Class| {
        let place = |(value, size): (&i64, &usize)| {
            (*value as usize).checked_sub(1).filter(|place| place < size)
        };
        Some((
            class.values.iter().zip(&sizes).map(place).collect::<Option<Vec<_>>>()?,
            class.witness,
        ))
    };
    let occurring: Vec<_> =
        subject.census_against(&expressions, &[], progress)?.into_iter().filter_map(row).collect();
    let mut model = Model::of_sizes(&sizes);
    if (occurring.len() as f64) < model.exhaustive_size() {
        let is = |row: &Vec<usize>| {
            Formula::All(
                row.iter().enumerate().map(|(p, v)| Formula::is(&model, (p, *v))).collect(),
            )
        };
        let formula = Formula::Any(occurring.iter().map(|(row, _)| is(row)).collect());
        model.constraints.push(Constraint { formula, place: Place::default() });
    }
    let rows = Design::new(model, strength).and_then(|design| design.covering_array(&mut |_| {}));
    let rows = rows.map_err(|error| error.to_string())?;
    let witnesses =
        occurring.into_iter().filter(|(row, _)| rows.contains(row)).map(|(_, witness)| witness);
    Ok(if rows.len() < greedy.len() { witnesses.collect() } else { greedy })
}
