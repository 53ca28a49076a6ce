//! Writes results without ever replacing or deleting a file that Edgebook didn't make.

use crate::failure::Failure;
use crate::terminal::write_file;
use edgebook_api::Error;
use edgebook_classroom::{fingerprint_of_bytes, is_hand_out};
use edgebook_notebook::OUTPUT_LIST;
use edgebook_panel::File;
use std::collections::BTreeMap;
use std::path::{Component, Path};

/// Writes a hand-out that is one file. Only an earlier hand-out is replaced.
pub fn write_hand_out(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    if path.exists() && !std::fs::read(path).is_ok_and(|old| is_hand_out(&old)) {
        return Err(in_the_way(path));
    }
    write_file(path, bytes)
}

/// Writes files into a folder, and removes those that the same command wrote last time and no
/// longer needs. A file that has been changed since is no longer ours, unless its content has
/// been `carried_over` into the new one. If anything is in the way, nothing is written.
pub fn write_folder(
    folder: &Path,
    command: &str,
    files: &[File],
    carried_over: &[&str],
) -> Result<(), Failure> {
    let list = folder.join(OUTPUT_LIST);
    // For each command, the fingerprint of each path.
    let mut made: BTreeMap<String, BTreeMap<String, String>> = std::fs::read(&list)
        .ok()
        .and_then(|json| serde_json::from_slice(&json).ok())
        .unwrap_or_default();
    let before = made.remove(command).unwrap_or_default();
    let now: BTreeMap<_, _> =
        files.iter().map(|file| (file.name.clone(), fingerprint_of_bytes(&file.bytes))).collect();
    let is_ours = |name: &String| {
        let found = std::fs::read(folder.join(name)).ok().map(|bytes| fingerprint_of_bytes(&bytes));
        found.is_some_and(|found| {
            [&before, &now].iter().any(|listed| listed.get(name) == Some(&found))
        })
    };
    let is_foreign = |name: &&String| {
        folder.join(name).symlink_metadata().is_ok()
            && !is_ours(name)
            && !carried_over.contains(&name.as_str())
    };
    if let Some(name) = now.keys().find(is_foreign) {
        return Err(in_the_way(&folder.join(name)));
    }
    for file in files {
        write_file(&folder.join(&file.name), &file.bytes)?;
    }
    let is_inside =
        |name: &str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    for name in
        before.keys().filter(|name| !now.contains_key(*name) && is_inside(name) && is_ours(name))
    {
        std::fs::remove_file(folder.join(name))
            .map_err(Failure::about("remove", &folder.join(name)))?;
    }
    made.insert(command.to_owned(), now);
    write_file(&list, serde_json::to_vec_pretty(&made).unwrap_or_default())
}

fn in_the_way(path: &Path) -> Failure {
    let message = format!(
        "{} is in the way: Edgebook didn't make it, or it has been changed since",
        path.display()
    );
    Error::new(message).hint("move it, or choose another --out").into()
}
