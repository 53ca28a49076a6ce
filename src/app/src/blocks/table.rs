//! Tables, a page of rows at a time.

use super::{MAX_PRINTED_ROWS, Part, tone_class};
use crate::dom;
use crate::live::Live;
use crate::state::course::course;
use crate::widgets::{changing, inline, list};
use edgebook_panel::{Table, TableRow};
use leptos::prelude::*;

const ROWS_AT_A_TIME: usize = 60;

pub fn view(table: Part<Table>, live: Live) -> AnyView {
    let limit = RwSignal::new(ROWS_AT_A_TIME);
    let shown = Memo::new(move |_| {
        let limit = if course().printing.get() { MAX_PRINTED_ROWS } else { limit.get() };
        table.with(|table| table.rows.len().min(limit))
    });
    let numeric = table.memo(numeric_columns);
    let row = move |index: usize| {
        let row = Memo::new(move |_| {
            table.with(|table| table.rows.get(index).cloned().unwrap_or_default())
        });
        changing(move || row_view(row.get(), &numeric.read(), live))
    };
    let names = table.memo(|table| table.header.clone());
    let header = move || {
        let heading = |(column, name): (usize, String)| {
            if name.is_empty() {
                return view! { <td></td> }.into_any();
            }
            let is_numeric = numeric.read().get(column) == Some(&true);
            view! { <th scope="col" class:numeric=is_numeric>{name}</th> }.into_any()
        };
        names.get().into_iter().enumerate().map(heading).collect_view()
    };
    let caption = table.memo(|table| table.caption.clone());
    let left_out =
        Memo::new(move |_| table.with(|table| table.rows.len()).saturating_sub(shown.get()));
    view! {
        <div class="table">
            <p class="caption" aria-hidden="true">{caption}</p>
            <div class="table-scroll" tabindex="0">
                <table aria-label=caption>
                    <thead><tr>{changing(header)}</tr></thead>
                    <tbody>{list(move || (0..shown.get()).collect(), row)}</tbody>
                </table>
            </div>
            <button class="quiet" hidden=move || left_out.get() == 0 on:click=move |_| *limit.write() *= 3>
                "Show more of the other " {left_out} " rows"
            </button>
        </div>
    }
    .into_any()
}

fn row_view(
    TableRow { cells, selected, action }: TableRow,
    numeric: &[bool],
    live: Live,
) -> AnyView {
    let is_clickable = action.is_some();
    let cell = |(column, (tone, text)): (usize, (_, String))| {
        let class = format!(
            "{} {}",
            tone_class(tone),
            if numeric.get(column) == Some(&true) { "numeric" } else { "" }
        );
        let content = if is_clickable && column == 0 {
            let label = text.is_empty().then_some("Select");
            view! { <button class="link" aria-label=label aria-pressed=dom::aria(selected)>{text}</button> }.into_any()
        } else {
            inline(text)
        };
        view! { <td class=class>{content}</td> }
    };
    let act = move |_| action.clone().into_iter().for_each(|action| live.act(action));
    view! {
        <tr class:selected=selected class:clickable=is_clickable on:click=act>
            {cells.into_iter().enumerate().map(cell).collect_view()}
        </tr>
    }
    .into_any()
}

/// Which columns hold only numbers, and so are set flush right.
fn numeric_columns(table: &Table) -> Vec<bool> {
    let is_number = |text: &str| {
        let figure =
            ["over ", "under ", "at least "].iter().find_map(|word| text.strip_prefix(word));
        figure.unwrap_or(text).chars().all(|next| next.is_ascii_digit() || "-−.,%$".contains(next))
    };
    let is_numeric = |column: usize| {
        let mut texts =
            table.rows.iter().take(ROWS_AT_A_TIME).filter_map(|row| row.cells.get(column));
        column > 0
            && texts.clone().any(|(_, text)| !text.is_empty())
            && texts.all(|(_, text)| is_number(text))
    };
    (0..table.header.len()).map(is_numeric).collect()
}
