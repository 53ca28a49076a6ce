//! The seeded fault that a cell measures, and the control that picks it.

use edgebook_engine::{Executable, Subject, techniques::SEEDED_FAULTS};
use edgebook_panel::{Block, CellError, Context, Input};
use std::rc::Rc;

/// One of a problem's seeded faults that valid inputs expose, with the control that picks it.
pub struct ChosenFault {
    pub name: String,
    pub program: Rc<Executable>,
    pub control: Block,
}

impl ChosenFault {
    pub fn new(
        context: &Context,
        subject: &Subject,
        preset: Option<&str>,
    ) -> Result<Self, CellError> {
        let criterion = subject.usable_criterion(SEEDED_FAULTS)?;
        subject.survey(std::slice::from_ref(&criterion), context.progress);
        let findings = subject
            .findings(&criterion)
            .iter()
            .enumerate()
            .filter(|(_, finding)| finding.size > Some(0));
        let faults: Vec<_> = findings
            .filter_map(|(index, _)| {
                Some((&criterion.obligations[index].label, criterion.variant(index)?))
            })
            .collect();
        let names: Vec<String> = faults.iter().map(|fault| fault.0.clone()).collect();
        let (place, control) = select(context, "fault", "Fault", names, preset)?;
        Ok(Self { name: faults[place].0.clone(), program: Rc::clone(faults[place].1), control })
    }
}

/// The place of the option in force, which the work or else the settings name, and its control.
pub fn select(
    context: &Context,
    field: &str,
    label: &str,
    options: Vec<String>,
    preset: Option<&str>,
) -> Result<(usize, Block), CellError> {
    let preset = options.iter().position(|option| preset.is_none_or(|preset| preset == option));
    let preset = preset.ok_or_else(|| {
        CellError(format!("`{field}` must be one that applies to valid inputs: {options:?}"))
    })?;
    let place = options
        .iter()
        .position(|option| context.work().text(field) == Some(option))
        .unwrap_or(preset);
    Ok((place, Block::control(field, label, options[place].clone(), Input::Select(options))))
}
