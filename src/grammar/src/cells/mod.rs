//! The cells of syntax testing, and what they share.

mod editor;
mod exercise;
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
        None => Block::Note(Tone::Plain, format!("{text:?} is invalid: {}.", verdict.flaw(text))),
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
