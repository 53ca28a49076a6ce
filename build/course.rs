//! Lists the built-in course's files, and makes each problem's key.

use crate::Result;
use edgebook_engine::{Problem, make_key};
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};
use walkdir::WalkDir;

/// Each file's path in the course, and where it is.
pub fn build(out: &Path) -> Result<Vec<(String, PathBuf)>> {
    let folder = env::current_dir()?.join("exercises");
    let (mut places, mut texts) = (Vec::new(), BTreeMap::new());
    for entry in WalkDir::new(&folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() && !entry.file_name().as_encoded_bytes().starts_with(b".") {
            let name = entry.path().strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
            texts.insert(name.clone(), fs::read_to_string(entry.path())?);
            places.push((name, entry.into_path()));
        }
    }

    // This script holds the engine, so a key is named after the script and its problem's files.
    let mut engine = DefaultHasher::new();
    fs::read(env::current_exe()?)?.hash(&mut engine);
    for name in Problem::names(&texts) {
        let (problem_folder, mut hasher) = (format!("problems/{name}/"), engine.clone());
        let own_files = texts.iter().filter(|(path, _)| path.starts_with(&problem_folder));
        own_files.for_each(|file| file.hash(&mut hasher));
        let key = out.join(format!("key-{name}-{:016x}.json", hasher.finish()));
        if !key.exists() {
            let text =
                make_key(&texts, name).map_err(|error| format!("{problem_folder}: {error}"))?;
            fs::write(key.with_extension("part"), text)?;
            fs::rename(key.with_extension("part"), &key)?;
        }
        places.push((format!("{problem_folder}key.json"), key));
    }
    Ok(places)
}
