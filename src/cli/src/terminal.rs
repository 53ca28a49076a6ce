//! Results, messages and progress, each on its own stream.

use crate::failure::Failure;
use edgebook_api::Report;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{self, Write};

const PROGRESS_STEPS: u64 = 1000;

/// Writes a result. A reader that stops early, as `head` does, is no failure.
pub fn print(result: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    match output.write_all(result.as_ref()).and_then(|()| output.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("can't write the result: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn print_report(report: &Report, json: bool) -> Result<(), Failure> {
    print_notes(&report.notes);
    print(if json { format!("{}\n", report.json) } else { harmless(&report.text) })
}

pub fn print_notes(notes: &[String]) {
    for note in notes {
        eprintln!("note: {}", harmless(note));
    }
}

/// Text from someone else's file can't send commands to the terminal.
fn harmless(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}

/// A listener for what is being done and the share done. It draws a bar only on a terminal, and
/// clears it when dropped.
pub fn progress() -> impl Fn(&str, f64) + Send + Sync + 'static {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {wide_msg}");
    let bar = ProgressBar::new(PROGRESS_STEPS).with_finish(ProgressFinish::AndClear);
    let bar = bar.with_style(style.expect("the template is valid"));
    move |doing, share| {
        bar.set_position((share * PROGRESS_STEPS as f64) as u64);
        if bar.message() != doing {
            bar.set_message(doing.to_owned());
        }
    }
}

/// Writes a result to a file, making its folder if need be.
pub fn write_file(path: &std::path::Path, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    made.and_then(|()| std::fs::write(path, bytes)).map_err(Failure::about("write", path))
}
