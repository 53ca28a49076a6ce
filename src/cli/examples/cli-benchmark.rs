//! Times every kind of cell in the built-in course: with its solution, and with each of that
//! solution's grids ten times as long.

use edgebook_notebook::{LessonWork, Runner, load_leniently, read_folder};
use edgebook_panel::{Field, Mode};
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

const RUNS: usize = 3;

fn main() -> std::io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../exercises");
    let (course, _) = load_leniently(&read_folder(&folder)?);
    let mut kinds: BTreeMap<&str, Vec<[f64; 2]>> = BTreeMap::new();
    for lesson in &course.lessons {
        let runner = Runner { lesson, files: &course.files, mode: Mode::Practice };
        let usual = runner.solutions();
        let tenfold = lengthened(usual.clone());
        for cell in lesson.cells().filter(|cell| cell.error.is_none()) {
            let milliseconds = |work: &LessonWork| {
                let began = Instant::now();
                drop(std::hint::black_box(runner.run(cell, work)));
                began.elapsed().as_secs_f64() * 1000.0
            };
            let best = |work| (0..RUNS).map(|_| milliseconds(work)).fold(f64::MAX, f64::min);
            kinds.entry(&cell.kind).or_default().push([&usual, &tenfold].map(best));
        }
    }
    println!("The slowest cell of each kind, best of {RUNS} runs, so with its caches filled.");
    println!("Ten times the rows are copies, which cost less than new tests.\n");
    println!(
        "| Kind | Cells | Solved, ms | Ten times the rows, ms | Ratio |\n|---|--:|--:|--:|--:|"
    );
    for (kind, times) in kinds {
        let [usual, tenfold] =
            [0, 1].map(|size| times.iter().map(|one| one[size]).fold(0.0, f64::max));
        println!(
            "| {kind} | {} | {usual:.2} | {tenfold:.2} | {:.1} |",
            times.len(),
            tenfold / usual
        );
    }
    Ok(())
}

fn lengthened(mut work: LessonWork) -> LessonWork {
    for field in work.values_mut().flat_map(|work| work.0.values_mut()) {
        if let Field::Rows(rows) = field {
            *rows = rows.iter().cycle().take(10 * rows.len()).cloned().collect();
        }
    }
    work
}
