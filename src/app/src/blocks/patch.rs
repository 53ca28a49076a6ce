//! Brings a drawing up to date by replacing only the elements that differ. A keystroke moves one
//! mark among hundreds, and the browser then parses, styles and lays out only that one.

use edgebook_app_core::markup::{elements, open};
use wasm_bindgen::JsValue;
use web_sys::Element;

/// `old` is the markup that `parent` holds now.
pub fn set_markup(parent: &Element, old: &str, new: &str) -> Result<(), JsValue> {
    let children = parent.children();
    let parts = elements(old).filter(|old| old.len() == children.length() as usize);
    let Some((old, new)) = parts.zip(elements(new)) else {
        parent.set_inner_html(new);
        return Ok(());
    };
    let child = |index: usize| children.item(index as u32).ok_or(JsValue::NULL);
    let same_end =
        old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[..old.len() - same_end], &new[..new.len() - same_end]);
    for (index, (old, new)) in old.iter().zip(new).enumerate() {
        match (open(old), open(new)) {
            _ if old == new => {}
            ((tag, old), (new_tag, new)) if tag == new_tag => set_markup(&child(index)?, old, new)?,
            _ => child(index)?.set_outer_html(new),
        }
    }
    for _ in new.len()..old.len() {
        child(new.len())?.remove();
    }
    match new.get(old.len()..).unwrap_or_default().concat() {
        added if added.is_empty() => Ok(()),
        added if same_end == 0 => parent.insert_adjacent_html("beforeend", &added),
        added => child(old.len())?.insert_adjacent_html("beforebegin", &added),
    }
}
