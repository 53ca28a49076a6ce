//! Help, completions and mistakes in the arguments.

use crate::Folder;

#[test]
fn every_command_has_examples() {
    let folder = Folder::default();
    let help = folder.output("--help");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names: Vec<&str> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"score"), "{help}");
    for name in names.into_iter().filter(|name| *name != "help") {
        let help = folder.output(&format!("{name} --help"));
        assert!(help.contains(&format!("Examples:\n  edgebook {name}")), "{help}");
    }
}

#[test]
fn the_help_of_generate_lists_every_technique() {
    let folder = Folder::default();
    folder.write("door.dot", r#"digraph { shut -> shut [label="push/creak"] }"#);
    let help = folder.output("generate --help");
    let listed: Vec<&str> = help.split([' ', ',', '\n']).collect();
    for subject in ["triangle", "door.dot"] {
        let refusal = folder.run(&format!("generate {subject} ?")).stderr;
        let names = refusal.split_once("one of ").unwrap().1.trim().split(", ");
        for name in names.filter(|name| !name.contains(':')) {
            assert!(listed.contains(&name), "{name}");
        }
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "elvish", "zsh", "fish", "powershell"] {
        assert!(Folder::default().output(&format!("completions {shell}")).contains("extra-states"));
    }
}

#[test]
fn unusable_arguments_name_the_fix() {
    let folder = Folder::default();
    folder.write("notes.docx", "");
    folder.refuses("analyze missing.c", &["can't read missing.c"]);
    folder.refuses("analyze notes.docx", &["ends in one of"]);
    folder.refuses("build nowhere --out site", &["nowhere has no course.toml", "edgebook new"]);
    folder.refuses("score triangle x.csv --label 2", &["TEXT=OUTPUT"]);
}
