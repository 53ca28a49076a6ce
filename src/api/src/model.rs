//! PICT parameter models as subjects.

use crate::{CriterionScore, Error, Options, Report, Scores, Subject, Suite, aligned};
use edgebook_covering::{Design, Diagnostic, Model, Row};
use serde_json::json;

const TECHNIQUES: [&str; 2] = ["pairwise", "default-value"];
const MOST_MISSES_LISTED: usize = 10_000;

struct ParameterModel {
    name: String,
    text: String,
    design: Design,
}

pub fn open(name: &str, text: &str, options: &Options) -> Result<Box<dyn Subject>, Error> {
    let design =
        Model::parse(text).and_then(|model| Design::new(model, options.strength.unwrap_or(2)));
    let design = design.map_err(|found| error(name, text, found))?;
    Ok(Box::new(ParameterModel { name: name.to_owned(), text: text.to_owned(), design }))
}

fn error(name: &str, text: &str, found: Diagnostic) -> Error {
    match found.place.line {
        0 => Error::new(format!("{name}: {}", found.message)),
        _ => Error::new(found.message).at(name, text, found.place.bytes),
    }
}

impl ParameterModel {
    fn notes(&self, options: &Options) -> Vec<String> {
        let mut notes: Vec<String> =
            self.design.warnings.iter().map(|found| format!("{}, {found}", self.name)).collect();
        if options.strength.is_some_and(|asked| asked > self.design.strength) {
            notes.push(format!(
                "The strength is {}, the number of parameters.",
                self.design.strength
            ));
        }
        notes
    }
}

impl Subject for ParameterModel {
    fn techniques(&self) -> Vec<String> {
        TECHNIQUES.map(String::from).into()
    }

    fn generate(&self, technique: &str, options: &Options) -> Result<Suite, Error> {
        let design = &self.design;
        let rows = if technique == TECHNIQUES[0] {
            let least = design.lower_bound() as f64;
            let mut show =
                |rows: &[Row]| options.progress("Shrinking the array", least / rows.len() as f64);
            design
                .covering_array(&mut show)
                .map_err(|found| error(&self.name, &self.text, found))?
        } else {
            design.default_value_plan()
        };
        let rows = design.model.spell(&rows);
        let tests: Vec<_> = rows.iter().map(|row| json!({"inputs": row})).collect();
        Ok(Suite {
            header: design.model.names(),
            rows,
            json: json!({"tests": tests}),
            notes: self.notes(options),
        })
    }

    fn score(&self, suite: &[u8], options: &Options) -> Result<Report, Error> {
        let (design, model) = (&self.design, &self.design.model);
        let reading = options.read_suite(suite, &model.shape())?;
        let coverage = design.score(&reading.rows);
        let pairwise = CriterionScore {
            name: TECHNIQUES[0].into(),
            covered: coverage.covered,
            feasible: design.feasible(),
            total: design.total(),
            missed: coverage
                .missed()
                .take(MOST_MISSES_LISTED)
                .map(|choices| model.describe(&choices))
                .collect(),
        };
        let allowed: Vec<Row> =
            reading.rows.iter().filter_map(|row| design.read_row(row).ok()).collect();
        let values = design.default_value_coverage(&allowed);
        let defaults = CriterionScore {
            name: TECHNIQUES[1].into(),
            covered: values.iter().filter(|value| value.1).count(),
            feasible: values.len(),
            total: model.parameters.iter().map(|parameter| parameter.values.len()).sum(),
            missed: values
                .iter()
                .filter(|value| !value.1)
                .map(|value| model.describe(&[value.0]))
                .collect(),
        };
        let wrong = coverage
            .rows
            .into_iter()
            .zip(1..)
            .filter_map(|(row, test)| Some((test, row.err()?.message)));
        let notes = [self.notes(options), reading.notes].concat();
        Scores {
            tests: reading.rows.len(),
            wrong: wrong.collect(),
            criteria: vec![pairwise, defaults],
            notes,
        }
        .report(options)
    }

    fn analyze(&self, options: &Options) -> Result<Report, Error> {
        let design = &self.design;
        let facts = [
            ("parameters", design.model.parameters.len()),
            ("constraints", design.model.constraints.len()),
            ("strength", design.strength),
            ("total", design.total()),
            ("feasible", design.feasible()),
            ("lower_bound", design.lower_bound()),
        ];
        let mut json =
            serde_json::Map::from_iter(facts.map(|(name, count)| (name.to_owned(), json!(count))));
        json.insert("warnings".into(), design.warnings.iter().map(ToString::to_string).collect());
        let label = |name: &str| match name {
            "total" | "feasible" => format!("{name} {}", design.noun()),
            "lower_bound" => "lower bound on tests".to_owned(),
            other => other.to_owned(),
        };
        let text = aligned(
            &["measure", "value"],
            facts.map(|(name, count)| vec![label(name), count.to_string()]),
        );
        Ok(Report { json: json.into(), text, notes: self.notes(options) })
    }
}
