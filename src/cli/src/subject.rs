//! The SUBJECT argument: a built-in problem, a problem's folder, or a file.

use crate::failure::Failure;
use crate::terminal;
use clap::{Args, ValueHint};
use edgebook_api::{Binding, Error, Options, Source};
use edgebook_site::Assets;
use edgebook_tables::MOST_BYTES;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

const C_FILE: &str = "For a C file";

#[derive(Args)]
pub struct SubjectArguments {
    /// A built-in problem (such as triangle, nextdate or commission), a problem's folder, a C
    /// program (.c), a PICT model (.pict, .txt), a state machine (.dot, .machine, GraphWalker
    /// .json), a grammar (.bnf), a cause-effect graph (.ceg) or linear borders (.domain)
    #[arg(value_hint = ValueHint::AnyPath)]
    subject: PathBuf,
    /// For a machine: an input with no transition gives `refused` and leaves the state as it is
    #[arg(long)]
    ignore_unspecified: bool,
    /// One input and its range; give one for each input
    #[arg(long = "input", value_name = "NAME=LOW..HIGH", help_heading = C_FILE)]
    inputs: Vec<String>,
    /// The function to test, if the file defines several
    #[arg(long, value_name = "FUNCTION", help_heading = C_FILE)]
    entry: Option<String>,
    /// Take the inputs and the right outputs from this problem or machine; also compares two machines
    #[arg(long, value_name = "PROBLEM", conflicts_with = "inputs", help_heading = C_FILE)]
    against: Option<PathBuf>,
    /// Which printed text is the answer: after-input, all, last-line, last-number or after:TEXT
    /// [default: after-input]
    #[arg(long, value_name = "PART", help_heading = C_FILE)]
    answer: Option<String>,
    /// The order in which it takes the inputs, such as day,month,year
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = C_FILE)]
    order: Vec<String>,
    /// The order in which it prints a date: mdy, dmy or ymd
    #[arg(long, value_name = "ORDER", help_heading = C_FILE)]
    prints_dates: Option<String>,
    /// What one of its own phrases or return values stands for
    #[arg(long, value_name = "TEXT=OUTPUT", value_parser = meaning, help_heading = C_FILE)]
    #[arg(allow_hyphen_values = true)]
    means: Vec<(String, String)>,
}

impl SubjectArguments {
    /// The subject, and options that hold how it is bound and a progress bar. Dropping them
    /// clears the bar, so do that before printing.
    pub fn read(self, assets: &Assets) -> Result<(Source, Options), Failure> {
        let Self { subject, inputs, entry, against, answer, order, prints_dates, means, .. } = self;
        let against = against.map(|problem| source(&problem, assets)).transpose()?;
        let options = Options {
            binding: Binding { inputs, entry, against, answer, order, prints_dates, means },
            ignore_unspecified: self.ignore_unspecified,
            on_progress: Some(Rc::new(terminal::progress())),
            ..Options::default()
        };
        Ok((source(&subject, assets)?, options))
    }
}

/// A bare name is the built-in problem, unless a problem's folder of that name is here.
fn source(path: &Path, assets: &Assets) -> Result<Source, Failure> {
    let name = path.to_string_lossy();
    let folder = if path.ends_with("problem.toml") { &path.with_file_name(".") } else { path };
    if folder.join("problem.toml").is_file() {
        let files =
            edgebook_notebook::read_folder(folder).map_err(Failure::about("read", folder))?;
        return Ok(Source::problem(&folder.components().as_path().to_string_lossy(), files));
    }
    match Source::in_course(&name, assets.course) {
        Ok(source) => Ok(source),
        Err(_) if path.is_dir() => {
            let hint = "name the folder of one problem, such as my-course/problems/triangle";
            Err(Error::new(format!("{name} has no problem.toml")).hint(hint).into())
        }
        Err(unknown) if !path.exists() && !name.contains(['.', '/', '\\']) => Err(unknown.into()),
        Err(_) => Ok(Source::file(&name, &edgebook_tables::decode(&read_file(path)?))),
    }
}

/// Parses `TEXT=OUTPUT`. The text may hold `=`.
pub fn meaning(argument: &str) -> Result<(String, String), &'static str> {
    let (text, output) = argument.rsplit_once('=').ok_or("write TEXT=OUTPUT, such as 2=Scalene")?;
    Ok((text.to_owned(), output.to_owned()))
}

/// A file's bytes, or standard input's for `-`. An oversized one is refused without reading it all.
pub fn read_file(path: &Path) -> Result<Vec<u8>, Failure> {
    let input: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(std::io::stdin()),
        _ => Box::new(std::fs::File::open(path).map_err(Failure::about("read", path))?),
    };
    let mut bytes = Vec::new();
    input
        .take(MOST_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(Failure::about("read", path))?;
    if bytes.len() > MOST_BYTES {
        return Err(Failure::about("read", path)(format!(
            "it is over the limit of {} MB",
            MOST_BYTES >> 20
        )));
    }
    Ok(bytes)
}
