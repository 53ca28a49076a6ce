//! A lesson with a learner's work in it, and ways to read its panels.

use edgebook_notebook::{
    Lesson, LessonCell, LessonWork, Runner, command, parse_lesson, read_folder,
};
use edgebook_panel::*;
use std::path::Path;
use std::sync::LazyLock;

pub static FILES: LazyLock<Files> = LazyLock::new(|| {
    read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../exercises")).unwrap()
});

/// One cell of a lesson is in hand at a time.
pub struct Page {
    lesson: Lesson,
    work: LessonWork,
    id: String,
    pub mode: Mode,
}

impl Page {
    pub fn lesson(lesson: &str, cell: &str) -> Self {
        Self::parsed(&FILES[&Lesson::path(lesson)], cell)
    }

    pub fn cell(kind: &str, settings: &str) -> Self {
        Self::parsed(&format!("# One\n\n```{kind}\nid = \"only\"\n{settings}\n```\n"), "only")
    }

    pub fn parsed(markdown: &str, cell: &str) -> Self {
        let (lesson, diagnostics) = parse_lesson("lesson", markdown, &FILES);
        assert_eq!(diagnostics, []);
        Self { lesson, work: LessonWork::new(), id: cell.to_owned(), mode: Mode::Practice }
    }

    pub fn go(&mut self, cell: &str) -> &mut Self {
        self.id = cell.to_owned();
        self
    }

    pub fn set(&mut self, field: &str, value: impl Into<Field>) -> &mut Self {
        self.apply(Work::of(field, value))
    }

    pub fn apply(&mut self, work: Work) -> &mut Self {
        self.work.entry(self.id.clone()).or_default().0.extend(work.0);
        self
    }

    pub fn view(&mut self, label: &str) -> &mut Self {
        self.set("_view", label)
    }

    /// Adds rows to the grid, written as in `3 4 5 Scalene; 1 1 1 Equilateral`.
    pub fn add(&mut self, tests: &str) -> &mut Self {
        let mut rows = self.rows();
        rows.extend(tests.split(';').map(|row| row.split_whitespace().map(Into::into).collect()));
        self.set(&self.grid().field, rows)
    }

    pub fn clear(&mut self) -> &mut Self {
        self.set(&self.grid().field, Rows::new())
    }

    /// Replaces some text in the editor.
    pub fn edit(&mut self, old: &str, new: &str) -> &mut Self {
        let Editor { field, text, .. } = self.editor();
        assert!(text.contains(old), "no `{old}` in {text}");
        self.set(&field, text.replacen(old, new, 1))
    }

    pub fn solve(&mut self) -> &mut Self {
        let solution = self.runner().solve(self.in_hand(), &self.work).unwrap();
        self.apply(solution)
    }

    pub fn try_command(&mut self, name: &str) -> Result<Effect, CellError> {
        let asked = Command { name: name.into(), uploads: Vec::new() };
        let run = |context: &Context| command(context, &asked);
        let effect = self.runner().with_context(self.in_hand(), &self.work, run)?;
        self.apply(effect.set.clone());
        Ok(effect)
    }

    pub fn command(&mut self, name: &str) -> &mut Self {
        self.try_command(name).unwrap();
        self
    }

    /// Presses the first button or hint whose label starts so. False if there is none.
    pub fn press(&mut self, start: &str) -> bool {
        let actions = |block: Block| match block {
            Block::Button(button) => vec![(button.label, Some(button.action))],
            Block::Hints(hints) => {
                hints.into_iter().map(|hint| (hint.label, hint.action)).collect()
            }
            _ => Vec::new(),
        };
        let found =
            self.blocks().into_iter().flat_map(actions).find(|(label, _)| label.starts_with(start));
        let Some((_, Some(Action::Set(work)))) = found else { return false };
        self.apply(work);
        true
    }

    pub fn try_panel(&self) -> Result<Panel, CellError> {
        self.runner().run(self.in_hand(), &self.work)
    }

    pub fn share(&self) -> f64 {
        self.try_panel().unwrap().score.unwrap().share
    }

