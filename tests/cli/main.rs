//! The command line, run as a process. `EDGEBOOK` names the binary; without it, the tests run the
//! `headless` example, which `cargo test` builds.

mod classroom;
mod help;
mod limits;
mod machines;
mod models;
mod problems;
mod programs;
mod run;
mod tables;

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;

/// An empty working folder to run commands in.
pub struct Folder(tempfile::TempDir);

pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn binary() -> PathBuf {
    std::env::var_os("EDGEBOOK").map(PathBuf::from).unwrap_or_else(|| {
        let name = format!("../examples/headless{}", std::env::consts::EXE_SUFFIX);
        std::env::current_exe().unwrap().with_file_name(name)
    })
}

impl Default for Folder {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Folder {
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    /// Runs `edgebook` with arguments that are split at spaces.
    pub fn run(&self, arguments: &str) -> Outcome {
        let mut command = Command::new(binary());
        let output =
            command.args(arguments.split_whitespace()).current_dir(self.path()).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Outcome { status: output.status.code().unwrap_or(-1), stdout, stderr }
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn output(&self, arguments: &str) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, 0, "edgebook {arguments}\n{}", outcome.stderr);
        outcome.stdout
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{arguments} --json"))).unwrap()
    }

    /// Checks that input is refused with status 2, no result, and a message with these parts.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, parts: &[&str]) {
        let Outcome { status, stdout, stderr } = self.run(arguments);
        assert_eq!((status, stdout.as_str()), (2, ""), "edgebook {arguments}\n{stderr}");
        for part in parts {
            assert!(stderr.contains(part), "no {part:?} in:\n{stderr}");
        }
    }
}
