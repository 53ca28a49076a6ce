//! Runs a lesson's cells away from the page, for checking and grading.

use crate::{Lesson, LessonCell, LessonWork, kind, run};
use edgebook_panel::{CellError, Context, Files, Mode, Panel, Work};

#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub lesson: &'a Lesson,
    pub files: &'a Files,
    pub mode: Mode,
}

impl Runner<'_> {
    pub fn run(&self, cell: &LessonCell, work: &LessonWork) -> Result<Panel, CellError> {
        self.with_context(cell, work, run)
    }

    /// Work that earns full marks, given the work in the cells that this one reads.
    pub fn solve(&self, cell: &LessonCell, work: &LessonWork) -> Result<Work, CellError> {
        let unscored = || CellError(format!("a `{}` cell has no solution", cell.kind));
        self.with_context(cell, work, kind(&cell.kind)?.solve.ok_or_else(unscored)?)
    }

    /// The solution of each scored cell that has one.
    pub fn solutions(&self) -> LessonWork {
        let mut work = LessonWork::new();
        for cell in self.lesson.cells().filter(|cell| cell.is_scored()) {
            if let Ok(solution) = self.solve(cell, &work) {
                work.insert(cell.id.clone(), solution);
            }
        }
        work
    }

    pub fn with_context<T>(
        &self,
        cell: &LessonCell,
        work: &LessonWork,
        action: impl FnOnce(&Context) -> T,
    ) -> T {
        let live = |cell: &LessonCell| cell.with(work.get(&cell.id).cloned().unwrap_or_default());
        let linked: Vec<_> =
            cell.of.iter().filter_map(|id| self.lesson.cell(id)).map(live).collect();
        action(&Context {
            linked: &linked,
            mode: self.mode,
            ..Context::new(&live(cell), self.files)
        })
    }
}
