//! Compiles the app and its workers to WebAssembly, and joins their scripts and styles.

use crate::Result;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// Erased component types keep Leptos quick to compile. The survey's inner loops need SIMD.
const FLAGS: [&str; 3] = ["--cfg", "erase_components", "-Ctarget-feature=+simd128"];

struct Module {
    /// Its name in a site.
    name: &'static str,
    package: &'static str,
    features: &'static str,
    release_profile: &'static str,
    /// The files in `www/scripts` that follow its bindings in a page. A worker has `worker.js`.
    page_scripts: &'static [&'static str],
}

const MODULES: [Module; 2] = [
    Module {
        name: "app",
        package: "edgebook-starter",
        features: "small",
        release_profile: "web-small",
        page_scripts: &["assets", "page", "scorm", "storage", "workers", "start"],
    },
    Module {
        name: "full",
        package: "edgebook-full-worker",
        features: "",
        release_profile: "web",
        page_scripts: &[],
    },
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
    add_target()?;
    let write = |name: String, text: String| -> Result<(String, PathBuf)> {
        fs::write(out.join(&name), text)?;
        Ok((name.clone(), out.join(name)))
    };
    let mut assets = vec![write("style.css".to_owned(), joined(STYLES)?)?];
    let bound = out.join("bound");
    for module @ Module { name, .. } in &MODULES {
        let profile = if is_release { module.release_profile } else { "web-dev" };
        bind(&compile(module, &target_folder, profile)?, &bound, name, is_release)?;
        assets.push((format!("{name}.wasm"), bound.join(format!("{name}_bg.wasm"))));
        let bindings = fs::read_to_string(bound.join(format!("{name}.js")))?;
        let page = joined(module.page_scripts.iter().map(|part| format!("www/scripts/{part}.js")))?;
        let worker = fs::read_to_string("www/scripts/worker.js")?;
        let script =
            format!("{bindings}\nif (globalThis.document) {{\n{page}}} else {{\n{worker}}}\n");
        assets.push(write(format!("{name}.js"), script)?);
    }
    Ok(assets)
}

fn joined(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<String> {
    Ok(paths.into_iter().map(fs::read_to_string).collect::<std::io::Result<Vec<_>>>()?.join("\n"))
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

fn compile(module: &Module, target_folder: &Path, profile: &str) -> Result<PathBuf> {
    let status = Command::new(env::var("CARGO")?)
        .args(["build", "--package", module.package, "--features", module.features])
        .args(["--target", TARGET, "--profile", profile, "--target-dir"])
        .arg(target_folder)
        .env("CARGO_ENCODED_RUSTFLAGS", FLAGS.join("\x1f"))
        // Under `cargo clippy` this would lint the modules instead of reusing their build.
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()?;
    if !status.success() {
        return Err("the page's WebAssembly didn't compile".into());
    }
    Ok(target_folder.join(TARGET).join(profile).join(module.package.replace('-', "_") + ".wasm"))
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
