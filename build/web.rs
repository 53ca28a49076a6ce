//! Compiles the app and its workers to WebAssembly, and joins their scripts and styles.

use crate::Result;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// Erased component types keep Leptos quick to compile. The survey's inner loops need SIMD.
const FLAGS: [&str; 3] = ["--cfg", "erase_components", "-Ctarget-feature=+simd128"];

const PAGE_SCRIPTS: &[&str] = &["assets", "page", "scorm", "storage", "workers", "start"];
/// Each module's name in a site, its name from Cargo, and the scripts that follow its bindings.
const MODULES: [(&str, &str, &[&str]); 3] = [
    ("app", "edgebook_app", PAGE_SCRIPTS),
    ("starter", "starter", &["worker"]),
    ("full", "full", &["worker"]),
];
const STYLES: [&str; 9] = [
    "www/styles/base.css",
    "www/styles/shell.css",
    "www/styles/pages.css",
    "www/styles/cell.css",
    "www/styles/blocks.css",
    "www/styles/code.css",
    "www/styles/grid.css",
    "www/styles/print.css",
    "src/charts/theme.css",
];

/// Each asset's name, and where it is.
pub fn build(out: &Path) -> Result<Vec<(String, PathBuf)>> {
    // Set, it gives a development build the release build's page, for measuring that alone.
    println!("cargo::rerun-if-env-changed=EDGEBOOK_RELEASE_PAGE");
    let is_release =
        env::var("PROFILE")? == "release" || env::var_os("EDGEBOOK_RELEASE_PAGE").is_some();
    // `out` is TARGET/PROFILE/build/PACKAGE/out. The outer build holds the lock on TARGET itself.
    let target_folder = out.ancestors().nth(4).unwrap_or(out).join("web");
    let compiled = compile(&target_folder, if is_release { "web" } else { "web-dev" })?;
    let mut assets = Vec::new();
    let mut join = |name: String, parts: Vec<PathBuf>| -> Result<()> {
        let texts = parts.iter().map(fs::read_to_string).collect::<std::io::Result<Vec<_>>>()?;
        fs::write(out.join(&name), texts.join("\n"))?;
        assets.push((name.clone(), out.join(name)));
        Ok(())
    };
    join("style.css".to_owned(), STYLES.map(PathBuf::from).into())?;
    let bound = out.join("bound");
    for (name, cargo_name, scripts) in MODULES {
        bind(&compiled.join(format!("{cargo_name}.wasm")), &bound, name, is_release)?;
        let scripts = scripts.iter().map(|script| format!("www/scripts/{script}.js").into());
        join(
            format!("{name}.js"),
            [bound.join(format!("{name}.js"))].into_iter().chain(scripts).collect(),
        )?;
    }
    assets.extend(
        MODULES.map(|(name, ..)| (format!("{name}.wasm"), bound.join(format!("{name}_bg.wasm")))),
    );
    Ok(assets)
}

/// Rustup reads `rust-toolchain.toml` only in a checkout, and not at all if told not to install
/// by itself, so the target is asked for here.
fn add_target() -> Result<()> {
    let libraries = Command::new(env::var("RUSTC")?)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()?;
    let libraries = PathBuf::from(String::from_utf8(libraries.stdout)?.trim());
    if !libraries.exists() {
        _ = Command::new("rustup").args(["target", "add", TARGET]).status();
    }
    let missing = format!("Rust's WebAssembly target is missing. Run: rustup target add {TARGET}");
    if libraries.exists() { Ok(()) } else { Err(missing.into()) }
}

fn compile(target_folder: &Path, profile: &str) -> Result<PathBuf> {
    add_target()?;
    let status = Command::new(env::var("CARGO")?)
        .args(["build", "--package", "edgebook-app", "--package", "edgebook-worker"])
        .args(["--target", TARGET, "--profile", profile, "--target-dir"])
        .arg(target_folder)
        .env("CARGO_ENCODED_RUSTFLAGS", FLAGS.join("\x1f"))
        // Under `cargo clippy` this would lint the modules instead of reusing their build.
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()?;
    if !status.success() {
        return Err("the page's WebAssembly didn't compile".into());
    }
    Ok(target_folder.join(TARGET).join(profile))
}

/// Writes a module's bindings as a classic script, which also runs from `file://`.
fn bind(module: &Path, folder: &Path, name: &str, is_release: bool) -> Result<()> {
    let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    if modified(&folder.join(format!("{name}.js"))) > modified(module) {
        return Ok(());
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).no_modules(true)?.typescript(false);
    Ok(bindgen.remove_name_section(is_release).remove_producers_section(true).generate(folder)?)
}
