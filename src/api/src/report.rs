//! What the commands give back, as JSON for scripts and as text for people.

use crate::{Error, Options};
use serde_json::{Map, Value, json};

/// Unless criteria are asked for, the text names only this many missed obligations of each.
const MOST_LISTED: usize = 5;
/// And none, if it reports more criteria than this.
const MOST_CRITERIA_EXPLAINED: usize = 5;
const MOST_FAULTS_LISTED: usize = 20;

/// Any change to the JSON's fields belongs in `pkg/index.d.ts` and `docs/command-line.md` too.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub json: Value,
    pub text: String,
    /// Messages that aren't part of the result, such as how a file was read.
    pub notes: Vec<String>,
}

/// A generated suite.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Suite {
    /// The suite as a table that `score` reads back.
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// `{"tests": [{"inputs": […], "expected": …}]}`
    pub json: Value,
    pub notes: Vec<String>,
}

/// A file for another tool.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Export {
    /// The name that the tool expects it to have.
    pub name: String,
    pub text: String,
}

/// What every family's `score` reports.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scores {
    pub tests: usize,
    /// Each test that earns nothing, counted from 1, and why.
    pub wrong: Vec<(usize, String)>,
    pub criteria: Vec<CriterionScore>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CriterionScore {
    pub name: String,
    pub covered: usize,
    pub feasible: usize,
    pub total: usize,
    /// Feasible obligations that no test meets. A very long list may be cut short.
    pub missed: Vec<String>,
}

impl Scores {
    /// Keeps the criteria that the options ask for.
    pub fn report(mut self, options: &Options) -> Result<Report, Error> {
        let names: Vec<&String> = self.criteria.iter().map(|criterion| &criterion.name).collect();
        if let Some(unknown) = options.criteria.iter().find(|wanted| !names.contains(wanted)) {
            return Err(Error::unknown("criterion", unknown, &names));
        }
        self.criteria
            .retain(|one| options.criteria.is_empty() || options.criteria.contains(&one.name));
        let criteria = self.criteria.iter().map(|criterion| {
            let CriterionScore { name, covered, feasible, total, missed } = criterion;
            let counts =
                json!({"covered": covered, "feasible": feasible, "total": total, "missed": missed});
            (name.clone(), counts)
        });
        let reasons =
            self.wrong.iter().map(|(test, reason)| json!({"test": test, "reason": reason}));
        let json = json!({
            "tests": self.tests,
            "wrong": self.wrong.iter().map(|(test, _)| test).collect::<Vec<_>>(),
            "reasons": reasons.collect::<Vec<_>>(),
            "criteria": criteria.collect::<Map<_, _>>(),
        });
        Ok(Report { json, text: self.text(!options.criteria.is_empty()), notes: self.notes })
    }

    fn text(&self, list_all: bool) -> String {
        let mut text = format!("Tests: {}. Earning nothing: {}.\n", self.tests, self.wrong.len());
        for (test, reason) in self.wrong.iter().take(MOST_FAULTS_LISTED) {
            text += &format!("  test {test}: {reason}\n");
        }
        if self.wrong.len() > MOST_FAULTS_LISTED {
            text += &format!("  and {} more\n", self.wrong.len() - MOST_FAULTS_LISTED);
        }
        let rows = self.criteria.iter().map(|one| {
            // Rounded down, so that 100% means all.
            let percent =
                (100 * one.covered as u64).checked_div(one.feasible as u64).unwrap_or(100);
            let counts = [one.covered, one.feasible, one.total].map(|count| count.to_string());
            [&[one.name.clone()][..], &counts, &[format!("{percent}%")]].concat()
        });
        text += "\n";
        text += &aligned(&["criterion", "covered", "feasible", "total", "score"], rows);
        let short = self.criteria.iter().filter(|one| !one.missed.is_empty());
        if !list_all
            && self.criteria.len() > MOST_CRITERIA_EXPLAINED
            && short.clone().next().is_some()
        {
            return text + "\nAdd --criteria NAMES to list what those miss.\n";
        }
        for one in short {
            let listed = &one.missed
                [..one.missed.len().min(if list_all { usize::MAX } else { MOST_LISTED })];
            text += &format!("\nMissed by {}:\n", one.name);
            text.extend(listed.iter().map(|missed| format!("  {missed}\n")));
            if let more @ 1.. = (one.feasible - one.covered).saturating_sub(listed.len()) {
                text += &format!("  and {more} more\n");
            }
        }
        text
    }
}

/// A table in columns of text, with columns of numbers set to the right.
pub fn aligned(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let header = header.iter().map(|&name| name.to_owned()).collect();
    let rows: Vec<Vec<String>> = std::iter::once(header).chain(rows).collect();
    let layout = |column: usize| {
        let cells = || rows.iter().filter_map(|row| row.get(column));
        let is_number = |cell: &String| cell.chars().all(|c| "0123456789.,%-≥~".contains(c));
        (
            cells().map(|cell| cell.chars().count()).max().unwrap_or(0).min(200),
            cells().skip(1).all(is_number),
        )
    };
    let layouts: Vec<(usize, bool)> = (0..rows[0].len()).map(layout).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&layouts).map(|(cell, &(width, is_numbers))| match is_numbers {
            true => format!("{cell:>width$}  "),
            false => format!("{cell:width$}  "),
        });
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
