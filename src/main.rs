//! The `edgebook` command, with the page and the built-in course inside it.

/// Compiling mutants makes many small objects, and spends a fifth of its time in the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ASSETS: edgebook_site::Assets = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

fn main() -> std::process::ExitCode {
    edgebook_cli::run(&ASSETS)
}
