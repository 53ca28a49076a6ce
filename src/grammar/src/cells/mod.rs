//! The cells of syntax testing, and what they share.

mod editor;
mod suite;

use crate::{Grammar, Tree, Verdict};
use edgebook_panel::{Block, CellKind, Tone};

pub const KINDS: &[CellKind] = &[editor::KIND, suite::KIND];

/// The string's derivation, or where it goes wrong.
fn explanation(grammar: &Grammar, text: &str, verdict: &Verdict) -> Block {
    match grammar.tree(text) {
        Some(tree) => {
            Block::Figure(drawable(tree).figure(&format!("How the grammar derives {text:?}")))
        }
        None => {
            let head: String = text.chars().take(verdict.viable).collect();
            let reason = match &text[head.len()..] {
                "" => "it ends too soon".to_owned(),
                tail if head.is_empty() => format!("nothing valid starts like {tail:?}"),
                tail => format!("{head:?} can't be followed by {tail:?}"),
            };
            Block::Note(Tone::Plain, format!("{text:?} is invalid: {reason}."))
        }
    }
}

fn drawable(tree: Tree) -> edgebook_charts::Tree {
    let mut children: Vec<_> = tree.children.into_iter().map(drawable).collect();
    if children.is_empty() && !tree.is_text {
        children.push(edgebook_charts::Tree { label: "ε".into(), children: Vec::new() });
    }
    edgebook_charts::Tree {
        label: tree.label.replace(' ', if tree.is_text { "␣" } else { " " }),
        children,
    }
}
