//! BNF grammars as subjects.

use crate::{CriterionScore, Error, Options, Report, Scores, Subject, Suite};
use edgebook_grammar::{CRITERIA, Grammar, Plan, Test};
use serde_json::json;

struct Syntax(Plan);

pub fn open(name: &str, text: &str, _: &Options) -> Result<Box<dyn Subject>, Error> {
    let grammar = Grammar::parse(text)
        .map_err(|found| Error::new(found.message).at(name, text, found.bytes))?;
    if let Some((0, finding)) = grammar.useless_rules().first() {
        let error = Error::new(format!("the grammar has no strings, because {finding}"));
        return Err(error.at(name, text, grammar.rules[0].place.clone()));
    }
    Ok(Box::new(Syntax(Plan::new(grammar))))
}

impl Syntax {
    fn findings(&self) -> Vec<String> {
        self.0.grammar.useless_rules().into_iter().map(|(_, finding)| finding).collect()
    }
}

impl Subject for Syntax {
    fn techniques(&self) -> Vec<String> {
        CRITERIA.map(String::from).into()
    }

    fn generate(&self, technique: &str, _: &Options) -> Result<Suite, Error> {
        let valid = technique == CRITERIA[0];
        let (texts, expected) = (self.0.generate(valid), Test::word(valid));
        let tests: Vec<_> =
            texts.iter().map(|text| json!({"inputs": [text], "expected": expected})).collect();
        let rows = texts.iter().map(|text| vec![Test::cell(text), expected.to_owned()]).collect();
        Ok(Suite {
            header: Test::shape().header(),
            rows,
            json: json!({"tests": tests}),
            notes: self.findings(),
        })
    }

    fn score(&self, suite: &[u8], options: &Options) -> Result<Report, Error> {
        let reading = options.read_suite(suite, &Test::shape())?;
        let tests: Vec<Test> =
            reading.rows.iter().map(|row| Test::read(&row[0], &row[1])).collect();
        let report = self.0.score(&tests);
        let criterion = |name: &str| {
            let valid = name == CRITERIA[0];
            let [covered, feasible, total] = self.0.tally(&report, valid);
            let owed = self.0.obligations.iter().zip(&report.met_by);
            let missed = owed.filter(|(owed, met)| {
                owed.valid == valid && owed.witness.is_some() && met.is_none()
            });
            let missed = missed.map(|(owed, _)| owed.label.clone()).collect();
            CriterionScore { name: name.into(), covered, feasible, total, missed }
        };
        let criteria = CRITERIA.map(criterion).into();
        let wrong = report
            .tests
            .into_iter()
            .zip(1..)
            .filter_map(|(verdict, test)| Some((test, verdict.err()?)));
        let notes = [self.findings(), reading.notes].concat();
        Scores { tests: tests.len(), wrong: wrong.collect(), criteria, notes }.report(options)
    }

    fn analyze(&self, _: &Options) -> Result<Report, Error> {
        let grammar = &self.0.grammar;
        let rules =
            grammar.rules.iter().enumerate().filter(|(index, rule)| rule.owner == *index).count();
        let recursive: Vec<&String> =
            grammar.left_recursive_rules().iter().map(|rule| &grammar.rules[*rule].name).collect();
        let (productions, empty) = (grammar.productions.len(), grammar.accepts(""));
        let mut text = format!("Rules: {rules}. Productions: {productions}.\n");
        text.extend(empty.then_some("The empty string is valid.\n"));
        text.extend(recursive.iter().map(|name| format!("{name} is left-recursive.\n")));
        text.extend(self.findings().iter().map(|finding| format!("{finding}.\n")));
        let json = json!({
            "rules": rules, "productions": productions, "accepts_empty": empty,
            "left_recursive": recursive, "warnings": self.findings(),
        });
        Ok(Report { json, text, notes: Vec::new() })
    }
}
