//! Charts and diagrams: picking by mouse and keyboard, zooming, and the data behind them.

use super::{Part, part, patch, table};
use crate::icons::{self, icon_button};
use crate::live::Live;
use crate::state::messages;
use crate::widgets::changing;
use crate::{dom, tips};
use edgebook_app_core::export;
use edgebook_panel::{Block, Figure, Page, Work};
use leptos::{html, prelude::*};
use web_sys::{Element, KeyboardEvent, PointerEvent};

const ZOOM_STEP: f64 = 1.4;
const MAX_ZOOM: f64 = 16.0;
const USUAL_WIDTH: f64 = 640.0;

pub fn view(block: RwSignal<Block>, live: Live) -> AnyView {
    let figure = part!(block, Block::Figure(figure) => figure);
    let data = part!(block, Block::Figure(Figure { data, .. }) => data);
    let title = figure.memo(|figure| figure.title.clone());
    let svg = figure.memo(|figure| figure.svg.clone());
    let can_zoom = figure.memo(|figure| figure.zoom);
    let has_no_data = data.memo(|data| data.rows.is_empty());
    let (zoom, shows_data) = (RwSignal::new(1.0), RwSignal::new(false));
    let viewport = NodeRef::<html::Div>::new();
    let cursor = StoredValue::new(None);

    let zoom_by = move |factor: f64| zoom_about_middle(viewport, zoom, factor);
    let on_wheel = move |event: web_sys::WheelEvent| {
        if event.ctrl_key() && can_zoom.get_untracked() {
            event.prevent_default();
            zoom_by(if event.delta_y() < 0.0 { 1.1 } else { 1.0 / 1.1 });
        }
    };
    let on_drag = move |event: PointerEvent| {
        if event.buttons() == 1 && event.pointer_type() == "mouse" {
            let viewport = viewport.get_untracked().expect("it is what was dragged");
            viewport.scroll_by_with_x_and_y(
                -f64::from(event.movement_x()),
                -f64::from(event.movement_y()),
            );
        }
    };
    let save = move |extension: &str, text: String| {
        dom::download(
            &format!("{}.{extension}", Page::slug(&title.get_untracked())),
            text.as_bytes(),
        );
    };
    let drawing = NodeRef::<html::Div>::new();
    Effect::new(move |drawn: Option<String>| {
        let Some(drawing) = drawing.get() else { return String::new() };
        // The figure as a whole takes focus, or a chart would be hundreds of stops for Tab.
        let markup = svg.read().replace(" tabindex=\"0\"", "");
        if patch::set_markup(&drawing, &drawn.unwrap_or_default(), &markup).is_err() {
            drawing.set_inner_html(&markup);
        }
        markup
    });
    let size = Memo::new(move |_| {
        format!("--width:{}px;--zoom:{}", natural_width(&svg.read()), zoom.get())
    });
    view! {
        <figure class="figure" class:zoomable=can_zoom class:zoomed={move || zoom.get() > 1.0}>
            <div
                class="viewport"
                node_ref=viewport
                tabindex="0"
                role="group"
                aria-roledescription="figure"
                aria-label=title
                on:click=move |event| dom::closest(&event, "[data-field]").iter().for_each(|mark| pick(mark, live))
                on:keydown=move |event| walk_marks(&event, cursor, live)
                on:wheel=on_wheel
                on:pointermove=on_drag
            >
                <div class="drawing" aria-hidden="true" style=move || size.get() node_ref=drawing></div>
            </div>
            <div class="figure-foot">
                <span class="caption">{title}</span>
                <span class="figure-tools" hidden=move || !can_zoom.get()>
                    {icon_button(icons::MINUS, "Zoom out", move || zoom_by(1.0 / ZOOM_STEP))}
                    {icon_button(icons::PLUS, "Zoom in", move || zoom_by(ZOOM_STEP))}
                    {icon_button(icons::FIT, "Fit", move || zoom.set(1.0))}
                </span>
                <span class="figure-tools">
                    <button
                        class="quiet"
                        hidden=has_no_data
                        aria-expanded=move || dom::aria(shows_data.get())
                        on:click=move |_| shows_data.update(|shows| *shows = !*shows)
                    >
                        "Table"
                    </button>
                    <button class="quiet" aria-label="Download SVG" on:click=move |_| save("svg", svg.get_untracked())>"SVG"</button>
                    <button class="quiet" aria-label="Download CSV" hidden=has_no_data on:click=move |_| save("csv", data.peek(export::csv))>
                        "CSV"
                    </button>
                </span>
            </div>
            {changing(move || shows_data.get().then(|| table::view(data, live)))}
        </figure>
    }
    .into_any()
}

fn pick(mark: &Element, live: Live) {
    if let Some((field, value)) =
        mark.get_attribute("data-field").zip(mark.get_attribute("data-value"))
    {
        live.work.set(Work::of(&field, value));
    }
}

/// The whole figure is one stop for Tab. Left and right then visit its marks, and Enter picks one.
fn walk_marks(event: &KeyboardEvent, cursor: StoredValue<Option<usize>>, live: Live) {
    let viewport = event_target::<Element>(event);
    let marks = dom::select_all(&viewport, "[data-tip], [data-field]");
    let Some(last) = marks.len().checked_sub(1) else { return };
    let at = cursor.get_value().map(|at| at.min(last));
    let to = match (event.key().as_str(), at) {
        ("ArrowRight", Some(at)) if at < last => at + 1,
        ("ArrowLeft", Some(at)) if at > 0 => at - 1,
        ("ArrowRight" | "Home", _) => 0,
        ("ArrowLeft" | "End", _) => last,
        ("Enter" | " ", Some(at)) => {
            pick(&marks[at], live);
            at
        }
        _ => return,
    };
    event.prevent_default();
    at.into_iter().for_each(|at| _ = marks[at].remove_attribute("data-current"));
    cursor.set_value(Some(to));
    _ = marks[to].set_attribute("data-current", "");
    dom::scroll_into_view(&marks[to]);
    tips::show(Some(&marks[to]));
    marks[to].get_attribute("data-tip").into_iter().for_each(messages::announce);
}

fn zoom_about_middle(viewport: NodeRef<html::Div>, zoom: RwSignal<f64>, factor: f64) {
    let Some(viewport) = viewport.get_untracked() else { return };
    let before = zoom.get_untracked();
    zoom.set((before * factor).clamp(1.0, MAX_ZOOM));
    let growth = zoom.get_untracked() / before;
    let moved =
        |scroll: i32, size: i32| (f64::from(scroll + size / 2)) * growth - f64::from(size / 2);
    let x = moved(viewport.scroll_left(), viewport.client_width());
    let y = moved(viewport.scroll_top(), viewport.client_height());
    request_animation_frame(move || viewport.scroll_to_with_x_and_y(x, y));
}

fn natural_width(svg: &str) -> f64 {
    let view_box = svg.split_once("viewBox=\"").map(|(_, rest)| rest.split([' ', '"']));
    view_box.and_then(|mut numbers| numbers.nth(2)?.parse().ok()).unwrap_or(USUAL_WIDTH)
}
