//! Regions within linear borders as subjects.

use crate::{CriterionScore, Error, Options, Report, Scores, Subject, Suite, aligned};
use edgebook_specification::{DomainPlan, FaultyBorder, Region};
use serde_json::json;

const TECHNIQUE: &str = "on-off";

struct Borders(DomainPlan);

pub fn open(name: &str, text: &str, _: &Options) -> Result<Box<dyn Subject>, Error> {
    let region = Region::parse(text)
        .map_err(|(line, message)| Error::new(message).at_line(name, text, line))?;
    Ok(Box::new(Borders(DomainPlan::new(region))))
}

impl Subject for Borders {
    fn techniques(&self) -> Vec<String> {
        vec![TECHNIQUE.into()]
    }

    fn generate(&self, _: &str, _: &Options) -> Result<Suite, Error> {
        let plan = &self.0;
        let rows: Vec<_> = plan.tests.iter().map(|point| plan.row(point)).collect();
        let tests = plan
            .tests
            .iter()
            .zip(&rows)
            .map(|(point, row)| json!({"inputs": point, "expected": row.last()}));
        let json = json!({"tests": tests.collect::<Vec<_>>()});
        Ok(Suite { header: plan.shape().header(), rows, json, notes: Vec::new() })
    }

    fn score(&self, suite: &[u8], options: &Options) -> Result<Report, Error> {
        let reading = options.read_suite(suite, &self.0.shape())?;
        let report = self.0.score(&reading.rows);
        let missed: Vec<String> =
            self.0.missed(&report).iter().map(|fault| fault.label.clone()).collect();
        let (covered, total) = (report.exposed_by.iter().flatten().count(), self.0.faults.len());
        let criterion = CriterionScore {
            name: TECHNIQUE.into(),
            covered,
            feasible: covered + missed.len(),
            total,
            missed,
        };
        let wrong = report
            .rows
            .into_iter()
            .zip(1..)
            .filter_map(|(row, test)| Some((test, row.fault?.1)))
            .collect();
        Scores { tests: reading.rows.len(), wrong, criteria: vec![criterion], notes: reading.notes }
            .report(options)
    }

    /// Each faulty border, with how many inputs it gets wrong.
    fn analyze(&self, _: &Options) -> Result<Report, Error> {
        let entry = |fault: &FaultyBorder| json!({"fault": fault.label, "size": fault.size, "witness": fault.witness});
        let row = |fault: &FaultyBorder| {
            vec![
                fault.label.clone(),
                fault.size.to_string(),
                fault.witness.as_ref().map_or(String::new(), |point| format!("{point:?}")),
            ]
        };
        let text = aligned(&["faulty border", "size", "witness"], self.0.faults.iter().map(row));
        Ok(Report {
            json: json!({"faults": self.0.faults.iter().map(entry).collect::<Vec<_>>()}),
            text,
            notes: Vec::new(),
        })
    }
}
