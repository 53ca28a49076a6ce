//! Downloads for other tools. They show which rows are right, so only practice offers them.

use super::Exercise;
use edgebook_engine::techniques::{self, MUTATION, WEAK_MUTATION};
use edgebook_export::Language;
use edgebook_panel::{Button, CellError, Effect, File, Mode, Rows};

pub const VERB: &str = "export";
const STRYKER: &str = "stryker";

impl Exercise<'_> {
    pub(super) fn export_buttons(&self) -> Vec<Button> {
        if self.context.mode != Mode::Practice {
            return Vec::new();
        }
        let is_mutation = |name: &String| {
            techniques::find(name)
                .is_some_and(|found| [MUTATION, WEAK_MUTATION].contains(&found.name))
        };
        let code =
            Language::ALL.map(|language| (format!("{} tests", language.title()), language.name()));
        let report =
            self.criteria.iter().any(is_mutation).then(|| ("Stryker report".to_owned(), STRYKER));
        let button = |(label, format)| Button::command(label, format!("{VERB} {format}"));
        code.into_iter().chain(report).map(button).collect()
    }

    pub(super) fn export(&self, format: &str, rows: &Rows) -> Result<Effect, CellError> {
        let subject = &self.cached.subject;
        let report = self.cached.score(&self.criteria, rows, None, self.context.progress)?;
        let (name, text) = match Language::from_name(format) {
            Some(language) => edgebook_export::tests(subject, &report, language)?,
            None => ("mutation.json".to_owned(), edgebook_export::stryker(subject, &report)?),
        };
        Ok(Effect { download: Some(File { name, bytes: text.into_bytes() }), ..Effect::default() })
    }
}
