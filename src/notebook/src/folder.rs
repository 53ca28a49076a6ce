//! A course's folder, read from disk. Nothing else in this crate does I/O.

use edgebook_panel::Files;
use std::io;
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

pub const MAX_COURSE_FILES: usize = 5_000;
pub const MAX_COURSE_FILE_BYTES: u64 = 4 << 20;

/// The text files under `folder`, by their paths from it. Hidden and binary files are left out.
pub fn read_folder(folder: &Path) -> io::Result<Files> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let mut files = Files::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_shown) {
        let entry = entry?;
        if !entry.file_type().is_file() || entry.metadata()?.len() > MAX_COURSE_FILE_BYTES {
            continue;
        } else if files.len() == MAX_COURSE_FILES {
            let message = format!("{} has over {MAX_COURSE_FILES} files", folder.display());
            return Err(io::Error::other(message));
        }
        let path = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        if let Ok(text) = String::from_utf8(std::fs::read(entry.path())?) {
            files.insert(path.to_string_lossy().replace('\\', "/"), text);
        }
    }
    Ok(files)
}
