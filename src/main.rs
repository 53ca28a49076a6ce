//! The `edgebook` command, with the page and the built-in course inside it.

const ASSETS: edgebook_site::Assets = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

fn main() -> std::process::ExitCode {
    edgebook_cli::run(&ASSETS)
}
