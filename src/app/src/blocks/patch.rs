//! Brings a drawing up to date by replacing only the elements that differ. A keystroke moves one
//! mark among hundreds, and the browser then styles and lays out only that one.

use leptos::prelude::document;
use wasm_bindgen::JsValue;
use web_sys::{Element, Node};

pub fn set_markup(element: &Element, markup: &str) -> Result<(), JsValue> {
    let wanted = document().create_element("div")?;
    wanted.set_inner_html(markup);
    patch_children(element, &wanted)
}

fn patch_children(parent: &Node, wanted: &Node) -> Result<(), JsValue> {
    let children = |node: &Node| -> Vec<_> {
        std::iter::successors(node.first_child(), Node::next_sibling).collect()
    };
    let (old, new) = (children(parent), children(wanted));
    let is_same = |(old, new): &(&Node, &Node)| old.is_equal_node(Some(new));
    let same_end = old.iter().rev().zip(new.iter().rev()).take_while(is_same).count();
    let (old, end) = old.split_at(old.len() - same_end);
    let new = &new[..new.len() - same_end];
    for (old, new) in old.iter().zip(new).filter(|pair| !is_same(pair)) {
        let differs_only_inside = old.clone_node()?.is_equal_node(Some(&new.clone_node()?));
        if differs_only_inside {
            patch_children(old, new)?;
        } else {
            parent.replace_child(new, old)?;
        }
    }
    for spare in old.iter().skip(new.len()) {
        parent.remove_child(spare)?;
    }
    for added in new.iter().skip(old.len()) {
        parent.insert_before(added, end.first())?;
    }
    Ok(())
}
