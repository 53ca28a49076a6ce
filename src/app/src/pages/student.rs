//! Asks for the student's id before a course with variants shows any exercise.

use super::heading;
use crate::state::course::{STUDENT_ID_FIELD, course, student};
use crate::{host, widgets};
use edgebook_panel::Work;
use leptos::prelude::*;

pub fn once_known(page: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    let has_id = || student().text(STUDENT_ID_FIELD).is_some_and(|id| !id.trim().is_empty());
    // Once shown, a page stays, even while the id is being retyped on it.
    let is_known =
        Memo::new(move |was| was == Some(&true) || course().book.variants.is_empty() || has_id());
    widgets::remount(is_known, move |is_known| if is_known { page() } else { form() })
}

fn form() -> AnyView {
    let id = RwSignal::new(host::scorm_student().unwrap_or_default());
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        student().set(Work::of(STUDENT_ID_FIELD, id.read_untracked().trim()));
    };
    view! {
        <article class="page flow">
            {heading("Before you start", "What is your student id?")}
            <p class="lead">
                "Your id chooses your own version of the exercises, so type it exactly as your instructor has it."
            </p>
            <form class="toolbar" on:submit=submit>
                <div class="control">
                    <label for="student-id">"Student id"</label>
                    <input type="text" id="student-id" required prop:value=id on:input=move |event| id.set(event_target_value(&event)) />
                </div>
                <button class="primary">"Start"</button>
            </form>
        </article>
    }
    .into_any()
}
