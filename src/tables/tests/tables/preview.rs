//! The import preview, driven as the page drives it.

use crate::*;
use edgebook_panel::{Action, Block, Command, File, Work};

fn upload(work: &mut Work, text: &str) {
    let uploads = vec![File { name: "lab.csv".into(), bytes: text.into() }];
    let effect = panel::import(work, &Command { name: "import".into(), uploads }, "tests");
    work.0.extend(effect.unwrap().set.0);
}

fn shown(work: &Work) -> Vec<Block> {
    fn flat(block: Block) -> Vec<Block> {
        match block {
            Block::Toolbar(blocks) | Block::Details { blocks, .. } => {
                blocks.into_iter().flat_map(flat).collect()
            }
            other => vec![other],
        }
    }
    let current = work.rows("tests").cloned().unwrap_or_default();
    panel::blocks(&triangle(), work, "tests", &current).into_iter().flat_map(flat).collect()
}

/// Sets the control, or presses the button, whose label contains `label`. False if there is none.
fn operate(work: &mut Work, label: &str, value: &str) -> bool {
    let edit = shown(work).into_iter().find_map(|block| match block {
        Block::Control(control) if control.label.contains(label) => {
            Some(Work::of(&control.field, value))
        }
        Block::Button(button) if button.label.contains(label) => match button.action {
            Action::Set(edit) => Some(edit),
            Action::Command(_) => None,
        },
        _ => None,
    });
    edit.map(|edit| work.0.extend(edit.0)).is_some()
}

#[test]
fn a_column_and_a_label_are_remapped_once_for_the_file() {
    let (mut work, file) = (Work::default(), "a,b,z,output\n3,4,5,2\n4,5,6,2");
    upload(&mut work, file);
    assert!(!operate(&mut work, "Use these tests", ""));
    assert!(operate(&mut work, "Column for c", "3: z"));
    assert!(operate(&mut work, "“2”", "Scalene"));
    assert!(operate(&mut work, "Use these tests", ""));
    assert_eq!(
        work.rows("tests").unwrap(),
        &[["3", "4", "5", "Scalene"], ["4", "5", "6", "Scalene"]]
    );
    assert!(shown(&work).is_empty());

    // The next file is asked about afresh.
    upload(&mut work, "a,b,c,output\n2,2,3,2");
    assert!(operate(&mut work, "Add to my tests", ""));
    assert_eq!(work.rows("tests").unwrap()[2], ["2", "2", "3", "2"]);
}
