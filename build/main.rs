//! Builds what the command embeds: the page's WebAssembly, scripts and styles, and the built-in
//! course with its keys.

mod course;
mod web;

use std::path::PathBuf;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() {
    for path in ["Cargo.lock", "Cargo.toml", "exercises", "src", "www"] {
        println!("cargo::rerun-if-changed={path}");
    }
    if let Err(error) = build() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

fn build() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let assets = format!(
        "edgebook_site::Assets {{ web: &[{}], course: &[{}] }}",
        entries("include_bytes", &web::build(&out)?),
        entries("include_str", &course::build(&out)?),
    );
    Ok(fs::write(out.join("assets.rs"), assets)?)
}

fn entries(include: &str, files: &[(String, PathBuf)]) -> String {
    files.iter().map(|(name, path)| format!("({name:?}, {include}!({path:?})),")).collect()
}
