//! Labelled controls that are bound to a text field.

use super::Part;
use crate::dom;
use crate::live::Live;
use crate::widgets::{changing, inline};
use edgebook_panel::{Control, Input, Work};
use leptos::prelude::*;

#[derive(Clone, Copy)]
struct Binding {
    live: Live,
    field: StoredValue<String>,
    value: Memo<String>,
    options: Memo<Vec<String>>,
    number: u32,
}

pub fn view(control: Part<Control>, live: Live) -> AnyView {
    let field = StoredValue::new(control.peek(|control| control.field.clone()));
    let value = Memo::new(move |_| {
        live.work
            .text(&field.read_value())
            .unwrap_or_else(|| control.with(|control| control.value.clone()))
    });
    let options = control.memo(|control| match &control.input {
        Input::Select(options) | Input::Radios(options) | Input::Checks(options) => options.clone(),
        _ => Vec::new(),
    });
    let number = dom::unique_number();
    let binding = Binding { live, field, value, options, number };
    let (id, error_id) = (format!("control-{number}"), format!("error-{number}"));
    let label = control.memo(|control| control.label.clone());
    let error = control.memo(|control| control.error.clone());
    let message = view! { <p class="error" id=error_id.clone()>{changing(move || error.get().map(inline))}</p> };
    let on_input = move |event: web_sys::Event| {
        live.work.type_text(&field.read_value(), event_target_value(&event))
    };

    let input = match control.peek(|control| control.input.clone()) {
        input @ (Input::Radios(_) | Input::Checks(_)) => {
            return view! {
                <fieldset class="control choices" aria-describedby=error_id>
                    <legend>{label}</legend>
                    {choices(binding, matches!(input, Input::Checks(_)))}
                    {message}
                </fieldset>
            }
            .into_any();
        }
        Input::Line => view! {
            <input type="text" autocomplete="off" autocapitalize="off" spellcheck="false" prop:value=value on:input=on_input />
        }
        .into_any(),
        Input::Paragraph => view! { <textarea rows="4" prop:value=value on:input=on_input></textarea> }.into_any(),
        Input::Select(_) => select(binding),
        Input::Slider { .. } => {
            let range = control.memo(|control| match control.input {
                Input::Slider { min, max, step } => [min, max, step],
                _ => [0.0; 3],
            });
            let part = move |index: usize| move || range.get()[index];
            view! {
                <input type="range" min=part(0) max=part(1) step=part(2) prop:value=value on:input=on_input />
            }
            .into_any()
        }
    };
    let is_slider = control.peek(|control| matches!(control.input, Input::Slider { .. }));
    let input = input
        .attr("id", id.clone())
        .attr("aria-describedby", error_id)
        .attr("aria-invalid", move || error.read().is_some().then_some("true"));
    view! {
        <div class="control">
            <label for=id>{label}</label>
            {is_slider.then(|| view! { <span class="slider-value" aria-hidden="true">{value}</span> })}
            {input}
            {message}
        </div>
    }
    .into_any()
}

fn select(Binding { live, field, value, options, .. }: Binding) -> AnyView {
    let options = move || {
        let value = value.get();
        let mut options = options.get();
        if !options.contains(&value) {
            options.insert(0, value.clone());
        }
        let option = |option: String| {
            let text = if option.is_empty() { "Choose…".to_owned() } else { option.clone() };
            view! { <option prop:selected={option == value} value=option.clone()>{text}</option> }
        };
        options.into_iter().map(option).collect_view()
    };
    let choose =
        move |event| live.work.set(Work::of(&field.read_value(), event_target_value(&event)));
    view! { <select on:change=choose>{changing(options)}</select> }.into_any()
}

fn choices(Binding { live, field, value, options, number }: Binding, many: bool) -> AnyView {
    let is_chosen = move |option: &str| {
        if many { value.read().lines().any(|line| line == option) } else { *value.read() == option }
    };
    let toggle = move |toggled: &str| {
        let stays = |option: &String| {
            if many { is_chosen(option) != (option == toggled) } else { option == toggled }
        };
        let chosen: Vec<_> = untrack(|| options.get().into_iter().filter(stays).collect());
        live.work.set(Work::of(&field.read_value(), chosen.join("\n")));
    };
    let choice = move |option: String| {
        let option = StoredValue::new(option);
        view! {
            <label class="choice">
                <input
                    type=if many { "checkbox" } else { "radio" }
                    name=format!("choice-{number}")
                    prop:checked=move || is_chosen(&option.read_value())
                    on:change=move |_| toggle(&option.read_value())
                />
                <span>{inline(option.get_value())}</span>
            </label>
        }
    };
    view! { <div class="choice-list">{changing(move || options.get().into_iter().map(choice).collect_view())}</div> }
        .into_any()
}
