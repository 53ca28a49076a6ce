//! Builds variants of a function with gcc, and runs each on every valid input.

use edgebook_engine::{Subject, Values};
use std::fmt::Write;
use std::path::PathBuf;
use std::process::Command;

pub struct GccRun {
    /// On how many inputs it traps or differs from the original, where that doesn't trap.
    pub differences: u64,
    pub traps: u64,
    /// Of all its answers, each times its place from 1.
    pub checksum: i64,
    #[allow(dead_code, reason = "only the benchmark reads it")]
    pub seconds: f64,
}

pub fn scratch(name: &str) -> PathBuf {
    let folder = std::env::temp_dir().join(format!("edgebook-{}-{name}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// The first result is the original's own.
pub fn run_with_gcc(
    name: &str,
    subject: &Subject,
    variants: &[String],
    flags: &[&str],
) -> Vec<GccRun> {
    let folder = scratch(name);
    let program = &subject.program.program;
    let entry = &program.functions[subject.program.entry()];
    let globals = program
        .variables
        .iter()
        .filter(|variable| variable.function.is_none())
        .map(|variable| &variable.name);
    let names: Vec<&String> =
        program.own_functions().map(|(_, function)| &function.name).chain(globals).collect();
    let types =
        entry.parameters.iter().map(|(_, ty)| ty.to_string()).collect::<Vec<_>>().join(", ");
    let (mut declarations, mut table, mut files) =
        (String::new(), String::new(), vec!["main.c".to_owned()]);
    for (index, source) in [&subject.source].into_iter().chain(variants).enumerate() {
        let renames: String =
            names.iter().map(|name| format!("#define {name} {name}_{index}\n")).collect();
        files.push(format!("{index}.c"));
        std::fs::write(folder.join(&files[index + 1]), renames + source).unwrap();
        writeln!(declarations, "{} {}_{index}({types});", entry.returns, entry.name).unwrap();
        write!(table, "{}_{index}, ", entry.name).unwrap();
    }
    let (mut loops, mut arguments) = (String::new(), Vec::new());
    for (index, input) in subject.inputs().iter().enumerate() {
        let Values::Whole(low, high) = input.values else { panic!("only ranges are run with gcc") };
        write!(loops, "for (int x{index} = {low}; x{index} <= {high}; x{index}++) ").unwrap();
        arguments.push(format!("x{index}"));
    }
    let scale = 10_i64.pow(subject.outputs.decimals.unwrap_or(0).into());
    let call = format!("call({})", arguments.join(", "));
    let answer = if scale > 1 { format!("llrint({call} * {scale})") } else { call };
    let main = include_str!("harness.c")
        .replace(
            "DECLARATIONS",
            &format!("{declarations}\ntypedef {} (*Variant)({types});", entry.returns),
        )
        .replace("TABLE", &table)
        .replace("SIZE", &subject.domain().valid.size().to_string())
        .replace("LOOPS", &loops)
        .replace("ANSWER", &answer);
    std::fs::write(folder.join("main.c"), main).unwrap();
    let built = Command::new("gcc")
        .current_dir(&folder)
        .arg("-w")
        .args(flags)
        .args(&files)
        .arg("-lm")
        .output()
        .unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let output =
        String::from_utf8(Command::new(folder.join("a.out")).output().unwrap().stdout).unwrap();
    std::fs::remove_dir_all(&folder).unwrap();
    let parse = |line: &str| {
        let [differences, traps, checksum, seconds] = line.split(' ').collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        GccRun {
            differences: differences.parse().unwrap(),
            traps: traps.parse().unwrap(),
            checksum: checksum.parse().unwrap(),
            seconds: seconds.parse().unwrap(),
        }
    };
    let runs: Vec<GccRun> = output.lines().map(parse).collect();
    assert_eq!(runs.len(), variants.len() + 1);
    runs
}
