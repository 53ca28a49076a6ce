//! `edgebook score`.

use crate::failure::Failure;
use crate::subject::{DepthArguments, SubjectArguments, read_file};
use crate::terminal;
use edgebook_api::Options;
use edgebook_site::Assets;
use edgebook_tables::{DateOrder, DecimalMark, Mapping};
use std::path::PathBuf;

const READING: &str = "Reading the suite";

/// Say what a suite covers, what it misses, and which of its tests are wrong
#[derive(clap::Args)]
#[command(after_help = "Examples:
  edgebook score triangle tests.xlsx
  edgebook score triangle tests.csv --criterion mutation
  edgebook score triangle codes.csv --label 2=Scalene --label 3=Isosceles
  edgebook score nextdate tests.csv --column expected=Tomorrow --dates day-first
  edgebook generate triangle bva | edgebook score triangle - --json")]
pub struct Score {
    #[command(flatten)]
    subject: SubjectArguments,
    /// A CSV, TSV, XLSX, ODS, Markdown or JSON file, or - for standard input
    suite: PathBuf,
    /// Report only this criterion, and list what it misses; may be repeated
    #[arg(long = "criterion", value_name = "NAME")]
    criteria: Vec<String>,
    #[command(flatten)]
    depth: DepthArguments,
    /// Which column holds an input, `date`, `inputs` or `expected`: its heading, its number from
    /// 1, or `none`
    #[arg(long = "column", value_name = "NAME=COLUMN", value_parser = column, help_heading = READING)]
    columns: Vec<(String, String)>,
    /// What an expected output in the file means; with nothing after `=`, it is left blank
    #[arg(long = "label", value_name = "TEXT=OUTPUT", value_parser = label, help_heading = READING)]
    #[arg(allow_hyphen_values = true)]
    labels: Vec<(String, String)>,
    /// How to read a date such as 01/02/2001
    #[arg(long, value_name = "ORDER", help_heading = READING)]
    dates: Option<Dates>,
    /// The decimal mark in a number such as 1.420
    #[arg(long, value_name = "MARK", help_heading = READING)]
    decimal: Option<Decimal>,
    /// The sheet or table with the tests: its name, its number from 1, or `all`
    #[arg(long, value_name = "NAME", help_heading = READING)]
    sheet: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Dates {
    MonthFirst,
    DayFirst,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Decimal {
    Point,
    Comma,
}

impl Score {
    pub fn run(self, assets: &Assets) -> Result<(), Failure> {
        let mapping = Mapping {
            sheet: self.sheet,
            columns: self.columns.into_iter().collect(),
            labels: self.labels.into_iter().collect(),
            date_order: self.dates.map(|dates| match dates {
                Dates::MonthFirst => DateOrder::MonthFirst,
                Dates::DayFirst => DateOrder::DayFirst,
            }),
            decimal_mark: self.decimal.map(|decimal| match decimal {
                Decimal::Point => DecimalMark::Point,
                Decimal::Comma => DecimalMark::Comma,
            }),
        };
        let (source, suite) = (self.subject.source(assets)?, read_file(&self.suite)?);
        let (criteria, DepthArguments { strength, extra_states }) = (self.criteria, self.depth);
        let options =
            Options { criteria, strength, extra_states, mapping, ..self.subject.options() };
        let report = edgebook_api::score(&source, &suite, &options)?;
        drop(options);
        terminal::print_report(&report, self.subject.json)
    }
}

/// A heading may hold `=`, but a name can't.
fn column(argument: &str) -> Result<(String, String), &'static str> {
    let (name, column) = argument.split_once('=').ok_or("write NAME=COLUMN, such as a=2")?;
    Ok((name.to_owned(), column.to_owned()))
}

/// The file's text may hold `=`.
fn label(argument: &str) -> Result<(String, String), &'static str> {
    let (text, output) = argument.rsplit_once('=').ok_or("write TEXT=OUTPUT, such as 2=Scalene")?;
    Ok((text.to_owned(), output.to_owned()))
}