    /// Every block, with those inside others.
    pub fn blocks(&self) -> Vec<Block> {
        fn flat(block: Block) -> Vec<Block> {
            let inner = match &block {
                Block::Columns(columns) => columns.concat(),
                Block::Toolbar(blocks)
                | Block::Tabs { blocks, .. }
                | Block::Details { blocks, .. } => blocks.clone(),
                _ => Vec::new(),
            };
            [block].into_iter().chain(inner.into_iter().flat_map(flat)).collect()
        }
        self.try_panel().unwrap().blocks.into_iter().flat_map(flat).collect()
    }

    pub fn find<T>(&self, wanted: impl FnMut(Block) -> Option<T>) -> T {
        let found = self.blocks().into_iter().find_map(wanted);
        found.unwrap_or_else(|| panic!("not in the panel: {}", self.text()))
    }

    /// All that the panel holds.
    pub fn text(&self) -> String {
        serde_json::to_string(&self.try_panel().unwrap()).unwrap()
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no `{text}` in {}", self.text());
        self
    }

    #[track_caller]
    pub fn hides(&mut self, text: &str) -> &mut Self {
        assert!(!self.text().contains(text), "`{text}` is in {}", self.text());
        self
    }

    /// Ties a claim to the lesson's words, however they are wrapped.
    #[track_caller]
    pub fn says(&mut self, claim: &str) -> &mut Self {
        let words = self.lesson.to_markdown().split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(words.contains(claim), "the lesson doesn't say `{claim}`");
        self
    }

    /// The answer of a `number` or `choice` question.
    pub fn answer(&self, question: &str) -> f64 {
        self.lesson.cell(question).unwrap().settings["answer"].as_f64().unwrap()
    }

    /// What a meter reads: met, and feasible.
    pub fn meter(&self, label: &str) -> (usize, usize) {
        self.find(|block| {
            let Block::Meters(meters) = block else { return None };
            let meter = meters.into_iter().find(|meter| meter.label == label)?;
            Some((meter.covered, meter.feasible))
        })
    }

    pub fn is_full(&self, label: &str) -> bool {
        let (met, feasible) = self.meter(label);
        met == feasible
    }

    pub fn fact(&self, name: &str) -> String {
        self.find(|block| {
            let Block::Facts(facts) = block else { return None };
            Some(facts.into_iter().find(|fact| fact.0.starts_with(name))?.1)
        })
    }

    /// The rows of a table, or of a figure's data, by the start of its caption.
    pub fn table(&self, start: &str) -> Rows {
        let table = self.find(|block| match block {
            Block::Table(table) | Block::Figure(Figure { data: table, .. }) => {
                table.caption.starts_with(start).then_some(table)
            }
            _ => None,
        });
        let texts = |row: TableRow| row.cells.into_iter().map(|cell| cell.1).collect();
        table.rows.into_iter().map(texts).collect()
    }

    /// The number in a column of the first row that starts so.
    pub fn number(&self, table: &str, row: &str, column: usize) -> f64 {
        let rows = self.table(table);
        let found = rows.iter().find(|cells| cells[0].starts_with(row)).expect(row);
        found[column].replace([',', '%'], "").parse().unwrap()
    }

    /// The seeded faults that the suite misses.
    pub fn missed_faults(&mut self) -> Vec<String> {
        let rows = self.set("_criterion", "Seeded faults").view("Checklist").table("Seeded faults");
        rows.into_iter().filter(|row| row[1] == "missing").map(|row| row[0].clone()).collect()
    }

    pub fn grid(&self) -> Grid {
        self.find(|block| if let Block::Grid(grid) = block { Some(grid) } else { None })
    }

    pub fn editor(&self) -> Editor {
        self.find(|block| if let Block::Editor(editor) = block { Some(editor) } else { None })
    }

    pub fn rows(&self) -> Rows {
        let grid = self.grid();
        let typed = self.work.get(&self.id).and_then(|work| work.rows(&grid.field));
        typed.cloned().unwrap_or(grid.starter)
    }

    fn runner(&self) -> Runner<'_> {
        Runner { lesson: &self.lesson, files: &FILES, mode: self.mode }
    }

    fn in_hand(&self) -> &LessonCell {
        self.lesson.cell(&self.id).expect(&self.id)
    }
}

/// A problem with one technique's suite in the grid, and the seeded faults beside it.
pub fn suite_of(problem: &str, technique: &str) -> Page {
    let settings = format!(
        "problem = '{problem}'\nstart-with = '{technique}'\nalso = ['branch', 'special-values']\nviews = ['scores', 'obligations']"
    );
    Page::cell("suite", &settings)
}
