//! Zip files, written and read within limits.

use edgebook_panel::File;
use std::io::{Cursor, Read, Write};
use zip::{ZipArchive, ZipWriter, result::ZipResult, write::SimpleFileOptions};

const MAX_ZIP_ENTRIES: usize = 20_000;
pub const MAX_UNPACKED_BYTES: u64 = 256 << 20;
pub const MAX_ENTRY_BYTES: u64 = 32 << 20;
/// A learning system's zip may hold each student's own zip.
const MAX_ZIP_DEPTH: usize = 3;
const HAND_OUT_COMMENT: &str = "Built by Edgebook";
const GENERATOR_TAG: &str = r#"<meta name="generator" content="Edgebook">"#;

/// A file that can't be used.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Rejected {
    pub file: String,
    pub reason: String,
}

/// Zips files. Those that start with `#!` are executable.
pub fn zip(files: &[File]) -> Vec<u8> {
    zip_with_comment(files, "")
}

/// A zip that [`is_hand_out`] knows.
pub(crate) fn hand_out_zip(files: &[File]) -> Vec<u8> {
    zip_with_comment(files, HAND_OUT_COMMENT)
}

/// Whether a file is a page or a package that Edgebook built, and so can build again.
pub fn is_hand_out(bytes: &[u8]) -> bool {
    const HEAD_BYTES: usize = 2_000;
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]);
    head.contains(GENERATOR_TAG) || bytes.ends_with(HAND_OUT_COMMENT.as_bytes())
}

fn zip_with_comment(files: &[File], comment: &str) -> Vec<u8> {
    let write = || -> ZipResult<_> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        writer.set_comment(comment)?;
        for File { name, bytes } in files {
            let permissions = if bytes.starts_with(b"#!") { 0o755 } else { 0o644 };
            writer.start_file(name, SimpleFileOptions::default().unix_permissions(permissions))?;
            writer.write_all(bytes)?;
        }
        Ok(writer.finish()?.into_inner())
    };
    write().expect("files have distinct names, and writing to memory can't fail")
}

/// Gives `take` each file, and each file inside a zip under the name `ZIP/PATH`. Hidden files
/// are skipped. One upload's limits are shared by all the zips inside it.
pub fn unpack(files: &[File], take: &mut dyn FnMut(Result<File, Rejected>)) {
    for file in files {
        Unpacker { entries: MAX_ZIP_ENTRIES, bytes: MAX_UNPACKED_BYTES, take }
            .file(file.clone(), 0);
    }
}

pub(crate) fn file(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> File {
    File { name: name.into(), bytes: bytes.into() }
}

/// Holds what is left of the limits.
struct Unpacker<'a> {
    entries: usize,
    bytes: u64,
    take: &'a mut dyn FnMut(Result<File, Rejected>),
}

impl Unpacker<'_> {
    fn file(&mut self, file: File, depth: usize) {
        let name = file.name.rsplit('/').next().unwrap_or_default().to_lowercase();
        let is_document =
            [".docx", ".xlsx", ".odt", ".ods", ".pptx"].iter().any(|end| name.ends_with(end));
        if name.starts_with('.') || name == "thumbs.db" || file.name.contains("__MACOSX/") {
            return;
        }
        if !file.bytes.starts_with(b"PK") || is_document {
            (self.take)(Ok(file));
        } else if let Err(reason) = self.archive(&file, depth) {
            (self.take)(Err(Rejected { file: file.name, reason }));
        }
    }

    fn archive(&mut self, zip: &File, depth: usize) -> Result<(), String> {
        if depth == MAX_ZIP_DEPTH {
            return Err(format!("zips are nested more than {MAX_ZIP_DEPTH} deep"));
        }
        let mut archive = ZipArchive::new(Cursor::new(&zip.bytes))
            .map_err(|error| format!("the zip is damaged: {error}"))?;
        let too_many = format!("the zip has over {MAX_ZIP_ENTRIES} files");
        self.entries = self.entries.checked_sub(archive.len()).ok_or(too_many)?;
        if archive.is_empty() {
            return Err("the zip is empty".to_owned());
        }
        for index in 0..archive.len() {
            let path = archive.name_for_index(index).and_then(Result::ok).unwrap_or_default();
            let name = format!("{}/{}", zip.name, path.replace('\\', "/"));
            if name.ends_with('/') {
                continue;
            }
            match self.entry(&mut archive, index) {
                Ok(bytes) => self.file(File { name, bytes }, depth + 1),
                Err(reason) => (self.take)(Err(Rejected { file: name, reason })),
            }
        }
        Ok(())
    }

    fn entry(
        &mut self,
        archive: &mut ZipArchive<Cursor<&Vec<u8>>>,
        index: usize,
    ) -> Result<Vec<u8>, String> {
        let entry =
            archive.by_index(index).map_err(|error| format!("it can't be unpacked: {error}"))?;
        let size = entry.size();
        if size > MAX_ENTRY_BYTES {
            return Err(format!("it unpacks to over {} MB", MAX_ENTRY_BYTES >> 20));
        }
        let too_much =
            || format!("the zip unpacks to over {} MB: split it", MAX_UNPACKED_BYTES >> 20);
        self.bytes = self.bytes.checked_sub(size).ok_or_else(too_much)?;
        let mut bytes = Vec::new();
        // One byte more than is declared, so that the checksum is reached or the excess is seen.
        entry
            .take(size + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| format!("it is damaged: {error}"))?;
        if bytes.len() as u64 == size {
            Ok(bytes)
        } else {
            Err("it is damaged: its size is wrong".to_owned())
        }
    }
}
