//! A course's folder, read from disk. Nothing else in this crate does I/O.

use edgebook_panel::Files;
use std::io;
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

/// Marks a folder that `build` or `grade` wrote, and lists what they put there.
pub const OUTPUT_LIST: &str = ".edgebook-output.json";
pub const MAX_COURSE_FILES: usize = 5_000;
const MAX_COURSE_FILE_BYTES: u64 = 4 << 20;

/// The text files under `folder`, by their paths from it. Hidden and binary files are left out.
pub fn read_folder(folder: &Path) -> io::Result<Files> {
    let mut files = Files::new();
    for entry in walk(folder) {
        let entry = entry?;
        if !entry.file_type().is_file() || entry.metadata()?.len() > MAX_COURSE_FILE_BYTES {
            continue;
        } else if files.len() == MAX_COURSE_FILES {
            let message = format!("{} has over {MAX_COURSE_FILES} files", folder.display());
            return Err(io::Error::other(message));
        }
        let path = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        if let Some(text) = text_of_file(&std::fs::read(entry.path())?) {
            files.insert(path.to_string_lossy().replace('\\', "/"), text);
        }
    }
    Ok(files)
}

/// A file's text, in whatever encoding it was saved. Nothing if it is binary.
pub fn text_of_file(bytes: &[u8]) -> Option<String> {
    Some(edgebook_tables::decode(bytes)).filter(|text| !text.contains('\0'))
}

/// Everything under `folder` in order of name, except hidden files and Edgebook's own output.
pub fn walk(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(|entry| {
        let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
        entry.depth() == 0 || !(is_hidden || entry.path().join(OUTPUT_LIST).exists())
    })
}
