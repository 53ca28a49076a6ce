//! The source editor: a plain text box with transparent letters, over their highlighted copy.

use super::code::{line_views, lines};
use super::{Part, tone_class};
use crate::dom;
use crate::live::Live;
use crate::widgets::{changing, inline};
use edgebook_app_core::highlight::line_of;
use edgebook_panel::{Editor, SpanMark};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlTextAreaElement, KeyboardEvent};

const INDENT: &str = "    ";
const MAX_LISTED_MARKS: usize = 8;

pub fn view(editor: Part<Editor>, live: Live) -> AnyView {
    let field = StoredValue::new(editor.peek(|editor| editor.field.clone()));
    let text = Memo::new(move |_| {
        live.work
            .text(&field.read_value())
            .unwrap_or_else(|| editor.with(|editor| editor.text.clone()))
    });
    let marks = editor.memo(|editor| editor.marks.clone());
    let label = editor.memo(|editor| editor.label.clone());
    let language = editor.memo(|editor| editor.language.clone());
    let listed = move || {
        let item = |mark: &SpanMark| {
            let class = format!("note {}", tone_class(mark.tone));
            let line = line_of(&text.read_untracked(), mark.start);
            view! { <li class=class><p><strong>"Line " {line} ": "</strong> {inline(mark.tip.clone())}</p></li> }
        };
        marks
            .read()
            .iter()
            .filter(|mark| !mark.tip.is_empty())
            .take(MAX_LISTED_MARKS)
            .map(item)
            .collect_view()
    };
    let on_input = move |text| live.work.type_text(&field.read_value(), text);
    view! {
        <div class="editor-block">
            <p class="caption" aria-hidden="true">{label}</p>
            {source_editor(label.into(), language.into(), text, marks.into(), Box::new(on_input))}
            <ul class="editor-marks">{changing(listed)}</ul>
        </div>
    }
    .into_any()
}

pub fn source_editor(
    label: Signal<String>,
    language: Signal<String>,
    text: Memo<String>,
    marks: Signal<Vec<SpanMark>>,
    on_input: Box<dyn Fn(String)>,
) -> AnyView {
    let lines = Memo::new(move |_| lines(&language.read(), &text.read(), &marks.read()));
    view! {
        <div class="editor">
            <div class="editor-layers">
                <div aria-hidden="true">{line_views(lines, None)}</div>
                <textarea
                    aria-label=label
                    spellcheck="false"
                    autocomplete="off"
                    autocapitalize="off"
                    prop:value=text
                    on:input=move |event| on_input(event_target_value(&event))
                    on:keydown=keep_indentation
                ></textarea>
            </div>
        </div>
    }
    .into_any()
}

/// Enter starts the new line as far in as this one, or further after a brace. Tab still leaves.
fn keep_indentation(event: KeyboardEvent) {
    if event.key() != "Enter"
        || event.is_composing()
        || event.shift_key()
        || dom::is_command(&event)
    {
        return;
    }
    let area = event_target::<HtmlTextAreaElement>(&event);
    let caret = area.selection_start().ok().flatten().unwrap_or(0) as usize;
    let before =
        String::from_utf16_lossy(&area.value().encode_utf16().take(caret).collect::<Vec<_>>());
    let line = before.rsplit('\n').next().unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start().len()];
    let text = format!("\n{indent}{}", if line.trim_end().ends_with('{') { INDENT } else { "" });
    // Only this command keeps the insertion in the text box's own undo history.
    let document = document().unchecked_into::<web_sys::HtmlDocument>();
    if text.len() > 1
        && document.exec_command_with_show_ui_and_value("insertText", false, &text) == Ok(true)
    {
        event.prevent_default();
    }
}
