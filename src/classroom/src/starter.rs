//! The small working course that an instructor starts from.

use edgebook_notebook::MANIFEST;
use edgebook_panel::Files;

macro_rules! starter_files {
    ($($path:literal),* $(,)?) => {
        [$(($path, include_str!(concat!("../starter/", $path)))),*]
    };
}

pub fn starter_course(id: &str) -> Files {
    let files = starter_files![
        "course.toml",
        "lessons/assignment.md",
        "problems/parking/problem.toml",
        "problems/parking/reference.c",
        "problems/parking/statement.md"
    ];
    let text = |path, text: &str| {
        if path == MANIFEST { text.replacen("my-course", id, 1) } else { text.to_owned() }
    };
    files.into_iter().map(|(path, source)| (path.to_owned(), text(path, source))).collect()
}
