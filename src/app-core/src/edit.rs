//! Changes to a cell's work, and the history that undoes them.

use edgebook_panel::{Field, Rows, Work, is_view_state};
use std::collections::VecDeque;

/// How many steps of one cell can be undone.
pub const MAX_UNDO_STEPS: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Overwrites a field, or removes it.
    Set { field: String, value: Option<Field> },
    /// Replaces `remove` rows from `start`, so that a keystroke doesn't copy a long suite.
    Splice { field: String, start: usize, remove: usize, insert: Rows },
}

#[derive(Debug, Default)]
pub struct History {
    undo: VecDeque<Vec<Edit>>,
    redo: Vec<Vec<Edit>>,
    /// Steps with the same group, such as the keystrokes in one grid cell, are undone together.
    open_group: Option<u32>,
}

impl Edit {
    pub fn text(field: &str, text: impl Into<String>) -> Self {
        Self::Set { field: field.to_owned(), value: Some(Field::Text(text.into())) }
    }

    /// The edits that overwrite each of these fields.
    pub fn overwrite(fields: Work) -> Vec<Self> {
        fields.0.into_iter().map(|(field, value)| Self::Set { field, value: Some(value) }).collect()
    }

    /// The edits that leave `current` with exactly the saved fields of `wanted`.
    pub fn replace(current: &Work, wanted: Work) -> Vec<Self> {
        let dropped = |field: &&String| !is_view_state(field) && !wanted.0.contains_key(*field);
        let removal = |field: &String| Self::Set { field: field.clone(), value: None };
        let mut edits: Vec<_> = current.0.keys().filter(dropped).map(removal).collect();
        edits.extend(Self::overwrite(wanted));
        edits
    }

    pub fn field(&self) -> &str {
        match self {
            Self::Set { field, .. } | Self::Splice { field, .. } => field,
        }
    }

    pub fn changes(&self, work: &Work) -> bool {
        match self {
            Self::Set { field, value } => work.0.get(field) != value.as_ref(),
            Self::Splice { field, start, remove, insert } => {
                work.rows(field).and_then(|rows| rows.get(*start..start + remove)) != Some(insert)
            }
        }
    }

    /// Makes the change, and returns the edit that takes it back.
    fn apply(self, work: &mut Work) -> Self {
        match self {
            Self::Set { field, value: Some(value) } => {
                Self::Set { value: work.0.insert(field.clone(), value), field }
            }
            Self::Set { field, value: None } => Self::Set { value: work.0.remove(&field), field },
            Self::Splice { field, start, remove, insert } => {
                let Some(Field::Rows(rows)) = work.0.get_mut(&field) else {
                    return Self::Set { field, value: Some(Field::Rows(insert)) }.apply(work);
                };
                let (start, inserted) = (start.min(rows.len()), insert.len());
                let end = (start + remove).min(rows.len());
                let removed = rows.splice(start..end, insert).collect();
                Self::Splice { field, start, remove: inserted, insert: removed }
            }
        }
    }
}

impl History {
    /// Applies `edits` as one step. Returns whether anything that is saved was touched.
    pub fn apply(&mut self, work: &mut Work, edits: Vec<Edit>, group: Option<u32>) -> bool {
        let mut inverse = apply_all(work, edits);
        inverse.retain(|edit| !is_view_state(edit.field()));
        if inverse.is_empty() {
            return false;
        }
        self.redo.clear();
        match self.undo.back_mut() {
            Some(step) if group.is_some() && group == self.open_group => {
                let restored = |edit: &Edit| {
                    step.iter()
                        .any(|old| matches!(old, Edit::Set { field, .. } if field == edit.field()))
                };
                inverse.retain(|edit| !restored(edit));
                step.splice(0..0, inverse);
            }
            _ => self.undo.push_back(inverse),
        }
        if self.undo.len() > MAX_UNDO_STEPS {
            self.undo.pop_front();
        }
        self.open_group = group;
        true
    }

    pub fn undo(&mut self, work: &mut Work) -> bool {
        self.open_group = None;
        self.undo.pop_back().map(|step| self.redo.push(apply_all(work, step))).is_some()
    }

    pub fn redo(&mut self, work: &mut Work) -> bool {
        self.open_group = None;
        self.redo.pop().map(|step| self.undo.push_back(apply_all(work, step))).is_some()
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }
}

fn apply_all(work: &mut Work, edits: Vec<Edit>) -> Vec<Edit> {
    let mut inverse: Vec<_> = edits.into_iter().map(|edit| edit.apply(work)).collect();
    inverse.reverse();
    inverse
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_edit(random: &mut fastrand::Rng) -> Edit {
        let field = if random.bool() { "one" } else { "two" }.to_owned();
        let rows: Rows = (0..random.u8(..4)).map(|_| vec![random.u8(..).to_string()]).collect();
        match random.u8(..6) {
            0 => Edit::Set { field, value: None },
            1 => Edit::Set { field, value: Some(rows.into()) },
            2 => Edit::text(&field, random.u8(..).to_string()),
            _ => {
                let (start, remove) = (random.u8(..5).into(), random.u8(..3).into());
                Edit::Splice { field, start, remove, insert: rows }
            }
        }
    }

    #[test]
    fn undo_and_redo_visit_the_state_after_each_group() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (mut work, mut history) = (Work::default(), History::default());
            let mut states = vec![work.clone()];
            for group in 0..12 {
                for _ in 0..random.u8(1..4) {
                    let edits = vec![random_edit(&mut random), random_edit(&mut random)];
                    history.apply(&mut work, edits, Some(group));
                }
                states.push(work.clone());
            }
            for state in states.iter().rev().skip(1) {
                assert!(history.undo(&mut work));
                assert_eq!(&work, state, "seed {seed}");
            }
            assert!(!history.undo(&mut work));
            for state in &states[1..] {
                assert!(history.redo(&mut work));
                assert_eq!(&work, state, "seed {seed}");
            }
        }
    }

    #[test]
    fn view_state_is_no_step_and_survives_a_reset() {
        let (mut work, mut history) = (Work::of("answer", "1"), History::default());
        assert!(!history.apply(&mut work, vec![Edit::text("_tab", "Code")], None));
        assert!(!history.can_undo());
        let reset = Edit::replace(&work, Work::default());
        history.apply(&mut work, reset, None);
        assert_eq!(work, Work::of("_tab", "Code"));
    }
}
