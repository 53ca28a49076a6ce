//! Fills `pkg/dist` with the WebAssembly module, its bindings and the built-in problems.
//! `npm pack` runs this. With `EDGEBOOK_PROFILE=web-dev` it builds quickly and runs slowly.

use edgebook_engine::{Files, Problem, make_key};
use serde_json::{Map, Value};
use std::path::Path;
use std::process::Command;
use std::{env, fs};
use walkdir::WalkDir;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let dist = root.join("pkg/dist");
    let profile = env::var("EDGEBOOK_PROFILE").unwrap_or_else(|_| "web".to_owned());
    let target_folder = env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), Into::into);
    let target_folder = target_folder.join("package");
    let status = Command::new(env!("CARGO"))
        .args([
            "build",
            "--package",
            "edgebook-bindings",
            "--target",
            TARGET,
            "--profile",
            &profile,
        ])
        .arg("--target-dir")
        .arg(&target_folder)
        .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128")
        .status()?;
    if !status.success() {
        return Err(format!("the module didn't compile; is {TARGET} installed?").into());
    }
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(target_folder.join(TARGET).join(&profile).join("edgebook_bindings.wasm"))
        .out_name("engine")
        .web(true)?
        .typescript(false)
        .remove_name_section(profile == "web")
        .remove_producers_section(true)
        .generate(&dist)?;
    let problems = problems(&root.join("exercises"))?;
    fs::write(dist.join("problems.js"), format!("export default {problems};\n"))?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(root.join(licence), dist.join(licence))?;
    }
    Ok(())
}

/// Each problem's files by name, with its key, so that no caller waits for a survey.
fn problems(course: &Path) -> Result<Value> {
    let mut files = Files::new();
    for entry in WalkDir::new(course.join("problems")) {
        let path = entry?.into_path();
        if path.is_file() {
            let name = path.strip_prefix(course)?.to_string_lossy().replace('\\', "/");
            files.insert(name, fs::read_to_string(path)?);
        }
    }
    let mut problems = Map::new();
    for name in Problem::names(&files) {
        let folder = format!("problems/{name}/");
        let inside =
            files.iter().filter_map(|(path, text)| Some((path.strip_prefix(&folder)?, text)));
        let mut own: Map<_, _> =
            inside.map(|(path, text)| (path.into(), text.as_str().into())).collect();
        own.insert("key.json".to_owned(), make_key(&files, name)?.into());
        problems.insert(name.to_owned(), own.into());
    }
    Ok(problems.into())
}
