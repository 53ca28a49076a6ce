//! The `edgebook` command without the page, so it needs no WebAssembly build. It reads the
//! built-in course from this checkout.

use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../exercises");
    let files = edgebook_notebook::read_folder(&folder).expect("the checkout has a course");
    let course: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    edgebook_cli::run(&edgebook_site::Assets { web: &[], course: &course })
}
