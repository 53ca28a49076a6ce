//! The SUBJECT argument: a built-in problem, a problem's folder, or a file.

use crate::failure::Failure;
use crate::terminal;
use clap::{Args, ValueHint};
use edgebook_api::{Error, Options, Source};
use edgebook_site::Assets;
use edgebook_tables::MOST_BYTES;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

#[derive(Args)]
pub struct SubjectArguments {
    /// A built-in problem (triangle, nextdate, commission), a problem's folder, a C program (.c),
    /// a PICT model (.pict, .txt) or a state machine (.dot, .machine, GraphWalker .json)
    #[arg(value_hint = ValueHint::AnyPath)]
    subject: PathBuf,
    /// One input of a bare C file, and its range; give one for each input
    #[arg(long = "input", value_name = "NAME=LOW..HIGH")]
    inputs: Vec<String>,
    /// The function to test, if a C file defines several
    #[arg(long, value_name = "FUNCTION")]
    entry: Option<String>,
    /// For a machine: an input with no transition gives `refused` and leaves the state as it is
    #[arg(long)]
    ignore_unspecified: bool,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

/// Settings that say how demanding a technique is.
#[derive(Args)]
pub struct DepthArguments {
    /// For pairwise: how many parameters each combination has [default: 2]
    #[arg(long, value_name = "N")]
    pub strength: Option<usize>,
    /// For w, wp and complete: how many more states an implementation may have [default: 0]
    #[arg(long, value_name = "N")]
    pub extra_states: Option<usize>,
}

impl SubjectArguments {
    /// A bare name is the built-in problem, unless a problem's folder of that name is here.
    pub fn source(&self, assets: &Assets) -> Result<Source, Failure> {
        let path = self.subject.as_path();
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
            Err(unknown) if !path.exists() && !name.contains(['.', '/', '\\']) => {
                Err(unknown.into())
            }
            Err(_) => Ok(Source::file(&name, &edgebook_tables::decode(&read_file(path)?))),
        }
    }

    pub fn options(&self) -> Options {
        Options {
            inputs: self.inputs.clone(),
            entry: self.entry.clone(),
            ignore_unspecified: self.ignore_unspecified,
            on_progress: Some(Rc::new(terminal::progress())),
            ..Options::default()
        }
    }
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
