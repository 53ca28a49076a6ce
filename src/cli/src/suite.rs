//! Suites on the command line: the SUITE argument with its flags, and where a new suite goes.

use crate::failure::Failure;
use crate::subject::{meaning, read_file};
use crate::terminal;
use edgebook_api::{Error, Options, Suite};
use edgebook_tables::{DateOrder, DecimalMark, Format, Mapping};
use std::path::PathBuf;

const READING: &str = "Reading the suite";

#[derive(clap::Args)]
pub struct SuiteArguments {
    /// A CSV, TSV, XLSX, ODS, Markdown or JSON file, or - for standard input
    suite: PathBuf,
    /// Which column holds an input, `date`, `inputs` or `expected`: its heading, its number from
    /// 1, or `none`
    #[arg(long = "column", value_name = "NAME=COLUMN", value_parser = column, help_heading = READING)]
    columns: Vec<(String, String)>,
    /// What an expected output in the file means; with nothing after `=`, it is left blank
    #[arg(long = "label", value_name = "TEXT=OUTPUT", value_parser = meaning, help_heading = READING)]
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

#[derive(clap::Args)]
pub struct SuiteOutput {
    /// Print JSON instead of CSV
    #[arg(long)]
    json: bool,
    /// Write a .csv, .xlsx or .md file instead
    #[arg(long, value_name = "FILE", conflicts_with = "json", value_parser = table_file)]
    out: Option<(PathBuf, Format)>,
}

impl SuiteArguments {
    /// The file's bytes. The flags about it go into the options.
    pub fn read(self, options: &mut Options) -> Result<Vec<u8>, Failure> {
        options.mapping = Mapping {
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
        read_file(&self.suite)
    }
}

impl SuiteOutput {
    pub fn write(self, suite: &Suite) -> Result<(), Failure> {
        terminal::print_notes(&suite.notes);
        match self.out {
            Some((path, format)) => {
                let bytes = edgebook_tables::write(format, &suite.header, &suite.rows);
                terminal::write_file(&path, bytes.map_err(Error::from)?)
            }
            None if self.json => terminal::print(format!("{}\n", suite.json)),
            None => terminal::print(edgebook_tables::write_csv(&suite.header, &suite.rows)),
        }
    }
}

fn table_file(argument: &str) -> Result<(PathBuf, Format), &'static str> {
    let format = argument.rsplit_once('.').and_then(|(_, end)| Format::from_extension(end));
    Ok((argument.into(), format.ok_or("the name must end in .csv, .xlsx or .md")?))
}

/// A heading may hold `=`, but a name can't.
fn column(argument: &str) -> Result<(String, String), &'static str> {
    let (name, column) = argument.split_once('=').ok_or("write NAME=COLUMN, such as a=2")?;
    Ok((name.to_owned(), column.to_owned()))
}
