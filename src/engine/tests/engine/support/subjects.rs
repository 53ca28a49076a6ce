//! The built-in problems, and bare programs, as subjects.

use edgebook_engine::*;
use std::rc::Rc;

pub const EXERCISES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../exercises");

pub fn files(name: &str) -> Files {
    let read = |entry: std::io::Result<std::fs::DirEntry>| {
        let entry = entry.unwrap();
        (
            format!("problems/{name}/{}", entry.file_name().display()),
            std::fs::read_to_string(entry.path()).unwrap(),
        )
    };
    std::fs::read_dir(format!("{EXERCISES}/problems/{name}")).unwrap().map(read).collect()
}

pub fn problem(name: &str) -> Rc<Subject> {
    Rc::new(Subject::new(Problem::load(&files(name), name).unwrap()).unwrap())
}

/// `inputs` are separated by spaces.
pub fn bare(source: &str, inputs: &str) -> Rc<Subject> {
    let problem =
        Problem::bare(inputs.split(' ').map(|line| parse_input(line).unwrap()).collect()).unwrap();
    let pasted = Pasted { file: "program.c".into(), source: source.into(), ..Pasted::default() };
    Rc::new(
        Subject::with_program(problem, &pasted).unwrap_or_else(|error| panic!("{error}\n{source}")),
    )
}
