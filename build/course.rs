//! Lists the built-in course's files.

use crate::Result;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Each file's path in the course, and where it is.
pub fn build(_out: &Path) -> Result<Vec<(String, PathBuf)>> {
    let folder = std::env::current_dir()?.join("exercises");
    let mut files = Vec::new();
    for entry in WalkDir::new(&folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() && !entry.file_name().as_encoded_bytes().starts_with(b".") {
            let name = entry.path().strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
            files.push((name, entry.into_path()));
        }
    }
    Ok(files)
}
