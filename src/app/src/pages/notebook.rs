//! One of the learner's own notebooks, edited a section at a time.

use super::name_the_tab;
use super::notebooks::{PREFIX, ask};
use crate::blocks::source_editor;
use crate::cell::{self, Setting};
use crate::icons::{self, icon_button, icon_button_when};
use crate::state::course::course;
use crate::state::messages;
use crate::state::work::{self, CellWork};
use crate::widgets::changing;
use crate::{dom, widgets};
use edgebook_app_core::edit::Edit;
use edgebook_app_core::notebook::{Notebook, new_cell};
use edgebook_app_core::protocol::{Authoring, KindSummary, Reply};
use edgebook_panel::{Item, Work};
use leptos::prelude::*;
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
struct Desk {
    stored: &'static CellWork,
    notebook: Memo<Notebook>,
    /// What each section shows, by its number.
    parsed: RwSignal<BTreeMap<u32, Vec<Item>>>,
    all_items: Memo<Vec<Item>>,
    editing: RwSignal<Option<u32>>,
    is_adding: RwSignal<bool>,
    add_at: StoredValue<usize>,
}

pub fn view(id: &str) -> Option<AnyView> {
    let stored = work::at(&format!("{PREFIX}{id}"));
    Notebook::read(&stored.work.read_untracked())?;
    let parsed = RwSignal::new(BTreeMap::<u32, Vec<Item>>::new());
    let desk = Desk {
        stored,
        notebook: Memo::new(move |_| Notebook::read(&stored.work.read()).unwrap_or_default()),
        parsed,
        all_items: Memo::new(move |_| parsed.read().values().flatten().cloned().collect()),
        editing: RwSignal::new(None),
        is_adding: RwSignal::new(false),
        add_at: StoredValue::new(0),
    };
    desk.keep_parsed();
    let title = Memo::new(move |_| desk.notebook.read().title.clone());
    Effect::new(move || name_the_tab(&title.read()));
    let numbers = move || {
        desk.notebook.read().sections.iter().map(|section| section.number as usize).collect()
    };
    let retitle = move |event| {
        desk.change(Some("title"), |notebook| notebook.title = event_target_value(&event))
    };
    let page = view! {
        <article class="page flow notebook">
            <div class="page-head">
                <p class="kicker">"Your notebook"</p>
                <h1 tabindex="-1"><input aria-label="Title" prop:value=title on:input=retitle /></h1>
                {toolbar(desk)}
            </div>
            {widgets::list(numbers, move |number| section(desk, number as u32))}
            <div class="toolbar">
                <button class="primary" on:click=move |_| desk.offer_kinds(usize::MAX)>"Add text or a cell"</button>
            </div>
            {widgets::dialog("sheet", "Add text or a cell", desk.is_adding, move || kinds(desk))}
        </article>
    };
    Some(page.into_any())
}

impl Desk {
    /// Changes that are `typed` into one place are undone together.
    fn change(self, typed: Option<&str>, change: impl FnOnce(&mut Notebook)) {
        let mut notebook = self.notebook.get_untracked();
        change(&mut notebook);
        self.stored.edit(
            Edit::overwrite(notebook.to_work()),
            typed.map(|place| self.stored.typing_group(place)),
        );
    }

    fn offer_kinds(self, index: usize) {
        self.add_at.set_value(index);
        self.is_adding.set(true);
    }

    fn add(self, markdown: &str) {
        self.is_adding.set(false);
        self.change(None, |notebook| {
            self.editing.set(Some(notebook.insert(self.add_at.get_value(), markdown)))
        });
    }

    fn keep_parsed(self) {
        let sections = Memo::new(move |_| self.notebook.read().sections.clone());
        Effect::new(move || {
            let asked = sections.get();
            ask(
                Authoring::Parse(asked.iter().map(|section| section.markdown.clone()).collect()),
                move |reply| {
                    if let Reply::Parsed(items) = reply
                        && sections.try_with_untracked(|now| *now == asked) == Some(true)
                    {
                        self.parsed
                            .set(asked.iter().map(|section| section.number).zip(items).collect());
                    }
                },
            );
        });
    }
}

fn toolbar(desk: Desk) -> AnyView {
    let stored = desk.stored;
    let save = move |_| {
        let notebook = desk.notebook.read_untracked();
        dom::download(&notebook.file_name(), notebook.to_markdown().as_bytes());
    };
    let link = RwSignal::new(None);
    let share = move |_| {
        ask(Authoring::MakeLink(desk.notebook.read_untracked().to_markdown()), move |reply| {
            if let Reply::Link(data) = reply {
                link.try_set(Some(format!("{}#/link/{data}", dom::address_without_fragment())));
            }
        });
    };
    let shown_link = |address: String| {
        let select =
            |event: web_sys::FocusEvent| event_target::<web_sys::HtmlInputElement>(&event).select();
        view! {
            <label class="control shared-link">
                "This link holds the whole notebook as it is now, without your answers"
                <input type="text" readonly prop:value=address on:focus=select />
            </label>
        }
    };
    let delete = move |_| {
        stored.replace(Work::default());
        course().go("#/~work");
        let offer = move || {
            messages::offer_undo("The notebook is deleted.".to_owned(), move || stored.undo())
        };
        set_timeout(offer, std::time::Duration::from_millis(100));
    };
    let can_undo = Signal::derive(move || stored.history.read().can_undo());
    let can_redo = Signal::derive(move || stored.history.read().can_redo());
    view! {
        <div class="toolbar">
            <button on:click=save>"Save as Markdown"</button>
            <button on:click=share>"Share by link"</button>
            <button on:click=|_| _ = window().print()>"Print"</button>
            <button on:click=delete>"Delete notebook"</button>
            {icon_button_when(icons::UNDO, "Undo the last change to the notebook", can_undo, Box::new(move || stored.undo()))}
            {icon_button_when(icons::REDO, "Redo it", can_redo, Box::new(move || stored.redo()))}
        </div>
        {changing(move || link.get().map(shown_link))}
    }
    .into_any()
}

fn section(desk: Desk, number: u32) -> AnyView {
    let index = move || desk.notebook.read_untracked().position(number).unwrap_or(0);
    let markdown = Memo::new(move |_| {
        let notebook = desk.notebook.read();
        notebook
            .position(number)
            .map(|index| notebook.sections[index].markdown.clone())
            .unwrap_or_default()
    });
    let is_editing = Memo::new(move |_| desk.editing.get() == Some(number));
    let editor = widgets::remount(is_editing, move |is_editing| {
        if !is_editing {
            return ().into_any();
        }
        let language = Signal::derive(move || {
            if markdown.read().starts_with("```") { "toml" } else { "" }.to_owned()
        });
        let on_input = move |text| {
            desk.change(Some("section"), |notebook| notebook.sections[index()].markdown = text)
        };
        request_animation_frame(|| {
            dom::find_all(".section > .editor textarea").iter().for_each(dom::focus)
        });
        source_editor(
            "Markdown".to_owned().into(),
            language,
            markdown,
            Vec::new().into(),
            Box::new(on_input),
        )
    });
    let items = Memo::new(move |_| desk.parsed.read().get(&number).cloned().unwrap_or_default());
    let files = course().files.clone().into();
    let setting = Setting {
        page: desk.stored.key.clone(),
        address: None,
        items: desk.all_items.into(),
        files,
    };
    let shift = move |step| desk.change(None, |notebook| notebook.shift(index(), step));
    let duplicate = move || {
        desk.change(None, |notebook| _ = notebook.insert(index() + 1, &markdown.read_untracked()))
    };
    let delete = move || {
        desk.change(None, |notebook| _ = notebook.sections.remove(index()));
        messages::offer_undo("The section is deleted.".to_owned(), move || desk.stored.undo());
    };
    view! {
        <div class="section flow">
            <div class="section-tools">
                {icon_button(icons::EDIT, "Edit", move || desk.editing.set((!is_editing.get_untracked()).then_some(number)))}
                {icon_button(icons::UP, "Move up", move || shift(-1))}
                {icon_button(icons::DOWN, "Move down", move || shift(1))}
                {icon_button(icons::COPY, "Duplicate", duplicate)}
                {icon_button(icons::PLUS, "Add below", move || desk.offer_kinds(index() + 1))}
                {icon_button(icons::TRASH, "Delete", delete)}
            </div>
            {editor}
            {cell::items(items.into(), setting)}
        </div>
    }
    .into_any()
}

fn kinds(desk: Desk) -> AnyView {
    let kinds = RwSignal::new(Vec::new());
    ask(Authoring::ListKinds, move |reply| {
        if let Reply::Kinds(list) = reply {
            kinds.try_set(list);
        }
    });
    let choice = move |name: String, summary: String, markdown: String| {
        view! { <li><button on:click=move |_| desk.add(&markdown)><strong>{name}</strong> <span>{summary}</span></button></li> }
    };
    let kind = move |KindSummary { name, summary, template }| {
        choice(name.clone(), summary, new_cell(&name, &template))
    };
    view! {
        <ul class="kinds">
            {choice("text".to_owned(), "Your own words, in Markdown".to_owned(), String::new())}
            {changing(move || kinds.get().into_iter().map(kind).collect_view())}
        </ul>
    }
    .into_any()
}
